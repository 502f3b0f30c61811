//! What the play screen does with the debugger's keys, a saved script and an editor's debugger.

use std::time::{Duration, Instant};

use super::error_report::ErrorReport;
use super::overlay::{self, Command, Facts, Pane};
use super::session::PlayPhase;
use super::storage::is_edited;
use super::time_travel::Motion;
use super::{Play, scenario_file};
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::{Context, Repeats};
use crate::debug::{GameLink, Tape};
use crate::engine::FRAMES_PER_SECOND;
use crate::render::{Surface, widgets};
use crate::round::{ConsoleEdit, InputLog, Playable, Round};
use crate::script::Player;

/// A window without the focus gets only polls, so a poll may work for this many time budgets.
const BUDGETS_PER_POLL: u32 = 3;
/// Two frames may be played right after each other, so the second waits this long for an editor's debugger.
const EDITOR_WAIT: Duration = Duration::from_millis(4);
/// A click this near the top is on the status, unless it is near a corner, where a Pause button may be.
const STATUS_HEIGHT: i32 = 64;
const CORNER_WIDTH: i32 = 56;
const SEEK_KEYS: &[&str] = &["F7", "F8", "PageUp", "PageDown"];
const OVERLAY_KEYS: &[&str] = &["F7", "F8", "PageUp", "PageDown", "Up", "Down", "Left", "Right", "Backspace"];
const EDIT_WARNING: &str = "This game now sets no record and has no replay, not even for --record.";

/// Returns true if the editor's debugger is ready for another frame.
pub fn has_caught_up(debugger: &GameLink) -> bool {
    let began = Instant::now();
    while debugger.is_behind() && debugger.stopped_at().is_none() && began.elapsed() < EDITOR_WAIT {
        std::thread::sleep(EDITOR_WAIT / 40);
    }
    !debugger.is_behind()
}

impl Play {
    fn live_round(&self) -> Option<&Round> {
        self.session.as_ref().ok().filter(|_| self.reload_failure.is_none()).map(|session| session.round())
    }

    pub(super) fn can_travel(&self) -> bool {
        self.live_round().is_some()
    }

    pub(super) fn shows_past(&self) -> bool {
        self.live_round().is_some_and(|round| self.travel.frame_on_show(round) < round.frame())
    }

    /// Returns true if the game is drawn without the menu or the error of its phase.
    pub(super) fn hides_menus(&self) -> bool {
        let is_stopped_in_editor = self.can_travel() && self.travel.editor_frame().is_some();
        self.shows_past() || is_stopped_in_editor || (self.shows_overlay() && self.failure().is_some())
    }

    /// An open overlay gives way to a menu.
    pub(super) fn shows_overlay(&self) -> bool {
        let has_menu = self.phase().is_some_and(|phase| !phase.is_uncovered()) && self.failure().is_none();
        self.overlay.is_open
            && self.can_travel()
            && (!has_menu || self.shows_past() || self.travel.editor_frame().is_some())
    }

    pub(super) fn shows_error_screen(&self) -> bool {
        self.failure().is_some() && !self.hides_menus()
    }

    pub(super) fn is_typing(&self) -> bool {
        self.shows_overlay() && self.overlay.has_keys && self.overlay.pane == Pane::Console
    }

    fn is_game_key(&self, key: Key) -> bool {
        self.session.as_ref().is_ok_and(|session| session.game.uses(key))
    }

    pub(super) fn repeats(&self) -> Repeats {
        if self.shows_error_screen() || (self.shows_overlay() && self.overlay.has_keys) {
            Repeats::Keys(OVERLAY_KEYS)
        } else if self.shows_overlay() && !SEEK_KEYS.iter().any(|&key| self.is_game_key(Key(key))) {
            Repeats::Keys(SEEK_KEYS)
        } else {
            Repeats::Nothing
        }
    }

