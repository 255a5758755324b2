"""Shares a hand's cards out among the monsters, so that the whole turn is worth the most."""

from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

from engine.siege.box import BLOWS, Card
from engine.siege.position import Monster, Offer
from honey_arena._siege.expert.valuation import Valuation

# These bound the work, whatever the cards are. With the shipped ones they are seldom reached.
_MOST_VOLLEYS = 32
_MOST_STRIKES = 12
_MOST_PLANS = 16
# On a machine so slow that time runs short, this takes the place of the first and the last.
_WHEN_HURRIED = 3
# A set of cards is one number, with a field of bits for the count of each card. The top bit of each of a hand's
# fields is set, and taking too many of that card clears it.
_FIELD_BITS = 5
_TOP_BIT = 1 << (_FIELD_BITS - 1)


class Opening(NamedTuple):
    """An attack that has begun, by a card of our own or a helper's."""

    monster: str
    damage: int
    # How many more weapons its hit cards can carry. It is -1 while a helper's weapon waits for a hit card.
    weapon_room: int
    deal: Offer | None


class Volley(NamedTuple):
    """Cards that can be played together on one monster."""

    cards: tuple[Card, ...]
    packed: int
    damage: int
    weapon_room: int
    # The worth of keeping them, and how many of them are treasures.
    cost: float
    treasures: int


class Strike(NamedTuple):
    """A volley at one monster, and what that gains over leaving the monster alone."""

    gain: float
    monster: str
    volley: Volley
    slays: bool
    # By how many the treasures in our hand go up.
    treasures: int


class Plan(NamedTuple):
    """The strikes of a turn. Its worth includes the monsters that are left standing."""

    worth: float
    treasures: int
    strikes: tuple[Strike, ...]


