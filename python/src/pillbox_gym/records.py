"""Reads the program's binary records, each of which is one seat's view of one game."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Array = NDArray[Any]
#: One record, or an array of them.
Records = Any
Observation = dict[str, Array]
ActionKind = Literal["placements", "buttons"]

#: The buttons that every mode has. The mode's own actions follow them.
BUTTONS = ("left", "right", "down", "up", "cw", "ccw", "hard_drop")
STATUSES = np.array(["playing", "won", "lost", "draw"], object)
INFO_NUMBERS = ("seat", "frame", "score", "viruses")

_RESULTS = np.array([0.0, 1.0, -1.0, 0.0])
_LARGEST = {"tiles": 1 << 10, "garbage": 255, "action_mask": 1, "position": 32}


def dtype_of(layout: list[list[Any]]) -> np.dtype[Any]:
    return np.dtype([(name, kind, tuple(shape)) for name, kind, shape in layout])


def observation_keys(dtype: np.dtype[Any], actions: ActionKind) -> list[str]:
    """The fields that are arrays. Placements need the mask, and buttons need the capsule's position."""
    if actions not in ("placements", "buttons"):
        raise ValueError(f"actions must be 'placements' or 'buttons', not {actions!r}")
    unused = "position" if actions == "placements" else "action_mask"
    return [name for name in dtype.names or () if dtype[name].shape and name != unused]


def observation_space(dtype: np.dtype[Any], keys: list[str]) -> spaces.Dict:
    return spaces.Dict({key: spaces.Box(0, _LARGEST.get(key, 15), dtype[key].shape, dtype[key].base) for key in keys})


def observation(records: Records, keys: list[str]) -> Observation:
    return {key: records[key].copy() for key in keys}


def info(record: Records) -> dict[str, Any]:
    return {name: int(record[name]) for name in INFO_NUMBERS} | {"status": STATUSES[record["status"]]}


def usual_reward(records: Records) -> Array:
    """The change in score. With opponents it is the seat's result: 1 for a win, and -1 for a loss."""
    result = _RESULTS[records["status"]] * records["terminated"]
    return np.asarray(np.where(records["seats"] > 1, result, records["score_change"]))
