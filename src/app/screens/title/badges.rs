//! Finds the title's modes whose first stage has not been played, such as today's challenge.

use std::time::Duration;

use crate::app::ui::Context;
use crate::mods::{Task, catalogue};
use crate::script::describe_stages;
use crate::store::today;

/// The modes list their stages in the background, so the title never waits for them.
#[derive(Default)]
pub struct Badges {
    /// Indices into the catalogue's title entries.
    marked: Vec<usize>,
    checking: Task<Vec<usize>>,
    /// The date that the modes were last given. It is empty if they must be asked again.
    date: String,
}

impl Badges {
    pub fn of(&self, entry: usize) -> Option<&'static str> {
        if self.marked.contains(&entry) { catalogue().title[entry].badge.as_deref() } else { None }
    }

    pub fn mark_outdated(&mut self) {
        self.date.clear();
    }

    /// Returns true if a badge has appeared or gone.
    pub fn poll(&mut self, context: &Context) -> bool {
        let date = today();
        if date != self.date {
            self.date.clone_from(&date);
            self.check(date, context);
        }
        let Some(marked) = self.checking.poll(Duration::ZERO) else { return false };
        let has_changed = marked != self.marked;
        self.marked = marked;
        has_changed
    }

    fn check(&mut self, date: String, context: &Context) {
        let mut modes = Vec::new();
        for (index, entry) in catalogue().title.iter().enumerate() {
            if entry.badge.is_some() {
                modes.push((index, &entry.mode, context.saves.saved_table(&entry.mode, None)));
            }
        }
        let library = context.library.clone();
        self.checking.queue(move || {
            let mut marked = Vec::new();
            for (index, mode, saved) in modes {
                if let Ok((_, stages)) = describe_stages(&library, mode, &saved, &date, &[])
                    && stages.first().is_some_and(|stage| stage.stars.is_none())
                {
                    marked.push(index);
                }
            }
            marked
        });
    }
}
