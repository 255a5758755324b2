"""What is legal. Where a seat may do nothing, that comes first. A seat's options never depend on a rival's hand."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from operator import attrgetter

from engine.siege import board, combat, piles
from engine.siege.box import ARCS, BLOWS, FIGHTING_RINGS, RINGS, Card, Character
from engine.siege.position import FALLEN_WALL, FORTIFIED, FORTIFY_TOKENS, WALL, Monster, Pending, SiegePosition

_AIMED_AT_A_MONSTER = ("hit", "damage", "move", "stop", "replace")
_NEVER_PLAYED_ALONE = ("weapon", "redraw", "grow", "raid")
_SPACE = attrgetter("ring", "arc")


def _cards(position: SiegePosition, seat: int) -> list[Card]:
    """Lists the cards in a seat's hand, each once however many copies it holds."""
    cards = position.box.cards
    return [cards[card] for card in dict.fromkeys(position.players[seat].hand)]


def _actions(verb: str, things: Iterable[object]) -> list[str]:
    return [f"{verb}:{thing}" for thing in things]


def targets(position: SiegePosition, seat: int, card: Card) -> list[str]:
    """Lists the actions that would aim this card."""
    match card.effect:
        case effect if effect in _AIMED_AT_A_MONSTER:
            return ["monster:" + name for name in _monsters_for(position, seat, card)]
        case "fortify" if position.walls.count(FORTIFIED) < FORTIFY_TOKENS:
            return _actions("wall", (arc for arc in ARCS if position.walls[arc - 1] == WALL))
        case "rebuild":
            return _actions("wall", (arc for arc in ARCS if position.walls[arc - 1] == FALLEN_WALL))
        case "bonus":
            return _actions("trophy", (trophy.id for trophy in position.players[seat].trophies))
        case "steal_treasure":
            return _actions("seat", (rival for rival in position.rivals(seat) if position.held(rival, "treasure")))
        case "swap_trophy" if position.players[seat].trophies:
            score = position.players[seat].score
            return _actions("seat", (rival for rival in position.rivals(seat) if position.players[rival].score > score))
    return []


def _monsters_for(position: SiegePosition, seat: int, card: Card) -> Iterator[str]:
    """Yields the monsters that the seat may play this card on."""
    reach = position.box.reach[card.id]
    for monster in position.monsters.values():
        if (monster.ring, monster.arc) in reach and _can_aim(position, seat, card, monster):
            yield monster.id


def _can_aim(position: SiegePosition, seat: int, card: Card, monster: Monster) -> bool:
    """Says whether the seat may play this card on a monster that is within its reach."""
    if _is_barred(position, seat, card, monster):
        return False
    if card.effect in BLOWS:
        return True
    needs_another = card.effect == "replace" and position.box.edition.replace_needs_two_monsters
    if needs_another and not any(_movable_besides(position, seat, card, monster.id)):
        return False
    return not monster.stopped and card.to != monster.ring


def _is_barred(position: SiegePosition, seat: int, card: Card, monster: Monster) -> bool:
    """Says whether the seat's character may not play this card against this monster."""
    return card.type == "special" and position.foe_rule(seat, monster.id) == "no_specials"


def replacements(position: SiegePosition, pending: Pending) -> list[str]:
    """Lists the actions that pick the monster which moves into a discarded one's space."""
    assert pending.card
    card = position.box.cards[pending.card]
    return _actions("monster", _movable_besides(position, pending.seat, card, pending.monster))


def _movable_besides(position: SiegePosition, seat: int, card: Card, discarded: str | None) -> Iterator[str]:
    for monster in position.monsters.values():
        if monster.id != discarded and not monster.stopped and not _is_barred(position, seat, card, monster):
            yield monster.id


def _blows_at(position: SiegePosition, seat: int, name: str, effects: tuple[str, ...]) -> list[str]:
    """Lists the seat's cards that have one of these effects and can strike this monster."""
    monster = position.monsters[name]
    box = position.box
    space = (monster.ring, monster.arc)
    blows = []
    for held in dict.fromkeys(position.players[seat].hand):
        card = box.cards[held]
        if card.effect not in effects:
            continue
        if card.effect == "weapon":
            # A weapon has no reach of its own. It goes wherever a hit card can.
            if monster.ring in FIGHTING_RINGS:
                blows.append(card.id)
        elif space in box.reach[held] and not _is_barred(position, seat, card, monster):
            blows.append(card.id)
    return blows


