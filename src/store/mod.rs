//! What is kept on disk: settings, the last choices, records, replays and unfinished games.

mod assisted;
mod choices;
mod files;
mod installs;
mod ledger;
pub mod puzzles;
mod records;
mod replay;
mod replay_folder;
mod saved_file;
mod settings;
mod statistics;
#[cfg(test)]
mod tests;
mod unfinished;
mod window_size;

pub use assisted::AssistedDeals;
pub use choices::{Choices, Chosen};
pub use files::{cannot_write, check_destination, file_word, plainly, read_within, write_whole};
pub use installs::{Delivery, remove, zipped};
pub use records::{PLACES, Record, Table};
#[cfg(test)]
pub use replay::tests::sample as sample_replay;
pub use replay::{Departure, Feed, Playhead, Replay, Review, Reviewer, SeatSummary, Summary, Verdict};
pub use replay_folder::{ReplayFolder, saved_at};
pub use saved_file::SavedFile;
pub use settings::{
    Binding, Conflict, Control, Field, Layout, Layouts, PAD_NAMES, Settings, SettingsFile, Slot, Steered, key_names,
};
pub use statistics::{Rivalry, Statistics};
pub use unfinished::{Origin, SaveFile, Unfinished};
pub use window_size::WindowSize;
