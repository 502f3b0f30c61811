//! A round on show.

use std::cell::Ref;
use std::sync::Arc;

use crate::app::sound::{Listener, Music};
use crate::engine::{Capsule, Game, Input};
use crate::lua::ScriptError;
use crate::mods::Failure;
use crate::render::{Art, Rect, Renderer, Scene, Surface};
use crate::replay::{Feed, Replay};
use crate::round::{Printing, Round};
use crate::script::Player;
use crate::store::Settings;

pub struct RoundView {
    round: Round,
    renderer: Renderer,
    names: Vec<String>,
    raced: Option<Raced>,
    pub listener: Listener,
}

/// An earlier game, which keeps pace with the one that is played.
struct Raced {
    replay: Replay,
    round: Round,
    feed: Feed,
}

impl Raced {
    fn step(&mut self) {
        let goes_on = self.feed.frame() < self.replay.summary.frames;
        if !goes_on || self.feed.step(&self.replay, &mut self.round).is_err() {
            self.round.seat(0).game.borrow_mut().events.clear();
        }
    }
}

fn side_by_side<'a>(round: &'a Round, raced: Option<&'a Raced>) -> Vec<Ref<'a, Game>> {
    round.games().into_iter().chain(raced.map(|raced| raced.round.game(0))).collect()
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
        RoundView { names: Player::captions(round.players(), &[]), raced: None, round, renderer, listener }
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

    /// For changes that do not show. Frames go through [`RoundView::step`].
    pub fn round_mut(&mut self) -> &mut Round {
        &mut self.round
    }

    pub fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.round.step(inputs)?;
        self.raced.iter_mut().for_each(Raced::step);
        self.observe();
        Ok(())
    }

    fn observe(&mut self) {
        self.renderer.observe(&plain(&side_by_side(&self.round, self.raced.as_ref())));
        self.listener.observe(&plain(&self.round.games()));
    }

    /// Shows the games of a round that is stepped elsewhere. Unless they `follow` the last, animations begin afresh.
    pub fn show(&mut self, games: Vec<Game>, follow: bool) {
        for (seat, mut game) in games.into_iter().enumerate() {
            if !follow {
                game.events.clear();
                self.renderer.cut_to(game.frame());
                self.listener.forget();
            }
            self.round.seat(seat).game.replace(game);
        }
        self.observe();
    }

    /// For a lone seat, before its first frame.
    pub fn race(&mut self, replay: &Replay) -> Result<(), Failure> {
        self.raced =
            Some(Raced { round: replay.start(Printing::Muted)?, replay: replay.clone(), feed: Feed::default() });
        Ok(())
    }

    pub fn music(&self, paused: bool) -> Music {
        music(&self.listener, self.round.over(), paused)
    }

    /// A frame on which only the animations move.
    pub fn idle(&mut self) {
        self.renderer.idle();
    }

    pub fn draw(&mut self, surface: &mut Surface, trimmings: Trimmings) {
        // The dialogs are laid out for the round's own seats.
        let raced = self.raced.as_ref().filter(|_| !trimmings.covered && !trimmings.results);
        let (games, racers) = (side_by_side(&self.round, raced), raced.map(|_| ["You", "Ghost"].map(String::from)));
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
                names: racers.as_ref().map_or(&self.names[..], |racers| racers),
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
        let games = side_by_side(&self.round, self.raced.as_ref());
        self.renderer.key_at(&Scene { keys, knows_keys, ..Scene::new(&plain(&games), "") }, x, y)
    }

    /// The seat and the cell at a pixel of the surface.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<(usize, i32, i32)> {
        self.renderer.cell_at(&Scene::new(&plain(&side_by_side(&self.round, self.raced.as_ref())), ""), x, y)
    }
}
