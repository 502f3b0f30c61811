//! Every resting place of a capsule with time ignored: a pose at a time, or for a pair by flood fill.

use super::Turns;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::space::Space;
use crate::engine::{Body, Bottle, Capsule, Dir, Kicks, Pair, Pose, Spin};

/// Resting places: by direction, and then with the halves in their first order and exchanged.
#[derive(Clone, Copy)]
struct Rests<B>([[B; 2]; 2]);

impl<B: Bits> Rests<B> {
    /// Each place that differs from the rest, for the pair that the search began with.
    #[inline]
    fn for_each(&self, start: &Pair, mut take: impl FnMut(Capsule)) {
        let alike = start.swapped() == *start;
        for (dir, [same, exchanged]) in Dir::BOTH.into_iter().zip(self.0) {
            let orders = if alike { [same | exchanged, B::NONE] } else { [same, exchanged] };
            for (places, pair) in orders.into_iter().zip([*start, start.swapped()]) {
                places.positions().for_each(|(x, y)| take(Pair { dir, ..pair }.at(x, y)));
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
    /// Each placement that differs from the rest. `turns` is `kicks` as masks.
    #[inline]
    pub fn reach(&self, kicks: &Kicks, turns: &Turns<B>, start: &Capsule, take: impl FnMut(Capsule)) {
        match &start.body {
            Body::Pair(pair) => self.rests(turns, start, pair.dir).for_each(pair, take),
            Body::Piece(_) => walk(&Space::in_grid(self, start), kicks, start).into_iter().for_each(take),
        }
    }

    #[inline]
    fn rests(&self, turns: &Turns<B>, start: &Capsule, dir: Dir) -> Rests<B> {
        // Nothing moves or turns in the neck, so a capsule there begins in the top row.
        let y = start.y.max(1);
        if !self.contains(start.x, y) {
            return Rests([[B::NONE; 2]; 2]);
        }
        let empty = self.area() & !self.filled();
        let rooms = [empty & empty.left(), empty & (empty.down() | B::top_rows(1))].map(Room::new);
        let other = dir.turned();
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

/// In order.
#[inline(never)]
fn walk(space: &Space, kicks: &Kicks, start: &Capsule) -> Vec<Capsule> {
    let (mut seen, mut rests) = (vec![false; space.slots()], Vec::new());
    let mut open = vec![Pose { y: start.y.max(1), ..start.pose() }];
    while let Some(at) = open.pop() {
        if !space.fits(at) || std::mem::replace(&mut seen[space.slot(at)], true) {
            continue;
        }
        open.extend([at.moved(-1, 0), at.moved(1, 0), at.moved(0, 1)]);
        for (turned, turn) in Spin::BOTH.map(|spin| space.turn(at, spin, kicks)) {
            open.extend(turn.offset.map(|(dx, dy)| turned.moved(dx, dy)));
        }
        if !space.can_drop(at) {
            rests.push(start.posed(at));
        }
    }
    rests.sort_unstable();
    rests.dedup_by(|later, earlier| later.looks_like(earlier));
    rests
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
        with_grid!(&self.0, grid => grid.reach(kicks, kicks.as_ref(), capsule, |at| placements.push(at)));
        placements.sort_unstable();
        placements
    }

    /// The length of [`Bottle::placements`].
    #[inline]
    pub fn count_placements(&self, kicks: &Kicks, capsule: &Capsule) -> usize {
        let Body::Pair(pair) = capsule.body else { return self.placements(kicks, capsule).len() };
        let alike = pair.swapped() == pair;
        with_grid!(&self.0, grid => {
            let count = |[same, exchanged]: [_; 2]| match alike {
                true => Bits::count(same | exchanged),
                false => Bits::count(same) + Bits::count(exchanged),
            };
            grid.rests(kicks.as_ref(), capsule, pair.dir).0.map(count).iter().sum::<u32>() as usize
        })
    }
}
