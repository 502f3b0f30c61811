"""Many games at once, in one process that plays them on every core."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from . import records
from .env import GameView, Reward
from .games import OBSERVE, Entry, Games
from .pipe import Json
from .records import Array, Observation, Records


class PillboxVectorEnv(VectorEnv[Observation, Array, Array]):
    """The other arguments are `PillboxEnv`'s. A game that has ended starts again on the next step."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        reward: Reward | None = None,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        self._games = Games(num_envs, **arguments)
        self._reward = reward
        self._max_episode_steps = max_episode_steps
        self.envs = [GameView(self._games, index, reward, render_mode) for index in range(num_envs)]
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.metadata = {**GameView.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        #: The games whose end the caller has seen.
        self._ended = np.zeros(num_envs, np.bool_)
        self._steps = np.zeros(num_envs, np.int64)

    def _info(self, new: Records, given: Array) -> Json:
        """Gymnasium pairs each key with a mask, which says which games have it."""
        info = {name: new[name].copy() for name in records.INFO_NUMBERS} | {"status": records.STATUSES[new["status"]]}
        return info | {f"_{name}": given.copy() for name in info}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """The games get `seed`, `seed + 1` and so on, or a list's seeds. `options["reset_mask"]` picks the games."""
        count = self.num_envs
        given = np.arange(count) + seed if isinstance(seed, int | np.integer) else seed
        seeds = [None] * count if given is None else [None if each is None else int(each) for each in given]
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", np.ones(count)), np.bool_)
        if len(seeds) != count or mask.shape != (count,):
            raise ValueError(f"a list of seeds and a reset_mask need an entry for each of the {count} games")
        chosen = zip(self.envs, seeds, mask, strict=True)
        new = self._games.step([env.reset_request(seed, options) if on else OBSERVE for env, seed, on in chosen])
        self._ended[mask] = False
        self._steps[mask] = 0
        return records.observation(new, self._games.keys), self._info(new, mask)

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Json]:
        if len(actions) != self.num_envs:
            raise ValueError(f"give an action for each of the {self.num_envs} games, not {len(actions)}")
        entries: list[Entry] = self._games.numbers(actions).tolist()
        before = self._games.step([OBSERVE] * self.num_envs) if self._games.is_stale else self._games.latest
        # An interrupted step may have ended a game. This step then only reports that.
        for index in np.flatnonzero(before["terminated"] | before["truncated"] | self._ended):
            entries[index] = self.envs[index].reset_request() if self._ended[index] else OBSERVE
        played = ~self._ended
        new = self._games.step(entries)
        self._steps = (self._steps + 1) * played
        terminated = new["terminated"] & played
        truncated = (new["truncated"] | (self._steps >= (self._max_episode_steps or np.inf))) & played
        self._ended = terminated | truncated
        info = self._info(new, np.ones_like(played)) | {"legal": new["legal"] & played, "_legal": played}
        return records.observation(new, self._games.keys), self._rewards(new, played), terminated, truncated, info

    def _rewards(self, new: Records, played: Array) -> Array:
        if self._reward is None:
            return np.where(played, records.usual_reward(new), 0.0)
        return np.array([self._reward(env.reply) if on else 0.0 for env, on in zip(self.envs, played, strict=True)])

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Calls a method of each game, or reads an attribute."""
        values = [getattr(env, name) for env in self.envs]
        return tuple(value(*args, **kwargs) if callable(value) else value for value in values)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        each = values if isinstance(values, list | tuple) else [values] * self.num_envs
        for env, value in zip(self.envs, each, strict=True):
            setattr(env, name, value)

    def render(self) -> Any:
        return self.call("render")

    def close_extras(self, **_: Any) -> None:
        self._games.pipe.close()
