//! Draws a mode's own list of rectangles, sprites and text.

use super::art;
use super::cells::draw_cell;
use super::color::Color;
use super::layout::SeatLayout;
use super::rect::Rect;
use super::surface::{HEIGHT, Surface, WIDTH};
use super::text::{LINE_HEIGHT, Style};
use crate::engine::{Align, Command, Sprite};

/// A seat's commands may paint this many pixels in a frame. Later ones are left out, so no list can stall the window.
const PIXEL_BUDGET: i64 = 16 * (WIDTH * HEIGHT) as i64;
/// What placing a letter costs, in pixels, even when it is out of sight.
const LETTER_COST: i64 = 64;
/// Far beyond the screen, and far from overflow.
const FAR: f32 = 1e6;

pub fn draw(surface: &mut Surface, seat: &SeatLayout, commands: &[Command], frame: u32) {
    let mut budget = PIXEL_BUDGET;
    surface.clipped(seat.lane, |surface| {
        for command in commands {
            budget -= draw_one(surface, seat, command, frame);
            if budget < 0 {
                break;
            }
        }
    });
}

/// Returns the command's cost.
fn draw_one(surface: &mut Surface, seat: &SeatLayout, command: &Command, frame: u32) -> i64 {
    let pixels = |cells: f32| ((cells - 1.0) * seat.cell as f32).round().clamp(-FAR, FAR) as i32;
    let cell_at = |x: f32, y: f32| seat.cell_area(1, 1).moved(pixels(x), pixels(y));
    let cost = |area: Rect| {
        let visible = area.intersection(seat.lane);
        i64::from(visible.width * visible.height)
    };
    match *command {
        Command::Rect { x, y, width, height, color } => {
            // Edges are rounded, not sizes, so that neighbours meet without a gap.
            let (start, end) = (cell_at(x, y), cell_at(x + width, y + height));
            let area = Rect { width: end.x - start.x, height: end.y - start.y, ..start };
            surface.fill(area, Color::from_rgba(color));
            cost(area)
        }
        Command::Sprite { sprite, x, y, alpha } => {
            // On a tile, the largest whole-number scale that fits.
            let side = if seat.cell > 16 { seat.cell / 16 * 16 } else { seat.cell };
            let area = cell_at(x, y).centered(side, side);
            match sprite {
                Sprite::Cell(cell) => draw_cell(surface, cell, area, frame, alpha),
                Sprite::Named(name) => {
                    art::find(name, 0).into_iter().for_each(|icon| surface.sprite_in(icon, area, alpha))
                }
            }
            cost(area)
        }
        Command::Text { ref text, x, y, color, align, size } => {
            let style = Style::new(Color::from_rgba(color)).scale(size.into()).shadow();
            let style = match align {
                Align::Left => style,
                Align::Center => style.centered(),
                Align::Right => style.right(),
            };
            let at = cell_at(x, y);
            let width = surface.text(text, at.x, at.y, style).min(seat.lane.width);
            text.len() as i64 * LETTER_COST + 2 * i64::from(width * LINE_HEIGHT * i32::from(size))
        }
    }
}
