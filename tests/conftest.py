import os
import shutil
import uuid
from pathlib import Path

import hypothesis
import pytest

from support_ki import cluster as clusters
from support_ki.sandbox import Sandbox

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
hypothesis.settings.load_profile("seeded")


def own_sandbox():
    return Sandbox("tests", first_port=9350)


def pytest_sessionfinish(session):
    is_worker = hasattr(session.config, "workerinput")
    if not is_worker and not os.environ.get("SUPPORT_KI_TEST_URL"):
        own_sandbox().down()
        shutil.rmtree(own_sandbox().folder, ignore_errors=True)


@pytest.fixture(scope="session")
def url():
    """The engine under test: the one that SUPPORT_KI_TEST_URL names, or a sandbox of the tests' own."""
    return os.environ.get("SUPPORT_KI_TEST_URL") or own_sandbox().up()


@pytest.fixture(scope="session")
def cluster(url):
    return clusters.connect({**os.environ, "ELASTICSEARCH_URL": url})


@pytest.fixture
def name(cluster):
    """A prefix for one test. Whatever starts with it is removed afterwards."""
    prefix = f"t{uuid.uuid4().hex[:8]}"
    yield prefix
    remove_all(cluster, prefix)


@pytest.fixture(scope="session")
def reused_name(cluster):
    prefix = f"t{uuid.uuid4().hex[:8]}"
    yield prefix
    # The tests' own sandbox is deleted whole, which is much quicker.
    if os.environ.get("SUPPORT_KI_TEST_URL"):
        remove_all(cluster, prefix)


def remove_all_but_scripts(cluster, prefix):
    if indices := cluster.request("GET", f"/{prefix}*/_alias"):
        cluster.request("DELETE", "/" + ",".join(indices))
    cluster.request("DELETE", f"/_ingest/pipeline/{prefix}*", missing_ok=True)


def remove_all(cluster, prefix):
    remove_all_but_scripts(cluster, prefix)
    state = cluster.request("GET", "/_cluster/state/metadata", params={"filter_path": "**.stored_scripts.*.lang"})
    for script in state.get("metadata", {}).get("stored_scripts", {}):
        if script.startswith(prefix):
            cluster.request("DELETE", f"/_scripts/{script}")


@pytest.fixture(scope="session")
def shared():
    """The folder with Elastic's request schemas and the real corpora."""
    if not os.environ.get("SUPPORT_KI_SHARED"):
        pytest.skip("SUPPORT_KI_SHARED does not name the folder with specs/ and data/")
    return Path(os.environ["SUPPORT_KI_SHARED"])


@pytest.fixture
def world(cluster, request, tmp_path):
    """Not yet deployed, so that a test can choose its settings and mappings first.

    Storing scripts is most of a deploy's time, so they stay for the next test, except where deploying is under test.
    """
    from tests.support.world import World

    from_scratch = request.path.parent.name in ("deploy", "stack") or "name" in request.fixturenames
    world = World(cluster, request.getfixturevalue("name" if from_scratch else "reused_name"), tmp_path)
    yield world
    world.model.close()
    remove_all_but_scripts(cluster, world.name)


@pytest.fixture(scope="module")
def shared_world(cluster, tmp_path_factory):
    """One deployment for a module whose tests use cases of their own."""
    from tests.support.world import World

    world = World(cluster, f"t{uuid.uuid4().hex[:8]}", tmp_path_factory.mktemp("world"))
    yield world.deploy()
    world.model.close()
    remove_all(cluster, world.name)
