"""What each card, each curse and a character's gift does, once it is known to be legal."""

from engine.siege import board, combat, options, piles
from engine.siege.box import Curse, colour_of
from engine.siege.table import Pending, Table, Trophy

_LEAST_TELEPORT_ROLL = 4


def play_card(table: Table, seat: int, name: str) -> None:
    card, now = table.box.cards[name], table.now
    piles.lay_down(table, seat, name)
    match card.effect:
        case "hit" | "damage" if now.raider is not None:
            combat.begin_attack(table, seat, now.attacks[0].monster, name)
        case "draw":
            piles.draw(table, seat, "castle", card.amount)
        case "redraw":
            now.discards_any = True
        case "heal":
            wounded = board.wounded(table)
            for monster in wounded:
                board.set_health(table, monster.id, table.box.monsters[monster.id].health, "card")
            piles.draw(table, seat, "treasure", len(wounded))
        case "grow":
            attacked = table.monsters[now.attacks[0].monster]
            board.set_health(table, attacked.id, attacked.health + card.amount, "card")
            piles.draw(table, seat, "treasure", 1)
        case "raid":
            now.raider = seat
        case _:
            now.pending = Pending(seat, name)


def aim(table: Table, target: str) -> None:
    """The pending card, or roll, gets its target."""
    assert table.now.pending
    (seat, name, first), table.now.pending = table.now.pending, None
    if first:
        _finish_two_steps(table, name is None, first, target)
    elif name is None:
        table.now.pending = Pending(seat, None, target)
    else:
        _take_effect(table, seat, name, target)


def _finish_two_steps(table: Table, teleport: bool, first: str, second: str) -> None:
    if teleport:
        ring, arc = second.split(":")
        board.move(table, {first: (ring, int(arc))})
    else:
        vanished = table.monsters[first]
        board.remove(table, first, "card")
        board.move(table, {second: (vanished.ring, vanished.arc)})


def _take_effect(table: Table, seat: int, name: str, target: str) -> None:
    card, player = table.box.cards[name], table.players[seat]
    match card.effect:
        case "hit" | "damage":
            combat.begin_attack(table, seat, target, name)
        case "move":
            assert card.to
            board.move(table, {target: (card.to, table.monsters[target].arc)})
        case "stop":
            table.monsters[target] = table.monsters[target]._replace(stopped=True)
            table.tell("stop", monster=target)
        case "replace":
            if options.replacements(table, Pending(seat, name, target)):
                table.now.pending = Pending(seat, name, target)
            else:
                board.remove(table, target, "card")
        case "fortify" | "rebuild":
            table.walls[int(target) - 1] += 1
            table.tell("build", structure="fortify" if card.effect == "fortify" else "wall", arc=int(target))
        case "bonus":
            player.trophies = tuple(
                Trophy(each.id, each.points + card.amount * (each.id == target)) for each in player.trophies
            )
            table.tell("bonus", seat=seat, trophy=target, points=card.amount)
        case "steal_treasure":
            piles.steal(table, seat, int(target), "treasure")
        case "swap_trophy":
            rival = table.players[int(target)]
            gave = min(player.trophies, key=lambda trophy: trophy.points)
            took = max(rival.trophies, key=lambda trophy: trophy.points)
            player.trophies = tuple(took if each == gave else each for each in player.trophies)
            rival.trophies = tuple(gave if each == took else each for each in rival.trophies)
            table.tell("swap", seat=seat, rival=int(target), gave=gave.id, took=took.id)


def roll_to_teleport(table: Table) -> None:
    table.now.may_roll, roll = False, 1 + table.dice.below(6)
    table.tell("roll", seat=table.active, roll=roll, success=roll >= _LEAST_TELEPORT_ROLL)
    if roll >= _LEAST_TELEPORT_ROLL:
        table.now.pending = Pending(table.active, None)


def say_boo(table: Table, monster: str) -> None:
    board.remove(table, monster, "boo")
    combat.award(table, table.active, table.box.monsters[monster].treasures)


def resolve_curse(table: Table, curse: Curse) -> None:
    table.gone += (curse.id,)
    table.tell("curse", seat=table.active, curse=curse.id)
    match curse.effect:
        case "no_help":
            table.players[table.active].no_help = True
        case "clockwise" | "anticlockwise":
            board.rotate(table, 1 if curse.effect == "clockwise" else -1)
        case "advance":
            board.advance(
                table, [each for each in table.monsters.values() if curse.colour in (None, colour_of(each.arc))]
            )
        case "mend":
            for monster in board.wounded(table):
                board.set_health(table, monster.id, monster.health + 1, "curse")
        case "lose_card":
            if held := table.held(table.active, "castle"):
                piles.discard(table, table.active, table.dice.choice(held))
