"""The Gymnasium environment for one game. Each step is one decision."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsInt

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import cells, drawing
from .actions import Actions
from .pipe import Json, Pipe

Observation = dict[str, NDArray[Any]]
Step = tuple[Observation, float, bool, bool, Json]

PREVIEW = 6
MAX_GARBAGE = 255


def score_change(reply: Json) -> float:
    return float(reply["score_change"])


def _size_of(state: Json) -> tuple[int, ...]:
    return np.shape(state["tiles"] or cells.from_rows(state["bottle"]))


class PillboxEnv(gymnasium.Env[Observation, SupportsInt]):
    """One game, which runs in its own `pillbox pipe` process.

    `options` are the mode's options, and `flags` are any other flags of `pillbox pipe`. `reward` computes a step's
    reward from the pipe's reply.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(
        self,
        mode: str = "default",
        options: Mapping[str, object] | None = None,
        players: Sequence[str] = (),
        flags: Sequence[str] = (),
        reward: Callable[[Json], float] = score_change,
        render_mode: str | None = None,
        program: str | None = None,
    ) -> None:
        if isinstance(players, str) or isinstance(flags, str):
            raise TypeError("players and flags must be lists of strings")
        self.render_mode = render_mode
        self._reward = reward
        self._options = dict(options or {})
        self._pipe = Pipe(mode, [*flags, *(f"--player={player}" for player in players)], program)
        #: The pipe's latest reply.
        self.reply = self._pipe.ask({"command": "reset", "seed": 0, "options": self._options})
        self._actions = Actions(self.reply)
        #: The buttons that each seat holds, and a copy of that for each saved state.
        self._held: dict[int, list[str]] = {}
        self._held_when_saved: dict[int, dict[int, list[str]]] = {}
        self._was_legal = True
        #: True if a request may have changed the game since `reply`, as happens when a step is interrupted.
        self._is_stale = False
        maximum = {"tiles": 1 << 10, "garbage": MAX_GARBAGE, "action_mask": 1}
        example = self._observe(self.reply)[0]
        self.action_space = spaces.Discrete(self._actions.count)
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            {
                name: spaces.Box(0, maximum.get(name, 15), array.shape, array.dtype.type)
                for name, array in example.items()
            }
        )

    def _observe(self, reply: Json) -> tuple[Observation, Json]:
        """Makes `reply` the current state, and returns its observation and info."""
        self.reply = reply
        state = reply["state"]
        #: The placements that are legal on this turn, by their action numbers.
        self.placements = self._actions.placements(reply)
        self._legal = self._actions.requests(state, self.placements, self._held.get(state["seat"], []))
        observation: Observation = {"action_mask": self.action_masks().astype(np.int8)}
        if state["tiles"]:
            facings = state.get("facings") or np.zeros_like(state["tiles"])
            observation["tiles"] = np.array([state["tiles"], facings], np.int16)
        else:
            observation["bottle"] = cells.of_bottle(state)
            observation["capsule"] = cells.boxed([state["capsule"]] if state["capsule"] else [], 1)[0]
            observation["next"] = cells.boxed(state["next"], PREVIEW)
            observation["garbage"] = np.array([min(len(state["garbage"]), MAX_GARBAGE)], np.uint8)
            for number, opponent in enumerate(state["opponents"], 1):
                observation[f"opponent_{number}"] = cells.of_bottle(opponent)
        self._is_stale = False
        return observation, {name: state[name] for name in ("seat", "frame", "score", "viruses", "status")}

    def action_masks(self) -> NDArray[np.bool_]:
        mask = np.zeros(self._actions.count, np.bool_)
        mask[list(self._legal)] = True
        return mask

    def begin_reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Sends the request of `reset` without waiting. Call `end_reset` for the result."""
        super().reset(seed=seed)
        request = {"seed": int(self.np_random.integers(1 << 32)) if seed is None else seed % (1 << 32)}
        mode_options = dict(options or {})
        opening: Json = {name: mode_options.pop(name) for name in ("bottle", "capsules") if name in mode_options}
        self._is_stale = True
        self._pipe.send({"command": "reset", **request, **opening, "options": self._options | mode_options})

    def end_reset(self) -> tuple[Observation, Json]:
        reply = self._pipe.receive()
        self._held = {}
        if _size_of(reply["state"]) != _size_of(self.reply["state"]):
            raise ValueError("these options change the size of the game: give them when the environment is made")
        return self._observe(reply)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """`seed` is the game's seed, as in `pillbox sim`. `options` may also have `bottle` and `capsules`."""
        self.begin_reset(seed, options)
        return self.end_reset()

    def begin_step(self, action: SupportsInt, *, end_is_news: bool = False) -> None:
        """Sends the request of `step` without waiting. Call `end_step` for the result.

        Set `end_is_news` if the caller has not seen the game end. If it has ended, the step then only reports that.
        """
        if self._is_stale:
            self._observe(self._pipe.ask({"command": "state"}))
            end_is_news = True
        self._is_stale = True
        if end_is_news and (self.reply["terminated"] or self.reply["truncated"]):
            self._pipe.send({"command": "state"})
            return
        self._was_legal = int(action) in self._legal
        request = self._legal[int(action) if self._was_legal else min(self._legal)]
        self._held[self.reply["state"]["seat"]] = request.get("buttons", [])
        self._pipe.send(request)

    def end_step(self) -> Step:
        reply = self._pipe.receive()
        observation, info = self._observe(reply)
        info["legal"] = self._was_legal
        return observation, self._reward(reply), reply["terminated"], reply["truncated"], info

    def step(self, action: SupportsInt) -> Step:
        """If the mask forbids `action`, the first legal action is played instead, and `info["legal"]` is false."""
        self.begin_step(action)
        return self.end_step()

    def save(self) -> int:
        """Saves the whole game, including its scripts' state and future capsules. Returns an id for `load`."""
        state: int = self._pipe.ask({"command": "save", "placements": False})["id"]
        self._held_when_saved[state] = dict(self._held)
        return state

    def load(self, state: int) -> tuple[Observation, Json]:
        self._is_stale = True
        reply = self._pipe.ask({"command": "load", "id": state})
        self._held = dict(self._held_when_saved[state])
        return self._observe(reply)

    def forget(self, state: int) -> None:
        self._pipe.ask({"command": "forget", "id": state, "placements": False})
        del self._held_when_saved[state]

    def render(self) -> Any:
        return drawing.draw(self.reply["state"]) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._pipe.close()
