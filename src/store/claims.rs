//! Tells which unfinished games are being played, so that two copies of Pillbox never play the same one.
//!
//! On a desktop a claim is a file lock, which the system releases when its process dies. A browser has no file locks.
//! There each tab lists its claims by name, and the page passes the lists between tabs.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::files::require_regular;
use super::lock::FileLock;

/// Another copy holds the lock for a moment whenever it checks whether the game is claimed.
const LOCK_TIMEOUT: Duration = Duration::from_millis(20);

/// Clones share their claims.
#[derive(Clone, Default)]
pub struct Claims {
    /// `None` on a desktop, where file locks are used instead.
    lists: Option<Arc<Mutex<ClaimLists>>>,
}

#[derive(Default)]
struct ClaimLists {
    held: BTreeSet<String>,
    held_elsewhere: BTreeSet<String>,
}

/// The claim on one game, which ends when this is dropped.
pub(super) struct GameClaim {
    claims: Claims,
    game: PathBuf,
    _lock: Option<FileLock>,
}

fn name_of(game: &Path) -> String {
    game.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn lock_path(game: &Path) -> PathBuf {
    game.with_extension("lock")
}

#[cfg(any(test, feature = "web"))]
impl Claims {
    pub fn without_locks() -> Claims {
        Claims { lists: Some(Arc::default()) }
    }

    /// The games that this copy is playing.
    pub fn held(&self) -> Vec<String> {
        self.lists().map(|lists| lists.held.iter().cloned().collect()).unwrap_or_default()
    }

    /// Sets the games that other copies are playing.
    pub fn set_held_elsewhere(&self, names: Vec<String>) {
        if let Some(mut lists) = self.lists() {
            lists.held_elsewhere = names.into_iter().collect();
        }
    }
}

impl Claims {
    pub fn has_locks(&self) -> bool {
        self.lists.is_none()
    }

    fn lists(&self) -> Option<MutexGuard<'_, ClaimLists>> {
        self.lists.as_ref().map(|lists| lists.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Returns true if any copy, this one included, has claimed the game.
    pub(super) fn is_claimed(&self, game: &Path) -> bool {
        if let Some(lists) = self.lists() {
            return lists.held.contains(&name_of(game)) || lists.held_elsewhere.contains(&name_of(game));
        }
        let path = lock_path(game);
        let Ok(file) = require_regular(&path).and_then(|()| File::open(&path)) else { return false };
        let is_locked = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        let _ = file.unlock();
        is_locked
    }

    /// Returns `None` only if the game is claimed already. If the lock file cannot be created, the claim still
    /// succeeds, so that the game can be played.
    pub(super) fn claim(&self, game: &Path) -> Option<GameClaim> {
        let lock = match self.lists() {
            Some(mut lists) => {
                if lists.held_elsewhere.contains(&name_of(game)) || !lists.held.insert(name_of(game)) {
                    return None;
                }
                None
            }
            None => match FileLock::acquire(&lock_path(game), LOCK_TIMEOUT) {
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => return None,
                lock => lock.ok(),
            },
        };
        Some(GameClaim { claims: self.clone(), game: game.to_owned(), _lock: lock })
    }
}

impl Drop for GameClaim {
    fn drop(&mut self) {
        match self.claims.lists() {
            Some(mut lists) => {
                lists.held.remove(&name_of(&self.game));
            }
            None if !self.game.exists() => {
                let _ = fs::remove_file(lock_path(&self.game));
            }
            None => {}
        }
    }
}
