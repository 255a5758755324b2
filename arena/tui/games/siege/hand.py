"""A person's hand, as a line of names for each deck."""

from collections import Counter
from collections.abc import Sequence

from textual.content import Content

from arena.tui.games.look import HandView
from arena.tui.palette import GOLD, MUTED
from engine.game import Json
from engine.siege.box import DECKS, Box, Card


def card_label(card: Card) -> str:
    """Returns the card's name, with the damage that it adds if it is a weapon."""
    return f"{card.name} +{card.amount}" if card.effect == "weapon" else card.name


def card_names(box: Box, hand: Sequence[str], picked: str | None = None) -> Content:
    """Lists these cards on one line, each in its colour and with its number of copies."""
    parts = []
    for name, copies in Counter(hand).items():
        card = box.cards[name]
        words = card_label(card)
        if copies > 1:
            words += f" x{copies}"
        style = f"bold reverse {_colour(card)}" if name == picked else _colour(card)
        parts.append(Content(words).stylize(style))
    return Content.styled(" · ", MUTED).join(parts)


def _colour(card: Card) -> str:
    if card.colour:
        return f"${card.colour}"
    return GOLD if card.deck == "treasure" else ""


class Hand(HandView):
    """Shows the castle cards and then the treasures, with the picked card highlighted."""

    DEFAULT_CSS = """
    Hand {
        height: 3;
        padding: 0 1;
        background: $surface;
    }

    Screen.-tall Hand {
        height: 4;
    }
    """

    def __init__(self, box: Box) -> None:
        super().__init__()
        self._box = box
        self._text = Content("")

    def show(self, view: Json, legal: Sequence[str] = (), picked: str | None = None) -> None:
        # An action names its card second, as in `offer:<card>:none:1`.
        picked_card = picked.split(":")[1] if picked and ":" in picked else None
        parts = []
        for deck in DECKS:
            cards = [card for card in view["hand"] if self._box.cards[card].deck == deck]
            if cards:
                heading = Content.styled(f"{deck.capitalize()}: ", MUTED)
                parts.append(heading + card_names(self._box, cards, picked_card))
        self._text = Content("  ").join(parts)
        self.refresh()

    def render(self) -> Content:
        return self._text
