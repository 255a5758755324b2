"""The search for Proper Honey.

It guesses the hidden cards, tries each action in that same guessed world, plays a few rounds on by rule of
thumb, and scores the outcome. It repeats that until its time is up, dropping actions that fall behind.
"""

import math
import time
from collections.abc import Mapping, Sequence

from honey_arena.honey import Card, Player, Request, World

# The share of the move time that it thinks for. The rest covers reading the request, and one last sample.
SHARE_OF_CLOCK = {"play": 0.8, "draw": 0.25, "consolation": 0.25}
LONGEST_THINK = 0.3
ROUNDS_AHEAD = 2
FULL_BELLY = 8


def rule_of_thumb(world: World, seat: int, cards: Mapping[str, Card], roll: float) -> str:
    """Picks a sensible card quickly. It looks at no rival's hand, since no real seat can.

    `roll` is a random number from 0 to 1. One time in ten, it picks any card instead.
    """
    me = world.players[seat]
    if roll < 0.1:
        return me.hand[int(roll * 10 * len(me.hand))]
    best_rival = max(player.honey + player.experience for player in world.players if player is not me)
    lead = me.honey + me.experience - best_rival
    best = me.swarm_card
    most = lead + 1.0 if lead > 0 else 0.0
    # A hand is sorted, so its last card is the swarm card.
    for name in me.hand[:-1]:
        card = cards[name]
        amount = card.base + 0.35 * (sum(card.left.values()) + sum(card.right.values()))
        amount += card.previous.get(me.previous or "", 0)
        if card.kind == "research":
            worth = amount * (4 - me.holds["honey"]) - card.gift
        else:
            worth = amount - card.gift
            if me.honey + amount >= FULL_BELLY:
                worth -= 4
        if worth > most:
            best = name
            most = worth
    return best


def play_on(world: World, seat: int, action: str, cards: Mapping[str, Card], rolls: Sequence[float]) -> None:
    """Takes `action`, and then lets every seat follow the rule of thumb. Each roll serves one seat in one round."""
    first_round = world.round
    seats = len(world.players)
    opening = {seat: action}
    while legal := world.legal():
        if world.decision == "play" and world.round > first_round + ROUNDS_AHEAD:
            break
        actions = {}
        for other, options in legal.items():
            if other in opening:
                actions[other] = opening.pop(other)
            elif world.decision == "play":
                roll = rolls[(world.round - first_round) * seats + other]
                actions[other] = "play:" + rule_of_thumb(world, other, cards, roll)
            else:
                wanted = "draw:honey" if world.players[other].holds["research"] else "draw:research"
                actions[other] = wanted if wanted in options else options[0]
        world.apply(actions)


def standing(player: Player) -> float:
    """Says how well a seat stands, roughly in swarms."""
    honey_cards = player.holds["honey"]
    research_cards = player.holds["research"]
    supplies = 0.25 * min(honey_cards, 4) + 0.5 * min(research_cards, 1)
    return player.swarms + 0.6 * player.experience + 0.12 * player.honey + supplies


def prospects(world: World, seat: int) -> float:
    """Returns the share of rivals that `seat` can expect to finish above."""
    if world.decision is None:
        ranks = world.ranks()
        chances = [(rank > ranks[seat]) + (rank == ranks[seat]) / 2 for rank in ranks]
    else:
        standings = [standing(player) for player in world.players]
        chances = [1 / (1 + math.exp(other - standings[seat])) for other in standings]
    # The 0.5 is the seat's tie with itself.
    return (sum(chances) - 0.5) / (len(chances) - 1)


def choose(request: Request) -> tuple[str, str]:
    """Returns the action with the best prospects, and a note for the replay."""
    began = time.perf_counter()
    budget = min(request.move_ms / 1000, LONGEST_THINK) * SHARE_OF_CLOCK[request.decision]
    totals = dict.fromkeys(request.legal, 0.0)
    samples = 0
    while True:
        spent = (time.perf_counter() - began) / max(budget, 1e-6)
        if spent >= 1 and samples:
            break
        # As time runs out, only the best two stay in the race.
        room = max(2, len(request.legal) * (1.2 - 1.5 * spent))
        if samples >= 4 and len(totals) > room:
            del totals[min(totals, key=totals.__getitem__)]
        # Every action meets the same cards and the same rolls, so that luck cancels out of the comparison.
        guess = request.sample()
        rolls = [request.rng.random() for _ in range((ROUNDS_AHEAD + 1) * len(guess.players))]
        for action in totals:
            world = guess.copy()
            play_on(world, request.seat, action, request.cards, rolls)
            totals[action] += prospects(world, request.seat)
        samples += 1
    best = max(totals, key=totals.__getitem__)
    return best, f"prospects {totals[best] / samples:.0%} over {samples} guesses"
