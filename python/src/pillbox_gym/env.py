"""One game, a decision at a time."""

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
MOST_GARBAGE = 255


def score_change(reply: Json) -> float:
    return float(reply["score_change"])


class PillboxEnv(gymnasium.Env[Observation, SupportsInt]):
    """`options` are the mode's, and `flags` any others of `pillbox pipe`. `reward` is given each reply."""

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
        self.render_mode, self._reward, self._options = render_mode, reward, dict(options or {})
        self._pipe = Pipe(mode, [*flags, *(f"--player={player}" for player in players)], program)
        #: The pipe's latest.
        self.reply = self._pipe.ask({"command": "reset", "seed": 0, "options": self._options})
        self._actions = Actions(self.reply)
        #: By seat, and for each saved state.
        self._held: dict[int, list[str]] = {}
        self._held_when_saved: dict[int, dict[int, list[str]]] = {}
        self._was_legal = True
        #: A request may have changed the game since `reply`.
        self._is_stale = False
        most = {"tiles": 1 << 10, "garbage": MOST_GARBAGE, "action_mask": 1}
        example = self._adopt(self.reply)[0]
        self.action_space = spaces.Discrete(self._actions.count)
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            {name: spaces.Box(0, most.get(name, 15), it.shape, it.dtype.type) for name, it in example.items()}
        )

    def _adopt(self, reply: Json) -> tuple[Observation, Json]:
        self.reply, state = reply, reply["state"]
        #: Those that can be reached now, by their actions.
        self.placements = self._actions.placements(reply)
        self._legal = self._actions.requests(self.placements, self._held.get(state["seat"], []))
        observation: Observation = {"action_mask": self.action_masks().astype(np.int8)}
        if state["tiles"]:
            facings = state.get("facings") or np.zeros_like(state["tiles"])
            observation["tiles"] = np.array([state["tiles"], facings], np.int16)
        else:
            observation["bottle"] = cells.of_bottle(state)
            observation["capsule"] = cells.boxed([state["capsule"]] if state["capsule"] else [], 1)[0]
            observation["next"] = cells.boxed(state["next"], PREVIEW)
            observation["garbage"] = np.array([min(len(state["garbage"]), MOST_GARBAGE)], np.uint8)
            for number, opponent in enumerate(state["opponents"], 1):
                observation[f"opponent_{number}"] = cells.of_bottle(opponent)
        self._is_stale = False
        return observation, {name: state[name] for name in ("seat", "frame", "score", "viruses", "status")}

    def action_masks(self) -> NDArray[np.bool_]:
        mask = np.zeros(self._actions.count, np.bool_)
        mask[list(self._legal)] = True
        return mask

    def begin_reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """The first half of `reset`, which does not wait. `end_reset` is the second."""
        super().reset(seed=seed)
        request = {"seed": int(self.np_random.integers(1 << 32)) if seed is None else seed % (1 << 32)}
        mode_options = dict(options or {})
        opening: Json = {name: mode_options.pop(name) for name in ("bottle", "capsules") if name in mode_options}
        self._is_stale = True
        self._pipe.send({"command": "reset", **request, **opening, "options": self._options | mode_options})

    def end_reset(self) -> tuple[Observation, Json]:
        reply, self._held = self._pipe.receive(), {}
        sizes = [np.shape(it["tiles"] or cells.from_rows(it["bottle"])) for it in (reply["state"], self.reply["state"])]
        if sizes[0] != sizes[1]:
            raise ValueError("these options change the size of the game: give them when the environment is made")
        return self._adopt(reply)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """`seed` is the game's own, as in `pillbox sim`. `options` may also have `bottle` and `capsules`."""
        self.begin_reset(seed, options)
        return self.end_reset()

    def begin_step(self, action: SupportsInt, *, end_is_news: bool = False) -> None:
        """The first half of `step`, which does not wait. `end_step` is the second.

        `end_is_news` says that the caller has not seen the game end. If it has ended, the step only reports that.
        """
        if self._is_stale:
            self._adopt(self._pipe.ask({"command": "state"}))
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
        observation, info = self._adopt(reply)
        info["legal"] = self._was_legal
        return observation, self._reward(reply), reply["terminated"], reply["truncated"], info

    def step(self, action: SupportsInt) -> Step:
        """An action that the mask forbids is played as the first that it allows, and `info["legal"]` is false."""
        self.begin_step(action)
        return self.end_step()

    def save(self) -> int:
        """Keeps the whole game as it stands, with its scripts and the capsules to come."""
        state: int = self._pipe.ask({"command": "save", "placements": False})["id"]
        self._held_when_saved[state] = dict(self._held)
        return state

    def load(self, state: int) -> tuple[Observation, Json]:
        self._is_stale = True
        reply = self._pipe.ask({"command": "load", "id": state})
        self._held = dict(self._held_when_saved[state])
        return self._adopt(reply)

    def forget(self, state: int) -> None:
        self._pipe.ask({"command": "forget", "id": state, "placements": False})
        del self._held_when_saved[state]

    def render(self) -> Any:
        return drawing.draw(self.reply["state"]) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._pipe.close()
