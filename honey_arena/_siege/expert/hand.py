"""Which cards to discard, to pick up and to give away."""

from collections.abc import Sequence

from honey_arena._siege.expert.attacks import Planner
from honey_arena._siege.expert.choice import Choice
from honey_arena._siege.expert.valuation import Valuation


class _Uses:
    """Says roughly what each castle card would add to the turn that is about to be played."""

    def __init__(self, valuation: Valuation) -> None:
        self._valuation = valuation
        position = valuation.position
        self._hand = position.players[valuation.seat].hand
        # For each space, the most that a point of damage there is worth as a share of a kill.
        self._per_damage: dict[tuple[str, int], float] = {}
        for monster in position.monsters.values():
            kill = valuation.prize(monster.id, valuation.seat) - valuation.standing(monster, monster.health)
            share = kill / monster.health * (1.0 if monster.health == 1 else valuation.weights.teamwork)
            space = (monster.ring, monster.arc)
            self._per_damage[space] = max(share, self._per_damage.get(space, 0.0))
        shares = valuation.decks.castle_shares
        self.unknown_card = valuation.weights.exchange * sum(share * self.of(card) for card, share in shares.items())

    def of(self, name: str) -> float:
        valuation = self._valuation
        card = valuation.box.cards[name]
        if card.effect in ("hit", "damage"):
            reach = valuation.box.reach[name]
            best = max((worth for space, worth in self._per_damage.items() if space in reach), default=0.0)
            return card.amount * best + valuation.keeping(name)
        if card.effect == "swap_trophy":
            return valuation.keeping(name) / 2
        if card.effect in ("fortify", "rebuild"):
            has_a_wall = (card.effect == "fortify") in valuation.position.walls
            return valuation.tower * valuation.weights.wall * has_a_wall
        if card.effect == "steal_treasure":
            return 2 * valuation.treasure[valuation.seat] * valuation.point
        return 2 * valuation.weights.special


def discard(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Changes the least useful card that the plan does not need, if an unknown card is likely to be better."""
    position = valuation.position
    hand = position.players[valuation.seat].hand
    uses = _Uses(valuation)
    spare = position.held(valuation.seat, "castle")
    for strike in Planner(valuation, hand).best_plan(position.monsters.values()).strikes:
        for card in strike.volley.cards:
            if strike.slays and card.id in spare:
                spare.remove(card.id)
    spare.sort(key=uses.of)
    gains = [uses.unknown_card - uses.of(name) for name in spare]
    if not gains or gains[0] <= 0:
        return Choice("done", "every card has its use")
    beyond_the_first = sum(gain for gain in gains[1:] if gain > 0)
    for action in legal:
        if action.startswith("play:") and beyond_the_first > valuation.keeping(action.removeprefix("play:")):
            return Choice(action, "several cards are of no use")
    return Choice(f"discard:{spare[0]}", "an unknown card is likely to do more")


def draw(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Takes a discard that is better than an unknown card. What rivals have left over is seldom worth stealing."""
    discards = [action.removeprefix("salvage:") for action in legal if action.startswith("salvage:")]
    if discards:
        uses = _Uses(valuation)
        best = max(discards, key=uses.of)
        if uses.of(best) > uses.unknown_card:
            return Choice(f"salvage:{best}", "it is likely to do more than an unknown card")
    # Keeping none turns the Cleric's three discards over, so that there are others to choose from next time.
    turn_over = [action for action in legal if action.startswith("discard:")]
    return Choice(turn_over[0] if turn_over else "draw", "an unknown card is likely to do more")


def charity(valuation: Valuation, legal: Sequence[str]) -> Choice:
    """Parts with the treasure that this turn and later ones will miss least."""
    position = valuation.position
    hand = position.players[valuation.seat].hand

    def worth_without(name: str) -> float:
        rest = list(hand)
        rest.remove(name)
        return Planner(valuation, rest).best_plan(position.monsters.values()).worth - valuation.keeping(name)

    # Planning without each of a great many treasures would take too long.
    cheapest = sorted(dict.fromkeys(position.held(valuation.seat, "treasure")), key=valuation.keeping)[:3]
    name = max(cheapest, key=worth_without)
    return Choice(next(action for action in legal if action.split(":")[1] == name), "it will be missed least")