    /// Returns true if the event was for the debugger.
    pub(super) fn debug(&mut self, event: InputEvent, context: &mut Context) -> bool {
        if self.shows_error_screen() && self.error_report.as_mut().is_some_and(|report| report.handle(event)) {
            return true;
        }
        let key = if let InputEvent::Press(key) = event { Some(key) } else { None };
        let overlay_has_keys = self.shows_overlay() && self.overlay.has_keys;
        let is_for_game = !overlay_has_keys && key.is_some_and(|key| self.is_game_key(key));
        if !is_for_game
            && self.shows_overlay()
            && let Some(command) = self.overlay.handle(event)
        {
            self.run(command, context);
            return true;
        }
        if let Some(key) = key
            && !is_for_game
            && (self.press_debug_key(key, context) || overlay_has_keys)
        {
            return true;
        }
        let is_click_on_cell = matches!((event, self.live_round(), &self.session),
            (InputEvent::Click(x, y) | InputEvent::RightClick(x, y), Some(round), Ok(session))
                if round.mode().clicks && session.game.cell_at(x, y).is_some());
        let is_uncovered = self.shows_past() || self.phase().is_some_and(PlayPhase::is_uncovered);
        if self.travel.motion == Motion::Waiting && is_uncovered && (is_for_game || is_click_on_cell) {
            self.go_on(context);
        }
        // The phase belongs to the newest frame, so its menu takes nothing while an earlier one is on show.
        let is_hidden = self.shows_past() && self.travel.editor_frame().is_none();
        match (event, &mut self.session) {
            (InputEvent::Release(_), Ok(session)) if is_hidden => session.game.handle(event),
            _ if is_hidden && !is_for_game && event.intent() == Some(Intent::Back) => {
                self.seek(self.live_round().map_or(0, Round::frame), context);
            }
            // A click beside the overlay must not restart a game that has failed.
            (InputEvent::Click(..), _) => return is_hidden || (self.shows_overlay() && self.failure().is_some()),
            _ => return is_hidden,
        }
        true
    }

    /// Returns false if the key means nothing now.
    fn press_debug_key(&mut self, key: Key, context: &mut Context) -> bool {
        if key.0 == "F5" {
            self.restart(context);
            return true;
        }
        let Some(round) = self.live_round() else { return false };
        let frame = self.travel.frame_on_show(round);
        let last_frame = self.travel.last_frame(round);
        let is_debugging = self.overlay.is_open || self.travel.motion != Motion::Running || self.failure().is_some();
        match key.0 {
            "F3" if self.overlay.is_open => self.close_overlay(context),
            "F3" => self.overlay.open(self.failure().is_some()),
            _ if !is_debugging => return false,
            "F6" if self.travel.motion == Motion::Running => self.freeze(context),
            "F6" => {
                self.resume_from_pause(context);
                self.go_on(context);
            }
            "F7" if frame == last_frame => self.play_one_frame(context),
            "F7" => self.freeze_at(frame + 1, context),
            "F8" => self.freeze_at(frame.saturating_sub(1), context),
            "F9" => self.write_scenario(context),
            _ if !self.shows_overlay() => return false,
            "PageUp" => self.freeze_at(frame.saturating_sub(FRAMES_PER_SECOND), context),
            "PageDown" => self.freeze_at(frame + FRAMES_PER_SECOND, context),
            "Home" => self.freeze_at(0, context),
            "End" => self.freeze_at(last_frame, context),
            _ => return false,
        }
        true
    }

    fn run(&mut self, command: Command, context: &Context) {
        match command {
            Command::Nothing => {}
            Command::Seek(frame) => self.freeze_at(frame, context),
            Command::Freeze => self.freeze(context),
            Command::Evaluate => {
                self.travel.prepare_timeline();
                self.catch_up(context, context.time_budget());
            }
        }
    }

