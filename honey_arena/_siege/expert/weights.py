"""The numbers that `expert` plays by. Each mode has its own, which `honey_arena._siege.training` tunes."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TUNED_WEIGHTS = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Weights:
    """All are above 0, and a worth is counted in points of score. The tuning starts from these defaults."""

    # The castle: a tower, a wall beside a tower, and a monster's health, which somebody must spend cards on.
    tower: float = 0.35
    wall: float = 0.3
    health: float = 0.25
    # How much dearer the castle becomes as the last tower comes within the monsters' reach.
    alarm: float = 1.4

    # How hard a seat fights a monster, how much less often each further point of health is overcome, and how often a
    # monster that survives is wounded.
    effort: float = 0.9
    toughness: float = 0.65
    wounding: float = 0.3
    # What a point for the rivals costs us, and how far the forecast of who will slay a monster is trusted.
    rivalry: float = 0.7
    foresight: float = 0.9

    # A treasure that is still to be drawn, and the loss on each one over the limit.
    treasure: float = 1.25
    surplus: float = 0.7
    # What a card is worth keeping: any weapon or potion, and then each point of its damage.
    blow: float = 0.5
    damage: float = 0.8
    potion: float = 0.15
    # The same for a hit card that reaches a third of the board, and more if it will have a target in the next turn.
    hit: float = 0.12
    aimed: float = 0.13
    # The same for the other kinds.
    special: float = 0.7
    swap: float = 2.5
    raid: float = 1.8
    # Cards lose their worth when the seat has fewer turns left than this.
    last_turns: float = 0.9
    # How readily a castle card is changed for an unknown one, and the worth of one that needs another to slay.
    exchange: float = 1.4
    teamwork: float = 0.7

    # The odds that a seat that asks for help adds the last point of damage itself, and that it manages without help.
    finishing: float = 1.8
    managing: float = 0.1
    # The odds that a rival that counts its points still does so when it has promised the trophy away.
    honouring: float = 0.8
    # The odds that another rival with a fitting card offers it.
    competing: float = 2.5
    # How good such an offer is expected to be, as each of the two kinds of rival in `bargaining` sees it.
    going_appeal: float = 0.9
    going_price: float = 2.3
    # The odds, before anything is known of a rival, that it takes any help against a near monster.
    anxious: float = 0.9
    # What a rival that counts its points thinks that a point for the others costs it, and the gain that it wants.
    envy: float = 0.8
    margin: float = 0.35


@cache
def tuned_weights(mode: str) -> Weights:
    return Weights(**json.loads(TUNED_WEIGHTS.read_text(encoding="utf-8"))[mode])
