"""The review of a match, as text: each seat's chance of winning along the way, and its costliest choices."""

import math
from collections.abc import Sequence
from itertools import groupby

from arena.base.plain_text import counted, plain
from arena.base.terminal import say
from arena.formats.kept_replays import ReplayPlace
from arena.model.match import MatchRecord
from arena.model.review import Choice, CostlyChoice, SeatReview
from arena.reports.match import place_in_words
from engine.outcomes import capitalized

_MISTAKES_SHOWN = 3
_MOST_CHART_LINES = 30
_BAR_WIDTH = 25
_NOTE_CHARS = 200


def show_review(record: MatchRecord, reviews: Sequence[SeatReview], place: ReplayPlace) -> None:
    """Prints the reviews of some seats. `place` is where the reader can open the match."""
    say(f"{record.ruleset.load().title}, match {plain(record.match)}", "bold")
    for review in reviews:
        finish = place_in_words(review.rank, record.lost_by_all and not review.forfeit)
        say(f"\n{plain(review.bot)} (seat {review.seat}): {finish}", "bold")
        shown = review.costliest()[:_MISTAKES_SHOWN]
        _show_chart(review, shown)
        for remark in _remarks(record, review):
            say(remark)
        _show_mistakes(review, shown, place)
    say(f"\n{how_it_was_judged(reviews[0].method)}", "dim")


def how_it_was_judged(method: str) -> str:
    return (
        f"The chances come from {method}. They rest on what the seat could know, and take all players for equally "
        "good. A point is 1% of a win."
    )


def _show_chart(review: SeatReview, shown: Sequence[CostlyChoice]) -> None:
    """Prints the chance at the start of each round or turn as a bar, and marks where each listed mistake was."""
    numbers = {costly.choice.step: number for number, costly in enumerate(shown, 1)}
    stretches = _stretches(review.choices)
    width = max(len(plain(label)) for label in ["the end", *(stretch[0].moment for stretch in stretches)])

    def line(label: str, chance: float) -> str:
        return f"  {plain(label):{width}} {chance:4.0%} {'█' * round(chance * _BAR_WIDTH):{_BAR_WIDTH}}"

    lines = ["Its chance of winning:"]
    for stretch in stretches:
        marks = [f"mistake {numbers[choice.step]}" for choice in stretch if choice.step in numbers]
        lines.append(f"{line(stretch[0].moment, stretch[0].chance)} {', '.join(marks)}".rstrip())
    lines.append(line("the end", review.win).rstrip())
    say("\n".join(lines))


def _stretches(choices: Sequence[Choice]) -> list[list[Choice]]:
    """Splits the choices by their moment. In a long match, several moments share one stretch."""
    moments = [list(group) for _, group in groupby(choices, key=lambda choice: choice.moment)]
    moments_each = math.ceil(len(moments) / _MOST_CHART_LINES)
    stretches: list[list[Choice]] = []
    for index, moment in enumerate(moments):
        if index % moments_each == 0:
            stretches.append([])
        stretches[-1] += moment
    return stretches


def _remarks(record: MatchRecord, review: SeatReview) -> list[str]:
    """What the chances leave out: faults, and a change of player."""
    remarks = []
    strikes = len(record.seats[review.seat].strikes)
    if strikes:
        remarks.append(f"It took {counted(strikes, 'strike')}. A stand-in chose there, and is not judged.")
    if review.forfeit:
        remarks.append(f"It lost by a forfeit ({review.forfeit}). The stand-in that played on is not judged.")
    if record.seated_at and record.seated_at[review.seat]:
        remarks.append("It took the seat over during the match. The choices before that are not judged.")
    for number, rival in enumerate(record.seats):
        if rival.fault and number != review.seat:
            remarks.append(f"{plain(rival.bot)} (seat {number}) forfeited, which the chances do not allow for.")
    return remarks


def _show_mistakes(review: SeatReview, shown: Sequence[CostlyChoice], place: ReplayPlace) -> None:
    if not shown:
        if review.choices:
            say("\nThe judge found no choice that was clearly worse than another.")
        return
    say(f"\nThe costliest of its {counted(len(review.costliest()), 'clear mistake')}:")
    for number, costly in enumerate(shown, 1):
        cost = f"{100 * costly.mistake.cost:.0f} points"
        say(f"\n{number}. {plain(capitalized(costly.choice.moment))}, {cost}: it {plain(costly.mistake.kind)}.", "bold")
        show_mistake(costly, place.command(costly.choice.step, review.seat))


def show_mistake(costly: CostlyChoice, command: str) -> None:
    """Prints the two actions with the chance after each, and the command that opens the viewer there."""
    mistake = costly.mistake
    lines = []
    if mistake.situation:
        lines.append(f"It saw:   {mistake.situation}")
    lines.append(f"It chose: {mistake.chosen_words}, for a chance of {mistake.chance_after_chosen:.0%}")
    lines.append(f"Better:   {mistake.better_words}, for a chance of {mistake.chance_after_better:.0%}")
    if costly.choice.note:
        lines.append(f"Its note: {plain(costly.choice.note, _NOTE_CHARS)}")
    lines.append(command)
    say("\n".join(f"   {plain(line)}" for line in lines))
