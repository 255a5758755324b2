"""The board, unrolled: a column for each arc, and monsters walk down from the forest to the castle."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.content import Content

from arena.model.playback import Frame
from arena.tui.games.look import TableView
from arena.tui.palette import GOLD, MUTED, RED
from engine.game import Json
from engine.siege.board import next_space
from engine.siege.box import ARCS, RINGS, colour_of
from engine.siege.game import Siege
from engine.siege.position import FALLEN_WALL, FORTIFIED, WALL, Monster

_LABEL = len("swordsman")
_WALL_LINES = {FALLEN_WALL: " ", WALL: "━", FORTIFIED: "═"}
_WIDEST_CELL = 23
# A monster needs at least a letter, its health and a space.
_NARROWEST_MONSTER = 3


class Structure(NamedTuple):
    """The "wall" or the "tower" of one arc."""

    kind: str
    arc: int


def threats(view: Json) -> set[Structure]:
    """Finds the walls and towers that the next move of the monsters would bring down."""
    found = set()
    for monster in view["monsters"]:
        ring, arc = next_space(Monster(monster["id"], monster["ring"], monster["arc"], monster["health"]))
        if ring != "castle" or monster["stopped"]:
            continue
        if monster["ring"] != "castle" and view["walls"][arc - 1] != FALLEN_WALL:
            found.add(Structure("wall", arc))
        elif view["towers"][arc - 1]:
            found.add(Structure("tower", arc))
    return found


def _centred(text: Content, width: int) -> Content:
    return text.pad_left(max(0, width - text.cell_length) // 2).truncate(width, pad=True)


def _row(label: str, cells: Sequence[Content], width: int, tinted: bool) -> Content:
    """Lays out a label and a cell for each arc. A tinted row has each arc's colour behind its cell."""
    parts = [Content.styled(label.rjust(_LABEL), MUTED)]
    for arc, cell in zip(ARCS, cells, strict=True):
        fitted = _centred(cell, width)
        parts.append(fitted.stylize_before(f"on ${colour_of(arc)} 13%") if tinted else fitted)
    return Content(" ").join(parts)


class Board(TableView):
    """Draws the rings, the walls, the castle and the players as nine lines of text."""

    DEFAULT_CSS = "Board { height: 9; text-wrap: nowrap; }"

    def __init__(self, game: Siege, names: Sequence[str]) -> None:
        super().__init__()
        self._box = game.box
        self._names = names
        self._view: Json | None = None
        self._seat: int | None = None
        self._lit: Collection[str] = ()

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        self._view = frames[-1].view
        self._seat = seat
        self.refresh()

    def light(self, things: Collection[str]) -> None:
        self._lit = things
        self.refresh()

    def render(self) -> Content:
        view = self._view
        if not view:
            return Content("")
        width = max(4, min(_WIDEST_CELL, (self.size.width - _LABEL) // 6 - 1))
        danger = threats(view)

        headings = [Content.styled(f"{arc} {colour_of(arc)}", f"bold ${colour_of(arc)}") for arc in ARCS]
        rows = [_row("", headings, width, tinted=False)]
        for ring in RINGS[:-1]:
            spaces = [self._space(view, ring, arc, width) for arc in ARCS]
            rows.append(_row(ring, spaces, width, tinted=True))
        walls = [self._wall(view, arc, width, Structure("wall", arc) in danger) for arc in ARCS]
        rows.append(_row("wall", walls, width, tinted=False))
        castle = [self._castle(view, arc, width, Structure("tower", arc) in danger) for arc in ARCS]
        rows.append(_row("castle", castle, width, tinted=True))
        rows += self._players(view, rows[0].cell_length)
        return Content("\n").join(_centred(row, self.size.width) for row in rows)

    def _space(self, view: Json, ring: str, arc: int, width: int) -> Content:
        """Draws one space. Names shrink as it fills, and the monsters that do not fit are counted, as in "+2"."""
        here = [monster for monster in view["monsters"] if monster["ring"] == ring and monster["arc"] == arc]
        if not here:
            if f"space:{ring}:{arc}" in self._lit:
                return Content.styled(" › here ", f"bold reverse {GOLD}")
            return Content.styled("·", MUTED)
        # Targets come first, so that they are never the ones left out.
        here.sort(key=lambda monster: not self._is_lit(monster))
        shown = here
        # The last monster needs no space after it.
        free = width + 1
        if len(here) > free // _NARROWEST_MONSTER:
            free -= len(" +2")
            shown = here[: max(1, free // _NARROWEST_MONSTER)]
        parts = [self._monster(monster, free // len(shown) - 1) for monster in shown]
        if len(shown) < len(here):
            parts.append(Content(f"+{len(here) - len(shown)}"))
        return Content(" ").join(parts)

    def _is_lit(self, monster: Json) -> bool:
        return f"monster:{monster['id']}" in self._lit

    def _monster(self, monster: Json, room: int) -> Content:
        """Draws a monster's name and health. A stopped monster has a z, and a target has an arrow."""
        arrow = "›" if self._is_lit(monster) else ""
        gap = " " if room > 5 else ""
        asleep = "z" if monster["stopped"] else ""
        health = f"{gap}{monster['health']}{asleep}"
        letters = max(0, room - len(health) - len(arrow))
        name = self._box.monsters[monster["id"]].name
        if len(name) > letters:
            name = name.split()[-1]
        drawn = Content.assemble(arrow, Content(name).truncate(letters), (health, "bold"))
        return drawn.stylize(f"reverse {GOLD}") if arrow else drawn

    def _wall(self, view: Json, arc: int, width: int, threatened: bool) -> Content:
        state = view["walls"][arc - 1]
        line = _WALL_LINES[state]
        if f"wall:{arc}" in self._lit:
            return Content.styled(" › here ".center(width, line), f"bold reverse {GOLD}")
        if threatened:
            return Content.styled(" next! ".center(width, line), f"bold {RED}")
        return Content.styled("gap", MUTED) if state == FALLEN_WALL else Content(line * width)

    def _castle(self, view: Json, arc: int, width: int, threatened: bool) -> Content:
        if not view["towers"][arc - 1]:
            return self._space(view, "castle", arc, width)
        return Content.styled("▙▟ next!", f"bold {RED}") if threatened else Content("▙▟ tower")

    def _players(self, view: Json, width: int) -> list[Content]:
        """Returns the two lines under the board, with a column for each seat."""
        room = min(26, width // len(self._names))
        top = [_centred(self._name_and_score(view, seat, room), room) for seat in range(len(self._names))]
        bottom = [_centred(self._character_and_hand(player, room), room) for player in view["players"]]
        return [Content("").join(top), Content("").join(bottom)]

    def _name_and_score(self, view: Json, seat: int, room: int) -> Content:
        score = f" {view['players'][seat]['score']}"
        if room > 16:
            score += " pts"
        name = Content("You" if seat == self._seat else self._names[seat])
        name = name.truncate(max(1, room - len(score) - 2), ellipsis=True)
        line = Content.assemble(name, (score, f"bold {GOLD}"))
        return Content.assemble("►", line).stylize("bold") if seat == view["active"] else line

    def _character_and_hand(self, player: Json, room: int) -> Content:
        holds = "{castle}c {treasure}t".format(**player["holds"])
        role = Content("")
        if player["character"]:
            role = Content(self._box.characters[player["character"]].name + " ")
        if role.cell_length + len(holds) >= room:
            role = role.truncate(max(0, room - len(holds) - 2)) + " "
        return (role + holds).stylize(MUTED)
