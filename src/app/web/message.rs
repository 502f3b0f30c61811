//! What the page and the shell say to each other, as JSON. `assets/web/src/engine.ts` is the other side.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::app::input::TouchPhase;

/// An event from the page. A `code` is the W3C code of a physical key, and `at` is a pixel of the picture.
#[derive(Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum PageMessage {
    Key { code: String, pressed: bool },
    Type { character: char },
    Keycap { code: String, character: char },
    Button { device: usize, name: String, pressed: bool },
    Stick { device: usize, x: f32, y: f32 },
    Unplugged { device: usize },
    Point { at: Option<(i32, i32)> },
    Click { at: (i32, i32) },
    RightClick { at: (i32, i32) },
    Unclick,
    Scroll { rows: i32 },
    // `x` and `y` are in CSS pixels, and `time` is in milliseconds.
    Touch { id: u32, phase: TouchPhase, x: f64, y: f64, at: (i32, i32), time: f64 },
    // The room for the picture, in CSS pixels.
    Display { width: f64, height: f64, touch: bool },
    // The phone's keyboard has changed the text of the field on the screen.
    EditText { text: String },
    Interrupt,
    Fullscreen { on: bool },
    Paste { text: String },
    Notify { text: String },
    // As if it had been dropped on the window.
    Open { path: PathBuf },
    Try(Trial),
    // Writes a backup of the player's folder there.
    Backup { path: PathBuf },
    Title,
    // The browser has taken the text that a screen asked to copy.
    Copied,
}

/// Starts a game with the mode, bot or kick policy at `path`. The other fields are `--stage`, `--kick` and `--set`.
#[derive(Deserialize)]
pub struct Trial {
    pub path: String,
    pub stage: Option<NonZeroUsize>,
    pub kick: Option<String>,
    #[serde(default)]
    pub settings: Vec<String>,
}

/// A message from the page's storage, which starts before the game does.
#[derive(Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum StorageMessage {
    /// The unfinished games that other tabs are playing.
    HeldElsewhere { names: Vec<String> },
    /// Two tabs have changed the file at `path` in the player's folder. `folder` holds the other versions.
    Merge { path: String, folder: PathBuf },
}

/// The reply to each of the browser's frames.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameReport {
    /// True if there is a new picture.
    pub drawn: bool,
    /// The picture's size.
    pub width: i32,
    pub height: i32,
    /// The text that the phone's keyboard should edit.
    pub text_field: Option<ReportedField>,
    /// True if the player has asked for the page's menu.
    pub open_menu: bool,
    pub sounding: bool,
    pub fullscreen: bool,
    pub whole_multiples: bool,
    /// True if a screen wants the clipboard's text.
    pub paste: bool,
    pub copy: Option<String>,
    /// The code of the puzzle on the screen.
    pub puzzle: Option<String>,
    /// The unfinished games that this tab is playing.
    pub claims: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportedField {
    pub text: String,
    pub is_number: bool,
}
