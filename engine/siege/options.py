"""What is legal. Where a seat may do nothing, that comes first. A seat's options never depend on a rival's hand."""

from collections.abc import Callable, Iterable

from engine.siege import board, combat, piles
from engine.siege.box import ARCS, BLOWS, FIGHTING_RINGS, RINGS, Card
from engine.siege.position import FALLEN_WALL, FORTIFIED, FORTIFY_TOKENS, WALL, Monster, Pending, SiegePosition


def _cards(position: SiegePosition, seat: int) -> list[Card]:
    cards = position.box.cards
    return [cards[card] for card in dict.fromkeys(position.players[seat].hand)]


def _each(verb: str, things: Iterable[object]) -> list[str]:
    return [f"{verb}:{thing}" for thing in things]


def targets(position: SiegePosition, seat: int, card: Card) -> list[str]:
    """The actions that would aim this card."""
    match card.effect:
        case "hit" | "damage" | "move" | "stop" | "replace":
            return [f"monster:{each.id}" for each in position.monsters.values() if _can_aim(position, seat, card, each)]
        case "fortify" if position.walls.count(FORTIFIED) < FORTIFY_TOKENS:
            return _each("wall", (arc for arc in ARCS if position.walls[arc - 1] == WALL))
        case "rebuild":
            return _each("wall", (arc for arc in ARCS if position.walls[arc - 1] == FALLEN_WALL))
        case "bonus":
            return _each("trophy", (trophy.id for trophy in position.players[seat].trophies))
        case "steal_treasure":
            return _each("seat", (rival for rival in position.rivals(seat) if position.held(rival, "treasure")))
        case "swap_trophy" if position.players[seat].trophies:
            score = position.players[seat].score
            return _each("seat", (rival for rival in position.rivals(seat) if position.players[rival].score > score))
    return []


def _can_aim(position: SiegePosition, seat: int, card: Card, monster: Monster) -> bool:
    if not card.reaches(monster.ring, monster.arc) or _is_barred(position, seat, card, monster):
        return False
    needs_another = card.effect == "replace" and position.box.edition.replace_needs_two_monsters
    if needs_another and not replacements(position, Pending(seat, card.id, monster.id)):
        return False
    return card.effect in BLOWS or not (monster.stopped or card.to == monster.ring)


def _is_barred(position: SiegePosition, seat: int, card: Card, monster: Monster) -> bool:
    return card.type == "special" and position.foe_rule(seat, monster.id) == "no_specials"


def replacements(position: SiegePosition, pending: Pending) -> list[str]:
    assert pending.card
    card = position.box.cards[pending.card]
    others = [each for each in position.monsters.values() if each.id != pending.monster and not each.stopped]
    return _each("monster", (each.id for each in others if not _is_barred(position, pending.seat, card, each)))


def _blows_at(position: SiegePosition, seat: int, name: str, effects: tuple[str, ...]) -> list[str]:
    monster = position.monsters[name]
    return [
        card.id
        for card in _cards(position, seat)
        if card.effect in effects
        and (monster.ring in FIGHTING_RINGS if card.effect == "weapon" else _can_aim(position, seat, card, monster))
    ]


def _discard(position: SiegePosition, seat: int) -> list[str]:
    castle = list(dict.fromkeys(position.held(seat, "castle")))
    titles = [card.id for card in _cards(position, seat) if card.effect == "redraw" and not position.now.discards_any]
    return ["done", *_each("discard", castle), *_each("play", titles)]


def _draw(position: SiegePosition, seat: int) -> list[str]:
    if position.has_gift(seat, "steal"):
        return ["draw", *_each("steal", (rival for rival in position.rivals(seat) if position.held(rival, "castle")))]
    bottom = piles.salvageable(position)
    legal = ["draw", *_each("salvage", dict.fromkeys(bottom))]
    if bottom and position.box.edition.salvage_may_keep_none:
        # It names a card, as the actions beside it do, so that a bot that knows only those can read it.
        legal.append(f"discard:{bottom[0]}")
    return legal


