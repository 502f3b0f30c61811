//! Estimates of how long capsules take, where finding a route would be too slow.

use crate::engine::bottle::bits::Bits;
use crate::engine::{Body, Capsule, Dir, Outcome, Rules};

/// About what a typical capsule takes in `classic`. Networks and fitted weights count in frames of that game.
pub const CLASSIC_FRAMES: f32 = 75.0;

/// The frames of the fastest route: a tap on every other frame, with the drop between or after the taps.
#[inline]
pub fn steering_frames(rules: &Rules, from: &Capsule, to: &Capsule) -> u32 {
    let drop = if rules.hard_drop { 0 } else { rules.soft_drop * (to.y - from.y + 1) };
    drop.max(2 * (to.x - from.x).abs()).max(2) as u32
}

/// A placement's row if it is in a `covered` cell, where no hard drop leads, and otherwise 0.
#[inline]
pub fn tucked_rows<B: Bits>(covered: B, at: &Capsule) -> u32 {
    let is_flat = matches!(at.body, Body::Pair(pair) if pair.dir == Dir::Horizontal);
    let is_tucked =
        at.y >= 1 && (covered.has(B::index(at.x, at.y)) || is_flat && covered.has(B::index(at.x + 1, at.y)));
    if is_tucked { at.y as u32 } else { 0 }
}

/// How long a typical capsule takes, relative to `classic`. It lands in the middle row, and two times in three it causes
/// one wave and one row of falling.
pub fn time_scale_of(rules: &Rules) -> f32 {
    let row = rules.height / 2;
    let quiet = rules.frames_after_lock(row, &Outcome::default());
    let wave = rules.frames_after_lock(row, &Outcome { chain: 1, falls: 1, ..Outcome::default() });
    let steering = if rules.hard_drop { 5 } else { rules.soft_drop * row };
    (steering as f32 + (quiet + 2 * wave) as f32 / 3.0) / CLASSIC_FRAMES
}
