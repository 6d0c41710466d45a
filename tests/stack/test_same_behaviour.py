"""The behaviour tests that run on the sandbox, again on Elasticsearch."""

from tests.support import stack

stack.require()

from tests.tick.test_pay_once import *  # noqa: E402, F403
from tests.tick.test_run import *  # noqa: E402, F403
from tests.tick.test_true_in_the_end import *  # noqa: E402, F403
