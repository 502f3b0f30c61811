//! One round as people play it: the wait before it, its frames, and the moments after.

use std::sync::Arc;

use crate::app::game::autosave::Autosave;
use crate::app::game::hints::Hints;
use crate::app::game::recorder::Placing;
use crate::app::game::round_view::{Look, RoundView, Trimmings};
use crate::app::game::standings::Standings;
use crate::app::input::{Controls, Event, Help, Key};
use crate::app::screens::scores;
use crate::app::sound::{Cue, Music};
use crate::app::ui::Context;
use crate::engine::{Buttons, FRAMES_PER_SECOND, Spin};
use crate::lua::ScriptError;
use crate::render::{Art, Surface};
use crate::replay::Replay;
use crate::round::Round;

const SAVE_INTERVAL: u32 = 10 * FRAMES_PER_SECOND;
/// Frames for each of the three numbers that are counted down after a pause.
const BEAT: u32 = 20;
pub const COUNTDOWN: u32 = 3 * BEAT;
const GIVES_UP: &str = "With help, this game sets no record. Nor does this seed, if you restart.";

pub struct Session {
    view: RoundView,
    controls: Controls,
    look: Look,
    help: Help,
    hint_keys: Vec<Key>,
    hints: Option<Hints>,
    pointer: Option<(i32, i32)>,
    /// Frames until the first step.
    ready: u32,
    /// Frames until play goes on after a pause.
    countdown: u32,
    frames_over: u32,
    /// `None` once the game has ended.
    pub autosave: Option<Autosave>,
    /// The debugger has stopped the game's clock.
    debugged: bool,
    standings: Standings,
    /// What they add to the card of results.
    standing_rows: Vec<(String, String)>,
    pub placing: Option<Placing>,
}

impl Session {
    pub fn new(round: Round, mut autosave: Autosave, context: &Context) -> Session {
        let controls = Controls::new(&round, &context.settings, &context.caps);
        let (help, hints) = (controls.help(&round, context.pads_in_hand), Hints::offered(&round, &controls));
        let ready = round.games().iter().map(|game| game.rules.ready_delay as u32).max().filter(|_| round.frame() == 0);
        autosave.assisted |= context.assisted.contains(&round.mode().id, round.setup().seed);
        if autosave.assisted && scores::table(&round, context).is_some() {
            context.notices.flash("You have had help with this seed, so it sets no record.", GIVES_UP);
        }
        let mut session = Session {
            standings: Standings::before(&round, context),
            standing_rows: Vec::new(),
            placing: None,
            debugged: false,
            view: RoundView::new(round),
            controls,
            look: Look::default(),
            help,
            hint_keys: Vec::new(),
            hints,
            pointer: None,
            ready: ready.unwrap_or(0),
            countdown: 0,
            frames_over: 0,
            autosave: Some(autosave),
        };
        session.adopt(context);
        session.forget_presses(&context.held);
        session
    }

    pub fn adopt(&mut self, Context { settings, pads_in_hand, caps, .. }: &Context) {
        self.controls.adopt(self.view.round(), settings, caps);
        self.look = Look::of(settings);
        self.view.call_people(&settings.names);
        self.autosave.iter_mut().for_each(|autosave| autosave.names = settings.names.to_vec());
        self.help = self.controls.help(self.view.round(), *pads_in_hand);
        if self.hints.is_some() {
            self.hint_keys = self.controls.unused(caps.marked(Hints::LETTER));
            self.help.add(&self.hint_keys, "Hint", caps);
        }
    }

    pub fn race(&mut self, replay: &Replay) -> Result<(), String> {
        self.standings.raced = Some(replay.summary.clone());
        self.view.race(replay).map_err(|failure| format!("that game cannot be raced: {}", failure.summary()))
    }

    pub fn uses(&self, key: Key) -> bool {
        self.controls.uses(key, self.round())
    }

