//! The frame step. It returns at each hook, so that nothing is borrowed while a mode runs and hooks never nest.

use super::{Activity, Game, ModeRequest, Phase, Status};
use crate::engine::{Buttons, Capsule, Event, Hook, Input, Spin};

impl Game {
    /// Begins a frame. If this returns true, call [`Game::resume`] and run each hook that it returns, until `None`.
    #[inline(always)]
    pub fn step(&mut self, input: Input) -> bool {
        if !self.events.is_empty() {
            self.clear_events();
        }
        if self.status != Status::Playing {
            return false;
        }
        self.frame += 1;
        self.pressed = input.buttons & !std::mem::replace(&mut self.down, input.buttons);
        if self.question.is_some() {
            return self.step_question(input);
        }
        self.tallies.halted_frames += u32::from(self.activity == Activity::Halted);
        let resolving = || self.phase_of_activity() == Phase::Resolving || self.request == Some(ModeRequest::Resolve);
        self.had_viruses = self.bottle.has_viruses() || (self.had_viruses && resolving());
        if input.buttons.has_actions() || input.click.is_some() {
            if input.buttons.has(Buttons::FORFEIT) {
                self.end(Status::Lost);
                // The caller must look at this game, as it does after a hook.
                return true;
            }
            self.announce_actions(input);
        }
        // Most frames only count a delay down.
        if self.wait > 1 && self.hooks.is_empty() && self.request.is_none() && !self.has_cursor() {
            self.pilot.wait(input.buttons, &self.rules);
            self.wait -= 1;
            return false;
        }
        self.unused_buttons = Some(input.buttons);
        self.run_to_hook()
    }

    /// A separate function, because `step` is inlined into its callers and the code that drops events is long.
    #[inline(never)]
    fn clear_events(&mut self) {
        self.events.clear();
    }

    #[cold]
    fn announce_actions(&mut self, input: Input) {
        for action in (input.buttons & !self.pilot.held).actions() {
            self.announce(Event::Action(action), Hook::Action(action));
        }
        if let Some(click) = input.click {
            self.click(click.x.into(), click.y.into(), click.spin);
        }
    }

    /// Continues after a step, a hook or any other edit, until the next hook or the end of the frame.
    #[inline]
    pub fn resume(&mut self) -> Option<Hook> {
        if self.run_to_hook() { self.hooks.pop_front() } else { None }
    }

    #[inline(never)]
    fn run_to_hook(&mut self) -> bool {
        loop {
            if let Some(request) = self.request.take() {
                self.apply_request(request);
            }
            if self.status != Status::Playing {
                return false;
            }
            if self.question.is_some() {
                self.pilot.held = self.unused_buttons.take().unwrap_or(self.pilot.held);
                return false;
            }
            if !self.hooks.is_empty() {
                return true;
            }
            if let Some(buttons) = self.unused_buttons.take() {
                self.tick(buttons);
            } else if self.wait > 0 || self.is_open_ended() {
                return false;
            } else {
                self.advance();
            }
        }
    }

    /// Returns true if the activity has no timer, and lasts until something else ends it.
    #[inline]
    fn is_open_ended(&self) -> bool {
        match self.activity {
            Activity::Control => self.capsule.is_some(),
            Activity::Idle => self.capsule.is_none(),
            activity => activity == Activity::Halted,
        }
    }

    #[inline(always)]
    fn tick(&mut self, buttons: Buttons) {
        if self.activity == Activity::Control {
            return self.steer(buttons);
        }
        if self.has_cursor() {
            self.move_cursor(buttons);
        } else {
            self.pilot.wait(buttons, &self.rules);
        }
        self.wait = self.wait.saturating_sub(1);
        if self.activity == Activity::Idle && self.tiles.is_none() && self.hooks.is_empty() {
            self.activity = Activity::Deal;
        }
    }

    #[inline]
    fn has_cursor(&self) -> bool {
        self.rules.cursor > 0 || self.tiles.is_some()
    }

    fn move_cursor(&mut self, buttons: Buttons) {
        let pressed = buttons & !self.pilot.held;
        let (dx, dy) = self.pilot.cursor_step(buttons, &self.rules);
        let Some(before) = self.cursor() else { return };
        self.cursor = (before.0 + dx, before.1 + dy);
        self.cursor = self.cursor().unwrap_or(before);
        if self.cursor != before {
            self.events.push(Event::CursorMove);
        }
        if pressed.has(Buttons::CW | Buttons::CCW | Buttons::HARD_DROP) {
            let spin = if pressed.has(Buttons::CW) { Spin::Clockwise } else { Spin::CounterClockwise };
            self.click(self.cursor.0, self.cursor.1, spin);
        }
    }

