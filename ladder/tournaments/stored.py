"""This module reads and writes what a ladder's database holds of a tournament."""

import json
import time

from ladder.finish import Finish
from ladder.store import Store
from ladder.tournaments.plan import Plan
from ladder.tournaments.tournament import Disqualification, Ruling, Tournament


def disqualifications(store: Store) -> list[Disqualification]:
    rows = store.rows("SELECT bot, reason, after_match FROM disqualifications ORDER BY id")
    return [Disqualification(*row) for row in rows]


def match_ids(store: Store) -> dict[str, str]:
    """Returns each match's id by its label, in the order of play."""
    return dict(store.rows("SELECT fixture, id FROM matches WHERE fixture IS NOT NULL ORDER BY number"))


def load(plan: Plan, store: Store) -> Tournament:
    """Works the tournament out from the results and disqualifications that are stored."""
    # A run may be writing. If a decision arrives between the two reads, they are made again.
    while True:
        decisions = disqualifications(store)
        rows = store.rows("SELECT fixture, result FROM matches WHERE fixture IS NOT NULL ORDER BY number")
        if decisions == disqualifications(store):
            break
    results = {label: _finish_in(line) for label, line in rows}
    return Tournament(plan, results, decisions)


def disqualify(plan: Plan, store: Store, bot: str, reason: str) -> Ruling:
    """Stores a disqualification, which takes the bot out of the ratings too. Raises `NotAllowed`."""
    # A large tournament takes seconds to work out, which is too long to keep a run waiting for the lock.
    tournament = load(plan, store)
    with store.writing() as db:
        if len(disqualifications(store)) != len(tournament.rulings):
            tournament = load(plan, store)
        # Matches may have ended since the tournament was loaded.
        labels = match_ids(store)
        for label in labels:
            if tournament.is_due(label):
                [(line,)] = store.rows("SELECT result FROM matches WHERE fixture = ?", label)
                tournament.record(label, _finish_in(line))
        ruling = tournament.disqualify(bot, reason)
        statement = "INSERT INTO disqualifications (bot, reason, after_match, decided_at) VALUES (?, ?, ?, ?)"
        db.execute(statement, (bot, reason, len(labels), time.time()))
        store.set_retired(bot, True)
        store.set_voided(bot, True)
    return ruling


def _finish_in(line: str) -> Finish:
    return tuple((seat["bot"], seat["rank"]) for seat in json.loads(line)["seats"])
