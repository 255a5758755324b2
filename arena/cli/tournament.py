"""`arena tournament`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.base.errors import ArenaError, WrongCall
from arena.cli import options
from arena.system.commands import quote
from ladder.tournaments import FORMATS

if TYPE_CHECKING:
    from arena.competition.ladders.folder import Ladder

_as_json = click.option("--json", "as_json", is_flag=True, help="Print the places and rounds as one JSON object.")


@click.group("tournament", short_help="Round robin, gauntlet, Swiss or knockout.")
def command() -> None:
    """A tournament is a ladder's folder with a plan, so watch, replay, serve and publish work on it too."""


@command.command()
@options.ladder_folder
@click.argument("source", type=click.Path(path_type=Path))
@click.option("--top", type=click.IntRange(2), metavar="N", help="From a ladder: how many bots. By default 8.")
@click.option(
    "--format", type=click.Choice(FORMATS, case_sensitive=False), help="From a ladder. By default round_robin."
)
@click.option("--players", metavar="N", help="From a ladder: the table size. By default its smallest.")
@click.option(
    "--turns", type=int, metavar="N", help="From a ladder: full turns of the seats at each table. By default 5."
)
@click.option("--rounds", type=int, metavar="N", help="From a ladder: the rounds of a Swiss.")
@click.option("--shuffle", is_flag=True, default=None, help="From a ladder: draw the seeding by lot.")
@click.option("--no-house", is_flag=True, default=None, help="From a ladder: leave out the bots that no entrant owns.")
@click.option("--seed", metavar="TEXT", help="The secret seed. By default, 128 random bits.")
def init(folder: Path, source: Path, seed: str | None, **flags: Any) -> None:
    """Make a tournament in DIR, from SOURCE: a TOML file, or a ladder whose best bots play."""
    from arena.base.terminal import say, warn
    from arena.competition.tournament import making
    from arena.competition.tournament.folder import read_charter

    given = {name: value for name, value in flags.items() if value is not None}
    if source.is_dir():
        for warning in making.from_ladder(folder, source, given, seed):
            warn(warning)
    elif given:
        flag = next(iter(given)).replace("_", "-")
        raise WrongCall(f"--{flag} is for a tournament from a ladder. Edit {source} instead.")
    else:
        making.from_file(folder, source, seed)
    charter = read_charter(folder)
    say(f"Seeded: {', '.join(charter.plan.bots)}")
    say(f"Announce this hash of the plan and the secret seed before you start: {charter.commitment}")
    say(f"Next: arena tournament run {quote(str(folder))}")


@command.command()
@options.ladder_folder
@options.places
@options.pace
@_as_json
def run(folder: Path, pace: float, as_json: bool, **flags: Any) -> None:
    """Play it. Stop at any moment, and run again to go on."""
    from arena.competition.ladders.folder import Ladder
    from arena.competition.tournament.run import play_tournament
    from arena.reports.progress import progress_bar
    from arena.system.signals import run_until_stopped

    with Ladder(folder) as ladder, ladder.sole_runner(), progress_bar(None, lambda: "Ctrl-C loses nothing") as advance:
        places = options.chosen_places(flags, ladder.settings.players[-1])
        if not run_until_stopped(lambda: play_tournament(ladder, places, lambda *_: advance(), pace)):
            raise ArenaError(f"Stopped. To go on: arena tournament run {quote(str(folder))}")
    _show(folder, as_json)


@command.command()
@options.ladder_folder
@_as_json
def show(folder: Path, as_json: bool) -> None:
    """Print the places and the rounds, as they stand."""
    _show(folder, as_json)


@command.command()
@options.ladder_folder
@click.argument("name")
@click.option("--reason", required=True, metavar="TEXT", help="Why. Everyone sees it, and it goes into the proof.")
def disqualify(folder: Path, name: str, reason: str) -> None:
    """Take the bot NAME out for good: before play, while it runs, or after the end."""
    from arena.base.terminal import say, warn
    from arena.competition.ladders.folder import Ladder
    from arena.competition.tournament import disqualifying

    with Ladder(folder) as ladder:
        say(disqualifying.disqualify(ladder, name, reason))
    warn("Announce this where you announced the hash. A proof or a site that you have handed out needs making again.")


@command.command()
@options.ladder_folder
def proof(folder: Path) -> None:
    """Print the seed and every replay of a finished tournament, without logs, for anyone to verify."""
    from arena.competition.ladders.folder import Ladder
    from arena.competition.tournament.proof import proof_lines

    with Ladder(folder) as ladder:
        _warn_of_half_removed(ladder)
        sys.stdout.writelines(line + "\n" for line in proof_lines(ladder))


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--hash", "announced", metavar="HEX", help="The hash that was announced beforehand.")
def verify(file: Path, announced: str | None) -> None:
    """Check a proof, or a tournament's folder: the seed, every pairing, every deal, every move and the places."""
    from arena.competition.tournament.report import report_of
    from arena.competition.tournament.verifying import verify_proof
    from arena.reports.match import show_taken_on_trust
    from arena.reports.tournament import show_tournament, show_verified

    charter, tournament, on_trust = verify_proof(file, announced)
    report = report_of(charter, tournament)
    show_tournament(report)
    show_taken_on_trust(on_trust)
    show_verified(report)


def _warn_of_half_removed(ladder: "Ladder") -> None:
    from arena.base.terminal import warn
    from arena.competition.tournament.disqualifying import half_removed

    complaint = half_removed(ladder)
    if complaint:
        warn(complaint)


def _show(folder: Path, as_json: bool) -> None:
    """Prints the tournament as it stands."""
    from arena.competition.ladders.folder import Ladder
    from arena.competition.tournament.folder import as_it_stands, read_charter
    from arena.competition.tournament.report import report_of
    from arena.reports.tournament import show_tournament

    charter = read_charter(folder)
    with Ladder(folder) as ladder:
        report = report_of(charter, as_it_stands(charter, ladder.store))
        _warn_of_half_removed(ladder)
    if as_json:
        print(json.dumps(report))
    else:
        show_tournament(report)
