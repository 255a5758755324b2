"""Monsters on the move, and the walls and towers in their way."""

from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple

from engine.siege.box import ARCS, RINGS
from engine.siege.position import FALLEN_WALL, FORTIFIED, Monster, SiegePosition, new_monster

_INWARD = dict(pairwise(RINGS))


class Space(NamedTuple):
    """One space of the board."""

    ring: str
    arc: int


# Building a named tuple for every step of every monster would slow the game down, so each is built once.
_SPACES = {(ring, arc): Space(ring, arc) for ring, arc in product(RINGS, ARCS)}


def next_space(monster: Monster) -> Space:
    """Says where the monster's next move takes it, if no wall is in the way. Inside the castle it walks clockwise."""
    if monster.ring == "castle":
        return _SPACES["castle", monster.arc % 6 + 1]
    return _SPACES[_INWARD[monster.ring], monster.arc]


def arrive(position: SiegePosition, monster: str, ring: str) -> None:
    """Puts a new monster on this ring, in an arc that the die picks."""
    health = position.box.monsters[monster].health
    arc = position.dice.choice(ARCS)
    position.monsters[monster] = new_monster((monster, ring, arc, health, False, 0))
    position.tell(type="arrive", monster=monster, ring=ring, arc=arc, health=health)


def advance(position: SiegePosition, monsters: Iterable[Monster]) -> None:
    """Moves each of these monsters to its next space, unless it is stopped."""
    move(position, {monster.id: next_space(monster) for monster in monsters if not monster.stopped})


def rotate(position: SiegePosition, step: int) -> None:
    """Moves every monster that is not stopped along its ring: clockwise if `step` is 1, and back if it is -1."""
    spaces = {}
    for monster in position.monsters.values():
        if not monster.stopped:
            arc = (monster.arc + step - 1) % 6 + 1
            spaces[monster.id] = Space(monster.ring, arc)
    move(position, spaces)


def move(position: SiegePosition, spaces: dict[str, Space]) -> None:
    """Moves these monsters all at once. Whatever they bring down leaves rubble, whose damage is dealt next."""
    at_wall: dict[int, list[str]] = {}
    at_tower: dict[int, list[str]] = {}
    moves = []
    for name, (ring, arc) in spaces.items():
        monster = position.monsters[name]
        if ring == "castle":
            if monster.ring != "castle" and position.walls[arc - 1] != FALLEN_WALL:
                at_wall.setdefault(arc, []).append(name)
                continue
            if position.towers[arc - 1]:
                at_tower.setdefault(arc, []).append(name)
        position.monsters[name] = new_monster((name, ring, arc, monster.health, monster.stopped, monster.hits))
        moves.append({"monster": name, "ring": ring, "arc": arc})
    if moves:
        position.tell(type="move", moves=moves)
    for arc in sorted({*at_wall, *at_tower}):
        if arc in at_wall:
            structure = "fortify" if position.walls[arc - 1] == FORTIFIED else "wall"
            position.tell(type="fall", structure=structure, arc=arc)
            position.walls[arc - 1] -= 1
            position.now.rubble += (tuple(at_wall[arc]),)
        if arc in at_tower:
            position.tell(type="fall", structure="tower", arc=arc)
            position.towers[arc - 1] = False
            position.now.rubble += (tuple(at_tower[arc]),)


def take_rubble(position: SiegePosition, name: str) -> None:
    """Deals the first pile of rubble's 1 damage to this monster. It cannot take a big one below its floor."""
    position.now.rubble = position.now.rubble[1:]
    health = position.monsters[name].health
    if health > position.box.monsters[name].floor:
        set_health(position, name, health - 1, "structure")
        if health == 1:
            remove(position, name, "structure")


def set_health(position: SiegePosition, name: str, health: int, cause: str) -> None:
    monster = position.monsters[name]
    position.monsters[name] = monster.with_health(health, monster.hits)
    position.tell(type="health", monster=name, health=health, change=health - monster.health, cause=cause)


def remove(position: SiegePosition, name: str, cause: str) -> None:
    """Takes a monster off the board without making it anyone's trophy."""
    del position.monsters[name]
    position.gone += (name,)
    position.tell(type="remove", monster=name, cause=cause)


def wounded(position: SiegePosition) -> list[Monster]:
    """Lists the monsters that have less than their printed health."""
    tokens = position.box.monsters
    return [monster for monster in position.monsters.values() if monster.health < tokens[monster.id].health]


def heal_big_monsters(position: SiegePosition) -> None:
    """Brings each big monster back up to its floor, since its last points must go within one turn."""
    for monster in wounded(position):
        floor = position.box.monsters[monster.id].floor
        if monster.health < floor:
            set_health(position, monster.id, floor, "big")
