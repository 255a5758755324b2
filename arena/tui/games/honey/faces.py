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


class Bonus(NamedTuple):
    """A card gives `extra` more if a card of this kind was played on this side: left, right or previous."""

    side: str
    kind: str
    extra: int


class Play(NamedTuple):
    """A revealed card, with the kind that each of its bonuses looks at."""

    card: Card
    seen: Mapping[str, str]

    @property
    def amount(self) -> int:
        return self.card.amount(self.seen["left"], self.seen["right"], self.seen["previous"])

    def hits(self) -> list[Bonus]:
        """Lists the bonuses that came true."""
        return [bonus for bonus in bonuses(self.card) if self.seen[bonus.side] == bonus.kind]


class Reveal(NamedTuple):
    """The frame in which a round's cards were turned up, by its index, and each seat's play."""

    frame_index: int
    plays: list[Play]


def bonuses(card: Card) -> list[Bonus]:
    found = []
    for side in BONUSES:
        found += [Bonus(side, kind, extra) for kind, extra in getattr(card, side).items()]
    return found


def latest_reveal(frames: Sequence[Frame], cards: Mapping[str, Card]) -> Reveal:
    """Finds the latest reveal. During the set-up there is none, and the result has index 0 and no plays."""
    for index in range(len(frames) - 1, 0, -1):
        for event in frames[index].events:
            if event["type"] == "reveal":
                played = [cards[card] for card in event["cards"]]
                return Reveal(index, _plays(played, frames[index - 1].view["players"]))
    return Reveal(0, [])


def _plays(played: Sequence[Card], players_before: Sequence[Json]) -> list[Play]:
    plays = []
    for seat, card in enumerate(played):
        seen = {
            "left": played[(seat + 1) % len(played)].kind,
            "right": played[seat - 1].kind,
            "previous": players_before[seat]["previous"] or "",
        }
        plays.append(Play(card, seen))
    return plays


def in_hand(card: Card, narrow: bool) -> list[Content]:
    """Returns the lines of a card in the hand. A narrow card has six columns."""
    if card.kind == "swarm":
        return [
            Content.styled("swarm", f"bold {VIOLET}"),
            Content(""),
            Content.styled("●" if narrow else "call it ●", VIOLET),
        ]

    def word(kind: str) -> str:
        return kind[:3] if narrow else kind

    lines = [Content.styled(f"{word(card.kind)} {card.base}", f"bold {COLOURS[card.kind]}")]
    for side, kind, extra in bonuses(card):
        lines.append(Content.styled(f"{ARROWS[side]}{word(kind)}+{extra}", COLOURS[kind]))
    if card.gift:
        lines.append(Content.styled("gift", GREEN))
    return lines


def on_table(play: Play) -> list[Content]:
    """Returns the lines of a revealed card.

    Its number is what it gives in this round. A bonus that missed has a cross in place of its amount.
    """
    card = play.card
    amount = "" if card.kind == "swarm" else f" {play.amount}"
    lines = [Content.styled(f" {card.kind}{amount} ", f"bold reverse {COLOURS[card.kind]}")]
    for side, kind, extra in bonuses(card):
        if play.seen[side] == kind:
            lines.append(Content.styled(f"{ARROWS[side]} {kind} +{extra}", COLOURS[kind]))
        else:
            lines.append(Content.styled(f"{ARROWS[side]} {kind} ✗", MUTED))
    return lines