class Planner:
    """Plans with one hand. It keeps what it has worked out, since most boards that it is asked about are alike."""

    def __init__(self, valuation: Valuation, hand: Sequence[str]) -> None:
        self._valuation = valuation
        position = valuation.position
        cards = valuation.box.cards
        counts = Counter(name for name in hand if cards[name].effect in BLOWS)
        self._units = {name: 1 << (_FIELD_BITS * number) for number, name in enumerate(counts)}
        self._top_bits = _TOP_BIT * sum(self._units.values())
        self._packed_hand = self._top_bits
        self._blows: list[Card] = []
        for name, count in counts.items():
            usable = min(count, _TOP_BIT - 1)
            self._packed_hand += usable * self._units[name]
            self._blows += [cards[name]] * usable
        # Weapons come last, when it is known how many the hit cards can carry.
        self._blows.sort(key=lambda card: (card.effect == "weapon", -card.amount))
        is_warrior = position.active == valuation.seat and position.has_gift(valuation.seat, "two_weapons")
        self.weapons_to_a_hit = 2 if is_warrior else 1
        held = sum(name not in valuation.box.castle_cards for name in hand)
        self._treasure_room = position.treasure_limit - held - position.players[valuation.seat].due
        self._strikes: dict[Monster, list[Strike]] = {}

    def best_plan(self, monsters: Iterable[Monster], opening: Opening | None = None) -> Plan:
        """Goes through the monsters, and keeps the best plan so far for each set of cards that is left."""
        standing = 0.0
        plans = {self._packed_hand: Plan(0.0, 0, ())}
        choices = []
        for monster in monsters:
            standing += self._valuation.standing(monster, monster.health)
            if opening and opening.monster == monster.id:
                # This attack goes ahead whether it pays or not.
                plans = self._extended(plans, self._strikes_at(monster, opening), {}) or plans
            elif strikes := self.paying_strikes(monster):
                choices.append(strikes)
        for strikes in sorted(choices, key=lambda strikes: -strikes[0].gain):
            plans = self._extended(plans, strikes, plans.copy())
        best = max(plans.values(), key=self._worth_within_limit)
        return Plan(standing + self._worth_within_limit(best), best.treasures, best.strikes)

    def _extended(self, plans: dict[int, Plan], strikes: list[Strike], found: dict[int, Plan]) -> dict[int, Plan]:
        """Adds each strike to each plan that has its cards left, and puts the results with those already found."""
        top_bits = self._top_bits
        for hand, plan in plans.items():
            for strike in strikes:
                left = hand - strike.volley.packed
                if left & top_bits == top_bits:
                    worth = plan.worth + strike.gain
                    if left not in found or found[left].worth < worth:
                        found[left] = Plan(worth, plan.treasures + strike.treasures, (*plan.strikes, strike))
        most = _MOST_PLANS if self._valuation.has_time() else _WHEN_HURRIED
        if len(found) <= most:
            return found
        return dict(nlargest(most, found.items(), key=lambda entry: entry[1].worth))

    def _worth_within_limit(self, plan: Plan) -> float:
        surplus = max(0, plan.treasures - self._treasure_room)
        return plan.worth - surplus * self._surplus_loss()

    def _surplus_loss(self) -> float:
        return self._valuation.weights.surplus * self._valuation.treasure[self._valuation.seat]

    def damage_at(self, ring: str, arc: int) -> int:
        """The damage of all the hit cards and potions that reach a space."""
        reach = self._valuation.box.reach
        return sum(card.amount for card in self._blows if (ring, arc) in reach[card.id])

    def best_gain(self, monster: Monster) -> float:
        """The most that the hand could gain on this monster, if there were no other."""
        strikes = self.paying_strikes(monster)
        return max(0.0, strikes[0].gain) if strikes else 0.0

    def gain_after(self, monster: Monster, opening: Opening) -> float:
        """The same, when an attack on it has begun."""
        return max((strike.gain for strike in self._strikes_at(monster, opening)), default=0.0)

    def cheapest_kill(self, monster: Monster) -> Strike | None:
        """The cheapest strike that slays the monster without help, if there is one."""
        kills = [strike for strike in self._strikes_at(monster, Opening(monster.id, 0, 0, None)) if strike.slays]
        return max(kills, key=lambda strike: strike.gain, default=None)

    def paying_strikes(self, monster: Monster) -> list[Strike]:
        """Lists the strikes at a monster that may be worth their cards, the best first."""
        if monster not in self._strikes:
            loss = self._surplus_loss() if self._treasure_room <= 0 else 0.0
            strikes = self._strikes_at(monster, None)
            paying = [each for each in strikes if each.volley.cards and each.gain + loss * each.volley.treasures > 0]
            self._strikes[monster] = sorted(paying, key=lambda strike: -strike.gain)[:_MOST_STRIKES]
        return self._strikes[monster]

    def _strikes_at(self, monster: Monster, opening: Opening | None) -> list[Strike]:
        valuation = self._valuation
        seat = valuation.seat
        health = monster.health - opening.damage if opening else monster.health
        volleys = self._volleys_at(monster, health, opening.weapon_room if opening else 0)
        if len(volleys) == 1 and not opening:
            return []
        deal = opening.deal if opening else valuation.position.deal_on(monster.id)
        may_slay = valuation.may_slay(monster.id, seat, deal)
        before = valuation.standing(monster, monster.health)
        prize = valuation.prize(monster.id, seat, deal)
        won = valuation.treasures_won(monster.id, seat, deal)
        strikes = []
        for volley in volleys:
            if volley.weapon_room < 0:
                continue
            if volley.damage >= health and may_slay:
                strikes.append(Strike(prize - before - volley.cost, monster.id, volley, True, won - volley.treasures))
            else:
                after = valuation.standing(monster, max(1, health - volley.damage))
                strikes.append(Strike(after - before - volley.cost, monster.id, volley, False, -volley.treasures))
        return strikes

    def _volleys_at(self, monster: Monster, health: int, weapon_room: int) -> list[Volley]:
        """Lists the sets of cards that can strike the monster, from none up to enough for this much health."""
        valuation = self._valuation
        space = (monster.ring, monster.arc)
        reach = valuation.box.reach
        usable = [card for card in self._blows if card.effect == "weapon" or space in reach[card.id]]
        if (
            monster.id in valuation.box.foes
            and valuation.position.foe_rule(valuation.seat, monster.id) == "no_specials"
        ):
            usable = [card for card in usable if card.type != "special"]
        volleys = {0: Volley((), 0, 0, weapon_room, 0.0, 0)}
        most = _MOST_VOLLEYS if valuation.has_time() else _WHEN_HURRIED
        for card in usable:
            is_weapon = card.effect == "weapon"
            room = -1 if is_weapon else self.weapons_to_a_hit * (card.effect == "hit")
            for cards, packed, damage, room_before, cost, treasures in list(volleys.values())[:most]:
                needs_a_hit = room_before < 0 < room
                if (damage < health or needs_a_hit) and not (is_weapon and room_before <= 0):
                    more = packed + self._units[card.id]
                    volleys[more] = Volley(
                        (*cards, card),
                        more,
                        damage + card.amount,
                        room_before + room,
                        cost + valuation.keeping(card.id),
                        treasures + (card.deck == "treasure"),
                    )
        return list(volleys.values())
