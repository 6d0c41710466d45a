import pytest

from tests.support.site import Site


@pytest.fixture
def world_name(name):
    """Deploying is under test, so each starts from nothing."""
    return name


@pytest.fixture
def site_as(world):
    """Opens the world on the double, as one of its flavours."""
    sites = []

    def open_site(flavour):
        sites.append(Site(world, flavour))
        return sites[-1]

    yield open_site
    for site in sites:
        site.double.close()


@pytest.fixture
def hosted(site_as):
    return site_as("hosted-9.4")


@pytest.fixture
def sandbox(site_as):
    return site_as("sandbox")


@pytest.fixture
def basic(site_as):
    """No inference, Watcher or Agent Builder, so `run` calls the world's scripted model."""
    return site_as("basic")
