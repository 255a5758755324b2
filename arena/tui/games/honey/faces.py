"""What is printed on a card. On screen a seat's left neighbour is to its left, so the arrows point true."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from arena.model.playback import Frame
from arena.tui.palette import BLUE, GOLD, GREEN, MUTED, VIOLET
from engine.game import Json
from engine.honey.cards import BONUSES, Card

COLOURS = {"honey": GOLD, "research": BLUE, "swarm": VIOLET}
ARROWS = {"left": "←", "right": "→", "previous": "↺"}


class Play(NamedTuple):
    """A revealed card, with the kind that each of its bonuses looks at."""

    card: Card
    seen: Mapping[str, str]

    @property
    def amount(self) -> int:
        return self.card.amount(self.seen["left"], self.seen["right"], self.seen["previous"])

    def hits(self) -> list[tuple[str, str, int]]:
        return [bonus for bonus in bonuses(self.card) if self.seen[bonus[0]] == bonus[1]]


def bonuses(card: Card) -> list[tuple[str, str, int]]:
    """Side, kind and extra."""
    return [(side, kind, extra) for side in BONUSES for kind, extra in getattr(card, side).items()]


def latest_reveal(frames: Sequence[Frame], cards: Mapping[str, Card]) -> tuple[int, list[Play]]:
    """Its index in `frames`, and each seat's play. During set-up, 0 and none."""
    for index in range(len(frames) - 1, 0, -1):
        if reveal := reveal_in(frames[index]):
            played = [cards[card] for card in reveal["cards"]]
            before = frames[index - 1].view["players"]
            return index, [
                Play(
                    card,
                    {
                        "left": played[(seat + 1) % len(played)].kind,
                        "right": played[seat - 1].kind,
                        "previous": before[seat]["previous"] or "",
                    },
                )
                for seat, card in enumerate(played)
            ]
    return 0, []


def reveal_in(frame: Frame) -> Json | None:
    return next((event for event in frame.events if event["type"] == "reveal"), None)


def in_hand(card: Card, narrow: bool) -> list[Content]:
    """A narrow card has six columns."""
    if card.kind == "swarm":
        return [
            Content.styled("swarm", f"bold {VIOLET}"),
            Content(""),
            Content.styled("●" if narrow else "call it ●", VIOLET),
        ]

    def word(kind: str) -> str:
        return kind[:3] if narrow else kind

    lines = [Content.styled(f"{word(card.kind)} {card.base}", f"bold {COLOURS[card.kind]}")]
    lines += [
        Content.styled(f"{ARROWS[side]}{word(kind)}+{extra}", COLOURS[kind]) for side, kind, extra in bonuses(card)
    ]
    return lines + [Content.styled("gift", GREEN)] * card.gift


def on_table(play: Play) -> list[Content]:
    """The number is what the card gives this round. A bonus that missed has a cross in place of its amount."""
    card = play.card
    amount = "" if card.kind == "swarm" else f" {play.amount}"
    lines = [Content.styled(f" {card.kind}{amount} ", f"bold reverse {COLOURS[card.kind]}")]
    for side, kind, extra in bonuses(card):
        hit = play.seen[side] == kind
        lines.append(
            Content.styled(f"{ARROWS[side]} {kind} {f'+{extra}' if hit else '✗'}", COLOURS[kind] if hit else MUTED)
        )
    return lines
