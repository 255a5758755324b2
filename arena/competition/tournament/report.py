"""Makes the report from which the terminal, the dashboard and the web all show a tournament."""

from arena.competition.tournament import explaining
from arena.competition.tournament.charter import Charter
from arena.formats.tournament_report import (
    DisqualificationReport,
    PlaceReport,
    RoundReport,
    SeatReport,
    TableReport,
    TournamentReport,
)
from ladder.tournaments import WHOLE, Plan, Tournament, order
from ladder.tournaments.rounds import TournamentTable
from ladder.tournaments.tournament import Ruling


def report_of(charter: Charter, tournament: Tournament) -> TournamentReport:
    """The tournament as it stands, finished or not."""
    plan = charter.plan
    measures = tournament.measures()
    total = tournament.total()
    places: list[PlaceReport] = [
        {
            "bot": bot,
            "points": _points(total.points[bot]),
            "firsts": total.firsts[bot],
            "matches": total.matches[bot],
            "tie_breaks": _tie_breaks(tournament, measures[bot]),
        }
        for bot in order.ranked(measures)
    ]
    rounds: list[RoundReport] = [
        {"byes": list(each.byes), "tables": [_table(tournament, table) for table in each.tables]}
        for each in tournament.rounds
    ]
    return {
        "version": 1,
        "title": plan.title,
        "format": plan.format,
        "players": plan.players,
        "commitment": charter.commitment,
        "over": tournament.over,
        "places": places,
        "rounds": rounds,
        "order": explaining.ORDERS[plan.format],
        "tie_breaks": [{"key": key, "title": explaining.COLUMNS[key]} for key in places[0]["tie_breaks"]],
        "ties": explaining.ties_in_places(tournament, measures, total),
        "disqualifications": [_disqualification(plan, ruling) for ruling in tournament.rulings.values()],
    }


def _disqualification(plan: Plan, ruling: Ruling) -> DisqualificationReport:
    return {
        "bot": ruling.bot,
        "reason": ruling.reason,
        "after_match": ruling.after_match,
        "round": ruling.round,
        "struck_matches": ruling.struck_matches,
        "text": explaining.ruling_text(plan, ruling),
    }


def _points(parts: int) -> float:
    """Points are counted in whole parts, so that ties are exact, and are shown in matches won."""
    return round(parts / WHOLE, 2)


def _tie_breaks(tournament: Tournament, measures: order.Measures) -> dict[str, float | None]:
    """One bot's measures, rounded. Points and first places are left out, since they have fields of their own."""
    values: dict[str, float | None] = {}
    for key, value in measures.items():
        if key in explaining.COLUMNS:
            digits = 3 if key == "points_a_match" else 2
            values[key] = value if isinstance(value, int) else round(float(value), digits)
    if measures.get("round", 0) > len(tournament.rounds):
        # It has not been knocked out.
        values.update(round=None, table_place=None, table_points=None)
    return values


def _table(tournament: Tournament, table: TournamentTable) -> TableReport:
    """The bots of one table, with their points there."""
    seats: list[SeatReport] = [
        {
            "bot": bot,
            "points": _points(table.score.points[bot]),
            "through": bot in table.through,
            "firsts": table.score.firsts[bot],
            "disqualified": bot in tournament.rulings,
        }
        for bot in table.bots
    ]
    return {
        "seats": seats,
        "played": table.played,
        "matches": len(table.fixtures),
        "struck": table.struck,
        "ties": explaining.ties_at_table(tournament, table),
    }
