//! "Try it yourself": the player takes over a replay's game at some frame. Moves can be undone, and nothing is saved.

use std::collections::VecDeque;

use crate::app::game::on_screen::GameOnScreen;
use crate::app::game::speed::SpeedLimiter;
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::media::Media;
use crate::app::ui::route::PracticeGame;
use crate::app::ui::{Context, OwnKeys, Response, Screen, ScreenState, Update};
use crate::engine::{Buttons, Capsule, Game, Phase};
use crate::mods::{Failure, catalogue};
use crate::render::{Look, Scene, Surface, widgets};
use crate::round::{Playable, Recordable, Rewindable, Snapshot};
use crate::script::Player;

/// Beyond either limit, the oldest undo points are dropped.
const MAX_UNDO_POINTS: usize = 200;
const MAX_UNDO_BYTES: usize = 128 << 20;

enum PracticePhase {
    /// The game is paused until a key is pressed.
    Waiting,
    Running,
    /// Holds the script's error.
    Failed(String),
}

/// A moment that undo can go back to.
struct UndoPoint {
    /// How many capsules the player's game had been dealt.
    capsules: u32,
    snapshot: Snapshot,
}

pub struct PracticeScreen {
    round: Rewindable,
    game: GameOnScreen,
    seat: usize,
    media: Media,
    phase: PracticePhase,
    speed: SpeedLimiter,
    /// The first point is where the player took over. One more is added for each capsule, or before each click. The
    /// list is never empty.
    undo_points: VecDeque<UndoPoint>,
    /// The number of a capsule, and the expert's placement for it.
    advice: Option<(u32, Capsule)>,
}

impl PracticeScreen {
    /// Each other seat is played by its bot, or by `normal` if it had none or that bot cannot be loaded.
    pub fn new(practice: PracticeGame, context: &Context) -> Result<PracticeScreen, Failure> {
        let PracticeGame { mut round, players, names, seat, advice, media } = practice;
        for (other, player) in players.iter().enumerate().filter(|&(other, _)| other != seat) {
            let mut seat_bot = |bot: &str| round.seat_bot(other, bot, &context.library);
            if !matches!(player, Player::Bot(bot) if seat_bot(bot).is_ok()) {
                seat_bot(&catalogue().opponent_bot)?;
            }
        }
        let mut game = GameOnScreen::new(round.mode(), round.games(), &[seat], context);
        game.set_format(context.format);
        game.listen_to(&Vec::from_iter(0..players.len()));
        game.add_extra_key("U", "Undo");
        game.rename_pause("Back");
        if players.len() > 1 {
            game.view.names = names;
        }
        let first = UndoPoint { capsules: game.games()[seat].capsules(), snapshot: round.save(None)? };
        let undo_points = VecDeque::from([first]);
        let mut practice = PracticeScreen {
            round,
            game,
            seat,
            media,
            phase: PracticePhase::Waiting,
            undo_points,
            advice,
            speed: SpeedLimiter::default(),
        };
        practice.cut_to_round();
        Ok(practice)
    }

    fn own_game(&self) -> &Game {
        &self.game.games()[self.seat]
    }

    /// Shows the round after a jump, without the animations and sounds of its last frame.
    fn cut_to_round(&mut self) {
        let mut games = self.round.games();
        for game in &mut games {
            game.events.clear();
        }
        self.game.cut_to(self.round.frame());
        self.game.observe(games);
    }

    fn add_undo_point(&mut self) {
        let latest = self.undo_points.back().map(|point| &point.snapshot);
        let Ok(snapshot) = self.round.save(latest) else { return };
        self.undo_points.push_back(UndoPoint { capsules: self.own_game().capsules(), snapshot });
        let points = &mut self.undo_points;
        let bytes = |points: &VecDeque<UndoPoint>| points.iter().map(|point| point.snapshot.own_bytes()).sum::<usize>();
        while points.len() > MAX_UNDO_POINTS || (points.len() > 2 && bytes(points) > MAX_UNDO_BYTES) {
            points.pop_front();
        }
    }

