"""What is legal. Where a seat may do nothing, that comes first. A seat's options never depend on a rival's hand."""

from collections.abc import Callable, Iterable

from engine.siege import board, combat, piles
from engine.siege.box import ARCS, BLOWS, FIGHTING_RINGS, RINGS, Card
from engine.siege.table import FALLEN_WALL, FORTIFIED, FORTIFY_TOKENS, WALL, Monster, Pending, Table


def _cards(table: Table, seat: int) -> list[Card]:
    cards = table.box.cards
    return [cards[card] for card in dict.fromkeys(table.players[seat].hand)]


def _each(verb: str, things: Iterable[object]) -> list[str]:
    return [f"{verb}:{thing}" for thing in things]


def targets(table: Table, seat: int, card: Card) -> list[str]:
    """The actions that would aim this card."""
    match card.effect:
        case "hit" | "damage" | "move" | "stop" | "replace":
            return [f"monster:{each.id}" for each in table.monsters.values() if _can_aim(table, seat, card, each)]
        case "fortify" if table.walls.count(FORTIFIED) < FORTIFY_TOKENS:
            return _each("wall", (arc for arc in ARCS if table.walls[arc - 1] == WALL))
        case "rebuild":
            return _each("wall", (arc for arc in ARCS if table.walls[arc - 1] == FALLEN_WALL))
        case "bonus":
            return _each("trophy", (trophy.id for trophy in table.players[seat].trophies))
        case "steal_treasure":
            return _each("seat", (rival for rival in table.rivals(seat) if table.held(rival, "treasure")))
        case "swap_trophy" if table.players[seat].trophies:
            score = table.players[seat].score
            return _each("seat", (rival for rival in table.rivals(seat) if table.players[rival].score > score))
    return []


def _can_aim(table: Table, seat: int, card: Card, monster: Monster) -> bool:
    if not card.reaches(monster.ring, monster.arc) or _is_barred(table, seat, card, monster):
        return False
    needs_another = card.effect == "replace" and table.box.edition.replace_needs_two_monsters
    if needs_another and not replacements(table, Pending(seat, card.id, monster.id)):
        return False
    return card.effect in BLOWS or not (monster.stopped or card.to == monster.ring)


def _is_barred(table: Table, seat: int, card: Card, monster: Monster) -> bool:
    return card.type == "special" and table.foe_rule(seat, monster.id) == "no_specials"


def replacements(table: Table, pending: Pending) -> list[str]:
    assert pending.card
    card = table.box.cards[pending.card]
    others = [each for each in table.monsters.values() if each.id != pending.monster and not each.stopped]
    return _each("monster", (each.id for each in others if not _is_barred(table, pending.seat, card, each)))


def _blows_at(table: Table, seat: int, name: str, effects: tuple[str, ...]) -> list[str]:
    monster = table.monsters[name]
    return [
        card.id
        for card in _cards(table, seat)
        if card.effect in effects
        and (monster.ring in FIGHTING_RINGS if card.effect == "weapon" else _can_aim(table, seat, card, monster))
    ]


def _discard(table: Table, seat: int) -> list[str]:
    castle = list(dict.fromkeys(table.held(seat, "castle")))
    titles = [card.id for card in _cards(table, seat) if card.effect == "redraw" and not table.now.discards_any]
    return ["done", *_each("discard", castle), *_each("play", titles)]


def _draw(table: Table, seat: int) -> list[str]:
    if table.has_gift(seat, "steal"):
        return ["draw", *_each("steal", (rival for rival in table.rivals(seat) if table.held(rival, "castle")))]
    bottom = piles.salvageable(table)
    legal = ["draw", *_each("salvage", dict.fromkeys(bottom))]
    if bottom and table.box.edition.salvage_may_keep_none:
        # It names a card, as the actions beside it do, so that a bot that knows only those can read it.
        legal.append(f"discard:{bottom[0]}")
    return legal


def _charity(table: Table, seat: int) -> list[str]:
    lowest = min(player.score for player in table.players)
    poorest = [rival for rival in table.rivals(seat) if table.players[rival].score == lowest]
    cards = dict.fromkeys(table.held(seat, "treasure"))
    if not poorest:
        return _each("discard", cards)
    fewest = min(map(table.now.given.count, poorest))
    return [f"give:{card}:{rival}" for card in cards for rival in poorest if table.now.given.count(rival) == fewest]


