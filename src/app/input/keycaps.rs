//! The labels on the player's keys. Keys are bound by position, so the hands rest in the same place on every layout.

use std::collections::BTreeMap;

use super::Key;
use crate::render::has_glyph;

const SYMBOLS: [(&str, &str); 5] = [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓"), ("Escape", "Esc")];

/// A key that is not listed has its label from the US keyboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keycaps(BTreeMap<&'static str, char>);

impl Keycaps {
    /// Records the character that a key types with no modifier.
    pub fn learn(&mut self, key: Key, character: char) {
        // Where digits need Shift, they are still what people call those keys.
        if key.types_character() && !key.0.starts_with(|first: char| first.is_ascii_digit()) {
            let mut capital = character.to_uppercase();
            let printed = if capital.len() == 1 { capital.next() } else { Some(character) };
            match printed.filter(|&cap| has_glyph(cap) && cap != ' ') {
                Some(cap) => self.0.insert(key.0, cap),
                None => self.0.remove(key.0),
            };
        }
    }

    pub fn label(&self, key: Key) -> String {
        let symbol = SYMBOLS.iter().find(|(name, _)| *name == key.name()).map_or(key.name(), |(_, symbol)| symbol);
        self.0.get(key.0).map_or(symbol.into(), char::to_string)
    }

    /// Returns the key for a shortcut that is remembered by its letter. On a keyboard with another alphabet, that is
    /// the key in the letter's US position.
    pub fn key_for_letter(&self, letter: &'static str) -> Option<Key> {
        if let Some((&name, _)) = self.0.iter().find(|(_, cap)| letter.starts_with(**cap)) {
            return Some(Key(name));
        }
        let us_position_is_free = self.0.get(letter).is_none_or(|cap| !cap.is_ascii());
        us_position_is_free.then_some(Key(letter))
    }

    pub fn mute(&self) -> Option<Key> {
        self.key_for_letter("M")
    }

    pub fn mute_label(&self) -> String {
        self.mute().map_or("M".into(), |key| self.label(key))
    }

    /// The key that has this label on a US keyboard.
    pub fn us_key(label: &str) -> Option<Key> {
        Key::named(SYMBOLS.iter().find(|(_, symbol)| *symbol == label).map_or(label, |(name, _)| name))
    }
}
