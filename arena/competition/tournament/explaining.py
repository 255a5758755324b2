"""A tournament's order, its ties and its disqualifications, in sentences."""

from collections.abc import Mapping

from arena.base.plain_text import counted
from arena.formats.tournament_report import TieReport
from ladder.tournaments import Plan, Tournament, order
from ladder.tournaments.rounds import Score, TournamentTable
from ladder.tournaments.tournament import Ruling

COLUMNS = {
    "points_a_match": "A match",
    "head_to_head": "Head to head",
    "rivals_points": "Rivals' points",
    "round": "Out in",
    "table_place": "Loser no.",
    "table_points": "Points there",
    "seed": "Seed",
}
_HEAD_TO_HEAD = "then head to head (the points taken from the bots that are level), then first places, then seed."
ORDERS = {
    "round_robin": f"The order is by points, {_HEAD_TO_HEAD}",
    "gauntlet": f"The order is by points a match, {_HEAD_TO_HEAD}",
    "swiss": "The order is by points, then the sum of the points of the rivals met, then first places, then seed.",
    "knockout": (
        "The order is by the round reached, then the place among those who went out at the same table, then the "
        "points there, then seed. At a table it is by points, then first places, then seed."
    ),
}
_NAMES = {
    "points": "points",
    "points_a_match": "points a match",
    "head_to_head": "head to head",
    "rivals_points": "rivals' points",
    "firsts": "first places",
    "round": "the round reached",
    "table_place": "the place among those out at their table",
    "table_points": "the points at their last table",
    "seed": "seed",
}


def ties_in_places(tournament: Tournament, measures: Mapping[str, order.Measures], total: Score) -> list[TieReport]:
    """Explains each tie in the places that a reader could wonder about."""
    found = []
    for tie in order.ties(measures):
        if tournament.plan.format == "knockout":
            # Those still in are not tied, and two who went out at one table were ordered by that table.
            still_in = measures[tie.above]["round"] > len(tournament.rounds)
            worth_telling = not still_in and not _went_out_together(tournament, tie, measures)
        else:
            worth_telling = tournament.over or bool(total.matches[tie.above] or total.matches[tie.below])
        if worth_telling:
            found.append(_described(tie, measures))
    return found


def _went_out_together(tournament: Tournament, tie: order.Tie, measures: Mapping[str, order.Measures]) -> bool:
    last_round = tournament.rounds[int(measures[tie.above]["round"]) - 1]
    return any(tie.above in table.bots and tie.below in table.bots for table in last_round.tables)


def ties_at_table(tournament: Tournament, table: TournamentTable) -> list[TieReport]:
    """Explains the ties at a knockout's table, once it has sent someone on. No other table has an order."""
    if not 0 < len(table.through) < len(table.counted):
        return []
    measures = order.table_measures(tournament.seeds, table)
    return [_described(tie, measures) for tie in order.ties(measures)]


def _described(tie: order.Tie, measures: Mapping[str, order.Measures]) -> TieReport:
    above = measures[tie.above]
    below = measures[tie.below]
    level = [f"{_NAMES[name]} ({_number(above[name])})" for name in tie.level]
    listed = level[0] if len(level) == 1 else f"{', '.join(level[:-1])} and {level[-1]}"
    values = f"{_number(above[tie.decided_by])} against {_number(below[tie.decided_by])}"
    text = f"{tie.above} is above {tie.below} on {_NAMES[tie.decided_by]}, {values}. They are level on {listed}."
    return {"above": tie.above, "below": tie.below, "decided_by": tie.decided_by, "text": text}


def _number(value: order.Value) -> str:
    return f"{round(float(value), 2):.10g}"


def ruling_text(plan: Plan, ruling: Ruling) -> str:
    """A disqualification, as everyone sees it."""
    moment = "after the end"
    if ruling.round is not None:
        moment = f"in round {ruling.round}, after {counted(ruling.after_match, 'match')}"
    effects = ["It takes no place."]
    if ruling.struck_matches:
        effects.append(f"This struck out {counted(ruling.struck_matches, 'played match')}.")
    if plan.format == "swiss":
        effects.append("It counts as last in every match at its tables.")
    # The reason comes last, so that it cannot pass for our own words.
    return f'The organizer disqualified {ruling.bot} {moment}. {" ".join(effects)} The reason given: "{ruling.reason}"'
