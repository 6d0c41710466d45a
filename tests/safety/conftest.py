import uuid

import pytest

from support_ki.cluster import path
from tests.conftest import remove_all
from tests.support.model import digest_reply
from tests.support.world import SOURCES, World


@pytest.fixture(scope="session")
def deployment(cluster, tmp_path_factory):
    world = World(cluster, f"t{uuid.uuid4().hex[:8]}", tmp_path_factory.mktemp("safety"))
    yield world.deploy()
    world.model.close()
    remove_all(cluster, world.name)


@pytest.fixture
def deployed(deployment):
    """A world that these tests share, since a deploy takes longer than any of them. Each leaves it with no case."""
    given = deployment.given
    deployment.model.reply = digest_reply
    deployment.model.prompts.clear()
    deployment.model.requests.clear()
    yield deployment
    deployment.given = given
    sources = path(",".join(map(deployment.index, SOURCES)), "_delete_by_query")
    deployment.cluster.request("POST", sources, {"query": {"match_all": {}}}, params={"refresh": True})
    deployment.run()
    assert deployment.kis() == {}
