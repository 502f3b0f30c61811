//! Manages the stored games that nobody is playing: those that were left, interrupted by a kill, or not yet written.
//!
//! A game that stops is first written to its own file, then added to the player's progress, statistics, records and
//! replays. Whatever fails is tried again, by this copy of Pillbox or the next. If even the game's file cannot be
//! written, the game waits in memory.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::app::ui::notices::Notices;
use crate::replay::Summary;
use crate::script::Saved;
use crate::store::{Claims, CommitAttempt, FileStamp, GameFile, GameState, SavedFile, StoredGame};

/// The number of polls between two retries. The wait doubles after each failure.
const SHORTEST_WAIT: u32 = 10;
const LONGEST_WAIT: u32 = 80;
/// How many games can wait in memory. Beyond that the oldest is lost.
const MAX_UNWRITTEN: usize = 100;
/// The states of the games that Continue offers, in the order that it prefers them.
const CONTINUED_FIRST: [GameState; 2] = [GameState::Unfinished, GameState::Begun];

/// Clones share their state.
#[derive(Clone)]
pub struct Saves(Rc<SavesState>);

struct SavesState {
    home: Option<PathBuf>,
    claims: Claims,
    notices: Notices,
    /// The games whose files could not be written, the oldest first.
    unwritten: RefCell<Vec<(GameFile, StoredGame)>>,
    /// The content of each game's file when it was last read, by the game's name.
    cache: RefCell<HashMap<String, CachedGame>>,
    /// The warnings that were shown, so that a retry does not repeat them.
    warned: RefCell<Vec<String>>,
    wait: Cell<u32>,
    polls_waited: Cell<u32>,
}

struct CachedGame {
    stamp: FileStamp,
    /// `None` for a file that cannot be read.
    game: Option<Rc<StoredGame>>,
}

impl Saves {
    pub fn new(home: Option<&Path>, claims: Claims, notices: Notices) -> Saves {
        Saves(Rc::new(SavesState {
            home: home.map(Path::to_owned),
            claims,
            notices,
            unwritten: RefCell::default(),
            cache: RefCell::default(),
            warned: RefCell::default(),
            wait: Cell::new(SHORTEST_WAIT),
            polls_waited: Cell::new(0),
        }))
    }

    pub fn home(&self) -> Option<&Path> {
        self.0.home.as_deref()
    }

    pub fn claims(&self) -> &Claims {
        &self.0.claims
    }

    pub fn notices(&self) -> &Notices {
        &self.0.notices
    }

    pub fn warn(&self, text: String) {
        self.0.warn(text);
    }

    /// `None` if the player has no folder.
    pub fn new_file(&self) -> Option<GameFile> {
        Some(GameFile::new(self.home()?, &self.0.claims))
    }

    /// Stores a game that has stopped, and returns its rank if it set a record.
    pub fn store(&self, mut file: GameFile, mut game: StoredGame) -> Option<usize> {
        let home = self.home()?;
        // A game that was started by mistake must not take Continue from one that was played.
        let is_unfinished = |other: &Rc<StoredGame>| other.metadata.state == GameState::Unfinished;
        if game.metadata.state == GameState::Begun && self.0.all_games().iter().any(is_unfinished) {
            game.metadata.state = GameState::Untouched;
        }
        if !game.is_committed() {
            // A failure here is reported below, if it still matters then.
            let _ = file.write(&game);
        }
        let rank = game.commit(&file.name(), home, CommitAttempt::First, &|text| self.warn(text));
        let state = game.metadata.state;
        let name = file.name();
        // Only the game that was left last can be continued. Earlier ones are ended once this one is on the disk.
        if self.0.store_or_remove(file, game) && state.can_be_continued() {
            self.0.retry(|other, game| match game.metadata.state {
                _ if other == name => {}
                GameState::Unfinished if state == GameState::Unfinished => game.metadata.state = GameState::Ended,
                GameState::Begun => game.metadata.state = GameState::Untouched,
                _ => {}
            });
        }
        rank
    }

    /// Stores a game that can never be continued, such as an online match.
    #[cfg(feature = "online")]
    pub fn add_ended_game(&self, replay: crate::replay::Replay, total: crate::store::Statistics) {
        if let Some(file) = self.new_file() {
            self.store(file, StoredGame::ended(replay, total));
        }
    }

    /// Retries every step that is still pending for the stored games. Returns true if nothing is left.
    pub fn catch_up(&self) -> bool {
        self.0.retry(|_, _| {})
    }

    /// Call this ten times a second, except during play: a retry may take longer than a frame.
    pub fn poll(&self) {
        let SavesState { wait, polls_waited, .. } = &*self.0;
        if polls_waited.get() < wait.get() {
            polls_waited.set(polls_waited.get() + 1);
        } else {
            polls_waited.set(0);
            wait.set(if self.catch_up() { SHORTEST_WAIT } else { LONGEST_WAIT.min(2 * wait.get()) });
        }
    }

    /// The game that Continue would bring back.
    pub fn latest(&self) -> Option<Summary> {
        let games = self.0.all_games();
        let latest_in = |state| games.iter().rev().find(|game| game.metadata.state == state);
        CONTINUED_FIRST.into_iter().find_map(latest_in).map(|game| game.replay.summary.clone())
    }

