//! Animates tiles that have a facing as they rotate to where the game already has them.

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
pub struct TilePose {
    pub area: Rect,
    pub angle: f32,
}

impl TileTurn {
    pub fn observe(&mut self, tiles: Option<&Tiles>) {
        let tiles = tiles.filter(|tiles| tiles.facings().is_some());
        if tiles != self.now.as_ref() {
            let same_size = |before: &Tiles| {
                tiles.is_some_and(|now| (now.width(), now.height()) == (before.width(), before.height()))
            };
            self.before = std::mem::replace(&mut self.now, tiles.cloned()).filter(same_size);
            self.frames_left = FRAMES;
        }
    }

    pub fn advance(&mut self) {
        self.frames_left = (self.frames_left - 1).max(0);
    }

    /// Returns the pose of the tile at an index in reading order, which will come to rest in `area`. Returns `None`
    /// unless the tile's facing is changing.
    pub fn pose(&self, index: usize, area: Rect) -> Option<TilePose> {
        if self.frames_left <= 0 {
            return None;
        }
        let before = self.before.as_ref()?;
        let now = self.now.as_ref()?;
        let from = before.list().iter().position(|tile| Some(tile) == now.list().get(index))?;
        let quarters = (i32::from(before.facings()?[from]) - i32::from(now.facings()?[index]) + 5) % 4 - 1;
        if quarters == 0 {
            return None;
        }
        let total_angle = quarters as f32 * FRAC_PI_2;
        let angle = total_angle * (self.frames_left as f32 / (FRAMES + 1) as f32).powi(2);
        // A rotation about one pivot takes the tile from its old position and facing to its new ones. The tile moves on
        // the arc around that pivot, so the tiles of a block turn together.
        let from = from as i32;
        let to = index as i32;
        let width = now.width();
        let [dx, dy] = [from % width - to % width, from / width - to / width].map(|tiles| (tiles * area.width) as f32);
        let chord = libm::sinf(angle / 2.0) / libm::sinf(total_angle / 2.0);
        let (sin, cos) = libm::sincosf((angle - total_angle) / 2.0);
        let [dx, dy] = [dx * cos - dy * sin, dx * sin + dy * cos].map(|pixels| (pixels * chord).round() as i32);
        Some(TilePose { area: area.moved(dx, dy), angle })
    }
}
