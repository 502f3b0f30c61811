//! A round on show.

use std::cell::Ref;
use std::sync::Arc;

use super::sound::{Listener, Music};
use crate::engine::{Capsule, Game, Input};
use crate::lua::ScriptError;
use crate::render::{Art, Rect, Renderer, Scene, Surface};
use crate::round::{Player, Round};
use crate::store::Settings;

pub struct RoundView {
    round: Round,
    renderer: Renderer,
    names: Vec<String>,
    pub(super) listener: Listener,
}

/// The settings that change how a game is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    pub no_ghost: bool,
    pub reduced_motion: bool,
}

impl Look {
    pub fn of(settings: &Settings) -> Look {
        Look { no_ghost: !settings.ghost, reduced_motion: settings.reduced_motion }
    }

    pub fn applied_to(self, scene: Scene) -> Scene {
        Scene { ghost: !self.no_ghost, reduced_motion: self.reduced_motion, ..scene }
    }
}

/// What is shown beside the games.
#[derive(Clone, Copy, Default)]
pub struct Trimmings<'a> {
    pub keys: &'a [(String, String)],
    pub hover: Option<(usize, i32, i32)>,
    /// The number of a countdown, or 0 for the word "READY".
    pub ready: Option<u32>,
    /// The game is paused, and hidden.
    pub covered: bool,
    /// The results' dialog is up.
    pub results: bool,
    pub hint: Option<Capsule>,
    pub showcase: Option<Rect>,
    pub best: Option<&'a str>,
    pub standings: &'a [(String, String)],
    pub buttons: &'a [(String, String)],
    pub knows_keys: bool,
    pub look: Look,
}

fn plain<'a>(games: &'a [Ref<Game>]) -> Vec<&'a Game> {
    games.iter().map(|game| &**game).collect()
}

pub fn listener(games: &[&Game], players: &[Player]) -> Listener {
    Listener::new(games, &Vec::from_iter(players.iter().map(|player| *player == Player::Human)))
}

/// The round's tune stops at its end, which has a fanfare of its own.
pub fn music(listener: &Listener, over: bool, paused: bool) -> Music {
    match (over, paused) {
        (true, _) => Music::Stopped,
        (false, true) => Music::Held,
        (false, false) => Music::Playing(listener.tune().into()),
    }
}

impl RoundView {
    pub fn new(round: Round) -> RoundView {
        let mut renderer = Renderer::new();
        renderer.observe(&plain(&round.games()));
        let listener = listener(&plain(&round.games()), round.players());
        RoundView { names: Player::captions(round.players(), &[]), round, renderer, listener }
    }

    pub fn call_people(&mut self, names: &[String]) {
        self.names = Player::captions(self.round.players(), names);
    }

    pub fn use_art(&mut self, art: &Arc<Art>) {
        self.renderer.use_art(art);
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.round.step(inputs)?;
        let games = self.round.games();
        let games = plain(&games);
        self.renderer.observe(&games);
        self.listener.observe(&games);
        Ok(())
    }

    pub(super) fn music(&self, paused: bool) -> Music {
        music(&self.listener, self.round.over(), paused)
    }

    /// A frame on which only the animations move.
    pub fn idle(&mut self) {
        self.renderer.idle();
    }

    pub fn draw(&mut self, surface: &mut Surface, trimmings: Trimmings) {
        let games = self.round.games();
        let games = plain(&games);
        let Trimmings {
            keys,
            hover,
            ready,
            covered,
            results,
            hint,
            showcase,
            best,
            standings,
            buttons,
            knows_keys,
            look,
        } = trimmings;
        let title = if showcase.is_some() { String::new() } else { self.round.mode().title() };
        let scene = look.applied_to(Scene::new(&games, &title));
        self.renderer.draw(
            &Scene {
                names: &self.names,
                keys,
                hover,
                ready,
                covered,
                results,
                hint,
                showcase,
                best,
                standings,
                buttons,
                knows_keys,
                ..scene
            },
            surface,
        );
    }

    /// The line of `keys`, and the key of that line, that `draw` shows at a pixel during play.
    pub fn key_at(&self, keys: &[(String, String)], knows_keys: bool, x: i32, y: i32) -> Option<(usize, usize)> {
        self.renderer.key_at(&Scene { keys, knows_keys, ..Scene::new(&plain(&self.round.games()), "") }, x, y)
    }

    /// The seat and the cell at a pixel of the surface.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<(usize, i32, i32)> {
        self.renderer.cell_at(&Scene::new(&plain(&self.round.games()), ""), x, y)
    }
}
