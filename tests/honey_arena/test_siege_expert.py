import json
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner

from engine.checker import lively_choice
from engine.dice import Dice
from engine.general_judge import judge_of
from engine.siege.game import Siege
from engine.siege.state import SiegeState
from honey_arena._siege.expert import bot
from honey_arena._siege.expert.chances import FITTED_FACTORS
from honey_arena._siege.expert.forecast import Decks
from honey_arena._siege.expert.policy import Policy
from honey_arena._siege.expert.weights import TUNED_WEIGHTS, tuned_weights
from honey_arena._siege.request import request_reader
from honey_arena._siege.training.__main__ import main as train
from honey_arena._siege.training.league import League
from tests.engine.siege.scenes import Scene, ruleset


def policy_for(position, seat):
    return Policy(seat, tuned_weights(position.mode), Decks(position.box, position.mode))


def choice_in(scene, seat=None):
    seat = scene.position.decider if seat is None else seat
    return policy_for(scene.position, seat).choose(scene.position, scene.legal(seat))


def play_cards(scene):
    """Seat 0 plays on until it would end its turn. Nobody helps."""
    policy = policy_for(scene.position, 0)
    while True:
        if scene.position.decision == "offer":
            scene.do({})
            continue
        legal = scene.legal()
        action = policy.choose(scene.position, legal).action if len(legal) > 1 else legal[0]
        if action == "done":
            return scene
        scene.do(action)


def test_it_shares_its_cards_out_so_that_both_monsters_are_slain():
    monsters = {"damp-mummy": ("archer", 1), "tax-imp": ("knight", 2)}
    scene = Scene(["red-hero", "red-archer", "rapier-of-unfairness"], monsters=monsters)
    assert play_cards(scene).scores[0] == 3


def test_it_moves_a_monster_to_where_its_cards_reach():
    scene = Scene(
        ["potion-of-confusion", "red-swordsman", "boots-of-butt-kicking"], monsters={"net-troll": ("forest", 1)}
    )
    assert play_cards(scene).scores[0] == 3


def test_it_asks_about_the_monster_that_one_more_card_would_slay():
    scene = Scene(["red-knight"], ["any-knight"], monsters={"net-troll": ("knight", 3), "damp-mummy": ("knight", 1)})
    assert choice_in(scene).action == "ask:damp-mummy"


def test_it_wants_the_trophy_for_a_blow_that_slays_a_near_monster():
    scene = Scene([], ["blue-swordsman"], monsters={"net-troll": ("swordsman", 5, 1)}).do("ask:net-troll")
    assert choice_in(scene, 1).action.startswith("offer:blue-swordsman:trophy:")


@pytest.mark.parametrize(("price", "answer"), [("none:0", "accept:1"), ("trophy:2", "refuse")])
def test_it_takes_help_only_at_a_price_that_pays(price, answer):
    scene = Scene([], ["red-hero"], monsters={"net-troll": ("archer", 1, 1)})
    scene.do("ask:net-troll", {1: f"offer:red-hero:{price}"})
    assert choice_in(scene).action == answer


def test_it_spends_a_treasure_to_save_the_last_tower():
    monsters = {"moat-rat": ("castle", 6)}
    scene = Scene(["drain-cleaner"], monsters=monsters, mode="standard", towers=[True] + [False] * 5)
    assert not play_cards(scene).position.monsters


def test_a_refused_offer_changes_a_rivals_reputation():
    scene = Scene([], ["blue-swordsman"], monsters={"net-troll": ("swordsman", 5, 1)}).do("ask:net-troll")
    policy = policy_for(scene.position, 1)
    before = policy.reputations.is_anxious(0)
    scene.do({1: policy.choose(scene.position, scene.legal(1)).action}, "refuse")
    policy.reputations.see(scene.told("deal")[0])
    assert policy.reputations.is_anxious(0) < before


def with_odd_cards(game, seed):
    """The same box with other copies, amounts, reaches and health."""
    rng = random.Random(seed)
    cards = {}
    for name, card in game.box.cards.items():
        card = card._replace(copies=rng.choice([1, 1, 2, 9]))
        if card.effect in ("weapon", "damage", "draw", "grow", "bonus"):
            card = card._replace(amount=rng.randint(1, 5))
        if card.effect in ("damage", "move", "stop", "replace"):
            card = card._replace(rings=rng.sample(["forest", "archer", "knight", "swordsman", "castle"], 3))
        cards[name] = card
    tokens = {
        name: token._replace(health=rng.randint(1, 5), treasures=rng.randint(0, 4))
        for name, token in game.box.monsters.items()
    }
    return Siege(replace(game.box, cards=cards, monsters=tokens), game.mode)


