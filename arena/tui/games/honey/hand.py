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

_WIDE, _NARROW = 13, 8


class _Face(Static):
    action = ""

    def on_click(self) -> None:
        self.post_message(HandView.Clicked(self.action))


class Hand(HandView):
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
        self._shown: tuple[Json, Sequence[str], str | None] = ({"hand": []}, (), None)

    def compose(self) -> ComposeResult:
        yield from self._faces

    def on_resize(self) -> None:
        self.show(*self._shown)

    def show(self, view: Json, legal: Sequence[str] = (), picked: str | None = None) -> None:
        self._shown = view, legal, picked
        hand = [self._cards[card] for card in view["hand"]]
        for face in self._faces[len(hand) :]:
            face.display = False
        for face, card in zip(self._faces, hand, strict=False):
            face.action = f"play:{card.id}"
            narrow = len(hand) * _WIDE > self.size.width and face.action != picked
            face.display, face.styles.width = True, _NARROW if narrow else _WIDE
            face.set_classes([card.kind, *["picked"] * (face.action == picked)])
            face.border_title = str(legal.index(face.action) + 1) if face.action in legal else ""
            face.border_subtitle = "" if narrow else card.id
            face.update(Content("\n").join(in_hand(card, narrow)))
