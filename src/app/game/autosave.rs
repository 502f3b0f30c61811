//! Saves the game that is being played, and hands it to [`Saves`] when it stops.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::recorder::Recorder;
use super::saves::Saves;
use super::standings::Placing;
use super::{progress, standings};
use crate::app::ui::wording;
use crate::engine::Input;
use crate::mods::Task;
use crate::replay::Replay;
use crate::round::Round;
use crate::script::Player;
use crate::store::{
    CommitAttempt, GameCount, GameFile, GameMetadata, GameState, Progress, SavedFile, Settings, Statistics, StoredGame,
};

/// The files that a save writes.
struct SaveTargets {
    game: GameFile,
    progress: Option<Progress>,
}

pub struct Autosave {
    saves: Saves,
    recorder: Recorder,
    /// `None` while the writer has them, or if the player has no folder.
    files: Option<SaveTargets>,
    /// Writes in the background, because a disk can take longer than a frame. It returns the files and any warnings.
    writer: Task<(SaveTargets, Vec<String>)>,
    /// The hash and the time under which the game's replay and record were stored, if the game has been left before.
    kept_as: Option<String>,
    kept_at: Option<u64>,
    /// The part of this game that the statistics already include.
    counted: Statistics,
    /// The player chose the seed, so playing again uses the same seed by default.
    keeps_seed: bool,
    pub assisted: bool,
    /// False while the game on screen has no replay.
    pub writes_record_file: bool,
    /// The lowest game speed so far, in percent. `None` if the game has never been slowed.
    lowest_speed: Option<u8>,
    /// The people's names.
    pub names: Vec<String>,
}

/// Returns false for a game that no person finished or gave any input to, such as one that was started by mistake.
/// Such a game must not push a real one out of the last fifty replays.
pub fn is_worth_saving(round: &Round) -> bool {
    let ended = round.over() || round.error().is_some();
    let touched = |seat: usize| {
        round.input_log().is_some_and(|tape| tape.tracks[seat].iter().any(|(input, _)| *input != Input::default()))
    };
    round.players().iter().enumerate().any(|(seat, player)| *player == Player::Human && (ended || touched(seat)))
}

fn new_progress(round: &Round, saves: &Saves) -> Option<Progress> {
    let setup = round.setup();
    if !progress::has_human_player(setup) || setup.practice {
        return None;
    }
    let home = saves.home()?;
    Some(Progress::new(&SavedFile::of_loaded(home, &setup.mode, &round.mode().id), setup.saved.clone()))
}

impl Autosave {
    pub fn new(round: &Round, saves: &Saves, record_to: Option<PathBuf>, keeps_seed: bool) -> Autosave {
        Autosave {
            saves: saves.clone(),
            recorder: Recorder { file: record_to, notices: saves.notices().clone() },
            files: saves.new_file().map(|game| SaveTargets { game, progress: new_progress(round, saves) }),
            writer: Task::default(),
            kept_as: None,
            kept_at: None,
            counted: Statistics::default(),
            keeps_seed,
            assisted: false,
            writes_record_file: true,
            lowest_speed: None,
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
            files: Some(SaveTargets { game: file, progress }),
            kept_as,
            kept_at,
            counted,
            assisted: game.replay.summary.assisted,
            lowest_speed: game.replay.summary.lowest_speed,
            ..Autosave::new(round, saves, None, keeps_seed)
        }
    }

    /// Call this with the game's speed on each frame that is played.
    pub fn note_speed(&mut self, percent: u8) {
        if percent < self.lowest_speed.unwrap_or(Settings::FULL_SPEED) {
            self.lowest_speed = Some(percent);
        }
    }

    /// The name of the game's file.
    #[cfg(test)]
    pub fn name(&mut self) -> Option<String> {
        self.wait_for_writer();
        self.files.as_ref().map(|files| files.game.name())
    }