    fn close_overlay(&mut self, context: &Context) {
        self.overlay.close();
        if self.travel.motion != Motion::Frozen {
            return;
        }
        self.travel.motion = Motion::Waiting;
        // Going on drops the later frames, so that takes a key of its own.
        if self.live_round().is_some_and(|round| self.travel.frame_on_show(round) == self.travel.last_frame(round)) {
            self.go_on(context);
        }
    }

    fn resume_from_pause(&mut self, context: &Context) {
        if let Ok(session) = &mut self.session
            && matches!(session.phase, PlayPhase::Paused(_))
        {
            session.resume(context);
        }
    }

    fn freeze(&mut self, context: &Context) {
        self.overlay.is_open = true;
        self.travel.motion = Motion::Frozen;
        self.resume_from_pause(context);
        if let Ok(session) = &mut self.session {
            session.freeze();
        }
    }

    fn freeze_at(&mut self, frame: u32, context: &Context) {
        self.freeze(context);
        self.seek(frame, context);
    }

    fn seek(&mut self, frame: u32, context: &Context) {
        if let Ok(session) = &self.session {
            self.travel.seek(frame, session.round());
            self.catch_up(context, context.time_budget());
        }
    }

    fn play_one_frame(&mut self, context: &mut Context) {
        self.freeze(context);
        if !self.travel.is_busy() && matches!(self.phase(), Some(PlayPhase::Running)) {
            self.travel.drop_future();
            self.advance(context);
        }
    }

    /// Lets the game run from the frame on show. The frames after it are dropped.
    pub(super) fn go_on(&mut self, context: &Context) {
        let Some(round) = self.live_round() else { return };
        if self.travel.is_busy() || (self.failure().is_some() && !self.shows_past()) {
            return;
        }
        if self.shows_past() {
            let tape = self.travel.to_branch(round);
            self.replay(&tape, tape.log.frames(), Motion::Running, context);
        } else {
            // The results of a game that now ends earlier are only looked at, so the next save needs the whole tape.
            if !round.over() {
                self.travel.drop_future();
            }
            self.travel.motion = Motion::Running;
        }
        self.overlay.has_keys = false;
    }

    fn reload(&mut self, context: &Context) {
        self.overlay.has_keys = false;
        let Ok(session) = &self.session else { return self.restart(context) };
        let (tape, frame) = self.travel.to_reload(session.round());
        if tape.log.frames() == 0 {
            self.restart(context);
        } else {
            self.replay(&tape, frame, Motion::Waiting, context);
        }
    }

    /// Starts a new round with the scripts as they are now, and plays a tape into it up to `frame`.
    fn replay(&mut self, tape: &Tape, frame: u32, motion: Motion, context: &Context) {
        let Ok(session) = &mut self.session else { return };
        self.error_report = None;
        self.is_new_to_editor = true;
        match self.starter.start_again(context) {
            Ok((round, journal)) => {
                self.reload_failure = None;
                self.travel.motion = motion;
                self.travel.replay(tape, frame, &round);
                session.replace_round(round, journal, context);
                self.load_assets(context);
                self.catch_up(context, context.time_budget());
            }
            Err(failure) => {
                self.reload_failure = Some(failure);
                if let Some(debugger) = &context.debugger {
                    debugger.begin_game(&self.starter.setup, InputLog::default());
                }
            }
        }
    }

    /// Works for about `budget` towards the frame that is to be shown.
    pub(super) fn catch_up(&mut self, context: &Context, budget: Duration) {
        let Ok(session) = &mut self.session else { return };
        let frame_before = session.round().frame();
        if let Err(failure) = self.travel.work(session, budget) {
            context.notify(format_args!("that frame cannot be shown: {}", failure.summary()));
        }
        if let Some(debugger) = &context.debugger
            && self.reload_failure.is_none()
        {
            let round = session.round();
            match self.is_new_to_editor {
                false if round.frame() != frame_before => debugger.frame_played(round),
                true if !self.travel.is_busy() => {
                    debugger.begin_game(&self.starter.setup, Tape::of(round).log);
                    self.is_new_to_editor = false;
                }
                _ => {}
            }
        }
        if !self.travel.is_busy()
            && let Some(code) = self.overlay.console.take_entered()
        {
            self.evaluate(code, context);
        }
    }

