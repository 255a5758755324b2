"""The table of Proper Honey: a panel for each seat, and the round in words."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from arena.playback import Frame
from arena.tui.palette import BLUE, GOLD, GREEN, MUTED, VIOLET
from arena.tui.tables import TableView
from engine.game import Json
from engine.honey.cards import BONUSES, Card
from engine.honey.game import Honey
from engine.honey.table import FULL_BELLY, SWARMS_TO_END

_COLOURS = {"honey": GOLD, "research": BLUE, "swarm": VIOLET}
_WIDEST_BONUS = len("previous research +2")


class Table(TableView):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text()
    game: Honey

    def compose(self) -> ComposeResult:
        with Horizontal():
            for name in self.names:
                panel = Static(classes="seat")
                panel.border_title = Text(name)
                yield panel
        yield Static(classes="story")

    def caption(self, frame: Frame, choosing: bool) -> str:
        # The view has moved on to the next round while the cards of the last are still on show.
        number = frame.view["round"] - (frame.decision == "play" and not choosing)
        return f"round {number}" if number else "set-up"

    def dwell(self, frame: Frame) -> float:
        return 1.8 if any(event["type"] in ("reveal", "swarm", "eat") for event in frame.events) else 0.35

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None) -> None:
        view = frames[-1].view
        revealed_at = next((index for index in range(len(frames) - 1, 0, -1) if _reveal_in(frames[index])), 0)
        reveal = _reveal_in(frames[revealed_at])
        cards = [self.game.cards[card] for card in reveal["cards"]] if reveal else []
        for seat, panel in enumerate(self.query(".seat").results(Static)):
            roomy = panel.size.width >= _WIDEST_BONUS
            lines = _holdings(view["players"][seat], roomy)
            if thinking is not None:
                lines.append(Text("choosing…", MUTED) if seat in thinking else Text("✓ has chosen", GREEN))
            elif cards:
                previous = frames[revealed_at - 1].view["players"][seat]["previous"]
                lines += _card_face(cards, seat, previous, roomy)
            panel.update(Text("\n", no_wrap=True, overflow="ellipsis").join(lines))
            panel.border_subtitle = Text(cards[seat].id if cards and thinking is None else "")
            panel.set_class(seat in (frames[-1].deciding if thinking is None else thinking), "deciding")
        self._tell([event for frame in frames[revealed_at:] for event in frame.events], view)

    def _tell(self, events: list[Json], view: Json) -> None:
        story = self.query_one(".story", Static)
        told = [self.game.narrate(event, self.names) for event in events if event["type"] != "reveal"]
        decks = Text("Decks: {honey} honey, {research} research".format(**view["decks"]), MUTED)
        room = max(1, story.size.height - 1)
        story.update(Text("\n", no_wrap=True, overflow="ellipsis").join([decks, *map(Text, told[-room:])]))


def _reveal_in(frame: Frame) -> Json | None:
    return next((event for event in frame.events if event["type"] == "reveal"), None)


def _meter(label: str, count: int, full: int, marks: str, colour: str) -> Text:
    return Text.assemble(label, (marks[0] * min(count, full), colour), (marks[1] * (full - count), MUTED))


def _holdings(player: Json, roomy: bool) -> list[Text]:
    swarms, cards = player["swarms"], 1 + sum(player["holds"].values())
    honey = Text.assemble("honey  ", (str(player["honey"]), f"bold {GOLD}"))
    return [
        _meter("swarms ", swarms, SWARMS_TO_END, "●·", VIOLET) + ("+" if swarms > SWARMS_TO_END else ""),
        honey + (_meter(" ", player["honey"], FULL_BELLY, "■·", GOLD) if roomy else Text(f"/{FULL_BELLY}", MUTED)),
        Text.assemble("exp ", (str(player["experience"]), f"bold {GREEN}"), (f" hand {cards}", MUTED)),
    ]


def _card_face(cards: list[Card], seat: int, previous: str | None, roomy: bool) -> list[Text]:
    """The amount is what the card gives this round. A bonus that missed is struck out."""
    card = cards[seat]
    seen = {"left": cards[(seat + 1) % len(cards)].kind, "right": cards[seat - 1].kind, "previous": previous or ""}
    amount = "" if card.kind == "swarm" else f" {card.amount(seen['left'], seen['right'], previous)}"
    lines = [Text(f" {card.kind}{amount} ", f"bold reverse {_COLOURS[card.kind]}")]
    for side in BONUSES:
        for kind, extra in getattr(card, side).items():
            style = _COLOURS[kind] if kind == seen[side] else f"strike {MUTED}"
            lines.append(Text(f"{side if roomy else side[0].upper()} {kind} +{extra}", style))
    return lines + [Text("gift", GREEN)] * card.gift
