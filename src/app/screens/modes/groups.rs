//! The headings that the modes are listed under.

use crate::app::ui::mode_index;
use crate::mods::ScriptEntry;
use crate::script::Category;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModeGroup {
    Alone,
    AgainstOthers,
    Puzzles,
    Yours,
}

impl ModeGroup {
    pub fn of(entry: &ScriptEntry) -> ModeGroup {
        if entry.path.is_some() {
            return ModeGroup::Yours;
        }
        match mode_index::known(entry).map(|mode| mode.category) {
            Some(Category::Solo) | None => ModeGroup::Alone,
            Some(Category::Versus) => ModeGroup::AgainstOthers,
            Some(Category::Puzzle) => ModeGroup::Puzzles,
        }
    }

    pub fn heading(self) -> &'static str {
        ["Alone", "Against others", "Puzzles", "Yours"][self as usize]
    }
}
