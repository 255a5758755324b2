"""Being asked out of turn, or not, tells nobody else anything."""

import json

import pytest

from arena.model.match import Move
from arena.model.playback import LiveFrames, Playback
from arena.model.ruleset import choose_ruleset
from engine.checker import BrokenGame, check_random_play, lively_choice
from engine.dice import Dice
from engine.game import seen_by
from engine.siege import turn
from engine.siege.editions import EDITIONS
from engine.siege.state import SiegeState
from engine.siege.views import position_from_view
from tests.engine.siege.scenes import Scene

SIEGE = choose_ruleset("siege")


@pytest.mark.usefixtures("every_edition")
def test_a_rival_that_holds_back_looks_like_one_with_nothing():
    def seen_with(hand):
        scene = Scene(["red-archer"], hand, [], monsters={"net-troll": ("archer", 1, 2)})
        playback = Playback(SIEGE, 3, "unused")
        playback.state = scene.state.copy()
        camera, moves, sent, covert = LiveFrames(playback, [0]), [], [], 0
        script = ["ask:net-troll", "play:red-archer", "monster:net-troll", "strike", "done"]
        while scene.asked != ("discard", 1):
            decisions = scene.state.decisions()
            if 0 in decisions:
                sent.append((scene.state.view(0), decisions[0], seen_by(0, scene.events)))
            else:
                covert += 1
                assert camera.visible(list(decisions)) == []
            actions = {seat: each.legal[0] if seat else script.pop(0) for seat, each in decisions.items()}
            moves += [Move(seat, action, ms=len(decisions[seat].legal)) for seat, action in actions.items()]
            scene.do(actions)
            sent += [frames for frames in [camera.new_frames(moves)] if frames[None]]
        return covert, sent

    (asked, with_cards), (not_asked, without) = (
        seen_with(["humongous", "red-hero"]),
        seen_with(["sleep-potion", "mirage"]),
    )
    assert (asked, not_asked) == (4, 1)
    assert with_cards == without


def test_the_checker_catches_a_pass_that_leaves_a_trace(monkeypatch):
    honest = turn.take

    def telling(table, action):
        honest(table, action)
        if action == "pass":
            table.tell(type="pass")

    monkeypatch.setattr(turn, "take", telling)
    with pytest.raises(BrokenGame, match=r"events .* leak"):
        [check_random_play(SIEGE.load(), 6, str(seed)) for seed in range(10)]


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_view_is_enough_to_rebuild_all_that_is_not_secret(edition):
    game = SIEGE.in_edition(edition).load()
    kinds = set()
    for seed in map(str, range(15)):
        dice, state = Dice(seed, "test"), game.deal(4, seed)
        while decisions := state.decisions():
            for seat, decision in decisions.items():
                view = json.loads(json.dumps(state.view(seat)))
                table = position_from_view(game.box, "more", view, seat, decision.kind, dice.shuffled, dice)
                guess = SiegeState(table)
                assert (guess.view(seat), guess.decisions()[seat]) == (view, decision)
                assert sorted(guess.pieces()) == sorted(state.pieces())
                assert decision.kind != "react" or table.passed == state.position.passed
                kinds.add(decision.kind)
            state.apply({seat: lively_choice(dice, decision.legal) for seat, decision in decisions.items()})
    assert len(kinds) == 12
