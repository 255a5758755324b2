"""Munchkin Panic.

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


def prospects(world: World, request: Request) -> float:
    """In points, roughly."""
    stakes = CASTLE[request.mode]
    if world.outcome == "fallen" and request.mode != "more":
        return -40 * stakes

    def wealth(seat: int) -> float:
        player = world.players[seat]
        cards = [request.cards[card] for card in player.hand] if not world.outcome else []
        treasures = sorted(
            CARD_WORTH.get(card.effect, 0.3) * (card.amount or 1) for card in cards if card.effect != "hit"
        )
        return player.score * (request.mode != "solo") + sum(treasures[-4:])

    rivals = [wealth(seat) for seat in range(len(world.players)) if seat != request.seat]
    lead = wealth(request.seat) - sum(rivals) / max(1, len(rivals))
    threat = sum((each.health + 0.5) * (0.8 + 0.15 * DANGER[each.ring]) for each in world.monsters.values())
    return lead + stakes * (2 * sum(world.towers) + sum(world.walls) - threat)


def play_on(world: World, habits: Habits, seat: int, action: str) -> None:
    turn, opening = world.turn, {seat: action}
    while world.turn == turn and (legal := world.legal()):
        world.apply({each: opening.pop(each, "") or habits.pick(world, each, legal[each]) for each in legal})


def choose(request: Request) -> tuple[str, str]:
    began = time.perf_counter()
    budget = min(request.move_ms / 1000, LONGEST_THINK) * SHARE_OF_CLOCK
    habits = Habits(request)
    usual = habits.pick(request.sample(), request.seat, request.legal)
    # Rivals' prices cannot be guessed, and what a card is worth keeping does not show within a turn.
    if request.decision in ("offer", "charity"):
        return usual, "by habit"
    gains: dict[str, list[float]] = {action: [] for action in request.legal if action != usual}
    guesses = 0
    while gains and guesses < ENOUGH_GUESSES and time.perf_counter() - began < budget:
        guess, scores = request.sample(), {}
        for action in (usual, *gains):
            if time.perf_counter() - began < budget:
                play_on(world := guess.copy(), habits, request.seat, action)
                scores[action] = prospects(world, request)
        for action in scores.keys() - {usual}:
            gains[action].append(scores[action] - scores[usual])
        guesses += 1
        if guesses >= 4:
            gains = {action: seen for action, seen in gains.items() if _gain(seen, doubt=-1) > 0.7 / guesses}
    best = max(gains, key=lambda action: _gain(gains[action]), default=usual)
    if best == usual or _gain(gains[best]) <= 0:
        return usual, f"by habit, after {guesses} guesses"
    return best, f"{_gain(gains[best]):+.1f} points over habit in {guesses} guesses"


def _gain(seen: list[float], doubt: int = 1) -> float:
    """The mean, less its standard error, or plus it. A few guesses are taken to be noisy whatever they show."""
    count = max(1, len(seen))
    mean = sum(seen) / count
    return mean - doubt * math.sqrt(1 + sum((each - mean) ** 2 for each in seen)) / count
