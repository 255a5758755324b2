"""A quick rule of thumb for Munchkin Panic. It looks at no rival's hand, since no real seat can."""

from collections.abc import Sequence

from honey_arena.siege import Card, Monster, Request, World

DANGER = {"forest": 0, "archer": 1, "knight": 2, "swordsman": 3, "castle": 5}


class Habits:
    def __init__(self, request: Request) -> None:
        self.cards, self.tokens = request.cards, request.tokens
        # Where only points count, a mere wound is a gift to the next seat.
        self.selfish = request.mode == "more"

    def pick(self, world: World, seat: int, legal: Sequence[str]) -> str:
        if len(legal) == 1:
            return legal[0]
        hand = [self.cards[card] for card in world.players[seat].hand]
        reach = {name: firepower(hand, monster) for name, monster in world.monsters.items()}
        return max(legal, key=lambda action: self.worth(world, reach, *action.split(":")))

    def worth(self, world: World, reach: dict[str, int], verb: str, name: str = "", *terms: str) -> float:
        match world.decision, verb:
            case "play", "play" if self.cards[name].rings:
                card = self.cards[name]
                in_reach = [each for each in world.monsters.values() if card.reaches(each.ring, each.arc)]
                return max(self.aimed(card, each, reach) for each in in_reach)
            case "react", "play" if self.cards[name].effect in ("raid", "grow"):
                monster = world.monsters[world.attacks[0].monster]
                return 2 * (reach[monster.id] >= monster.health) if self.cards[name].effect == "raid" else self.selfish
            case "discard", "play":
                return 0
            case _, "play" | "boo" | "roll":
                return 30 if verb != "play" or self.cards[name].effect != "heal" else 0
            case _, "ask":
                monster = world.monsters[name]
                short = monster.health - reach[name]
                return 0 if short < 1 or monster.ring == "forest" else 10 + (short == 1) * self.tokens[name].health
            case "target", "monster" if world.pending and world.pending.card and not world.pending.monster:
                return self.aimed(self.cards[world.pending.card], world.monsters[name], reach)
            case "target", "monster":
                return DANGER[world.monsters[name].ring]
            case "weapon", "add" if self.cards[name].effect == "hit":
                # Hit cards are drawn again next turn, so they go in before any weapon.
                attack = world.attacks[-1]
                short = world.monsters[attack.monster].health - attack.damage
                return 11 - len(self.cards[name].rings) / 4 if 0 < short <= reach[attack.monster] else 0
            case "weapon", "add":
                attack, amount = world.attacks[-1], self.cards[name].amount
                short = world.monsters[attack.monster].health - attack.damage
                return 0 if short < 1 or short > reach[attack.monster] + amount else 9 - abs(short - amount)
            case _, "offer":
                assert world.help_against
                fair = min(1, self.tokens[world.help_against].treasures)
                return (self.cards[name].deck == "castle") - (terms[0] == "trophy") - abs(int(terms[1]) - fair)
            case _, "accept":
                offer = next(each for each in world.offers if each.seat == int(name))
                return 2 + self.cards[offer.card].amount - offer.treasures - 3 * offer.trophy
            case "discard", "discard":
                card = self.cards[name]
                return bool(card.rings) and not any(
                    card.reaches(each.ring, each.arc) for each in world.monsters.values()
                )
            case "charity", _:
                return -self.cards[name].amount
        return 0

    def aimed(self, card: Card, monster: Monster, reach: dict[str, int]) -> float:
        token, danger, dear = self.tokens[monster.id], DANGER[monster.ring], card.deck == "treasure"
        if card.effect not in ("hit", "damage"):
            return 0 if self.selfish or card.to == "swordsman" else max(0, danger - 2)
        if reach[monster.id] >= monster.health:
            return 20 + token.health + danger / 4 - 3 * dear - len(card.rings) / 4
        return 0 if dear or monster.health <= token.floor or (self.selfish and monster.health == 2) else 1 + danger


def firepower(hand: Sequence[Card], monster: Monster) -> int:
    hits = damage = 0
    for card in hand:
        if card.amount and card.reaches(monster.ring, monster.arc):
            hits += card.effect == "hit"
            damage += card.amount
    return damage + sum(sorted([card.amount for card in hand if card.effect == "weapon"], reverse=True)[:hits])
