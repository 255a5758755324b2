"""A person's hand, as a line of names for each deck."""

from collections import Counter
from collections.abc import Sequence

from textual.content import Content

from arena.tui.games.look import HandView
from arena.tui.palette import GOLD, MUTED
from engine.game import Json
from engine.siege.box import DECKS, Box


def chips(box: Box, hand: Sequence[str], picked: str | None = None) -> Content:
    parts = []
    for name, copies in Counter(hand).items():
        card = box.cards[name]
        words = card.name + f" +{card.amount}" * (card.effect == "weapon") + f" x{copies}" * (copies > 1)
        colour = f"${card.colour}" if card.colour else GOLD if card.deck == "treasure" else ""
        parts.append(Content(words).stylize(f"bold reverse {colour}" if name == picked else colour))
    return Content.styled(" · ", MUTED).join(parts)


class Hand(HandView):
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
        card = [*(picked or "").split(":"), None][1]
        held = {deck: [each for each in view["hand"] if self._box.cards[each].deck == deck] for deck in DECKS}
        self._text = Content("  ").join(
            Content.styled(f"{deck.capitalize()}: ", MUTED) + chips(self._box, cards, card)
            for deck, cards in held.items()
            if cards
        )
        self.refresh()

    def render(self) -> Content:
        return self._text
