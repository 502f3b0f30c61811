//! Draws a mode's own list of rectangles, sprites and text.

use super::board::Board;
use super::color::Argb;
use super::format::PictureFormat;
use super::layout::SeatLayout;
use super::rect::Rect;
use super::surface::{HEIGHT, Surface, WIDTH};
use super::text::{LINE_HEIGHT, TextStyle, wrap};
use super::widgets;
use crate::engine::{Align, Command, SpriteRef};

/// A seat's commands may paint this many pixels in a frame. Later ones are left out, so no list can stall the window.
const PIXEL_BUDGET: i64 = 16 * (WIDTH * HEIGHT) as i64;
/// The cost of a letter in pixels, charged even if the letter is out of sight.
const LETTER_COST: i64 = 64;
/// Far beyond the screen, and far from overflow.
const MAX_OFFSET: f32 = 1e6;

pub fn draw(surface: &mut Surface, board: &Board) {
    let seat = board.seat;
    let mut budget = PIXEL_BUDGET;
    // A showcase shows only the bottle, so the mode's own panels are clipped away.
    let clip = if board.scene.showcase.is_some() {
        Rect { y: 0, height: surface.bounds().height, ..seat.board() }
    } else if board.scene.page.is_some() && board.scene.format != PictureFormat::STANDARD {
        // The mode placed its panels for the standard picture. Here they would cover the page's figures.
        seat.outline()
    } else {
        seat.lane
    };
    let marks = match board.scene.marks {
        Some((seat, marks)) if seat == board.index => marks,
        _ => &board.game.display.bot_commands,
    };
    surface.clipped(clip, |surface| {
        for command in board.game.display.commands.iter().chain(marks) {
            budget -= draw_one(surface, board, command);
            if budget < 0 {
                break;
            }
        }
    });
}

/// Returns the area of a cell whose top left corner is at a position in cells.
fn cell_at(seat: &SeatLayout, x: f32, y: f32) -> Rect {
    let pixels = |cells: f32| ((cells - 1.0) * seat.cell as f32).round().clamp(-MAX_OFFSET, MAX_OFFSET) as i32;
    seat.cell_area(1, 1).moved(pixels(x), pixels(y))
}

/// Edges are rounded, not sizes, so that neighbours meet without a gap.
pub fn area_of(seat: &SeatLayout, [x, y, width, height]: [f32; 4]) -> Rect {
    let start = cell_at(seat, x, y);
    let end = cell_at(seat, x + width, y + height);
    Rect { width: end.x - start.x, height: end.y - start.y, ..start }
}

/// Returns the command's cost in pixels.
fn draw_one(surface: &mut Surface, &Board { scene, seat, art, frame, .. }: &Board, command: &Command) -> i64 {
    let cost = |area: Rect| {
        let visible = area.intersection(seat.lane);
        i64::from(visible.width * visible.height)
    };
    let area_of = |x, y, width, height| area_of(seat, [x, y, width, height]);
    match *command {
        Command::Rect { x, y, width, height, color } => {
            surface.fill(area_of(x, y, width, height), Argb::from_rgba(color));
            cost(area_of(x, y, width, height))
        }
        Command::Panel { x, y, width, height, ref title } => {
            let area = area_of(x, y, width, height).intersection(seat.lane);
            match title {
                _ if area.is_empty() => area,
                Some(title) => widgets::titled_panel(surface, area, title),
                None => widgets::panel(surface, area),
            };
            4 * cost(area) + title.as_ref().map_or(0, |title| title.len() as i64 * LETTER_COST)
        }
        Command::Sprite { ref sprite, x, y, alpha, width, height, frame: chosen } => {
            let mut area = area_of(x, y, width, height.unwrap_or(width));
            if (width, height) == (1.0, None) {
                // On a tile, the largest whole-number scale that fits.
                let side = if seat.cell > 16 { seat.cell / 16 * 16 } else { seat.cell };
                area = cell_at(seat, x, y).centered(side, side);
            }
            match sprite {
                &SpriteRef::Cell(cell) => art.draw_cell(surface, cell, area, frame, alpha),
                SpriteRef::Named(name) => {
                    let Some(strip) = art.sprite(name) else { return 0 };
                    area.height = if height.is_some() { area.height } else { strip.height_at(area.width) };
                    surface.sprite_in(strip.picture(chosen.unwrap_or(strip.picture_number(frame)), area), area, alpha);
                }
            }
            cost(area)
        }
        Command::Button { .. } => 0,
        Command::Text { ref text, x, y, color, align, size, width } => {
            let style = TextStyle::new(Argb::from_rgba(color)).scale(size.into()).shadow();
            let style = match align {
                Align::Left => style,
                Align::Center => style.centered(),
                Align::Right => style.right(),
            };
            let at = cell_at(seat, x, y);
            let shown = scene.with_key_labels(text);
            let room = width.map(|width| (width * seat.cell as f32).round() as i32 / i32::from(size));
            let lines = room.map_or_else(|| vec![shown.as_str()], |room| wrap(&shown, room).collect());
            let pitch = LINE_HEIGHT * i32::from(size);
            let mut drawn_width = 0;
            for (row, line) in (0..).zip(lines) {
                drawn_width += surface.text(line, at.x, at.y + row * pitch, style).min(seat.lane.width);
            }
            text.len() as i64 * LETTER_COST + 2 * i64::from(drawn_width * pitch)
        }
    }
}
