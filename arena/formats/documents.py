"""What a server says about a ladder, as JSON, and the way back. Nothing here shows one entrant another's log."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from arena.model.match import Fault, MatchRecord
from engine.game import Json
from ladder.notes import Contradiction, Contradictions, Notes
from ladder.standing import PLACED_MATCHES, Entry, Profile, Split, Standing, SuccessRate
from ladder.store import Listing

STANDING_FIELDS = ("bot", "elo", "low", "high", "matches")
# The success rate with its interval, and the success rates in the report of `arena cards`. Programs read these
# fields from JSON and CSV, so they have this spelling in every game.
SUCCESS_FIELDS = ("held", "held_low", "held_high")
BASELINES_FIELD = "baselines_held"
_PRIVATE = "Only its owner may read the details."


def standing_document(standing: Standing) -> Json:
    document = {field: getattr(standing, field) for field in (*STANDING_FIELDS, "group", "provisional")}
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
    """An older server does not say. Of the rule, its count of matches is the part that a client can apply."""
    return bool(document.get("provisional", document["matches"] < PLACED_MATCHES))


def entry_document(entry: Entry) -> Json:
    listing = entry.listing
    facts = {"id": listing.id, "owner": listing.owner, "retired": listing.retired, "person": not listing.snapshot}
    return {
        **standing_document(entry.standing),
        "place": entry.place,
        "form": entry.form,
        "forfeits": entry.forfeits,
        **facts,
    }


def entries_from(documents: Sequence[Json]) -> list[Entry]:
    """In table order. An older server lists provisional rows among the others, so the rows are numbered afresh."""
    entries = sorted(map(entry_from, documents), key=lambda each: (each.standing.provisional, each.place))
    return [replace(entry, place=place) for place, entry in enumerate(entries, 1)]


def entry_from(document: Json) -> Entry:
    listing = Listing(
        document["id"], None if document["person"] else "remote", document["retired"], owner=document["owner"]
    )
    return Entry(document["place"], standing_from(document), listing, document["form"], document["forfeits"])


def notes_document(notes: Notes) -> Json:
    found = notes.contradictions
    return {
        "freeze": notes.freeze,
        "rated_matches": notes.rated_matches,
        "rules_changed_after": notes.rules_changed_after,
        "contradictions": {"total": found.total, "largest": [each._asdict() for each in found.largest]},
    }


def notes_from(document: Json) -> Notes:
    found = document["contradictions"]
    largest = tuple(Contradiction(*(each[key] for key in Contradiction._fields)) for each in found["largest"])
    return Notes(
        Contradictions(found["total"], largest),
        document["freeze"],
        document["rated_matches"],
        document["rules_changed_after"],
    )


def profile_document(profile: Profile) -> Json:
    splits = {name: [each._asdict() for each in getattr(profile, name)] for name in ("tables", "rivals")}
    results = {name: list(map(public_result, getattr(profile, name))) for name in ("recent", "faults")}
    return {**vars(profile), **splits, **results}


def profile_from(document: Json) -> Profile:
    tables, rivals = (
        [Split(*(each[key] for key in Split._fields)) for each in document[name]] for name in ("tables", "rivals")
    )
    return Profile(tables, rivals, *(document[key] for key in ("moves", "total_ms", "worst_ms", "recent", "faults")))


def public_result(result: Json) -> Json:
    """A fault's detail quotes the bot's log."""
    seats = [{**seat, "fault": seat["fault"] and {**seat["fault"], "detail": _PRIVATE}} for seat in result["seats"]]
    return {**result, "seats": seats}


def record_for(record: MatchRecord, own: Collection[str] = ()) -> MatchRecord:
    """With the logs, and the evidence of faults, of only the bots in `own`."""
    seats = [
        seat
        if seat.bot in own
        else replace(
            seat,
            log="",
            fault=seat.fault and Fault(seat.fault.kind, _PRIVATE),
            strikes=[Fault(strike.kind, _PRIVATE) for strike in seat.strikes],
        )
        for seat in record.seats
    ]
    return replace(record, seats=seats)
