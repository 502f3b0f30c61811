//! Where a mode's `game.saved` is between launches.

use std::path::Path;

use super::files::{file_word, folder_of};
use super::ledger::Ledger;
use crate::engine::Digest;
use crate::mods::{Kind, Pack, short_name};
use crate::script::Saved;

pub type SavedFile = Ledger<Saved>;

impl SavedFile {
    /// It goes by the mode's name alone, so a pack keeps it through being zipped, moved or replaced.
    pub fn of(home: &Path, request: &str) -> SavedFile {
        let path = Path::new(request);
        let pack = Pack::at(if path.ends_with(Pack::INIT) { folder_of(path) } else { path });
        let name = pack.map_or_else(|| short_name(request), |pack| pack.name());
        let mut word = file_word(&name);
        // Other letters may be lost in a file's name, and some systems ignore their case.
        if word != name || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
        {
            let mut digest = Digest::default();
            name.bytes().for_each(|byte| digest.byte(byte));
            word += &format!("-{:016x}", digest.value());
        }
        let whose = if Kind::Mode.shipped(request).is_some() { "shipped" } else { "own" };
        Ledger::at(home.join("saved").join(format!("{whose}-{word}.json")))
    }

    /// Makes the changes from `before` to `after`, and keeps those that another copy of the game has made meanwhile.
    pub fn change(&self, before: &Saved, after: &Saved, warn: &dyn Fn(String)) -> Result<(), String> {
        if before == after { Ok(()) } else { self.update(|stored| stored.with_changes(before, after), warn) }
    }
}
