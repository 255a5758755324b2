"""Checks a proof by playing the tournament through again, with each disqualification at its moment."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import Field, ValidationError

from arena.base.errors import ArenaError
from arena.base.files import Placed, read_json_objects
from arena.competition.ladders.folder import Ladder
from arena.competition.tournament.charter import (
    FORMAT,
    Charter,
    Conditions,
    StoredRuling,
    charter_from,
    drawn,
    fewest_seats,
    seed_of,
)
from arena.competition.tournament.proof import proof_lines
from arena.formats import replay
from arena.formats.fault_audit import taken_on_trust
from arena.formats.results import finish_of
from arena.formats.stored import Stored, first_mistake
from arena.formats.verify import verify
from engine.game import Json
from ladder.finish import Finish
from ladder.tournaments import NotAllowed, Tournament


class _FalseProof(Exception):
    """The proof is well formed, but what it states is not so."""


class _StatedRulings(Stored):
    """The part of a proof's first line that its hash does not cover."""

    disqualifications: list[StoredRuling] = Field(default_factory=list)


class _Match(NamedTuple):
    """What a verified replay adds to the tournament."""

    seed: str
    finish: Finish


class _Replays(NamedTuple):
    """All the replays of a proof, once each has been verified."""

    matches: list[_Match]
    # Of the game that they are matches of. None if there are none.
    table_sizes: range | None
    on_trust: list[str]


class Verified(NamedTuple):
    """What a true proof establishes."""

    charter: Charter
    tournament: Tournament
    # The forfeits, which the moves agree with and cannot prove.
    on_trust: list[str]


def verify_proof(path: Path, announced: str | None) -> Verified:
    """Checks a proof's file, or a tournament's folder. `announced` is the hash that was given out beforehand."""
    try:
        if not path.is_dir():
            return _verified(read_json_objects(path, replay.MAX_CHARS), str(path), announced)
        with Ladder(path) as ladder:
            objects = (Placed(str(path), json.loads(line)) for line in proof_lines(ladder))
            return _verified(objects, str(path), announced)
    except _FalseProof as problem:
        raise ArenaError(f"{path}: {problem}. Do not trust this result.") from None


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise _FalseProof(problem)


def _verified(objects: Iterator[Placed], name: str, announced: str | None) -> Verified:
    """Checks the first line against its hash, then the replays, and then that they make this tournament."""
    place, head = next(objects, Placed(name, {}))
    if head.get("format") != FORMAT:
        raise ArenaError(f"{place}: this is not a tournament's proof. Make one with: arena tournament proof DIR")
    charter = charter_from(head, place)
    secret = str(head.get("seed"))
    _require(charter.sealed_with(secret) == charter, "the seed and the plan do not have the stated hash")
    _require(announced is None or announced.strip().lower() == charter.commitment, "the hash is not the announced one")
    _require(not charter.shuffled or drawn(charter.plan, secret) == charter.plan, "the seeding is not the seed's draw")
    rulings = _stated_rulings(head)
    matches, table_sizes, on_trust = _checked_replays(objects, charter)
    if table_sizes and charter.plan.version == 1:
        charter = charter.for_table_sizes(table_sizes)
    elif table_sizes:
        _require(charter.plan.fewest_seats == fewest_seats(table_sizes), "the plan's smallest table is not the game's")
    tournament = Tournament(charter.plan, {})
    _play_through(tournament, secret, matches, rulings)
    _require(head.get("places") == tournament.places(), "the stated places do not follow from the results")
    return Verified(charter, tournament, on_trust)


def _stated_rulings(head: Json) -> list[StoredRuling]:
    try:
        rulings = _StatedRulings.model_validate(head).disqualifications
    except ValidationError as error:
        raise _FalseProof(first_mistake(error)) from None
    _require(not rulings or head.get("version", 1) > 1, "a proof of version 1 cannot hold a disqualification")
    return rulings


def _checked_replays(objects: Iterator[Placed], charter: Charter) -> _Replays:
    """Verifies each replay, and that all were played with the announced cards, mode and clocks."""
    finishes: dict[str, Finish] = {}
    table_sizes = None
    on_trust: list[str] = []
    expected = charter.conditions
    for place, document in objects:
        record = replay.from_document(document, place)
        verify(record, place, bots_only=True)
        on_trust += taken_on_trust(record)
        _require(record.ruleset.digest == charter.rules_sha256, f"match {record.match} had other cards")
        _require(record.seed not in finishes, f"match {record.match} is there twice")
        conditions = Conditions(record.ruleset.game, record.ruleset.mode, record.limits)
        # Version 1 seals none, so there the first match sets them.
        expected = expected or conditions
        _require(conditions == expected, f"match {record.match} had another mode or other clocks than the tournament")
        finishes[record.seed] = finish_of(record)
        table_sizes = record.ruleset.load().table_sizes
    return _Replays([_Match(seed, finish) for seed, finish in finishes.items()], table_sizes, on_trust)


def _play_through(
    tournament: Tournament, secret: str, matches: Sequence[_Match], rulings: Sequence[StoredRuling]
) -> None:
    """Feeds the results to the tournament, and applies each disqualification after the match that it names."""
    for stated in rulings:
        played = len(tournament.played)
        _require(played <= stated.after_match <= len(matches), "a disqualification is dated at an impossible moment")
        left_over = _record_all(tournament, secret, matches[played : stated.after_match])
        _require(not left_over, "a match before a disqualification was not due at that moment")
        try:
            ruling = tournament.disqualify(stated.bot, stated.reason)
        except NotAllowed as error:
            raise _FalseProof(f"a disqualification is against the rules: {error}") from None
        _require(
            StoredRuling.of(ruling) == stated,
            f"the disqualification of {stated.bot} did not have the stated round or effect",
        )
    left_over = _record_all(tournament, secret, matches[len(tournament.played) :])
    if not tournament.over:
        raise _FalseProof(f"match {tournament.due()[0].label} is missing, or had another deal or other seats")
    _require(not left_over, "it has matches that the plan does not")


def _record_all(tournament: Tournament, secret: str, matches: Sequence[_Match]) -> int:
    """Records the matches round by round, since each round's pairings follow from the one before.

    Their order in the proof means nothing between two disqualifications. Returns how many of them were never due.
    """
    finishes = dict(matches)
    while finishes:
        before = len(finishes)
        for label, seats in tournament.due():
            finish = finishes.pop(seed_of(secret, label), None)
            if finish is not None:
                _require(tuple(bot for bot, _ in finish) == seats, f"match {label} had other seats")
                tournament.record(label, finish)
        if len(finishes) == before:
            break
    return len(finishes)
