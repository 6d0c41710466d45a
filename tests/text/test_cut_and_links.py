import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PIECES = ["word", " ", ". ", "\n", "東京", "。", "𠮷", "é", "e\u0301", "مُشْكِلَة", "👩\u200d💻", "Größe"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=80).map("".join)


@settings(max_examples=15)
@given(st.lists(st.tuples(TEXTS, st.integers(0, 120)), min_size=20, max_size=20))
def test_cuts_fit_and_fall_between_characters(evaluate, inputs):
    results = evaluate("[trimTo(x[0], x[1]), shorten(x[0], x[1])]", inputs)
    for (text, limit), cuts in zip(inputs, results, strict=True):
        for cut in cuts:
            assert len(cut.encode("utf-16-le")) // 2 <= limit
            if len(text.encode("utf-16-le")) // 2 <= limit:
                assert cut == text
                continue
            head, _, tail = cut.removesuffix("…").partition(" […] ")
            assert text.strip().startswith(head) and text.strip().endswith(tail)
            after_head = text.strip()[len(head) :]
            assert not any(
                part and (unicodedata.combining(part[0]) or part[0] in "\u200d💻") for part in (after_head, tail)
            )


def test_cuts_prefer_the_end_of_a_sentence(evaluate):
    texts = [
        "The node ran out of disk space. It stopped at once.",
        "ディスクがいっぱいになったため、書き込みが拒否されてしまいました。その後ノードが停止しました。",
    ]
    assert evaluate("trimTo(x, 38)", texts) == [texts[0][:31] + "…", texts[1][:33] + "…"]


def test_one_line(evaluate):
    assert evaluate("oneLine(x)", [" a\r\nb\u2028c\x85d\t\x1b[2Je\x00 "]) == ["a b c d e"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See https://kb.example/1.", "See https://kb.example/1."),
        ("(https://kb.example/1), then", "(https://kb.example/1), then"),
        ("詳細はhttps://kb.example/1を参照。", "詳細はhttps://kb.example/1を参照。"),
        ("See https://kb.example/12.", "See (link removed)."),
        ("See HTTPS://other.example and www.other.example", "See (link removed) and (link removed)"),
        ("https://kb.example/1'@other.example", "https[:]//kb.example/1'@other.example"),
        ("https://theirs.example/x failed", "https[:]//theirs.example/x failed"),
        ("![a](https://kb.example/1)", "! [a] (https://kb.example/1)"),
        ("[a](//other.example)", "[a] (//other.example)"),
        ("[1]: //other.example", "[1] : //other.example"),
        ("<img src=//other.example> List<String>", "< img src=//other.example> List<String>"),
        ("http://www.を.other.example", "(link removed)を.other.example"),
        ("https://kb.example/1を.other.example", "https[:]//kb.example/1を.other.example"),
        ("<mailto:x>", "< mailto:x>"),
    ],
)
def test_only_known_urls_stay_links(evaluate, text, expected):
    expression = "keepKnownUrls(x, urlsIn('(https://kb.example/1).'), urlsIn('https://theirs.example/x'))"
    assert evaluate(expression, [text]) == [expected]