def _play(table: Table, seat: int) -> list[str]:
    legal = ["done"]
    for card in _cards(table, seat):
        if card.effect == "draw" or (board.wounded(table) if card.effect == "heal" else targets(table, seat, card)):
            legal.append(f"play:{card.id}")
    free = [each.id for each in table.monsters.values() if not each.stopped]
    if table.players[seat].character:
        promised = table.now.deal and table.now.deal.monster
        legal += ["roll"] * (table.now.may_roll and table.has_gift(seat, "teleport") and bool(free))
        legal += _each("boo", (each for each in free if table.foe_rule(seat, each) == "boo" and each != promised))
    if table.now.may_ask and len(table.players) > 1 and not table.players[seat].no_help:
        legal += _each("ask", (each for each in table.monsters if table.box.monsters[each].ability != "no_help"))
    return legal


def _target(table: Table, seat: int) -> list[str]:
    pending = table.now.pending
    assert pending
    if pending.card:
        return replacements(table, pending) if pending.monster else targets(table, seat, table.box.cards[pending.card])
    if pending.monster:
        here = table.monsters[pending.monster][1:3]
        return [f"space:{ring}:{arc}" for ring in RINGS[:-1] for arc in ARCS if (ring, arc) != here]
    return _each("monster", (each.id for each in table.monsters.values() if not each.stopped))


def _hit(table: Table, seat: int) -> list[str]:
    return _each("add", _blows_at(table, seat, table.now.attacks[-1].monster, ("hit",)))


def _weapon(table: Table, seat: int) -> list[str]:
    attack = table.now.attacks[-1]
    # The Warrior's card says: in its own turn.
    weapons_to_a_hit = 2 if seat == table.active and table.has_gift(seat, "two_weapons") else 1
    legal = ["strike"]
    if combat.count_of(table, attack, "weapon") < weapons_to_a_hit * combat.count_of(table, attack, "hit"):
        legal += _each("add", (card.id for card in _cards(table, seat) if card.effect == "weapon"))
    if table.box.edition.several_hit_cards:
        legal += _hit(table, seat)
    return legal


def _offer(table: Table, seat: int) -> list[str]:
    monster = table.now.help_against
    assert monster
    counts = range(table.box.monsters[monster].treasures + 1)
    prices = [f"{trophy}:{count}" for trophy in ("none", "trophy") for count in counts]
    return [
        "decline",
        *(f"offer:{card}:{price}" for card in _blows_at(table, seat, monster, BLOWS) for price in prices),
    ]


def _accept(table: Table, seat: int) -> list[str]:
    """A helper's weapon is of no use without a hit card to go on."""
    usable = [
        offer.seat
        for offer in table.now.offers
        if table.box.cards[offer.card].effect != "weapon" or _blows_at(table, seat, offer.monster, ("hit",))
    ]
    return ["refuse", *_each("accept", usable)]


def reactions(table: Table, seat: int) -> list[str]:
    if table.box.out_of_turn.isdisjoint(table.players[seat].hand):
        return []
    now = table.now
    rival_attacks = seat != table.active and now.moment == "attack" and now.attacks[0].monster in table.monsters
    playable = {"grow": rival_attacks, "raid": rival_attacks, "heal": bool(board.wounded(table))}
    return [
        f"play:{card.id}"
        for card in _cards(table, seat)
        if (targets(table, seat, card) if card.effect == "swap_trophy" else playable.get(card.effect))
    ]


LEGAL: dict[str, Callable[[Table, int], list[str]]] = {
    "discard": _discard,
    "draw": _draw,
    "charity": _charity,
    "play": _play,
    "target": _target,
    "hit": _hit,
    "weapon": _weapon,
    "offer": _offer,
    "accept": _accept,
    "react": lambda table, seat: ["pass", *reactions(table, seat)],
    "raid": lambda table, seat: [
        "done",
        *_each("play", _blows_at(table, seat, table.now.attacks[0].monster, ("hit", "damage"))),
    ],
    "rubble": lambda table, _: _each("monster", table.now.rubble[0]),
}