    /// Claims the game that Continue brings back. If it is not played after all, [give it back](Saves::give_back).
    pub fn take_latest(&self) -> Option<(GameFile, StoredGame)> {
        self.catch_up();
        CONTINUED_FIRST.into_iter().find_map(|state| self.take_latest_in(state))
    }

    fn take_latest_in(&self, state: GameState) -> Option<(GameFile, StoredGame)> {
        let mut unwritten = self.0.unwritten.borrow_mut();
        if let Some(index) = unwritten.iter().rposition(|(_, game)| game.metadata.state == state) {
            return Some(unwritten.remove(index));
        }
        GameFile::idle(self.home()?, &self.0.claims).into_iter().find_map(|mut file| {
            if !file.claim() {
                return None;
            }
            let game = file.read(&|text| self.warn(text))?;
            (game.metadata.state == state).then_some((file, game))
        })
    }

    pub fn give_back(&self, file: GameFile, game: StoredGame) {
        self.0.store_or_remove(file, game);
    }

    /// The mode's saved table, with the changes that still wait to be written.
    /// `id` is the mode's, if that is known. Otherwise a mode that is asked for by its path is loaded to learn it.
    pub fn saved_table(&self, mode: &str, id: Option<&str>) -> Saved {
        let Some(home) = self.home() else { return Saved::default() };
        let file = id.map_or_else(|| SavedFile::of(home, mode), |id| SavedFile::of_loaded(home, mode, id));
        let stored = file.read(&|text| self.0.notices.add(text));
        let games = self.0.all_games();
        let waiting = games.iter().filter_map(|game| game.metadata.progress.as_ref());
        waiting.fold(stored, |table, progress| progress.preview(home, &file, table))
    }
}

impl SavesState {
    fn warn(&self, text: String) {
        let mut warned = self.warned.borrow_mut();
        if !warned.contains(&text) {
            self.notices.add(&text);
            warned.push(text);
        }
    }

    /// The games on the disk that nobody is playing, the oldest first.
    fn idle_games(&self) -> Vec<(GameFile, Rc<StoredGame>)> {
        let Some(home) = &self.home else { return Vec::new() };
        let mut known = self.cache.take();
        let mut games = Vec::new();
        for file in GameFile::idle(home, &self.claims).into_iter().rev() {
            let stamp = file.stamp();
            let game = match known.remove(&file.name()) {
                Some(reading) if reading.stamp == stamp => reading.game,
                _ => file.read(&|text| self.warn(text)).map(Rc::new),
            };
            self.cache.borrow_mut().insert(file.name(), CachedGame { stamp, game: game.clone() });
            games.extend(game.map(|game| (file, game)));
        }
        games
    }

    /// Returns the games on the disk, and then those in memory.
    fn all_games(&self) -> Vec<Rc<StoredGame>> {
        let mut games = Vec::from_iter(self.idle_games().into_iter().map(|(_, game)| game));
        games.extend(self.unwritten.borrow().iter().map(|(_, game)| Rc::new(game.clone())));
        games
    }

    /// Removes the game's file if it is no longer needed, and otherwise writes it. Returns false if that fails.
    fn store_or_remove(&self, mut file: GameFile, game: StoredGame) -> bool {
        self.cache.borrow_mut().remove(&file.name());
        if game.is_committed() && !game.metadata.state.can_be_continued() {
            file.remove();
            return true;
        }
        let Err(why) = file.write(&game) else { return true };
        self.warn(why);
        let mut unwritten = self.unwritten.borrow_mut();
        if unwritten.len() == MAX_UNWRITTEN {
            unwritten.remove(0);
        }
        unwritten.push((file, game));
        false
    }

    /// Calls `edit` with each game and its name, and then retries the game's pending steps. Returns true if none is
    /// left.
    fn retry(&self, edit: impl Fn(&str, &mut StoredGame)) -> bool {
        let Some(home) = &self.home else { return true };
        let warn = |text| self.warn(text);
        let unwritten = self.unwritten.take();
        let mut is_done = true;
        for (mut file, cached) in self.idle_games() {
            let mut game = StoredGame::clone(&cached);
            edit(&file.name(), &mut game);
            if game.is_committed() && game.metadata.state.can_be_continued() || !file.claim() {
                continue;
            }
            // Another copy may have changed the file before it was claimed.
            let Some(mut game) = file.read(&warn) else { continue };
            let stored = game.metadata.clone();
            edit(&file.name(), &mut game);
            game.commit(&file.name(), home, CommitAttempt::Later, &warn);
            is_done &= game.is_committed();
            if game.is_committed() || game.metadata != stored {
                self.store_or_remove(file, game);
            }
        }
        for (file, mut game) in unwritten {
            edit(&file.name(), &mut game);
            game.commit(&file.name(), home, CommitAttempt::Later, &warn);
            is_done &= game.is_committed();
            self.store_or_remove(file, game);
        }
        is_done &= self.unwritten.borrow().is_empty();
        if is_done {
            self.warned.take();
        }
        is_done
    }
}

impl Drop for SavesState {
    fn drop(&mut self) {
        if !self.unwritten.borrow().is_empty() {
            self.retry(|_, _| {});
        }
    }
}
