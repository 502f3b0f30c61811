//! A game that is never saved, with undo and the coach's verdict on each capsule. It serves "Try it", the practice room
//! and the drills.

mod sitting;
mod undo;

use crate::app::game::on_screen::GameOnScreen;
use crate::app::game::positions::one_line_picture;
use crate::app::game::speed::SpeedLimiter;
use crate::app::game::verdicts;
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::media::Media;
use crate::app::ui::route::PracticeGame;
use crate::app::ui::{Context, OwnKeys, Response, Route, Screen, ScreenState, Update};
use crate::engine::{Buttons, Color, Event, Game, Phase};
use crate::mods::{Failure, catalogue};
use crate::render::{Argb, LINE_HEIGHT, Look, PictureFormat, Rect, Scene, Surface, TextStyle, widgets};
use crate::replay::{MoveJudge, ReasonKind, ReviewedMove};
use crate::round::{Playable, Recordable, Rewindable, Round};
use crate::script::{OptionValue, Player, Setting, Setup};
use crate::store::Drills;
use crate::store::puzzles::code;
use sitting::Sitting;
use undo::UndoPoints;

/// How long a drill's result stays before the next drill, or before the position comes back.
const SOLVED_FRAMES: u32 = 90;
const MISSED_FRAMES: u32 = 40;
const NOT_A_BOTTLE: &str = "That is not a bottle";

enum Purpose {
    /// A replay's game, from some frame on.
    TryIt,
    Room(Box<Setup>),
    Drills(Sitting),
}

enum PracticePhase {
    /// The game is paused until a key is pressed.
    Waiting,
    Running,
    /// A drill's capsule has been played, and its result is on show.
    Answered {
        frames_left: u32,
    },
    /// Holds the script's error.
    Failed(String),
}

pub struct PracticeScreen {
    purpose: Purpose,
    round: Rewindable,
    game: GameOnScreen,
    seat: usize,
    media: Media,
    phase: PracticePhase,
    speed: SpeedLimiter,
    /// A point is added for each capsule, or before each click.
    undo_points: UndoPoints,
    judge: MoveJudge,
    /// The verdict on the latest capsule. While that capsule is in play again, its better placement is outlined.
    verdict: Option<ReviewedMove>,
}

impl PracticeScreen {
    pub fn try_it(practice: PracticeGame, context: &Context) -> Result<PracticeScreen, Failure> {
        PracticeScreen::new(practice, Purpose::TryIt, context)
    }

    pub fn room(setup: Setup, context: &Context) -> Result<PracticeScreen, Failure> {
        PracticeScreen::new(start(&setup, context)?, Purpose::Room(Box::new(setup)), context)
    }

    /// Returns `None` if there is no drill of this kind.
    pub fn drills(kind: Option<ReasonKind>, context: &Context) -> Option<PracticeScreen> {
        PracticeScreen::current_drill(Sitting::of(kind, context)?, context)
    }

    /// Returns `None` at the end of the sitting.
    fn current_drill(mut sitting: Sitting, context: &Context) -> Option<PracticeScreen> {
        while let Some(drill) = sitting.current() {
            match start(&drill.setup(), context) {
                Ok(practice) => {
                    let screen = PracticeScreen::new(practice, Purpose::Drills(sitting), context);
                    return screen.map_err(|failure| context.notify(failure.summary())).ok();
                }
                Err(Failure::Usage(why)) => {
                    context.notify(format_args!("A drill in drills.json cannot be played, and is removed: {why}"));
                    Drills::remove(context.library.home()?, drill, &|text| context.saves.warn(text));
                }
                Err(failure) => context.notify(failure.summary()),
            }
            sitting.advance();
        }
        context.notices.flash(&sitting.summary()?, "");
        None
    }

