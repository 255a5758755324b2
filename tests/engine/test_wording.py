"""Every action of both games has words, and every pair of actions has a kind."""

import re
from itertools import permutations

import pytest

from arena.model.ruleset import choose_ruleset
from engine.checker import lively_choice
from engine.dice import Dice
from engine.siege.options import LEGAL
from engine.wording import Question, wording_of
from tests.third_game.auction import Auction
from tests.third_game.escape import Escape

NAMES = ["Ann", "Bo", "Cy"]


def questions_of(game, matches):
    """Yields each question of some random matches, with its legal actions."""
    for seed in range(matches):
        state = game.deal(3, str(seed))
        dice = Dice(str(seed), "test")
        while decisions := state.decisions():
            for seat, decision in decisions.items():
                yield Question(seat, decision.kind, state.view(seat), NAMES), decision.legal
            state.apply({seat: lively_choice(dice, decision.legal) for seat, decision in decisions.items()})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "matches", "decisions"), [("honey", 3, {"play", "draw", "consolation"}), ("siege", 25, set(LEGAL))]
)
def test_every_choice_has_words(name, matches, decisions):
    game = choose_ruleset(name).load()
    wording = wording_of(game)
    met = set()
    kinds = set()
    for question, legal in questions_of(game, matches):
        met.add(question.decision)
        assert wording.moment(question)
        assert wording.situation(question)
        # Two monsters can be alike in all but their ids.
        distinct = [action for action in legal if not action.startswith(("ask:", "boo:", "monster:", "trophy:"))]
        assert len({wording.action(question, action) for action in distinct}) == len(distinct)
        assert all(wording.action(question, action) != action for action in legal if ":" in action)
        kinds.update(
            wording.kind_of_mistake(question, *pair) for pair in permutations([*legal[:3], *legal[3:][-2:]], 2)
        )
    assert met == decisions
    assert [kind for kind in kinds if re.search(r"[\dA-Z:]", kind)] == []


@pytest.mark.parametrize(
    ("honey", "chosen", "better", "kind"),
    [
        (0, "play:H01", "play:S1", "played a honey card where the swarm card was better"),
        (0, "play:R01", "play:R02", "played the wrong research card"),
        (7, "play:H01", "play:S1", "played a honey card that made it eat its honey"),
        (7, "play:H01", "play:H02", "played the wrong honey card"),
        (0, "draw:honey", "draw:research", "drew a honey card where a research card was better"),
    ],
)
def test_the_kinds_of_proper_honey(honey, chosen, better, kind):
    question = Question(0, chosen.partition(":")[0], {"players": [{"honey": honey}]}, NAMES)
    assert wording_of(choose_ruleset("honey").load()).kind_of_mistake(question, chosen, better) == kind


@pytest.mark.parametrize(
    ("decision", "chosen", "better", "kind"),
    [
        ("play", "done", "play:red-archer", "ended its turn where playing a card was better"),
        ("offer", "offer:a:none:0", "offer:a:trophy:0", "asked the wrong price for its help"),
        ("offer", "offer:a:none:0", "offer:b:none:0", "offered the wrong card as help"),
    ],
)
def test_the_kinds_of_munchkin_panic(decision, chosen, better, kind):
    wording = wording_of(choose_ruleset("siege").load())
    assert wording.kind_of_mistake(Question(0, decision, {}, NAMES), chosen, better) == kind


def test_a_game_without_words_of_its_own_gets_general_ones():
    question = Question(0, "any", {}, NAMES)
    auction = wording_of(Auction({"prizes": [1, 2]}, "standard"))
    assert auction.action(question, "bid:2") == "bid:2 (a bid)"
    assert auction.kind_of_mistake(question, "bid:1", "bid:2") == "chose the wrong `bid`"
    escape = wording_of(Escape({"guards": [1]}, "gang"))
    assert escape.kind_of_mistake(question, "rest", "left") == "chose `rest` where `left` was better"
