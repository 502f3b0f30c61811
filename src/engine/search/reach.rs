//! Finds every placement of a capsule, with time ignored.
//!
//! A pair is searched by a flood fill on bitboards. There is one set of reached positions for each direction and each
//! order of the halves. Every pass shifts, drops and turns all of those positions at once, until no set grows. A
//! reached position that cannot move down is a placement. A piece has too many shapes for that, so it gets an ordinary
//! depth-first search, one pose at a time.

use super::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::space::Space;
use crate::engine::{Body, Bottle, Capsule, Dir, Kicks, Pair, Pose, Spin};

/// The placements of a pair, indexed by direction and then by order: the halves as they began, or swapped.
#[derive(Clone, Copy)]
struct Placements<B>([[B; 2]; 2]);

impl<B: Bits> Placements<B> {
    /// Visits each distinct placement. `start` is the pair that the search began with.
    #[inline]
    fn for_each(&self, start: &Pair, mut visit: impl FnMut(Capsule)) {
        let symmetric = start.swapped() == *start;
        for (dir, [same, swapped]) in Dir::BOTH.into_iter().zip(self.0) {
            let orders = if symmetric { [same | swapped, B::NONE] } else { [same, swapped] };
            for (places, pair) in orders.into_iter().zip([*start, start.swapped()]) {
                for (x, y) in places.positions() {
                    visit(Pair { dir, ..pair }.at(x, y));
                }
            }
        }
    }
}

/// The positions that capsules in one direction fit in.
#[derive(Clone, Copy)]
struct FreeSpace<B> {
    fits: B,
    /// The positions that can be entered from the left, and from the right.
    from_left: B,
    from_right: B,
    /// The positions with 1 and with 3 more free ones straight above them, for falling 2 and 4 rows in one step.
    shafts: [B; 2],
}

impl<B: Bits> FreeSpace<B> {
    #[inline]
    fn new(fits: B) -> FreeSpace<B> {
        let two = fits & fits.down();
        let from_left = fits & !B::columns(1);
        let from_right = fits & !B::columns(1 << (B::STRIDE - 1));
        FreeSpace { fits, from_left, from_right, shafts: [two, two & two << (2 * B::STRIDE)] }
    }

    /// Adds the positions that are reached by moving up to two cells sideways, and then up to seven down.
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
    /// Visits each distinct placement. `turns` must be the masks of `kicks`.
    #[inline]
    pub fn reach(&self, kicks: &Kicks, turns: &Turns<B>, start: &Capsule, visit: impl FnMut(Capsule)) {
        match &start.body {
            Body::Pair(pair) => self.placements(turns, start, pair.dir).for_each(pair, visit),
            Body::Piece(_) => search_poses(&Space::in_grid(self, start), kicks, start).into_iter().for_each(visit),
        }
    }

    #[inline]
    fn placements(&self, turns: &Turns<B>, start: &Capsule, dir: Dir) -> Placements<B> {
        // Nothing moves or turns in the neck, so a capsule there begins in the top row.
        let y = start.y.max(1);
        if !self.contains(start.x, y) {
            return Placements([[B::NONE; 2]; 2]);
        }
        let empty = self.area() & !self.filled();
        let spaces = [empty & empty.left(), empty & (empty.down() | B::top_rows(1))].map(FreeSpace::new);
        let other = dir.turned();
        let seed = B::bit(B::index(start.x, y)) & spaces[dir as usize].fits;
        let turn = |from, to: Dir| turns.apply(from, to, Spin::Clockwise, spaces[to as usize].fits);
        // If a pair can turn twice in place, it reaches every position in both orders, so one order is enough to
        // search.
        if turns.same_for_both_spins && turn(turn(seed, other), dir) == seed {
            Placements(flood::<B, 1>(&spaces, turns, dir, seed).map(|[both]| [both; 2]))
        } else {
            Placements(flood_both_orders(&spaces, turns, dir, seed))
        }
    }
}

/// The sorted placements of a piece.
#[inline(never)]
fn search_poses(space: &Space, kicks: &Kicks, start: &Capsule) -> Vec<Capsule> {
    let mut seen = vec![false; space.slots()];
    let mut placements = Vec::new();
    let mut open = vec![Pose { y: start.y.max(1), ..start.pose() }];
    while let Some(at) = open.pop() {
        if !space.fits(at) || seen[space.slot(at)] {
            continue;
        }
        seen[space.slot(at)] = true;
        open.extend([at.moved(-1, 0), at.moved(1, 0), at.moved(0, 1)]);
        for (turned, turn) in Spin::BOTH.map(|spin| space.turn(at, spin, kicks)) {
            if let Some((dx, dy)) = turn.offset {
                open.push(turned.moved(dx, dy));
            }
        }
        if !space.can_drop(at) {
            placements.push(start.posed(at));
        }
    }
    placements.sort_unstable();
    placements.dedup_by(|later, earlier| later.looks_like(earlier));
    placements
}

#[inline(never)]
fn flood_both_orders<B: Bits>(spaces: &[FreeSpace<B>; 2], turns: &Turns<B>, dir: Dir, seed: B) -> [[B; 2]; 2] {
    flood(spaces, turns, dir, seed)
}

#[inline]
fn flood<B: Bits, const ORDERS: usize>(
    spaces: &[FreeSpace<B>; 2],
    turns: &Turns<B>,
    dir: Dir,
    seed: B,
) -> [[B; ORDERS]; 2] {
    let mut reached = [[B::NONE; ORDERS]; 2];
    reached[dir as usize][0] = seed;
    loop {
        let before = reached;
        for to in Dir::BOTH {
            let space = &spaces[to as usize];
            let from = reached[to.turned() as usize];
            for (order, at) in reached[to as usize].iter_mut().enumerate() {
                for &spin in &Spin::BOTH[..ORDERS] {
                    *at = *at | turns.apply(from[(order + usize::from(spin.swaps(to))) % ORDERS], to, spin, space.fits);
                }
                *at = space.spread(*at);
            }
        }
        if reached == before {
            return [0, 1].map(|dir| reached[dir].map(|at| at & !spaces[dir].fits.up()));
        }
    }
}

impl Bottle {
    /// Every placement of a capsule, sorted, with time ignored. `kicks` must be for a bottle of this size.
    pub fn placements(&self, kicks: &Kicks, capsule: &Capsule) -> Vec<Capsule> {
        let mut placements = Vec::with_capacity(64);
        with_grid!(&self.0, grid => grid.reach(kicks, kicks.as_ref(), capsule, |at| placements.push(at)));
        placements.sort_unstable();
        placements
    }

    /// The length of [`Bottle::placements`].
    #[inline]
    pub fn count_placements(&self, kicks: &Kicks, capsule: &Capsule) -> usize {
        let Body::Pair(pair) = capsule.body else { return self.placements(kicks, capsule).len() };
        let symmetric = pair.swapped() == pair;
        with_grid!(&self.0, grid => {
            let count = |[same, swapped]: [_; 2]| match symmetric {
                true => Bits::count(same | swapped),
                false => Bits::count(same) + Bits::count(swapped),
            };
            grid.placements(kicks.as_ref(), capsule, pair.dir).0.map(count).iter().sum::<u32>() as usize
        })
    }
}
