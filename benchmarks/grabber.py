"""A Munchkin Panic bot that thinks only of its score. `expert` is measured against it, and was not tuned against it.

It slays whatever it can, the best trophy first, and wounds only what is about to reach the castle. It helps only for
the trophy, and never promises one away.
"""

from honey_arena.siege import Card, Monster, Request, run

NEAR = ("swordsman", "castle")
FREE_GAINS = ("draw", "bonus", "steal_treasure", "swap_trophy", "fortify", "rebuild", "grow")


def firepower(request: Request, monster: Monster, hits_played: int = 0) -> int:
    """The damage that the hand can deal. Each hit card carries a weapon, also one that has been played."""
    blows = [card for card in request.hand if card.effect in ("hit", "damage") and reaches(card, monster)]
    weapons = sorted((card.amount for card in request.hand if card.effect == "weapon"), reverse=True)
    hits = hits_played + sum(card.effect == "hit" for card in blows)
    return sum(card.amount for card in blows) + sum(weapons[:hits])


def reaches(card: Card, monster: Monster) -> bool:
    return card.reaches(monster.ring, monster.arc)


def blow_worth(request: Request, card: Card, monster: Monster, in_hand: int) -> float:
    """`in_hand` is the damage that the seat can deal to the monster, this card's included."""
    is_free = card.deck == "castle"
    if in_hand >= monster.health:
        return 10 + request.tokens[monster.id].health + is_free
    return 1 if is_free and monster.ring in NEAR else -1


def card_worth(request: Request, card: Card) -> float:
    monsters = request.view.monsters
    if card.effect in FREE_GAINS:
        return 30
    if card.effect == "raid":
        attacked = monsters[request.view.attacks[0].monster]
        return firepower(request, attacked) >= attacked.health
    if card.effect not in ("hit", "damage"):
        return -1
    in_reach = [monster for monster in monsters.values() if reaches(card, monster)]
    return max((blow_worth(request, card, monster, firepower(request, monster)) for monster in in_reach), default=-1)


def worth(request: Request, action: str) -> float:
    """Rates an action. One that does nothing is worth 0."""
    view = request.view
    match action.split(":"):
        case ["play", name] if request.decision == "raid":
            return request.cards[name].amount
        case ["play", name]:
            return card_worth(request, request.cards[name])
        case ["monster", name] if view.pending and view.pending.card:
            card = request.cards[view.pending.card]
            monster = view.monsters[name]
            in_hand = firepower(request, monster, hits_played=card.effect == "hit")
            return blow_worth(request, card, monster, in_hand + card.amount)
        case ["add", name]:
            attack = view.attacks[-1]
            monster = view.monsters[attack.monster]
            missing = monster.health - attack.damage
            card = request.cards[name]
            is_needed = 0 < missing <= firepower(request, monster, hits_played=1)
            # The smallest card that is enough, or else the largest.
            fit = 10 - card.amount if card.amount >= missing else card.amount
            return fit + (card.effect == "hit") if is_needed else -1
        case ["ask", name]:
            monster = view.monsters[name]
            is_one_short = firepower(request, monster) == monster.health - 1 and monster.ring != "forest"
            return 20 + request.tokens[name].health if is_one_short else 0.5 * (monster.ring in NEAR)
        case ["offer", name, "trophy", "0"]:
            return request.cards[name].amount
        case ["accept", seat]:
            offer = next(each for each in view.offers if each.seat == int(seat))
            return -1 if offer.trophy else 5 - offer.treasures
        case ["discard", name] if request.decision == "discard":
            return card_worth(request, request.cards[name]) < 0
    return 0


def choose(request: Request) -> str:
    return max(request.legal, key=lambda action: worth(request, action))


if __name__ == "__main__":
    run(choose)
