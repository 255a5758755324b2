"""What the terminal, the dashboard and the web all show of a tournament. Points are in matches won."""

from arena.competition.tournament import explaining
from arena.competition.tournament.charter import Charter
from engine.game import Json
from ladder.tournaments import WHOLE, Tournament, order
from ladder.tournaments.rounds import TournamentTable


def report_of(charter: Charter, tournament: Tournament) -> Json:
    plan = charter.plan
    measures = tournament.measures()
    total = tournament.total()
    places: list[Json] = [
        {
            "bot": bot,
            "points": _points(total.points[bot]),
            "firsts": total.firsts[bot],
            "matches": total.matches[bot],
            "tie_breaks": _tie_breaks(tournament, measures[bot]),
        }
        for bot in order.ranked(measures)
    ]
    rounds = [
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
        "disqualifications": [
            {**ruling._asdict(), "text": explaining.ruling_text(plan, ruling)} for ruling in tournament.rulings.values()
        ],
    }


def _points(parts: int) -> float:
    return round(parts / WHOLE, 2)


def _tie_breaks(tournament: Tournament, measures: order.Measures) -> Json:
    """Points and first places have fields of their own."""
    values: Json = {
        key: value if isinstance(value, int) else round(float(value), 3 if key == "points_a_match" else 2)
        for key, value in measures.items()
        if key in explaining.COLUMNS
    }
    if values.get("round", 0) > len(tournament.rounds):
        # It has not been knocked out.
        values.update(round=None, table_place=None, table_points=None)
    return values


def _table(tournament: Tournament, table: TournamentTable) -> Json:
    seats = [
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
