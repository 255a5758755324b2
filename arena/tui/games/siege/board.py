"""The board, unrolled: a column for each arc, and monsters walk down from the forest to the castle."""

from collections.abc import Collection, Sequence

from textual.content import Content

from arena.model.playback import Frame
from arena.tui.games.look import TableView
from arena.tui.palette import GOLD, MUTED, RED
from engine.game import Json
from engine.siege.board import next_space
from engine.siege.box import ARCS, RINGS, colour_of
from engine.siege.game import Siege
from engine.siege.position import FALLEN_WALL, FORTIFIED, Monster

_LABEL = len("swordsman")
_WIDEST_CELL = 23


def threats(view: Json) -> set[tuple[str, int]]:
    """The walls and towers that the next move of the monsters would bring down."""
    found = set()
    for each in view["monsters"]:
        ring, arc = next_space(Monster(each["id"], each["ring"], each["arc"], each["health"]))
        if ring == "castle" and not each["stopped"]:
            if each["ring"] != "castle" and view["walls"][arc - 1] != FALLEN_WALL:
                found.add(("wall", arc))
            elif view["towers"][arc - 1]:
                found.add(("tower", arc))
    return found


def _centred(text: Content, width: int) -> Content:
    return text.pad_left(max(0, width - text.cell_length) // 2).truncate(width, pad=True)


class Board(TableView):
    DEFAULT_CSS = "Board { height: 9; text-wrap: nowrap; }"

    def __init__(self, game: Siege, names: Sequence[str]) -> None:
        super().__init__()
        self._box, self._names = game.box, names
        self._view: Json | None = None
        self._seat: int | None = None
        self._lit: Collection[str] = ()

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        self._view, self._seat = frames[-1].view, seat
        self.refresh()

    def light(self, things: Collection[str]) -> None:
        self._lit = things
        self.refresh()

    def render(self) -> Content:
        if not (view := self._view):
            return Content("")
        width = max(4, min(_WIDEST_CELL, (self.size.width - _LABEL) // 6 - 1))
        danger = threats(view)

        def row(label: str, cells: list[Content], tint: bool = True) -> Content:
            fitted = [_centred(cell, width) for cell in cells]
            if tint:
                fitted = [cell.stylize_before(f"on ${colour_of(arc)} 13%") for arc, cell in enumerate(fitted, 1)]
            return Content(" ").join([Content.styled(label.rjust(_LABEL), MUTED), *fitted])

        rows = [row("", [Content.styled(f"{arc} {colour_of(arc)}", f"bold ${colour_of(arc)}") for arc in ARCS], False)]
        rows += [row(ring, [self._space(view, ring, arc, width) for arc in ARCS]) for ring in RINGS[:-1]]
        rows.append(row("wall", [self._wall(view, arc, width, ("wall", arc) in danger) for arc in ARCS], False))
        rows.append(row("castle", [self._castle(view, arc, width, ("tower", arc) in danger) for arc in ARCS]))
        rows += self._players(view, rows[0].cell_length)
        return Content("\n").join(_centred(each, self.size.width) for each in rows)

    def _space(self, view: Json, ring: str, arc: int, width: int) -> Content:
        """Names shrink as the space fills. A stopped monster has a z, and a target an arrow."""
        here = [monster for monster in view["monsters"] if (monster["ring"], monster["arc"]) == (ring, arc)]
        if not here:
            lit = f"space:{ring}:{arc}" in self._lit
            return Content.styled(" › here " if lit else "·", f"bold reverse {GOLD}" if lit else MUTED)
        here.sort(key=lambda monster: f"monster:{monster['id']}" not in self._lit)
        shown = here if len(here) <= (width + 1) // 3 else here[: max(1, (width - 2) // 3)]
        room = (width + 1 - 3 * (len(shown) < len(here))) // len(shown) - 1
        parts = []
        for monster in shown:
            lit, name = f"monster:{monster['id']}" in self._lit, self._box.monsters[monster["id"]].name
            health = f"{' ' * (room > 5)}{monster['health']}{'z' * monster['stopped']}"
            letters = max(0, room - len(health) - lit)
            label = Content(name if len(name) <= letters else name.split()[-1]).truncate(letters)
            part = Content.assemble("›" * lit, label, (health, "bold"))
            parts.append(part.stylize(f"reverse {GOLD}") if lit else part)
        return Content(" ").join([*parts, *[Content(f"+{len(here) - len(shown)}")] * (len(shown) < len(here))])

    def _wall(self, view: Json, arc: int, width: int, threatened: bool) -> Content:
        state = view["walls"][arc - 1]
        line = "═" if state == FORTIFIED else " " if state == FALLEN_WALL else "━"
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
        room, top, bottom = min(26, width // len(self._names)), [], []
        for number, player in enumerate(view["players"]):
            active = number == view["active"]
            score = f" {player['score']}" + " pts" * (room > 16)
            name = Content("You" if number == self._seat else self._names[number])
            name = name.truncate(max(1, room - len(score) - 2), ellipsis=True)
            top.append(Content.assemble("►" * active, name, (score, f"bold {GOLD}")).stylize("bold" if active else ""))
            holds = "{castle}c {treasure}t".format(**player["holds"])
            role = Content(self._box.characters[player["character"]].name + " " if player["character"] else "")
            role = role if role.cell_length + len(holds) < room else role.truncate(max(0, room - len(holds) - 2)) + " "
            bottom.append((role + holds).stylize(MUTED))
        return [Content("").join(_centred(cell, room) for cell in line) for line in (top, bottom)]
