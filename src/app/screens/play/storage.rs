//! Decides which round is stored, when a game has been reloaded, rewound or edited.
//!
//! The game stays one game to the player's files. A round that has only played the inputs again is not stored: the round
//! before it is, until the player goes on. So a save that breaks the script loses nothing, and adds no replay. A round
//! that the console has edited is never stored.

use crate::app::game::autosave::Autosave;
use crate::app::game::standings::Placing;
use crate::round::Round;

pub struct GameStorage {
    pub autosave: Autosave,
    /// The round to store, if that is not the one on screen.
    set_aside: Option<Round>,
    /// The game has ended or was left, and has been stored.
    has_stopped: bool,
}

pub fn is_edited(round: &Round) -> bool {
    round.input_log().is_some_and(|log| !log.edits.is_empty())
}

impl GameStorage {
    pub fn new(autosave: Autosave) -> GameStorage {
        GameStorage { autosave, set_aside: None, has_stopped: false }
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// Returns the autosave, if it is saving the round on screen.
    pub fn following(&mut self) -> Option<&mut Autosave> {
        (!self.has_stopped && self.set_aside.is_none()).then_some(&mut self.autosave)
    }

    /// Call this with the round that has just left the screen for a new one.
    pub fn set_aside(&mut self, old: Round) {
        self.autosave.assisted = true;
        if let Some(autosave) = self.following() {
            autosave.save(&old);
        }
        self.set_aside.get_or_insert(old);
    }

    /// Call this before each frame that is played for the first time.
    pub fn go_on_with(&mut self, round: &Round) {
        if !is_edited(round) && self.set_aside.take().is_some() {
            self.autosave.follow_replayed(round);
            self.has_stopped = false;
        }
    }

    /// As [`Autosave::end`]. `round` is the one on screen.
    pub fn end(&mut self, round: &Round) -> Option<Placing> {
        self.stop(round, Autosave::end)?
    }

    pub fn leave(&mut self, round: &Round) {
        self.stop(round, Autosave::leave);
    }

    fn stop<T>(&mut self, round: &Round, stop: fn(&mut Autosave, &Round) -> T) -> Option<T> {
        if std::mem::replace(&mut self.has_stopped, true) {
            return None;
        }
        self.autosave.writes_record_file = !is_edited(round);
        Some(stop(&mut self.autosave, self.set_aside.as_ref().unwrap_or(round)))
    }
}
