//! Keys, by the names that modes and settings know them by.

use crate::store::key_names;

/// A position on the keyboard, named for what a US keyboard has there, or a pad's number and one of its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub &'static str);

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
    pub const ESCAPE: Key = Key("Escape");
    pub const FULLSCREEN: Key = Key("F11");

    /// Pads count from 0.
    pub fn on_pad(pad: usize, name: &str) -> Option<Key> {
        PAD_KEYS.iter().map(|keys| keys[pad]).find(|key| key.pad() == Some((pad, name)))
    }

    /// Returns the pad and the button's name, or `None` for a key on the keyboard.
    pub fn pad(self) -> Option<(usize, &'static str)> {
        let (number, name) = self.0.split_once(' ')?;
        Some((number.parse::<usize>().ok()? - 1, name))
    }

    /// Returns the name without the pad's number.
    pub fn name(self) -> &'static str {
        self.pad().map_or(self.0, |(_, name)| name)
    }

    pub fn named(name: &str) -> Option<Key> {
        key_names().map(Key).chain([Key::ESCAPE]).find(|key| key.0 == name)
    }

    /// Returns true if the key types a character. Which character depends on the keyboard's layout.
    pub fn types_character(self) -> bool {
        self.0.len() == 1
    }

    /// Returns true if holding this key turns a letter into a shortcut, which may be meant for another program.
    pub fn is_command_modifier(self) -> bool {
        matches!(self.0, "Ctrl" | "Alt" | "Super")
    }
}
