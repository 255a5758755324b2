"""A quick rule of thumb for Munchkin Panic. It looks at no rival's hand, since no real seat can."""

from collections.abc import Sequence

from honey_arena.siege import Card, Monster, Request, World

# How urgent a monster on each ring is.
DANGER = {"forest": 0, "archer": 1, "knight": 2, "swordsman": 3, "castle": 5}


class Habits:
    """Picks an action for any seat of a guessed world."""

    def __init__(self, request: Request) -> None:
        self.cards = request.cards
        self.tokens = request.tokens
        # Where only points count, a mere wound is a gift to the next seat.
        self.selfish = request.mode == "more"

    def pick(self, world: World, seat: int, legal: Sequence[str]) -> str:
        if len(legal) == 1:
            return legal[0]
        hand = [self.cards[card] for card in world.players[seat].hand]
        reach = {name: firepower(hand, monster) for name, monster in world.monsters.items()}
        return max(legal, key=lambda action: self.worth(world, reach, *action.split(":")))

    def worth(self, world: World, reach: dict[str, int], verb: str, name: str = "", *terms: str) -> float:
        """Values the action `verb:name:terms`. Doing nothing is worth 0. `reach` is our firepower by monster."""
        match world.decision, verb:
            case "play", "play" if self.cards[name].rings:
                card = self.cards[name]
                in_reach = [each for each in world.monsters.values() if card.reaches(each.ring, each.arc)]
                return max(self.aimed(card, each, reach) for each in in_reach)
            case "react", "play" if self.cards[name].effect in ("raid", "grow"):
                monster = world.monsters[world.attacks[0].monster]
                if self.cards[name].effect == "grow":
                    return 1 if self.selfish else 0
                return 2 if reach[monster.id] >= monster.health else 0
            case "discard", "play":
                return 0
            case _, "play" if self.cards[name].effect == "heal":
                return 0
            case _, "play" | "boo" | "roll":
                return 30
            case _, "ask":
                return self.asking_for_help(world.monsters[name], reach)
            case "target", "monster" if world.pending and world.pending.card and not world.pending.monster:
                return self.aimed(self.cards[world.pending.card], world.monsters[name], reach)
            case "target", "monster":
                return DANGER[world.monsters[name].ring]
            case "weapon", "add":
                return self.adding(self.cards[name], world, reach)
            case _, "offer":
                assert world.help_against
                return self.offering(self.cards[name], world.help_against, *terms)
            case _, "accept":
                offer = next(each for each in world.offers if each.seat == int(name))
                price = offer.treasures + (3 if offer.trophy else 0)
                return 2 + self.cards[offer.card].amount - price
            case "discard", "discard":
                card = self.cards[name]
                has_target = any(card.reaches(each.ring, each.arc) for each in world.monsters.values())
                return 1 if card.rings and not has_target else 0
            case "charity", _:
                return -self.cards[name].amount
        return 0

    def asking_for_help(self, monster: Monster, reach: dict[str, int]) -> float:
        """Asks about a monster that it cannot slay alone, and most gladly if only 1 damage is missing."""
        missing = monster.health - reach[monster.id]
        if missing < 1 or monster.ring == "forest":
            return 0
        return 10 + self.tokens[monster.id].health if missing == 1 else 10

    def adding(self, card: Card, world: World, reach: dict[str, int]) -> float:
        """Adds a card to an attack only if that can lead to a kill."""
        attack = world.attacks[-1]
        missing = world.monsters[attack.monster].health - attack.damage
        if card.effect == "hit":
            # Hit cards are drawn again next turn, so they go in before any weapon.
            return 11 - len(card.rings) / 4 if 0 < missing <= reach[attack.monster] else 0
        if 0 < missing <= reach[attack.monster] + card.amount:
            return 9 - abs(missing - card.amount)
        return 0

    def offering(self, card: Card, monster: str, trophy: str, treasures: str) -> float:
        """Offers a castle card for one treasure. No other offer is worth more than declining."""
        fair_price = min(1, self.tokens[monster].treasures)
        worth = 1 if card.deck == "castle" else 0
        if trophy == "trophy":
            worth -= 1
        return worth - abs(int(treasures) - fair_price)

    def aimed(self, card: Card, monster: Monster, reach: dict[str, int]) -> float:
        """Says what this card is worth when it is played on this monster."""
        token = self.tokens[monster.id]
        danger = DANGER[monster.ring]
        is_treasure = card.deck == "treasure"
        if card.effect not in ("hit", "damage"):
            return 0 if self.selfish or card.to == "swordsman" else max(0, danger - 2)
        if reach[monster.id] >= monster.health:
            price = 3 if is_treasure else 0
            return 20 + token.health + danger / 4 - price - len(card.rings) / 4
        would_heal = monster.health <= token.floor
        leaves_an_easy_kill = self.selfish and monster.health == 2
        return 0 if is_treasure or would_heal or leaves_an_easy_kill else 1 + danger


def firepower(hand: Sequence[Card], monster: Monster) -> int:
    """Returns the most damage that this hand can deal to the monster. Each hit card carries one weapon."""
    hits = 0
    damage = 0
    for card in hand:
        if card.amount and card.reaches(monster.ring, monster.arc):
            if card.effect == "hit":
                hits += 1
            damage += card.amount
    weapons = sorted([card.amount for card in hand if card.effect == "weapon"], reverse=True)
    return damage + sum(weapons[:hits])
