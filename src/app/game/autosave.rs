//! Saves the game that is being played, and hands it to [`Saves`] when it stops.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::recorder::{Placing, Recorder, worth_keeping};
use super::saves::Saves;
use super::{progress, standings};
use crate::app::ui::wording;
use crate::mods::Task;
use crate::replay::Replay;
use crate::round::Round;
use crate::store::{
    CommitAttempt, GameCount, GameFile, GameMetadata, GameState, Progress, SavedFile, Statistics, StoredGame,
};

/// What a save is written to.
struct Files {
    game: GameFile,
    progress: Option<Progress>,
}

pub struct Autosave {
    saves: Saves,
    recorder: Recorder,
    /// `None` while the writer has them, and if the player has no folder.
    files: Option<Files>,
    /// A disk can take longer than a frame. The writer returns the files, and its warnings.
    writer: Task<(Files, Vec<String>)>,
    /// The hash and the time of the game's replay and record, if it has been left before.
    kept_as: Option<String>,
    kept_at: Option<u64>,
    /// What the statistics already have of this game.
    counted: Statistics,
    /// The player chose the seed, so another game is by default the same one.
    keeps_seed: bool,
    pub assisted: bool,
    /// The people's names.
    pub names: Vec<String>,
}

fn new_progress(round: &Round, saves: &Saves) -> Option<Progress> {
    let setup = round.setup();
    let home = saves.home().filter(|_| progress::is_a_persons(setup) && !setup.practice)?;
    Some(Progress::new(&SavedFile::of_loaded(home, &setup.mode, &round.mode().id), setup.saved.clone()))
}

impl Autosave {
    pub fn new(round: &Round, saves: &Saves, record_to: Option<PathBuf>, keeps_seed: bool) -> Autosave {
        Autosave {
            saves: saves.clone(),
            recorder: Recorder { file: record_to, notices: saves.notices().clone() },
            files: saves.new_file().map(|game| Files { game, progress: new_progress(round, saves) }),
            writer: Task::default(),
            kept_as: None,
            kept_at: None,
            counted: Statistics::default(),
            keeps_seed,
            assisted: false,
            names: Vec::new(),
        }
    }

    /// For a round that has been played up to where `game` was left.
    pub fn continuing(round: &Round, saves: &Saves, file: GameFile, game: &StoredGame) -> Autosave {
        let GameMetadata { progress, count, kept_as, kept_at, keeps_seed, .. } = game.metadata.clone();
        let progress = progress.or_else(|| new_progress(round, saves));
        let progress = progress.map(|progress| progress.continued(round.frame(), round.saved().unwrap_or_default()));
        let counted = count.map_or_else(|| Statistics::of(round, &standings::names(round, &[])), |count| count.counted);
        Autosave {
            files: Some(Files { game: file, progress }),
            kept_as,
            kept_at,
            counted,
            assisted: game.replay.summary.assisted,
            ..Autosave::new(round, saves, None, keeps_seed)
        }
    }

    /// The name of the game's file.
    #[cfg(test)]
    pub fn name(&mut self) -> Option<String> {
        self.wait_for_writer();
        self.files.as_ref().map(|files| files.game.name())
    }

    /// Notes the round's saved table. A game that has failed has already said why its table cannot be saved.
    fn note_table(&mut self, round: &Round) {
        let Some(progress) = self.files.as_mut().and_then(|files| files.progress.as_mut()) else { return };
        match round.saved() {
            Ok(table) => progress.note(round.frame(), table),
            Err(error) if round.error().is_none() => self.saves.warn(error.summary()),
            Err(_) => {}
        }
    }

    /// `None` if the round is not being recorded.
    fn snapshot(&mut self, round: &Round, state: GameState) -> Option<StoredGame> {
        self.note_table(round);
        let mut replay = Replay::of(round)?;
        replay.summary.assisted |= self.assisted;
        let total = Statistics::of(round, &standings::names(round, &self.names));
        let metadata = GameMetadata {
            keeps_seed: self.keeps_seed,
            kept_as: self.kept_as.clone(),
            kept_at: self.kept_at,
            state: if round.frame() > 0 && worth_keeping(round) { state } else { GameState::Untouched },
            progress: self.files.as_ref().and_then(|files| files.progress.clone()),
            count: Some(GameCount { total, counted: self.counted.clone() }),
            ..GameMetadata::of(round)
        };
        Some(StoredGame { metadata, replay })
    }

    fn take_back(&mut self, (files, warnings): (Files, Vec<String>)) {
        self.files = Some(files);
        for warning in warnings {
            self.saves.warn(warning);
        }
    }

    fn wait_for_writer(&mut self) {
        if let Some(written) = self.writer.wait() {
            self.take_back(written);
        }
    }

    /// Gives the round what other games have saved since it last looked.
    pub fn refresh(&mut self, round: &mut Round) {
        self.wait_for_writer();
        self.note_table(round);
        let progress = self.files.as_mut().and_then(|files| files.progress.as_mut());
        if let (Some(progress), Some(home)) = (progress, self.saves.home()) {
            progress.refresh(home, round, &|text| self.saves.warn(text));
        }
    }

    /// Saves during play. It does nothing while the last save is still being written, so that no frame waits.
    pub fn save_in_passing(&mut self, round: &mut Round) {
        if let Some(written) = self.writer.poll(Duration::ZERO) {
            self.take_back(written);
        }
        if !self.writer.is_pending() {
            self.refresh(round);
            self.save(round);
        }
    }

    /// Starts to write the game, and what it has changed in its saved table.
    pub fn save(&mut self, round: &Round) {
        self.wait_for_writer();
        let Some(game) = self.snapshot(round, GameState::Unfinished) else { return };
        if game.metadata.state == GameState::Untouched && game.is_committed() {
            return;
        }
        let (Some(files), Some(home)) = (self.files.take(), self.saves.home().map(Path::to_owned)) else { return };
        let write = move || write(files, &game, &home);
        // A store without locks is a page's. Its files are in memory, and its tab may close before another frame.
        if self.saves.claims().has_locks() {
            self.writer = Task::spawn(write);
        } else {
            self.take_back(write());
        }
    }

    /// For a game that is over, broken or given up.
    pub fn end(self, round: &Round) -> Option<Placing> {
        self.stop(round, GameState::Ended)
    }

    /// For a game that may be continued.
    pub fn leave(self, round: &Round) {
        self.stop(round, GameState::Unfinished);
    }

    fn stop(mut self, round: &Round, state: GameState) -> Option<Placing> {
        self.wait_for_writer();
        let game = self.snapshot(round, state)?;
        if round.frame() > 0 {
            self.recorder.write_file(&game.replay);
        }
        let merit = wording::merit(&game.replay.summary);
        let placing = Placing { rank: self.saves.keep(self.files.take()?.game, game)?, merit };
        if !round.over() {
            self.saves.notices().show(format!("★ {} {} is among your high scores.", placing.headline(), placing.merit));
        }
        Some(placing)
    }
}

/// The game's file goes first. It holds the changes to the table, so that after a kill they are still written.
fn write(mut files: Files, game: &StoredGame, home: &Path) -> (Files, Vec<String>) {
    let warnings = RefCell::new(Vec::new());
    let warn = |text| warnings.borrow_mut().push(text);
    files.game.write(game).unwrap_or_else(warn);
    if let Some(progress) = &mut files.progress {
        progress.write(home, &game.replay, CommitAttempt::First.lock_timeout(), &warn).unwrap_or_else(warn);
    }
    (files, warnings.into_inner())
}
