//! The console's line of code, its history and its replies.

use std::collections::VecDeque;

use crate::app::input::Key;
use crate::app::ui::TextField;
use crate::lua::MAX_CODE_BYTES;
use crate::render::Argb;
use crate::round::ConsoleReply;

const MAX_ENTRIES: usize = 200;

#[derive(Default)]
pub struct Console {
    text: String,
    /// A byte's index in `text`.
    caret: usize,
    /// The latest comes first, here and in `transcript`.
    history: VecDeque<String>,
    /// Which entry of the history is being edited.
    recalled: Option<usize>,
    transcript: VecDeque<(String, Argb)>,
    /// Code that waits for the timeline to reach the frame on show.
    entered: Option<String>,
}

impl Console {
    pub fn field(&self) -> TextField<'_> {
        TextField { text: &self.text, is_number: false }
    }

    pub(super) fn around_caret(&self) -> (&str, &str) {
        self.text.split_at(self.caret)
    }

    pub(super) fn transcript(&self) -> impl Iterator<Item = (String, Argb)> {
        self.transcript.iter().cloned()
    }

    /// Line breaks stay, since a comment ends at one.
    pub fn insert(&mut self, text: &str) {
        let text = text.replace('\t', " ").replace(|character: char| character.is_control() && character != '\n', "");
        if self.text.len() + text.len() > MAX_CODE_BYTES {
            return self.warn(&format!("The code would be over the limit of {MAX_CODE_BYTES} bytes."));
        }
        self.text.insert_str(self.caret, &text);
        self.caret += text.len();
    }

    pub fn replace_text(&mut self, text: &str) {
        self.text.clear();
        self.caret = 0;
        self.insert(text);
    }

    /// Returns false if the key does not edit the line.
    pub(super) fn edit(&mut self, key: Key) -> bool {
        let (before, after) = self.around_caret();
        let previous = self.caret - before.chars().next_back().map_or(0, char::len_utf8);
        let next = self.caret + after.chars().next().map_or(0, char::len_utf8);
        match key.0 {
            "Left" => self.caret = previous,
            "Right" => self.caret = next,
            "Home" => self.caret = 0,
            "End" => self.caret = self.text.len(),
            "Backspace" => {
                self.text.replace_range(previous..self.caret, "");
                self.caret = previous;
            }
            "Delete" => self.text.replace_range(self.caret..next, ""),
            "Up" => {
                let older = self.recalled.map_or(0, |index| index + 1);
                if older < self.history.len() {
                    self.recall(Some(older));
                }
            }
            "Down" => {
                if let Some(index) = self.recalled {
                    self.recall(index.checked_sub(1));
                }
            }
            _ => return false,
        }
        true
    }

    fn recall(&mut self, index: Option<usize>) {
        self.recalled = index;
        self.text = index.map_or(String::new(), |index| self.history[index].clone());
        self.caret = self.text.len();
    }

    /// Returns false if there is nothing to run, or earlier code still waits.
    pub(super) fn enter(&mut self) -> bool {
        let code = self.text.trim().to_owned();
        if code.is_empty() || self.entered.is_some() {
            return false;
        }
        self.recall(None);
        self.add(&format!("> {code}"), Argb::SKY);
        self.history.retain(|earlier| *earlier != code);
        self.history.push_front(code.clone());
        self.history.truncate(MAX_ENTRIES);
        self.entered = Some(code);
        true
    }

    pub fn take_entered(&mut self) -> Option<String> {
        self.entered.take()
    }

    pub fn show_reply(&mut self, reply: &ConsoleReply) {
        for line in &reply.printed {
            self.add(line, Argb::MUTED);
        }
        if !reply.text.is_empty() {
            self.add(&reply.text, if reply.failed { Argb::RED } else { Argb::CREAM });
        }
    }

    pub fn warn(&mut self, text: &str) {
        self.add(text, Argb::GOLD);
    }

    fn add(&mut self, text: &str, color: Argb) {
        self.transcript.push_front((text.into(), color));
        self.transcript.truncate(MAX_ENTRIES);
    }
}
