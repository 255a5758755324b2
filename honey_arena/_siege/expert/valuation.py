"""What things are worth to one seat at one moment, in points of its score. It reads no hand but that seat's."""

import math
from collections.abc import Callable
from functools import cached_property

from engine.siege.box import RINGS
from engine.siege.position import Monster, Offer, SiegePosition
from honey_arena._siege.expert.forecast import TURNS_AHEAD, Decks, Fate, Forecast, Walker
from honey_arena._siege.expert.weights import Weights

_RING_NUMBERS = {ring: number for number, ring in enumerate(RINGS)}
# More trophies win a tie.
_TROPHY = 0.1
# The turns that it takes to finish off the last monsters, once the pool is empty.
_CLOSING_TURNS = 3.5
_THIRD_OF_THE_BOARD = 6
# Even a rival that is far ahead or far behind counts for something.
_LEAST_ATTENTION = 0.15


def always() -> bool:
    return True


def turns_left(position: SiegePosition) -> float:
    """Estimates how many turns will follow this one, from the size of the pool."""
    box = position.box
    cycle = box.new_monsters[len(position.players) - 1]
    to_come = sum(token in box.monsters for token in position.pool)
    if not to_come:
        return min(_CLOSING_TURNS, 0.5 + len(position.monsters) / 3)
    return to_come * len(cycle) / sum(cycle) + _CLOSING_TURNS


