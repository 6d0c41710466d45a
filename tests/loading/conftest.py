import pytest

from support_ki import loading, settings
from tests.sources.helpers import own_indices, write


@pytest.fixture
def load(cluster, name, tmp_path):
    def load(files, preset="native", **options):
        wanted = settings.parse({"sources": own_indices(preset, name)})
        return loading.load(cluster, wanted, write(tmp_path, files), **options)

    return load


@pytest.fixture
def stored(cluster, name):
    def stored(index="support-cases"):
        hits = cluster.search(f"{name}-{index}", {"size": 100, "version": True})["hits"]["hits"]
        return {hit["_id"]: hit for hit in hits}

    return stored
