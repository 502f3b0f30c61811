//! What a mode says about itself, as plain data with no Lua value in it.

use super::{OptionSpec, Presentation, Stage};
use crate::engine::{Buttons, Rules, sort_by_key};

/// The keys that an action may name.
#[rustfmt::skip]
pub const KEY_NAMES: &[&str] = &[
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W",
    "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "Space", "Enter", "Tab", "Backspace", "Delete",
    "Insert", "Home", "End", "PageUp", "PageDown", "Up", "Down", "Left", "Right", "Shift", "Ctrl", "Alt", ",", ".",
    "/", ";", "'", "[", "]", "-", "=",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub name: String,
    /// One of [`KEY_NAMES`].
    pub key: String,
}

/// The kind of game that a mode is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Solo,
    Versus,
    Puzzle,
}

impl Category {
    pub const ALL: [Category; 3] = [Category::Solo, Category::Versus, Category::Puzzle];

    /// The value of a mode's `category` field.
    pub fn name(self) -> &'static str {
        match self {
            Category::Solo => "solo",
            Category::Versus => "versus",
            Category::Puzzle => "puzzle",
        }
    }
}

/// What menus and lists show of a mode.
#[derive(Clone, Debug, PartialEq)]
pub struct ModeInfo {
    /// The name that the mode's progress is saved under: see `Library::progress_name`.
    pub id: String,
    pub name: String,
    pub description: String,
    pub author: String,
    pub version: String,
    pub category: Category,
    /// Options and actions are each in the order of their names.
    pub options: Vec<OptionSpec>,
    pub actions: Vec<Action>,
    /// The rules under the default options.
    pub rules: Rules,
    /// True if the mode has an `on_click` hook.
    pub clicks: bool,
    /// True if the mode is meant to be mixed into others.
    pub mixin: bool,
    /// True if the mode says so in its `mixin` field. A skin can be a mix-in without that field.
    pub declares_mixin: bool,
    /// The modes that the player has mixed in, in order.
    pub with: Vec<MixedIn>,
    pub presentation: Presentation,
    /// True if the mode only changes how its parents look and sound, so Settings offers it for every mode.
    pub is_skin: bool,
    /// True if the mode can be played with no stage.
    pub free_play: bool,
    /// True if the mode has high scores.
    pub records: bool,
    /// In a round, the stage that is being played.
    pub stage: Option<Stage>,
}

impl ModeInfo {
    /// Returns the name and default key of each button and action, for where no player's bindings apply.
    pub fn default_keys(&self) -> Vec<(String, String)> {
        let buttons = Buttons::NAMES.into_iter().zip(["←", "→", "↓", "↑", "X", "Z", "Space"]);
        let actions = self.actions.iter().map(|action| (action.name.as_str(), action.key.as_str()));
        buttons.chain(actions).map(|(name, key)| (name.into(), key.into())).collect()
    }

    /// Returns the indices of the options, in the order that menus list them.
    pub fn options_in_order(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.options.len());
        sort_by_key(&mut places, |&place| self.options[place].order.unwrap_or(i64::MAX));
        places
    }

    /// Returns the heading to show over a game.
    pub fn title(&self) -> String {
        self.stage.as_ref().map_or_else(|| self.name.clone(), |stage| format!("{} · {}", self.name, stage.name))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MixedIn {
    pub id: String,
    pub name: String,
}
