"""A round in plain words, with the reason for every amount."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textual.content import Content

from arena.base.plain_text import counted
from arena.model.playback import Frame
from arena.tui.games.honey.faces import Bonus, Play, latest_reveal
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
    """Tells everything since the latest reveal, or the goal and the set-up if there has been none."""
    start, plays = latest_reveal(frames, cards)
    narrator = _Narrator(cards, names, seat, plays)
    lines = []
    if not plays:
        lines.append(Content.styled(_GOAL, "bold"))
    elif len(frames[start - 1].view["hand"]) == 1:
        lines.append(Content.styled("With only a swarm card in hand, there was no choice.", MUTED))
    for frame in frames[start:]:
        for event in frame.events:
            lines += narrator.tell(event)
    return lines


@dataclass
class _Narrator:
    """Puts the events of one round into words. It calls the viewer "you"."""

    cards: Mapping[str, Card]
    names: Sequence[str]
    viewer: int | None
    plays: list[Play]
    # The seats whose number of draws has been explained.
    _drawing: set[int] = field(default_factory=set)

    def tell(self, event: Json) -> list[Content]:
        match event:
            case {"type": "reveal"}:
                return [Content.styled(f"Round {event['round']}: the cards are revealed.", "bold")]
            case {"type": "gain", "seat": seat, "cause": "card"}:
                return [Content(f"{self._who(seat, 'gain')} {self._amount_and_reasons(seat, 'honey')}.")]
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
        """Starts a sentence, as in "You gain" or "Ann gains"."""
        return f"You {verb}" if seat == self.viewer else f"{self.names[seat]} {verb}s"

    def _amount_and_reasons(self, seat: int, unit: str) -> str:
        """Says what the seat's card gives, such as "5 honey: 3, +2 because you played swarm"."""
        play = self.plays[seat]
        total = f"{play.amount} honey" if unit == "honey" else counted(play.amount, unit)
        reasons = [self._reason(seat, bonus) for bonus in play.hits()]
        return f"{total}: {play.card.base}, {', '.join(reasons)}" if reasons else total

    def _reason(self, seat: int, bonus: Bonus) -> str:
        if bonus.side == "previous":
            return f"+{bonus.extra} for playing {bonus.kind} last round"
        if seat == self.viewer and len(self.names) > 2:
            who = f"your {bonus.side} neighbour"
        else:
            step = 1 if bonus.side == "left" else -1
            who = self._name_or_you((seat + step) % len(self.names))
        return f"+{bonus.extra} because {who} played {bonus.kind}"

    def _name_or_you(self, seat: int) -> str:
        return "you" if seat == self.viewer else self.names[seat]

    def _draw(self, event: Json) -> list[Content]:
        """Tells of one drawn card. Before a research card's first draw, it says how many there will be."""
        seat = event["seat"]
        played_kind = self.plays[seat].card.kind if self.plays else None
        lines = []
        if played_kind == "research" and seat not in self._drawing:
            self._drawing.add(seat)
            lines.append(Content(f"{self._who(seat, 'draw')} {self._amount_and_reasons(seat, 'card')}."))
        drawn = f"a {event['deck']} card"
        if "card" in event:
            drawn = f"{event['card']} ({describe_card(self.cards[event['card']])})"
        why = " as consolation" if played_kind == "swarm" else ""
        lines.append(Content.styled(f"{self._who(seat, 'take')} {drawn}{why}.", MUTED))
        return lines

    def _swarm(self, card: str, winners: list[int]) -> str:
        caller = next(seat for seat, play in enumerate(self.plays) if play.card.id == card)
        calls = self._who(caller, "call")
        if not winners:
            return f"{calls} a swarm, but nobody has honey or experience."
        who = " and ".join(map(self._name_or_you, winners))
        return f"{calls} a swarm. It goes to {who}, for the most honey + experience, and takes that honey."
