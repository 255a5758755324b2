"""Monsters on the move, and the walls and towers in their way."""

from collections.abc import Iterable
from itertools import pairwise

from engine.siege.box import ARCS, RINGS
from engine.siege.position import FALLEN_WALL, FORTIFIED, Monster, SiegePosition

_INWARD = dict(pairwise(RINGS))


def next_space(monster: Monster) -> tuple[str, int]:
    """Where phase 5 takes it, if no wall is in the way."""
    return ("castle", monster.arc % 6 + 1) if monster.ring == "castle" else (_INWARD[monster.ring], monster.arc)


def arrive(position: SiegePosition, monster: str, ring: str) -> None:
    health, arc = position.box.monsters[monster].health, position.dice.choice(ARCS)
    position.monsters[monster] = Monster(monster, ring, arc, health)
    position.tell("arrive", monster=monster, ring=ring, arc=arc, health=health)


def advance(position: SiegePosition, monsters: Iterable[Monster]) -> None:
    move(position, {monster.id: next_space(monster) for monster in monsters if not monster.stopped})


def rotate(position: SiegePosition, step: int) -> None:
    moving = [monster for monster in position.monsters.values() if not monster.stopped]
    move(position, {monster.id: (monster.ring, (monster.arc + step - 1) % 6 + 1) for monster in moving})


def move(position: SiegePosition, spaces: dict[str, tuple[str, int]]) -> None:
    """All at once. Whatever they bring down leaves rubble, whose damage is dealt next."""
    at_wall: dict[int, list[str]] = {}
    at_tower: dict[int, list[str]] = {}
    moves = []
    for name, (ring, arc) in spaces.items():
        monster = position.monsters[name]
        if ring == "castle" and monster.ring != "castle" and position.walls[arc - 1] != FALLEN_WALL:
            at_wall.setdefault(arc, []).append(name)
            continue
        if ring == "castle" and position.towers[arc - 1]:
            at_tower.setdefault(arc, []).append(name)
        position.monsters[name] = Monster(name, ring, arc, monster.health, monster.stopped, monster.hits)
        moves.append({"monster": name, "ring": ring, "arc": arc})
    if moves:
        position.tell("move", moves=moves)
    for arc in ARCS:
        if arc in at_wall:
            position.tell("fall", structure="fortify" if position.walls[arc - 1] == FORTIFIED else "wall", arc=arc)
            position.walls[arc - 1] -= 1
            position.now.rubble += (tuple(at_wall[arc]),)
        if arc in at_tower:
            position.tell("fall", structure="tower", arc=arc)
            position.towers[arc - 1] = False
            position.now.rubble += (tuple(at_tower[arc]),)


def take_rubble(position: SiegePosition, name: str) -> None:
    position.now.rubble = position.now.rubble[1:]
    health = position.monsters[name].health
    if health > position.box.monsters[name].floor:
        set_health(position, name, health - 1, "structure")
        if health == 1:
            remove(position, name, "structure")


def set_health(position: SiegePosition, name: str, health: int, cause: str) -> None:
    monster = position.monsters[name]
    position.monsters[name] = monster._replace(health=health)
    position.tell("health", monster=name, health=health, change=health - monster.health, cause=cause)


def remove(position: SiegePosition, name: str, cause: str) -> None:
    """It is nobody's trophy."""
    del position.monsters[name]
    position.gone += (name,)
    position.tell("remove", monster=name, cause=cause)


def wounded(position: SiegePosition) -> list[Monster]:
    return [
        monster for monster in position.monsters.values() if monster.health < position.box.monsters[monster.id].health
    ]


def heal_big_monsters(position: SiegePosition) -> None:
    for monster in list(position.monsters.values()):
        if monster.health < (floor := position.box.monsters[monster.id].floor):
            set_health(position, monster.id, floor, "big")
