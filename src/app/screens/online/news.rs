//! Short messages about the lobby, such as that a player has left. The lobby and the match each show them in a place that
//! covers nothing.

use std::collections::VecDeque;

use crate::engine::FRAMES_PER_SECOND;

/// A message stays for this many frames, and two more for each character.
const BASE_FRAMES: usize = 3 * FRAMES_PER_SECOND as usize;
/// While other messages wait, a message gives way this many frames sooner.
const HURRY_FRAMES: usize = 2 * FRAMES_PER_SECOND as usize;
const MAX_CHARACTERS: usize = 300;
/// Beyond this many, the oldest message that waits is dropped.
const MAX_MESSAGES: usize = 16;

#[derive(Default)]
pub struct News {
    messages: VecDeque<String>,
    /// For how long the first message has been shown.
    frames_shown: usize,
}

impl News {
    pub fn add(&mut self, message: &str) {
        if self.messages.len() == MAX_MESSAGES {
            self.messages.remove(1);
        }
        self.messages.push_back(message.chars().take(MAX_CHARACTERS).collect());
    }

    pub fn tick(&mut self) {
        let Some(first) = self.messages.front() else { return };
        let hurry = if self.messages.len() > 1 { HURRY_FRAMES } else { 0 };
        self.frames_shown += 1;
        if self.frames_shown + hurry >= BASE_FRAMES + 2 * first.len() {
            self.messages.pop_front();
            self.frames_shown = 0;
        }
    }

    pub fn shown(&self) -> Option<&str> {
        self.messages.front().map(String::as_str)
    }
}
