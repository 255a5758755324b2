"""What each card, each curse and a character's gift does, once it is known to be legal."""

from engine.siege import board, combat, options, piles
from engine.siege.box import Curse, colour_of
from engine.siege.position import Pending, SiegePosition, Trophy

_LEAST_TELEPORT_ROLL = 4


def play_card(position: SiegePosition, seat: int, name: str) -> None:
    card, now = position.box.cards[name], position.now
    piles.lay_down(position, seat, name)
    match card.effect:
        case "hit" | "damage" if now.raider is not None:
            combat.begin_attack(position, seat, now.attacks[0].monster, name)
        case "draw":
            piles.draw(position, seat, "castle", card.amount)
        case "redraw":
            now.discards_any = True
        case "heal":
            wounded = board.wounded(position)
            for monster in wounded:
                board.set_health(position, monster.id, position.box.monsters[monster.id].health, "card")
            piles.draw(position, seat, "treasure", len(wounded))
        case "grow":
            attacked = position.monsters[now.attacks[0].monster]
            board.set_health(position, attacked.id, attacked.health + card.amount, "card")
            piles.draw(position, seat, "treasure", 1)
        case "raid":
            now.raider = seat
        case _:
            now.pending = Pending(seat, name)


def aim(position: SiegePosition, target: str) -> None:
    """The pending card, or roll, gets its target."""
    assert position.now.pending
    (seat, name, first), position.now.pending = position.now.pending, None
    if first:
        _finish_two_steps(position, name is None, first, target)
    elif name is None:
        position.now.pending = Pending(seat, None, target)
    else:
        _take_effect(position, seat, name, target)


def _finish_two_steps(position: SiegePosition, teleport: bool, first: str, second: str) -> None:
    if teleport:
        ring, arc = second.split(":")
        board.move(position, {first: (ring, int(arc))})
    else:
        vanished = position.monsters[first]
        board.remove(position, first, "card")
        board.move(position, {second: (vanished.ring, vanished.arc)})


def _take_effect(position: SiegePosition, seat: int, name: str, target: str) -> None:
    card, player = position.box.cards[name], position.players[seat]
    match card.effect:
        case "hit" | "damage":
            combat.begin_attack(position, seat, target, name)
        case "move":
            assert card.to
            board.move(position, {target: (card.to, position.monsters[target].arc)})
        case "stop":
            position.monsters[target] = position.monsters[target]._replace(stopped=True)
            position.tell("stop", monster=target)
        case "replace":
            if options.replacements(position, Pending(seat, name, target)):
                position.now.pending = Pending(seat, name, target)
            else:
                board.remove(position, target, "card")
        case "fortify" | "rebuild":
            position.walls[int(target) - 1] += 1
            position.tell("build", structure="fortify" if card.effect == "fortify" else "wall", arc=int(target))
        case "bonus":
            player.trophies = tuple(
                Trophy(each.id, each.points + card.amount * (each.id == target)) for each in player.trophies
            )
            position.tell("bonus", seat=seat, trophy=target, points=card.amount)
        case "steal_treasure":
            piles.steal(position, seat, int(target), "treasure")
        case "swap_trophy":
            rival = position.players[int(target)]
            gave = min(player.trophies, key=lambda trophy: trophy.points)
            took = max(rival.trophies, key=lambda trophy: trophy.points)
            player.trophies = tuple(took if each == gave else each for each in player.trophies)
            rival.trophies = tuple(gave if each == took else each for each in rival.trophies)
            position.tell("swap", seat=seat, rival=int(target), gave=gave.id, took=took.id)


def roll_to_teleport(position: SiegePosition) -> None:
    position.now.may_roll, roll = False, 1 + position.dice.below(6)
    position.tell("roll", seat=position.active, roll=roll, success=roll >= _LEAST_TELEPORT_ROLL)
    if roll >= _LEAST_TELEPORT_ROLL:
        position.now.pending = Pending(position.active, None)


def say_boo(position: SiegePosition, monster: str) -> None:
    board.remove(position, monster, "boo")
    combat.award(position, position.active, position.box.monsters[monster].treasures)


def resolve_curse(position: SiegePosition, curse: Curse) -> None:
    position.gone += (curse.id,)
    position.tell("curse", seat=position.active, curse=curse.id)
    match curse.effect:
        case "no_help":
            position.players[position.active].no_help = True
        case "clockwise" | "anticlockwise":
            board.rotate(position, 1 if curse.effect == "clockwise" else -1)
        case "advance":
            board.advance(
                position, [each for each in position.monsters.values() if curse.colour in (None, colour_of(each.arc))]
            )
        case "mend":
            for monster in board.wounded(position):
                board.set_health(position, monster.id, monster.health + 1, "curse")
        case "lose_card":
            if held := position.held(position.active, "castle"):
                piles.discard(position, position.active, position.dice.choice(held))
