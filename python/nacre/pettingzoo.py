"""A PettingZoo environment. It needs the extra `pettingzoo`."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from nacre._nacre import Position

Observation: TypeAlias = dict[str, NDArray[np.int8]]

_AGENTS = {"black": "player_0", "white": "player_1"}


def env(
    rule: str = "freestyle", size: int | tuple[int, int] = 15, render_mode: str | None = None
) -> AECEnv[str, Observation, int | None]:
    """A `FiveInARow` that refuses to be stepped before it is reset."""
    return OrderEnforcingWrapper(FiveInARow(rule, size, render_mode))


class FiveInARow(AECEnv[str, Observation, int | None]):
    """One game, in which `player_0` has Black. The winner gets 1 and the loser -1.

    An observation has `Position.planes` as (rows, columns, planes), with the observer's stones
    first, and an `action_mask`. A foul loses, and a taken point raises `MoveError`. `position` is
    the game so far, which an `Engine` can analyse.
    """

    def __init__(
        self,
        rule: str = "freestyle",
        size: int | tuple[int, int] = 15,
        render_mode: str | None = None,
    ) -> None:
        self.metadata = {
            "name": "nacre_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"{render_mode!r} is not a render mode (ansi or human)")
        self.render_mode = render_mode
        self.position = Position(rule=rule, size=size)
        self.possible_agents = list(_AGENTS.values())
        shapes = {key: array.shape for key, array in self.observe(_AGENTS["black"]).items()}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict({key: spaces.Box(0, 1, it, np.int8) for key, it in shapes.items()})
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(*shapes["action_mask"]) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.position = Position(rule=self.position.rule, size=self.position.size)
        self.agents = self.possible_agents.copy()
        self.agent_selection = _AGENTS[self.position.to_move]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        planes, mask = self.position.planes(), self.position.legal_mask()
        if agent != _AGENTS[self.position.to_move]:
            planes[[0, 1]] = planes[[1, 0]]
            mask[:] = False
        return {
            "observation": planes.transpose(1, 2, 0).astype(np.int8, order="C"),
            "action_mask": mask.astype(np.int8),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game is not over, so the action cannot be None")
        self.position.play(action)
        self.agent_selection = _AGENTS[self.position.to_move]
        if result := self.position.result:
            self.terminations = dict.fromkeys(self.agents, True)
            for color, agent in _AGENTS.items():
                self.rewards[agent] = {color: 1.0, "draw": 0.0}.get(result, -1.0)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position)
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