    fn evaluate(&mut self, code: String, context: &Context) {
        let Ok(session) = &self.session else { return };
        let round = session.round();
        let seat = self.overlay.seat;
        let console = &mut self.overlay.console;
        let reply = match self.travel.rewindable(round).map(|past| past.try_code(seat, &code)) {
            Some(Ok(reply)) => reply,
            Some(Err(error)) => return console.warn(&error.summary()),
            None => return console.warn("This frame cannot be played again. Step back, and try there."),
        };
        console.show_reply(&reply);
        if !reply.changes_game {
            return;
        }
        let frame = self.travel.frame_on_show(round);
        if reply.failed {
            return console.warn("The code failed, so its changes were undone.");
        }
        if frame == round.frame() && (round.over() || round.error().is_some()) {
            return console.warn("The game has stopped on this frame, so the change was undone. Step back first.");
        }
        if !is_edited(round) {
            console.warn(EDIT_WARNING);
        }
        let mut tape = self.travel.to_branch(round);
        tape.log.edits.push(ConsoleEdit { frame, seat, code });
        self.replay(&tape, frame, Motion::Frozen, context);
    }

    fn write_scenario(&mut self, context: &Context) {
        let Ok(session) = &self.session else { return };
        if self.travel.is_busy() {
            return context.notices.flash("Wait until the frame is on show, and try again.", "");
        }
        let round = session.round();
        let mut log = Tape::of(round).log;
        let hash = if self.shows_past() {
            log.truncate(self.travel.frame_on_show(round));
            self.travel.rewindable(round).map(|past| past.hash_text())
        } else {
            round.error().is_none().then(|| round.hash_text())
        };
        let last = session.game.games().first().zip(hash);
        let notice = match scenario_file::write(&self.starter.setup, round, &log, last, &context.library) {
            Ok(path) => format!("Wrote the scenario {}", path.display()),
            Err(why) => format!("No scenario was written: {why}"),
        };
        context.notices.add_at_once(&notice);
    }

    /// Returns true if the editor's debugger has stopped, gone on or moved to another frame.
    pub(super) fn follow_editor(&mut self, context: &Context) -> bool {
        let Some(debugger) = &context.debugger else { return false };
        self.session.is_ok() && self.travel.set_editor_frame(debugger.stopped_at())
    }

    /// Returns true if the picture has changed.
    pub(super) fn poll_debugger(&mut self, context: &Context) -> bool {
        let mut has_changed = self.follow_editor(context);
        if self.starter.scripts_changed() {
            self.reload(context);
            has_changed = true;
        }
        if self.travel.is_busy() {
            self.catch_up(context, context.time_budget().saturating_mul(BUDGETS_PER_POLL));
            has_changed = true;
        }
        has_changed |= self.error_report.as_mut().is_some_and(|report| report.poll(Duration::ZERO));
        if has_changed {
            self.refresh_debugger(context);
        }
        has_changed
    }

    /// Call this after anything that may have changed the game or the frame on show.
    pub(super) fn refresh_debugger(&mut self, context: &Context) {
        if self.error_report.is_none()
            && let Some(failure) = self.failure()
        {
            self.error_report = Some(ErrorReport::new(failure, &self.starter.setup, self.live_round(), context));
            if self.overlay.is_open {
                self.overlay.open(true);
            }
        }
        let is_shown = self.shows_overlay();
        let is_past = self.shows_past();
        let Ok(session) = &mut self.session else { return };
        session.game.area = is_shown.then_some(overlay::GAME_AREA);
        if !is_shown {
            return;
        }
        let round = session.round();
        let facts = Facts {
            frame: self.travel.frame_on_show(round),
            last_frame: self.travel.last_frame(round),
            seats: round.seats(),
            journal: &session.journal,
            error: self.error_report.as_ref().map(ErrorReport::lines),
        };
        self.overlay.refresh(&facts, |seat, open| match self.travel.rewindable(round) {
            Some(past) if is_past => past.variables(seat, open),
            None if is_past => Vec::new(),
            _ => round.variables(seat, open),
        });
    }

