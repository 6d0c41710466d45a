import pytest
from click.testing import CliRunner

from support_ki import settings
from support_ki.cli import main
from support_ki.errors import WrongUse


def test_defaults_fill_in_what_the_file_leaves_out(tmp_path):
    file = tmp_path / "a.yml"
    file.write_text("\ufeffselection:\r\n  recent_days: all\r\n", "utf-8")
    loaded = settings.load(file)
    assert loaded["selection"] == {"recent_days": "all", "quiet_minutes": 10}
    assert (loaded.name, loaded["budget"]["calls_per_day"]) == ("support-ki", 2000)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"budgit": {}}, "unknown key `budgit`. Did you mean `budget`?"),
        ({"budget": {"calls_per_dy": 1}}, "Did you mean `calls_per_day`?"),
        ({"selection": {"recent_days": "soon"}}, "`selection.recent_days`: expected a number of days, or `all`"),
        ({"name": "a/b"}, "`name`: expected up to 32"),
        ({"name": "abc\n"}, "`name`: expected up to 32"),
        (["name"], "expected keys and values"),
    ],
)
def test_a_mistake_is_named(given, message):
    with pytest.raises(WrongUse) as raised:
        settings.parse(given)
    assert message in str(raised.value)


@pytest.mark.parametrize("text", [None, b"name: [", b"name: \xff"])
def test_an_unreadable_file_is_wrong_use(tmp_path, text):
    file = tmp_path / "a.yml"
    if text:
        file.write_bytes(text)
    result = CliRunner().invoke(main, ["--config", str(file), "run"])
    assert (result.exit_code, str(file) in result.stderr) == (2, True)
