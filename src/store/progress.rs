//! Writes a game's changes to `game.saved` into the mode's file, though other games may have changed it meanwhile.
//!
//! Pillbox cannot know how two values of a key combine: one mode keeps the larger, another the smaller, and a third
//! adds. So it never merges them itself. If the file has changed, it plays the game's unwritten frames again on the
//! table as it is now, and writes what the mode makes of that. The result is as if the games had been played in turn.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::SavedFile;
use crate::replay::{Replay, ReplayCursor};
use crate::round::{Printing, Round};
use crate::script::{Saved, Setup, random_seed};

/// How many writers a file remembers. A write is repeated at the next launch at the latest.
const REMEMBERED_WRITERS: usize = 32;

/// The latest games to write a file, each with the last frame that it wrote. The latest comes first.
pub type Writers = Vec<(String, u32)>;

/// Tracks which of one game's changes to `game.saved` have been written to the mode's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The name of the mode's file in `saved/`.
    file: String,
    /// A random name for this game in the file's history. The game gets a new one when it is continued.
    writer: String,
    /// The file has the game's changes up to and including this frame. `None` is before the game's setup.
    written_to: Option<u32>,
    /// The game's table at that moment.
    before: Saved,
    /// The game's table now, if it has changed.
    after: Option<Saved>,
    /// True if the game has ever changed the file.
    has_written: bool,
}

fn writer_name() -> String {
    format!("{:08x}{:08x}", random_seed(), random_seed())
}

impl Progress {
    /// For a game that begins with `table`.
    pub fn new(file: &SavedFile, table: Saved) -> Progress {
        let file = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Progress { file, writer: writer_name(), written_to: None, before: table, after: None, has_written: false }
    }

    /// For a game that is continued from `frame`, where its table is `table`.
    pub fn continued(self, frame: u32, table: Saved) -> Progress {
        if self.is_written() {
            let has_written = self.has_written || table != self.before;
            Progress { has_written, writer: writer_name(), written_to: Some(frame), before: table, ..self }
        } else {
            self
        }
    }

    /// For a game that has been played again up to `frame`, perhaps differently. Its table then replaces what it has
    /// written, so that nothing is counted twice.
    pub fn replayed_to(&mut self, frame: u32) {
        self.writer = writer_name();
        self.written_to = self.written_to.map(|_| frame);
    }

    pub fn file(&self, home: &Path) -> SavedFile {
        // The name may come from a backup, and must not lead out of the folder.
        let name = Path::new(&self.file).file_name().unwrap_or("unnamed".as_ref());
        SavedFile::at(home.join("saved").join(name))
    }

    pub fn is_written(&self) -> bool {
        self.after.is_none()
    }

    /// Notes the game's table as it is now.
    pub fn note(&mut self, frame: u32, table: Saved) {
        if table == self.before {
            self.written_to = Some(frame);
            self.after = None;
        } else {
            self.after = Some(table);
        }
    }

    /// Returns what `stored` will become once this game is written. If finding that out would need the game to be
    /// played again, this returns `stored` unchanged.
    pub fn preview(&self, home: &Path, file: &SavedFile, stored: Saved) -> Saved {
        match &self.after {
            Some(after) if self.file(home).path() == file.path() && stored == self.before => after.clone(),
            _ => stored,
        }
    }

    /// Gives the round the stored table, if other games have changed it and all of this game's changes are written.
    pub fn refresh(&mut self, home: &Path, round: &mut Round, warn: &dyn Fn(String)) {
        if !self.is_written() || round.over() || round.error().is_some() {
            return;
        }
        let stored = match self.file(home).load(warn) {
            Ok(contents) => contents.saved,
            Err(why) => return warn(why),
        };
        if stored == self.before {
            return;
        }
        match round.update_saved(&stored) {
            Ok(()) => self.before = stored,
            Err(error) => warn(error.summary()),
        }
    }

    /// `replay` is the game up to the frame that was last noted. `timeout` is for the file's lock.
    pub fn write(
        &mut self,
        home: &Path,
        replay: &Replay,
        timeout: Duration,
        warn: &dyn Fn(String),
    ) -> Result<(), String> {
        let Some(after) = &self.after else { return Ok(()) };
        let frame = replay.summary.frames;
        self.file(home).edit(timeout, warn, |contents| {
            let earlier = contents.history.iter().find(|(writer, _)| *writer == self.writer).map(|(_, frame)| *frame);
            if earlier >= Some(frame) {
                return;
            }
            contents.saved = self.applied_to(&contents.saved, after, replay, self.written_to.max(earlier));
            contents.history.retain(|(writer, _)| *writer != self.writer);
            contents.history.insert(0, (self.writer.clone(), frame));
            contents.history.truncate(REMEMBERED_WRITERS);
        })?;
        self.note_written(frame);
        Ok(())
    }

    pub fn note_written(&mut self, frame: u32) {
        if let Some(after) = self.after.take() {
            self.before = after;
            self.written_to = Some(frame);
            self.has_written = true;
        }
    }

    /// Applies the game's unwritten frames to `stored`. The file already has the game's changes up to frame `from`.
    fn applied_to(&self, stored: &Saved, after: &Saved, replay: &Replay, from: Option<u32>) -> Saved {
        // A game that has written nothing can count as played wholly after the others. That is right even for a mode
        // that read a value at its start, and writes it only now.
        if !self.has_written
            && from == self.written_to
            && *stored != replay.setup().saved
            && let Some(outcome) = replay_on(stored, replay, None).filter(|outcome| outcome.is_same_game)
        {
            return outcome.table;
        }
        if *stored == self.before {
            return after.clone();
        }
        match replay_on(stored, replay, from) {
            Some(outcome) if outcome.is_same_game => outcome.table,
            // The game went differently with the stored table, so the changes from the real game are added too.
            Some(outcome) => outcome.table.with_unopposed_changes(&self.before, after),
            None => stored.clone().with_unopposed_changes(&self.before, after),
        }
    }
}

pub(super) struct ReplayedTable {
    pub table: Saved,
    /// True if the game ended in the state that was recorded.
    pub is_same_game: bool,
}

/// Plays a replay with `table` as `game.saved` after frame `from`, or from the start if that is `None`.
pub(super) fn replay_on(table: &Saved, replay: &Replay, from: Option<u32>) -> Option<ReplayedTable> {
    let mut cursor = ReplayCursor::default();
    let mut round = match from {
        None => Round::start(&Setup { saved: table.clone(), ..replay.setup() }, replay.source(Printing::Muted)).ok()?,
        Some(frame) => {
            let mut round = replay.start(Printing::Muted).ok()?;
            cursor.run_to(frame, replay, &mut round).ok()?;
            round.update_saved(table).ok()?;
            round
        }
    };
    // A frame that ran out of time or memory is never played again.
    let last = replay.summary.frames.saturating_sub(replay.summary.machine_dependent_error().is_some().into());
    while cursor.frame() < last && round.step(&cursor.inputs(replay)).is_ok() {}
    Some(ReplayedTable { table: round.saved().ok()?, is_same_game: round.hash_text() == replay.summary.hash })
}
