"""What a seat may know, and the way back from that to a whole table with the secrets guessed."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.dice import Dice
from engine.game import Json
from engine.siege.box import DECKS, Box
from engine.siege.table import Attack, Monster, Offer, Pending, Player, Table, Trophy, Turn

Shuffle = Callable[[list[str]], list[str]]
Record = TypeVar("Record", Attack, Monster, Offer, Pending, Trophy)


def view_of(table: Table, seat: int | None) -> Json:
    now = table.now
    return {
        "turn": table.turn,
        "active": table.active,
        "phase": now.phase,
        "hand": [] if seat is None else table.players[seat].hand[:],
        "monsters": [monster._asdict() for monster in table.monsters.values()],
        "walls": table.walls[:],
        "towers": table.towers[:],
        "players": [
            {
                "character": player.character,
                "score": player.score,
                "trophies": [{"id": name, "points": points} for name, points in player.trophies],
                "holds": holds(table, number),
                "due": player.due,
                "no_help": player.no_help,
            }
            for number, player in enumerate(table.players)
        ],
        "decks": {deck: len(table.decks[deck]) for deck in DECKS},
        "discards": {deck: table.discards[deck][:] for deck in DECKS},
        "pool": len(table.pool),
        "gone": list(table.gone),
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


def holds(table: Table, seat: int) -> dict[str, int]:
    castle = len(table.held(seat, "castle"))
    return {"castle": castle, "treasure": len(table.players[seat].hand) - castle}


def record_from(shape: type[Record], wire: Any) -> Record:
    """A later referee may send more fields."""
    return shape(*(wire[field] for field in shape._fields))


def table_from_view(box: Box, mode: str, view: Json, seat: int, decision: str, shuffle: Shuffle, dice: Dice) -> Table:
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
    table = Table(box, mode, dice, players, {}, discards, [], monsters, tuple(view["gone"]), now=now)
    table.walls, table.towers = list(view["walls"]), list(view["towers"])
    table.turn, table.active, table.decision, table.decider = view["turn"], view["active"], decision, seat
    table.passed = (seat - table.active) % len(players)
    deal_secrets(table, seat, [each["holds"] for each in view["players"]], shuffle)
    return table


def deal_secrets(table: Table, seat: int | None, counts: list[dict[str, int]], shuffle: Shuffle) -> None:
    """Fill the decks, the pool and every other hand from all that `seat` cannot see."""
    box, others = table.box, [other for other in range(len(table.players)) if other != seat]
    for other in others:
        table.players[other].hand = [offer.card for offer in table.now.offers if offer.seat == other]
    for deck in DECKS:
        unseen = box.deck(deck, table.mode == "more")
        for card in (*table.discards[deck], *table.now.played, *(card for each in table.players for card in each.hand)):
            if box.cards[card].deck == deck:
                unseen.remove(card)
        table.decks[deck] = unseen = shuffle(unseen)
        for other in others:
            missing = counts[other][deck] - len(table.held(other, deck))
            table.players[other].hand = sorted(table.players[other].hand + [unseen.pop() for _ in range(missing)])
    drawn = {*table.monsters, *table.gone, *(trophy.id for player in table.players for trophy in player.trophies)}
    table.pool = shuffle([token for token in (*box.monsters, *box.curses) if token not in drawn])
