"""A review follows one seat's own choices, and rests only on what that seat could know."""

import gzip
import json
import zlib
from dataclasses import replace

import pytest

from arena.formats.replay import from_document
from arena.model.match import win_of
from arena.model.playback import Playback
from arena.model.reviewer import CannotReview, review_seat
from engine.honey.game import Honey
from tests.support import STORED
from tests.support.records import FirstIsBest, played_at_random, use_judge

NAMES = ["a", "b", "c", "d", "e", "f"]


def test_each_mistake_is_at_the_step_that_the_viewer_shows_it_at(monkeypatch):
    use_judge(monkeypatch, FirstIsBest)
    record = played_at_random(["a", "b", "c"], "steps", note="my plan")
    expected = []
    for number, step in enumerate(Playback.of(record).steps(record.moves)):
        for move in step.moves:
            if move.seat == 1 and move.action != step.decisions[1].legal[0]:
                expected.append((number, move.action, step.decisions[1].legal[0], "my plan"))
    review = review_seat(record, 1, NAMES)
    found = [
        (each.choice.step, each.choice.action, each.mistake.better, each.choice.note) for each in review.costliest()
    ]
    assert found == expected
    assert len(expected) > 5
    assert len(review.choices) == len(record.times_of(1))


class Peeking(FirstIsBest):
    """It cheats: its answers depend on the place of every card in the state that it is given."""

    def chance(self, state, seat, dice):
        return zlib.crc32(" ".join(state.pieces()).encode()) / 2**32

    def chances_after(self, state, seat, actions, dice):
        noise = self.chance(state, seat, dice) / 10
        return [chance + noise for chance in super().chances_after(state, seat, actions, dice)]


def test_a_review_stays_the_same_when_what_the_seat_cannot_know_changes(monkeypatch):
    use_judge(monkeypatch, Peeking)
    record = played_at_random(["a", "b"], "secrets")
    before = [review_seat(record, seat, NAMES) for seat in (0, 1)]
    playback = Playback.of(record)
    list(playback.steps(record.moves))
    end = playback.state.position
    never_played = next(card for card in end.players[1].hand if not card.startswith("S"))
    deck = end.cards[never_played].kind
    undrawn = len(end.decks[deck])
    assert undrawn > 2
    usual_deal = Honey.deal

    def other_deal(game, players, seed):
        """The rival draws another card in place of one that it never plays, and the undrawn cards lie otherwise."""
        state = usual_deal(game, players, seed)
        cards = state.position.decks[deck]
        place = cards.index(never_played)
        cards[0], cards[place] = cards[place], cards[0]
        cards[:undrawn] = reversed(cards[:undrawn])
        return state

    monkeypatch.setattr(Honey, "deal", other_deal)
    assert review_seat(record, 0, NAMES) == before[0]
    assert review_seat(record, 1, NAMES) != before[1]


@pytest.mark.slow
def test_a_stand_ins_moves_are_not_the_bots(monkeypatch):
    use_judge(monkeypatch, FirstIsBest)
    lines = gzip.decompress((STORED / "replays-with-faults-v1.jsonl.gz").read_bytes()).splitlines()
    stand_ins = 0
    for line in lines[::5]:
        record = from_document(json.loads(line), "stored")
        for number, seat in enumerate(record.seats):
            if seat.fault or seat.strikes:
                review = review_seat(record, number, NAMES)
                assert len(review.choices) == len(record.times_of(number))
                assert {each.choice.by for each in review.costliest()} <= {"bot"}
                assert review.win == 0 or not seat.fault
                stand_ins += sum(choice.by == "stand-in" for choice in review.choices)
    assert stand_ins


def test_whoever_took_a_seat_over_does_not_answer_for_the_earlier_moves(monkeypatch):
    use_judge(monkeypatch, FirstIsBest)
    record = played_at_random(["a", "b"], "take over")
    whole = review_seat(record, 0, NAMES).costliest()
    later = review_seat(replace(record, seated_at=(len(record.moves) // 2, 0)), 0, NAMES).costliest()
    assert 0 < len(later) < len(whole)
    assert later == whole[-len(later) :]


def test_a_forfeit_neither_wins_nor_makes_a_common_loss_a_win():
    forfeited = [False, False, True]
    assert [win_of(seat, [1, 1, 3], forfeited, succeeded=False) for seat in range(3)] == [0, 0, 0]
    assert [win_of(seat, [1, 1, 3], forfeited, succeeded=None) for seat in range(3)] == [0.5, 0.5, 0]
    assert win_of(0, [1], [True], succeeded=True) == 0


def test_a_judge_that_fails_is_reported_in_words(monkeypatch):
    class Broken(FirstIsBest):
        def chance(self, state, seat, dice):
            return float("nan")

    use_judge(monkeypatch, Broken)
    with pytest.raises(CannotReview, match=r"Proper Honey failed \(ValueError: the judge gave the chance nan"):
        review_seat(played_at_random(["a", "b"], "broken"), 0, NAMES)
