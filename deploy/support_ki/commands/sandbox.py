import click

from support_ki import terminal
from support_ki.commands import json_option


@click.group("sandbox")
def command() -> None:
    """Start or stop a local engine for trying and testing."""


@command.command()
@json_option
def up(as_json: bool) -> None:
    """Start the sandbox, installing it first if needed, and print its URL.

    Example: eval "$(support-ki sandbox up)"
    """
    from support_ki.sandbox import Sandbox

    url = Sandbox().up()
    if as_json:
        terminal.print_json({"url": url})
    else:
        terminal.say(f"export ELASTICSEARCH_URL={url}")


@command.command()
@json_option
def down(as_json: bool) -> None:
    """Stop the sandbox. Its data stays for the next start."""
    from support_ki.sandbox import Sandbox

    stopped = Sandbox().down()
    if as_json:
        terminal.print_json({"stopped": stopped})
    else:
        terminal.say("The sandbox has stopped." if stopped else "The sandbox was not running.")
