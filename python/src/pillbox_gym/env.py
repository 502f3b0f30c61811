"""The Gymnasium environment for one game. Each step is one decision, or one frame."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import drawing, records
from .games import OBSERVE, Entry, Games
from .pipe import Json
from .records import ActionKind, Observation, Records

Reward = Callable[[Json], float]


class GameView(gymnasium.Env[Observation, Any]):
    """One of a process's games. `reward` computes a step's reward from the pipe's reply."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(self, games: Games, index: int, reward: Reward | None, render_mode: str | None) -> None:
        self._games = games
        self._index = index
        self._reward = reward
        self.render_mode = render_mode
        self.action_space = games.action_space()
        self.observation_space = games.observation_space()

    @property
    def reply(self) -> Json:
        """The pipe's reply to the latest step."""
        return self._games.reply(self._index)

    @property
    def placements(self) -> dict[int, Json]:
        """The placements that are legal on this turn, by their action numbers."""
        return dict(zip(self.reply["numbers"], self.reply["placements"], strict=False))

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._games.latest["action_mask"][self._index], np.bool_)

    def _send(self, entry: Entry) -> Records:
        entries: list[Entry] = [None] * self._games.count
        entries[self._index] = entry
        return self._games.step(entries)[0]

    def _observe(self, record: Records) -> tuple[Observation, Json]:
        return records.observation(record, self._games.keys), records.info(record)

    def reset_request(self, seed: int | None = None, options: Json | None = None) -> Json:
        super().reset(seed=seed)
        return self._games.reset_request(int(self.np_random.integers(1 << 32)) if seed is None else seed, options)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """`seed` is the game's seed, as in `pillbox sim`. `options` may also have `bottle` and `capsules`."""
        return self._observe(self._send(self.reset_request(seed, options)))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        """If the mask forbids `action`, the first legal action is played instead, and `info["legal"]` is false."""
        number = self._games.numbers(action).item()
        # An interrupted step may have ended the game. This step then only reports that.
        record = self._send(OBSERVE) if self._games.is_stale else None
        if record is None or not (record["terminated"] or record["truncated"]):
            record = self._send(number)
        observation, info = self._observe(record)
        info["legal"] = bool(record["legal"])
        reward = float(records.usual_reward(record)) if self._reward is None else self._reward(self.reply)
        return observation, reward, bool(record["terminated"]), bool(record["truncated"]), info

    def _ask(self, command: str, **fields: object) -> Json:
        return self._games.pipe.ask({"command": command, "game": self._index, "placements": False, **fields})

    def save(self) -> int:
        """Saves the whole game, including its scripts' state and future capsules. Returns an id for `load`."""
        return int(self._ask("save")["id"])

    def load(self, state: int) -> tuple[Observation, Json]:
        self._games.is_stale = True
        self._ask("load", id=state)
        return self._observe(self._send(OBSERVE))

    def forget(self, state: int) -> None:
        self._ask("forget", id=state)

    def render(self) -> Any:
        return drawing.draw(self.reply["state"]) if self.render_mode == "rgb_array" else None


class PillboxEnv(GameView):
    """One game, which runs in its own `pillbox pipe` process.

    `options` are the mode's options, and `flags` are any other flags of `pillbox pipe`.
    """

    def __init__(
        self,
        mode: str = "default",
        options: Mapping[str, object] | None = None,
        players: Sequence[str] = (),
        flags: Sequence[str] = (),
        reward: Reward | None = None,
        render_mode: str | None = None,
        program: str | None = None,
        actions: ActionKind = "placements",
    ) -> None:
        super().__init__(Games(1, mode, options, players, flags, actions, program), 0, reward, render_mode)

    def close(self) -> None:
        self._games.pipe.close()
