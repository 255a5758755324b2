"""The search for Munchkin Panic.

It guesses the hidden cards, tries each action in that same guessed world, plays the turn out by rule of thumb,
and scores the position. It leaves the rule of thumb's own choice only for an action that does clearly better.
"""

import math
import time

from search_siege_habits import DANGER, Habits

from honey_arena.siege import Request, World

SHARE_OF_CLOCK = 0.7
LONGEST_THINK = 0.1
# With this many guesses the order of the actions seldom changes.
ENOUGH_GUESSES = 40
# What the castle is worth beside a point, by mode.
CASTLE = {"more": 0.1, "standard": 0.5, "solo": 1.0}
CARD_WORTH = {"weapon": 0.45, "damage": 0.5, "bonus": 1.0, "swap_trophy": 1.5, "raid": 1.0}


def wealth(world: World, request: Request, seat: int) -> float:
    """Adds up a seat's points, which do not count in a solo game, and its four best cards other than hit cards."""
    player = world.players[seat]
    points = 0 if request.mode == "solo" else player.score
    if world.outcome:
        return points
    cards = [request.cards[card] for card in player.hand]
    worths = sorted(CARD_WORTH.get(card.effect, 0.3) * (card.amount or 1) for card in cards if card.effect != "hit")
    return points + sum(worths[-4:])


def prospects(world: World, request: Request) -> float:
    """Scores a position, roughly in points: our lead over the average rival, and the state of the castle."""
    stakes = CASTLE[request.mode]
    if world.outcome == "fallen" and request.mode != "more":
        return -40 * stakes
    rivals = [wealth(world, request, seat) for seat in range(len(world.players)) if seat != request.seat]
    lead = wealth(world, request, request.seat) - sum(rivals) / max(1, len(rivals))
    threat = sum((each.health + 0.5) * (0.8 + 0.15 * DANGER[each.ring]) for each in world.monsters.values())
    return lead + stakes * (2 * sum(world.towers) + sum(world.walls) - threat)


def play_on(world: World, habits: Habits, seat: int, action: str) -> None:
    """Takes `action`, and then lets every seat follow its habits until the turn ends."""
    turn = world.turn
    opening = {seat: action}
    while world.turn == turn:
        actions = {}
        for decider, legal in world.legal().items():
            actions[decider] = opening.pop(decider) if decider in opening else habits.pick(world, decider, legal)
        if not actions:
            return
        world.apply(actions)


def try_in_one_guess(request: Request, habits: Habits, actions: list[str], deadline: float) -> dict[str, float]:
    """Scores the actions in the same guessed world, or as many of them as there is time for."""
    guess = request.sample()
    scores = {}
    for action in actions:
        if time.perf_counter() < deadline:
            world = guess.copy()
            play_on(world, habits, request.seat, action)
            scores[action] = prospects(world, request)
    return scores


def choose(request: Request) -> tuple[str, str]:
    """Returns an action, and a note for the replay."""
    deadline = time.perf_counter() + min(request.move_ms / 1000, LONGEST_THINK) * SHARE_OF_CLOCK
    habits = Habits(request)
    usual = habits.pick(request.sample(), request.seat, request.legal)
    # Rivals' prices cannot be guessed, and what a card is worth keeping does not show within a turn.
    if request.decision in ("offer", "charity"):
        return usual, "by habit"

    # For each other action: how much better than the usual one it did in each guess.
    gains: dict[str, list[float]] = {action: [] for action in request.legal if action != usual}
    guesses = 0
    while gains and guesses < ENOUGH_GUESSES and time.perf_counter() < deadline:
        scores = try_in_one_guess(request, habits, [usual, *gains], deadline)
        for action in scores.keys() - {usual}:
            gains[action].append(scores[action] - scores[usual])
        guesses += 1
        if guesses >= 4:
            # An action that gains little even on a hopeful reading is dropped.
            gains = {action: seen for action, seen in gains.items() if hopeful_gain(seen) > 0.7 / guesses}

    best = max(gains, key=lambda action: sure_gain(gains[action]), default=usual)
    if best == usual or sure_gain(gains[best]) <= 0:
        return usual, f"by habit, after {guesses} guesses"
    return best, f"{sure_gain(gains[best]):+.1f} points over habit in {guesses} guesses"


def sure_gain(gains: list[float]) -> float:
    return mean(gains) - standard_error(gains)


def hopeful_gain(gains: list[float]) -> float:
    return mean(gains) + standard_error(gains)


def mean(gains: list[float]) -> float:
    return sum(gains) / max(1, len(gains))


def standard_error(gains: list[float]) -> float:
    """Estimates the mean's error. The added 1 makes a few guesses count as noisy, whatever they show."""
    average = mean(gains)
    squares = sum((gain - average) ** 2 for gain in gains)
    return math.sqrt(1 + squares) / max(1, len(gains))
