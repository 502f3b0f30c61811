//! A table of where one capsule fits in a bottle, for each facing. It is computed once, so each move is one lookup.

use super::bottle::bits::Bits;
use super::bottle::grid::Grid;
use super::bottle::with_grid;
use super::{Body, Bottle, Capsule, Dir, KickQuestion, Kicks, Offset, Piece, Pose, Spin, Turn, Turning, unshared};

/// The neck, the tallest bottle and the row under its floor.
const ROWS: usize = 34;
/// How far the tallest piece reaches above its bottom row.
const HEADROOM: usize = 3;

#[derive(Clone, Debug)]
pub struct Space {
    /// For each facing and row, bit `x` is set where the capsule fits. The neck's row has none: nothing moves in it
    /// or into it.
    fits: [[u32; ROWS]; 4],
    /// The capsule's width and direction, for each facing.
    boxes: [(u8, Dir); 4],
    /// `None` for a pair.
    turning: Option<Turning>,
    unturned_piece: Option<Piece>,
    period: u8,
    size: (i32, i32),
}

unshared!(Copy: Dir, Turning);
unshared!(struct Space { fits, boxes, turning, unturned_piece, period, size });

impl Space {
    pub fn of(bottle: &Bottle, capsule: &Capsule) -> Space {
        with_grid!(&bottle.0, grid => Space::in_grid(grid, capsule))
    }

    pub fn in_grid<B: Bits, const C: usize, const T: usize>(grid: &Grid<B, C, T>, capsule: &Capsule) -> Space {
        let inside = ((1 << grid.width) - 1) << 1;
        let filled = grid.filled();
        let mut free = [0; HEADROOM + ROWS];
        free[..=HEADROOM].fill(inside);
        for row in 0..grid.height.into() {
            free[HEADROOM + 1 + row as usize] = inside & !(u32::from(filled.row(row)) << 1);
        }
        let (turning, facings) = match capsule.body {
            Body::Pair(_) => (None, 2),
            Body::Piece(piece) => (Some(piece.turning), if piece.turning == Turning::Rotate { 4 } else { 1 }),
        };
        let size = (grid.width.into(), grid.height.into());
        let period = capsule.period();
        let (fits, boxes) = ([[0; ROWS]; 4], [(0, Dir::Horizontal); 4]);
        let mut space = Space { fits, boxes, turning, unturned_piece: capsule.unturned_piece(), period, size };
        let mut body = Capsule { x: 0, y: HEADROOM as i32, ..*capsule };
        for _ in 0..facings {
            let facing = usize::from(body.facing());
            let rows = &mut space.fits[facing];
            rows[1..].fill(!0);
            for cell in body.cells() {
                for (row, free) in rows.iter_mut().zip(&free[cell.y as usize..]) {
                    *row &= free >> cell.x;
                }
            }
            space.boxes[facing] = (body.size().0 as u8, body.dir());
            body = body.turned();
        }
        space
    }

    /// The size of a table with an entry for every pose, including those in the neck.
    pub fn slots(&self) -> usize {
        (self.size.0 * (self.size.1 + 1)) as usize * usize::from(self.period).max(4)
    }

    /// The index of a pose in such a table, below [`Space::slots`].
    #[inline]
    pub fn slot(&self, pose: Pose) -> usize {
        ((i32::from(pose.turns) * (self.size.1 + 1) + pose.y) * self.size.0 + pose.x - 1) as usize
    }

    #[inline]
    pub fn fits(&self, pose: Pose) -> bool {
        let row = self.fits[usize::from(pose.facing & 3)].get(pose.y as usize).copied().unwrap_or(0);
        row.checked_shr(pose.x as u32).unwrap_or(0) & 1 == 1
    }

    #[inline]
    pub fn can_drop(&self, pose: Pose) -> bool {
        self.fits(pose.moved(0, 1))
    }

    #[inline]
    pub fn width_of(&self, pose: Pose) -> i32 {
        self.boxes[usize::from(pose.facing & 3)].0.into()
    }

    /// Returns true if the capsule is between the bottle's sides.
    #[inline]
    pub fn within_sides(&self, pose: Pose) -> bool {
        pose.x >= 1 && pose.x + self.width_of(pose) - 1 <= self.size.0
    }

    /// Returns true if a turn moves cells, and so may need a kick.
    #[inline]
    pub fn rotates(&self) -> bool {
        matches!(self.turning, None | Some(Turning::Rotate))
    }

    /// The pose after a turn on the spot, and the first of the policy's offsets with which it fits.
    #[inline(always)]
    pub fn turn(&self, pose: Pose, spin: Spin, kicks: &Kicks) -> (Pose, Turn) {
        let step = |from: u8, count: u8| match spin {
            Spin::Clockwise if from + 1 == count => 0,
            Spin::Clockwise => from + 1,
            Spin::CounterClockwise => (if from == 0 { count } else { from }) - 1,
        };
        let facing = match self.turning {
            None => pose.facing ^ 1,
            Some(Turning::Rotate) => step(pose.facing, 4),
            Some(_) => pose.facing,
        };
        let turned = Pose { facing, turns: step(pose.turns, self.period), ..pose };
        let to = self.boxes[usize::from(facing & 3)].1;
        let question = KickQuestion { to, spin, x: pose.x, y: pose.y, facing: self.turning.map(|_| facing) };
        let offsets: &[Offset] = match self.turning {
            None => kicks.offsets(question),
            Some(Turning::Rotate) => kicks.offsets_of(self.unturned_piece.as_ref(), question),
            Some(Turning::Cycle) => &[(0, 0)],
            Some(Turning::None) => &[],
        };
        (turned, Turn { question, offset: offsets.iter().copied().find(|&(dx, dy)| self.fits(turned.moved(dx, dy))) })
    }

    /// The first free pose at or above this one. A capsule moves there when an edit has filled its cells.
    pub fn lifted(&self, pose: Pose) -> Option<Pose> {
        if pose.in_neck() {
            return Some(pose);
        }
        (0..pose.y).map(|rows| pose.moved(0, -rows)).find(|&place| self.fits(place))
    }

    /// Where the capsule comes to rest if it goes straight down.
    pub fn landing(&self, mut pose: Pose) -> Pose {
        while self.can_drop(pose) {
            pose.y += 1;
        }
        pose
    }
}