    /// Each other seat is played by its bot, or by `normal` if it had none or that bot cannot be loaded.
    fn new(practice: PracticeGame, purpose: Purpose, context: &Context) -> Result<PracticeScreen, Failure> {
        let PracticeGame { mut round, judge, players, names, seat, verdict, media } = practice;
        for (other, player) in players.iter().enumerate().filter(|&(other, _)| other != seat) {
            let mut seat_bot = |bot: &str| round.seat_bot(other, bot, &context.library);
            if !matches!(player, Player::Bot(bot) if seat_bot(bot).is_ok()) {
                seat_bot(&catalogue().opponent_bot)?;
            }
        }
        let mut mode = round.mode().clone();
        let is_drill = matches!(purpose, Purpose::Drills(_));
        if is_drill {
            // The room's actions would change the position.
            mode.actions.clear();
        }
        let mut game = GameOnScreen::new(&mode, round.games(), &[seat], context);
        game.listen_to(&Vec::from_iter(0..players.len()));
        let (letter, meaning) = if is_drill { ("N", "Next") } else { ("U", "Undo") };
        game.add_extra_key(letter, meaning);
        game.rename_pause("Back");
        if players.len() > 1 {
            game.view.names = names;
        }
        let undo_points = UndoPoints::new(&round, game.games()[seat].capsules())?;
        let (phase, speed) = (PracticePhase::Waiting, SpeedLimiter::default());
        let mut practice =
            PracticeScreen { purpose, round, game, seat, media, phase, speed, undo_points, judge, verdict };
        practice.place(context.format);
        practice.cut_to_round();
        Ok(practice)
    }

    fn own_game(&self) -> &Game {
        &self.game.games()[self.seat]
    }

    /// The coach's strip is at the top of a tall picture, whose bottom has the buttons for the thumbs.
    fn strip(format: PictureFormat) -> Rect {
        let height = if format.is_tall() { 4 * LINE_HEIGHT } else { 2 * LINE_HEIGHT } + 2;
        format.bounds().row(if format.is_tall() { 0 } else { format.height - height }, height)
    }

    fn place(&mut self, format: PictureFormat) {
        self.game.set_format(format);
        let strip = PracticeScreen::strip(format);
        let rest = format.bounds().row(if strip.y == 0 { strip.height } else { 0 }, format.height - strip.height);
        self.game.area = self.game.view.fits_any_format().then_some(rest);
    }

    /// Shows the round after a jump, without the animations and sounds of its last frame.
    fn cut_to_round(&mut self) {
        let mut games = self.round.games();
        for game in &mut games {
            game.events.clear();
        }
        self.judge.cut_to(self.round.frame(), &games[self.seat]);
        self.game.cut_to(self.round.frame());
        self.game.observe(games);
    }

    /// Goes back to before the last capsule that locked, or the last click.
    fn undo(&mut self) {
        let has_new_capsule = self.own_game().phase() == Phase::Control
            && matches!(self.phase, PracticePhase::Waiting | PracticePhase::Running);
        let is_click = self.round.mode().clicks;
        if has_new_capsule && !is_click {
            self.undo_points.drop_latest();
        }
        self.undo_points.restore_latest(&mut self.round);
        if is_click {
            self.undo_points.drop_latest();
        }
        self.phase = PracticePhase::Waiting;
        self.cut_to_round();
        self.game.forget_presses(&[]);
        let capsules = self.own_game().capsules();
        self.verdict.take_if(|verdict| verdict.capsule != capsules);
    }

    fn step(&mut self, context: &Context) {
        let inputs = self.game.next_inputs();
        let has_clicks = self.round.mode().clicks;
        let chooses = inputs[self.seat].click.is_some() || inputs[self.seat].buttons.has(!Buttons::DIRECTIONS);
        if has_clicks && chooses && !self.own_game().held().has(!Buttons::DIRECTIONS) {
            self.undo_points.add(&self.round, self.own_game().capsules());
        }
        if let Err(error) = self.round.step(&inputs) {
            self.phase = PracticePhase::Failed(error.to_string());
        }
        self.game.observe(self.round.games());
        let game = &self.game.games()[self.seat];
        if game.events.iter().any(|event| matches!(event, Event::Lock(_) | Event::Action(_))) {
            self.verdict = None;
        }
        // The game goes on without a verdict if the expert fails.
        if let Ok(Some(verdict)) = self.judge.observe(self.round.frame(), &Vec::from_iter(self.game.games())) {
            self.verdict = Some(verdict);
        }
        if let Purpose::Drills(sitting) = &mut self.purpose {
            if game.events.iter().any(|event| matches!(event, Event::Settle(_) | Event::Clear | Event::TopOut)) {
                let is_solved = is_good(self.verdict.as_ref());
                sitting.note_try(is_solved, context);
                self.phase =
                    PracticePhase::Answered { frames_left: if is_solved { SOLVED_FRAMES } else { MISSED_FRAMES } };
            }
        } else if !has_clicks && game.phase() == Phase::Control && !self.undo_points.has_capsule(game.capsules()) {
            self.undo_points.add(&self.round, game.capsules());
        }
    }

