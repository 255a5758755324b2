"""A round in plain words, with the reason for every amount."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textual.content import Content

from arena.base.plain_text import counted
from arena.model.playback import Frame
from arena.tui.games.honey.faces import Play, latest_reveal
from arena.tui.palette import GREEN, MUTED, VIOLET
from engine.game import Json
from engine.honey.cards import Card
from engine.honey.narration import describe_card
from engine.honey.position import FULL_BELLY, SWARMS_TO_END

_GOAL = (
    f"Be first to {SWARMS_TO_END} swarms. Whenever anyone plays a swarm card, the player with the most honey + "
    "experience wins one. First, everyone draws a hand."
)


def latest_round(
    frames: Sequence[Frame], cards: Mapping[str, Card], names: Sequence[str], seat: int | None
) -> list[Content]:
    start, plays = latest_reveal(frames, cards)
    teller = _Teller(cards, names, seat, plays)
    lines = [] if plays else [Content.styled(_GOAL, "bold")]
    if plays and len(frames[start - 1].view["hand"]) == 1:
        lines.append(Content.styled("With only a swarm card in hand, there was no choice.", MUTED))
    return lines + [line for frame in frames[start:] for event in frame.events for line in teller.tell(event)]


@dataclass
class _Teller:
    cards: Mapping[str, Card]
    names: Sequence[str]
    viewer: int | None
    plays: list[Play]
    _drawing: set[int] = field(default_factory=set)

    def tell(self, event: Json) -> list[Content]:
        match event:
            case {"type": "reveal"}:
                return [Content.styled(f"Round {event['round']}: the cards are revealed.", "bold")]
            case {"type": "gain", "seat": seat, "cause": "card"}:
                return [Content(f"{self._who(seat, 'gain')} {self._sum(seat, 'honey')}.")]
            case {"type": "gain", "seat": seat, "cause": "gift"}:
                return [Content(f"{self._who(seat, 'get')} 1 honey from a neighbour's gift.")]
            case {"type": "gain", "seat": seat}:
                return [Content(f"{self._who(seat, 'take')} 1 honey as consolation.")]
            case {"type": "eat", "seat": seat}:
                eats = self._who(seat, "eat")
                return [Content.styled(f"{eats} at {FULL_BELLY} honey or more: all of it becomes 1 experience.", GREEN)]
            case {"type": "swarm", "winners": winners}:
                return [Content.styled(self._swarm(event["card"], winners), f"bold {VIOLET}")]
        return self._draw(event)

    def _who(self, seat: int, verb: str) -> str:
        return f"You {verb}" if seat == self.viewer else f"{self.names[seat]} {verb}s"

    def _sum(self, seat: int, unit: str) -> str:
        play, mine = self.plays[seat], seat == self.viewer
        reasons = []
        for side, kind, extra in play.hits():
            neighbour = (seat + (1 if side == "left" else -1)) % len(self.names)
            if side == "previous":
                reasons.append(f"+{extra} for playing {kind} last round")
            else:
                who = "you" if neighbour == self.viewer else self.names[neighbour]
                who = f"your {side} neighbour" if mine and len(self.names) > 2 else who
                reasons.append(f"+{extra} because {who} played {kind}")
        total = f"{play.amount} honey" if unit == "honey" else counted(play.amount, unit)
        return f"{total}: {play.card.base}, {', '.join(reasons)}" if reasons else total

    def _draw(self, event: Json) -> list[Content]:
        seat, lines = event["seat"], []
        kind = self.plays[seat].card.kind if self.plays else None
        if kind == "research" and seat not in self._drawing:
            self._drawing.add(seat)
            lines.append(Content(f"{self._who(seat, 'draw')} {self._sum(seat, 'card')}."))
        card = f"{event['card']} ({describe_card(self.cards[event['card']])})" if "card" in event else None
        why = " as consolation" if kind == "swarm" else ""
        return [
            *lines,
            Content.styled(f"{self._who(seat, 'take')} {card or 'a ' + event['deck'] + ' card'}{why}.", MUTED),
        ]

    def _swarm(self, card: str, winners: list[int]) -> str:
        calls = self._who(next(seat for seat, play in enumerate(self.plays) if play.card.id == card), "call")
        if not winners:
            return f"{calls} a swarm, but nobody has honey or experience."
        who = " and ".join("you" if seat == self.viewer else self.names[seat] for seat in winners)
        return f"{calls} a swarm. It goes to {who}, for the most honey + experience, and takes that honey."
