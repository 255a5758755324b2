"""Asking for help, pricing our own, and choosing among the offers."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import Any, NamedTuple

from engine.siege.box import RINGS, Card
from engine.siege.position import Monster, Offer
from engine.siege.views import holds
from honey_arena._siege.expert.attacks import Opening, Plan, Planner
from honey_arena._siege.expert.choice import Choice
from honey_arena._siege.expert.valuation import Valuation, logistic

# The whole turn is planned with help against only so many monsters.
_PLANNED = 3
# No rival is taken to be so predictable that one surprise could rule a kind out.
_SURPRISE = 0.03


class ByKind(NamedTuple):
    """A chance, for each of the two kinds of rival that may have asked for help."""

    # It takes help whenever the monster is near and the price is not far beyond the card.
    if_anxious: float
    # It takes help when that gains it points, counted as we count ours.
    if_calculating: float


class Reputations:
    """Learns within a match which kind each rival is, from what it does with our offers."""

    def __init__(self, seat: int, first_odds: float) -> None:
        self._seat = seat
        self._first_odds = first_odds
        self._odds: dict[int, float] = {}
        self._expected: ByKind | None = None

    def is_anxious(self, rival: int) -> float:
        """The chance that the rival is of that kind."""
        return _chance_from(self._odds.get(rival, self._first_odds))

    def expect(self, acceptance: ByKind) -> None:
        """Notes what was expected of the offer that is being made."""
        self._expected = acceptance

    def see(self, event: Mapping[str, Any]) -> None:
        if event["type"] != "deal" or self._expected is None:
            return
        anxious, calculating = self._expected
        self._expected = None
        if event["offer"] is None:
            anxious = 1 - anxious
            calculating = 1 - calculating
        elif event["offer"]["seat"] != self._seat:
            return  # Ours may have been good enough too.
        odds = self._odds.get(event["seat"], self._first_odds)
        self._odds[event["seat"]] = odds * (anxious + _SURPRISE) / (calculating + _SURPRISE)


def _chance_from(odds: float) -> float:
    return odds / (1 + odds)


def _chance_of_an_offer(valuation: Valuation, monster: Monster, helpers: Sequence[int]) -> float:
    """The chance that one of these seats holds a card that reaches the monster, and offers it."""
    shares = valuation.decks.blow_shares
    willing = _chance_from(valuation.weights.competing)
    none_offers = 1.0
    for helper in helpers:
        has_none = 1.0
        for deck, count in holds(valuation.position, helper).items():
            has_none *= (1 - shares[deck][monster.ring, monster.arc]) ** count
        none_offers *= 1 - willing * (1 - has_none)
    return 1 - none_offers


def ask(valuation: Valuation, planner: Planner, plan: Plan, legal: Sequence[str]) -> Choice | None:
    """Names the monster against which one more card is expected to gain most. Asking binds us to nothing."""
    position = valuation.position
    monsters = [position.monsters[action.removeprefix("ask:")] for action in legal if action.startswith("ask:")]
    if not monsters:
        return None
    rivals = position.rivals(valuation.seat)
    helper = max(rivals, key=valuation.interest.__getitem__)
    slain_anyway = {strike.monster for strike in plan.strikes if strike.slays}
    chances = {monster.id: _chance_of_an_offer(valuation, monster, rivals) for monster in monsters}
    openings = {}
    promise = {}
    for monster in monsters:
        price = min(1, valuation.box.monsters[monster.id].treasures)
        opening = Opening(monster.id, 1, 1, Offer(helper, monster.id, "", False, price))
        gain = planner.gain_after(monster, opening) * (0.3 if monster.id in slain_anyway else 1.0)
        openings[monster.id] = opening
        promise[monster.id] = chances[monster.id] * gain
    gains = {}
    for name in nlargest(_PLANNED, promise, key=promise.__getitem__):
        with_help = planner.best_plan(position.monsters.values(), openings[name])
        gains[name] = chances[name] * (with_help.worth - plan.worth)
    best = max(gains, key=gains.__getitem__)
    return Choice(f"ask:{best}", f"help against it is expected to be worth {max(0.0, gains[best]):+.1f}")


def accept(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Plans the turn with each offer and without any, and takes the best."""
    position = valuation.position
    planner = Planner(valuation, position.players[valuation.seat].hand)
    alone = planner.best_plan(position.monsters.values()).worth
    best = Choice("refuse", "no offer is worth its price")
    best_gain = 0.0
    for each in position.now.offers:
        if f"accept:{each.seat}" not in legal:
            continue
        card = valuation.box.cards[each.card]
        room = {"hit": planner.weapons_to_a_hit, "weapon": -1, "damage": 0}[card.effect]
        gain = (
            planner.best_plan(position.monsters.values(), Opening(each.monster, card.amount, room, each)).worth - alone
        )
        if card.deck == "treasure":
            # The helper is the poorer for it.
            gain -= valuation.interest[each.seat] * valuation.treasure[each.seat]
        if gain > best_gain:
            best = Choice(f"accept:{each.seat}", f"the deal is worth {gain:+.1f}")
            best_gain = gain
    return best


