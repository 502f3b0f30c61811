//! Finds out whether a mode draws beyond its board. Such a mode was written for the standard picture, and keeps it.

use super::text::{CAP_HEIGHT, LINE_HEIGHT, text_width, wrap};
use crate::engine::standard_picture::BoardSize;
use crate::engine::{Align, Command, Game};

/// Drawing may reach this far onto the glass, in cells.
const MARGIN: f32 = 0.5;

pub fn draws_beyond_board(game: &Game) -> bool {
    if game.display.commands.is_empty() {
        return false;
    }
    let (columns, rows) = game.field_size();
    let cell = BoardSize::of(game).place(0, 1).cell as f32;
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

/// Returns true if something that a mode draws is in sight beside cells of half the full size, but not beside the largest
/// cells that fit. A mode that has no `canvas.screen` to go by may have been written for the smaller cells.
pub fn needs_half_cells(games: &[Game]) -> bool {
    games.iter().enumerate().any(|(seat, game)| {
        let is_in_sight = |command: &Command, halves_cells: bool| {
            let place = BoardSize { halves_cells, ..BoardSize::of(game) }.place(seat, games.len());
            let [left, top, lane_width, lane_height] = place.lane_in_cells().map(|cells| cells as f32);
            let [x, y, width, height] = extent(command, place.cell as f32);
            let spans = |start: f32, length: f32, first: f32, room: f32| {
                start >= first - MARGIN && start + length <= first + room + MARGIN
            };
            spans(x, width, left, lane_width) && spans(y, height, top, lane_height)
        };
        game.display.commands.iter().any(|command| !is_in_sight(command, false) && is_in_sight(command, true))
    })
}

/// Returns a command's left, top, width and height, in cells. A sprite with no height counts as a square.
fn extent(command: &Command, cell: f32) -> [f32; 4] {
    match *command {
        Command::Rect { x, y, width, height, .. }
        | Command::Panel { x, y, width, height, .. }
        | Command::Button { x, y, width, height, .. } => [x, y, width, height],
        Command::Sprite { x, y, width, height, .. } => [x, y, width, height.unwrap_or(width)],
        Command::Text { ref text, x, y, align, size, width, .. } => {
            let in_cells = |pixels: i32| pixels as f32 * f32::from(size) / cell;
            let room = width.map(|width| (width * cell).round() as i32 / i32::from(size));
            let lines = room.map_or_else(|| vec![text.as_str()], |room| wrap(text, room).collect());
            let width = in_cells(lines.iter().map(|line| text_width(line)).max().unwrap_or_default());
            let left = match align {
                Align::Left => x,
                Align::Center => x - width / 2.0,
                Align::Right => x - width,
            };
            [left, y, width, in_cells(CAP_HEIGHT + (lines.len().max(1) as i32 - 1) * LINE_HEIGHT)]
        }
    }
}
