//! Draws a puzzle's bottle and capsules, for the editor and for the screens that only show a puzzle.

use super::layout::{CELL, GLASS, PuzzleGrid, SHORT_NECK};
use crate::engine::{Bottle, Cell, Color, PlacedCell, Shape};
use crate::render::{Argb, Art, Rect, Surface, TextStyle, empty_bottle, widgets};
use crate::store::puzzles::Puzzle;

pub fn cells(
    surface: &mut Surface,
    art: &Art,
    grid: PuzzleGrid,
    cells: impl IntoIterator<Item = PlacedCell>,
    alpha: u8,
) {
    for PlacedCell { x, y, cell } in cells.into_iter().filter(|placed| placed.y >= 1) {
        art.draw_cell(surface, cell, grid.cell_area(x, y), 0, alpha);
    }
}

/// The neck is shortened if it would reach above `top`.
pub fn bottle(surface: &mut Surface, art: &Art, grid: PuzzleGrid, top: i32, bottle: &Bottle) {
    let neck_height = grid.cell.min(grid.area.y - top - GLASS);
    let neck = grid.cell_area(Puzzle::WIDTH / 2, 1).column(0, 2 * grid.cell).row(-neck_height, neck_height);
    empty_bottle(surface, grid.area, neck, grid.cell);
    cells(surface, art, grid, bottle.cells(), 255);
}

/// Draws a capsule in the middle of `area`, with cells of `side` pixels.
pub fn capsule(surface: &mut Surface, art: &Art, colors: [Color; 2], area: Rect, side: i32) {
    let halves = widgets::equal_columns(area.centered(2 * side, side), 2);
    for ((color, shape), half) in colors.into_iter().zip([Shape::Left, Shape::Right]).zip(halves) {
        art.draw_cell(surface, Cell::new(color, shape), half, 0, 255);
    }
}

/// Shows a puzzle inside a panel: its bottle at the left, and its capsules and `note` beside that.
pub fn overview(surface: &mut Surface, art: &Art, inside: Rect, puzzle: &Puzzle, note: &str, style: TextStyle) {
    const MIN_TEXT_WIDTH: i32 = 66;
    let cell = PuzzleGrid::standing_in(inside.column(0, inside.width - MIN_TEXT_WIDTH)).cell;
    let height = ((Puzzle::HEIGHT + 1) * cell + GLASS + SHORT_NECK).min(inside.height);
    let room = inside.column(0, Puzzle::WIDTH * cell + 2 * GLASS).row(0, height);
    bottle(surface, art, PuzzleGrid::standing_in(room), inside.y, &puzzle.bottle);

    let beside = inside.column(room.width + 6, inside.width - room.width - 6);
    let side = if beside.width >= 4 * (2 * CELL + 4) || cell > CELL / 2 { CELL } else { CELL / 2 };
    let pitch = 2 * side + 1 + side / 8;
    let per_row = (beside.width / pitch).clamp(1, 4);
    let mut used = surface.paragraph("Capsules", beside, TextStyle::new(Argb::MUTED));
    let first = beside.column(0, 2 * side).row(used + 2, side);
    for (index, &colors) in (0..).zip(&puzzle.capsules) {
        let area = first.moved(index % per_row * pitch, index / per_row * (side + 3));
        capsule(surface, art, colors, area, side);
        used = area.bottom() - beside.y + 6;
    }
    surface.paragraph(note, beside.row(used, beside.height - used), style);
}