    fn click(&mut self, x: i32, y: i32, spin: Spin) {
        let (width, height) = self.field_size();
        if (1..=width).contains(&x) && (1..=height).contains(&y) {
            self.cursor = (x, y);
            self.announce(Event::Click(x, y), Hook::Click(x, y, spin));
        }
    }

    pub(super) fn announce(&mut self, event: Event, hook: Hook) {
        self.events.push(event);
        self.hooks.push_back(hook);
    }

    pub(super) fn enter(&mut self, activity: Activity, wait: i32) {
        self.activity = activity;
        self.wait = wait as u32;
    }

    fn apply_request(&mut self, request: ModeRequest) {
        match request {
            _ if self.status != Status::Playing => {}
            ModeRequest::Resolve => self.begin_resolution(),
            ModeRequest::Halt => self.enter(Activity::Halted, 0),
            ModeRequest::Restart => {
                self.hooks.retain(|hook| matches!(hook, Hook::Action(_) | Hook::NewShape | Hook::Answer(_)));
                self.enter(Activity::Setup, 0);
                self.set_up();
            }
            ModeRequest::Draw => self.end(Status::Draw),
            ModeRequest::Lose => self.end(Status::Lost),
            ModeRequest::Win => self.end(Status::Won),
        }
    }

    fn advance(&mut self) {
        match self.activity {
            Activity::Setup => self.set_up(),
            Activity::FillPreview => self.fill_preview(),
            Activity::Deal | Activity::Idle | Activity::Control => self.deal(),
            Activity::Enter => self.take_control(),
            Activity::Land => self.land(),
            Activity::Overflow => self.overflow(),
            Activity::Split | Activity::Fall => self.fall(),
            Activity::Search | Activity::LateSearch => self.search(),
            Activity::Matched => self.after_match(),
            Activity::Pop => self.pop(),
            Activity::Cleared => self.after_clear(),
            Activity::Settle => self.settle(),
            Activity::Settled => self.after_settle(),
            Activity::Halted => {}
        }
    }

    fn set_up(&mut self) {
        self.bottle_mut().clear();
        self.capsule = None;
        self.had_viruses = false;
        self.supply_ended = false;
        self.next.clear();
        self.matched.clear();
        self.garbage = Default::default();
        self.display.hint = None;
        self.tallies.level = super::Tally { since: self.played(), ..Default::default() };
        self.events.push(Event::Setup);
        self.hooks.push_front(Hook::Setup);
        self.enter(Activity::FillPreview, 0);
    }

    /// Asks the mode for one more capsule if the queue is shorter than `length`. Returns true if it asked.
    fn ask_for_capsule(&mut self, length: i32) -> bool {
        let asks = !std::mem::take(&mut self.supply_ended) && self.tiles.is_none() && self.next.len() < length as usize;
        if asks {
            self.hooks.push_back(Hook::Spawn);
        }
        asks
    }

    /// The answer to [`Hook::Spawn`].
    pub fn supply(&mut self, capsule: Option<Capsule>) {
        self.supply_ended = capsule.is_none();
        self.encountered.shortage |= self.supply_ended;
        if let Some(capsule) = capsule {
            self.meet(&capsule);
            self.next.push_back(capsule);
        }
    }

    /// Fills the preview, so that it shows during the pause before a new bottle's first capsule.
    fn fill_preview(&mut self) {
        // Viruses that `setup` made and took away again were never in play.
        self.had_viruses = false;
        // The very first capsule is under control at frame 0. The window shows its own pause before the game begins.
        if self.frame == 0 || self.rules.ready_delay == 0 {
            self.enter(Activity::Deal, 0);
        } else if !self.ask_for_capsule(self.rules.preview) {
            self.deal_after(self.rules.ready_delay);
        }
    }

    pub(super) fn deal_after(&mut self, delay: i32) {
        let extra_frame = self.rules.odd_frame_spawn && (self.frame + delay as u32).is_multiple_of(2);
        self.enter(Activity::Deal, delay + i32::from(extra_frame));
    }

    fn deal(&mut self) {
        if self.capsule.is_none() {
            if self.ask_for_capsule(self.rules.preview + 1) {
                return self.enter(Activity::Deal, 0);
            }
            let next = if self.tiles.is_none() { self.next.pop_front() } else { None };
            let Some(capsule) = next else {
                return self.enter(Activity::Idle, 0);
            };
            self.set_capsule(Some(capsule));
        }
        self.appear();
    }
}
