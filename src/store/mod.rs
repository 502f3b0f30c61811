//! The player's folder: settings, choices, progress, statistics, records, replays, unfinished games, puzzles and packs.

mod assisted;
mod backup;
mod calendar;
mod choices;
mod claims;
mod commit;
mod files;
mod installs;
mod json_file;
mod lock;
mod progress;
pub mod puzzles;
mod records;
mod replay_file;
mod replay_folder;
mod saved_file;
mod settings;
mod statistics;
#[cfg(test)]
pub mod tests;
mod unfinished;
#[cfg(any(test, feature = "desktop"))]
mod window_size;

pub use assisted::AssistedDeals;
#[cfg(any(test, feature = "web"))]
pub use backup::merge_tab_conflict;
pub use backup::{Restored, backup_name, is_backup, restore_backup, write_backup};
#[cfg(test)]
pub use calendar::DAYS_AHEAD;
pub use calendar::{time_to_midnight, today};
pub use choices::{Choices, Chosen};
pub use claims::Claims;
pub use commit::Attempt;
pub use files::{cannot_write, check_destination, file_word, plainly, read_within, write_whole};
pub use installs::{Delivery, remove, zipped};
#[cfg(feature = "online")]
pub use lock::FileLock;
pub use progress::Progress;
pub use records::{PLACES, Record, Table};
pub use replay_folder::{ReplayFolder, saved_at};
pub use saved_file::SavedFile;
pub use settings::{
    Binding, Conflict, Control, Field, Layout, Layouts, PAD_NAMES, Settings, SettingsFile, Slot, Steered, key_names,
    merge_settings,
};
pub use statistics::{GameCount, Rivalry, Statistics};
pub use unfinished::{FileStamp, GameState, Origin, SaveFile, Unfinished};
#[cfg(feature = "desktop")]
pub use window_size::WindowSize;
