"""What a seat may know, and the way back from that to a whole table with the secrets guessed."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.dice import Dice
from engine.game import Json
from engine.siege.box import DECKS, Box
from engine.siege.position import Attack, Monster, Offer, Pending, Player, SiegePosition, Trophy, Turn

Shuffle = Callable[[list[str]], list[str]]
Record = TypeVar("Record", Attack, Monster, Offer, Pending, Trophy)


def view_of(position: SiegePosition, seat: int | None) -> Json:
    now = position.now
    return {
        "turn": position.turn,
        "active": position.active,
        "phase": now.phase,
        "hand": [] if seat is None else position.players[seat].hand[:],
        "monsters": [monster._asdict() for monster in position.monsters.values()],
        "walls": position.walls[:],
        "towers": position.towers[:],
        "players": [
            {
                "character": player.character,
                "score": player.score,
                "trophies": [{"id": name, "points": points} for name, points in player.trophies],
                "holds": holds(position, number),
                "due": player.due,
                "no_help": player.no_help,
            }
            for number, player in enumerate(position.players)
        ],
        "decks": {deck: len(position.decks[deck]) for deck in DECKS},
        "discards": {deck: position.discards[deck][:] for deck in DECKS},
        "pool": len(position.pool),
        "gone": list(position.gone),
        "played": list(now.played),
        "moment": now.moment,
        "pending": now.pending and now.pending._asdict(),
        "attacks": [{**attack._asdict(), "cards": list(attack.cards)} for attack in now.attacks],
        "raider": now.raider,
        "may_ask": now.may_ask,
        "may_roll": now.may_roll,
        "help_against": now.help_against,
        "offers": [offer._asdict() for offer in now.offers],
        "deal": now.deal and now.deal._asdict(),
        "discards_any": now.discards_any,
        "given": list(now.given),
        "rubble": [list(monsters) for monsters in now.rubble],
        "to_arrive": now.to_arrive,
    }


def holds(position: SiegePosition, seat: int) -> dict[str, int]:
    castle = len(position.held(seat, "castle"))
    return {"castle": castle, "treasure": len(position.players[seat].hand) - castle}


def record_from(shape: type[Record], wire: Any) -> Record:
    """A later referee may send more fields."""
    return shape(*(wire[field] for field in shape._fields))


def position_from_view(
    box: Box, mode: str, view: Json, seat: int, decision: str, shuffle: Shuffle, dice: Dice
) -> SiegePosition:
    """A table at which `seat` faces this decision, and sees this view."""
    players = [
        Player(
            each["character"],
            [],
            tuple(record_from(Trophy, won) for won in each["trophies"]),
            each["due"],
            each["no_help"],
        )
        for each in view["players"]
    ]
    players[seat].hand = list(view["hand"])
    as_they_are = "phase", "moment", "discards_any", "raider", "may_ask", "may_roll", "help_against", "to_arrive"
    now = Turn(
        **{name: view[name] for name in as_they_are},
        played=tuple(view["played"]),
        given=tuple(view["given"]),
        pending=view["pending"] and record_from(Pending, view["pending"]),
        attacks=tuple(record_from(Attack, attack) for attack in view["attacks"]),
        offers=tuple(record_from(Offer, offer) for offer in view["offers"]),
        deal=view["deal"] and record_from(Offer, view["deal"]),
        rubble=tuple(map(tuple, view["rubble"])),
    )
    monsters = {each["id"]: record_from(Monster, each) for each in view["monsters"]}
    discards = {deck: list(view["discards"][deck]) for deck in DECKS}
    position = SiegePosition(box, mode, dice, players, {}, discards, [], monsters, tuple(view["gone"]), now=now)
    position.walls, position.towers = list(view["walls"]), list(view["towers"])
    position.turn, position.active, position.decision, position.decider = view["turn"], view["active"], decision, seat
    position.passed = (seat - position.active) % len(players)
    deal_secrets(position, seat, [each["holds"] for each in view["players"]], shuffle)
    return position


def deal_secrets(position: SiegePosition, seat: int | None, counts: list[dict[str, int]], shuffle: Shuffle) -> None:
    """Fill the decks, the pool and every other hand from all that `seat` cannot see."""
    box, others = position.box, [other for other in range(len(position.players)) if other != seat]
    for other in others:
        position.players[other].hand = [offer.card for offer in position.now.offers if offer.seat == other]
    for deck in DECKS:
        unseen = box.deck(deck, position.mode == "more")
        for card in (
            *position.discards[deck],
            *position.now.played,
            *(card for each in position.players for card in each.hand),
        ):
            if box.cards[card].deck == deck:
                unseen.remove(card)
        position.decks[deck] = unseen = shuffle(unseen)
        for other in others:
            missing = counts[other][deck] - len(position.held(other, deck))
            position.players[other].hand = sorted(position.players[other].hand + [unseen.pop() for _ in range(missing)])
    drawn = {
        *position.monsters,
        *position.gone,
        *(trophy.id for player in position.players for trophy in player.trophies),
    }
    position.pool = shuffle([token for token in (*box.monsters, *box.curses) if token not in drawn])