@pytest.mark.slow
@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize(("mode", "seats"), [("more", 2), ("more", 6), ("standard", 3), ("solo", 1)])
def test_in_any_position_it_chooses_legally_and_alike_whatever_the_secrets_are(mode, seats, edition):
    usual = ruleset(mode).in_edition(edition).load()
    for game in (usual, with_odd_cards(usual, f"{mode} {seats} {edition}")):
        state = game.deal(seats, "secrets")
        dice = Dice(mode, "secrets")
        while decisions := state.decisions():
            actions = {}
            for seat, decision in decisions.items():
                actions[seat] = lively_choice(dice, decision.legal)
                if len(decision.legal) > 1:
                    guess = state.as_guessed_by(seat, dice).position
                    choice = policy_for(guess, seat).choose(guess, decision.legal)
                    assert choice == policy_for(guess, seat).choose(state.position, decision.legal)
                    assert choice.action in decision.legal
                    assert choice.reason
                    hurried = policy_for(guess, seat).choose(guess, decision.legal, has_time=lambda: False)
                    assert hurried.action in decision.legal
                    actions[seat] = dice.choice([choice.action, actions[seat]])
            state.apply(actions)


def test_the_bot_answers_a_request_with_a_note():
    scene = Scene(["red-archer"], monsters={"tax-imp": ("archer", 1)}, mode="solo")
    read = request_reader({"rules": ruleset("solo").load().rules, "bot_seed": 1, "seat": 0, "mode": "solo"}, 2)
    time = {"move_ms": 20, "bank_ms": 0}
    request = read(
        {"decision": "play", "legal": scene.legal(), "view": scene.state.view(0), "events": [], "time": time}
    )
    action, note = bot.choose(request)
    assert action == "play:red-archer"
    assert note.startswith("to slay Tax Imp")


@pytest.mark.slow
def test_it_beats_greedy_and_holds_the_castle_alone():
    duels = League(ruleset("more").load())
    ranks = [duels.play([tuned_weights("more"), None], f"duel {deal}").result().ranks for deal in range(12)]
    assert ranks.count([1, 2]) >= 9
    solo = League(ruleset("solo").load())
    outcomes = [solo.play([tuned_weights("solo")], f"solo {deal}").result().outcome for deal in range(12)]
    assert outcomes.count("held") >= 10


def scene_before_a_kill():
    scene = Scene(["red-archer", "chainsaw-of-bloody-dismemberment"], monsters={"bullrog": ("archer", 1)})
    # A guess deals the rest of the box, so the scene's stand-in decks are dropped.
    return SiegeState(scene.position).as_guessed_by(0, Dice("scene", "guess"))


def test_the_judge_sees_that_ending_the_turn_throws_a_trophy_away():
    judge = judge_of(ruleset("more").load())
    state = scene_before_a_kill()
    before = state.full_view()
    idle, slaying = judge.chances_after(state, 0, ["done", "play:red-archer"], Dice("a", "judge"))
    assert 0 < idle < slaying - judge.smallest_cost < 1
    assert state.full_view() == before


def test_the_judge_answers_alike_whatever_the_secrets_are():
    game = ruleset("standard").load()
    state = game.deal(3, "judged")
    [(seat, decision)] = state.decisions().items()
    twin = state.as_guessed_by(seat, Dice("other", "secrets"))
    judge = judge_of(game)
    assert judge.chance(state, seat, Dice("a", "judge")) == judge.chance(twin, seat, Dice("a", "judge"))
    chances = judge.chances_after(state, seat, decision.legal, Dice("a", "judge"))
    assert chances == judge_of(game).chances_after(twin, seat, decision.legal, Dice("a", "judge"))


@pytest.mark.slow
def test_the_training_writes_files_shaped_like_the_shipped_ones(tmp_path):
    result = CliRunner().invoke(train, ["--share", "0.0005", "--into", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 0
    for shipped in (TUNED_WEIGHTS, FITTED_FACTORS):
        written = json.loads((tmp_path / shipped.name).read_text())
        expected = json.loads(shipped.read_text())
        assert {part: list(numbers) for part, numbers in written.items()} == {
            part: list(numbers) for part, numbers in expected.items()
        }
