"""How a duel stands, and how it ended."""

from arena.base.plain_text import counted
from arena.base.terminal import say
from arena.formats.stored import StoredLimits
from arena.reports.match import show_time_odds
from arena.reports.series import show_faults
from arena.workshop.duel import Duel
from engine.game import Json
from ladder.sprt import ELO_LIMIT


def duel_status(duel: Duel) -> str:
    elo = duel.test.estimate()
    low, high = duel.test.bounds
    return f"{elo:+.0f} Elo, evidence {duel.test.evidence():+.1f} of {low:+.1f} to {high:+.1f}"


def duel_summary(duel: Duel, finished: bool) -> Json:
    """What --json prints. `finished` is False if Ctrl-C ended the duel."""
    test = duel.test
    new, old = duel.totals.by_entrant
    elo, low, high = (round(each, 1) for each in test.lead())
    summary = {
        "version": 1,
        "new": duel.new.name,
        "old": duel.old.name,
        "verdict": duel.verdict or "undecided",
        "stopped": not (finished or duel.verdict),
        "elo": elo,
        "low": low,
        "high": high,
        "matches": duel.totals.matches,
        "score": round(new.score, 4),
        "players": duel.players,
        "llr": round(test.evidence(), 3),
        "elo0": test.elo0,
        "elo1": test.elo1,
        "alpha": test.alpha,
        "beta": test.beta,
        "forfeits": {"new": new.forfeits.total(), "old": old.forfeits.total()},
        "seed": duel.seed,
    }
    if duel.limits.odds:
        clocks = StoredLimits.document(duel.limits)["odds"]
        summary["clocks"] = dict(zip(["new", "old"], clocks, strict=True))
    return summary


def show_duel(duel: Duel, summary: Json) -> None:
    """Prints the verdict, the lead, and how often such a verdict is wrong."""
    test = duel.test
    new = duel.new.name
    old = duel.old.name
    if duel.verdict == "better":
        say(f"{new} is better than {old}.", "bold green")
        odds = f"A lead of {test.elo0:g} Elo or less gets this verdict in at most {test.alpha * 100:g}% of duels."
    elif duel.verdict:
        say(f"{new} is not better than {old} by the {test.elo1:g} Elo that this duel looks for.", "bold red")
        odds = f"A lead of that much or more gets this verdict in at most {test.beta * 100:g}% of duels."
    else:
        say(f"Undecided: {'stopped' if summary['stopped'] else 'the cap on matches was reached'}.", "bold")
        odds = "For a verdict, allow more matches (-n), or look for a larger lead (--elo1)."
    low, high = (f"{end:+.0f}" if abs(end) < ELO_LIMIT else "no bound" for end in (summary["low"], summary["high"]))
    say(f"Lead: {summary['elo']:+.0f} Elo (95% interval: {low} to {high}).")
    played = f"{counted(summary['matches'], 'match')} at {counted(duel.players, 'seat')}"
    say(f"It scored {summary['score']:.1%} in {played}.")
    show_time_odds([new, old], duel.limits)
    say(odds, "dim")
    show_faults(duel.totals)
