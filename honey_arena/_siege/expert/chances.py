"""A seat's chance of winning at the start of a turn, from a few facts and their fitted factors.

Each seat has a strength, which is a sum of facts about it, each times its factor. The chance to finish first grows
with e to the power of that strength, and more steeply as the end comes near. A second sum gives the chance that the
castle holds.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.siege.views import holds
from honey_arena._siege.expert.valuation import Valuation, logistic

FITTED_FACTORS = Path(__file__).with_name("chances.json")
_GIFTS = ("two_weapons", "teleport", "steal", "extra_card", "salvage", "treasure_points", "helper_bonus")
# Facts by their names, or their factors by the same names.
Numbers = dict[str, float]


class Facts(NamedTuple):
    """All that the chances are worked out from."""

    # For each seat, what everyone knows of it.
    seats: list[Numbers]
    # What only the seat itself knows, which adds to its strength.
    own: Numbers
    steepness: Numbers
    castle: Numbers


def facts_for(valuation: Valuation) -> Facts:
    """Sums up the position, as the valuation's seat sees it. The turn's cards must not have been played yet."""
    position = valuation.position
    tokens = position.box.monsters
    seats = len(position.players)
    within_reach = [0.0] * seats
    towers_threatened = 0.0
    for monster in position.monsters.values():
        # A monster that is stopped is one that the next seat finds where it stands.
        fate = valuation.fate(monster._replace(stopped=True), monster.health)
        towers_threatened += fate.towers
        for turn, chance in enumerate(fate.slain):
            within_reach[(position.active + turn) % seats] += chance * tokens[monster.id].health
    towers = sum(position.towers)
    on_board = sum(tokens[name].health for name in position.monsters)
    in_pool = sum(tokens[name].health for name in position.pool if name in tokens)
    steepness = {
        "always": 1.0,
        "points to win": math.log(2 + on_board + in_pool),
        "turns left": math.log(1 + valuation.turns_left),
        "seats": math.log(seats),
        "towers": math.log(towers),
        "share of towers threatened": min(1.5, towers_threatened / towers),
    }
    castle = {
        "always": 1.0,
        "towers": towers,
        "towers to spare": (towers - towers_threatened) / math.sqrt(1 + valuation.turns_left),
        "share of towers threatened": min(2.0, towers_threatened / towers),
        "walls": sum(position.walls) * min(1.0, valuation.turns_left / 6),
        "health on the board": sum(monster.health for monster in position.monsters.values()) / 5,
        "health in the pool": in_pool / 20,
        "treasures": sum(holds(position, seat)["treasure"] for seat in range(seats)) / math.sqrt(seats),
        "seats": math.log(seats),
    }
    rows = [_seat_facts(valuation, seat, within_reach[seat], towers_threatened) for seat in range(seats)]
    return Facts(rows, _own_facts(valuation), steepness, castle)


def _seat_facts(valuation: Valuation, seat: int, within_reach: float, towers_threatened: float) -> Numbers:
    position = valuation.position
    player = position.players[seat]
    seats = len(position.players)
    wait = (seat - position.active) % seats
    # Each later turn counts by the chance that the game lasts so long.
    length = valuation.turns_left
    if towers_threatened:
        length = min(length, 1 + 4 * sum(position.towers) / towers_threatened)
    turns = sum(logistic(length + 0.5 - turn) for turn in range(wait, int(length) + 6, seats))
    held = holds(position, seat)
    facts = {
        "score": player.score,
        "trophies": len(player.trophies),
        "turns": turns,
        "is active": wait == 0,
        "points within reach": within_reach,
        "treasures": min(held["treasure"], position.treasure_limit + 1) * min(1.0, turns),
        "castle cards": held["castle"] * (wait > 0),
        "hoard": held["treasure"] * position.has_gift(seat, "treasure_points") / (1 + turns),
        "no help": player.no_help,
    }
    for gift in _GIFTS:
        facts[gift] = position.has_gift(seat, gift) * math.sqrt(turns)
    return facts


def _own_facts(valuation: Valuation) -> Numbers:
    position = valuation.position
    cards = [position.box.cards[name] for name in position.players[valuation.seat].hand]
    usual = valuation.treasure[valuation.seat]
    return {
        "better treasures": sum(valuation.keeping(card.id) - usual for card in cards if card.deck == "treasure"),
        "castle cards": sum(valuation.keeping(card.id) - 0.1 for card in cards if card.deck == "castle"),
        "swaps": sum(card.effect == "swap_trophy" for card in cards),
        "bonuses": sum(card.amount for card in cards if card.effect == "bonus"),
    }


@cache
def _factors() -> dict[str, Numbers]:
    factors: dict[str, Numbers] = json.loads(FITTED_FACTORS.read_text(encoding="utf-8"))
    return factors


def _total(facts: Mapping[str, float], part: str) -> float:
    return sum(factor * facts[name] for name, factor in _factors()[part].items())


def chance_of_winning(valuation: Valuation) -> float:
    """The chance of the valuation's seat. Only in More Munchkin can it win without the castle."""
    facts = facts_for(valuation)
    position = valuation.position
    strengths = [_total(row, "seats") for row in facts.seats]
    strengths[valuation.seat] += _total(facts.own, "own")
    steepness = math.exp(_total(facts.steepness, "steepness"))
    strongest = max(strengths)
    odds = [math.exp(steepness * (strength - strongest)) for strength in strengths]
    first = odds[valuation.seat] / sum(odds)
    if position.mode == "more":
        return first
    return first * logistic(_total(facts.castle, f"castle, {position.mode}"))
