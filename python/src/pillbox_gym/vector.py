"""Many games at once. Each has a process, and all of them work on a step at the same time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .env import Observation, PillboxEnv
from .pipe import Json

Array = NDArray[Any]


class PillboxVectorEnv(VectorEnv[Observation, Array, Array]):
    """The other arguments are `PillboxEnv`'s. A game that has ended starts again on the next step."""

    def __init__(self, num_envs: int = 1, **arguments: Any) -> None:
        self.envs = [PillboxEnv(**arguments) for _ in range(num_envs)]
        first = self.envs[0]
        self.num_envs = num_envs
        self.render_mode = first.render_mode
        self.metadata = {**first.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = first.observation_space
        self.single_action_space = first.action_space
        self.observation_space = batch_space(first.observation_space, num_envs)
        self.action_space = batch_space(first.action_space, num_envs)
        self._ended = np.zeros(num_envs, np.bool_)

    def _batch(self, observations: Sequence[Observation], infos: Sequence[Json]) -> tuple[Observation, Json]:
        batched_info: Json = {}
        for index, info in enumerate(infos):
            batched_info = self._add_info(batched_info, info, index)
        return {name: np.stack([each[name] for each in observations]) for name in observations[0]}, batched_info

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """The games get `seed`, `seed + 1` and so on."""
        for index, env in enumerate(self.envs):
            env.begin_reset(None if seed is None else seed + index, options)
        self._ended[:] = False
        observations, infos = zip(*(env.end_reset() for env in self.envs), strict=True)
        return self._batch(observations, infos)

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Json]:
        if len(actions) != self.num_envs:
            raise ValueError(f"give an action for each of the {self.num_envs} games, not {len(actions)}")
        for env, ended, action in zip(self.envs, self._ended, actions, strict=True):
            if ended:
                env.begin_reset()
            else:
                # The last step may have been interrupted after this game had replied.
                env.begin_step(action, end_is_news=True)
        steps = []
        for env, ended in zip(self.envs, self._ended, strict=True):
            if ended:
                observation, info = env.end_reset()
                steps.append((observation, 0.0, False, False, info))
            else:
                steps.append(env.end_step())
        observations, rewards, terminated, truncated, infos = zip(*steps, strict=True)
        self._ended = np.logical_or(terminated, truncated)
        observation, info = self._batch(observations, infos)
        return observation, np.array(rewards), np.array(terminated), np.array(truncated), info

    def render(self) -> Any:
        return tuple(env.render() for env in self.envs)

    def close_extras(self, **_: Any) -> None:
        for env in self.envs:
            env.close()
