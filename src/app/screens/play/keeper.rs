//! Sees to it that one game is not lost, however it stops.

use std::thread::{self, JoinHandle};

use super::progress::Progress;
use super::recorder::{Placing, Recorder, worth_keeping};
use super::standings;
use crate::app::HAS_THREADS;
use crate::round::Round;
use crate::store::{Origin, Replay, SaveFile, Statistics, Unfinished};

/// What a save is written to.
struct Files {
    game: SaveFile,
    progress: Option<Progress>,
}

pub struct Keeper {
    recorder: Recorder,
    /// `None` while the writer has them, and if there is no user's folder.
    files: Option<Files>,
    /// A disk can take longer than a frame. It gives back what the player is to be told.
    writer: Option<JoinHandle<(Files, Vec<String>)>>,
    warned: Vec<String>,
    kept_as: Option<String>,
    /// The player chose the seed, so another game is by default the same one.
    pub keeps_seed: bool,
    pub assisted: bool,
    /// The people's.
    pub names: Vec<String>,
    /// What the statistics already have of this game.
    counted: Statistics,
}

impl Keeper {
    pub fn new(recorder: Recorder, progress: Option<Progress>, keeps_seed: bool) -> Keeper {
        let files = recorder.home.as_deref().map(|home| Files { game: SaveFile::new(home), progress });
        Keeper {
            recorder,
            files,
            writer: None,
            warned: Vec::new(),
            kept_as: None,
            keeps_seed,
            assisted: false,
            names: Vec::new(),
            counted: Statistics::default(),
        }
    }

    pub fn continuing(
        recorder: Recorder,
        progress: Option<Progress>,
        file: SaveFile,
        game: &Unfinished,
        round: &Round,
    ) -> Keeper {
        // A game that was cut off has not been counted.
        let counted = game
            .origin
            .kept_as
            .as_ref()
            .map(|_| Statistics::of(round, &standings::names(round, &[])))
            .unwrap_or_default();
        let (kept_as, assisted) = (game.origin.kept_as.clone(), game.replay.summary.assisted);
        let files = Some(Files { game: file, progress });
        Keeper { files, kept_as, assisted, counted, ..Keeper::new(recorder, None, game.origin.keeps_seed) }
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

    fn note(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            if !self.warned.contains(&warning) {
                self.recorder.notices.add(&warning);
                self.warned.push(warning);
            }
        }
    }

    fn take_back(&mut self, (files, warnings): (Files, Vec<String>)) {
        self.files = Some(files);
        self.note(warnings);
    }

    fn wait_for_writer(&mut self) {
        if let Some(written) = self.writer.take().and_then(|writer| writer.join().ok()) {
            self.take_back(written);
        }
    }

    /// Returns at once, and does nothing while the last save is still being written.
    pub fn save(&mut self, round: &Round) {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_writer();
        }
        let Some(mut files) = self.files.take() else { return };
        let (game, saved) = (self.unfinished(round), Progress::table(round, &self.recorder.notices));
        let write = move || {
            let mut warnings = files.progress.as_mut().zip(saved).map_or(Vec::new(), |(it, saved)| it.write(saved));
            warnings.extend(game.and_then(|game| files.game.write(&game).err()));
            (files, warnings)
        };
        if HAS_THREADS {
            self.writer = thread::Builder::new().name("save".into()).spawn(write).ok();
        } else {
            self.take_back(write());
        }
    }

    /// Keeps the progress, the replay and the record, and says whether the game is safe without its save.
    fn keep(&mut self, round: &Round) -> Option<Option<Placing>> {
        self.wait_for_writer();
        let progress = self.files.as_mut().and_then(|files| files.progress.as_mut());
        let warnings = progress.zip(Progress::table(round, &self.recorder.notices)).map(|(it, saved)| it.write(saved));
        self.note(warnings.unwrap_or_default());
        let replay = self.replay(round).filter(|_| round.frame() > 0)?;
        self.recorder.write_file(&replay);
        if !worth_keeping(round) || self.kept_as.as_ref() == Some(&replay.summary.hash) {
            return Some(None);
        }
        self.recorder.count(Statistics::of(round, &standings::names(round, &self.names)).since(&self.counted));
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
        self.files.into_iter().for_each(|files| files.game.remove());
        placing
    }

    /// For a game that may be continued.
    pub fn leave(mut self, round: &Round) {
        self.keep(round);
        if let Some((game, files)) = self.unfinished(round).zip(self.files.as_mut()) {
            let written = files.game.write(&game);
            if written.is_ok() {
                self.recorder.retire_unfinished();
            }
            self.note(written.err());
        }
    }
}
