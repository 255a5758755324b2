import pytest

from arena.model.ruleset import choose_ruleset
from engine import checker
from engine.catalog import OUR_GAMES, find_game
from engine.checker import BrokenGame, check_random_play
from engine.game import Decision, Event, State
from engine.honey import rounds
from engine.honey.state import HoneyState
from tests.support import HONEY

TABLES = [
    (name, edition, mode, size)
    for name in OUR_GAMES
    for edition in range(1, find_game(name).latest_edition + 1)
    for mode, sizes in find_game(name).modes.items()
    for size in sizes
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "edition", "mode", "players"), TABLES)
def test_every_game_keeps_its_promises(name, edition, mode, players):
    game = choose_ruleset(name, mode).in_edition(edition).load()
    for seed in range(5):
        check_random_play(game, players, f"check {seed}")


def wrap(monkeypatch, owner, name, change):
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: change(original(*args), *args))


def spread(events, *_):
    return [Event(event.private or event.public) for event in events]


def peek(decisions, state):
    top = state.position.decks["honey"][-1:] > ["H25"]
    return {seat: Decision(each.kind + "!" * top, each.legal) for seat, each in decisions.items()}


@pytest.mark.parametrize(
    ("owner", "name", "change", "complaint"),
    [
        (
            HoneyState,
            "view",
            lambda view, state, _: {**view, "top": state.position.decks["honey"][-1:]},
            "view .* leaks",
        ),
        (HoneyState, "_advance", spread, "events .* leak"),
        (HoneyState, "decisions", peek, "legal .* leaks"),
        (HoneyState, "redealt", lambda _, state, *__: state.copy(), "redealt changes nothing"),
        (HoneyState, "copy", lambda _, state: state, "refused|changed the state"),
        (rounds, "reveal", lambda _, table, *__: table.played.clear(), "vanished"),
    ],
)
def test_the_checker_catches_a_broken_game(monkeypatch, owner, name, change, complaint):
    wrap(monkeypatch, owner, name, change)
    with pytest.raises(BrokenGame, match=complaint):
        check_random_play(HONEY.load(), 3, "broken")


def test_the_checker_catches_an_accepted_illegal_action(monkeypatch):
    strict = State.apply
    monkeypatch.setattr(State, "apply", lambda state, actions: strict(state, actions) if actions else [])
    with pytest.raises(BrokenGame, match="were accepted"):
        check_random_play(HONEY.load(), 2, "broken")


def test_the_checker_catches_a_deal_that_is_not_the_seeds(monkeypatch):
    honest, deals = type(HONEY.load()).deal, iter("ab")
    monkeypatch.setattr(type(HONEY.load()), "deal", lambda game, players, _: honest(game, players, next(deals)))
    with pytest.raises(BrokenGame, match="another game"):
        check_random_play(HONEY.load(), 2, "broken")


def test_the_checker_gives_up_on_a_long_game(monkeypatch):
    monkeypatch.setattr(checker, "MAX_STEPS", 5)
    with pytest.raises(BrokenGame, match="does not end"):
        check_random_play(HONEY.load(), 2, "long")
