"""How Munchkin Panic looks and reads."""

from collections.abc import Sequence
from pathlib import Path

from textual.content import Content

from arena.base.plain_text import counted
from arena.model.match import MatchRecord
from arena.model.playback import Frame
from arena.tui.games.look import Advice, HandView, Look, TableView
from arena.tui.games.places import adjacent_pairs, best_first, forfeit_lines
from arena.tui.games.plain_look import latest_events
from arena.tui.games.siege import event_frames
from arena.tui.games.siege.advice import Adviser
from arena.tui.games.siege.board import Board
from arena.tui.games.siege.hand import Hand, card_names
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
    """Tells a match in words, and makes the widgets for its board and its hands."""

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
        parts = [Content.styled("The goal\n", f"bold {GOLD}"), Content(f"{_GOALS[self.game.mode]}\n\n"), page]
        if self.game.mode == "more":
            parts.append(Content.styled("\n\nCharacters", f"bold {GOLD}"))
            for character in self.game.box.characters.values():
                parts.append(Content.assemble("\n", (character.name, "bold"), f" {describe_character(character)}."))
        return Content.assemble(*parts)

    def caption(self, frame: Frame, choosing: bool) -> str:
        return f"turn {frame.view['turn']}"

    def supplies(self, frame: Frame) -> str:
        return f"{counted(frame.view['pool'], 'token')} to come"

    def glance(self, frame: Frame) -> str:
        points = [player["score"] for player in frame.view["players"]]
        seats = sorted(range(len(points)), key=lambda seat: -points[seat])
        scores = ", ".join(f"{self.names[seat]} {points[seat]}" for seat in seats)
        return f"{counted(sum(frame.view['towers']), 'tower')}; {scores}"

    def dwell(self, frame: Frame) -> float:
        return min(2.0, sum(_SECONDS.get(event["type"], 0.35) for event in frame.events))

    def beats(self, before: Frame, frame: Frame) -> list[Frame]:
        return event_frames.split(before, frame)

    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        names = ["You" if number == seat else name for number, name in enumerate(self.names)]
        lines = [Content.styled(f"{_GOALS[self.game.mode]} Monsters walk down one ring a turn.", "bold")]
        own_character = None if seat is None else frames[0].view["players"][seat]["character"]
        if own_character:
            character = self.game.box.characters[own_character]
            lines.append(Content.styled(f"You are the {character.name}, who {describe_character(character)}.", GOLD))
        for event in latest_events(frames, _STORY_LINES):
            if event.get("health") == 0:
                continue  # The next event says that the monster died.
            style = MUTED if event["type"] in _ROUTINE else _STYLES.get(event["type"], "")
            clauses = self.game.narrate(event, names).strip().split("; ")
            lines += [Content(clause).stylize(style) for clause in clauses]
        return lines[-_STORY_LINES:]

    def menu_of(self, action: str) -> str:
        verb, *rest = action.split(":")
        if verb == "ask":
            return verb
        if verb in ("offer", "give", "space"):
            return f"{verb}:{rest[0]}"
        return action

    def advise(self, question: Json, options: Sequence[str], picked: str, seat: int) -> Advice:
        return Adviser(self.game, self.names, question, seat).advise(options, picked)

    def hand_line(self, view: Json) -> Content:
        return card_names(self.game.box, view["hand"])

    def action_words(self, action: str) -> str:
        return action.replace(":", " ")

    def verdict(self, record: MatchRecord, last: Frame) -> list[str]:
        held = record.outcome == "held"
        towers = counted(sum(last.view["towers"]), "tower")
        lines = [f"The castle held: every monster is gone, with {towers} left." if held else "The castle has fallen."]
        finishers = best_first(record, self.names)
        if self.game.mode == "standard" and not held:
            lines.append("So everyone loses, whatever their trophies.")
        elif len(finishers) > 1:
            lines.append("The most points wins. Ties go to the most trophies.")
            for ahead, behind in adjacent_pairs(finishers):
                if ahead.seat.score["points"] == behind.seat.score["points"]:
                    how = "shares the place with" if ahead.seat.rank == behind.seat.rank else "has more trophies than"
                    lines.append(f"Level on points, {ahead.name} {how} {behind.name}.")
        for name, seat, player in zip(self.names, record.seats, last.view["players"], strict=True):
            extra = seat.score["points"] - player["score"]
            if extra:
                lines.append(f"{name} adds {counted(extra, 'point')} for treasures in hand.")
        return lines + forfeit_lines(finishers)
