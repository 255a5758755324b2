"""Cards between decks, hands and discard piles."""

from bisect import insort

from engine.siege.position import SiegePosition

_SALVAGE_DEPTH = 3
# A card that draws could otherwise be discarded, shuffled in and drawn again for ever.
MOST_SHUFFLES_IN_A_TURN = 10


def draw(position: SiegePosition, seat: int, deck: str, count: int) -> None:
    """Draws up to `count` cards. An empty deck is remade from its discards."""
    drawn = []
    for _ in range(count):
        if not position.decks[deck] and position.discards[deck]:
            _remake(position, deck)
        if position.decks[deck]:
            drawn.append(position.decks[deck].pop())
    if drawn:
        drawn.sort()
        hand = position.players[seat].hand
        hand += drawn
        hand.sort()
        position.confide((seat,), {"cards": drawn}, type="draw", seat=seat, deck=deck, count=len(drawn))


def _remake(position: SiegePosition, deck: str) -> None:
    """Shuffles a deck's discards into a new deck."""
    if position.box.edition.discards_at_once and position.now.shuffles >= MOST_SHUFFLES_IN_A_TURN:
        return
    position.now.shuffles += 1
    position.decks[deck] = position.dice.shuffled(position.discards[deck])
    position.discards[deck] = []
    position.tell(type="shuffle", deck=deck)


def discard(position: SiegePosition, seat: int, card: str) -> None:
    position.players[seat].hand.remove(card)
    position.discards[position.box.cards[card].deck].append(card)
    position.tell(type="discard", seat=seat, card=card)


def lay_down(position: SiegePosition, seat: int, card: str) -> None:
    """Takes a played card out of the hand. The edition says when it reaches its discard pile."""
    position.players[seat].hand.remove(card)
    if position.box.edition.discards_at_once:
        position.discards[position.box.cards[card].deck].append(card)
    else:
        position.now.played += (card,)
    position.tell(type="play", seat=seat, card=card)


def hand_over(position: SiegePosition, giver: int, taker: int, card: str, cause: str) -> None:
    """Moves a card to another hand. Only those two seats see which card it is."""
    position.players[giver].hand.remove(card)
    insort(position.players[taker].hand, card)
    deck = position.box.cards[card].deck
    position.confide((giver, taker), {"card": card}, type="give", seat=giver, to=taker, deck=deck, cause=cause)


def steal(position: SiegePosition, thief: int, victim: int, deck: str) -> None:
    """Takes a random card of this deck from the victim's hand."""
    card = position.dice.choice(position.held(victim, deck))
    hand_over(position, victim, thief, card, "theft")


def salvageable(position: SiegePosition) -> list[str]:
    """Lists the oldest castle discards, which the Cleric may choose from."""
    return position.discards["castle"][:_SALVAGE_DEPTH]


def salvage(position: SiegePosition, seat: int, card: str) -> None:
    """Takes one of the oldest discards into the hand. The other cards that were looked at go on top of the pile."""
    looked_at = salvageable(position)
    looked_at.remove(card)
    position.discards["castle"] = position.discards["castle"][_SALVAGE_DEPTH:] + looked_at
    insort(position.players[seat].hand, card)
    position.tell(type="salvage", seat=seat, card=card)


def take_treasures(position: SiegePosition) -> None:
    """Lets every seat draw the treasures that it has won in this turn, starting with the active seat."""
    for step in range(len(position.players)):
        seat = (position.active + step) % len(position.players)
        due = position.players[seat].due
        if due:
            position.players[seat].due = 0
            draw(position, seat, "treasure", due)
