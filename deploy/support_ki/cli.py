"""The `support-ki` command. Each module in `commands/` is one subcommand."""

import importlib
import pkgutil
from pathlib import Path
from typing import Any

import click

from support_ki import commands, terminal
from support_ki.errors import KiError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KiError as error:
            terminal.note(f"Error: {error}")
            ctx.exit(error.exit_code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="Settings (default ./support-ki.yml).")
@click.version_option(package_name="support-ki")
@click.pass_context
def main(ctx: click.Context, config: Path | None) -> None:
    """Turn support cases into checked Knowledge Indicators (KIs), inside Elasticsearch.

    To try it with no cluster and no key: support-ki demo
    """
    ctx.obj = config
