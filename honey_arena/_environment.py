"""The PettingZoo environment."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.model.match import fresh_seed, seed_in_series
from arena.model.ruleset import Ruleset
from arena.model.series import points_of
from engine.game import State, seen_by
from honey_arena._encoding import Observation
from honey_arena._general_encoding import encoding_of
from honey_arena._loading import check_bot_seats


class Environment(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """One game after another, in which the agents take turns to choose. A seat that a bot has is no agent."""

    def __init__(
        self, ruleset: Ruleset, players: int, render_mode: str | None, bots: Mapping[int, str], bot_move_ms: int
    ) -> None:
        super().__init__()
        game = self._game = ruleset.load()
        self.metadata = {"name": f"{game.name}_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self._encoding = encoding_of(game.name, game.rules, game.mode)
        check_bot_seats(bots, players)
        self._bots = None
        if bots:
            # It loads the referee, which would slow the start of every bot that uses `run_policy`.
            from honey_arena._seated_bots import SeatedBots

            self._bots = SeatedBots(ruleset, players, bots, bot_move_ms)
        self._is_in_play = False
        self._names = [f"player_{seat}" for seat in range(players)]
        self._seats = {name: seat for seat, name in enumerate(self._names) if seat not in bots}
        actions = self._encoding.actions
        any_view = game.deal(players, "").view(0)
        size = len(self._encoding.numbers(any_view, 0, None))
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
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
        self._tell_bots_the_end()
        self._state: State = self._game.deal(len(self._names), deal_seed)
        if self._bots:
            self._bots.start(deal_seed)
        self._is_in_play = True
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
        seat = self._seats[agent]
        view = self._state.view(seat)
        decision = self._state.decisions().get(seat)
        if decision is None:
            return self._encoding.observe(view, seat, None, ())
        return self._encoding.observe(view, seat, decision.kind, decision.legal)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self._seats[self.agent_selection]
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
                elif seat in self._chosen:
                    continue
                elif self._bots and self._names[seat] not in self._seats:
                    self._chosen[seat] = self._bots.choose(seat, decision, self._state.view(seat))
                else:
                    self.agent_selection = self._names[seat]
                    return
            events = self._state.apply(self._chosen)
            if self._bots:
                self._bots.tell(events)
            self._chosen = {}
            if self.render_mode:
                self._story += [self._game.narrate(event, self._names) for event in seen_by(None, events)]
        self._finish()

    def _finish(self) -> None:
        """Gives each agent its only reward, from -1 for last place to +1 for first."""
        result = self._state.result()
        succeeded = result.outcome == self._game.outcomes.success
        for agent, seat in self._seats.items():
            self.rewards[agent] = 2 * points_of(seat, result.ranks, succeeded) - 1
            self.terminations[agent] = True
            self.infos[agent] = {"rank": result.ranks[seat]}
            if result.outcome:
                self.infos[agent]["outcome"] = result.outcome
        self._accumulate_rewards()
        self._tell_bots_the_end()

    def _tell_bots_the_end(self) -> None:
        """A game that is cut short ends with the places as they stand, since a bot expects an end before a start."""
        if self._bots and self._is_in_play:
            self._bots.end(self._state.result().ranks)
        self._is_in_play = False

    def render(self) -> str | None:
        """Tells what a spectator saw in the last step."""
        if self.render_mode == "human" and self._story:
            print("\n".join(self._story))
        return "\n".join(self._story) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Ends the bots' processes."""
        self._tell_bots_the_end()
        if self._bots:
            self._bots.close()
