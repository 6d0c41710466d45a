import pytest

from tests.support.text import examples


@pytest.mark.parametrize(("file", "expected"), [("material.txt", True), ("routine.txt", False)])
def test_messages_are_told_apart(evaluate, file, expected):
    messages = examples(file)
    verdicts = evaluate("isMaterial(clean(x))", messages)
    assert [message for message, verdict in zip(messages, verdicts, strict=True) if verdict != expected] == []


def test_no_routine_message_hides_an_answer_beside_it(evaluate):
    answers = ["The disk is full.", "That worked.", "再起動で直りました。", "أعد تشغيل الخادم."]
    pairs = [(routine, answer) for routine in examples("routine.txt") for answer in answers]
    messages = [f"{routine}\n{answer}" for routine, answer in pairs] + [
        f"{answer} {routine}" for routine, answer in pairs
    ]
    verdicts = evaluate("isMaterial(clean(x))", messages)
    assert [message for message, verdict in zip(messages, verdicts, strict=True) if not verdict] == []


def test_guides_to_reporting_are_not_evidence(evaluate):
    guides = ["How to Report a Bug or Make a Feature Request", "How to open a support case", "Fehler melden"]
    articles = ["Reporting API returns 500", "Debug a crash", "Open files limit", ""]
    assert evaluate("isBoilerplateArticle(x)", guides + articles) == [True] * 3 + [False] * 4
