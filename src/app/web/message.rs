//! What the page and the shell say to each other, as JSON. `assets/web/src/engine.ts` is the other side.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A `code` is the W3C's for a place on the keyboard, and `at` is a pixel of the picture.
#[derive(Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Message {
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
    Interrupt,
    Fullscreen { on: bool },
    Paste { text: String },
    Notify { text: String },
    // As if it had been dropped on the window.
    Open { path: PathBuf },
    // Starts a game with this mode, bot or kick policy.
    Try { path: String },
    Title,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    /// There is a new picture.
    pub drawn: bool,
    pub sounding: bool,
    pub fullscreen: bool,
    pub whole_multiples: bool,
    /// A screen wants the clipboard's text.
    pub paste: bool,
    pub copy: Option<String>,
}
