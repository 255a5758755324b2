"""A process that builds and checks one submission in the sandbox, and stores the verdict."""

import sys
from pathlib import Path

import trio

from arena.errors import MachineFailure
from arena.ladders.folder import Ladder
from arena.ladders.layout import INCOMING
from arena.programs.finding import find_bot
from arena.reports.match import fault_evidence
from arena.workshop.conformance import Point, check
from ladder.database import StoreError
from ladder.entrants import Entrants, Refused


def examine(ladder: Ladder, number: int) -> None:
    entrants, folder = Entrants(ladder.store), (ladder.path / INCOMING / str(number)).resolve()
    submission, points, lines = entrants.submission(number), [], []
    assert submission
    assert ladder.confinement.sandbox

    def report(point: Point) -> None:
        points.append(point)
        lines.append(f"{point.mark:5} {point.name:17} {point.words}")
        if point.failure:
            lines.extend(
                [*getattr(point.failure, "__notes__", []), fault_evidence(point.failure.fault, point.failure.log)]
            )

    try:
        bot = find_bot(str(folder), ladder.settings.game)
        with ladder.new_snapshot(bot, submission.family, f"submission-{number}") as program:
            trio.run(lambda: check(program, ladder.ruleset, ladder.settings.limits, report, ladder.settings.players))
            if any(point.failure for point in points):
                raise Refused("It does not follow the protocol. See the same with: arena check --sandbox on BOT")
            entrants.accept(submission, f"submission-{number}", "\n".join(lines), ladder.settings.contest.bots_each)
    except (MachineFailure, StoreError):
        raise
    # Whatever else goes wrong came of what was sent, and must count against its sender.
    except Exception as error:
        # Where the ladder lies is the organizer's business.
        log = (
            "\n".join([*lines, str(error)])
            .replace(str(folder), "your bot")
            .replace(str(ladder.path.resolve()), "the ladder")
        )
        entrants.settle(number, "refused", log)


if __name__ == "__main__":
    with Ladder(Path(sys.argv[1])) as opened:
        examine(opened, int(sys.argv[2]))
