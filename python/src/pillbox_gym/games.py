"""Some games in one `pillbox pipe` process. Every kind of environment is a view of these."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from . import records
from .pipe import Json, Pipe
from .records import ActionKind, Array, Records

#: What to do with one game: an action, a request, or nothing.
Entry = int | Json | None

OBSERVE: Json = {"command": "state"}


class Games:
    def __init__(
        self,
        count: int,
        mode: str = "default",
        options: Mapping[str, object] | None = None,
        players: Sequence[str] = (),
        flags: Sequence[str] = (),
        actions: ActionKind = "placements",
        program: str | None = None,
    ) -> None:
        if isinstance(players, str) or isinstance(flags, str):
            raise TypeError("players and flags must be lists of strings")
        self.count = count
        self._options = dict(options or {})
        self._uses_buttons = actions == "buttons"
        self.pipe = Pipe(mode, [*flags, f"--games={count}", *(f"--player={player}" for player in players)], program)
        first = self.exchange([self.reset_request(0, None)] * count)
        #: Each game's latest record.
        self.latest: Records = first.copy()
        #: True if a request may have changed a game since `latest`, as happens when a step is interrupted.
        self.is_stale = False
        self._replies: dict[int, Json] = {}
        self.keys = records.observation_keys(first.dtype, actions)

    def exchange(self, entries: Sequence[Entry], *, all_seats: bool = False) -> Records:
        """Returns a record for each entry that is not None, or with `all_seats` one for each of our seats."""
        self.is_stale = True
        self._replies = {}
        request = {"command": "step", "actions": entries, "buttons": self._uses_buttons, "all_seats": all_seats}
        return self.pipe.ask_for_records(request)

    def step(self, entries: Sequence[Entry]) -> Records:
        """As `exchange`, and keeps `latest` up to date."""
        was_stale = self.is_stale
        new = self.exchange(entries)
        self.check_size(new)
        if len(new) == self.count:
            self.latest = new
            self.is_stale = False
        else:
            self.latest = self.latest.copy()
            self.latest[[entry is not None for entry in entries]] = new
            self.is_stale = was_stale
        return new

    def check_size(self, new: Records) -> None:
        if new.dtype != self.latest.dtype:
            raise ValueError("these options change the size of the game: give them when the environment is made")

    def reset_request(self, seed: int, options: Json | None) -> Json:
        mode_options = dict(options or {})
        opening: Json = {name: mode_options.pop(name) for name in ("bottle", "capsules") if name in mode_options}
        return {"command": "reset", "seed": int(seed) % (1 << 32), **opening, "options": self._options | mode_options}

    def reply(self, game: int) -> Json:
        """The game's latest step as the pipe's JSON. That is slow, so it is fetched only when it is needed."""
        if game not in self._replies:
            self._replies[game] = self.pipe.ask({"command": "last", "game": game})
        return self._replies[game]

    @functools.cached_property
    def button_names(self) -> list[str]:
        return [*records.BUTTONS, *self.reply(0)["actions"]]

    def observation_space(self) -> spaces.Space[Any]:
        return records.observation_space(self.latest.dtype, self.keys)

    def action_space(self) -> spaces.Space[Any]:
        if self._uses_buttons:
            return spaces.MultiBinary(len(self.button_names))
        return spaces.Discrete(self.latest.dtype["action_mask"].shape[0])

    def numbers(self, actions: Any) -> Array:
        """Returns the pipe's number for an action, or for each of an array of them."""
        given = np.asarray(actions)
        if not self._uses_buttons:
            if given.dtype.kind not in "iu" and (given % 1).any():
                raise ValueError(f"an action must be a whole number, not {actions!r}")
            return given.astype(np.int64)
        if given.shape[-1:] != (len(self.button_names),) or ((given != 0) & (given != 1)).any():
            raise ValueError(f"an action needs a 0 or a 1 for each of {', '.join(self.button_names)}")
        return np.asarray((given != 0) @ (1 << np.arange(len(self.button_names))))
