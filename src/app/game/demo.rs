//! A bot playing on the title screen.

use crate::app::ui::Context;
use crate::mods::{Library, catalogue};
use crate::render::{GameView, Rect, Scene, Surface, copy_games, widgets};
use crate::round::Round;
use crate::script::{Player, Setup, random_seed};

/// Frames from one game's end to the next one's start.
const INTERVAL: u32 = 150;

/// The game starts on the first tick, so that the title can be drawn before any script has loaded.
#[derive(Default)]
pub struct Demo {
    pub(super) game: Option<(Round, GameView)>,
    /// Frames until the next game. They count only while no game is running.
    frames_left: u32,
}

impl Demo {
    pub fn tick(&mut self) {
        if let Some((round, view)) = &mut self.game {
            if !round.over() && round.step(&[]).is_ok() {
                view.observe(copy_games(&round.games()));
                return;
            }
            view.idle();
        }
        if self.frames_left > 0 {
            self.frames_left -= 1;
            return;
        }
        self.frames_left = INTERVAL;
        self.game = start().map(|round| {
            let mut view = GameView::new(String::new(), copy_games(&round.games()));
            view.names = round.captions(&[]);
            (round, view)
        });
    }

    /// Covers the whole surface, with the bottle in `lane`.
    pub fn draw(&self, surface: &mut Surface, lane: Rect, context: &Context) {
        let Some((_, view)) = &self.game else { return widgets::backdrop(surface) };
        view.draw(
            &Scene { showcase: Some(lane), format: context.format, ..view.scene(context.look()) },
            &context.media().art,
            surface,
        );
    }
}

fn start() -> Option<Round> {
    let catalogue = catalogue();
    let settings = catalogue.demo_options.iter().filter_map(|setting| setting.parse().ok()).collect();
    let setup = Setup {
        players: vec![Player::Bot(catalogue.demo_bot.clone())],
        settings,
        ..Setup::new(&catalogue.demo_mode, random_seed())
    };
    Round::start(&setup, &Library::default()).ok()
}
