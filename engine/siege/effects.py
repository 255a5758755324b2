"""What each card, each curse and a character's gift does, once it is known to be legal."""

from engine.siege import board, combat, options, piles
from engine.siege.box import Curse, colour_of
from engine.siege.position import Pending, SiegePosition, Trophy

_LEAST_TELEPORT_ROLL = 4


def play_card(position: SiegePosition, seat: int, name: str) -> None:
    """Lays a card down. It takes effect at once, or waits for `aim` if it needs a target."""
    card = position.box.cards[name]
    now = position.now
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
    """Gives the pending card, or the pending roll, its target."""
    pending = position.now.pending
    assert pending
    position.now.pending = None
    if pending.monster and pending.card is None:
        _teleport(position, pending.monster, target)
    elif pending.monster:
        _replace(position, pending.monster, target)
    elif pending.card is None:
        # The roll has its monster, and still needs a space.
        position.now.pending = Pending(pending.seat, None, target)
    else:
        _take_effect(position, pending.seat, pending.card, target)


def _teleport(position: SiegePosition, monster: str, space: str) -> None:
    ring, arc = space.split(":")
    board.move(position, {monster: board.Space(ring, int(arc))})


def _replace(position: SiegePosition, discarded: str, moved: str) -> None:
    """Discards one monster, and moves another to its space."""
    vanished = position.monsters[discarded]
    board.remove(position, discarded, "card")
    board.move(position, {moved: board.Space(vanished.ring, vanished.arc)})


def _take_effect(position: SiegePosition, seat: int, name: str, target: str) -> None:
    """Carries out a card on its first target. Only a card that replaces a monster then needs a second."""
    card = position.box.cards[name]
    match card.effect:
        case "hit" | "damage":
            combat.begin_attack(position, seat, target, name)
        case "move":
            assert card.to
            board.move(position, {target: board.Space(card.to, position.monsters[target].arc)})
        case "stop":
            position.monsters[target] = position.monsters[target]._replace(stopped=True)
            position.tell(type="stop", monster=target)
        case "replace":
            if options.replacements(position, Pending(seat, name, target)):
                position.now.pending = Pending(seat, name, target)
            else:
                board.remove(position, target, "card")
        case "fortify" | "rebuild":
            position.walls[int(target) - 1] += 1
            position.tell(type="build", structure="fortify" if card.effect == "fortify" else "wall", arc=int(target))
        case "bonus":
            _add_to_trophy(position, seat, target, card.amount)
        case "steal_treasure":
            piles.steal(position, seat, int(target), "treasure")
        case "swap_trophy":
            _swap_trophies(position, seat, int(target))


def _add_to_trophy(position: SiegePosition, seat: int, trophy_id: str, points: int) -> None:
    player = position.players[seat]
    player.trophies = tuple(
        Trophy(trophy.id, trophy.points + points) if trophy.id == trophy_id else trophy for trophy in player.trophies
    )
    position.tell(type="bonus", seat=seat, trophy=trophy_id, points=points)


def _swap_trophies(position: SiegePosition, seat: int, rival_seat: int) -> None:
    """Swaps the seat's cheapest trophy for the rival's best."""
    player = position.players[seat]
    rival = position.players[rival_seat]
    gave = min(player.trophies, key=lambda trophy: trophy.points)
    took = max(rival.trophies, key=lambda trophy: trophy.points)
    player.trophies = tuple(took if each == gave else each for each in player.trophies)
    rival.trophies = tuple(gave if each == took else each for each in rival.trophies)
    position.tell(type="swap", seat=seat, rival=rival_seat, gave=gave.id, took=took.id)


def roll_to_teleport(position: SiegePosition) -> None:
    """Throws the die for the Wizard's spell. On a success, the active seat next picks a monster to move."""
    position.now.may_roll = False
    roll = 1 + position.dice.below(6)
    success = roll >= _LEAST_TELEPORT_ROLL
    position.tell(type="roll", seat=position.active, roll=roll, success=success)
    if success:
        position.now.pending = Pending(position.active, None)


def say_boo(position: SiegePosition, monster: str) -> None:
    """Scares a monster off the board. The active seat gets its treasures, but no trophy."""
    board.remove(position, monster, "boo")
    combat.award(position, position.active, position.box.monsters[monster].treasures)


def resolve_curse(position: SiegePosition, curse: Curse) -> None:
    """Carries out a curse that the active seat has drawn from the pool."""
    position.gone += (curse.id,)
    position.tell(type="curse", seat=position.active, curse=curse.id)
    match curse.effect:
        case "no_help":
            position.players[position.active].no_help = True
        case "clockwise" | "anticlockwise":
            board.rotate(position, 1 if curse.effect == "clockwise" else -1)
        case "advance":
            cursed = [each for each in position.monsters.values() if curse.colour in (None, colour_of(each.arc))]
            board.advance(position, cursed)
        case "mend":
            for monster in board.wounded(position):
                board.set_health(position, monster.id, monster.health + 1, "curse")
        case "lose_card":
            cards = position.held(position.active, "castle")
            if cards:
                piles.discard(position, position.active, position.dice.choice(cards))
