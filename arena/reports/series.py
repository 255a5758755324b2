"""The report on a series."""

from collections import Counter
from collections.abc import Callable, Sequence

from arena.plain import counted, plain
from arena.reports.terminal import milliseconds, ordinal, say, show_table
from arena.series import SeriesTotals, Totals


def show_series(totals: SeriesTotals, command_for: Callable[[str, Sequence[int]], str]) -> None:
    """`command_for` gives the command that plays one seed again with one seating."""
    places = range(1, len(totals.names) + 1)

    def finishes(each: Totals) -> list[object]:
        return [f"{each.score:.1%}", *(each.places[place] for place in places)]

    entrants = list(zip(totals.names, totals.by_entrant, strict=True))
    show_table(
        ["Bot", "Score", *map(ordinal, places), "Median move", "Worst move"],
        [
            [name, *finishes(own), milliseconds(own.times.median()), milliseconds(own.times.worst)]
            for name, own in entrants
        ],
    )
    say()
    show_table(
        ["Seat", "Score", *map(ordinal, places)],
        [[seat, *finishes(own)] for seat, own in enumerate(totals.by_seat)],
        left=("Seat",),
    )
    if totals.outcomes:
        say(f"\nThe castle held in {totals.outcomes['held'] / totals.matches:.1%} of the matches.")
    meaning = "castles held" if len(totals.by_seat) == 1 else "rivals finished above, with a tie as half"
    say(f"\nScore is the share of {meaning}.", "dim")
    show_faults(totals)
    for name, own in entrants:
        if own.worst_losses:
            say(f"\nWorst losses of {name}:", "bold")
            for loss in own.worst_losses:
                say(f"  {command_for(loss.seed, loss.seating)}")


def show_faults(totals: SeriesTotals) -> None:
    for name, own in zip(totals.names, totals.by_entrant, strict=True):
        if own.examples:
            say(
                f"\nFaults of {name}: {_by_kind(own.forfeits, 'forfeit')}; {_by_kind(own.strikes, 'strike')}",
                "bold red",
            )
            for kind, (fault, seed) in own.examples.items():
                say(f"  First {kind}, with seed {plain(seed)}: {fault.detail}")


def _by_kind(counts: Counter[str], noun: str) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in counts.most_common())
    return counted(counts.total(), noun) + (f" ({kinds})" if kinds else "")
