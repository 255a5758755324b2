"""A review as JSON, for `arena replay --review --json`."""

from collections.abc import Sequence

from arena.model.match import MatchRecord
from arena.model.review import Choice, CostlyChoice, SeatReview
from engine.game import Json

FORMAT = "honey-arena-review"
VERSION = 1
_DIGITS = 4


def review_document(record: MatchRecord, reviews: Sequence[SeatReview]) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "match": record.match,
        "game": record.ruleset.game,
        "mode": record.ruleset.mode,
        "method": reviews[0].method,
        "seats": [_seat_document(review) for review in reviews],
    }


def _seat_document(review: SeatReview) -> Json:
    return {
        "seat": review.seat,
        "bot": review.bot,
        "rank": review.rank,
        "win": round(review.win, _DIGITS),
        "forfeit": review.forfeit,
        "choices": [_choice_document(choice) for choice in review.choices],
        "mistakes": [mistake_document(costly) for costly in review.costliest()],
    }


def _choice_document(choice: Choice) -> Json:
    return {
        "step": choice.step,
        "moment": choice.moment,
        "decision": choice.decision,
        "action": choice.action,
        "by": choice.by,
        "note": choice.note,
        "chance": choice.chance,
    }


def mistake_document(costly: CostlyChoice) -> Json:
    mistake = costly.mistake
    return {
        **_choice_document(costly.choice),
        "kind": mistake.kind,
        "situation": mistake.situation,
        "action_words": mistake.chosen_words,
        "better": mistake.better,
        "better_words": mistake.better_words,
        "chance_after": round(mistake.chance_after_chosen, _DIGITS),
        "chance_after_better": round(mistake.chance_after_better, _DIGITS),
        "cost": round(mistake.cost, _DIGITS),
        "margin": round(mistake.margin, _DIGITS),
    }
