import json
import socket

import pytest
from click.testing import CliRunner

from support_ki import cli


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("render connected"))

    def run(*arguments):
        result = CliRunner().invoke(cli.main, ["render", "out", *arguments], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return {file.name: file.read_text() for file in (tmp_path / "out").iterdir()}

    return run


def kinds_of(files):
    return {name.split("-")[1] for name in files if name[0].isdigit()}


def test_each_target_gets_what_it_can_run_and_other_files_stay(render, tmp_path):
    hosted = render()
    assert render() == hosted
    assert {"watch", "transform", "tool", "agent"} <= kinds_of(hosted)
    assert '"semantic_text"' in "".join(hosted.values())
    assert all(
        {"server", "method", "path"} <= json.loads(text).keys() for name, text in hosted.items() if name[0] == "0"
    )

    (tmp_path / "out/001-notes-mine.json").write_text("{}")
    assert kinds_of(render("--target", "serverless")) == kinds_of(hosted) - {"watch"} | {"notes"}
    assert kinds_of(render("--target", "sandbox")) == {"script", "pipeline", "index", "alias", "manifest", "notes"}


def test_no_secret_is_rendered(render, tmp_path, monkeypatch):
    (tmp_path / "support-ki.yml").write_text("model: {service: anthropic, name: claude-test}")
    for variable in ("ANTHROPIC_API_KEY", "ELASTICSEARCH_API_KEY"):
        monkeypatch.setenv(variable, "hunter2-value")
    everything = "".join(render().values())
    assert '"api_key": "$ANTHROPIC_API_KEY"' in everything
    assert "hunter2-value" not in everything
