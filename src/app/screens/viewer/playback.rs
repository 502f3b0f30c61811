//! A replay's round, with its picture and sound.

use std::sync::Arc;

use crate::app::game::round_view::{self, Look};
use crate::app::sound::{Cue, Listener, Music};
use crate::engine::{Align, Command, Game, Hint, PlacedCell, Sprite};
use crate::mods::Failure;
use crate::render::{Art, Renderer, Scene, Surface};
use crate::replay::{Playhead, Replay, Verdict};
use crate::round::Recordable;
use crate::script::Player;

pub struct Playback {
    pub playhead: Playhead,
    /// The frame on show, and its games.
    shown: (u32, Vec<Game>),
    names: Vec<String>,
    renderer: Renderer,
    listener: Listener,
}

fn listener_at(seat: usize, games: &[Game]) -> Listener {
    Listener::new(&Vec::from_iter(games), &Vec::from_iter((0..games.len()).map(|other| other == seat)))
}

impl Playback {
    pub fn new(replay: &Replay, seat: usize) -> Result<Playback, Failure> {
        let playhead = Playhead::new(replay)?;
        let players = replay.players();
        let games = playhead.round().games();
        let mut renderer = Renderer::new();
        renderer.observe(&Vec::from_iter(&games));
        // People who shared a keyboard are all heard, as they were in play.
        let listener = if replay.summary.own_seat.is_none() && seat == replay.own_seat() {
            round_view::listener(&Vec::from_iter(&games), &players)
        } else {
            listener_at(seat, &games)
        };
        let names = Player::captions(&players, &replay.people());
        Ok(Playback { playhead, shown: (0, games), names, renderer, listener })
    }

    pub fn name_of(&self, seat: usize) -> Option<&str> {
        self.names.get(seat).map(String::as_str)
    }

    /// From now on this seat is heard. The marks of another seat's mistake go.
    pub fn follow(&mut self, seat: usize) {
        self.shown.1 = self.playhead.round().games();
        self.listener = listener_at(seat, &self.shown.1);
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

    /// Outlines the better placement, and beside it shows the one that was played. The next frame has neither.
    pub fn compare(&mut self, seat: usize, Verdict { played, better, .. }: &Verdict) {
        let display = &mut self.shown.1[seat].display;
        display.hint = Some(Hint::Placement(*better));
        display.thoughts.clear();
        for PlacedCell { x, y, cell } in played.cells() {
            let (x, y, sprite) = (x as f32, y as f32, Sprite::Cell(cell));
            display.thoughts.extend([
                Command::Rect { x: x - 0.07, y: y - 0.07, width: 1.14, height: 1.14, color: [255, 48, 72, 170] },
                Command::Sprite { sprite, x, y, alpha: 190, width: 1.0, height: None, frame: None },
                Command::Text {
                    text: "×".into(),
                    x: x + 0.5,
                    y: y + 0.15,
                    color: [255; 4],
                    align: Align::Center,
                    size: 1,
                },
            ]);
        }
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
