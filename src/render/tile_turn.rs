//! Tiles that have a facing, on their way round to where the game already has them.

use std::f32::consts::FRAC_PI_2;

use super::rect::Rect;
use crate::engine::Tiles;

const FRAMES: i32 = 12;

#[derive(Default)]
pub struct TileTurn {
    before: Option<Tiles>,
    now: Option<Tiles>,
    frames_left: i32,
}

/// Where a tile is drawn, and how many radians clockwise of its facing.
#[derive(Clone, Copy)]
pub struct Swing {
    pub area: Rect,
    pub angle: f32,
}

impl TileTurn {
    pub fn follow(&mut self, tiles: Option<&Tiles>) {
        let tiles = tiles.filter(|tiles| tiles.facings().is_some());
        if tiles != self.now.as_ref() {
            let alike = |before: &Tiles| {
                tiles.is_some_and(|now| (now.width(), now.height()) == (before.width(), before.height()))
            };
            self.before = std::mem::replace(&mut self.now, tiles.cloned()).filter(alike);
            self.frames_left = FRAMES;
        }
    }

    pub fn advance(&mut self) {
        self.frames_left = (self.frames_left - 1).max(0);
    }

    /// For the tile at a place in reading order, which will rest in `area`. `None` unless its facing is changing.
    pub fn swing(&self, place: usize, area: Rect) -> Option<Swing> {
        let (before, now) = self.before.as_ref().zip(self.now.as_ref()).filter(|_| self.frames_left > 0)?;
        let from = before.list().iter().position(|tile| Some(tile) == now.list().get(place))?;
        let quarters = (i32::from(before.facings()?[from]) - i32::from(now.facings()?[place]) + 5) % 4 - 1;
        if quarters == 0 {
            return None;
        }
        let whole = quarters as f32 * FRAC_PI_2;
        let angle = whole * (self.frames_left as f32 / (FRAMES + 1) as f32).powi(2);
        // One pivot takes the tile from its old place and facing to its new. It is on the arc about that pivot, so the
        // tiles of a block turn as one.
        let (from, to, width) = (from as i32, place as i32, now.width());
        let [dx, dy] = [from % width - to % width, from / width - to / width].map(|tiles| (tiles * area.width) as f32);
        let (chord, (sin, cos)) =
            (libm::sinf(angle / 2.0) / libm::sinf(whole / 2.0), libm::sincosf((angle - whole) / 2.0));
        let [dx, dy] = [dx * cos - dy * sin, dx * sin + dy * cos].map(|pixels| (pixels * chord).round() as i32);
        Some(Swing { area: area.moved(dx, dy), angle })
    }
}
