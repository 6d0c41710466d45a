import pytest

from tests.support import text


@pytest.fixture(scope="session")
def evaluate(cluster):
    return lambda expression, inputs, **given: text.evaluate(cluster, expression, inputs, **given)
