//! A kick policy as masks and shifts, so that the flood fill can turn a pair at every position at once.

use crate::engine::bottle::bits::{Bits, Wide};
use crate::engine::{Dir, KickQuestion, Kicks, Offset, Spin, unshared};

/// One offset, for the positions that try it at the same point in their lists.
#[derive(Clone, Debug, PartialEq, Eq)]
struct KickStep<B> {
    from: B,
    /// The offset as a distance in bits. `from` leaves out the positions that it would take outside the bottle.
    distance: i32,
}

#[derive(Clone, Debug)]
pub struct Turns<B> {
    /// Indexed by the direction turned to, and then by spin.
    steps: [[Vec<KickStep<B>>; 2]; 2],
    pub same_for_both_spins: bool,
}

unshared!(struct KickStep<u128> { from, distance });
unshared!(struct KickStep<Wide> { from, distance });
unshared!(struct Turns<u128> { steps, same_for_both_spins });
unshared!(struct Turns<Wide> { steps, same_for_both_spins });

#[inline]
fn shifted<B: Bits>(cells: B, distance: i32) -> B {
    match distance {
        0 => cells,
        -1 => cells >> 1,
        1.. => cells << distance as u32,
        _ => cells >> distance.unsigned_abs(),
    }
}

impl<B: Bits> Turns<B> {
    /// The bottle that `kicks` was built for must fit in `B`.
    pub fn of(kicks: &Kicks) -> Turns<B> {
        let steps = Dir::BOTH.map(|to| Spin::BOTH.map(|spin| steps(kicks, to, spin)));
        Turns { same_for_both_spins: steps.iter().all(|[cw, ccw]| cw == ccw), steps }
    }

    /// Where capsules at these positions are after a turn. `fits` is where they fit once turned.
    #[inline(always)]
    pub fn apply(&self, mut waiting: B, to: Dir, spin: Spin, fits: B) -> B {
        let mut turned = B::NONE;
        for step in &self.steps[to as usize][spin as usize] {
            let arrived = shifted(waiting & step.from, step.distance) & fits;
            turned = turned | arrived;
            waiting = waiting ^ shifted(arrived, -step.distance);
        }
        turned
    }
}

fn steps<B: Bits>(kicks: &Kicks, to: Dir, spin: Spin) -> Vec<KickStep<B>> {
    let (width, height) = kicks.size();
    let mut by_rank = std::collections::BTreeMap::<(usize, Offset), B>::new();
    for (x, y) in (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y))) {
        for (rank, &(dx, dy)) in kicks.offsets(KickQuestion { to, spin, x, y, facing: None }).iter().enumerate() {
            if (1..=width).contains(&(x + dx)) && (1..=height).contains(&(y + dy)) {
                let from = by_rank.entry((rank, (dx, dy))).or_insert(B::NONE);
                *from = *from | B::bit(B::index(x, y));
            }
        }
    }
    by_rank.into_iter().map(|((_, (dx, dy)), from)| KickStep { from, distance: dy * B::STRIDE as i32 + dx }).collect()
}
