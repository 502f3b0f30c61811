//! Sees to it that one game is not lost, however it stops.

use std::thread::{self, JoinHandle};

use super::recorder::{Placing, Recorder, worth_keeping};
use crate::round::Round;
use crate::store::{Origin, Replay, SaveFile, Unfinished};

pub struct Keeper {
    recorder: Recorder,
    /// `None` while the writer has it, and if there is no user's folder.
    file: Option<SaveFile>,
    /// A disk can take longer than a frame.
    writer: Option<JoinHandle<(SaveFile, Result<(), String>)>>,
    warned: bool,
    kept_as: Option<String>,
    /// The player chose the seed, so another game is by default the same one.
    pub keeps_seed: bool,
    pub assisted: bool,
}

impl Keeper {
    pub fn new(recorder: Recorder, keeps_seed: bool) -> Keeper {
        let file = recorder.home.as_deref().map(SaveFile::new);
        Keeper { recorder, file, writer: None, warned: false, kept_as: None, keeps_seed, assisted: false }
    }

    pub fn continuing(recorder: Recorder, file: SaveFile, game: &Unfinished) -> Keeper {
        let (kept_as, assisted) = (game.origin.kept_as.clone(), game.replay.summary.assisted);
        Keeper { file: Some(file), kept_as, assisted, ..Keeper::new(recorder, game.origin.keeps_seed) }
    }

    fn replay(&self, round: &Round) -> Option<Replay> {
        let mut replay = Replay::of(round)?;
        replay.summary.assisted |= self.assisted;
        Some(replay)
    }

    fn unfinished(&self, round: &Round) -> Option<Unfinished> {
        let origin = Origin::of(round, self.keeps_seed, self.kept_as.clone());
        Some(Unfinished { origin, replay: self.replay(round).filter(|_| worth_keeping(round))? })
    }

    fn note(&mut self, written: Result<(), String>) {
        if let Err(why) = written
            && !std::mem::replace(&mut self.warned, true)
        {
            self.recorder.notices.add(why);
        }
    }

    fn wait_for_writer(&mut self) {
        if let Some((file, written)) = self.writer.take().and_then(|writer| writer.join().ok()) {
            self.file = Some(file);
            self.note(written);
        }
    }

    /// Returns at once, and does nothing while the last save is still being written.
    pub fn save(&mut self, round: &Round) {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_writer();
        }
        let Some(game) = self.unfinished(round) else { return };
        let Some(mut file) = self.file.take() else { return };
        let write = move || {
            let written = file.write(&game);
            (file, written)
        };
        self.writer = thread::Builder::new().name("save".into()).spawn(write).ok();
    }

    /// Keeps the replay and the record, and says whether the game is safe without its save.
    fn keep(&mut self, round: &Round) -> Option<Option<Placing>> {
        self.wait_for_writer();
        let replay = self.replay(round).filter(|_| round.frame() > 0)?;
        self.recorder.write_file(&replay);
        if !worth_keeping(round) || self.kept_as.as_ref() == Some(&replay.summary.hash) {
            return Some(None);
        }
        let placing = self.recorder.archive(&replay, self.kept_as.as_deref())?;
        self.kept_as = Some(replay.summary.hash);
        if let Some(placing) = placing.as_ref().filter(|_| !round.over()) {
            self.recorder.notices.show(format!(
                "★ {} {} is among your high scores.",
                placing.headline(),
                placing.merit
            ));
        }
        Some(placing)
    }

    /// For a game that is over, broken or given up.
    pub fn end(mut self, round: &Round) -> Option<Placing> {
        let placing = self.keep(round)?;
        self.file.into_iter().for_each(SaveFile::remove);
        placing
    }

    /// For a game that may be continued.
    pub fn leave(mut self, round: &Round) {
        self.keep(round);
        if let Some((game, file)) = self.unfinished(round).zip(self.file.as_mut()) {
            let written = file.write(&game);
            if written.is_ok() {
                self.recorder.retire_unfinished();
            }
            self.note(written);
        }
    }
}
