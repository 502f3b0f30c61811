//! The replay that the player races. It is always at the frame that the game is at.

use std::time::Duration;

use crate::debug::Timeline;
use crate::engine::Game;
use crate::mods::Failure;
use crate::replay::Replay;

pub struct Ghost(Timeline);

impl Ghost {
    pub fn new(replay: &Replay) -> Result<Ghost, Failure> {
        Timeline::new(replay.clone()).map(Ghost)
    }

    /// Returns the game at a frame, or the last one if the replay is shorter.
    pub fn seek(&mut self, frame: u32) -> Game {
        // The replay has started once, so it can start again.
        let _ = self.0.seek(frame, Duration::MAX);
        self.0.round().game(0)
    }

    /// As [`Ghost::seek`], for the next frame. Past the replay's end, the game has no events.
    pub fn step_to(&mut self, frame: u32) -> Game {
        let mut game = self.seek(frame);
        if self.0.frame() < frame {
            game.events.clear();
        }
        game
    }
}