    /// Says why the game stands still, and what to do about it.
    fn status(&self) -> Option<String> {
        let session = self.session.as_ref().ok()?;
        let round = session.round();
        let frame = self.travel.frame_on_show(round);
        let has_failed = self.failure().is_some() && !self.shows_past();
        let has_people = !session.game.help().people.is_empty();
        Some(match self.travel.unreached_frame(round) {
            _ if self.reload_failure.is_some() => {
                format!("Save the script to play up to frame {} again.", self.travel.to_reload(round).1)
            }
            _ if self.travel.editor_frame().is_some() => format!("The editor's debugger has stopped in frame {frame}."),
            Some(wanted) if self.travel.is_busy() => format!("Playing the inputs again: frame {frame} of {wanted}."),
            Some(wanted) if self.travel.motion != Motion::Running => {
                let verb = if has_failed { "fails" } else { "ends" };
                format!("The game now {verb} at frame {frame}. The next save plays up to frame {wanted} again.")
            }
            _ if has_failed && round.bot_error().is_some() && round.players().iter().any(Player::is_program) => {
                format!("The game failed at frame {frame}. F5 starts it and its programs again.")
            }
            _ if has_failed => format!("The game failed at frame {frame}. Save the script to play that frame again."),
            _ if self.travel.motion == Motion::Waiting && !self.hides_menus() && !session.phase.is_uncovered() => {
                return None;
            }
            _ if self.travel.motion == Motion::Waiting && has_people => {
                format!("Paused at frame {frame}. Any game key or F6 goes on, and F5 restarts.")
            }
            _ if self.travel.motion == Motion::Waiting => {
                format!("Paused at frame {frame}. F6 goes on, and F5 restarts.")
            }
            _ if self.shows_past() => "F6 goes on from here, and drops the later frames.".into(),
            _ if self.overlay.is_open && !self.shows_overlay() => "F6 shows the debugger, and F3 closes it.".into(),
            _ => return None,
        })
    }

    /// A click on the status goes on, for those who have no keyboard.
    pub(super) fn is_on_status(&self, x: i32, y: i32) -> bool {
        let is_uncovered = self.shows_past() || self.phase().is_some_and(PlayPhase::is_uncovered);
        let Ok(session) = &self.session else { return false };
        let status = session.game.format().bounds().inset(CORNER_WIDTH, 0).row(0, STATUS_HEIGHT);
        let is_on_cell = session.round().mode().clicks && session.game.cell_at(x, y).is_some();
        self.travel.motion == Motion::Waiting && is_uncovered && status.contains(x, y) && !is_on_cell
    }

    pub(super) fn draw_debugger(&self, surface: &mut Surface, context: &Context) {
        let status = self.status();
        match (&self.error_report, &self.session) {
            (Some(report), _) if self.shows_error_screen() => {
                report.draw(surface, status.as_deref().unwrap_or("The game starts when you save the script."), context);
            }
            (_, Ok(session)) if self.shows_overlay() => {
                let phases = Vec::from_iter(session.game.games().iter().map(|game| game.phase().name()));
                let details = format!("Seed {}, {}", session.round().setup().seed, phases.join(" "));
                self.overlay.draw(surface, self.travel.motion != Motion::Running, &details, status.as_deref());
            }
            _ => {
                if let Some(status) = status {
                    widgets::toast(surface, &status);
                }
            }
        }
    }
}
