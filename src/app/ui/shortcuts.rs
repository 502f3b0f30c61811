//! The keys that mean the same on every screen. A letter is matched by the label on its key, not by its position.

use super::ScreenState;
use crate::app::input::{Devices, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Paste,
    /// Ctrl or Command with one of the screen's own letters.
    Letter(&'static str),
    /// A letter with Ctrl, Alt or Command that is meant for some other program.
    Foreign,
    Fullscreen,
    Mute,
}

impl Shortcut {
    /// Returns `None` if the press should go to the screen unchanged.
    pub fn of(key: Key, screen: &ScreenState, devices: &Devices) -> Option<Shortcut> {
        let is_held = |name| devices.is_held(Key(name));
        let is_marked = |letter| devices.caps.key_for_letter(letter) == Some(key);
        // Windows reports AltGr as Ctrl and Alt together.
        if is_held("Super") || (is_held("Ctrl") && !is_held("Alt")) {
            if screen.takes_paste && is_marked("V") {
                return Some(Shortcut::Paste);
            }
            if let Some(letter) = screen.shortcuts.iter().find(|letter| is_marked(letter)) {
                return Some(Shortcut::Letter(letter));
            }
        }
        match key {
            _ if screen.own_keys.includes(key) => None,
            _ if key.types_character() && devices.held.iter().any(|key| key.is_command_modifier()) => {
                Some(Shortcut::Foreign)
            }
            Key::FULLSCREEN => Some(Shortcut::Fullscreen),
            _ if Some(key) == devices.caps.mute() => Some(Shortcut::Mute),
            _ => None,
        }
    }
}
