//! A queue of notices, which are shown one at a time over whichever screen is open.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::rc::Rc;

use crate::app::warn;

/// A notice stays for `BASE_POLLS`, and one more for every few characters.
const BASE_POLLS: usize = 20;
const CHARACTERS_PER_POLL: usize = 3;

/// Clones share one queue. Each entry is a text and the number of polls for which it is still shown.
#[derive(Clone, Default)]
pub struct Notices(Rc<RefCell<VecDeque<(String, usize)>>>);

impl Notices {
    /// Queues a warning and writes it to stderr, unless the same text is already queued.
    pub fn add(&self, text: impl Display) {
        let text = text.to_string();
        if self.0.borrow().iter().all(|(waiting, _)| *waiting != text) {
            warn(format_args!("pillbox: {text}"));
            self.show(text);
        }
    }

    /// As [`Notices::add`], but the text goes before those that are waiting.
    pub fn add_at_once(&self, text: &str) {
        self.0.borrow_mut().retain(|(waiting, _)| waiting != text);
        self.add(text);
        self.0.borrow_mut().rotate_right(1);
    }

    pub fn show(&self, text: String) {
        let polls = BASE_POLLS + text.len().min(240) / CHARACTERS_PER_POLL;
        self.0.borrow_mut().push_back((text, polls));
    }

    /// Shows feedback for a key press at once, and removes the notice `outdated`. Nothing goes to stderr.
    pub fn flash(&self, text: &str, outdated: &str) {
        let mut queue = self.0.borrow_mut();
        queue.retain(|(waiting, _)| waiting != text && waiting != outdated);
        queue.push_front((text.into(), BASE_POLLS));
    }

    pub fn shown(&self) -> Option<String> {
        self.0.borrow().front().map(|(text, _)| text.clone())
    }

    /// Returns true if the picture has changed.
    pub fn poll(&self) -> bool {
        let mut queue = self.0.borrow_mut();
        let expired = queue.pop_front_if(|(_, polls)| {
            *polls -= 1;
            *polls == 0
        });
        expired.is_some()
    }
}
