"""How a tuning ended."""

from arena.base.plain_text import counted, plain
from arena.base.terminal import say, show_table, warn
from arena.reports.series import show_faults
from arena.system.commands import quote
from arena.workshop.tuning.run import TuningRun
from engine.game import Json
from ladder.likelihood import ELO_LIMIT


def tuning_summary(run: TuningRun) -> Json:
    """What --json prints."""
    tuning = run.tuning
    defaults = run.job.program.parameters
    elo, low, high = (round(each, 1) for each in tuning.gain())
    return {
        "version": 1,
        "bot": run.job.program.name,
        "parameters": {**defaults, **(tuning.history.winner or {})},
        "elo": elo,
        "low": low,
        "high": high,
        "confirmed": low > 0,
        "defaults": defaults,
        "matches": run.played,
        "confirming_matches": run.played - tuning.schedule.search_matches,
        "players": run.job.players,
        "against": [rival.name for rival in run.job.against],
        "seed": run.journal.seed,
    }


def warn_of_forfeits(run: TuningRun) -> None:
    """For --json, which has no room for the report on faults."""
    for name, own in zip(run.totals.names, run.totals.by_entrant, strict=True):
        if own.forfeits:
            warn(f"{plain(name)} forfeited {counted(own.forfeits.total(), 'match')}.")


def show_tuning(run: TuningRun, summary: Json, typed_bot: str) -> None:
    """Prints the verdict, the values, and what to do next."""
    if summary["confirmed"]:
        say(f"Tuning made {summary['bot']} stronger.", "bold green")
    else:
        say(f"No gain is confirmed. Keep the defaults of {summary['bot']}.", "bold")
    if summary["confirming_matches"]:
        _show_winner(run, summary)
    else:
        say(f"In {counted(summary['matches'], 'match')}, no other values did better.")
    if summary["confirmed"]:
        _show_how_to_adopt(summary, typed_bot)
    else:
        say(_advice_after_no_gain(run), "dim")
    show_faults(run.totals)


def _show_winner(run: TuningRun, summary: Json) -> None:
    rows = []
    at_an_end = []
    for parameter in run.job.bot.manifest.parameters:
        default = summary["defaults"][parameter.name]
        best = summary["parameters"][parameter.name]
        rows.append([parameter.name, f"{parameter.low} to {parameter.high}", default, best])
        if best != default and best in (parameter.low, parameter.high):
            at_an_end.append(parameter.name)
    say()
    show_table(["Parameter", "Range", "Default", "Best found"], rows, left=("Parameter",))
    low, high = (f"{end:+.0f}" if abs(end) < ELO_LIMIT else "no bound" for end in (summary["low"], summary["high"]))
    say(f"\nGain over the defaults: {summary['elo']:+.0f} Elo (95% interval: {low} to {high}).")
    fresh = counted(summary["confirming_matches"], "fresh match")
    rivals = f" against {', '.join(summary['against'])}" if summary["against"] else ""
    searched = summary["matches"] - summary["confirming_matches"]
    say(f"That is from {fresh} at {counted(summary['players'], 'seat')}{rivals}, after a search of {searched:,}.")
    if summary["confirmed"] and at_an_end:
        say(f"At an end of its range: {', '.join(at_an_end)}. A wider range may hold a better value.", "dim")


def _show_how_to_adopt(summary: Json, typed_bot: str) -> None:
    changed = {name: value for name, value in summary["parameters"].items() if value != summary["defaults"][name]}
    settings = " ".join(f"{name}={value}" for name, value in changed.items())
    say("\nTo adopt the values, write each as its parameter's default in bot.toml. Or name this BOT in any command:")
    say(f"  {plain(quote(f'{typed_bot} {settings}'))}")


def _advice_after_no_gain(run: TuningRun) -> str:
    if len(set(run.tuning.history.points)) == 1:
        return "Every match gave the same result, so there was nothing to learn from. Try other rivals or another mode."
    return "More matches (-n) can find a smaller gain. Also check that the bot reads its parameters at each `start`."
