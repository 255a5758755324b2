from textwrap import indent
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
    from arena.base.signals import run_until_stopped
    from arena.base.terminal import say, show_point
    from arena.model.ruleset import choose_ruleset
    from arena.programs.finding import prepare_bots
    from arena.reports.match import fault_evidence
    from arena.workshop.conformance import Point, check

    ruleset = choose_ruleset(flags["game"], flags["mode"], flags["cards"])
    [program] = prepare_bots([bot], ruleset.game, options.chosen_confinement(flags))
    explained: set[str] = set()

    def report(point: Point) -> None:
        again = point.failure and point.failure.fault.detail in explained
        show_point(point.mark, point.name, point.words + (", as above" if again else ""))
        if point.failure and not again:
            explained.add(point.failure.fault.detail)
            causes = getattr(point.failure, "__notes__", [])
            say(indent("\n".join([*causes, fault_evidence(point.failure.fault, point.failure.log)]), " " * 6))

    if not run_until_stopped(lambda: check(program, ruleset, options.chosen_limits(flags), report)):
        raise ArenaError("Stopped before the check was done.")
    say(f"\n{program.name} {'does not conform' if explained else 'conforms'}.", "bold")
    raise SystemExit(1 if explained else 0)
