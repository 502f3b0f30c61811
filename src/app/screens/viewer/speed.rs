//! How fast a replay is played.

/// Each speed's name, and how many quarters of a replay frame it plays in one frame of the window.
const SPEEDS: [(&str, u32); 7] = [("1/4", 1), ("1/2", 2), ("1", 4), ("2", 8), ("4", 16), ("8", 32), ("16", 64)];
const NORMAL: usize = 2;
/// The fastest speed at which effects can be told apart.
const FASTEST_HEARD: usize = 3;

pub struct ReplaySpeed {
    /// An index into `SPEEDS`.
    index: usize,
    /// Quarters of a frame that are due.
    quarters: u32,
}

impl ReplaySpeed {
    pub fn normal() -> ReplaySpeed {
        ReplaySpeed { index: NORMAL, quarters: 0 }
    }

    pub fn name(&self) -> &'static str {
        SPEEDS[self.index].0
    }

    pub fn is_heard(&self) -> bool {
        self.index <= FASTEST_HEARD
    }

    /// Goes faster by so many steps, or slower if that is negative.
    pub fn change(&mut self, steps: i32) {
        self.index = self.index.saturating_add_signed(steps as isize).min(SPEEDS.len() - 1);
    }

    /// Lets one of the window's frames pass, and returns how many of the replay's are due.
    pub fn take_due_frames(&mut self) -> u32 {
        self.quarters += SPEEDS[self.index].1;
        let frames = self.quarters / 4;
        self.quarters %= 4;
        frames
    }
}
