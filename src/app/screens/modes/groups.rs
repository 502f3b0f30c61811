//! The headings that the modes are listed under.

use crate::app::ui::mode_index;
use crate::mods::ScriptEntry;
use crate::script::Category;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Alone,
    AgainstOthers,
    Puzzles,
    Yours,
}

impl Group {
    pub fn of(entry: &ScriptEntry) -> Group {
        if entry.path.is_some() {
            return Group::Yours;
        }
        match mode_index::known(entry).map(|mode| mode.category) {
            Some(Category::Solo) | None => Group::Alone,
            Some(Category::Versus) => Group::AgainstOthers,
            Some(Category::Puzzle) => Group::Puzzles,
        }
    }

    pub fn heading(self) -> &'static str {
        ["Alone", "Against others", "Puzzles", "Yours"][self as usize]
    }
}
