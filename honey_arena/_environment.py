"""The PettingZoo environment."""

import operator
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.base.errors import ArenaError
from arena.model.match import fresh_seed, seed_in_series
from arena.model.ruleset import choose_ruleset
from arena.model.series import points_of
from engine.game import Game, seen_by
from honey_arena._encoding import Observation
from honey_arena._general_encoding import encoding_of


def load_game(name: str, mode: str | None, cards: str | Path | None, players: int | None) -> Game:
    """Loads a game, and reports a mistake as the ValueError that a Python caller expects."""
    try:
        return choose_ruleset(name, mode, Path(cards) if cards else None, players).load()
    except ArenaError as error:
        raise ValueError(str(error)) from None


class Environment(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """One game after another, in which the agents take turns to choose."""

    def __init__(self, game: Game, players: int, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": f"{game.name}_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self._game = game
        self._encoding = encoding_of(game.name, game.rules, game.mode)
        sizes = game.table_sizes
        if players not in sizes:
            raise ValueError(f"players must be {sizes[0]} to {sizes[-1]}, not {players}")
        actions = self._encoding.actions
        any_view = game.deal(players, "").view(0)
        size = len(self._encoding.numbers(any_view, 0, None))
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(len(actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._series_seed = fresh_seed()
        self._games_played = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        space: spaces.Space[Any] = self.observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> spaces.Space[Any]:
        space: spaces.Space[Any] = self.action_spaces[agent]
        return space

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._series_seed = str(seed)
            self._games_played = 0
        deal_seed = seed_in_series(self._series_seed, self._games_played)
        self._state = self._game.deal(len(self.possible_agents), deal_seed)
        self._games_played += 1
        self._chosen: dict[int, str] = {}
        self._story: list[str] = []
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_to_next_choice()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        view = self._state.view(seat)
        decision = self._state.decisions().get(seat)
        if decision is None:
            return self._encoding.observe(view, seat, None, ())
        return self._encoding.observe(view, seat, decision.kind, decision.legal)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(self.agent_selection)
        self._chosen[seat] = self._legal_action(seat, action)
        self._story = []
        self._go_to_next_choice()
        if self.render_mode == "human":
            self.render()

    def _legal_action(self, seat: int, number: int | None) -> str:
        """Returns the action that a number stands for, or raises ValueError if the seat may not take it."""
        legal = self._state.decisions()[seat].legal
        if number is not None and 0 <= operator.index(number) < len(self._encoding.actions):
            action = self._encoding.action_at(operator.index(number), legal)
            if action in legal:
                return action
        raise ValueError(f"{self.agent_selection} may not choose action {number}: follow the action_mask")

    def _go_to_next_choice(self) -> None:
        """Plays on until an agent must choose. Like the referee, it takes an only legal action without asking."""
        while decisions := self._state.decisions():
            for seat, decision in decisions.items():
                if len(decision.legal) == 1:
                    self._chosen[seat] = decision.legal[0]
                elif seat not in self._chosen:
                    self.agent_selection = self.possible_agents[seat]
                    return
            events = self._state.apply(self._chosen)
            self._chosen = {}
            if self.render_mode:
                self._story += [self._game.narrate(event, self.possible_agents) for event in seen_by(None, events)]
        self._finish()

    def _finish(self) -> None:
        """Gives each agent its only reward, from -1 for last place to +1 for first."""
        result = self._state.result()
        succeeded = result.outcome == self._game.outcomes.success
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 2 * points_of(seat, result.ranks, succeeded) - 1
            self.terminations[agent] = True
            self.infos[agent] = {"rank": result.ranks[seat]}
            if result.outcome:
                self.infos[agent]["outcome"] = result.outcome
        self._accumulate_rewards()

    def render(self) -> str | None:
        """Tells what a spectator saw in the last step."""
        if self.render_mode == "human" and self._story:
            print("\n".join(self._story))
        return "\n".join(self._story) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Does nothing, since the environment holds nothing that needs closing."""
