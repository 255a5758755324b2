"""What a server says about a ladder, as JSON, and the way back. Nothing here shows one entrant another's log.

Every key is spelt out, so that renaming a field in the code changes nothing on the wire.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from arena.model.match import Fault, MatchRecord, SeatRecord
from engine.game import Json
from ladder.notes import Contradiction, Contradictions, Notes
from ladder.standing import PLACED_MATCHES, Entry, Profile, Split, Standing, SuccessRate
from ladder.store import Listing

STANDING_FIELDS = ("bot", "elo", "low", "high", "matches")
# The success rate with its interval, and the success rates in the report of `arena cards`. Programs read these
# fields from JSON and CSV, so they have this spelling in every game.
SUCCESS_FIELDS = ("held", "held_low", "held_high")
BASELINES_FIELD = "baselines_held"
# The most bots that one request to a server may name.
MOST_NAMES = 100
_PRIVATE = "Only its owner may read the details."


def standing_document(standing: Standing) -> Json:
    """One row of the standings, as `--json` prints it and the API sends it."""
    document: Json = {
        "bot": standing.bot,
        "elo": standing.elo,
        "low": standing.low,
        "high": standing.high,
        "matches": standing.matches,
        "group": standing.group,
        "provisional": standing.provisional,
    }
    if standing.success_rate:
        document.update(zip(SUCCESS_FIELDS, standing.success_rate, strict=True))
    return document


def standing_from(document: Json) -> Standing:
    success_rate = None
    if SUCCESS_FIELDS[0] in document:
        success_rate = SuccessRate(*(document[field] for field in SUCCESS_FIELDS))
    bot, elo, low, high, matches = (document[field] for field in STANDING_FIELDS)
    return Standing(bot, elo, low, high, matches, document["group"], success_rate, is_provisional(document))


def is_provisional(document: Json) -> bool:
    """Whether a row's rating is provisional. An older server does not say, so its count of matches must do."""
    return bool(document.get("provisional", document["matches"] < PLACED_MATCHES))


def entry_document(entry: Entry) -> Json:
    """A row of the standings, with what the dashboard shows beside it."""
    return {
        **standing_document(entry.standing),
        "place": entry.place,
        "form": entry.form,
        "forfeits": entry.forfeits,
        "id": entry.listing.id,
        "owner": entry.listing.owner,
        "retired": entry.listing.retired,
        "person": not entry.listing.snapshot,
    }


def entries_from(documents: Sequence[Json]) -> list[Entry]:
    """Reads the rows in table order. An older server mixes provisional rows in, so all are numbered afresh."""
    entries = sorted(map(entry_from, documents), key=lambda each: (each.standing.provisional, each.place))
    return [replace(entry, place=place) for place, entry in enumerate(entries, 1)]


def entry_from(document: Json) -> Entry:
    # A client cannot see a bot's files. It needs to know only that there are some, since a person has none.
    snapshot = None if document["person"] else "remote"
    listing = Listing(document["id"], snapshot, document["retired"], owner=document["owner"])
    return Entry(document["place"], standing_from(document), listing, document["form"], document["forfeits"])


def notes_document(notes: Notes) -> Json:
    largest = [
        {"bot": pair.bot, "rival": pair.rival, "matches": pair.matches, "score": pair.score, "expected": pair.expected}
        for pair in notes.contradictions.largest
    ]
    return {
        "freeze": notes.freeze,
        "rated_matches": notes.rated_matches,
        "rules_changed_after": notes.rules_changed_after,
        "contradictions": {"total": notes.contradictions.total, "largest": largest},
    }


def notes_from(document: Json) -> Notes:
    found = document["contradictions"]
    largest = tuple(
        Contradiction(pair["bot"], pair["rival"], pair["matches"], pair["score"], pair["expected"])
        for pair in found["largest"]
    )
    return Notes(
        Contradictions(found["total"], largest),
        document["freeze"],
        document["rated_matches"],
        document["rules_changed_after"],
    )


def profile_document(profile: Profile) -> Json:
    """All that anyone may know about one bot."""
    return {
        "tables": list(map(_split_document, profile.tables)),
        "rivals": list(map(_split_document, profile.rivals)),
        "moves": profile.moves,
        "total_ms": profile.total_ms,
        "worst_ms": profile.worst_ms,
        "recent": list(map(public_result, profile.recent)),
        "faults": list(map(public_result, profile.faults)),
    }


def profile_from(document: Json) -> Profile:
    return Profile(
        tables=list(map(_split_from, document["tables"])),
        rivals=list(map(_split_from, document["rivals"])),
        moves=document["moves"],
        total_ms=document["total_ms"],
        worst_ms=document["worst_ms"],
        recent=document["recent"],
        faults=document["faults"],
    )


def _split_document(split: Split) -> Json:
    return {"label": split.label, "matches": split.matches, "score": split.score}


def _split_from(document: Json) -> Split:
    return Split(document["label"], document["matches"], document["score"])


def public_result(result: Json) -> Json:
    """A result line without the details of its faults, which quote the bots' logs."""
    seats = []
    for seat in result["seats"]:
        fault = {**seat["fault"], "detail": _PRIVATE} if seat["fault"] else seat["fault"]
        seats.append({**seat, "fault": fault})
    return {**result, "seats": seats}


def record_for(record: MatchRecord, own: Collection[str] = ()) -> MatchRecord:
    """The match as the owner of the bots in `own` may see it. Without any, it is what the public may see."""
    seats = [seat if seat.bot in own else _public_seat(seat) for seat in record.seats]
    return replace(record, seats=seats)


def _public_seat(seat: SeatRecord) -> SeatRecord:
    """The seat without its log, its parameters and the evidence of its faults."""
    fault = Fault(seat.fault.kind, _PRIVATE) if seat.fault else None
    strikes = [Fault(strike.kind, _PRIVATE) for strike in seat.strikes]
    return replace(seat, log="", fault=fault, strikes=strikes, parameters={})
