from pathlib import Path

import pytest
import yaml

EXAMPLES = yaml.safe_load((Path(__file__).parent / "data" / "cleaning.yml").read_text("utf-8"))


@pytest.mark.parametrize("title", EXAMPLES)
def test_cleaning(evaluate, title):
    example = EXAMPLES[title]
    expected = example.get("clean", example["raw"]).strip()
    as_saved = [example["raw"], example["raw"].replace("\n", "\r\n"), "\ufeff" + example["raw"]]
    assert evaluate("clean(x)", as_saved) == [expected] * 3


def test_a_long_log_shrinks_to_its_errors_and_the_prose_stays(evaluate):
    noise = [f"2026-10-29T04:10:00Z INFO replayed segment {n}" for n in range(100)]
    retries = [f"2026-10-29T04:11:00Z ERROR cannot open segment {n}" for n in range(30)]
    lines = ["It stops here:", *noise, *retries, "Caused by: Too many open files", *noise, "A restart did not help."]
    [result] = evaluate("clean(x)", ["\n".join(lines)])
    assert len(result) < 1000
    assert result.startswith("It stops here:") and result.endswith("\nA restart did not help.")
    assert retries[0] in result and retries[9] not in result and "Caused by: Too many open files" in result


def test_prose_is_not_taken_for_code_when_a_cut_took_a_fence(evaluate):
    prose = [f"Then we changed setting number {n} and it made no difference." for n in range(40)]
    [result] = evaluate("clean(x)", ["\n".join(["```", "a = 1;", "[…]", *prose, "```", "b = 2;", "```"])])
    assert all(line in result for line in prose)


def test_attachments_are_counted(evaluate):
    texts = [
        "!shot 1.png|thumbnail! and [^node.log]",
        '![a](https://x.example/a) <img src="b">',
        "No! Use [^a-z]+ here!",
        "",
    ]
    assert evaluate("attachmentsIn(x)", texts) == [2, 2, 0, 0]


def test_only_quotes_of_earlier_messages_are_echoes(evaluate):
    reply = "> Is the disk full?\n>\nNo, but it prints:\n> error 17"
    assert evaluate("withoutEchoes(x, 'It is odd. Is the disk full? Do check.')", [reply]) == [
        "No, but it prints:\n> error 17"
    ]
