"""Measures whether the standings can be trusted on a quiet ladder, and on the unkind ones of a real contest."""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean, stdev

from benchmarks.simulation import METHODS, USUAL_SECONDS, SimulatedLadder
from ladder.standing import AVERAGE_ELO, Standing
from ladder.store import Anchor, Freeze

SPREAD = 150
ANCHOR = Anchor("known 0", 1000)
USUAL_FREEZE = Freeze(matches_each=200, most_each=800)
# A known bot that is truly this far ahead of a newcomer must never be listed below it.
CLEAR_LEAD = 300


@dataclass
class Coverage:
    """Holds, for each interval that was looked at, whether it held the truth."""

    everyone: list[bool] = field(default_factory=list)
    newcomers: list[bool] = field(default_factory=list)


@dataclass
class Findings:
    """Collects what was seen on all the ladders of one scenario."""

    plain: Coverage = field(default_factory=Coverage)
    anchored: Coverage = field(default_factory=Coverage)
    # For each look at a rush, whether some placed newcomer stood above a known bot that is clearly better.
    displaced: list[bool] = field(default_factory=list)
    # For each entrant who picked a version, how far its rating was above the truth.
    gains_before: list[float] = field(default_factory=list)
    gains_after: list[float] = field(default_factory=list)
    # For each ladder, the others' pace beside a slow bot, as a share of their pace without it.
    paces: list[float] = field(default_factory=list)

    def look(self, ladder: SimulatedLadder, *, only_in_play: bool = False) -> None:
        """Judges the interval of each bot that has played, provisional or not, and that is not the anchor."""

        def rated(anchor: Anchor | None) -> list[Standing]:
            standings = [each for each in ladder.standings(anchor) if each.matches]
            return [each for each in standings if each.bot in ladder.pool] if only_in_play else standings

        average = fmean(ladder.truth[bot] for bot in ladder.averaged_bots())
        _judge(rated(None), ladder.truth, AVERAGE_ELO - average, self.plain)
        anchored = [each for each in rated(ANCHOR) if each.bot != ANCHOR.bot]
        _judge(anchored, ladder.truth, ANCHOR.elo - ladder.truth[ANCHOR.bot], self.anchored)


def _judge(standings: list[Standing], truth: dict[str, float], shift: float, coverage: Coverage) -> None:
    """Adds to `coverage`. `shift` takes a true strength to the scale of these standings."""
    for each in standings:
        holds = each.low <= truth[each.bot] + shift <= each.high
        coverage.everyone.append(holds)
        if not each.bot.startswith("known"):
            coverage.newcomers.append(holds)


def _settle(ladder: SimulatedLadder, bots: int, spread: float = SPREAD) -> None:
    """Adds the known bots, and plays 100 matches for each."""
    for number in range(bots):
        ladder.add(f"known {number}", ladder.dice.gauss(0, spread))
    ladder.play(100 * bots)


def steady(ladder: SimulatedLadder, findings: Findings) -> None:
    """10 bots play 1,000 matches, and an eleventh joins for 300 more."""
    _settle(ladder, 10)
    ladder.add("newcomer", ladder.dice.gauss(0, SPREAD))
    for _ in range(3):
        ladder.play(100)
        findings.look(ladder)


def rush(ladder: SimulatedLadder, findings: Findings, behind: float = CLEAR_LEAD, spread: float = SPREAD) -> None:
    """100 weaker bots join 10, one every 10 matches. The standings are read as they come, and 3,000 matches on."""
    _settle(ladder, 10, spread)
    for number in range(100):
        ladder.add(f"newcomer {number}", ladder.dice.gauss(-behind, spread))
        ladder.play(10)
        if (number + 1) % 50 == 0:
            _look_at_the_rush(ladder, findings)
    for _ in range(6):
        ladder.play(500)
        _look_at_the_rush(ladder, findings)


def equal_rush(ladder: SimulatedLadder, findings: Findings) -> None:
    """Is like `rush`, among bots that are all equal, so that every difference in the standings is luck."""
    rush(ladder, findings, behind=0, spread=0)


def _look_at_the_rush(ladder: SimulatedLadder, findings: Findings) -> None:
    """Judges the intervals, and whether a placed newcomer stands above a known bot that is clearly better."""
    findings.look(ladder)
    weakest_above = float("inf")
    displaced = False
    for each in ladder.standings():
        if each.bot.startswith("known"):
            lead = ladder.truth[each.bot] - weakest_above
            displaced = displaced or lead >= CLEAR_LEAD
        elif not each.provisional:
            weakest_above = min(weakest_above, ladder.truth[each.bot])
    findings.displaced.append(displaced)