def _discard(position: SiegePosition, seat: int) -> list[str]:
    box = position.box
    discards = []
    redraws = []
    for name in dict.fromkeys(position.players[seat].hand):
        if name in box.castle_cards:
            discards.append("discard:" + name)
        if box.cards[name].effect == "redraw" and not position.now.discards_any:
            redraws.append("play:" + name)
    return ["done", *discards, *redraws]


def _draw(position: SiegePosition, seat: int) -> list[str]:
    """Lists the draws of a character that may steal or salvage. Other seats are not asked."""
    if position.has_gift(seat, "steal"):
        return [
            "draw",
            *_actions("steal", (rival for rival in position.rivals(seat) if position.held(rival, "castle"))),
        ]
    bottom = piles.salvageable(position)
    legal = ["draw", *_actions("salvage", dict.fromkeys(bottom))]
    if bottom and position.box.edition.salvage_may_keep_none:
        # It names a card, as the actions beside it do, so that a bot that knows only those can read it.
        legal.append(f"discard:{bottom[0]}")
    return legal


def _charity(position: SiegePosition, seat: int) -> list[str]:
    lowest = min(player.score for player in position.players)
    poorest = [rival for rival in position.rivals(seat) if position.players[rival].score == lowest]
    cards = dict.fromkeys(position.held(seat, "treasure"))
    if not poorest:
        return _actions("discard", cards)
    # Charity is shared out evenly, so the next card goes to one of those who have had the fewest.
    fewest = min(map(position.now.given.count, poorest))
    takers = [rival for rival in poorest if position.now.given.count(rival) == fewest]
    return [f"give:{card}:{rival}" for card, rival in product(cards, takers)]


def _play(position: SiegePosition, seat: int) -> list[str]:
    """Lists what the active seat may do in the main part of its turn."""
    box = position.box
    player = position.players[seat]
    occupied = set(map(_SPACE, position.monsters.values()))
    legal = ["done"]
    for name in dict.fromkeys(player.hand):
        card = box.cards[name]
        if card.effect in ("hit", "damage") and card.type != "special":
            # Most cards are these, and nothing bars them from a monster that they reach.
            playable = not occupied.isdisjoint(box.reach[name])
        elif card.effect in _NEVER_PLAYED_ALONE:
            playable = False
        elif card.effect == "heal":
            playable = bool(board.wounded(position))
        else:
            playable = card.effect == "draw" or _has_target(position, seat, card)
        if playable:
            legal.append("play:" + name)
    if player.character:
        legal += _character_actions(position, box.characters[player.character])
    if position.now.may_ask and len(position.players) > 1 and not player.no_help:
        legal += ["ask:" + monster for monster in position.monsters if monster not in box.fought_alone]
    return legal


def _has_target(position: SiegePosition, seat: int, card: Card) -> bool:
    """Says whether `targets` would list anything, without going through all the monsters."""
    if card.effect not in _AIMED_AT_A_MONSTER:
        return bool(targets(position, seat, card))
    return any(_monsters_for(position, seat, card))


def _character_actions(position: SiegePosition, character: Character) -> list[str]:
    """Lists what a character may do in its turn without a card."""
    now = position.now
    may_roll = now.may_roll and character.gift == "teleport"
    if not may_roll and character.foe_rule != "boo":
        return []
    movable = [monster.id for monster in position.monsters.values() if not monster.stopped]
    legal = []
    if movable and may_roll:
        legal.append("roll")
    # A monster that a helper was promised a share of cannot be scared away.
    promised = now.deal.monster if now.deal else None
    if character.foe_rule == "boo":
        tokens = position.box.monsters
        legal += [f"boo:{name}" for name in movable if tokens[name].name == character.foe and name != promised]
    return legal


