"""Time odds, where each bot has a clock of its own: what the bots are then called, and the flags that ask for them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.base.durations import format_duration
from arena.model.match import Limits, SeatClock
from arena.model.program import Program
from arena.programs.naming import as_name


def named_with_clocks(programs: Sequence[Program], limits: Limits) -> list[Program]:
    """Tells apart a bot that plays with several clocks, as `mine (200ms)` and `mine (50ms)`, so each gets a rating."""
    if not limits.odds:
        return list(programs)
    clocks_of: defaultdict[str, set[SeatClock]] = defaultdict(set)
    for program, clock in zip(programs, limits.odds, strict=True):
        clocks_of[program.name].add(clock)
    banks_differ = len({clock.bank for clock in limits.odds}) > 1
    named = []
    for program, clock in zip(programs, limits.odds, strict=True):
        if len(clocks_of[program.name]) == 1 or program.is_human:
            named.append(program)
            continue
        times = format_duration(clock.move_time)
        if banks_differ:
            times += f"+{format_duration(clock.bank)}"
        named.append(replace(program, name=as_name(f"{program.name} ({times})")))
    return named


def clock_flags(limits: Limits) -> list[str]:
    """The flags that give `arena match` these move times and banks. One that has its default is left out."""
    usual = Limits()
    clocks = limits.odds or [SeatClock(limits.move_time, limits.bank)]
    move_times = [clock.move_time for clock in clocks]
    banks = [clock.bank for clock in clocks]
    return [*_flag("--move-time", move_times, usual.move_time), *_flag("--bank", banks, usual.bank)]


def _flag(name: str, times: Sequence[float], default: float) -> list[str]:
    if set(times) == {default}:
        return []
    if len(set(times)) == 1:
        return [name, format_duration(times[0])]
    return [name, ",".join(map(format_duration, times))]
