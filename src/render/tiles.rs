//! Draws a grid of tiles, numbered or cut from a picture.

use std::f32::consts::FRAC_PI_2;

use super::board::Board;
use super::color::Color;
use super::rect::Rect;
use super::sheets::{Sprite, tones};
use super::surface::Surface;
use super::text::Style;
use super::tile_turn::Swing;
use crate::engine::{Tiles, sort_by_key};

/// The capsule colours in the order of a rainbow. A tile has that of the row where it belongs.
const ROW_HUES: [usize; 6] = [1, 0, 3, 2, 4, 5];

/// What an empty surface holds, and no tile does.
const BLACK: Color = Color::rgb(0);

/// What is on a tile, as it looks upright.
struct Face<'a> {
    number: u8,
    /// The column and row where it belongs.
    home: (i32, i32),
    /// It is there, and upright.
    at_home: bool,
    has_facing: bool,
    picture: Option<&'a Sprite>,
}

pub fn draw(surface: &mut Surface, board: &Board, tiles: &Tiles, picture: Option<&Sprite>) {
    let position = |index: i32| (index % tiles.width() + 1, index / tiles.width() + 1);
    let mut turned = Vec::new();
    for (index, &number) in tiles.list().iter().enumerate() {
        if board.game.rules.blank_tile && usize::from(number) == tiles.list().len() {
            continue;
        }
        let ((x, y), home) = (position(index as i32), position(i32::from(number) - 1));
        let facing = tiles.facings().map_or(0, |facings| facings[index]);
        let at_home = (x, y) == home && facing == 0;
        let face = Face { number, home, at_home, has_facing: tiles.facings().is_some(), picture };
        let swing =
            board.motion.turning.swing(index, board.seat.cell_area(x, y)).filter(|_| !board.scene.reduced_motion);
        if facing == 0 && swing.is_none() {
            face.draw(surface, board.place(x, y));
        } else {
            let Swing { area, angle } = swing.unwrap_or(Swing { area: board.place(x, y), angle: 0.0 });
            turned.push((swing.is_some(), face, area, angle + f32::from(facing) * FRAC_PI_2));
        }
    }
    // Those that swing pass over the others.
    sort_by_key(&mut turned, |&(swings, ..)| swings);
    let mut easel = None;
    for (_, face, area, angle) in turned {
        let (easel, upright) = (easel.get_or_insert_with(Surface::new), Rect { x: 0, y: 0, ..area });
        easel.fill(upright, BLACK);
        face.draw(easel, upright);
        let sprite = rotated(&easel.cut(upright), angle);
        let margin = (sprite.width - area.width) / 2;
        surface.clipped(board.seat.grid, |surface| surface.sprite(&sprite, area.x - margin, area.y - margin));
    }
}

/// A square sprite turned clockwise about its middle, with a margin for its corners and without its black.
fn rotated(sprite: &Sprite, angle: f32) -> Sprite {
    let (side, (sin, cos)) = (sprite.width + 2 * (sprite.width / 4), libm::sincosf(angle));
    let ink = |index: i32| {
        let [x, y] = [index % side, index / side].map(|at| at as f32 + 0.5 - side as f32 / 2.0);
        let [x, y] = [x * cos + y * sin, y * cos - x * sin].map(|at| (at + sprite.width as f32 / 2.0).floor() as i32);
        let inside = (0..sprite.width).contains(&x) && (0..sprite.width).contains(&y);
        inside.then(|| sprite.row(y as usize)[x as usize]).filter(|&ink| ink != BLACK.0).unwrap_or(0)
    };
    Sprite { width: side, height: side, pixels: (0..side * side).map(ink).collect(), soft: false }
}

impl Face<'_> {
    fn draw(&self, surface: &mut Surface, area: Rect) {
        match self.picture {
            Some(picture) => self.slice(surface, area, picture),
            None => self.numbered(surface, area),
        }
    }

    fn slice(&self, surface: &mut Surface, area: Rect, picture: &Sprite) {
        let origin = area.moved((1 - self.home.0) * area.width, (1 - self.home.1) * area.height);
        surface.clipped(area.inset(1, 1), |surface| surface.sprite(picture, origin.x, origin.y));
        surface.fill(area.inset(1, 0).row(1, 1), Color::WHITE.faded(90));
        surface.fill(area.inset(1, 0).row(area.height - 3, 2), Color::INK.faded(90));
        // Slices of plain sky would otherwise be a matter of luck.
        surface.text(&self.number.to_string(), area.x + 4, area.y + 4, Style::new(Color::WHITE).outline());
        if self.has_facing {
            let arrow = area.moved(area.width / 4, 0);
            pointer(surface, arrow.moved(0, 1), Color::INK);
            pointer(surface, arrow, Color::WHITE);
        }
    }

    fn numbered(&self, surface: &mut Surface, area: Rect) {
        let tones = tones(ROW_HUES[(self.home.1 as usize - 1) % 6]);
        let (radius, depth) = (area.width / 8, (area.width / 14).max(1));
        let block = area.inset(1, 1);
        let face = block.row(0, block.height - depth);
        surface.fill_rounded(block, radius, tones.shade);
        surface.fill_rounded(face, radius, tones.light);
        surface.fill_rounded(face.inset(1, 1).moved(0, 1), radius, tones.body);
        surface.fill(face.column(radius + 1, area.width / 5).row(depth.min(3), depth.min(2)), tones.glint);
        let style = Style::new(tones.outline).scale(area.width / 16).centered();
        surface.label(&self.number.to_string(), face.moved(0, if self.has_facing { 1 + depth } else { 1 }), style);
        if self.has_facing {
            pointer(surface, area, tones.outline);
        }
        if self.at_home && area.width >= 56 {
            surface.text("✓", face.right() - 2 - radius / 2, face.bottom() - 7 - radius / 2, style.scale(1).right());
        } else if self.at_home && area.width >= 24 {
            surface.fill(face.inset(area.width / 4, 0).row(face.height - 4, 2), tones.outline);
        }
    }
}

/// A triangle at the top of a tile, which tells a 6 from a 9.
fn pointer(surface: &mut Surface, tile: Rect, color: Color) {
    let top = tile.row(2 + tile.width / 20, 1);
    (0..tile.width / 6)
        .for_each(|row| surface.fill(top.centered(2 * row + 2 - tile.width % 2, 1).moved(0, row), color));
}
