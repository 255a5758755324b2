"""The report on a series."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from arena.base.plain_text import counted, plain
from arena.base.terminal import milliseconds, ordinal, say, show_table, warn
from arena.formats.kept_replays import REPORTED, as_argument, can_be_read_again, command_to_open, state_folder
from arena.model.match import MatchRecord
from arena.model.series import SeriesTotals, Totals
from arena.system.commands import command_line
from engine.outcomes import capitalized


def show_series(totals: SeriesTotals, command_for: Callable[[str, Sequence[int]], str]) -> None:
    """Prints the scores, the faults, and a command that opens each of the worst losses.

    `command_for` gives the command that plays one seed again with one seating, for a replay that cannot be kept.
    """
    _show_scores(totals)
    meaning = "rivals finished above, with a tie as half"
    if totals.outcomes:
        share = totals.successes / totals.matches
        say(f"\n{capitalized(totals.outcomes.succeeded)} in {share:.1%} of the matches.")
        if len(totals.by_seat) == 1:
            meaning = totals.outcomes.successes
    say(f"\nScore is the share of {meaning}.", "dim")
    show_faults(totals)
    for name, own in zip(totals.names, totals.by_entrant, strict=True):
        if own.worst_losses:
            say(f"\nWorst losses of {name}:", "bold")
        for loss in own.worst_losses:
            say(f"  {_command_to_see(loss.record) or command_for(loss.seed, loss.seating)}")


def show_way_to_report(replays: Path | None) -> None:
    """Says how to learn why a bot lost. `replays` is the file that the series was written to, if there is one."""
    if replays and can_be_read_again(replays):
        say(f"\nTo see why a bot loses: {plain(command_line(['arena', 'report', as_argument(replays)]))}")
    else:
        say("\nTo see why a bot loses, play the series with --replay FILE, and then run: arena report FILE")


def _show_scores(totals: SeriesTotals) -> None:
    """Prints one table by bot, and one by seat."""
    places = range(1, len(totals.names) + 1)
    columns = ["Score", *map(ordinal, places)]

    def finishes(each: Totals) -> list[object]:
        return [f"{each.score:.1%}", *(each.places[place] for place in places)]

    by_bot = [
        [name, *finishes(own), milliseconds(own.times.median()), milliseconds(own.times.worst)]
        for name, own in zip(totals.names, totals.by_entrant, strict=True)
    ]
    by_seat = [[seat, *finishes(own)] for seat, own in enumerate(totals.by_seat)]
    show_table(["Bot", *columns, "Median move", "Worst move"], by_bot)
    say()
    show_table(["Seat", *columns], by_seat, left=("Seat",))


def show_faults(totals: SeriesTotals) -> None:
    """Counts each bot's faults, and shows the first of each kind."""
    for name, own in zip(totals.names, totals.by_entrant, strict=True):
        if not own.examples:
            continue
        say(f"\nFaults of {name}: {_by_kind(own.forfeits, 'forfeit')}; {_by_kind(own.strikes, 'strike')}", "bold red")
        for kind, (fault, record) in own.examples.items():
            say(f"  First {kind}, with seed {plain(record.seed)}: {fault.detail}")
            command = _command_to_see(record)
            if command:
                say(f"    {command}")


def _command_to_see(record: MatchRecord) -> str | None:
    """Keeps the replay, and returns the command that opens it. None if it could not be kept."""
    try:
        return command_to_open(REPORTED.keep(record))
    except OSError as error:
        warn(
            f"The replay of match {record.match} could not be kept in {state_folder(REPORTED.name)}: {error.strerror}."
        )
        return None


def _by_kind(counts: Counter[str], noun: str) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in counts.most_common())
    return counted(counts.total(), noun) + (f" ({kinds})" if kinds else "")
