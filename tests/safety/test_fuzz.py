from tests.support import fuzz


def test_generated_text_raises_no_error_and_is_rarely_withheld(cluster):
    outcomes = fuzz.outcomes(cluster, "text", 1000)
    assert set(outcomes) <= {"ok", "withheld"}
    assert outcomes["withheld"] <= 5


def test_generated_replies_raise_no_error(cluster):
    assert fuzz.outcomes(cluster, "reply", 500) == {"ok": 500}