    fn next_drill(&mut self, context: &Context) -> Option<Response> {
        let Purpose::Drills(mut sitting) = std::mem::replace(&mut self.purpose, Purpose::TryIt) else { return None };
        sitting.advance();
        let next = PracticeScreen::current_drill(sitting, context);
        Some(next.map_or(Response::Back, |next| Response::Replace(Route::screen(next), Vec::new())))
    }

    /// Starts the room again with a pasted picture, or with the bottle and capsules of a puzzle's code.
    fn paste(&self, text: &str, context: &Context) -> Result<Route, String> {
        let Purpose::Room(setup) = &self.purpose else { return Err("only the practice room takes a bottle".into()) };
        let bottle = match code::read(text) {
            Ok(puzzle) => {
                format!("{} + {}", one_line_picture(&puzzle.bottle), Color::spell(puzzle.capsules.as_flattened()))
            }
            Err(why) if code::looks_like_code(text.trim()) => return Err(format!("cannot read the code: {why}")),
            Err(_) if text.trim().is_empty() => return Err("the clipboard is empty".into()),
            Err(_) => text.into(),
        };
        let mut setup = Setup::clone(setup);
        setup.settings.retain(|setting| setting.key != "bottle");
        setup.settings.push(Setting { seat: None, key: "bottle".into(), value: OptionValue::Text(bottle) });
        PracticeScreen::room(setup, context).map(Route::screen).map_err(|failure| failure.summary())
    }

    /// Returns true for a key or a click that the game has a use for.
    fn is_move(&self, event: InputEvent) -> bool {
        match event {
            InputEvent::Press(key) => self.game.uses(key),
            InputEvent::Click(x, y) | InputEvent::RightClick(x, y) => self.game.cell_at(x, y).is_some(),
            _ => false,
        }
    }

    fn coach_line(&self) -> (String, Argb) {
        let Some(verdict) = &self.verdict else {
            let is_drill = matches!(self.purpose, Purpose::Drills(_));
            let task = "Find the best place for this capsule. Any move that is about as good counts.";
            return (if is_drill { task } else { "" }.into(), Argb::CREAM);
        };
        let (text, color) = verdicts::describe(verdict);
        match (&self.purpose, &verdict.fault) {
            (Purpose::Drills(_), Some(fault)) => (format!("Try again. {}", fault.reason.sentence), color),
            (Purpose::Drills(_), None) => (format!("Solved. {text}"), color),
            _ => (text, color),
        }
    }

    /// Not every layout has a card of keys, so the strip names those that only this screen has.
    fn reminder(&self) -> String {
        let is_own = |meaning: &str| ["Undo", "Next", "Back"].contains(&meaning);
        let keys = self.game.help().brief.iter().filter(|(_, meaning)| is_own(meaning) && !self.game.uses_touch());
        let mut parts = Vec::from_iter(keys.map(|(key, meaning)| format!("{key}: {meaning}")));
        if matches!(self.phase, PracticePhase::Waiting) {
            parts.insert(0, "Move to start".into());
        }
        if matches!(self.purpose, Purpose::Room(_)) && !self.game.uses_touch() {
            parts.push("Ctrl+V: Paste".into());
        }
        parts.join(" · ")
    }
}

fn is_good(verdict: Option<&ReviewedMove>) -> bool {
    verdict.is_some_and(|verdict| verdict.fault.is_none())
}

