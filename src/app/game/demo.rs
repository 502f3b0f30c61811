//! A bot playing on the title screen.

use std::sync::Arc;

use super::round_view::{Look, RoundView, Trimmings};
use crate::mods::Library;
use crate::render::{Art, Rect, Surface, widgets};
use crate::round::Round;
use crate::script::{Player, Setup, random_seed};

/// Frames from one game's end to the next one's start.
const INTERVAL: u32 = 150;

/// It starts on its first tick, so that the first picture waits for no script.
#[derive(Default)]
pub struct Demo {
    pub(super) view: Option<RoundView>,
    frames_left: u32,
    pub art: Option<Arc<Art>>,
}

impl Demo {
    pub fn tick(&mut self) {
        let playing = self.view.as_mut().filter(|view| !view.round().over());
        if playing.is_some_and(|view| view.step(&[]).is_ok()) {
            return;
        }
        self.view.iter_mut().for_each(RoundView::idle);
        self.frames_left = self.frames_left.checked_sub(1).unwrap_or_else(|| {
            self.view = start().map(RoundView::new);
            INTERVAL
        });
    }

    /// Covers the whole surface, with the bottle in `lane`.
    pub fn draw(&mut self, surface: &mut Surface, lane: Rect, look: Look) {
        self.view.iter_mut().zip(&self.art).for_each(|(view, art)| view.use_art(art));
        match &mut self.view {
            Some(view) => view.draw(surface, Trimmings { showcase: Some(lane), look, ..Trimmings::default() }),
            None => widgets::backdrop(surface),
        }
    }
}

fn start() -> Option<Round> {
    let settings = ["level=12", "levels=1"].iter().filter_map(|setting| setting.parse().ok()).collect();
    let setup = Setup { players: vec![Player::Bot("hard".into())], settings, ..Setup::new("default", random_seed()) };
    Round::start(&setup, &Library::default()).ok()
}
