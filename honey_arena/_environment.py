"""The PettingZoo environment."""

import operator
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.matches import fresh_seed, seed_in_series
from arena.rulesets import choose_ruleset
from arena.series import points_of
from engine.game import seen_by
from honey_arena._observations import ACTIONS, SIZE, Observation, observe
from honey_arena._views import view_from_wire


class HoneyEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]
    metadata = {"name": "proper_honey_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, players: int, cards: Path | None, render_mode: str | None) -> None:
        super().__init__()
        self._game = choose_ruleset("honey", cards=cards).load()
        if players not in self._game.table_sizes:
            raise ValueError(f"players must be 2 to 5, not {players}")
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._series, self._games_played = fresh_seed(), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        space: spaces.Space[Any] = self.observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> spaces.Space[Any]:
        space: spaces.Space[Any] = self.action_spaces[agent]
        return space

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._series, self._games_played = str(seed), 0
        self._state = self._game.deal(len(self.possible_agents), seed_in_series(self._series, self._games_played))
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
        kind, legal = self._state.decisions().get(seat, (None, ()))
        return observe(view_from_wire(self._state.view(seat)), seat, kind, legal)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(self.agent_selection)
        chosen = -1 if action is None else operator.index(action)
        if not 0 <= chosen < len(ACTIONS) or ACTIONS[chosen] not in self._state.decisions()[seat].legal:
            raise ValueError(f"{self.agent_selection} may not choose action {action}: follow the action_mask")
        self._chosen[seat] = ACTIONS[chosen]
        self._story = []
        self._go_to_next_choice()
        if self.render_mode == "human":
            self.render()

    def _go_to_next_choice(self) -> None:
        """As the referee does, it takes a decision with one legal action without asking."""
        while decisions := self._state.decisions():
            for seat, decision in decisions.items():
                if len(decision.legal) == 1:
                    self._chosen[seat] = decision.legal[0]
                elif seat not in self._chosen:
                    self.agent_selection = self.possible_agents[seat]
                    return
            events, self._chosen = self._state.apply(self._chosen), {}
            if self.render_mode:
                self._story += [self._game.narrate(event, self.possible_agents) for event in seen_by(None, events)]
        ranks = self._state.result().ranks
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 2 * points_of(seat, ranks) - 1
            self.terminations[agent] = True
            self.infos[agent] = {"rank": ranks[seat]}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """What a spectator saw in the last step."""
        if self.render_mode == "human" and self._story:
            print("\n".join(self._story))
        return "\n".join(self._story) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""
