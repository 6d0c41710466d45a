import json
from dataclasses import asdict

import click

from support_ki import terminal
from support_ki.commands import json_option, read_settings
from support_ki.errors import KiError, WrongUse


@click.command("ask")
@click.argument("question", nargs=-1, required=True)
@json_option
def command(question: tuple[str, ...], as_json: bool) -> None:
    """Ask the agent, through Kibana or else with the model at `model.url`.

    Example: support-ki ask "What happened in case 4100101, and what comes next?"
    """
    from support_ki.agent.chat import ask

    if not (words := " ".join(question).strip()):
        raise WrongUse("The question is empty. Give it some words.")
    answer = ask(read_settings(), words)
    if as_json:
        terminal.print_json(asdict(answer))
    else:
        for call in answer.tool_calls:
            failure = f" failed: {call.error}" if call.error else ""
            terminal.note(f"> {call.tool} {json.dumps(call.params, ensure_ascii=False)}{failure}")
        terminal.say(answer.answer)
        tokens = f"{answer.input_tokens:,} tokens in, {answer.output_tokens:,} out"
        terminal.say(f"\n{tokens}; model calls: {answer.model_calls}; {answer.seconds:.1f} s")
    if not answer.answer:
        raise KiError("The agent gave no answer. Ask again, or use a model that can call tools.")
