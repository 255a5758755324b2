"""`arena check`."""

from typing import Any

import click

from arena.base.errors import ArenaError
from arena.cli import options


@click.command("check", short_help="Check that a bot follows the protocol.")
@click.argument("bot", shell_complete=options.complete_bot)
@options.game
@options.clocks
@options.confinement("off")
def command(bot: str, **flags: Any) -> None:
    """Put BOT through every part of the protocol. The exit status is 1 if it does not conform."""
    from arena.model.ruleset import choose_ruleset
    from arena.programs.finding import prepare_bots
    from arena.system.signals import run_until_stopped
    from arena.workshop.check_report import CheckReport
    from arena.workshop.conformance import check

    ruleset = choose_ruleset(flags["game"], flags["mode"], flags["cards"])
    [program] = prepare_bots([bot], ruleset.game, options.chosen_confinement(flags))
    report = CheckReport()
    if not run_until_stopped(lambda: check(program, ruleset, options.chosen_limits(flags), report.show)):
        raise ArenaError("Stopped before the check was done.")
    report.show_verdict(program.name)
    raise SystemExit(0 if report.conforms else 1)
