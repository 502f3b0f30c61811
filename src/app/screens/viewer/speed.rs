//! How fast a replay is played.

/// Each speed's name, and the quarters of the replay's frames that it plays on each of the window's.
const SPEEDS: [(&str, u32); 7] = [("1/4", 1), ("1/2", 2), ("1", 4), ("2", 8), ("4", 16), ("8", 32), ("16", 64)];
const NORMAL: usize = 2;
/// The fastest speed at which effects can be told apart.
const FASTEST_HEARD: usize = 3;

pub struct ReplaySpeed {
    /// Its place among the speeds.
    place: usize,
    /// Quarters of a frame that are due.
    quarters: u32,
}

impl ReplaySpeed {
    pub fn normal() -> ReplaySpeed {
        ReplaySpeed { place: NORMAL, quarters: 0 }
    }

    pub fn name(&self) -> &'static str {
        SPEEDS[self.place].0
    }

    pub fn is_heard(&self) -> bool {
        self.place <= FASTEST_HEARD
    }

    /// Goes faster by so many steps, or slower if that is negative.
    pub fn change(&mut self, steps: i32) {
        self.place = self.place.saturating_add_signed(steps as isize).min(SPEEDS.len() - 1);
    }

    /// Lets one of the window's frames pass, and returns how many of the replay's are due.
    pub fn take_due_frames(&mut self) -> u32 {
        self.quarters += SPEEDS[self.place].1;
        let frames = self.quarters / 4;
        self.quarters %= 4;
        frames
    }
}
