"""How Munchkin Panic looks and reads."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from textual.content import Content

from arena.base.plain_text import counted
from arena.model.match import MatchRecord
from arena.model.playback import Frame
from arena.tui.games.look import Advice, HandView, Look, TableView
from arena.tui.games.siege import event_frames
from arena.tui.games.siege.advice import Adviser
from arena.tui.games.siege.board import Board
from arena.tui.games.siege.hand import Hand, chips
from arena.tui.palette import GOLD, GREEN, MUTED, RED, VIOLET
from engine.game import Json
from engine.siege.game import Siege
from engine.siege.narration import describe_character

_STYLES = {"turn": "bold", "slay": GREEN, "fall": f"bold {RED}", "curse": VIOLET, "end": f"bold {GOLD}"}
_SECONDS = {"attack": 0.7, "slay": 1.0, "move": 1.0, "fall": 1.2, "curse": 1.6, "offers": 1.0, "end": 1.0}
_ROUTINE = ("draw", "discard", "shuffle")
_STORY_LINES = 30
_GOALS = {
    "solo": "Slay every monster before the last tower falls.",
    "standard": "Slay every monster before the last tower falls, or all lose. Then the most trophy points wins.",
    "more": "The most trophy points wins, whether the castle holds or falls.",
}
_SEVERAL_HIT_CARDS = "Several hit cards can make one attack, which leaves rivals no moment between them. "
_WEAKNESSES = " A character who cannot slay a monster cannot win it through help either."


class SiegeLook(Look):
    game: Siege

    def table(self) -> TableView:
        return Board(self.game, self.names)

    def hand(self) -> HandView:
        return Hand(self.game.box)

    def rules(self) -> Content:
        edition = self.game.box.edition
        text = Path(__file__).with_name("rules.txt").read_text("utf-8").rstrip()
        page = Content.from_markup(
            text.format(
                attacks=_SEVERAL_HIT_CARDS if edition.several_hit_cards else "",
                weaknesses=_WEAKNESSES if edition.weakness_binds_partners and self.game.mode == "more" else "",
            )
        )
        characters = [
            Content.assemble("\n", (each.name, "bold"), f" {describe_character(each)}.")
            for each in self.game.box.characters.values()
        ]
        more = [Content.styled("\n\nCharacters", f"bold {GOLD}"), *characters] * (self.game.mode == "more")
        return Content.assemble(("The goal\n", f"bold {GOLD}"), _GOALS[self.game.mode], "\n\n", page, *more)

    def caption(self, frame: Frame, choosing: bool) -> str:
        return f"turn {frame.view['turn']}"

    def supplies(self, frame: Frame) -> str:
        return f"{counted(frame.view['pool'], 'token')} to come"

    def glance(self, frame: Frame) -> str:
        seats = sorted(zip(self.names, frame.view["players"], strict=True), key=lambda each: -each[1]["score"])
        scores = ", ".join(f"{name} {player['score']}" for name, player in seats)
        return f"{counted(sum(frame.view['towers']), 'tower')}; {scores}"

    def dwell(self, frame: Frame) -> float:
        return min(2.0, sum(_SECONDS.get(event["type"], 0.35) for event in frame.events))

    def beats(self, before: Frame, frame: Frame) -> list[Frame]:
        return event_frames.split(before, frame)

    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        names = ["You" if number == seat else name for number, name in enumerate(self.names)]
        lines = [Content.styled(f"{_GOALS[self.game.mode]} Monsters walk down one ring a turn.", "bold")]
        if seat is not None and (name := frames[0].view["players"][seat]["character"]):
            character = self.game.box.characters[name]
            lines.append(Content.styled(f"You are the {character.name}, who {describe_character(character)}.", GOLD))
        for event in [event for frame in frames for event in frame.events][-_STORY_LINES:]:
            style = MUTED if event["type"] in _ROUTINE else _STYLES.get(event["type"], "")
            # The next event says that it died.
            if event.get("health") != 0:
                lines += [Content(part).stylize(style) for part in self.game.narrate(event, names).strip().split("; ")]
        return lines[-_STORY_LINES:]

    def menu_of(self, action: str) -> str:
        verb, *rest = action.split(":")
        return verb if verb == "ask" else f"{verb}:{rest[0]}" if verb in ("offer", "give", "space") else action

    def advise(self, question: Json, options: Sequence[str], picked: str, seat: int) -> Advice:
        return Adviser(self.game, self.names, question, seat).advise(options, picked)

    def hand_line(self, view: Json) -> Content:
        return chips(self.game.box, view["hand"])

    def action_words(self, action: str) -> str:
        return action.replace(":", " ")

    def verdict(self, record: MatchRecord, last: Frame) -> list[str]:
        held, towers = record.outcome == "held", counted(sum(last.view["towers"]), "tower")
        lines = [f"The castle held: every monster is gone, with {towers} left." if held else "The castle has fallen."]
        seats = sorted(zip(self.names, record.seats, strict=True), key=lambda each: each[1].rank)
        if self.game.mode == "standard" and not held:
            lines.append("So everyone loses, whatever their trophies.")
        elif len(seats) > 1:
            lines.append("The most points wins. Ties go to the most trophies.")
            for (name, seat), (next_name, next_seat) in pairwise(each for each in seats if not each[1].fault):
                if seat.score["points"] == next_seat.score["points"]:
                    how = "shares the place with" if seat.rank == next_seat.rank else "has more trophies than"
                    lines.append(f"Level on points, {name} {how} {next_name}.")
        for name, seat, player in zip(self.names, record.seats, last.view["players"], strict=True):
            if extra := seat.score["points"] - player["score"]:
                lines.append(f"{name} adds {counted(extra, 'point')} for treasures in hand.")
        return lines + [f"{name} forfeited ({seat.fault.kind}), and comes last." for name, seat in seats if seat.fault]
