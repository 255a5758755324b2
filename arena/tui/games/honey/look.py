"""How Proper Honey looks and reads."""

from collections.abc import Sequence
from pathlib import Path

from textual.content import Content

from arena.model.match import MatchRecord
from arena.model.playback import Frame
from arena.tui.games.honey import advice, event_frames, story, verdict
from arena.tui.games.honey.faces import COLOURS
from arena.tui.games.honey.hand import Hand
from arena.tui.games.honey.seats import SeatPanels
from arena.tui.games.look import Advice, HandView, Look, TableView
from engine.game import Json
from engine.honey.game import Honey
from engine.honey.narration import describe_card


class HoneyLook(Look):
    """Hands each of the screens' questions to the module that answers it."""

    game: Honey

    def table(self) -> TableView:
        return SeatPanels(self.game.cards, self.names)

    def hand(self) -> HandView:
        return Hand(self.game.cards)

    def rules(self) -> Content:
        return Content.from_markup(Path(__file__).with_name("rules.txt").read_text("utf-8").rstrip())

    def caption(self, frame: Frame, choosing: bool) -> str:
        # The view has moved on to the next round while the cards of the last are still on show.
        number = frame.view["round"]
        if frame.decision == "play" and not choosing:
            number -= 1
        return f"round {number}" if number else "set-up"

    def supplies(self, frame: Frame) -> str:
        return "decks: {honey} honey, {research} research".format(**frame.view["decks"])

    def glance(self, frame: Frame) -> str:
        swarms = [player["swarms"] for player in frame.view["players"]]
        best_first = sorted(range(len(swarms)), key=lambda seat: -swarms[seat])
        return ", ".join(f"{self.names[seat]} {swarms[seat]}●" for seat in best_first)

    def dwell(self, frame: Frame) -> float:
        seconds = {"reveal": 1.4, "swarm": 1.2, "eat": 1.0, "gain": 0.7}
        return min(2.0, sum(seconds.get(event["type"], 0.35) for event in frame.events))

    def beats(self, before: Frame, frame: Frame) -> list[Frame]:
        return event_frames.split(before, frame, self.game.cards)

    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        return story.latest_round(frames, self.game.cards, self.names, seat)

    def advise(self, question: Json, options: Sequence[str], picked: str, seat: int) -> Advice:
        return advice.advise(question, picked, self.game.cards, self.names, seat)

    def hand_line(self, view: Json) -> Content:
        return Content(" ").join(Content.styled(card, COLOURS[self.game.cards[card].kind]) for card in view["hand"])

    def action_words(self, action: str) -> str:
        verb, _, target = action.partition(":")
        return f"{target} ({describe_card(self.game.cards[target])})" if verb == "play" else f"{verb} {target}"

    def verdict(self, record: MatchRecord, last: Frame) -> list[str]:
        return verdict.explain(record, last.view, self.names)