/// Starts a game of the practice mode, with its first capsule under control.
fn start(setup: &Setup, context: &Context) -> Result<PracticeGame, Failure> {
    let mut setup = setup.clone();
    setup.handling[0] = context.settings.handling;
    setup.attended[0] = true;
    let judge = MoveJudge::new(&Round::start(&setup, &context.library.muted())?, 0)?;
    let mut round = Rewindable::start(&setup, &context.library)?;
    round.step(&[])?;
    let (players, media) = (vec![Player::Human], context.media().clone());
    Ok(PracticeGame { round, judge, players, names: Vec::new(), seat: 0, verdict: None, media })
}

impl Screen for PracticeScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if matches!(event, InputEvent::Press(key) if self.game.is_extra_key(key)) {
            if matches!(self.purpose, Purpose::Drills(_)) {
                return self.next_drill(context);
            }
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
        match (update, &mut self.phase) {
            (Update::Frame, PracticePhase::Running) if !self.round.over() => {
                let is_due = self.speed.is_step_due(context.settings.game_speed);
                if is_due {
                    self.step(context);
                }
            }
            (Update::Frame, PracticePhase::Answered { frames_left: 0 }) if is_good(self.verdict.as_ref()) => {
                return self.next_drill(context);
            }
            (Update::Frame, PracticePhase::Answered { frames_left: 0 }) => self.undo(),
            (Update::Frame, phase) => {
                if let PracticePhase::Answered { frames_left } = phase {
                    *frames_left -= 1;
                }
                self.game.view.idle();
            }
            (Update::Pasted(text), _) => {
                let room = self.paste(text, context);
                let news = room.as_ref().map_or_else(|why| format!("{NOT_A_BOTTLE}: {why}"), |_| "Pasted.".into());
                let outdated = context.notices.shown().filter(|shown| shown.starts_with(NOT_A_BOTTLE));
                context.notices.flash(&news, &outdated.unwrap_or_default());
                return Some(Response::Replace(room.ok()?, Vec::new()));
            }
            (Update::Resized, _) => self.place(context.format),
            (Update::SettingsChanged, _) => self.game.follow_settings(context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let game = self.own_game();
        let is_in_play = |verdict: &&ReviewedMove| verdict.capsule == game.capsules() && game.phase() == Phase::Control;
        let advice = self.verdict.as_ref().filter(is_in_play).filter(|verdict| verdict.fault.is_some());
        let marks = advice.map(verdicts::marks).unwrap_or_default();
        let title = match &self.purpose {
            Purpose::TryIt => "Try it".into(),
            Purpose::Room(_) => "Practice".into(),
            Purpose::Drills(sitting) => sitting.title(),
        };
        let mut scene = Scene {
            hint: advice.map(|verdict| (self.seat, verdict.better)),
            marks: advice.map(|_| (self.seat, &marks[..])),
            title: &title,
            ..self.game.scene(context.look())
        };
        // The ghost would often hide the marks, so it waits for the first move.
        scene.ghost &= advice.is_none() || !matches!(self.phase, PracticePhase::Waiting);
        self.game.view.draw(&scene, &self.media.art, surface);
        let (text, color) = self.coach_line();
        if self.game.area.is_some() || !text.is_empty() || matches!(self.phase, PracticePhase::Waiting) {
            let strip = PracticeScreen::strip(surface.format());
            surface.mark_hidden(strip);
            surface.fill(strip, Argb::INK);
            let room = strip.inset(4, 1);
            let used = surface.paragraph(&text, room, TextStyle::new(color).centered());
            let style = TextStyle::new(Argb::MUTED).centered().may_shorten();
            surface.paragraph(&self.reminder(), room.row(used, room.height - used), style);
        }
        if let PracticePhase::Failed(error) = &self.phase {
            widgets::error_panel(surface, "The script failed", &context.without_page_paths(error));
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let moving = matches!(self.phase, PracticePhase::Running | PracticePhase::Answered { .. });
        let music = match moving {
            _ if self.round.over() => Music::Stopped,
            true => self.game.tune(),
            false => Music::Paused,
        };
        ScreenState {
            moving,
            fits_any_format: self.game.view.fits_any_format(),
            own_keys: OwnKeys::Steering(&self.game),
            takes_paste: matches!(self.purpose, Purpose::Room(_)),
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
