//! What there is to draw.

use super::rect::Rect;
use crate::engine::{Capsule, Game};

/// One frame's games and the words around them. Start from `Scene::new` and set what applies.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// One to four games, in seat order.
    pub games: &'a [&'a Game],
    /// The mode's name.
    pub title: &'a str,
    /// A name for each seat. A seat without one is "Player 1" and so on.
    pub names: &'a [String],
    /// Help, as (keys, meaning).
    pub keys: &'a [(String, String)],
    pub best: Option<&'a str>,
    /// The cell under the mouse, as `Renderer::cell_at` gives it.
    pub hover: Option<(usize, i32, i32)>,
    /// The player's setting; a mode's rules may still forbid the ghost.
    pub ghost: bool,
    pub reduced_motion: bool,
    /// The number of a countdown before play, or 0 for the word "READY".
    pub ready: Option<u32>,
    /// Hides all that would help to plan, and leaves room for the panels of a pause.
    pub covered: bool,
    /// Leaves room for the results' panels.
    pub results: bool,
    /// A placement to suggest to the first seat, from outside its game.
    pub hint: Option<Capsule>,
    /// Shows the first seat's bottle alone, in these columns of the screen.
    pub showcase: Option<Rect>,
}

impl<'a> Scene<'a> {
    /// The sprite that the mode has put behind the game.
    pub(super) fn background(&self) -> Option<&str> {
        self.games.first()?.display.background.as_deref()
    }

    pub fn new(games: &'a [&'a Game], title: &'a str) -> Scene<'a> {
        Scene {
            games,
            title,
            names: &[],
            keys: &[],
            best: None,
            hover: None,
            ghost: true,
            reduced_motion: false,
            ready: None,
            covered: false,
            results: false,
            hint: None,
            showcase: None,
        }
    }
}
