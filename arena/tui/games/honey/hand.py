"""A person's hand. When it is too wide, all but the picked card are squeezed, as in a fan."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from arena.tui.games.honey.faces import in_hand
from arena.tui.games.look import HandView
from engine.game import Json
from engine.honey.cards import Card
from engine.honey.position import HAND_LIMIT

# The widths of a card, with its border.
_WIDE = 13
_NARROW = 8


class _Face(Static):
    """One card, which reports its action when it is clicked."""

    action = ""

    def on_click(self) -> None:
        self.post_message(HandView.Clicked(self.action))


class Hand(HandView):
    """A row of cards. It keeps a widget for each card that a hand can hold, and hides the spare ones."""

    DEFAULT_CSS = """
    Hand {
        height: 6;
        layout: horizontal;
        align-horizontal: center;

        Static {
            height: 100%;
            text-wrap: nowrap;
            border-title-color: $foreground;
            border-title-style: bold;
            border-subtitle-color: $muted;
        }

        .honey { border: round $gold; }
        .research { border: round $blue; }
        .swarm { border: round $violet; }

        Static.picked {
            border: double $foreground;
            background: $panel;
        }
    }
    """

    def __init__(self, cards: Mapping[str, Card]) -> None:
        super().__init__()
        self._cards = cards
        self._faces = [_Face() for _ in range(HAND_LIMIT)]
        self._hand: list[Card] = []
        self._legal: Sequence[str] = ()
        self._picked: str | None = None

    def compose(self) -> ComposeResult:
        yield from self._faces

    def on_resize(self) -> None:
        self._draw()

    def show(self, view: Json, legal: Sequence[str] = (), picked: str | None = None) -> None:
        self._hand = [self._cards[card] for card in view["hand"]]
        self._legal = legal
        self._picked = picked
        self._draw()

    def _draw(self) -> None:
        for face in self._faces[len(self._hand) :]:
            face.display = False
        too_wide = len(self._hand) * _WIDE > self.size.width
        for face, card in zip(self._faces, self._hand, strict=False):
            face.action = f"play:{card.id}"
            is_picked = face.action == self._picked
            narrow = too_wide and not is_picked
            face.display = True
            face.styles.width = _NARROW if narrow else _WIDE
            face.set_classes([card.kind, "picked"] if is_picked else [card.kind])
            face.border_title = str(self._legal.index(face.action) + 1) if face.action in self._legal else ""
            face.border_subtitle = "" if narrow else card.id
            face.update(Content("\n").join(in_hand(card, narrow)))