    /// Records the changes to `game.saved`. A failed round has already reported why its table cannot be saved.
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
        replay.summary.lowest_speed = self.lowest_speed;
        let total = Statistics::of(round, &standings::names(round, &self.names));
        let state = match state {
            _ if round.frame() == 0 || !progress::has_human_player(round.setup()) => GameState::Untouched,
            state if is_worth_saving(round) => state,
            GameState::Unfinished => GameState::Begun,
            _ => GameState::Untouched,
        };
        let metadata = GameMetadata {
            keeps_seed: self.keeps_seed,
            kept_as: self.kept_as.clone(),
            kept_at: self.kept_at,
            state,
            progress: self.files.as_ref().and_then(|files| files.progress.clone()),
            count: Some(GameCount { total, counted: self.counted.clone() }),
            ..GameMetadata::of(round)
        };
        Some(StoredGame { metadata, replay })
    }

    fn finish_write(&mut self, (files, warnings): (SaveTargets, Vec<String>)) {
        self.files = Some(files);
        for warning in warnings {
            self.saves.warn(warning);
        }
    }

    fn wait_for_writer(&mut self) {
        if let Some(written) = self.writer.wait() {
            self.finish_write(written);
        }
    }

    /// Updates the round's `game.saved` with what other games have saved in the meantime.
    pub fn refresh(&mut self, round: &mut Round) {
        self.wait_for_writer();
        self.note_table(round);
        let progress = self.files.as_mut().and_then(|files| files.progress.as_mut());
        if let (Some(progress), Some(home)) = (progress, self.saves.home()) {
            progress.refresh(home, round, &|text| self.saves.warn(text));
        }
    }

    /// Does nothing while the last save is still being written, so that no frame waits for the disk.
    pub fn save_during_play(&mut self, round: &mut Round) {
        if let Some(written) = self.writer.poll(Duration::ZERO) {
            self.finish_write(written);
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
        // Only the page has no locks. Its files are in memory, and its tab may close before the next frame.
        if self.saves.claims().has_locks() {
            self.writer = Task::spawn(write);
        } else {
            self.finish_write(write());
        }
    }

    /// Stops a game that is over, has failed or was abandoned. Returns its placing if it set a record.
    pub fn end(&mut self, round: &Round) -> Option<Placing> {
        self.stop(round, GameState::Ended)
    }

    /// Stops a game that may be continued.
    pub fn leave(&mut self, round: &Round) {
        self.stop(round, GameState::Unfinished);
    }

    fn stop(&mut self, round: &Round, state: GameState) -> Option<Placing> {
        self.wait_for_writer();
        let game = self.snapshot(round, state)?;
        if round.frame() > 0 && self.writes_record_file {
            self.recorder.write_file(&game.replay);
        }
        let ranked_result = wording::record(&game.replay.summary);
        let files = self.files.take()?;
        self.note_stored(&game, files.progress);
        let placing = Placing { rank: self.saves.store(files.game, game)?, ranked_result };
        if !round.over() {
            self.saves.notices().show(format!(
                "★ {} {} is among your high scores.",
                placing.headline(),
                placing.ranked_result
            ));
        }
        Some(placing)
    }

    /// Remembers what a stopped game adds to the player's files, since the debugger can make it go on.
    fn note_stored(&mut self, game: &StoredGame, mut progress: Option<Progress>) {
        if let Some(progress) = &mut progress {
            progress.note_written(game.replay.summary.frames);
        }
        self.files = self.saves.new_file().map(|game| SaveTargets { game, progress });
        if let Some(count) = &game.metadata.count
            && game.metadata.state.was_played()
        {
            self.counted = count.total.clone().at_least(&self.counted);
            self.kept_as = Some(game.replay.summary.hash.clone());
            self.kept_at = game.metadata.saved_at;
        }
    }

    /// Call this when a round that has played the game again takes the place of the one that was saved so far.
    pub fn follow_replayed(&mut self, round: &Round) {
        self.wait_for_writer();
        if let Some(progress) = self.files.as_mut().and_then(|files| files.progress.as_mut()) {
            progress.replayed_to(round.frame());
        }
    }
}

/// Writes the game's file first. That file holds the changes to `game.saved`, so they survive a kill.
fn write(mut files: SaveTargets, game: &StoredGame, home: &Path) -> (SaveTargets, Vec<String>) {
    let warnings = RefCell::new(Vec::new());
    let warn = |text| warnings.borrow_mut().push(text);
    files.game.write(game).unwrap_or_else(warn);
    if let Some(progress) = &mut files.progress {
        progress.write(home, &game.replay, CommitAttempt::First.lock_timeout(), &warn).unwrap_or_else(warn);
    }
    (files, warnings.into_inner())
}
