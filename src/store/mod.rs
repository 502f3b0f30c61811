//! The player's folder: settings, menu choices, progress, statistics, history, drills, records, replays, unfinished games, puzzles,
//! installed packs and backups. `docs/formats.md` describes the files.
//!
//! # The policy for every file
//!
//! Any number of copies of Pillbox may use the folder at once, any of them may be killed at any moment, and the player
//! may edit a file by hand. So every file follows these rules. [`stored_file::StoredFile`] implements them, and
//! [`json_file::JsonFile`] adds versioned JSON on top. A new file should be a `JsonFile`.
//!
//! - **Reading.** A file has a size limit. A missing file counts as empty. A pipe, device or folder in its place is an
//!   error, and is never opened.
//! - **Writing.** A file is replaced atomically, so a kill or a full disk leaves the old content or the new.
//! - **Locks.** To change a file, take its lock, read it again, and write it. [`FileLock::acquire`] waits only for a
//!   stated time, and then the change fails. A replay needs no lock, since it is never changed. An unfinished game is
//!   locked for as long as it is played, by [`Claims`].
//! - **Damage.** A file that cannot be parsed, or is over its limit, is never overwritten. It is renamed to
//!   `NAME.damaged`, the player is warned, and it then counts as missing.
//! - **Newer versions.** A file from a newer Pillbox is never changed or renamed, and the player is told.
//!
//! Warnings go to the caller's `warn` callback. The web page has one thread and no file locks: there a lock is granted
//! at once, and `assets/web/src/storage` merges what two tabs have written.
//!
//! Code that exists only for the files of earlier releases is in [`older_releases`].

mod assisted;
mod backup;
pub mod base32;
mod calendar;
mod choices;
mod claims;
mod commit;
mod drills;
mod files;
mod history;
mod installs;
mod json_file;
mod lock;
mod older_releases;
mod progress;
pub mod puzzles;
mod rating;
mod records;
mod replay_file;
mod replay_folder;
mod saved_file;
mod settings;
mod statistics;
mod stored_file;
#[cfg(test)]
pub mod tests;
mod trends;
mod unfinished;
#[cfg(any(test, feature = "desktop"))]
mod window_size;

pub use assisted::AssistedDeals;
#[cfg(any(test, feature = "web"))]
pub use backup::merge_tab_conflict;
pub use backup::{RestoreReport, backup_name, is_backup, restore_backup, write_backup};
#[cfg(test)]
pub use calendar::DAYS_AHEAD;
pub use calendar::{now_in_seconds, time_to_midnight, today};
pub use choices::{Choices, ModeChoices};
pub use claims::Claims;
pub use commit::CommitAttempt;
pub use drills::{Drill, Drills};
pub use files::{cannot_write, check_destination, file_word, folder_of, io_reason, read_within, write_atomically};
pub use history::{GameFigures, History};
pub use installs::{StagedInstall, uninstall, zip_pack};
#[cfg(feature = "online")]
pub use lock::FileLock;
pub use progress::Progress;
pub use rating::RatedMatch;
pub use records::{HighScore, RECORDS_PER_TABLE, RecordTable};
pub use replay_folder::{ReplayFolder, saved_at};
pub use saved_file::SavedFile;
pub use settings::{
    Binding, Conflict, Control, KeyLayout, KeyLayouts, PAD_NAMES, SettingId, SettingValue, Settings, SettingsFile,
    Steered, key_names,
};
pub use statistics::{GameCount, Rivalry, Statistics};
pub use trends::{Trend, Trends};
pub use unfinished::{FileStamp, GameFile, GameMetadata, GameState, StoredGame};
#[cfg(feature = "desktop")]
pub use window_size::WindowSize;
