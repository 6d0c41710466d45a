import pytest

from support_ki.model import ChatModel, ModelError
from tests.support.model import ScriptedModel

PROMPT = "\nEVIDENCE\nsecret words\nEND OF EVIDENCE"


@pytest.fixture
def server():
    server = ScriptedModel()
    yield server
    server.close()


def test_a_server_that_rejects_the_schema_is_asked_without_it_from_then_on(server):
    server.error = "response_format is not supported"
    server.reply = lambda prompt: 400 if "response_format" in server.requests[-1] else "fine"
    model = ChatModel({"url": server.url})
    assert [model.complete(PROMPT, {}), model.complete(PROMPT, {})] == ["fine", "fine"]
    assert len(server.requests) == 3


@pytest.mark.parametrize("status", [400, 401, 429, 500])
def test_a_failed_call_is_not_repeated_and_its_error_quotes_nothing(server, status):
    server.error, server.reply = PROMPT, lambda prompt: status
    with pytest.raises(ModelError, match=rf"status \[{status}\]") as raised:
        ChatModel({"url": server.url}).complete(PROMPT, {})
    assert "secret" not in str(raised.value)
    assert len(server.requests) == 1


def test_a_chat_must_call_a_tool_before_it_answers(server):
    model, tools = ChatModel({"url": server.url}), [{"type": "function"}]
    model.chat([{"role": "user", "content": "Why?"}], tools)
    model.chat([{"role": "user", "content": "Why?"}, {"role": "tool", "content": "Rows"}], tools)
    assert [request["tool_choice"] for request in server.requests] == ["required", "auto"]