    pub fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.view
            .key_at(&self.help.brief, self.standings.knows_keys(self.round()), x, y)
            .and_then(|(line, place)| self.help.key(line, place))
    }

    pub fn round(&self) -> &Round {
        self.view.round()
    }

    pub fn music(&self, paused: bool) -> Music {
        self.view.music(paused)
    }

    pub fn cues(&mut self) -> Vec<Cue> {
        self.view.listener.take()
    }

    pub fn help(&self) -> &Help {
        &self.help
    }

    pub fn frames_over(&self) -> u32 {
        self.frames_over
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Press(key)
                if self.hint_keys.contains(&key)
                    && let Some(hints) = &mut self.hints =>
            {
                hints.ask(self.view.round())
            }
            Event::Press(key) => self.controls.press(key, self.view.round()),
            Event::Release(key) => self.controls.release(key),
            Event::Point(pointer) => self.pointer = pointer,
            Event::Click(x, y) => self.click(x, y, Spin::CounterClockwise),
            Event::RightClick(x, y) => self.click(x, y, Spin::Clockwise),
            Event::Type(_) | Event::Unclick | Event::Scroll(_) | Event::Interrupt => {}
        }
    }

    fn click(&mut self, x: i32, y: i32, spin: Spin) {
        if let Some((seat, x, y)) = self.view.cell_at(x, y) {
            self.controls.click(seat, x, y, spin);
        }
    }

    fn meanings(&self) -> Vec<Vec<(Buttons, String)>> {
        self.round().games().iter().map(|game| game.display.meanings.clone()).collect()
    }

    /// Help gives up the record, for good.
    pub fn note_help(&mut self, context: &mut Context) {
        let round = self.view.round();
        let helped = self.debugged || self.hints.as_ref().is_some_and(Hints::used) || round.game(0).assisted;
        if let Some(autosave) = self.autosave.as_mut().filter(|autosave| helped && !autosave.assisted) {
            autosave.assisted = true;
            if scores::table(round, context).is_some() {
                context.notices.flash(GIVES_UP, "");
                let noted = context.assisted.add(&round.mode().id, round.setup().seed);
                noted.unwrap_or_else(|why| context.notify(why));
            }
        }
    }

    pub fn forget_presses(&mut self, held: &[Key]) {
        self.controls.resume(held, self.view.round());
        self.pointer = None;
    }

    pub fn save(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.save(self.view.round());
        }
    }

    /// Gives the game what other games have saved meanwhile.
    fn refresh_saved(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.refresh(self.view.round_mut());
        }
    }

    pub fn resume(&mut self, held: &[Key]) {
        self.forget_presses(held);
        self.refresh_saved();
        (self.ready, self.countdown) = (0, COUNTDOWN);
    }

    /// The debugger has frozen the game, which from now on waits for nothing else.
    pub fn freeze(&mut self) {
        (self.ready, self.countdown, self.debugged) = (0, 0, true);
    }

    pub fn tick(&mut self, context: &mut Context) -> Result<(), ScriptError> {
        if self.round().over() {
            self.frames_over = self.frames_over.saturating_add(1);
        } else if self.ready > 0 || self.countdown > 0 {
            (self.ready, self.countdown) = (self.ready.saturating_sub(1), self.countdown.saturating_sub(1));
            self.controls.stand_by(self.view.round());
        } else {
            let inputs = self.controls.next_frame(&self.view.round().games());
            let meanings = self.meanings();
            let stepped = self.view.step(&inputs);
            if meanings != self.meanings() {
                self.adopt(context);
            }
            self.hints.iter_mut().for_each(|hints| hints.follow(self.view.round()));
            self.note_help(context);
            if stepped.is_err() || self.round().over() {
                self.end();
                self.standing_rows = self.standings.rows(self.round(), context);
            } else if self.round().frame().is_multiple_of(SAVE_INTERVAL)
                && let Some(autosave) = &mut self.autosave
            {
                autosave.save_in_passing(self.view.round_mut());
            }
            return stepped;
        }
        self.view.idle();
        Ok(())
    }

    /// Keeps the game, which cannot then be continued.
    pub fn end(&mut self) {
        if let Some(autosave) = self.autosave.take() {
            self.placing = autosave.end(self.round());
        }
    }

    pub fn draw(&mut self, surface: &mut Surface, covered: bool, art: &Arc<Art>) {
        self.view.use_art(art);
        let cell = self.pointer.filter(|_| self.round().mode().clicks).and_then(|(x, y)| self.view.cell_at(x, y));
        let hover = cell.filter(|&(seat, ..)| self.controls.is_person(seat));
        let hint = self.hints.as_ref().and_then(|hints| hints.shown(self.view.round()));
        let best = self.standings.best();
        let trimmings = Trimmings {
            keys: &self.help.brief,
            hover,
            ready: (self.ready + self.countdown > 0 && !covered).then(|| self.countdown.div_ceil(BEAT)),
            covered,
            results: self.frames_over >= super::RESULTS_DELAY,
            hint,
            showcase: None,
            best: best.as_deref(),
            standings: &self.standing_rows,
            buttons: &self.help.buttons,
            knows_keys: self.standings.knows_keys(self.view.round()),
            look: self.look,
        };
        self.view.draw(surface, trimmings);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(autosave) = self.autosave.take() {
            autosave.leave(self.round());
        }
    }
}