def _charity(position: SiegePosition, seat: int) -> list[str]:
    lowest = min(player.score for player in position.players)
    poorest = [rival for rival in position.rivals(seat) if position.players[rival].score == lowest]
    cards = dict.fromkeys(position.held(seat, "treasure"))
    if not poorest:
        return _each("discard", cards)
    fewest = min(map(position.now.given.count, poorest))
    return [f"give:{card}:{rival}" for card in cards for rival in poorest if position.now.given.count(rival) == fewest]


def _play(position: SiegePosition, seat: int) -> list[str]:
    legal = ["done"]
    for card in _cards(position, seat):
        if card.effect == "draw" or (
            board.wounded(position) if card.effect == "heal" else targets(position, seat, card)
        ):
            legal.append(f"play:{card.id}")
    free = [each.id for each in position.monsters.values() if not each.stopped]
    if position.players[seat].character:
        promised = position.now.deal and position.now.deal.monster
        legal += ["roll"] * (position.now.may_roll and position.has_gift(seat, "teleport") and bool(free))
        legal += _each("boo", (each for each in free if position.foe_rule(seat, each) == "boo" and each != promised))
    if position.now.may_ask and len(position.players) > 1 and not position.players[seat].no_help:
        legal += _each("ask", (each for each in position.monsters if position.box.monsters[each].ability != "no_help"))
    return legal


def _target(position: SiegePosition, seat: int) -> list[str]:
    pending = position.now.pending
    assert pending
    if pending.card:
        return (
            replacements(position, pending)
            if pending.monster
            else targets(position, seat, position.box.cards[pending.card])
        )
    if pending.monster:
        here = position.monsters[pending.monster][1:3]
        return [f"space:{ring}:{arc}" for ring in RINGS[:-1] for arc in ARCS if (ring, arc) != here]
    return _each("monster", (each.id for each in position.monsters.values() if not each.stopped))


def _hit(position: SiegePosition, seat: int) -> list[str]:
    return _each("add", _blows_at(position, seat, position.now.attacks[-1].monster, ("hit",)))


def _weapon(position: SiegePosition, seat: int) -> list[str]:
    attack = position.now.attacks[-1]
    # The Warrior's card says: in its own turn.
    weapons_to_a_hit = 2 if seat == position.active and position.has_gift(seat, "two_weapons") else 1
    legal = ["strike"]
    if combat.count_of(position, attack, "weapon") < weapons_to_a_hit * combat.count_of(position, attack, "hit"):
        legal += _each("add", (card.id for card in _cards(position, seat) if card.effect == "weapon"))
    if position.box.edition.several_hit_cards:
        legal += _hit(position, seat)
    return legal


def _offer(position: SiegePosition, seat: int) -> list[str]:
    monster = position.now.help_against
    assert monster
    counts = range(position.box.monsters[monster].treasures + 1)
    prices = [f"{trophy}:{count}" for trophy in ("none", "trophy") for count in counts]
    return [
        "decline",
        *(f"offer:{card}:{price}" for card in _blows_at(position, seat, monster, BLOWS) for price in prices),
    ]


def _accept(position: SiegePosition, seat: int) -> list[str]:
    """A helper's weapon is of no use without a hit card to go on."""
    usable = [
        offer.seat
        for offer in position.now.offers
        if position.box.cards[offer.card].effect != "weapon" or _blows_at(position, seat, offer.monster, ("hit",))
    ]
    return ["refuse", *_each("accept", usable)]


def reactions(position: SiegePosition, seat: int) -> list[str]:
    if position.box.out_of_turn.isdisjoint(position.players[seat].hand):
        return []
    now = position.now
    rival_attacks = seat != position.active and now.moment == "attack" and now.attacks[0].monster in position.monsters
    playable = {"grow": rival_attacks, "raid": rival_attacks, "heal": bool(board.wounded(position))}
    return [
        f"play:{card.id}"
        for card in _cards(position, seat)
        if (targets(position, seat, card) if card.effect == "swap_trophy" else playable.get(card.effect))
    ]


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
    "react": lambda position, seat: ["pass", *reactions(position, seat)],
    "raid": lambda position, seat: [
        "done",
        *_each("play", _blows_at(position, seat, position.now.attacks[0].monster, ("hit", "damage"))),
    ],
    "rubble": lambda position, _: _each("monster", position.now.rubble[0]),
}
