//! Every resting place of a capsule with time ignored, by flood fill.

use super::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Bottle, Capsule, Dir, Kicks, Spin};

/// Resting places: by direction, and then with the halves in their first order and exchanged.
#[derive(Clone, Copy)]
pub struct Rests<B>(pub [[B; 2]; 2]);

impl<B: Bits> Rests<B> {
    /// Each place that differs from the rest, for the capsule that the search began with.
    #[inline]
    pub fn for_each(&self, start: &Capsule, mut take: impl FnMut(Capsule)) {
        let alike = start.swapped() == *start;
        for (dir, [same, exchanged]) in Dir::BOTH.into_iter().zip(self.0) {
            let orders = if alike { [same | exchanged, B::NONE] } else { [same, exchanged] };
            for (places, capsule) in orders.into_iter().zip([*start, start.swapped()]) {
                places.positions().for_each(|(x, y)| take(Capsule { x, y, dir, ..capsule }));
            }
        }
    }
}

/// The positions that capsules in one direction fit in.
#[derive(Clone, Copy)]
struct Room<B> {
    fits: B,
    /// Those that can be entered from the left, and from the right.
    from_left: B,
    from_right: B,
    /// Those with 1 and with 3 more straight above them, for falling 2 and 4 rows in one step.
    shafts: [B; 2],
}

impl<B: Bits> Room<B> {
    #[inline]
    fn new(fits: B) -> Room<B> {
        let two = fits & fits.down();
        let (from_left, from_right) = (fits & !B::columns(1), fits & !B::columns(1 << (B::STRIDE - 1)));
        Room { fits, from_left, from_right, shafts: [two, two & two << (2 * B::STRIDE)] }
    }

    /// Two cells to either side, and then up to seven down.
    #[inline(always)]
    fn spread(&self, mut at: B) -> B {
        for _ in 0..2 {
            at = at | at << 1 & self.from_left | at >> 1 & self.from_right;
        }
        at = at | at.down() & self.fits;
        at = at | at << (2 * B::STRIDE) & self.shafts[0];
        at | at << (4 * B::STRIDE) & self.shafts[1]
    }
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    #[inline]
    pub fn reach(&self, turns: &Turns<B>, start: &Capsule) -> Rests<B> {
        // Nothing moves or turns in the neck, so a capsule there begins in the top row.
        let y = start.y.max(1);
        if !self.contains(start.x, y) {
            return Rests([[B::NONE; 2]; 2]);
        }
        let empty = self.area() & !self.filled();
        let rooms = [empty & empty.left(), empty & (empty.down() | B::top_rows(1))].map(Room::new);
        let (dir, other) = (start.dir, start.dir.turned());
        let seed = B::bit(B::index(start.x, y)) & rooms[dir as usize].fits;
        let turn = |from, to: Dir| turns.apply(from, to, Spin::Clockwise, rooms[to as usize].fits);
        // A capsule that can turn round on the spot reaches every place in both orders, which halves the work.
        if turns.spin_blind && turn(turn(seed, other), dir) == seed {
            Rests(flood::<B, 1>(&rooms, turns, dir, seed).map(|[both]| [both; 2]))
        } else {
            Rests(flood_both_orders(&rooms, turns, dir, seed))
        }
    }
}

#[inline(never)]
fn flood_both_orders<B: Bits>(rooms: &[Room<B>; 2], turns: &Turns<B>, dir: Dir, seed: B) -> [[B; 2]; 2] {
    flood(rooms, turns, dir, seed)
}

#[inline]
fn flood<B: Bits, const ORDERS: usize>(rooms: &[Room<B>; 2], turns: &Turns<B>, dir: Dir, seed: B) -> [[B; ORDERS]; 2] {
    let mut reached = [[B::NONE; ORDERS]; 2];
    reached[dir as usize][0] = seed;
    loop {
        let before = reached;
        for to in Dir::BOTH {
            let (room, from) = (&rooms[to as usize], reached[to.turned() as usize]);
            for (order, at) in reached[to as usize].iter_mut().enumerate() {
                for &spin in &Spin::BOTH[..ORDERS] {
                    *at = *at | turns.apply(from[(order + usize::from(spin.swaps(to))) % ORDERS], to, spin, room.fits);
                }
                *at = room.spread(*at);
            }
        }
        if reached == before {
            return [0, 1].map(|dir| reached[dir].map(|at| at & !rooms[dir].fits.up()));
        }
    }
}

impl Bottle {
    /// Where a capsule can come to rest, given all the time in the world, in order. The policy is for this size.
    pub fn placements(&self, kicks: &Kicks, capsule: &Capsule) -> Vec<Capsule> {
        let mut placements = Vec::with_capacity(64);
        with_grid!(&self.0, grid => grid.reach(kicks.as_ref(), capsule).for_each(capsule, |at| placements.push(at)));
        placements.sort_unstable();
        placements
    }

    /// The length of [`Bottle::placements`].
    #[inline]
    pub fn count_placements(&self, kicks: &Kicks, capsule: &Capsule) -> usize {
        let alike = capsule.swapped() == *capsule;
        with_grid!(&self.0, grid => {
            let count = |[same, exchanged]: [_; 2]| match alike {
                true => Bits::count(same | exchanged),
                false => Bits::count(same) + Bits::count(exchanged),
            };
            grid.reach(kicks.as_ref(), capsule).0.map(count).iter().sum::<u32>() as usize
        })
    }
}
