"""Sets a table up by hand, and plays on it through the referee's own interface."""

from functools import cache

from arena.model.ruleset import choose_ruleset
from engine.siege import turn
from engine.siege.editions import LATEST_EDITION
from engine.siege.position import Monster, Player, Trophy, Turn
from engine.siege.state import SiegeState

BOX = choose_ruleset("siege").load().box


@cache
def ruleset(mode):
    return choose_ruleset("siege", mode)


class Scene:
    """Seat 0 is about to play cards, unless `phase` says otherwise. Monsters are `id: (ring, arc[, health])`."""

    # tests/engine/siege/conftest.py sets it, for a test that holds in every edition.
    edition = LATEST_EDITION

    def __init__(self, *hands, monsters=None, characters=(), trophies=(), pool=(), phase="play", mode="more", **more):
        game = ruleset(mode).in_edition(more.pop("edition", self.edition)).load()
        hands = hands if mode == "solo" else [*hands, [], []][: max(2, len(hands))]
        self.position = table = game.deal(len(hands), "scene").position
        table.players = [Player([*characters, *[None] * 6][seat], sorted(hand)) for seat, hand in enumerate(hands)]
        for player, won in zip(table.players, trophies, strict=False):
            player.trophies = tuple(Trophy(name, BOX.monsters[name].health) for name in won)
        table.monsters = {
            name: Monster(name, *[*place, BOX.monsters[name].health][:3]) for name, place in (monsters or {}).items()
        }
        table.pool = [*(f"hedge-ogre{copy}" for copy in ("", "-2", "-3")), "moat-rat-3", "moat-rat-2", *pool[::-1]]
        table.decks = {"castle": ["blue-swordsman"] * 20, "treasure": ["stale-baguette"] * 20}
        table.active, table.now = 0, Turn(phase)
        for name, value in more.items():
            setattr(table, name, value)
        turn.carry_on(table)
        self.state, self.events = SiegeState(table), []

    def do(self, *actions):
        for action in actions:
            seats = self.state.decisions()
            answers = action if isinstance(action, dict) else {self.position.decider: action}
            self.events += self.state.apply({seat: answers.get(seat, "decline") for seat in seats})
        return self

    def hit(self, card, monster, *weapons):
        return self.do(f"play:{card}", f"monster:{monster}", *(f"add:{weapon}" for weapon in weapons), "strike")

    def bargain(self, monster, offer, seat=1):
        return self.do(f"ask:{monster}", {seat: f"offer:{offer}"}, f"accept:{seat}")

    def end_turn(self):
        """Where a choice comes up on the way, the first is taken."""
        self.do("done")
        while self.position.decision == "rubble":
            self.do(self.legal()[0])
        return self

    def legal(self, seat=None):
        return list(self.state.decisions()[self.position.decider if seat is None else seat].legal)

    def where(self, monster):
        return self.position.monsters[monster][1:3]

    def health(self, monster):
        return self.position.monsters[monster].health

    def hand(self, seat=0):
        return self.position.players[seat].hand

    @property
    def scores(self):
        return [player.score for player in self.position.players]

    @property
    def due(self):
        return [player.due for player in self.position.players]

    @property
    def asked(self):
        return self.position.decision, self.position.decider

    def told(self, kind):
        return [event.public for event in self.events if event.public["type"] == kind]
