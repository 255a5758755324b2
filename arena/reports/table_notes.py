"""The sentences that stand beside a table of ratings. The terminal, the dashboard and the pages all use these."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.base.plain_text import counted, plain
from ladder.notes import Contradiction, Contradictions, Notes
from ladder.standing import PLACED_MATCHES, Standing

_CONTRADICTIONS_TOLD = 3
PROVISIONAL = (
    "A provisional rating rests on too little to take a place. "
    f"It needs at least {PLACED_MATCHES} matches, and enough against well-known bots."
)
UNLINKED = "No chain of matches links the groups of bots, so their ratings cannot be compared."


class Sentence(NamedTuple):
    """A sentence whose names are kept apart from its words, so that a page can make links of them."""

    pattern: str
    bot: str = ""
    rival: str = ""
    # It is an item in a list that an earlier sentence opens.
    listed: bool = False

    def __str__(self) -> str:
        words = self.pattern.format(bot=plain(self.bot), rival=plain(self.rival))
        return f"- {words}" if self.listed else words


def is_anchor(standing: Standing) -> bool:
    """Every interval is measured from the anchor, so the anchor's own is the only one with no width."""
    return standing.low == standing.high


def has_unlinked_groups(standings: Sequence[Standing]) -> bool:
    return any((each.group or 0) > 1 for each in standings)


def sentences_beside(standings: Sequence[Standing], notes: Notes) -> list[Sentence]:
    """All that a reader of the whole table should know."""
    sentences = about_freeze(notes)
    if notes.rules_changed_after is not None:
        changed = f"The cards or the mode were changed after match {notes.rules_changed_after:,}"
        sentences.append(Sentence(f"{changed}. Matches under the old rules and the new are rated together."))
    if has_unlinked_groups(standings):
        sentences.append(Sentence(UNLINKED))
    if any(each.provisional for each in standings):
        sentences.append(Sentence(PROVISIONAL))
    sentences += about_anchor(standings)
    return sentences + about_contradictions(notes.contradictions)


def sentences_about(standing: Standing, notes: Notes) -> list[Sentence]:
    """All that a reader of the page of one bot should know."""
    sentences = about_freeze(notes)
    if (standing.group or 0) > 1:
        sentences.append(
            Sentence("No chain of matches links it to the largest group, so it cannot be compared with those.")
        )
    if standing.provisional:
        sentences.append(Sentence(PROVISIONAL))
    return sentences + about_anchor([standing]) + about_own_pairs({standing.bot}, notes.contradictions)


def about_freeze(notes: Notes) -> list[Sentence]:
    if notes.freeze is None:
        return []
    if notes.freeze == "closing":
        return [Sentence("Being frozen: entries are closed, and fresh matches will decide the table.")]
    basis = f"this table rests on the {counted(notes.rated_matches, 'match')} played since entries closed"
    opening = f"Frozen: {basis}." if notes.freeze == "done" else f"Being frozen: {basis}, and more are to come."
    return [Sentence(f"{opening} A bot that played in none of them takes no place.")]


def about_anchor(standings: Sequence[Standing]) -> list[Sentence]:
    return [
        Sentence(f"{{bot}} is the anchor, fixed at {each.elo:.0f}. The others' intervals include its doubt.", each.bot)
        for each in standings
        if is_anchor(each)
    ]


def about_contradictions(found: Contradictions) -> list[Sentence]:
    """Names the pairs of bots whose own results least agree with their ratings."""
    if not found.total:
        return []
    told = found.largest[:_CONTRADICTIONS_TOLD]
    pairs = counted(found.total, "pair")
    sentences = [Sentence(f"Head-to-head results contradict the ratings beyond chance for {pairs}:")]
    sentences += map(_about_pair, told)
    if found.total > len(told):
        sentences.append(
            Sentence(f"The gap is smaller for {counted(found.total - len(told), 'more pair')}.", listed=True)
        )
    return sentences


def about_own_pairs(bots: Collection[str], found: Contradictions) -> list[Sentence]:
    own = [pair for pair in found.largest if pair.bot in bots or pair.rival in bots]
    return [_about_pair(pair)._replace(listed=False) for pair in own[:_CONTRADICTIONS_TOLD]]


def _about_pair(pair: Contradiction) -> Sentence:
    pattern = (
        f"{{bot}} scores {pair.score:.0%} against {{rival}} in {counted(pair.matches, 'match')}; "
        f"the ratings expect {pair.expected:.0%}."
    )
    return Sentence(pattern, pair.bot, pair.rival, listed=True)
