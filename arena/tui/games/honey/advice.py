"""What a choice would bring, for a person who has not read the rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from arena.base.plain_text import counted
from arena.tui.games.honey.faces import COLOURS
from arena.tui.games.look import Advice
from arena.tui.palette import GREEN, MUTED
from engine.game import Json
from engine.honey.cards import KINDS, Card
from engine.honey.position import FULL_BELLY

_NAME_WIDTH = 12
_PURPOSES = {"honey": "honey you gain", "research": "cards you draw", "swarm": "call a swarm"}


class _Option(NamedTuple):
    """The words for an action that plays no card. The label is filled in with the sizes of the decks."""

    label: str
    about: str


_OPTIONS = {
    "draw:honey": _Option("A honey card ({honey} left)", "Honey cards gain honey, and the most honey wins a swarm."),
    "draw:research": _Option(
        "A research card ({research} left)",
        "Research cards draw more cards. Always keep one, or your hand runs dry.",
    ),
    "take:honey": _Option("1 honey", "You called a swarm and did not win it, so you get one of these."),
}


def advise(question: Json, picked: str, cards: Mapping[str, Card], names: Sequence[str], seat: int) -> Advice:
    """Explains the picked action of a question, which is an `act` message."""
    view = question["view"]
    if question["decision"] != "play":
        title = f"Draw {counted(view['draws_left'], 'card')}" if question["decision"] == "draw" else "Your consolation"
        labels = [_OPTIONS[action].label.format(**view["decks"]) for action in question["legal"]]
        return Advice(title, labels, Content.styled(f"\n{_OPTIONS[picked].about}", MUTED))
    card = cards[picked.removeprefix("play:")]
    if card.kind == "swarm":
        lines = _about_swarm(view, names, seat)
    else:
        yields = _Yields(card, view["players"][seat])
        lines = [*yields.by_neighbours(names, seat), *yields.notes()]
    return Advice(f"Play a card: {_PURPOSES[card.kind]}", [], Content("\n").join(lines))


def _about_swarm(view: Json, names: Sequence[str], seat: int) -> list[Content]:
    totals = [player["honey"] + player["experience"] for player in view["players"]]
    rivals = [other for other in range(len(names)) if other != seat]
    rival = max(rivals, key=totals.__getitem__)
    return [
        Content("After the other cards, the most honey + experience wins a swarm."),
        Content.styled(f"Now: you {totals[seat]}, {names[rival]} {totals[rival]}.", "bold"),
        Content.styled("If you lose, take 1 honey or a card. This card comes back to you.", MUTED),
    ]


class _Yields:
    """Shows what a honey or research card gives, for each kind of card that the neighbours might play."""

    def __init__(self, card: Card, player: Json) -> None:
        self._card = card
        self._player = player
        # Whether any amount shown so far has a star, which the notes must then explain.
        self._has_star = False

    def by_neighbours(self, names: Sequence[str], seat: int) -> list[Content]:
        card = self._card
        left = Content(names[(seat + 1) % len(names)]).truncate(_NAME_WIDTH, ellipsis=True)
        right = Content(names[(seat - 1) % len(names)]).truncate(_NAME_WIDTH, ellipsis=True)
        if not (card.left or card.right):
            return [self._amount("", "") + " whatever your neighbours play"]
        if len(names) == 2:
            return [self._amount(kind, kind) + _if_plays(left, kind) for kind in KINDS]
        if not card.right:
            return [self._amount(kind, "") + _if_plays(left + " (left)", kind) for kind in KINDS]
        if not card.left:
            return [self._amount("", kind) + _if_plays(right + " (right)", kind) for kind in KINDS]
        return self._grid(left, right)

    def _grid(self, left: Content, right: Content) -> list[Content]:
        """Makes a row for each kind that the left neighbour may play, and a column for each of the right one's."""
        lines = [
            Content.assemble(("↓ ", MUTED), left.truncate(9, pad=True), " ", right, (" →", MUTED)),
            Content.styled(" " * 11 + "honey research swarm", MUTED),
        ]
        for left_kind in KINDS:
            amounts = [self._amount(left_kind, right_kind) for right_kind in KINDS]
            lines.append(Content.styled(f"{left_kind:13}", MUTED) + Content("      ").join(amounts))
        return lines

    def _amount(self, left_kind: str, right_kind: str) -> Content:
        """Shows one amount, with a star if it would fill the belly."""
        amount = self._card.amount(left_kind, right_kind, self._player["previous"])
        mark = " "
        if self._card.kind == "honey" and self._player["honey"] + amount >= FULL_BELLY:
            mark = "*"
            self._has_star = True
        return Content.styled(f"{amount}{mark}", f"bold {COLOURS[self._card.kind]}")

    def notes(self) -> list[Content]:
        """Explains the star, the gift and the bonus for the last round's card. Call it after `by_neighbours`."""
        notes = []
        if self._has_star:
            notes.append(f"* {FULL_BELLY} honey is eaten, for 1 exp.")
        if self._card.gift:
            notes.append("Gift: 1 honey to each side.")
        for kind, extra in self._card.previous.items():
            status = "counted" if kind == self._player["previous"] else "not now"
            notes.append(f"↺ +{extra} after {kind}: {status}.")
        return [Content.styled(note, GREEN) for note in notes]


def _if_plays(name: Content, kind: str) -> Content:
    return Content.assemble(" if ", name, f" plays {kind}")
