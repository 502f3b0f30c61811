//! Where a capsule fits in a bottle, worked out once so that each move is one lookup.

use super::{Bottle, Capsule, Dir};

/// The neck, the tallest bottle and the row under its floor.
const ROWS: usize = 34;

#[derive(Clone, Debug)]
pub struct Space {
    /// For each direction and row, bit `x` is set where the capsule fits. The neck's row has none: nothing moves in it
    /// or into it.
    fits: [[u32; ROWS]; 2],
    width: i32,
}

impl Space {
    pub fn of(bottle: &Bottle) -> Space {
        let inside = ((1 << bottle.width()) - 1) << 1;
        let mut fits = [[0; ROWS]; 2];
        let mut above = inside;
        bottle.for_each_row(|y, filled| {
            let free = inside & !(u32::from(filled) << 1);
            fits[Dir::Horizontal as usize][y as usize] = free & free >> 1;
            fits[Dir::Vertical as usize][y as usize] = free & above;
            above = free;
        });
        Space { fits, width: bottle.width() }
    }

    #[inline]
    pub fn fits(&self, capsule: &Capsule) -> bool {
        let row = self.fits[capsule.dir as usize].get(capsule.y as usize).copied().unwrap_or(0);
        row.checked_shr(capsule.x as u32).unwrap_or(0) & 1 == 1
    }

    #[inline]
    pub fn can_drop(&self, capsule: &Capsule) -> bool {
        self.fits(&capsule.moved(0, 1))
    }

    #[inline]
    pub fn within_walls(&self, capsule: &Capsule) -> bool {
        capsule.x >= 1 && capsule.x + i32::from(capsule.dir == Dir::Horizontal) <= self.width
    }

    /// Where a capsule goes when an edit has filled its cells: up to the first free place.
    pub fn lifted(&self, capsule: Capsule) -> Option<Capsule> {
        let mut places = (0..capsule.y).map(|rows| capsule.moved(0, -rows));
        if capsule.in_neck() { Some(capsule) } else { places.find(|place| self.fits(place)) }
    }

    /// Where the capsule comes to rest if it goes straight down.
    pub fn landing(&self, mut capsule: Capsule) -> Capsule {
        while self.can_drop(&capsule) {
            capsule.y += 1;
        }
        capsule
    }
}
