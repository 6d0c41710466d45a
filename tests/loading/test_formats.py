"""Files as people save them. No engine is needed to read them."""

import gzip
import io
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_ki.errors import KiError, WrongUse
from support_ki.loading import json_rows, records, routing, table_rows
from support_ki.loading.limits import BadRecord
from support_ki.loading.shapes import shapes_of
from tests.sources.helpers import write
from tests.sources.shapes import table


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding=None, date_order=None, **sources):
        [(file, shape)], _ = routing.route(write(tmp_path, {name: content}), shapes_of(sources), None, encoding)
        found = records.read(file, shape, date_order)
        return [f"{line}: {record}" if isinstance(record, BadRecord) else record for line, record in found]

    return read


CASE = {"case_number": "007", "subject": 'Café, "two"\nlines', "linked_issues": ["A-1", "A-2"]}
CELL = '"Café, ""two""\nlines"'


@pytest.mark.parametrize(
    "content",
    [
        f'case_number,subject,linked_issues\n007,{CELL},"A-1, A-2"',
        f"\ufeffCASE_NUMBER;Subject;Linked Issues\n007;{CELL};A-1|A-2\n;;\n\n".replace("\n", "\r\n"),
        f'sep=\t\nOpen cases\n\ncase_number\tsubject\tlinked_issues\t\n007 \t{CELL}\t["A-1", "A-2"]\t\n',
        f"case_number, subject, linked_issues, linked_issues, status\n007, {CELL}, A-1, A-2\n",
    ],
)
def test_tables(read, content):
    assert read("cases.csv", content) == [CASE]


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff{json.dumps(CASE)}\r\n\r\n{json.dumps(CASE)}",
        json.dumps([CASE, CASE], indent=2),
        json.dumps([CASE]) * 2,
        json.dumps({"totalSize": 2, "done": True, "records": [CASE, CASE]}),
    ],
)
def test_json(read, content):
    assert read("cases.json", content) == [CASE, CASE]


def test_another_encoding_is_asked_for_and_not_guessed(read):
    content = "case_number,subject\n1,Café".encode("cp1252")
    with pytest.raises(KiError, match="--encoding cp1252"):
        read("cases.csv", content)
    assert read("cases.csv", content, "cp1252")[0]["subject"] == "Café"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cases.csv", 'case_number,subject\n1,a\n2,"open\n3,b\n', "line 3: the row is badly quoted"),
        ("cases.csv", "1,a\n2,b\n", "no header names a key column"),
        ("cases.json", '[{"case_number": 1},\n', "ends inside an array"),
        ("cases.json", '[{"case_number": 1},\n{"case_number": }]', "line 2: this is not valid JSON"),
        ("cases.jsonl.gz", gzip.compress(b'{"case_number": 1}\n' * 99)[:-9], "not a whole gzip file"),
        ("cases.xlsx", "", "no known format"),
    ],
)
def test_a_broken_file_is_named(read, name, content, message):
    with pytest.raises(KiError, match=message):
        read(name, content)


@pytest.mark.parametrize(("name", "start"), [("cases.csv", 'case_number\n"'), ("cases.json", '\n{"a": "')])
def test_an_endless_record_is_refused(read, name, start):
    with pytest.raises(KiError, match="line 2: the record is over the limit of 32 MB"):
        read(f"{name}.gz", gzip.compress(start.encode() + b"x" * 33 * 2**20, 1))


def test_a_bad_row_costs_only_itself(read):
    found = read("cases.csv", 'case_number,subject\n1,"a\nb"\n2,a,b\n1.23457E+11,a\n,a\n5,a')
    assert [each[:2] for each in found[1:4]] == ["4:", "5:", "6:"] and found[4]["case_number"] == "5"


def dates(read, *written, **options):
    found = read(
        "cases.csv", table([[n, date] for n, date in enumerate(written)], ["case_number", "created_at"]), **options
    )
    return [each if isinstance(each, str) else each["created_at"] for each in found]


def test_dates(read):
    written = ["04/Mar/26 9:15 PM", "March 4, 2026 21:15", "2026-03-04 22:15 GMT+1", "4.3.2026 21:15", "1772658900000"]
    written += ["2026/03/04 21:15:00", "Wed, 04 Mar 2026 21:15:00 GMT", "2026-03-04T21:15:00"]
    assert dates(read, *written) == ["2026-03-04T21:15:00Z"] * len(written)
    assert dates(read, "2026-07-01 12:00", cases={"timezone": "Europe/Berlin"}) == ["2026-07-01T10:00:00Z"]


def test_what_is_no_sure_date_is_refused(read):
    assert all("is not a date" in each for each in dates(read, "46085.5", "March", "4 Mar 2026 9:15 CST", "2026-02-30"))


def test_day_and_month_are_never_guessed(read):
    with pytest.raises(WrongUse, match=r"line 2: `03/04/2026`.*--date-order"):
        dates(read, "03/04/2026", "05/05/2026")
    assert dates(read, "03/04/2026", date_order="mdy") == ["2026-03-04T00:00:00Z"]
    first, _, contrary = dates(read, "03/04/2026", "13/04/2026", "04/13/2026")
    assert first == "2026-04-03T00:00:00Z" and "in the order dmy" in contrary


def test_jira_comments(read):
    content = 'Summary,Issue key,Comment,Comment,Comment\nA,HD-1,03/Mar/26 3:30 PM;712020:ab;Skew; see log,,"a;b;c"'
    assert read("export.csv", content, preset="jira")[0]["Issue"]["comment"]["comments"] == [
        {"created": "2026-03-03T15:30:00Z", "author": {"accountId": "712020:ab"}, "body": "Skew; see log"},
        {"body": "a;b;c"},
    ]


TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r"), min_size=1).filter(
    lambda t: t == t.strip()
)


@given(st.lists(st.tuples(TEXT, TEXT), min_size=1))
def test_any_table_reads_back(rows):
    text = io.StringIO(table(rows, ["the key", "the text"], "utf-8").decode(), newline=None)
    assert [tuple(row.values()) for _, row in table_rows.read(text, {"thekey"})] == rows


@given(
    st.lists(st.fixed_dictionaries({"id": st.text() | st.integers(), "on": st.booleans()})),
    st.integers(1, 9),
    st.booleans(),
)
def test_any_json_reads_back_wherever_a_chunk_ends(rows, chunk, as_array):
    class Trickle(io.StringIO):
        def read(self, size):
            return super().read(chunk)

    text = json.dumps(rows, indent=1) if as_array else "\n".join(map(json.dumps, rows))
    assert [row for _, row in json_rows.read(Trickle(text))] == rows


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2060, 1, 1)), st.sampled_from(["%d/%m/%Y %H:%M", "%d/%b/%y %I:%M %p"])
)
def test_any_date_reads_back(moment, pattern):
    [cases, *_] = shapes_of({})
    assert records.Dates(cases.part, "dmy", list).iso(moment.strftime(pattern)) == f"{moment:%Y-%m-%dT%H:%M}:00Z"