def _target(position: SiegePosition, seat: int) -> list[str]:
    pending = position.now.pending
    assert pending
    if pending.card and pending.monster:
        return replacements(position, pending)
    if pending.card:
        return targets(position, seat, position.box.cards[pending.card])
    # A roll takes a monster first, and then a space outside the castle.
    if not pending.monster:
        return [f"monster:{each.id}" for each in position.monsters.values() if not each.stopped]
    monster = position.monsters[pending.monster]
    here = board.Space(monster.ring, monster.arc)
    return [f"space:{ring}:{arc}" for ring, arc in product(RINGS[:-1], ARCS) if (ring, arc) != here]


def _hit(position: SiegePosition, seat: int) -> list[str]:
    return _actions("add", _blows_at(position, seat, position.now.attacks[-1].monster, ("hit",)))


def _weapon(position: SiegePosition, seat: int) -> list[str]:
    attack = position.now.attacks[-1]
    # The Warrior's card says: in its own turn.
    weapons_to_a_hit = 2 if seat == position.active and position.has_gift(seat, "two_weapons") else 1
    legal = ["strike"]
    if combat.count_of(position, attack, "weapon") < weapons_to_a_hit * combat.count_of(position, attack, "hit"):
        legal += _actions("add", (card.id for card in _cards(position, seat) if card.effect == "weapon"))
    if position.box.edition.several_hit_cards:
        legal += _hit(position, seat)
    return legal


def _offer(position: SiegePosition, seat: int) -> list[str]:
    monster = position.now.help_against
    assert monster
    legal = ["decline"]
    for card in _blows_at(position, seat, monster, BLOWS):
        legal += _offers_of(card, position.box.monsters[monster].treasures)
    return legal


@lru_cache(maxsize=1024)
def _offers_of(card: str, treasures: int) -> tuple[str, ...]:
    """Lists the offers of a card at every price, against a monster with so many treasures."""
    prices = product(("none", "trophy"), range(treasures + 1))
    return tuple(f"offer:{card}:{trophy}:{count}" for trophy, count in prices)


def _accept(position: SiegePosition, seat: int) -> list[str]:
    legal = ["refuse"]
    for offer in position.now.offers:
        # A helper's weapon is of no use without a hit card to go on.
        is_weapon = position.box.cards[offer.card].effect == "weapon"
        if not is_weapon or _blows_at(position, seat, offer.monster, ("hit",)):
            legal.append(f"accept:{offer.seat}")
    return legal


def reactions(position: SiegePosition, seat: int) -> list[str]:
    """Lists the cards that a seat could play out of turn at this moment, as actions."""
    box = position.box
    held = sorted(box.out_of_turn.intersection(position.players[seat].hand))
    return ["play:" + name for name in held if _can_react(position, seat, box.cards[name])]


def _can_react(position: SiegePosition, seat: int, card: Card) -> bool:
    now = position.now
    match card.effect:
        case "swap_trophy":
            return bool(targets(position, seat, card))
        case "heal":
            return bool(board.wounded(position))
        case "grow" | "raid":
            rival_attacks = seat != position.active and now.moment == "attack"
            return rival_attacks and now.attacks[0].monster in position.monsters
    return False


def _react(position: SiegePosition, seat: int) -> list[str]:
    return ["pass", *reactions(position, seat)]


def _raid(position: SiegePosition, seat: int) -> list[str]:
    blows = _blows_at(position, seat, position.now.attacks[0].monster, ("hit", "damage"))
    return ["done", *_actions("play", blows)]


def _rubble(position: SiegePosition, seat: int) -> list[str]:
    return _actions("monster", position.now.rubble[0])


# For each kind of decision, the function that lists a seat's legal actions.
LEGAL: dict[str, Callable[[SiegePosition, int], list[str]]] = {
    "discard": _discard,
    "draw": _draw,
    "charity": _charity,
    "play": _play,
    "target": _target,
    "hit": _hit,
    "weapon": _weapon,
    "offer": _offer,
    "accept": _accept,
    "react": _react,
    "raid": _raid,
    "rubble": _rubble,
}
