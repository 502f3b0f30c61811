//! What is kept on disk: settings, the last choices, records and replays.

mod choices;
mod files;
mod records;
mod replay;
mod settings;
mod shelf;
mod window_size;

pub use choices::{Choices, Chosen};
pub use files::{cannot_write, check_destination, file_word, plainly, read_within, set_aside, write_whole};
pub use records::{PLACES, Record, Table};
#[cfg(test)]
pub use replay::tests::sample as sample_replay;
pub use replay::{Departure, Feed, Replay, SeatSummary, Summary};
pub use settings::{Field, Layout, Layouts, PAD_NAMES, Settings, SettingsFile, Slot};
pub use shelf::{Shelf, saved_at};
pub use window_size::WindowSize;
