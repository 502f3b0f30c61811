//! Ctrl or Command with a letter, which is known by what is printed on its key.

use super::Context;
use crate::app::input::{Event, Key};

/// The keys that are commands just now. A screen has to claim them: other chords are kept from it.
#[derive(Default)]
pub struct Commands(Vec<(Key, &'static str)>);

impl Commands {
    pub fn among(letters: &[&'static str], context: &Context) -> Commands {
        let held = |name| context.held.contains(&Key(name));
        // Windows reports AltGr as Ctrl and Alt together.
        let letters = letters.iter().filter(|_| held("Super") || (held("Ctrl") && !held("Alt")));
        Commands(letters.filter_map(|&letter| Some((context.caps.marked(letter)?, letter))).collect())
    }

    pub fn letter(&self, event: Event) -> Option<&'static str> {
        self.0.iter().find(|&&(key, _)| event == Event::Press(key)).map(|&(_, letter)| letter)
    }

    pub fn claims(&self, key: Key) -> bool {
        self.letter(Event::Press(key)).is_some()
    }
}
