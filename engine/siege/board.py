"""Monsters on the move, and the walls and towers in their way."""

from collections.abc import Iterable
from itertools import pairwise

from engine.siege.box import ARCS, RINGS
from engine.siege.table import FALLEN_WALL, FORTIFIED, Monster, Table

_INWARD = dict(pairwise(RINGS))


def next_space(monster: Monster) -> tuple[str, int]:
    """Where phase 5 takes it, if no wall is in the way."""
    return ("castle", monster.arc % 6 + 1) if monster.ring == "castle" else (_INWARD[monster.ring], monster.arc)


def arrive(table: Table, monster: str, ring: str) -> None:
    health, arc = table.box.monsters[monster].health, table.dice.choice(ARCS)
    table.monsters[monster] = Monster(monster, ring, arc, health)
    table.tell("arrive", monster=monster, ring=ring, arc=arc, health=health)


def advance(table: Table, monsters: Iterable[Monster]) -> None:
    move(table, {monster.id: next_space(monster) for monster in monsters if not monster.stopped})


def rotate(table: Table, step: int) -> None:
    moving = [monster for monster in table.monsters.values() if not monster.stopped]
    move(table, {monster.id: (monster.ring, (monster.arc + step - 1) % 6 + 1) for monster in moving})


def move(table: Table, spaces: dict[str, tuple[str, int]]) -> None:
    """All at once. Whatever they bring down leaves rubble, whose damage is dealt next."""
    at_wall: dict[int, list[str]] = {}
    at_tower: dict[int, list[str]] = {}
    moves = []
    for name, (ring, arc) in spaces.items():
        monster = table.monsters[name]
        if ring == "castle" and monster.ring != "castle" and table.walls[arc - 1] != FALLEN_WALL:
            at_wall.setdefault(arc, []).append(name)
            continue
        if ring == "castle" and table.towers[arc - 1]:
            at_tower.setdefault(arc, []).append(name)
        table.monsters[name] = Monster(name, ring, arc, monster.health, monster.stopped, monster.hits)
        moves.append({"monster": name, "ring": ring, "arc": arc})
    if moves:
        table.tell("move", moves=moves)
    for arc in ARCS:
        if arc in at_wall:
            table.tell("fall", structure="fortify" if table.walls[arc - 1] == FORTIFIED else "wall", arc=arc)
            table.walls[arc - 1] -= 1
            table.now.rubble += (tuple(at_wall[arc]),)
        if arc in at_tower:
            table.tell("fall", structure="tower", arc=arc)
            table.towers[arc - 1] = False
            table.now.rubble += (tuple(at_tower[arc]),)


def take_rubble(table: Table, name: str) -> None:
    table.now.rubble = table.now.rubble[1:]
    health = table.monsters[name].health
    if health > table.box.monsters[name].floor:
        set_health(table, name, health - 1, "structure")
        if health == 1:
            remove(table, name, "structure")


def set_health(table: Table, name: str, health: int, cause: str) -> None:
    monster = table.monsters[name]
    table.monsters[name] = monster._replace(health=health)
    table.tell("health", monster=name, health=health, change=health - monster.health, cause=cause)


def remove(table: Table, name: str, cause: str) -> None:
    """It is nobody's trophy."""
    del table.monsters[name]
    table.gone += (name,)
    table.tell("remove", monster=name, cause=cause)


def wounded(table: Table) -> list[Monster]:
    return [monster for monster in table.monsters.values() if monster.health < table.box.monsters[monster.id].health]


def heal_big_monsters(table: Table) -> None:
    for monster in list(table.monsters.values()):
        if monster.health < (floor := table.box.monsters[monster.id].floor):
            set_health(table, monster.id, floor, "big")
