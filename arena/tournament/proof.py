"""The file from which anyone can verify a finished tournament: its charter with the seed, then every replay."""

import json
from collections.abc import Iterator
from pathlib import Path

from arena import replay
from arena.documents import record_for
from arena.drafts import replace_file
from arena.errors import ArenaError
from arena.files import read_json_objects
from arena.ladders.folder import Ladder
from arena.ladders.layout import PLAN, PROOF
from arena.results import finish_of
from arena.tournament.folder import (
    FORMAT,
    Charter,
    as_it_stands,
    charter_from,
    drawn,
    read_charter,
    read_secret,
    seed_of,
)
from arena.verify import verify
from engine.game import Json
from ladder.tournaments import Tournament


def proof_lines(ladder: Ladder) -> Iterator[str]:
    charter = read_charter(ladder.path)
    if not (tournament := as_it_stands(charter, ladder.store)).over:
        raise ArenaError("The seed stays secret until the tournament is over. Finish it with: arena tournament run DIR")
    yield json.dumps({**charter.document(), "seed": read_secret(ladder.path, charter), "places": tournament.places()})
    for line in ladder.store.fixtures().values():
        yield replay.to_line(record_for(ladder.replay(json.loads(line)["match"])))


def proof_file(ladder: Ladder) -> Path | None:
    """Written once, since it may hold 100,000 replays. None until a tournament is over."""
    if not (path := ladder.path / PROOF).exists():
        if not (ladder.path / PLAN).exists() or not as_it_stands(read_charter(ladder.path), ladder.store).over:
            return None
        replace_file(path, proof_lines(ladder))
    return path


def verify_proof(path: Path, announced: str | None) -> tuple[Charter, Tournament]:
    if not path.is_dir():
        return _verified(read_json_objects(path, replay.MAX_CHARS), str(path), announced)
    with Ladder(path) as ladder:
        return _verified(((str(path), json.loads(line)) for line in proof_lines(ladder)), str(path), announced)


def _verified(objects: Iterator[tuple[str, Json]], name: str, announced: str | None) -> tuple[Charter, Tournament]:
    def require(holds: bool, problem: str) -> None:
        if not holds:
            raise ArenaError(f"{name}: {problem}. Do not trust this result.")

    place, head = next(objects, (name, {}))
    if head.get("format") != FORMAT:
        raise ArenaError(f"{place}: this is not a tournament's proof. Make one with: arena tournament proof DIR")
    charter, secret = charter_from(head, place), str(head.get("seed"))
    require(charter.sealed_with(secret) == charter, "the seed and the plan do not have the stated hash")
    require(announced is None or announced.strip().lower() == charter.commitment, "the hash is not the announced one")
    require(not charter.shuffled or drawn(charter.plan, secret) == charter.plan, "the seeding is not the seed's draw")
    by_seed, settings = {}, set()
    for place, document in objects:
        verify(record := replay.from_document(document, place), place)
        require(record.ruleset.digest == charter.rules_sha256, f"match {record.match} had other cards")
        require(record.seed not in by_seed, f"match {record.match} is there twice")
        by_seed[record.seed] = finish_of(record)
        settings.add((record.ruleset.mode, record.limits))
    require(len(settings) <= 1, "the mode or the clocks changed along the way")
    results: Json = {}
    while due := (tournament := Tournament(charter.plan, results)).due():
        for label, seats in due:
            results[label] = finish = by_seed.pop(seed_of(secret, label), ())
            require(
                tuple(bot for bot, _ in finish) == seats,
                f"match {label} is missing, or had another deal or other seats",
            )
    require(not by_seed, "it has matches that the plan does not")
    require(head.get("places") == tournament.places(), "the stated places do not follow from the results")
    return charter, tournament
