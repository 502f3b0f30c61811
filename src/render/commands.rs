//! Draws a mode's own list of rectangles, sprites and text.

use super::board::Board;
use super::color::Argb;
use super::format::PictureFormat;
use super::rect::Rect;
use super::surface::{HEIGHT, Surface, WIDTH};
use super::text::{LINE_HEIGHT, TextStyle};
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

/// Returns the command's cost in pixels.
fn draw_one(surface: &mut Surface, &Board { scene, seat, art, frame, .. }: &Board, command: &Command) -> i64 {
    let pixels = |cells: f32| ((cells - 1.0) * seat.cell as f32).round().clamp(-MAX_OFFSET, MAX_OFFSET) as i32;
    let cell_at = |x: f32, y: f32| seat.cell_area(1, 1).moved(pixels(x), pixels(y));
    let cost = |area: Rect| {
        let visible = area.intersection(seat.lane);
        i64::from(visible.width * visible.height)
    };
    // Edges are rounded, not sizes, so that neighbours meet without a gap.
    let area_of = |x: f32, y: f32, width: f32, height: f32| {
        let start = cell_at(x, y);
        let end = cell_at(x + width, y + height);
        Rect { width: end.x - start.x, height: end.y - start.y, ..start }
    };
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
                area = cell_at(x, y).centered(side, side);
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
        Command::Text { ref text, x, y, color, align, size } => {
            let style = TextStyle::new(Argb::from_rgba(color)).scale(size.into()).shadow();
            let style = match align {
                Align::Left => style,
                Align::Center => style.centered(),
                Align::Right => style.right(),
            };
            let at = cell_at(x, y);
            let width = surface.text(&scene.with_key_labels(text), at.x, at.y, style).min(seat.lane.width);
            text.len() as i64 * LETTER_COST + 2 * i64::from(width * LINE_HEIGHT * i32::from(size))
        }
    }
}
