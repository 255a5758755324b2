"""Cards between decks, hands and discard piles."""

from bisect import insort

from engine.siege.table import Table

_SALVAGE_DEPTH = 3
# A card that draws could otherwise be discarded, shuffled in and drawn again for ever.
MOST_SHUFFLES_IN_A_TURN = 10


def draw(table: Table, seat: int, deck: str, count: int) -> None:
    drawn = []
    for _ in range(count):
        if not table.decks[deck] and table.discards[deck]:
            _remake(table, deck)
        if table.decks[deck]:
            drawn.append(table.decks[deck].pop())
    if drawn:
        table.players[seat].hand[:] = sorted(table.players[seat].hand + drawn)
        table.confide((seat,), {"cards": sorted(drawn)}, "draw", seat=seat, deck=deck, count=len(drawn))


def _remake(table: Table, deck: str) -> None:
    if table.box.edition.discards_at_once and table.now.shuffles >= MOST_SHUFFLES_IN_A_TURN:
        return
    table.now.shuffles += 1
    table.decks[deck] = table.dice.shuffled(table.discards[deck])
    table.discards[deck] = []
    table.tell("shuffle", deck=deck)


def discard(table: Table, seat: int, card: str) -> None:
    table.players[seat].hand.remove(card)
    table.discards[table.box.cards[card].deck].append(card)
    table.tell("discard", seat=seat, card=card)


def lay_down(table: Table, seat: int, card: str) -> None:
    table.players[seat].hand.remove(card)
    if table.box.edition.discards_at_once:
        table.discards[table.box.cards[card].deck].append(card)
    else:
        table.now.played += (card,)
    table.tell("play", seat=seat, card=card)


def hand_over(table: Table, giver: int, taker: int, card: str, cause: str) -> None:
    table.players[giver].hand.remove(card)
    insort(table.players[taker].hand, card)
    deck = table.box.cards[card].deck
    table.confide((giver, taker), {"card": card}, "give", seat=giver, to=taker, deck=deck, cause=cause)


def steal(table: Table, thief: int, victim: int, deck: str) -> None:
    hand_over(table, victim, thief, table.dice.choice(table.held(victim, deck)), "theft")


def salvageable(table: Table) -> list[str]:
    return table.discards["castle"][:_SALVAGE_DEPTH]


def salvage(table: Table, seat: int, card: str) -> None:
    """The other cards that were looked at go on top of the pile."""
    looked_at = salvageable(table)
    looked_at.remove(card)
    table.discards["castle"] = table.discards["castle"][_SALVAGE_DEPTH:] + looked_at
    insort(table.players[seat].hand, card)
    table.tell("salvage", seat=seat, card=card)


def take_treasures(table: Table) -> None:
    for step in range(len(table.players)):
        seat = (table.active + step) % len(table.players)
        due, table.players[seat].due = table.players[seat].due, 0
        draw(table, seat, "treasure", due)
