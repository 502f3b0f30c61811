//! The choice between rollback and an input delay.
//!
//! A rollback copies the game's memory twice, and plays a round trip's worth of frames again. A mode that holds much
//! memory, or whose frames are slow, is too *heavy* for that. Each machine measures the mode all through the match and
//! chooses for itself, since its choice changes only what that machine shows. It changes to a delay at once. It changes
//! back only when the mode has been well under the limits for a while, and that while doubles each time, so that a mode
//! near a limit does not make the method flap.

use std::collections::VecDeque;
use std::time::Duration;

use super::prediction::Prediction;
use crate::engine::FRAMES_PER_SECOND;
use crate::mods::Library;
use crate::net::clock::{TimeSource, frames_in};
use crate::net::wire::{FrameInputs, MAX_DELAY};
use crate::round::{HEAVY_BYTES, HEAVY_FRAME};
use crate::script::Setup;

const LIGHT_BYTES: usize = 3 << 20;
const LIGHT_FRAME: Duration = Duration::from_micros(300);
const FRAMES_AVERAGED: u32 = 2 * FRAMES_PER_SECOND;
/// A slower frame counts as this slow, so that one pause, such as to build a level, does not change the method.
const SLOWEST_FRAME: Duration = Duration::from_millis(20);
/// For how many ticks a mode must be light before the first return to rollback.
const FIRST_LIGHT_TICKS: u32 = 5 * FRAMES_PER_SECOND;
/// The frames of delay beyond the round trip. They cover lost packets, and the wait for each machine's next tick.
const DELAY_MARGIN: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncMethod {
    Rollback,
    Delay,
}

pub struct MethodChooser {
    method: SyncMethod,
    costs: FrameCosts,
    /// For how many ticks in a row the mode has been light.
    light_ticks: u32,
    light_ticks_needed: u32,
}

/// The CPU time of the latest frames.
#[derive(Default)]
struct FrameCosts {
    each: VecDeque<Duration>,
    total: Duration,
}

impl FrameCosts {
    fn add(&mut self, cost: Duration) {
        let cost = cost.min(SLOWEST_FRAME);
        self.each.push_back(cost);
        self.total += cost;
        if self.each.len() > FRAMES_AVERAGED as usize {
            self.total -= self.each.pop_front().unwrap_or_default();
        }
    }

    /// Frames before the first count as free.
    fn average(&self) -> Duration {
        self.total / FRAMES_AVERAGED
    }

    fn is_heavy(&self, held_bytes: usize) -> bool {
        self.average() > HEAVY_FRAME || held_bytes > HEAVY_BYTES
    }
}

impl MethodChooser {
    pub fn new(method: SyncMethod) -> MethodChooser {
        MethodChooser { method, costs: FrameCosts::default(), light_ticks: 0, light_ticks_needed: FIRST_LIGHT_TICKS }
    }

    pub fn method(&self) -> SyncMethod {
        self.method
    }

    pub fn add_frame_cost(&mut self, cost: Duration) {
        self.costs.add(cost);
    }

    pub fn are_frames_cheap(&self) -> bool {
        self.costs.average() < LIGHT_FRAME
    }

    /// Call this once a tick. `played` is how many frames the confirmed round has played. Rollback needs a prediction that
    /// has played as many.
    pub fn update(&mut self, prediction: Option<&Prediction>, played: usize) {
        let Some(prediction) = prediction else {
            self.method = SyncMethod::Delay;
            return;
        };
        let bytes = prediction.held_bytes();
        let is_light = self.are_frames_cheap() && bytes < LIGHT_BYTES && prediction.stepped() >= played;
        self.light_ticks = if is_light { self.light_ticks + 1 } else { 0 };
        match self.method {
            SyncMethod::Rollback if self.costs.is_heavy(bytes) => self.method = SyncMethod::Delay,
            SyncMethod::Delay if self.light_ticks >= self.light_ticks_needed => {
                self.method = SyncMethod::Rollback;
                self.light_ticks_needed = self.light_ticks_needed.saturating_mul(2);
            }
            _ => {}
        }
    }
}

/// Plays the first two seconds of a game with no input, so that the lobby can warn of a delay.
pub fn starts_heavy(setup: &Setup, library: &Library, clock: &dyn TimeSource) -> bool {
    let Ok(mut trial) = Prediction::new(setup, library, 0) else { return true };
    let mut costs = FrameCosts::default();
    for _ in 0..FRAMES_AVERAGED {
        costs.add(clock.measure(&mut || trial.play_certain(FrameInputs::default())));
        if costs.is_heavy(trial.held_bytes()) {
            return true;
        }
    }
    false
}

/// The frames of input delay that hide a round trip to the host, even when that trip takes a third longer than usual.
pub fn input_delay(round_trip: Duration) -> u8 {
    frames_in(round_trip + round_trip / 3).saturating_add(DELAY_MARGIN).min(MAX_DELAY.into()) as u8
}
