"""The file from which anyone can verify a finished tournament: its charter with the seed, then every replay."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arena.base.errors import ArenaError
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN, PROOF
from arena.competition.tournament.charter import StoredRuling
from arena.competition.tournament.folder import as_it_stands, read_charter, read_secret
from arena.formats import replay
from arena.formats.documents import record_for
from arena.system.files import replace_file
from ladder.tournaments import VERSION, stored


def proof_lines(ladder: Ladder) -> Iterator[str]:
    """Yields the lines of the proof. The replays in it have no logs."""
    charter = read_charter(ladder.path)
    tournament = as_it_stands(charter, ladder.store)
    if not tournament.over:
        raise ArenaError("The seed stays secret until the tournament is over. Finish it with: arena tournament run DIR")
    head = {**charter.document(), "seed": read_secret(ladder.path, charter), "places": tournament.places()}
    if tournament.rulings:
        head["disqualifications"] = [StoredRuling.of(ruling).model_dump() for ruling in tournament.rulings.values()]
        if charter.plan.version == 1:
            # A reader of version 1 would call this proof false. With the later version, it asks for an upgrade.
            head.update(version=VERSION, plan_version=1)
    yield json.dumps(head)
    matches = stored.match_ids(ladder.store)
    for label in tournament.played:
        yield replay.to_line(record_for(ladder.replay(matches[label])))


def proof_file(ladder: Ladder) -> Path | None:
    """The proof as a file in the tournament's folder. None until the tournament is over.

    It may hold 100,000 replays, so it is written again only after a disqualification.
    """
    path = ladder.path / PROOF
    if _disqualifications_in(path) != len(stored.disqualifications(ladder.store)):
        if not (ladder.path / PLAN).exists() or not as_it_stands(read_charter(ladder.path), ladder.store).over:
            return None
        replace_file(path, proof_lines(ladder))
    return path


def _disqualifications_in(path: Path) -> int | None:
    """How many the file states. None if there is no sound file."""
    with suppress(FileNotFoundError, ValueError), path.open(encoding="utf-8") as file:
        return len(json.loads(file.readline()).get("disqualifications", []))
    return None
