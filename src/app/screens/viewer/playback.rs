//! A replay's round, with its picture and sound.

use std::sync::Arc;

use crate::app::round_view::{self, Look};
use crate::app::sound::{Cue, Listener, Music};
use crate::engine::Game;
use crate::mods::Failure;
use crate::render::{Art, Renderer, Scene, Surface};
use crate::round::Player;
use crate::store::{Playhead, Replay};

pub struct Playback {
    pub playhead: Playhead,
    /// The frame on show, and its games.
    shown: (u32, Vec<Game>),
    names: Vec<String>,
    renderer: Renderer,
    listener: Listener,
}

impl Playback {
    pub fn new(replay: &Replay) -> Result<Playback, Failure> {
        let (playhead, players) = (Playhead::new(replay)?, replay.players());
        let (games, mut renderer) = (playhead.round().games(), Renderer::new());
        renderer.observe(&Vec::from_iter(&games));
        let listener = round_view::listener(&Vec::from_iter(&games), &players);
        Ok(Playback { playhead, shown: (0, games), names: Player::captions(&players, &[]), renderer, listener })
    }

    /// Shows the playhead's frame. Animations and sounds begin afresh unless it follows the one on show.
    pub fn show(&mut self) {
        let frame = self.playhead.frame();
        if frame == self.shown.0 {
            return;
        }
        if frame != self.shown.0 + 1 {
            self.renderer.cut_to(frame);
            self.listener.forget();
        }
        self.shown = (frame, self.playhead.round().games());
        let games = Vec::from_iter(&self.shown.1);
        self.renderer.observe(&games);
        self.listener.observe(&games);
    }

    /// A frame on which only the animations move.
    pub fn idle(&mut self) {
        self.renderer.idle();
    }

    pub fn draw(&mut self, surface: &mut Surface, look: Look, art: &Arc<Art>) {
        let (games, title) = (Vec::from_iter(&self.shown.1), self.playhead.round().mode().title());
        self.renderer.use_art(art);
        let scene = look.applied_to(Scene::new(&games, &title));
        self.renderer.draw(
            &Scene {
                names: &self.names,
                buttons: &self.playhead.round().mode().default_keys(),
                knows_keys: true,
                ..scene
            },
            surface,
        );
    }

    pub fn music(&self, paused: bool) -> Music {
        round_view::music(&self.listener, self.playhead.round().over(), paused)
    }

    pub fn cues(&mut self) -> Vec<Cue> {
        self.listener.take()
    }
}
