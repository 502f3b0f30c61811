//! Takes a mode's `game.saved` from the disk to a person's game, and back.

use std::time::SystemTime;

use crate::app::notices::Notices;
use crate::app::screens::Context;
use crate::round::{Player, Round, Setup};
use crate::script::Saved;
use crate::store::SavedFile;

#[derive(Clone)]
pub struct Progress {
    file: SavedFile,
    /// The table as the disk last had it from this game, or gave it.
    written: Saved,
}

pub fn is_a_persons(setup: &Setup) -> bool {
    setup.players.is_empty() || setup.players.contains(&Player::Human)
}

pub fn stored(request: &str, context: &Context) -> Saved {
    let file = context.library.home().map(|home| SavedFile::of(home, request));
    file.map(|file| file.read(&|text| context.notify(text))).unwrap_or_default()
}

/// In UTC.
pub fn today() -> String {
    let now = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
    now.chars().take(Setup::NO_DATE.len()).collect()
}

/// Gives a person's game what is stored, and the date.
pub fn recall(setup: &mut Setup, context: &Context) {
    if is_a_persons(setup) {
        setup.saved = stored(&setup.mode, context);
        setup.today = today();
    }
}

impl Progress {
    /// `written` is what the disk has of the game so far.
    pub fn of(setup: &Setup, written: Saved, context: &Context) -> Option<Progress> {
        let home = context.library.home().filter(|_| is_a_persons(setup))?;
        Some(Progress { file: SavedFile::of(home, &setup.mode), written })
    }

    /// `None` if it cannot be saved. A game that has failed has said why.
    pub fn table(round: &Round, notices: &Notices) -> Option<Saved> {
        round.saved().map_err(|error| round.error().is_none().then(|| notices.add(error.summary()))).ok()
    }

    /// Gives what the player is to be told.
    pub fn write(&mut self, saved: Saved) -> Vec<String> {
        let warnings = std::cell::RefCell::new(Vec::new());
        match self.file.change(&self.written, &saved, &|text| warnings.borrow_mut().push(text)) {
            Ok(()) => self.written = saved,
            Err(why) => warnings.borrow_mut().push(why),
        }
        warnings.into_inner()
    }
}
