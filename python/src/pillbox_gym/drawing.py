"""A plain picture of a state."""

import numpy as np

from . import cells
from .cells import Cells
from .pipe import Json

SIDE = 16

_PAINTS = np.array(
    [[19, 15, 43], [255, 210, 63], [242, 71, 91], [63, 169, 245], [88, 207, 90], [154, 85, 232], [255] * 3, [115] * 3],
    np.uint8,
)


def _stencils() -> Cells:
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    disc = np.hypot(x, y) < 7
    flat, upright = abs(y) < 7, abs(x) < 7
    virus = (abs(x) + abs(y) < 10) & ~((abs(abs(x) - 3) < 1) & (abs(y + 1) < 2))
    halves = [disc | flat & (x > 0), disc | flat & (x < 0), disc | upright & (y > 0), disc | upright & (y < 0)]
    return np.array([x > SIDE, virus, disc, *halves, x < SIDE, (x + y) % 4 == 0], np.uint8)


_STENCILS = _stencils()


def _joined(squares: Cells) -> Cells:
    """From rows of squares of pixels to rows of pixels."""
    return squares.swapaxes(1, 2).reshape(len(squares) * SIDE, -1, 3)


def _tiles(numbers: list[list[int]]) -> Cells:
    """Each has the colour of the place where it belongs."""
    height, width = np.shape(numbers)
    y, x = np.divmod(np.array(numbers) - 1, width)
    paints = np.stack([55 + 200 * x // width, 55 + 200 * y // height, np.full_like(x, 140)], -1).astype(np.uint8)
    return _joined(paints[:, :, None, None] * np.pad(np.ones((SIDE - 2, SIDE - 2), np.uint8), 1)[..., None])


def draw(state: Json) -> Cells:
    """The tiles; or else the bottle, with the capsule in it and a row above it for the neck."""
    if state["tiles"]:
        return _tiles(state["tiles"])
    planes = np.pad(cells.of_bottle(state)[:2], ((0, 0), (cells.BOX, 0), (0, 0)))
    if capsule := state["capsule"]:
        body, left, bottom = cells.of_capsule(capsule), capsule["x"] - 1, capsule["y"] + cells.BOX
        np.copyto(planes[:, bottom - body.shape[1] : bottom, left : left + body.shape[2]], body, where=body[1] > 0)
    colors, shapes = planes[:, cells.BOX - 1 :]
    colors[shapes == cells.SHAPES.index("?")] = cells.COLORS.index("#")
    return _joined(_PAINTS[colors[:, :, None, None] * _STENCILS[shapes]])
