import uuid

import pytest

from tests.conftest import remove_all
from tests.support.world import World


@pytest.fixture(scope="module")
def shared_world(cluster, tmp_path_factory):
    """One deployment for a module whose tests use cases of their own."""
    world = World(cluster, f"t{uuid.uuid4().hex[:8]}", tmp_path_factory.mktemp("world"))
    yield world.deploy()
    world.model.close()
    remove_all(cluster, world.name)
