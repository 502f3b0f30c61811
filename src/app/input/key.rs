//! Keys, by the names that modes and players know them by.

use winit::keyboard::KeyCode;

/// A physical key, named for what a US keyboard has in that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub &'static str);

macro_rules! keys {
    ($($code:ident $name:literal,)*) => { const KEYS: &[(KeyCode, Key)] = &[$((KeyCode::$code, Key($name))),*]; };
}

keys! {
    KeyA "A", KeyB "B", KeyC "C", KeyD "D", KeyE "E", KeyF "F", KeyG "G", KeyH "H", KeyI "I", KeyJ "J", KeyK "K",
    KeyL "L", KeyM "M", KeyN "N", KeyO "O", KeyP "P", KeyQ "Q", KeyR "R", KeyS "S", KeyT "T", KeyU "U", KeyV "V",
    KeyW "W", KeyX "X", KeyY "Y", KeyZ "Z", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4", Digit5 "5", Digit6 "6",
    Digit7 "7", Digit8 "8", Digit9 "9", Digit0 "0", Comma ",", Period ".", Slash "/", Semicolon ";", Quote "'",
    BracketLeft "[", BracketRight "]", Minus "-", Equal "=", Space "Space", Enter "Enter", Tab "Tab",
    Backspace "Backspace", Delete "Delete", Insert "Insert", Home "Home", End "End", PageUp "PageUp",
    PageDown "PageDown", NumpadEnter "Enter", ArrowUp "Up", ArrowDown "Down", ArrowLeft "Left", ArrowRight "Right",
    ShiftLeft "Shift", ShiftRight "Shift", ControlLeft "Ctrl", ControlRight "Ctrl", AltLeft "Alt", AltRight "Alt",
    Escape "Escape", F3 "F3", F5 "F5", F6 "F6", F7 "F7",
}

impl Key {
    pub fn at(code: KeyCode) -> Option<Key> {
        KEYS.iter().find(|(known, _)| *known == code).map(|&(_, key)| key)
    }

    pub fn named(name: &str) -> Option<Key> {
        KEYS.iter().map(|&(_, key)| key).find(|key| key.0 == name)
    }

    /// What to print on its cap.
    pub fn label(self) -> &'static str {
        match self.0 {
            "Left" => "←",
            "Right" => "→",
            "Up" => "↑",
            "Down" => "↓",
            "Escape" => "Esc",
            name => name,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_a_mode_may_name_is_on_the_keyboard() {
        for name in crate::script::KEY_NAMES {
            assert_eq!(Key::named(name), Some(Key(name)));
        }
    }
}
