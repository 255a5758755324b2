"""Finds the best use of a card or a spell that moves, stops or discards a monster."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import product
from typing import NamedTuple

from engine.siege import options
from engine.siege.box import ARCS, FIGHTING_RINGS, Card
from engine.siege.position import Monster, Pending
from honey_arena._siege.expert.attacks import Planner
from honey_arena._siege.expert.valuation import Valuation

# The whole turn is planned for only so many changes, those that look best by themselves.
_PLANNED = 3
# These keep the list of changes short: the monsters that may be replaced, and the fighting spaces for a spell.
_REPLACED = 3
_SPELL_SPACES = 3


class Change(NamedTuple):
    """One way to alter the board: the targets to choose, a monster's new state, and one that is discarded."""

    targets: tuple[str, ...]
    changed: Monster | None
    discarded: Monster | None = None


class Rated(NamedTuple):
    """A change, with the worth of the best turn that can follow it."""

    worth: float
    targets: tuple[str, ...]


def changes_by_card(valuation: Valuation, planner: Planner, card: Card, chosen: str | None = None) -> list[Change]:
    """Lists what a card could do. `chosen` is its first target, if that is settled."""
    position = valuation.position
    aims = [f"monster:{chosen}"] if chosen else options.targets(position, valuation.seat, card)
    monsters = [position.monsters[aim.removeprefix("monster:")] for aim in aims]
    if card.effect == "replace":
        return list(_replacements(valuation, planner, card, monsters))
    changes = []
    for aim, monster in zip(aims, monsters, strict=True):
        changed = monster._replace(ring=card.to) if card.to else monster._replace(stopped=True)
        changes.append(Change((aim,), changed))
    return changes


def _replacements(valuation: Valuation, planner: Planner, card: Card, monsters: list[Monster]) -> Iterator[Change]:
    def nuisance(monster: Monster) -> float:
        return -_worth_alone(valuation, planner, monster)

    position = valuation.position
    for discarded in nlargest(_REPLACED, monsters, key=nuisance):
        aim = f"monster:{discarded.id}"
        seconds = options.replacements(position, Pending(valuation.seat, card.id, discarded.id))
        if not seconds:
            yield Change((aim,), None, discarded)
        for second in seconds:
            moved = position.monsters[second.removeprefix("monster:")]
            yield Change((aim, second), moved._replace(ring=discarded.ring, arc=discarded.arc), discarded)


def changes_by_spell(valuation: Valuation, planner: Planner, chosen: str | None) -> list[Change]:
    """Lists where the Wizard could send a monster: to where our cards hit hardest, or far from the castle."""
    position = valuation.position
    # Cards reach both arcs of a colour alike, so the one with the better wall is enough.
    arcs = [max(arc, arc + 1, key=lambda each: position.walls[each - 1]) for arc in ARCS[::2]]
    spaces = nlargest(_SPELL_SPACES, product(FIGHTING_RINGS, arcs), key=lambda space: planner.damage_at(*space))
    spaces.append(("forest", max(arcs, key=lambda arc: position.walls[arc - 1])))
    changes = []
    for monster in position.monsters.values():
        if monster.stopped or chosen not in (None, monster.id):
            continue
        for ring, arc in spaces:
            if (ring, arc) != (monster.ring, monster.arc):
                moved = Monster(monster.id, ring, arc, monster.health, False, monster.hits)
                changes.append(Change((f"monster:{monster.id}", f"space:{ring}:{arc}"), moved))
    return changes


def best_change(valuation: Valuation, planner: Planner, changes: Sequence[Change]) -> Rated:
    """Plans the turn after each of the most promising changes. There must be at least one."""
    monsters = valuation.position.monsters

    def promise(change: Change) -> float:
        gain = 0.0
        if change.changed:
            gain += _worth_alone(valuation, planner, change.changed)
            gain -= _worth_alone(valuation, planner, monsters[change.changed.id])
        if change.discarded:
            gain -= _worth_alone(valuation, planner, change.discarded)
        return gain

    rated = []
    for change in nlargest(_PLANNED, changes, key=promise):
        board = dict(monsters)
        if change.changed:
            board[change.changed.id] = change.changed
        if change.discarded:
            del board[change.discarded.id]
        rated.append(Rated(planner.best_plan(board.values()).worth, change.targets))
    return max(rated)


def _worth_alone(valuation: Valuation, planner: Planner, monster: Monster) -> float:
    return valuation.standing(monster, monster.health) + planner.best_gain(monster)
