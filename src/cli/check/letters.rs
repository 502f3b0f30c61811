//! The letters that a script shows and the font lacks.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Command, Display, Figure};
use crate::render::has_glyph;
use crate::script::{ModeInfo, OptionKind};

const MOST_NAMED: usize = 12;

/// The key describes where the letters are shown, such as "its name".
#[derive(Default)]
pub struct MissingLetters(BTreeMap<String, BTreeSet<char>>);

impl MissingLetters {
    pub fn in_text(&mut self, place: &str, text: &str) {
        let mut missing = text.chars().filter(|&letter| !has_glyph(letter)).peekable();
        if missing.peek().is_some() {
            self.0.entry(place.into()).or_default().extend(missing);
        }
    }

    pub fn in_mode(&mut self, mode: &ModeInfo) {
        self.in_text("its name", &mode.name);
        self.in_text("its description", &mode.description);
        for action in &mode.actions {
            self.in_text("an action's name", &action.name);
        }
        for option in &mode.options {
            let place = format!("option '{}'", option.name);
            let choices = if let OptionKind::Choice(choices) = &option.kind { &choices[..] } else { &[] };
            let values = choices.iter().chain([&option.default]).map(ToString::to_string);
            for text in values.chain([option.label.clone(), option.description.clone()]) {
                self.in_text(&place, &text);
            }
        }
    }

    pub fn in_display(&mut self, display: &Display) {
        for (label, figure) in &display.figures {
            self.in_text("game:show", label);
            if let Figure::Text(text) = figure {
                self.in_text("game:show", text);
            }
        }
        if let Some(message) = &display.message {
            self.in_text("game:message", &message.text);
        }
        for command in &display.commands {
            if let Command::Text { text, .. } = command {
                self.in_text("canvas:text", text);
            }
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(place, letters)| {
            let name = |&letter: &char| format!("{letter:?} (U+{:04X})", u32::from(letter));
            let named: Vec<_> = letters.iter().take(MOST_NAMED).map(name).collect();
            let others = letters.len() - named.len();
            let others = if others > 0 { format!(" and {others} more") } else { String::new() };
            format!("in {place}: the font lacks {}{others}", named.join(", "))
        })
    }
}
