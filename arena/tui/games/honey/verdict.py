"""Why a game ended, and why the seats are in their order."""

from collections.abc import Sequence

from arena.model.match import MatchRecord
from arena.tui.games.places import adjacent_pairs, best_first, forfeit_lines
from engine.game import Json
from engine.honey.position import SWARMS_TO_END


def explain(record: MatchRecord, view: Json, names: Sequence[str]) -> list[str]:
    """Returns the sentences of the verdict. `view` is the last one of the match."""
    finishers = best_first(record, names)
    reached = [name for name, seat in finishers if seat.score["swarms"] >= SWARMS_TO_END]
    if reached:
        lines = [f"The game ended because {' and '.join(reached)} reached {SWARMS_TO_END} swarms."]
    else:
        empty = " and ".join(deck for deck, left in view["decks"].items() if not left)
        lines = [f"The game ended because the {empty} deck ran out."]
    lines.append("Most swarms wins. Ties go to experience, then honey, then cards.")
    for ahead, behind in adjacent_pairs(finishers):
        # The keys of a score are in the order of the tie-breaks.
        differences = [key for key, value in ahead.seat.score.items() if value != behind.seat.score[key]]
        if not differences:
            lines.append(f"{ahead.name} and {behind.name} are level in everything, and share the place.")
        elif differences[0] != "swarms":
            key = differences[0]
            margin = f"{ahead.seat.score[key]} to {behind.seat.score[key]}"
            lines.append(f"Level on swarms, {ahead.name} beats {behind.name} on {key}: {margin}.")
    return lines + forfeit_lines(finishers)
