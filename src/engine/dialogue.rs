//! The characters that a mode shows, and what they say. This is plain data, and does not affect the game.

use super::{Buttons, unshared};

/// A picture of a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub sprite: String,
    /// Which picture of a strip, from 0. `None` plays them in turn.
    pub frame: Option<u32>,
}

/// The character that stands beside a seat's bottle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portrait {
    pub face: Face,
    /// A few words in a speech bubble.
    pub text: Option<String>,
}

impl Portrait {
    pub const MAX_TEXT: usize = 40;
}

/// One line of dialogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialogue {
    pub name: Option<String>,
    pub text: String,
    /// How many characters of the text have appeared. `None` shows them all.
    pub letters: Option<usize>,
    pub face: Option<Face>,
    /// With a scene, the dialogue takes the whole picture. Without one, it is a box beside the game.
    pub scene: Option<CutScene>,
}

impl Dialogue {
    pub const MAX_NAME: usize = 32;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CutScene {
    pub title: Option<String>,
    /// From left to right.
    pub actors: Vec<Face>,
    /// An index into `actors`.
    pub speaker: Option<usize>,
    pub stars: Vec<StarGoal>,
    /// What a click or a tap presses, anywhere but on the Skip button.
    pub next: Option<SceneButton>,
    pub skip: Option<SceneButton>,
}

impl CutScene {
    pub const MAX_ACTORS: usize = 12;
    pub const MAX_STARS: usize = 3;
}

/// One of the game's buttons, or an action of the mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneButton {
    pub name: String,
    pub button: Buttons,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StarGoal {
    pub text: String,
    pub earned: bool,
}

impl StarGoal {
    pub const MAX_TEXT: usize = 16;
}

unshared!(struct Face { sprite, frame });
unshared!(struct Portrait { face, text });
unshared!(struct Dialogue { name, text, letters, face, scene });
unshared!(struct CutScene { title, actors, speaker, stars, next, skip });
unshared!(struct SceneButton { name, button });
unshared!(struct StarGoal { text, earned });
