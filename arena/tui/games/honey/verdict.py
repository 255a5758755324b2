"""Why a game ended, and why the seats are in their order."""

from collections.abc import Sequence
from itertools import pairwise

from arena.model.match import MatchRecord
from engine.game import Json
from engine.honey.position import SWARMS_TO_END


def explain(record: MatchRecord, view: Json, names: Sequence[str]) -> list[str]:
    seats = sorted(zip(names, record.seats, strict=True), key=lambda each: each[1].rank)
    if reached := [name for name, seat in seats if seat.score["swarms"] >= SWARMS_TO_END]:
        lines = [f"The game ended because {' and '.join(reached)} reached {SWARMS_TO_END} swarms."]
    else:
        empty = " and ".join(deck for deck, left in view["decks"].items() if not left)
        lines = [f"The game ended because the {empty} deck ran out."]
    lines.append("Most swarms wins. Ties go to experience, then honey, then cards.")
    for (name, seat), (next_name, next_seat) in pairwise(each for each in seats if not each[1].fault):
        differences = [key for key in seat.score if seat.score[key] != next_seat.score[key]]
        if not differences:
            lines.append(f"{name} and {next_name} are level in everything, and share the place.")
        elif (key := differences[0]) != "swarms":
            lines.append(
                f"Level on swarms, {name} beats {next_name} on {key}: {seat.score[key]} to {next_seat.score[key]}."
            )
    return lines + [f"{name} forfeited ({seat.fault.kind}), and comes last." for name, seat in seats if seat.fault]