class Valuation:
    """Prices monsters, trophies and cards. A monster that is left standing is priced by its forecast."""

    def __init__(self, position: SiegePosition, seat: int, weights: Weights, decks: Decks, forecast: Forecast) -> None:
        self.position = position
        self.box = position.box
        self.seat = seat
        self.weights = weights
        self.decks = decks
        # The policy sets this where there is a clock.
        self.has_time: Callable[[], bool] = always
        self._forecast = forecast
        self._standing: dict[tuple[Monster, int], float] = {}
        self._keeping: dict[str, float] = {}
        self._towers_from = [tuple(position.towers[arc:] + position.towers[:arc]) for arc in range(6)]

        seats = len(position.players)
        self.turns_left = turns_left(position)
        self.point = 0.0 if position.mode == "solo" else 1.0
        # What a point for each seat is worth to ours.
        self.interest = self._interests()
        self._interest_by_turn = [self.interest[(position.active + 1 + turn) % seats] for turn in range(TURNS_AHEAD)]
        self.tower = self._tower_worth()
        # The share of its usual worth that a card has, for each seat.
        self._usefulness = [self._usefulness_for(each) for each in range(seats)]
        # What a treasure that it has yet to draw is worth to each seat.
        self.treasure = [self._held_until_used(each, weights.treasure) for each in range(seats)]
        treasures = len(position.held(seat, "treasure")) + position.players[seat].due
        # How many more treasures our seat could keep. It is below 0 if charity is due.
        self.treasure_room = position.treasure_limit - treasures

    def _interests(self) -> list[float]:
        """A rival matters most while its score is near ours."""
        scores = [player.score for player in self.position.players]
        spread = 3 + self.turns_left
        attention = [_LEAST_ATTENTION + math.exp(-(((score - scores[self.seat]) / spread) ** 2)) for score in scores]
        to_rivals = sum(attention) - attention[self.seat]
        rivalry = self.weights.rivalry
        return [1.0 if seat == self.seat else -rivalry * each / to_rivals for seat, each in enumerate(attention)]

    def _tower_worth(self) -> float:
        """A tower is dear when few are likely to be left over."""
        threatened = sum(self.fate(monster, monster.health).towers for monster in self.position.monsters.values())
        to_spare = sum(self.position.towers) - threatened - self.turns_left / 4
        return self.weights.tower * (0.3 + 2 * self.weights.alarm * logistic(-to_spare / 1.5))

    def _usefulness_for(self, seat: int) -> float:
        seats = len(self.position.players)
        wait = (seat - self.position.active - 1) % seats
        own_turns = max(0.0, self.turns_left - wait + seats / 2) / seats
        threatened = min(1.0, 0.25 + sum(self.position.towers) / 4)
        return threatened * min(1.0, 0.1 + own_turns / (1 + self.weights.last_turns))

    def fate(self, monster: Monster, health: int) -> Fate:
        floor = self.box.monsters[monster.id].floor
        wall = self.position.walls[monster.arc - 1]
        towers = self._towers_from[monster.arc - 1]
        walker = Walker(_RING_NUMBERS[monster.ring], max(health, floor), floor, wall, towers)
        return self._forecast.before_a_turn(walker) if monster.stopped else self._forecast.before_its_move(walker)

    def standing(self, monster: Monster, health: int) -> float:
        """The worth of leaving the monster on the board with this health. It is usually below 0."""
        worth = self._standing.get((monster, health))
        if worth is None:
            token = self.box.monsters[monster.id]
            fate = self.fate(monster, health)
            ours = sum(map(float.__mul__, fate.slain, self._interest_by_turn))
            loot = self.point * token.health + token.treasures * self.treasure[self.seat]
            worth = self.weights.foresight * ours * loot - self.threat(monster, health, fate)
            self._standing[monster, health] = worth
        return worth

    def threat(self, monster: Monster, health: int, fate: Fate) -> float:
        """What the monster costs the castle."""
        lasting_health = max(health, self.box.monsters[monster.id].floor)
        return self.tower * (fate.towers + self.weights.wall * fate.walls + self.weights.health * lasting_health)

    def prize(self, monster: str, slayer: int, deal: Offer | None = None) -> float:
        """The worth to us of the trophy and the treasures, if that seat slays the monster under this deal."""
        token = self.box.monsters[monster]
        owner = deal.seat if deal and deal.trophy else slayer
        worth = self.interest[owner] * self.point * (token.health + _TROPHY)
        worth += self.interest[slayer] * self.treasure[slayer] * self.treasures_won(monster, slayer, deal)
        if deal:
            worth += self.interest[deal.seat] * self.treasure[deal.seat] * self.treasures_won(monster, deal.seat, deal)
        return worth

    def treasures_won(self, monster: str, seat: int, deal: Offer | None) -> int:
        """The treasures that the slayer, or else the helper, gets for the monster."""
        if monster in self.box.foes and self.position.foe_rule(seat, monster) == "no_treasure":
            return 0
        if deal and seat == deal.seat:
            return deal.treasures + self.position.has_gift(seat, "helper_bonus")
        return self.box.monsters[monster].treasures - (deal.treasures if deal else 0)

    def may_slay(self, monster: str, seat: int, deal: Offer | None = None) -> bool:
        """Says whether the characters let the seat slay the monster, together with its helper if it has one."""
        if monster not in self.box.foes:
            return True
        barring = ("cannot_slay", "three_hits") if deal else ("cannot_slay", "three_hits", "needs_help")
        fighters = (seat, deal.seat) if deal else (seat,)
        return not any(self.position.foe_rule(fighter, monster) in barring for fighter in fighters)

    def surplus_loss(self, more_treasures: int) -> float:
        """How much more we lose to charity, if we come to hold so many more treasures. Both may be below 0."""
        more_surplus = max(0, more_treasures - self.treasure_room) - max(0, -self.treasure_room)
        return more_surplus * self.weights.surplus * self.treasure[self.seat]

    def _held_until_used(self, seat: int, worth: float) -> float:
        usefulness = self._usefulness[seat]
        if self.position.has_gift(seat, "treasure_points"):
            # What is not used counts as a point in the end.
            return usefulness * worth + max(0.2, 1 - usefulness)
        return usefulness * worth

    def keeping(self, name: str) -> float:
        """The worth of not playing a card of ours in this turn."""
        worth = self._keeping.get(name)
        if worth is None:
            worth = self._usual_worth(name)
            if name in self.box.castle_cards:
                worth *= self._usefulness[self.seat]
            else:
                worth = self._held_until_used(self.seat, worth)
            self._keeping[name] = worth
        return worth

    @cached_property
    def _spaces_at_next_turn(self) -> set[tuple[str, int]]:
        """Where the monsters that are not slain will stand when our next turn comes."""
        seats = len(self.position.players)
        moves = (self.seat - self.position.active - 1) % seats + 1
        spaces = set()
        for monster in self.position.monsters.values():
            ring = min(_RING_NUMBERS[monster.ring] + moves, len(RINGS) - 1)
            spaces.add((RINGS[ring], monster.arc))
        return spaces

    def _usual_worth(self, name: str) -> float:
        card = self.box.cards[name]
        weights = self.weights
        match card.effect:
            case "hit":
                reach = self.box.reach[name]
                has_a_target = not reach.isdisjoint(self._spaces_at_next_turn)
                return weights.hit * len(reach) / _THIRD_OF_THE_BOARD + weights.aimed * has_a_target
            case "weapon":
                return weights.blow + weights.damage * card.amount
            case "damage" if card.deck == "castle":
                # It takes the place of a fresh card in the hand.
                return weights.damage * card.amount * (weights.special if "castle" in card.rings else weights.hit)
            case "damage":
                return weights.blow + weights.damage * card.amount + weights.potion
            case "swap_trophy":
                return weights.swap * self.point
            case "raid":
                return weights.raid
            case "bonus":
                return card.amount * self.point
            case "move" | "replace" | "heal" | "grow":
                return weights.special * (0.5 if card.deck == "castle" else 1.0)
        return weights.special / 2


def logistic(amount: float) -> float:
    """The S-shaped curve from 0 to 1, in a form that cannot overflow."""
    return (1 + math.tanh(amount / 2)) / 2
