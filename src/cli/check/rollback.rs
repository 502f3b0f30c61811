//! Plays games of several seats as an online match does at its worst, and measures how heavy the mode is.

use std::time::{Duration, Instant};

use crate::engine::{Buttons, Input};
use crate::mods::{Failure, Library};
use crate::round::{HEAVY_BYTES, HEAVY_FRAME, InputCursor, Playable, Rewindable, Round, Source};
use crate::scenario::Sample;

const MAX_FRAMES: u32 = 3000;
/// The test stops once it has copied this much, since a large mode takes long to roll back.
const MAX_COPIED_BYTES: u64 = 2 << 30;

#[derive(Default)]
pub struct RollbackTest {
    frames: u32,
    copied_bytes: u64,
    time_in_frames: Duration,
    most_bytes: usize,
}

impl RollbackTest {
    /// Plays each frame with wrong inputs, rolls it back and plays it again, and compares that with a plain round.
    pub fn play(&mut self, Sample { setup, inputs, .. }: &Sample, library: &Library) -> Result<(), Failure> {
        if setup.players.len() < 2 || self.is_done() {
            return Ok(());
        }
        let library = library.muted();
        let mut plain = Round::start(setup, Source::ModeOnly(&library))?;
        let mut rewound = Rewindable::start(setup, Source::ModeOnly(&library))?;
        let mut cursor = InputCursor::default();
        let mut previous = None;
        while cursor.frame() < inputs.frames().max(1) && !self.is_done() {
            let right = cursor.inputs(inputs);
            let wrong = right.map(|input| Input::from(Buttons(input.buttons.0 ^ (1 << (cursor.frame() % 7)))));
            let snapshot = rewound.save(previous.as_ref())?;
            // A wrong guess may raise an error, which the rollback undoes.
            let _ = rewound.step(&wrong);
            rewound.restore(&snapshot);
            rewound.step(&right)?;
            previous = Some(snapshot);

            let began = Instant::now();
            plain.step(&right)?;
            self.time_in_frames += began.elapsed();
            self.frames += 1;
            self.copied_bytes += rewound.size() as u64;
            if rewound.hash() != plain.hash() {
                let why = "that is a fault in Pillbox, and online matches of this mode may go out of step";
                return Err(plain.new_error(format!("a rollback has changed frame {}: {why}", plain.frame())).into());
            }
        }
        rewound.collect_garbage();
        self.most_bytes = self.most_bytes.max(rewound.allocated_bytes());
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.frames >= MAX_FRAMES || self.copied_bytes >= MAX_COPIED_BYTES
    }

    /// Empty if no game had several seats.
    pub fn summary(&self) -> String {
        let Some(frame_time) = self.time_in_frames.checked_div(self.frames) else { return String::new() };
        let is_heavy = self.most_bytes > HEAVY_BYTES || frame_time > HEAVY_FRAME;
        let verdict =
            if is_heavy { "heavy, so it plays with an input delay" } else { "light, so it plays with rollback" };
        format!(
            "\n      online: {verdict}. It holds {:.1} MiB of {} allowed, and takes {} µs a frame of {}\n      {} frames rolled back alike",
            self.most_bytes as f64 / f64::from(1 << 20),
            HEAVY_BYTES >> 20,
            frame_time.as_micros(),
            HEAVY_FRAME.as_micros(),
            self.frames,
        )
    }
}
