"""What a choice would bring, for a person who has not read the rules."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from arena.base.plain_text import counted
from arena.tui.games.honey.faces import COLOURS
from arena.tui.games.look import Advice
from arena.tui.palette import GREEN, MUTED
from engine.game import Json
from engine.honey.cards import KINDS, Card
from engine.honey.position import FULL_BELLY

_NAME_WIDTH = 12
_OPTIONS = {
    "draw:honey": ("A honey card ({honey} left)", "Honey cards gain honey, and the most honey wins a swarm."),
    "draw:research": (
        "A research card ({research} left)",
        "Research cards draw more cards. Always keep one, or your hand runs dry.",
    ),
    "take:honey": ("1 honey", "You called a swarm and did not win it, so you get one of these."),
}


def advise(question: Json, picked: str, cards: Mapping[str, Card], names: Sequence[str], seat: int) -> Advice:
    view = question["view"]
    if question["decision"] != "play":
        title = f"Draw {counted(view['draws_left'], 'card')}" if question["decision"] == "draw" else "Your consolation"
        options = [_OPTIONS[action][0].format(**view["decks"]) for action in question["legal"]]
        return Advice(title, options, Content.styled(f"\n{_OPTIONS[picked][1]}", MUTED))
    card = cards[picked.removeprefix("play:")]
    lines = _about_swarm(view, names, seat) if card.kind == "swarm" else _yields(card, view, names, seat)
    what = {"honey": "honey you gain", "research": "cards you draw", "swarm": "call a swarm"}[card.kind]
    return Advice(f"Play a card: {what}", [], Content("\n").join(lines))


def _about_swarm(view: Json, names: Sequence[str], seat: int) -> list[Content]:
    totals = [player["honey"] + player["experience"] for player in view["players"]]
    rival = max((other for other in range(len(names)) if other != seat), key=totals.__getitem__)
    return [
        Content("After the other cards, the most honey + experience wins a swarm."),
        Content.styled(f"Now: you {totals[seat]}, {names[rival]} {totals[rival]}.", "bold"),
        Content.styled("If you lose, take 1 honey or a card. This card comes back to you.", MUTED),
    ]


def _yields(card: Card, view: Json, names: Sequence[str], seat: int) -> list[Content]:
    me = view["players"][seat]
    left, right = (Content(names[(seat + step) % len(names)]).truncate(_NAME_WIDTH, ellipsis=True) for step in (1, -1))
    eats = False

    def amount(left_kind: str, right_kind: str) -> Content:
        nonlocal eats
        value = card.amount(left_kind, right_kind, me["previous"])
        full = card.kind == "honey" and me["honey"] + value >= FULL_BELLY
        eats |= full
        return Content.styled(f"{value}{'*' if full else ' '}", f"bold {COLOURS[card.kind]}")

    def by_kind(name: Content, amounts: list[Content]) -> list[Content]:
        return [
            amount + Content.assemble(" if ", name, f" plays {kind}")
            for kind, amount in zip(KINDS, amounts, strict=True)
        ]

    if not (card.left or card.right):
        lines = [amount("", "") + " whatever your neighbours play"]
    elif len(names) == 2:
        lines = by_kind(left, [amount(kind, kind) for kind in KINDS])
    elif not card.right:
        lines = by_kind(left + " (left)", [amount(kind, "") for kind in KINDS])
    elif not card.left:
        lines = by_kind(right + " (right)", [amount("", kind) for kind in KINDS])
    else:
        lines = [Content.assemble(("↓ ", MUTED), left.truncate(9, pad=True), " ", right, (" →", MUTED))]
        lines += [Content.styled(" " * 11 + "honey research swarm", MUTED)]
        lines += [
            Content.styled(f"{kind:13}", MUTED) + Content("      ").join(amount(kind, other) for other in KINDS)
            for kind in KINDS
        ]
    notes = [f"* {FULL_BELLY} honey is eaten, for 1 exp."] * eats + ["Gift: 1 honey to each side."] * card.gift
    for kind, extra in card.previous.items():
        notes.append(f"↺ +{extra} after {kind}: {'counted' if kind == me['previous'] else 'not now'}.")
    return [*lines, *(Content.styled(note, GREEN) for note in notes)]
