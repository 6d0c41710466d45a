import click

from support_ki import terminal
from support_ki.commands import connect, json_option
from support_ki.errors import WrongUse


@click.command("search")
@click.argument("text", nargs=-1, required=True)
@click.option("--account", metavar="NAME", help="Only this client's cases.")
@click.option("--limit", type=click.IntRange(1, 100), default=5, show_default=True, metavar="N", help="Cases to list.")
@json_option
def command(text: tuple[str, ...], account: str | None, limit: int, as_json: bool) -> None:
    """Find past cases by symptom, best first.

    Example: support-ki search "certificate errors after migration" --account Norvale
    """
    from support_ki.agent import display
    from support_ki.agent.lookups import Lookups

    words = " ".join(text).strip()
    if not words or (account is not None and not account.strip()):
        raise WrongUse(f"{'`--account`' if words else 'The text to search for'} is empty. Give it some words.")
    lookups = Lookups(*connect())
    hits = lookups.search(words, account, limit)
    if as_json:
        terminal.print_json(hits)
    else:
        display.print_hits(hits)
    if not hits:
        terminal.note(f"No case{f' of `{account}`' if account else ''} matches.")
    if not lookups.hybrid:
        terminal.note("This search is lexical: the KIs here have no embeddings.")
