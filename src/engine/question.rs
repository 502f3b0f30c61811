//! A question that a mode asks with `game:ask`: a title, and cards to choose from.

use super::{Buttons, Illustration, unshared};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub text: String,
    pub picture: Option<Illustration>,
    pub enabled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModeQuestion {
    pub title: String,
    /// At least one is enabled.
    pub choices: Vec<Choice>,
    /// The index of the choice that the buttons have selected. It may be a disabled one, so that its text can be read.
    pub selected: usize,
    /// The frames for which the question has been open.
    pub age: u32,
}

unshared!(struct Choice { name, text, picture, enabled });
unshared!(struct ModeQuestion { title, choices, selected, age });

impl ModeQuestion {
    pub const MAX_CHOICES: usize = 12;
    /// In characters.
    pub const MAX_TITLE: usize = 60;
    pub const MAX_NAME: usize = 32;
    /// Buttons do nothing for this many frames, since they were probably meant for a capsule.
    pub const QUIET_FRAMES: u32 = 20;

    /// Returns `None` if no choice is enabled.
    pub fn new(title: String, choices: Vec<Choice>) -> Option<ModeQuestion> {
        let selected = choices.iter().position(|choice| choice.enabled)?;
        Some(ModeQuestion { title, choices, selected, age: 0 })
    }

    pub fn first_enabled(&self) -> usize {
        self.choices.iter().position(|choice| choice.enabled).unwrap_or_default()
    }

    pub fn takes_buttons(&self) -> bool {
        self.age > ModeQuestion::QUIET_FRAMES
    }

    /// Checks an answer. `first` is the number that the caller gives to the first choice. Returns the choice's index.
    pub fn index_of(&self, number: i64, first: i64) -> Result<usize, String> {
        let last = first + self.choices.len() as i64 - 1;
        if !(first..=last).contains(&number) {
            return Err(format!("there is no choice {number}: the choices run from {first} to {last}"));
        }
        let index = (number - first) as usize;
        match &self.choices[index] {
            Choice { enabled: false, name, .. } => Err(format!("choice {number}, '{name}', is not enabled")),
            _ => Ok(index),
        }
    }

    /// Moves the selection by this frame's presses. Returns true if it moved.
    pub(super) fn move_selection(&mut self, pressed: Buttons) -> bool {
        let count = self.choices.len();
        let forward = usize::from(pressed.has(Buttons::RIGHT | Buttons::DOWN));
        let back = usize::from(pressed.has(Buttons::LEFT | Buttons::UP));
        let before = self.selected;
        self.selected = (before + count + forward - back) % count;
        self.selected != before
    }
}
