//! Finds out whether a mode draws beyond its board. Such a mode was written for the standard picture, and keeps it.

use super::layout;
use super::text::{CAP_HEIGHT, text_width};
use crate::engine::{Align, Command, Game};

/// Drawing may reach this far onto the glass, in cells.
const MARGIN: f32 = 0.5;

pub fn draws_beyond_board(game: &Game) -> bool {
    if game.display.commands.is_empty() {
        return false;
    }
    let (columns, rows) = game.field_size();
    let cell = layout::standard_cell(game) as f32;
    // Row 0 is a bottle's neck.
    let first_row = if game.tiles.is_some() { 1.0 } else { 0.0 };
    game.display.commands.iter().any(|command| {
        let [x, y, width, height] = extent(command, cell);
        x.min(x + width) < 1.0 - MARGIN
            || y.min(y + height) < first_row - MARGIN
            || x.max(x + width) > columns as f32 + 1.0 + MARGIN
            || y.max(y + height) > rows as f32 + 1.0 + MARGIN
    })
}

/// Returns a command's left, top, width and height, in cells. A sprite with no height counts as a square.
fn extent(command: &Command, cell: f32) -> [f32; 4] {
    match *command {
        Command::Rect { x, y, width, height, .. } | Command::Panel { x, y, width, height, .. } => [x, y, width, height],
        Command::Sprite { x, y, width, height, .. } => [x, y, width, height.unwrap_or(width)],
        Command::Text { ref text, x, y, align, size, .. } => {
            let in_cells = |pixels: i32| pixels as f32 * f32::from(size) / cell;
            let width = in_cells(text_width(text));
            let left = match align {
                Align::Left => x,
                Align::Center => x - width / 2.0,
                Align::Right => x - width,
            };
            [left, y, width, in_cells(CAP_HEIGHT)]
        }
    }
}
