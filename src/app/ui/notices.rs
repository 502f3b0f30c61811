//! Things to tell the player, one after another, over whichever screen is open.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::rc::Rc;

use crate::app::warn;
use crate::render::{Surface, widgets};

/// A notice stays for `BASE_POLLS`, and one more for every few characters.
const BASE_POLLS: usize = 20;
const CHARACTERS_PER_POLL: usize = 3;

/// Clones share one queue, of texts and the polls that each has left.
#[derive(Clone, Default)]
pub struct Notices(Rc<RefCell<VecDeque<(String, usize)>>>);

impl Notices {
    /// A warning, which also goes to stderr.
    pub fn add(&self, text: impl Display) {
        let text = text.to_string();
        if self.0.borrow().iter().all(|(waiting, _)| *waiting != text) {
            warn(format_args!("pillbox: {text}"));
            self.show(text);
        }
    }

    pub fn show(&self, text: String) {
        let polls = BASE_POLLS + text.len().min(240) / CHARACTERS_PER_POLL;
        self.0.borrow_mut().push_back((text, polls));
    }

    /// An answer to a key: it is shown at once, in place of `outdated`, and is not for stderr.
    pub fn flash(&self, text: &str, outdated: &str) {
        let mut queue = self.0.borrow_mut();
        queue.retain(|(waiting, _)| waiting != text && waiting != outdated);
        queue.push_front((text.into(), BASE_POLLS));
    }

    pub fn shown(&self) -> Option<String> {
        self.0.borrow().front().map(|(text, _)| text.clone())
    }

    /// Says whether the picture changed.
    pub fn poll(&self) -> bool {
        let mut queue = self.0.borrow_mut();
        let expired = queue.pop_front_if(|(_, polls)| {
            *polls -= 1;
            *polls == 0
        });
        expired.is_some()
    }

    pub fn draw(&self, surface: &mut Surface) {
        if let Some(text) = self.shown() {
            widgets::toast(surface, &text);
        }
    }
}
