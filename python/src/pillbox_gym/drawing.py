"""Draws a simple RGB picture of a state, for `render`."""

import numpy as np

from . import cells
from .cells import Cells
from .pipe import Json

SIDE = 16

_PALETTE = np.array(
    [[19, 15, 43], [255, 210, 63], [242, 71, 91], [63, 169, 245], [88, 207, 90], [154, 85, 232], [255] * 3, [115] * 3],
    np.uint8,
)


def _shape_masks() -> Cells:
    """Returns a mask of SIDE by SIDE pixels for each of `cells.SHAPES`."""
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    disc = np.hypot(x, y) < 7
    flat = abs(y) < 7
    upright = abs(x) < 7
    virus = (abs(x) + abs(y) < 10) & ~((abs(abs(x) - 3) < 1) & (abs(y + 1) < 2))
    halves = [disc | flat & (x > 0), disc | flat & (x < 0), disc | upright & (y > 0), disc | upright & (y < 0)]
    empty = x > SIDE
    wall = x < SIDE
    hidden = (x + y) % 4 == 0
    return np.array([empty, virus, disc, *halves, wall, hidden], np.uint8)


_SHAPE_MASKS = _shape_masks()


def _join_squares(squares: Cells) -> Cells:
    """Joins a grid of square images into one image."""
    return squares.swapaxes(1, 2).reshape(len(squares) * SIDE, -1, 3)


def _tiles(numbers: list[list[int]]) -> Cells:
    """Draws each tile in a colour that shows its position in the solved puzzle."""
    height, width = np.shape(numbers)
    y, x = np.divmod(np.array(numbers) - 1, width)
    colors = np.stack([55 + 200 * x // width, 55 + 200 * y // height, np.full_like(x, 140)], -1).astype(np.uint8)
    return _join_squares(colors[:, :, None, None] * np.pad(np.ones((SIDE - 2, SIDE - 2), np.uint8), 1)[..., None])


def draw(state: Json) -> Cells:
    """Draws the tiles in a tile mode. Otherwise draws the bottle and the capsule, with one row above for the neck."""
    if state["tiles"]:
        return _tiles(state["tiles"])
    planes = np.pad(cells.of_bottle(state), ((0, 0), (cells.BOX, 0), (0, 0)))
    if capsule := state["capsule"]:
        body = cells.of_capsule(capsule)
        left = capsule["x"] - 1
        bottom = capsule["y"] + cells.BOX
        np.copyto(planes[:, bottom - body.shape[1] : bottom, left : left + body.shape[2]], body, where=body[1] > 0)
    colors, shapes = planes[:, cells.BOX - 1 :]
    colors[shapes == cells.SHAPES.index("?")] = cells.COLORS.index("#")
    return _join_squares(_PALETTE[colors[:, :, None, None] * _SHAPE_MASKS[shapes]])
