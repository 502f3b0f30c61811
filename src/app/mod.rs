//! The interactive application: the screens, input and sound, and the two shells that run them (`window` and `web`).
//! Only the shells and `sound` use real devices and clocks.

#[cfg(any(test, feature = "desktop", feature = "web"))]
mod clock;
mod game;
pub mod input;
mod navigator;
pub mod own_game;
mod screens;
#[cfg(any(feature = "desktop", feature = "online"))]
pub mod signals;
mod sound;
#[cfg(test)]
mod tests;
mod ui;
#[cfg(any(test, feature = "web"))]
mod web;
#[cfg(feature = "desktop")]
mod window;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use crate::debug::GameLink;
use crate::lua::printable;
use crate::mods::Library;
use crate::replay::Replay;
use crate::script::Setup;
#[cfg(any(not(test), feature = "desktop"))]
pub use navigator::Navigator;
#[cfg(not(test))]
pub use ui::media::Media;

/// The screen that the window opens on.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Launch {
    Title,
    /// The path is the file that `--record` names.
    Play(Setup, Option<PathBuf>),
    /// The games that are played in the window are also sent to a debugger.
    Debugged(Box<Launch>, GameLink),
    /// The viewer starts paused at the frame, if one is given.
    Replay(Box<Replay>, Option<u32>),
    /// The path is the file that `--record` names.
    #[cfg(feature = "online")]
    Online(Box<crate::net::Online>, Option<PathBuf>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// The command line is wrong, and no window was opened.
    #[cfg(feature = "desktop")]
    Usage(String),
    /// The window could not be opened or drawn.
    Window(String),
}

/// Opens the window, and returns when it is closed.
#[cfg(feature = "desktop")]
pub fn run(library: Library, launch: Launch) -> Result<(), Error> {
    #[cfg(not(windows))]
    sound::answer_probe();
    let presenter_kind = window::PresenterKind::from_environment().map_err(Error::Usage)?;
    let navigator = Navigator::new(library.clone(), launch).map_err(Error::Usage)?;
    window::show(navigator, &library, presenter_kind).map_err(Error::Window)
}

#[cfg(not(feature = "desktop"))]
pub fn run(_: Library, _: Launch) -> Result<(), Error> {
    Err(Error::Window("this build has no window: it was made without the `desktop` feature".into()))
}

/// Writes a line to stderr. A closed stderr is no reason to stop a game.
fn warn(message: impl Display) {
    let line = printable(&message.to_string()).to_string();
    if cfg!(test) {
        // The test harness captures this, and shows it only for a test that fails.
        eprintln!("{line}");
    } else {
        let _ = writeln!(std::io::stderr(), "{line}");
    }
}
