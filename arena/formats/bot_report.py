"""A report as JSON, for `arena report --json`."""

from arena.formats.review import mistake_document
from arena.model.bot_report import BotReport, FaultCount, Group, KindOfMistake, Report, SampleReview
from arena.model.mean_share import Estimate
from engine.game import Json

FORMAT = "honey-arena-report"
VERSION = 1
_DIGITS = 4


def report_document(report: Report) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "matches": report.matches,
        "bots": [_bot_document(bot) for bot in report.bots],
        "remarks": list(report.remarks),
    }


def _bot_document(bot: BotReport) -> Json:
    return {
        "bot": bot.bot,
        "game": bot.game,
        "mode": bot.mode,
        "matches": bot.matches,
        **_estimate_fields(bot.score, "score", "low", "high"),
        **_estimate_fields(bot.wins, "wins", "wins_low", "wins_high"),
        "by": {grouping: [_group_document(group) for group in groups] for grouping, groups in bot.groups.items()},
        "faults": [_fault_document(fault) for fault in bot.faults],
        "review": _review_document(bot.review) if bot.review else None,
    }


def _estimate_fields(estimate: Estimate, *names: str) -> Json:
    return {name: round(value, _DIGITS) for name, value in zip(names, estimate, strict=True)}


def _group_document(group: Group) -> Json:
    return {"name": group.name, "matches": group.matches, **_estimate_fields(group.score, "score", "low", "high")}


def _fault_document(fault: FaultCount) -> Json:
    return {"kind": fault.kind, "forfeits": fault.forfeits, "strikes": fault.strikes, "command": fault.command}


def _review_document(review: SampleReview) -> Json:
    return {
        "matches": review.matches,
        "choices": review.choices,
        "method": review.method,
        "kinds": [_kind_document(kind) for kind in review.kinds],
    }


def _kind_document(kind: KindOfMistake) -> Json:
    return {
        "kind": kind.kind,
        "times": kind.times,
        "matches": kind.matches,
        "cost_a_match": round(kind.cost_a_match, _DIGITS),
        "worst": {"match": kind.worst_match, **mistake_document(kind.worst)},
        "command": kind.command,
    }
