//! One round as people play it: the wait before it, its frames, and the moments after.

use super::hints::Hints;
use super::recorder::{Placing, Recorder};
use crate::app::input::{Controls, Event, Help, Key};
use crate::app::screens::{Context, scores};
use crate::app::sound::{Cue, Music};
use crate::app::stand::{Look, Stand, Trimmings};
use crate::render::Surface;
use crate::round::Round;
use crate::script::ScriptError;
use crate::store::Layouts;

pub struct Session {
    stand: Stand,
    controls: Controls,
    /// What `controls` was made from.
    layouts: Layouts,
    look: Look,
    help: Help,
    hint_keys: Vec<Key>,
    hints: Option<Hints>,
    pointer: Option<(i32, i32)>,
    /// Frames until the first step.
    ready: i32,
    frames_over: u32,
    /// `None` once the replay is kept.
    recorder: Option<Recorder>,
    /// The debugger has moved the game a frame at a time.
    stepped: bool,
    best: Option<String>,
    pub placing: Option<Placing>,
}

impl Session {
    pub fn new(round: Round, recorder: Recorder, context: &Context) -> Session {
        let layouts = context.settings.layouts.clone();
        let controls = Controls::new(&round, &layouts);
        let (help, hints) = (controls.help(&round, context.pads_in_hand), Hints::offered(&round, &controls));
        let ready = round.games().iter().map(|game| game.rules.ready_delay).max().unwrap_or(0);
        let mut session = Session {
            best: scores::best(&round, context),
            placing: None,
            stepped: false,
            stand: Stand::new(round),
            controls,
            layouts,
            look: Look::default(),
            help,
            hint_keys: Vec::new(),
            hints,
            pointer: None,
            ready,
            frames_over: 0,
            recorder: Some(recorder),
        };
        session.adopt(context);
        session.resume(&context.held);
        session
    }

    pub fn adopt(&mut self, Context { settings, pads_in_hand, .. }: &Context) {
        if self.layouts != settings.layouts {
            self.layouts = settings.layouts.clone();
            self.controls = Controls::new(self.stand.round(), &self.layouts);
        }
        self.look = Look::of(settings);
        self.help = self.controls.help(self.stand.round(), *pads_in_hand);
        if self.hints.is_some() {
            self.hint_keys = self.controls.unused(Hints::KEY);
            self.help.add(&self.hint_keys, "Hint");
        }
    }

    pub fn uses(&self, key: Key) -> bool {
        self.controls.uses(key)
    }

    pub fn round(&self) -> &Round {
        self.stand.round()
    }

    pub fn music(&self, paused: bool) -> Music {
        self.stand.music(paused)
    }

    pub fn cues(&mut self) -> Vec<Cue> {
        self.stand.listener.take()
    }

    pub fn help(&self) -> &Help {
        &self.help
    }

    pub fn frames_over(&self) -> u32 {
        self.frames_over
    }

    pub fn handle(&mut self, event: Event, held: &[Key]) {
        match event {
            Event::Press(key)
                if self.hint_keys.contains(&key)
                    && let Some(hints) = &mut self.hints =>
            {
                hints.ask(self.stand.round())
            }
            Event::Press(key) | Event::Release(key) => self.controls.key(key, held),
            Event::Point(pointer) => self.pointer = pointer,
            Event::Click(x, y) => {
                if let Some((seat, x, y)) = self.stand.cell_at(x, y) {
                    self.controls.click(seat, x, y);
                }
            }
            Event::Type(_) | Event::Scroll(_) | Event::Interrupt => {}
        }
    }

    pub fn resume(&mut self, held: &[Key]) {
        self.controls.resume(held);
        self.pointer = None;
    }

    pub fn prepare_single_step(&mut self) {
        (self.ready, self.stepped) = (0, true);
    }

    pub fn tick(&mut self, held: &[Key]) -> Result<(), ScriptError> {
        if self.round().over() {
            self.frames_over = self.frames_over.saturating_add(1);
        } else if self.ready > 0 {
            self.ready -= 1;
            self.controls.resume(held);
        } else {
            let inputs = self.controls.next_frame(self.stand.round());
            let stepped = self.stand.step(&inputs);
            if stepped.is_err() || self.round().over() {
                self.keep();
            }
            self.hints.iter_mut().for_each(|hints| hints.follow(self.stand.round()));
            return stepped;
        }
        self.stand.idle();
        Ok(())
    }

    fn keep(&mut self) {
        if let Some(recorder) = self.recorder.take() {
            self.placing = recorder.keep(self.round(), self.stepped || self.hints.as_ref().is_some_and(Hints::used));
        }
    }

    pub fn draw(&mut self, surface: &mut Surface) {
        let cell = self.pointer.filter(|_| self.round().mode().clicks).and_then(|(x, y)| self.stand.cell_at(x, y));
        let hover = cell.filter(|&(seat, ..)| self.controls.is_person(seat));
        let hint = self.hints.as_ref().and_then(|hints| hints.shown(self.stand.round()));
        let best = self.best.as_deref();
        let trimmings = Trimmings {
            keys: &self.help.brief,
            hover,
            ready: (self.ready > 0).then_some(0),
            covered: false,
            results: self.frames_over >= super::RESULTS_DELAY,
            hint,
            showcase: None,
            best,
            look: self.look,
        };
        self.stand.draw(surface, trimmings);
    }
}

impl Drop for Session {
    /// A game that is left, restarted or closed is kept too, unless it never began.
    fn drop(&mut self) {
        if self.round().frame() > 0 {
            self.keep();
        }
    }
}
