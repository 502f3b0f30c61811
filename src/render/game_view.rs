//! The picture of one to four games, wherever they are played: in a window, a replay, a match or a command.

use std::cell::Ref;
use std::sync::Arc;

use super::overdraw::{draws_beyond_board, needs_half_cells};
use super::renderer::Renderer;
use super::{Art, Scene, Surface};
use crate::engine::Game;

/// The player's settings that change how a game is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub ghost: bool,
    pub reduced_motion: bool,
}

impl Default for Look {
    fn default() -> Look {
        Look { ghost: true, reduced_motion: false }
    }
}

/// Copies the games that were borrowed from a round, for a [`GameView`].
pub fn copy_games(games: &[Ref<Game>]) -> Vec<Game> {
    games.iter().map(|game| Game::clone(game)).collect()
}

/// Holds a copy of the latest games, and the animations that their events have started.
///
/// A view owns no round. Whoever steps the games passes each frame to [`GameView::observe`]. To draw, start from
/// [`GameView::scene`], set whatever else is to be shown, and pass that to [`GameView::draw`].
pub struct GameView {
    title: String,
    /// The name over each seat. A seat without one is "Player 1" and so on.
    pub names: Vec<String>,
    games: Vec<Game>,
    renderer: Renderer,
    has_drawn_beyond_board: bool,
    halves_cells: bool,
}

impl GameView {
    pub fn new(title: String, games: Vec<Game>) -> GameView {
        let mut renderer = Renderer::new();
        renderer.observe(&games);
        let (names, none) = (Vec::new(), Vec::new());
        let mut view =
            GameView { title, names, games: none, renderer, has_drawn_beyond_board: false, halves_cells: false };
        view.replace(games);
        view
    }

    /// Returns false once a mode has drawn beyond its board. That mode was written for the standard picture.
    pub fn fits_any_format(&self) -> bool {
        !self.has_drawn_beyond_board
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// Takes the games after one more frame, and starts the animations of their events.
    pub fn observe(&mut self, games: Vec<Game>) {
        self.renderer.observe(&games);
        self.replace(games);
    }

    /// Replaces the games when no frame has passed. No animation starts or advances.
    pub fn replace(&mut self, games: Vec<Game>) {
        self.has_drawn_beyond_board = self.has_drawn_beyond_board || games.iter().any(draws_beyond_board);
        self.halves_cells = self.halves_cells || (self.has_drawn_beyond_board && needs_half_cells(&games));
        self.games = games;
    }

    /// Ends every animation. Call it before observing a frame that does not follow the last one.
    pub fn cut_to(&mut self, frame: u32) {
        self.renderer.cut_to(frame);
    }

    /// Advances the animations on a frame when the games did not step.
    pub fn idle(&mut self) {
        self.renderer.idle();
    }

    pub fn scene(&self, look: Look) -> Scene<'_> {
        let Look { ghost, reduced_motion } = look;
        let halves_cells = self.halves_cells;
        Scene { names: &self.names, ghost, reduced_motion, halves_cells, ..Scene::new(&self.games, &self.title) }
    }

    /// Covers the whole surface.
    pub fn draw(&self, scene: &Scene, art: &Arc<Art>, surface: &mut Surface) {
        self.renderer.draw(scene, art, surface);
    }
}