def improving(ladder: SimulatedLadder, findings: Findings) -> None:
    """Beside 4 bots that stay, 6 entrants send 6 versions each, 60 Elo better every time, 50 matches apart."""
    _settle(ladder, 4)
    starts = [ladder.dice.gauss(0, SPREAD) for _ in range(6)]
    for version in range(6):
        for entrant, start in enumerate(starts):
            ladder.retire(f"entrant {entrant}@{version - 1}")
            ladder.add(f"entrant {entrant}@{version}", start + 60 * version)
            ladder.play(50)
        if version % 2:
            findings.look(ladder)


def resending(ladder: SimulatedLadder, findings: Findings) -> None:
    """An entrant sends one bot 10 times, 25 matches apart, and puts the best rated back. Then comes the freeze."""
    _settle(ladder, 7)
    elo = ladder.dice.gauss(0, SPREAD)
    versions = [f"entrant@{number}" for number in range(10)]
    for version in versions:
        ladder.add(version, elo)
        ladder.play(25)
        ladder.retire(version)
    own_standings = [each for each in ladder.standings() if each.bot in versions]
    picked = max(own_standings, key=lambda each: each.elo).bot
    ladder.restore(picked)
    findings.gains_before.append(_gain(ladder, picked))
    ladder.freeze(USUAL_FREEZE)
    findings.gains_after.append(_gain(ladder, picked))
    findings.look(ladder, only_in_play=True)


def _gain(ladder: SimulatedLadder, bot: str) -> float:
    """Returns the error of the bot's rating, less the average error of the known bots."""
    errors = {each.bot: each.elo - ladder.truth[each.bot] for each in ladder.standings()}
    return errors[bot] - fmean(error for name, error in errors.items() if name.startswith("known"))


def slow_bot(ladder: SimulatedLadder, findings: Findings) -> None:
    """A sixth bot, 100 times slower than the five, joins them for 2,000 matches."""
    _settle(ladder, 5)
    pace_before = 500 / ladder.clock
    ladder.add("slow", ladder.dice.gauss(0, SPREAD), 100 * USUAL_SECONDS)
    while "slow" not in dict(ladder.play_one()):
        pass
    began = ladder.clock
    among_others = sum("slow" not in dict(result) for result in ladder.play(2000))
    findings.paces.append(among_others / (ladder.clock - began) / pace_before)
    findings.look(ladder)


Scenario = Callable[[SimulatedLadder, Findings], None]
# With an anchor, all intervals of a ladder miss together when the anchor was lucky. So it takes many ladders.
LADDERS: dict[Scenario, int] = {steady: 300, rush: 40, equal_rush: 40, improving: 100, resending: 150, slow_bot: 600}


def simulate(scenario: Scenario, method: type[SimulatedLadder], seats: int, ladders: int) -> Findings:
    findings = Findings()
    for number in range(ladders):
        dice = random.Random(f"{scenario.__name__} {seats} {number}")
        scenario(method(seats, dice), findings)
    return findings


def _summary(findings: Findings) -> str:
    """Writes the four shares of intervals that held, and whatever else the scenario measured."""
    words = ""
    for coverage in (findings.plain, findings.anchored):
        words += f"{fmean(coverage.everyone):11.1%}{fmean(coverage.newcomers):11.1%}"
    if findings.displaced:
        words += f"   displaced in {sum(findings.displaced)} of {len(findings.displaced)} looks"
    if findings.gains_after:
        gains = findings.gains_after
        margin = 2 * stdev(gains) / len(gains) ** 0.5
        words += f"   gains {fmean(findings.gains_before):.0f} Elo, and {fmean(gains):.1f} ± {margin:.1f} at the end"
    if findings.paces:
        words += f"   the others keep {fmean(findings.paces):.0%} of their pace, at worst {min(findings.paces):.0%}"
    return words


def main() -> None:
    """Prints a row for each case. Arguments name the scenarios and the methods to keep to."""
    scenarios = [each for each in LADDERS if each.__name__ in sys.argv] or list(LADDERS)
    methods = [each for each in METHODS if each.__name__ in sys.argv] or METHODS
    print("The share of 95% intervals that hold the truth\n")
    print(f"{'':30}{'all':>11}{'newcomers':>11}{'anchored':>11}{'newcomers':>11}")
    for scenario in scenarios:
        for seats in (2, 4):
            for method in methods:
                findings = simulate(scenario, method, seats, LADDERS[scenario])
                print(f"{scenario.__name__:11}{seats} seats  {method.__name__:10}{_summary(findings)}", flush=True)


if __name__ == "__main__":
    main()