def offer(valuation: Valuation, legal: Sequence[str], reputations: Reputations) -> Choice:
    """Picks the card and the price with the best expected gain. A higher price is accepted less often."""
    position = valuation.position
    assert position.now.help_against
    monster = position.monsters[position.now.help_against]
    others = [seat for seat in position.rivals(position.active) if seat != valuation.seat]
    contested = _chance_of_an_offer(valuation, monster, others)
    without_us = _worth_without_us(valuation, monster, contested)
    anxious = reputations.is_anxious(position.active)
    best = Choice("decline", "no price that would be paid is worth it")
    best_gain = 0.0
    best_acceptance = None
    for action in legal[1:]:
        _, name, trophy, treasures = action.split(":")
        card = valuation.box.cards[name]
        terms = Offer(valuation.seat, monster.id, name, trophy == "trophy", int(treasures))
        acceptance = _acceptance(valuation, monster, card, terms)
        outbid = _outbidding(valuation, monster, card, terms)
        by_anxious = anxious * acceptance.if_anxious * (1 - contested * outbid.if_anxious)
        by_calculating = (1 - anxious) * acceptance.if_calculating * (1 - contested * outbid.if_calculating)
        more_treasures = terms.treasures - (card.deck == "treasure")
        cost = without_us + valuation.keeping(name) + valuation.surplus_loss(more_treasures)
        gain = by_anxious * (_worth_with_us(valuation, monster, terms, is_calculating=False) - cost)
        gain += by_calculating * (_worth_with_us(valuation, monster, terms, is_calculating=True) - cost)
        if gain > best_gain:
            taken = by_anxious + by_calculating
            best = Choice(action, f"likely to be taken {taken:.0%} of the time, and then worth {gain / taken:+.1f}")
            best_gain = gain
            best_acceptance = acceptance
    if best_acceptance:
        reputations.expect(best_acceptance)
    return best


def _chance_of_finishing(valuation: Valuation, missing: int) -> float:
    """The chance that the seat that asked can deal so much damage itself. It asked where it had a hope."""
    if missing <= 0:
        return 1.0
    return _chance_from(valuation.weights.finishing) * min(1.0, valuation.weights.toughness + 0.25) ** (missing - 1)


def _worth_with_us(valuation: Valuation, monster: Monster, terms: Offer, is_calculating: bool) -> float:
    """The worth of an accepted offer. It pays nothing unless the monster is slain, which may be up to the rival."""
    active = valuation.position.active
    card = valuation.box.cards[terms.card]
    # A weapon can be accepted only by a seat with a hit card.
    missing = monster.health - card.amount - (card.effect == "weapon")
    slain = _chance_of_finishing(valuation, missing) * valuation.may_slay(monster.id, active, terms)
    if missing > 0 and terms.trophy and is_calculating:
        slain *= _chance_from(valuation.weights.honouring)
    wounded = valuation.standing(monster, max(1, missing))
    return slain * valuation.prize(monster.id, active, terms) + (1 - slain) * wounded


def _worth_without_us(valuation: Valuation, monster: Monster, contested: float) -> float:
    alone = _chance_from(valuation.weights.managing)
    slain = alone + (1 - alone) * contested * _chance_of_finishing(valuation, monster.health - 1)
    prize = valuation.prize(monster.id, valuation.position.active)
    return slain * prize + (1 - slain) * valuation.standing(monster, monster.health)


def _appeal_to_the_anxious(card: Card, terms: Offer) -> int:
    """Such a rival weighs the damage against the price, whatever the trophy is worth."""
    return 2 * card.amount - 3 * terms.trophy - terms.treasures


def _outbidding(valuation: Valuation, monster: Monster, card: Card, terms: Offer) -> ByKind:
    """The chance that another seat's offer, if there is one, is preferred to ours."""
    weights = valuation.weights
    price = terms.trophy * valuation.box.monsters[monster.id].health + terms.treasures * weights.treasure
    return ByKind(
        if_anxious=logistic(3 * (weights.going_appeal - _appeal_to_the_anxious(card, terms))),
        if_calculating=logistic(2 * (price - weights.going_price * card.amount)),
    )


def _acceptance(valuation: Valuation, monster: Monster, card: Card, terms: Offer) -> ByKind:
    """The chance that the offer is good enough to be taken, if it is the only one."""
    position = valuation.position
    token = valuation.box.monsters[monster.id]
    nearness = RINGS.index(monster.ring) + (monster.ring == "castle")
    eagerness = nearness + _appeal_to_the_anxious(card, terms)

    treasure = valuation.treasure[position.active]
    paid = terms.trophy * token.health + terms.treasures * treasure
    kept = token.health + token.treasures * treasure - paid
    envy = valuation.weights.envy / (len(position.players) - 1)
    relief = valuation.threat(monster, monster.health, valuation.fate(monster, monster.health))
    gain = kept - envy * paid + relief - valuation.weights.margin
    has_a_hit_card = 0.6 if card.effect == "weapon" else 1.0
    return ByKind(has_a_hit_card * logistic(6 * (eagerness - 0.5)), has_a_hit_card * logistic(2 * gain))
