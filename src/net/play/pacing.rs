//! Keeps a machine from running ahead of the others.
//!
//! A machine's *lead* is how many of its frames wait at the host for another machine's inputs. A lead only makes that
//! machine guess further ahead, so the machine skips ticks until its lead is gone. Jitter changes the lead from tick to
//! tick, so only the least lead of each period counts.

const PERIOD_TICKS: u32 = 30;
const HARMLESS_LEAD: u32 = 1;
/// The host's report of the lead is a round trip old. Each period removes only a third of the lead, so as not to overshoot.
const DAMPING: u32 = 3;

pub struct Pacing {
    ticks: u32,
    least_lead: u32,
    /// How many ticks of this period are still to be skipped.
    skips: u32,
}

impl Pacing {
    pub fn new() -> Pacing {
        Pacing { ticks: 0, least_lead: u32::MAX, skips: 0 }
    }

    /// Call this once a tick. Returns true if the machine should give no input on this tick, which is never twice in a row.
    pub fn should_skip(&mut self, lead: u8) -> bool {
        self.least_lead = self.least_lead.min(lead.into());
        self.ticks += 1;
        if self.ticks == PERIOD_TICKS {
            *self = Pacing { skips: self.least_lead.saturating_sub(HARMLESS_LEAD).div_ceil(DAMPING), ..Pacing::new() };
        }
        let should_skip = self.skips > 0 && self.ticks.is_multiple_of(2);
        if should_skip {
            self.skips -= 1;
        }
        should_skip
    }
}