    /// Goes back to before the last capsule that locked, or the last click.
    fn undo(&mut self) {
        let has_new_capsule =
            self.own_game().phase() == Phase::Control && !matches!(self.phase, PracticePhase::Failed(_));
        let is_click = self.round.mode().clicks;
        if has_new_capsule && !is_click && self.undo_points.len() > 1 {
            self.undo_points.pop_back();
        }
        self.round.restore(&self.undo_points.back().expect("the first stays").snapshot);
        if is_click && self.undo_points.len() > 1 {
            self.undo_points.pop_back();
        }
        self.phase = PracticePhase::Waiting;
        self.cut_to_round();
        self.game.forget_presses(&[]);
    }

    fn step(&mut self) {
        let inputs = self.game.next_inputs();
        let has_clicks = self.round.mode().clicks;
        let chooses = inputs[self.seat].click.is_some() || inputs[self.seat].buttons.has(!Buttons::DIRECTIONS);
        if has_clicks && chooses && !self.own_game().held().has(!Buttons::DIRECTIONS) {
            self.add_undo_point();
        }
        if let Err(error) = self.round.step(&inputs) {
            self.phase = PracticePhase::Failed(error.to_string());
        }
        self.game.observe(self.round.games());
        let game = self.own_game();
        let is_new = self.undo_points.back().is_some_and(|point| point.capsules != game.capsules());
        if !has_clicks && is_new && game.phase() == Phase::Control {
            self.add_undo_point();
        }
    }

    /// Returns true for a key or a click that the game has a use for.
    fn is_move(&self, event: InputEvent) -> bool {
        match event {
            InputEvent::Press(key) => self.game.uses(key),
            InputEvent::Click(x, y) | InputEvent::RightClick(x, y) => self.game.cell_at(x, y).is_some(),
            _ => false,
        }
    }
}

impl Screen for PracticeScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if matches!(event, InputEvent::Press(key) if self.game.is_extra_key(key)) {
            self.undo();
            return None;
        }
        let is_move = self.is_move(event);
        if !is_move && (event.intent() == Some(Intent::Back) || event.pad_press() == Some("Start")) {
            return Some(Response::Back);
        }
        match self.phase {
            PracticePhase::Waiting if is_move => self.phase = PracticePhase::Running,
            PracticePhase::Running if event == InputEvent::Interrupt => self.phase = PracticePhase::Waiting,
            _ => {}
        }
        self.game.handle(event);
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame if matches!(self.phase, PracticePhase::Running) && !self.round.over() => {
                let is_due = self.speed.is_step_due(context.settings.game_speed);
                if is_due {
                    self.step();
                }
            }
            Update::Frame => self.game.view.idle(),
            Update::Resized => self.game.set_format(context.format),
            Update::SettingsChanged => self.game.follow_settings(context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let game = self.own_game();
        let hint = match self.advice {
            Some((capsule, better)) if capsule == game.capsules() && game.phase() == Phase::Control => {
                Some((self.seat, better))
            }
            _ => None,
        };
        let is_waiting = matches!(self.phase, PracticePhase::Waiting);
        let title = if is_waiting { "Practice: move to start" } else { "Practice: not recorded" };
        self.game.view.draw(&Scene { hint, title, ..self.game.scene(context.look()) }, &self.media.art, surface);
        if let PracticePhase::Failed(error) = &self.phase {
            widgets::error_panel(surface, "The script failed", &context.without_page_paths(error));
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let moving = matches!(self.phase, PracticePhase::Running);
        let music = match moving {
            _ if self.round.over() => Music::Stopped,
            true => self.game.tune(),
            false => Music::Paused,
        };
        ScreenState {
            moving,
            fits_any_format: self.game.view.fits_any_format(),
            own_keys: OwnKeys::Steering(&self.game),
            ..ScreenState::game(music, &self.media)
        }
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.game.key_at(&self.game.scene(Look::default()), x, y)
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.game.take_cues()
    }
}
