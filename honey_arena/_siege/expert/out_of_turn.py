"""The cards that answer a rival's attack, or can be played at any time."""

from collections.abc import Sequence

from engine.siege import board
from engine.siege.box import Card
from engine.siege.position import Attack, Monster
from honey_arena._siege.expert.attacks import Planner, Strike
from honey_arena._siege.expert.choice import Choice
from honey_arena._siege.expert.valuation import Valuation

# The chance that a rival whose attack falls short by one point has another card for it.
_SECOND_BLOW = 0.35


def react(valuation: Valuation, legal: Sequence[str]) -> Choice:
    gains = {action: _gain(valuation, valuation.box.cards[action.removeprefix("play:")]) for action in legal[1:]}
    best = max(gains, key=gains.__getitem__)
    if gains[best] <= 0:
        return Choice(legal[0], "the card is worth more later")
    return Choice(best, f"playing it here is worth {gains[best]:+.1f}")


def _gain(valuation: Valuation, card: Card) -> float:
    if card.effect == "swap_trophy":
        return swap_gain(valuation, card.id)
    if card.effect == "heal":
        return _heal_worth(valuation) - valuation.keeping(card.id)
    attack = valuation.position.now.attacks[0]
    monster = valuation.position.monsters[attack.monster]
    if card.effect == "grow":
        change = _after(valuation, attack, monster, monster.health + card.amount)
        change += valuation.treasure[valuation.seat]
    else:
        strike = _raid_strike(valuation, monster)
        if strike is None:
            return 0.0
        change = valuation.prize(monster.id, valuation.seat) - strike.volley.cost
    return change - _after(valuation, attack, monster, monster.health) - valuation.keeping(card.id)


def _after(valuation: Valuation, attack: Attack, monster: Monster, health: int) -> float:
    """The worth to us of the active seat's attack, if the monster has this health when it lands."""
    position = valuation.position
    prize = valuation.prize(monster.id, position.active, position.deal_on(monster.id))
    missing = health - attack.damage
    if missing <= 0:
        return prize
    slain = _SECOND_BLOW**missing
    return slain * prize + (1 - slain) * valuation.standing(monster, missing)


def _heal_worth(valuation: Valuation) -> float:
    position = valuation.position
    attack = position.now.attacks[0] if position.now.attacks else None
    worth = 0.0
    for monster in board.wounded(position):
        full = valuation.box.monsters[monster.id].health
        worth += valuation.treasure[valuation.seat]
        if attack and attack.monster == monster.id:
            worth += _after(valuation, attack, monster, full) - _after(valuation, attack, monster, monster.health)
        else:
            worth += valuation.standing(monster, full) - valuation.standing(monster, monster.health)
    is_before_our_attacks = position.active == valuation.seat and position.now.phase != "move"
    # Those wounds may be what lets us slay.
    return 0.0 if is_before_our_attacks else worth - valuation.surplus_loss(len(board.wounded(position)) - 1)


def swap_worth(valuation: Valuation, rival: int) -> float:
    """The worth of swapping our cheapest trophy for the rival's best."""
    players = valuation.position.players
    given = min(trophy.points for trophy in players[valuation.seat].trophies)
    taken = max(trophy.points for trophy in players[rival].trophies)
    return (taken - given) * (1 - valuation.interest[rival])


def swap_gain(valuation: Valuation, card: str) -> float:
    """What the best swap gains over keeping the card. There must be a rival that is ahead."""
    players = valuation.position.players
    ahead = [seat for seat, player in enumerate(players) if player.score > players[valuation.seat].score]
    return max(swap_worth(valuation, rival) for rival in ahead) - valuation.keeping(card)


def _raid_strike(valuation: Valuation, monster: Monster) -> Strike | None:
    """The cheapest way to slay the monster with our own cards, if there is one."""
    planner = Planner(valuation, valuation.position.players[valuation.seat].hand)
    return planner.cheapest_kill(monster)


def raid(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Plays the next card of a raid, or ends one that cannot slay."""
    position = valuation.position
    strike = _raid_strike(valuation, position.monsters[position.now.attacks[0].monster])
    if strike is None:
        return Choice(legal[0], "it cannot be slain")
    first, *others = strike.volley.cards
    then = [f"add:{card.id}" for card in others if card.effect != "damage"]
    return Choice(f"play:{first.id}", "to take the trophy first", (*then, "strike") if first.effect == "hit" else ())
