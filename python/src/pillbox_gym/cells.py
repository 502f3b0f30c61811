"""Converts the pipe's text form of bottles and capsules to arrays, for drawing."""

import numpy as np
from numpy.typing import NDArray

from .pipe import Json

Cells = NDArray[np.uint8]

#: A colour's number is its index in this string. `#` is for stones and walls, which have no colour.
COLORS = ".YRBGPW#"
#: Empty, a virus, a lone half, the left, right, upper and lower halves of pairs, a wall, and a hidden cell.
SHAPES = ".*o<>^v#?"
#: The side of the box that holds any capsule.
BOX = 4


def _numbers(letters: str) -> Cells:
    table = np.zeros(256, np.uint8)
    table[list(letters.encode())] = range(len(letters))
    return table


_COLOR_NUMBERS = _numbers(COLORS)
_SHAPE_NUMBERS = _numbers(SHAPES)


def from_rows(rows: list[str]) -> Cells:
    """Returns two planes: the colours, and the shapes."""
    letters = np.frombuffer((" ".join(rows) + " ").encode(), np.uint8).reshape(len(rows), -1, 3)
    return np.stack([_COLOR_NUMBERS[letters[..., 0]], _SHAPE_NUMBERS[letters[..., 1]]])


def of_capsule(capsule: Json) -> Cells:
    if "shape" in capsule:
        return from_rows(capsule["shape"].split("\n"))
    first, second = capsule["colors"]
    return from_rows([f"{first}< {second}>"] if capsule["dir"] == "h" else [f"{second}^", f"{first}v"])


def of_bottle(state: Json) -> Cells:
    planes = from_rows(state["bottle"])
    if "hidden" in state:
        planes[1][np.array(state["hidden"])] = SHAPES.index("?")
    return planes
