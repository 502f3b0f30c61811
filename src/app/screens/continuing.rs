//! Restores an unfinished game by playing its inputs again.

use std::path::Path;
use std::time::Instant;

use crate::app::game::saves::Saves;
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::BACK;
use crate::app::ui::route::ResumedGame;
use crate::app::ui::{Context, Response, Route, Screen, ScreenState, Update};
use crate::engine::Game;
use crate::mods::{Watch, catalogue};
use crate::render::{Argb, Surface, copy_games, widgets};
use crate::replay::ReplayCursor;
use crate::round::{Printing, Round};
use crate::script::{Player, Setup};
use crate::store::{GameFile, StoredGame};

pub struct Continuing {
    game: StoredGame,
    /// The file and the round are handed to the play screen when the round has caught up.
    file: Option<GameFile>,
    round: Option<Round>,
    /// The games before the last frame.
    previous_games: Vec<Game>,
    saves: Saves,
    watch: Watch,
    cursor: ReplayCursor,
    /// How many seats have been given back to their players.
    seated: usize,
    /// The scripts on the disk have changed or are missing, so the game uses those that it was saved with.
    recorded: bool,
}

impl Continuing {
    pub fn new(context: &Context) -> Option<Continuing> {
        let (file, game) = context.saves.take_latest()?;
        Some(Continuing {
            game,
            file: Some(file),
            round: None,
            previous_games: Vec::new(),
            saves: context.saves.clone(),
            watch: Watch::default(),
            cursor: ReplayCursor::default(),
            seated: 0,
            recorded: false,
        })
    }

    /// The scripts on the disk are tried first, because a replay holds only the modules that had been required so far.
    fn start(&mut self, context: &Context) -> Result<Round, String> {
        let setup = self.game.setup();
        let without_bots = Setup { players: vec![Player::Human; setup.players.len()], ..setup };
        self.cursor = ReplayCursor::default();
        self.seated = 0;
        if self.recorded {
            self.watch = Watch::default();
            Round::start(&without_bots, self.game.replay.source(Printing::On))
        } else {
            self.watch.load(&context.library, |library| Round::start(&without_bots, library))
        }
        .map_err(|failure| failure.summary())
    }

    /// Works within the time budget, since any frame or bot may be slow. Returns the round once it has caught up and
    /// has its players.
    fn catch_up(&mut self, context: &Context) -> Result<Option<Round>, String> {
        let began = Instant::now();
        let mut round = self.round.take().map_or_else(|| self.start(context), Ok)?;
        while self.seated < round.seats() {
            if began.elapsed() > context.time_budget() {
                self.round = Some(round);
                return Ok(None);
            }
            if self.cursor.frame() < self.game.replay.summary.frames {
                if self.cursor.frame() + 1 == self.game.replay.summary.frames {
                    self.previous_games = copy_games(&round.games());
                }
                self.cursor.step(&self.game.replay, &mut round).map_err(|departure| departure.to_string())?;
            } else {
                self.seat_next(&mut round, context)?;
            }
        }
        Ok(Some(round))
    }

    /// A shipped bot replaces one that is missing, so that the game is not lost.
    fn seat_next(&mut self, round: &mut Round, context: &Context) -> Result<(), String> {
        let mut seat = |player| round.seat_player(self.seated, player, &context.library, Path::new(""));
        if let Err(failure) = seat(self.game.setup().players.swap_remove(self.seated)) {
            context.notify(format_args!("{}. The bot 'normal' takes its seat.", failure.summary()));
            seat(Player::Bot(catalogue().opponent_bot.clone())).map_err(|failure| failure.summary())?;
        }
        self.seated += 1;
        Ok(())
    }
}

impl Drop for Continuing {
    fn drop(&mut self) {
        if let Some(file) = self.file.take() {
            self.saves.give_back(file, self.game.clone());
        }
    }
}

impl Screen for Continuing {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        (event.intent() == Some(Intent::Back)).then_some(Response::Back)
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let panel = context.format.content().centered(200, 46);
        let bar = widgets::titled_panel(surface, panel, "Loading your game").inset(4, 0).row(6, 8);
        let done =
            i64::from(bar.width) * i64::from(self.cursor.frame()) / i64::from(self.game.replay.summary.frames.max(1));
        surface.fill(bar, Argb::INK);
        surface.fill(bar.column(0, done as i32), Argb::GOLD);
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState { moving: true, ..ScreenState::menu(vec![(BACK, "Back")]) }
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update != Update::Frame {
            return None;
        }
        let why = match self.catch_up(context) {
            Ok(None) => return None,
            Ok(Some(round)) => {
                let watch = std::mem::take(&mut self.watch);
                let previous_games = std::mem::take(&mut self.previous_games);
                let resumed =
                    ResumedGame { game: self.game.clone(), file: self.file.take()?, round, previous_games, watch };
                return Some(Response::Replace(Route::Resume(Box::new(resumed)), Vec::new()));
            }
            Err(_) if !self.recorded => {
                self.recorded = true;
                return None;
            }
            Err(why) => why,
        };
        context.notify(format_args!("The game cannot be continued: {why}"));
        Some(Response::Back)
    }
}
