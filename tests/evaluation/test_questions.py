import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_ki import assets
from support_ki.errors import WrongUse
from support_ki.evaluation import questions
from support_ki.evaluation.questions import Question

CLEAN = [Question("Why, café?", "Disk\nfull", "support q&a"), Question("When?", "007", "general")]
ROWS = [{"question": "Why, café?", "expected": "Disk\nfull", "workflow": "support q&a"}]
ROWS += [{"question": "When?", "expected": "007"}]
TABLE = 'question,expected,workflow\n"Why, café?","Disk\nfull",support q&a\nWhen?,007,\n'
EXCEL = 'sep=;\nNo;Question ;Expected Answer;Workflow\n1;Why, café?;"Disk\nfull"; Support  Q&A\n;;;\n2;When?;007\n'


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("q.csv", TABLE.encode(), None),
        ("Q.CSV", EXCEL.replace("\n", "\r\n").encode("utf-8-sig"), None),
        ("q.csv", TABLE.encode("cp1252"), "cp1252"),
        ("q.jsonl", "\r\n\r\n".join(map(json.dumps, ROWS)).encode("utf-16"), "utf-16"),
        ("q.json", json.dumps({"questions": [ROWS[0] | {"expected": ["Disk", "full"]}, ROWS[1]]}).encode(), None),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content)
    assert questions.read(tmp_path / name, encoding) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", None, "--draft"),
        ("q.xlsx", b"PK", "Export it as .csv"),
        ("q.csv", b"Why?,Because\n", "no header has a `question` column"),
        ("q.csv", b"question,expected\n", "has no questions"),
        ("q.csv", TABLE.encode("cp1252"), "--encoding cp1252"),
        ("q.csv", b"question,expected\nWhy?,\n", "line 2: `expected` is empty"),
        ("q.csv", b"question,expected\nWhy?,a\nWhy?,b\n", "line 3: line 2 has the same question"),
        ("q.csv", b"question,expected\nWhy, then?,a\n", "more cells than the header"),
        ("q.csv", b"question,expected\nWhy?," + b"x" * 8001, "limit of 8,000 characters"),
        ("q.csv", b"question,expected\n" + b"".join(b"%d,a\n" % n for n in range(2001)), "limit of 2,000 questions"),
        ("q.json", b'[{"question": {"a": 1}, "expected": "b"}]', "must be one text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(WrongUse, match=message):
        questions.read(tmp_path / name)


TEXTS = st.text("=+-@'\",;\n a1é", min_size=1, max_size=8).map(str.strip).filter(bool)


@given(TEXTS, TEXTS, st.sampled_from(["q.csv", "q.jsonl"]))
def test_a_written_file_reads_back_and_starts_no_formula(tmp_path_factory, question, expected, name):
    file, drafted = tmp_path_factory.mktemp("q") / name, [Question(question, expected, "general", "model")]
    questions.write(file, drafted)
    assert questions.read(file) == drafted
    assert file.read_text("utf-8-sig").splitlines()[name == "q.csv"].removeprefix('"')[:1] not in tuple("=+-@")


def test_the_sample_questions_cover_both_workflows_and_say_who_wrote_them():
    found = questions.read(assets.ROOT / "benchmarks/sample_questions.csv")
    assert {(each.workflow, each.written_by) for each in found} == {
        ("investigation", "model"),
        ("support q&a", "model"),
    }
