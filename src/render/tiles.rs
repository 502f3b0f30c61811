//! Draws a grid of tiles, numbered or cut from a picture.

use std::f32::consts::FRAC_PI_2;

use super::board::Board;
use super::color::Argb;
use super::rect::Rect;
use super::sheets::{Bitmap, tones};
use super::surface::Surface;
use super::text::TextStyle;
use super::tile_turn::TilePose;
use crate::engine::{Tiles, sort_by_key};

/// The capsule colours in rainbow order. A tile has the colour of the row where it belongs.
const ROW_HUES: [usize; 6] = [1, 0, 3, 2, 4, 5];

/// Marks the pixels of the scratch surface that a tile does not cover. No tile uses this colour.
const BLACK: Argb = Argb::rgb(0);

/// What is on a tile, as it looks upright.
struct Face<'a> {
    number: u8,
    /// The column and row where it belongs.
    home: (i32, i32),
    /// True if the tile is at `home` and upright.
    at_home: bool,
    has_facing: bool,
    picture: Option<&'a Bitmap>,
}

pub fn draw(surface: &mut Surface, board: &Board, tiles: &Tiles, picture: Option<&Bitmap>) {
    let position = |index: i32| (index % tiles.width() + 1, index / tiles.width() + 1);
    let mut turned = Vec::new();
    for (index, &number) in tiles.list().iter().enumerate() {
        if board.game.rules.blank_tile && usize::from(number) == tiles.list().len() {
            continue;
        }
        let (x, y) = position(index as i32);
        let home = position(i32::from(number) - 1);
        let facing = tiles.facings().map_or(0, |facings| facings[index]);
        let at_home = (x, y) == home && facing == 0;
        let face = Face { number, home, at_home, has_facing: tiles.facings().is_some(), picture };
        let pose = if board.scene.reduced_motion {
            None
        } else {
            board.motion.turning.pose(index, board.seat.cell_area(x, y))
        };
        if facing == 0 && pose.is_none() {
            face.draw(surface, board.place(x, y));
        } else {
            let TilePose { area, angle } = pose.unwrap_or(TilePose { area: board.place(x, y), angle: 0.0 });
            turned.push((pose.is_some(), face, area, angle + f32::from(facing) * FRAC_PI_2));
        }
    }
    // Tiles that are rotating are drawn last, over the others.
    sort_by_key(&mut turned, |&(is_rotating, ..)| is_rotating);
    let mut scratch = None;
    for (_, face, area, angle) in turned {
        let scratch = scratch.get_or_insert_with(Surface::new);
        let upright = Rect { x: 0, y: 0, ..area };
        scratch.fill(upright, BLACK);
        face.draw(scratch, upright);
        let sprite = rotated(&scratch.cut(upright), angle);
        let margin = (sprite.width - area.width) / 2;
        surface.clipped(board.seat.grid, |surface| surface.sprite(&sprite, area.x - margin, area.y - margin));
    }
}

/// Returns a square sprite turned clockwise about its middle, with a margin for its corners and with `BLACK` made
/// transparent.
fn rotated(sprite: &Bitmap, angle: f32) -> Bitmap {
    let side = sprite.width + 2 * (sprite.width / 4);
    let (sin, cos) = libm::sincosf(angle);
    let pixel_at = |index: i32| {
        let [x, y] = [index % side, index / side].map(|at| at as f32 + 0.5 - side as f32 / 2.0);
        let [x, y] = [x * cos + y * sin, y * cos - x * sin].map(|at| (at + sprite.width as f32 / 2.0).floor() as i32);
        let inside = (0..sprite.width).contains(&x) && (0..sprite.width).contains(&y);
        if !inside {
            return 0;
        }
        let argb = sprite.row(y as usize)[x as usize];
        if argb == BLACK.0 { 0 } else { argb }
    };
    Bitmap { width: side, height: side, pixels: (0..side * side).map(pixel_at).collect(), translucent: false }
}

impl Face<'_> {
    fn draw(&self, surface: &mut Surface, area: Rect) {
        match self.picture {
            Some(picture) => self.draw_slice(surface, area, picture),
            None => self.draw_numbered(surface, area),
        }
    }

    fn draw_slice(&self, surface: &mut Surface, area: Rect, picture: &Bitmap) {
        let origin = area.moved((1 - self.home.0) * area.width, (1 - self.home.1) * area.height);
        surface.clipped(area.inset(1, 1), |surface| surface.sprite(picture, origin.x, origin.y));
        surface.fill(area.inset(1, 0).row(1, 1), Argb::WHITE.faded(90));
        surface.fill(area.inset(1, 0).row(area.height - 3, 2), Argb::INK.faded(90));
        // Without a number, slices of plain sky could not be told apart.
        surface.text(&self.number.to_string(), area.x + 4, area.y + 4, TextStyle::new(Argb::WHITE).outline());
        if self.has_facing {
            let arrow = area.moved(area.width / 4, 0);
            draw_facing_arrow(surface, arrow.moved(0, 1), Argb::INK);
            draw_facing_arrow(surface, arrow, Argb::WHITE);
        }
    }

    fn draw_numbered(&self, surface: &mut Surface, area: Rect) {
        let tones = tones(ROW_HUES[(self.home.1 as usize - 1) % 6]);
        let radius = area.width / 8;
        let depth = (area.width / 14).max(1);
        let block = area.inset(1, 1);
        let face = block.row(0, block.height - depth);
        surface.fill_rounded(block, radius, tones.shade);
        surface.fill_rounded(face, radius, tones.light);
        surface.fill_rounded(face.inset(1, 1).moved(0, 1), radius, tones.body);
        surface.fill(face.column(radius + 1, area.width / 5).row(depth.min(3), depth.min(2)), tones.glint);
        let style = TextStyle::new(tones.outline).scale(area.width / 16).centered();
        surface.label(&self.number.to_string(), face.moved(0, if self.has_facing { 1 + depth } else { 1 }), style);
        if self.has_facing {
            draw_facing_arrow(surface, area, tones.outline);
        }
        if self.at_home && area.width >= 56 {
            surface.text("✓", face.right() - 2 - radius / 2, face.bottom() - 7 - radius / 2, style.scale(1).right());
        } else if self.at_home && area.width >= 24 {
            surface.fill(face.inset(area.width / 4, 0).row(face.height - 4, 2), tones.outline);
        }
    }
}

/// Draws a triangle at the top of a tile, so that a 6 can be told from a 9.
fn draw_facing_arrow(surface: &mut Surface, tile: Rect, color: Argb) {
    let top = tile.row(2 + tile.width / 20, 1);
    for row in 0..tile.width / 6 {
        surface.fill(top.centered(2 * row + 2 - tile.width % 2, 1).moved(0, row), color);
    }
}
