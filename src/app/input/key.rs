//! Keys, by the names that modes and players know them by.

use winit::keyboard::KeyCode;

/// A physical key, named for what a US keyboard has in that place, or a pad's number and one of its buttons.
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
    Escape "Escape", F3 "F3", F5 "F5", F6 "F6", F7 "F7", F11 "F11",
}

macro_rules! pad_keys {
    ($($name:literal)*) => {
        const PAD_KEYS: &[[Key; Key::PADS]] = &[$(
            [Key(concat!("1 ", $name)), Key(concat!("2 ", $name)), Key(concat!("3 ", $name)), Key(concat!("4 ", $name))]
        ),*];
    };
}

pad_keys! {
    "Left" "Right" "Down" "Up" "South" "East" "West" "North" "L1" "L2" "L3" "R1" "R2" "R3" "Select" "Start"
}

impl Key {
    pub const PADS: usize = 4;
    pub const MUTE: Key = Key("M");
    pub const FULLSCREEN: Key = Key("F11");

    /// Pads count from 0.
    pub fn on_pad(pad: usize, name: &str) -> Option<Key> {
        PAD_KEYS.iter().map(|keys| keys[pad]).find(|key| key.pad() == Some((pad, name)))
    }

    /// The pad and the button's name, unless it is on the keyboard.
    pub fn pad(self) -> Option<(usize, &'static str)> {
        let (number, name) = self.0.split_once(' ')?;
        Some((number.parse::<usize>().ok()? - 1, name))
    }

    /// Without the pad's number.
    pub fn name(self) -> &'static str {
        self.pad().map_or(self.0, |(_, name)| name)
    }

    pub fn at(code: KeyCode) -> Option<Key> {
        KEYS.iter().find(|(known, _)| *known == code).map(|&(_, key)| key)
    }

    pub fn named(name: &str) -> Option<Key> {
        KEYS.iter().map(|&(_, key)| key).find(|key| key.0 == name)
    }

    /// What to print on its cap.
    pub fn label(self) -> &'static str {
        match self.name() {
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
