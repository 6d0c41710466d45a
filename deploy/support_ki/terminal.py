"""Output for people and for programs. Text from the data never reaches a terminal as markup or control codes."""

import json
import re
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

# C0 and C1 controls except tab and line feed, and the overrides that reorder text.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    return _CONTROL.sub("", str(text))


def say(text: object = "") -> None:
    click.echo(plain(text))


def note(text: object) -> None:
    """Progress and warnings go to standard error, which leaves standard output to the result."""
    click.echo(plain(text), err=True)


def print_json(value: Any) -> None:
    encoded = json.dumps(value, indent=2, ensure_ascii=False)
    click.echo(_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded))


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup. Pass data through `plain` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def progress() -> "Progress":
    """A progress bar on standard error, shown only on a terminal."""
    from rich import progress as bars

    screen = console(stderr=True)
    columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.MofNCompleteColumn())
    return bars.Progress(
        *columns, bars.TimeRemainingColumn(), console=screen, transient=True, disable=not screen.is_terminal
    )
