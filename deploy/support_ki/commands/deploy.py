import os

import click

from support_ki import terminal
from support_ki.commands import connect, json_option


@click.command("deploy")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before writing.")
@json_option
def command(yes: bool, as_json: bool) -> None:
    """Install or upgrade, prove that it works, and only then switch over.

    It is safe to repeat, also after it was cut off. Example: support-ki deploy --yes
    """
    from support_ki import deployer
    from support_ki.deployer import planning, report

    plan = planning.plan(*connect(), os.environ)
    summary = report.with_cost(plan)
    (terminal.note if as_json else terminal.say)("\n".join(report.plan_lines(plan, summary)))
    if plan.changes and not yes:
        report.confirm("Deploy?")
    result = deployer.apply(plan, terminal.note, renew_profiles=yes or bool(plan.changes))
    if as_json:
        terminal.print_json(summary | result)
    else:
        for line in report.result_lines(plan, result):
            terminal.say(line)
