//! The replay that the player races. It advances one frame for each frame of the game.

use crate::engine::Game;
use crate::mods::Failure;
use crate::replay::{Replay, ReplayCursor};
use crate::round::{Printing, Round};

pub struct Ghost {
    replay: Replay,
    round: Round,
    cursor: ReplayCursor,
}

impl Ghost {
    pub fn new(replay: &Replay) -> Result<Ghost, Failure> {
        Ok(Ghost { round: replay.start(Printing::Muted)?, replay: replay.clone(), cursor: ReplayCursor::default() })
    }

    pub fn game(&self) -> Game {
        self.round.game(0).clone()
    }

    /// Plays one frame, and returns the game. Past the replay's end, that is the last game without its events.
    pub fn step(&mut self) -> Game {
        let has_stepped =
            self.cursor.frame() < self.replay.summary.frames && self.cursor.step(&self.replay, &mut self.round).is_ok();
        let mut game = self.game();
        if !has_stepped {
            game.events.clear();
        }
        game
    }
}
