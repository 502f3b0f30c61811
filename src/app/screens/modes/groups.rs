//! The headings that the modes are listed under.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::mods::{Entry, Kind, Library};
use crate::script::{ModeInfo, describe_mode};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Alone,
    AgainstOthers,
    Puzzles,
    Yours,
}

impl Group {
    pub fn of(entry: &Entry) -> Group {
        static SHIPPED: LazyLock<HashMap<String, Group>> = LazyLock::new(|| {
            let library = Library::default();
            let group = |entry: Entry| Some((Group::by_rules(&describe_mode(&library, &entry.name).ok()?), entry.name));
            library.list(Kind::Mode).into_iter().filter_map(group).map(|(group, name)| (name, group)).collect()
        });
        SHIPPED.get(&entry.name).copied().unwrap_or(Group::Yours)
    }

    fn by_rules(mode: &ModeInfo) -> Group {
        match mode {
            _ if mode.rules.max_players > 1 => Group::AgainstOthers,
            _ if mode.clicks || (mode.rules.gravity == 0 && mode.records) => Group::Puzzles,
            _ => Group::Alone,
        }
    }

    pub fn heading(self) -> &'static str {
        ["Alone", "Against others", "Puzzles", "Yours"][self as usize]
    }
}
