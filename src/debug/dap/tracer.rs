//! Follows the copy, and stops or aborts it as the current [`Goal`] requires.

use std::cell::{RefCell, RefMut};

use super::goal::{Arrival, Forward, Goal, Nesting, Position, Step, StopReason};
use super::session::Session;
use super::stop::{Resume, Stop, log_message};
use crate::lua::{CompiledScript, During, Flow, Line, Observer, Paused, ScriptError, Tracing};

/// A long run looks for the editor's requests after this many lines.
const LINES_PER_POLL: u64 = 4096;

/// Nothing is observed while an observer's method runs, so the state is never borrowed twice.
pub struct Tracer(RefCell<TracerState>);

struct TracerState {
    session: Session,
    goal: Goal,
    /// The copy must be played again from the start, for the sake of `goal`.
    must_restart: bool,
    /// The frames that a window played before the debugger began are passed over, when going forwards.
    is_catching_up: bool,
    tracing: Option<Tracing>,
    position: Position,
    /// The frame that is being played, unless a scenario plays the games.
    frame: Option<u32>,
    runs: Vec<During>,
    outermost_run: Position,
    /// Where to show an error that ends the outermost run: where it was first raised, or else the latest line.
    blame: Option<Position>,
    is_raising: bool,
    last_stop: Option<Position>,
}

impl Tracer {
    pub fn new(session: Session, stops_on_entry: bool) -> Tracer {
        Tracer(RefCell::new(TracerState {
            session,
            goal: if stops_on_entry { Goal::ENTRY } else { Goal::Forward(Forward::Continue) },
            must_restart: false,
            is_catching_up: false,
            tracing: None,
            position: Position::default(),
            frame: None,
            runs: Vec::new(),
            outermost_run: Position::default(),
            blame: None,
            is_raising: false,
            last_stop: None,
        }))
    }

    pub fn into_session(self) -> Session {
        self.0.into_inner().session
    }

    pub fn session(&self) -> RefMut<'_, Session> {
        RefMut::map(self.0.borrow_mut(), |state| &mut state.session)
    }

    /// Call this before a part is played.
    pub fn begin_part(&self, part: u64) {
        let mut state = self.0.borrow_mut();
        state.position = Position::start_of(part);
        state.must_restart = false;
        state.frame = None;
    }

    /// Call this once a part has ended or been aborted. Returns the part to play next.
    pub fn end_part(&self) -> u64 {
        let mut state = self.0.borrow_mut();
        match state.goal.clone() {
            _ if state.must_restart => {}
            Goal::Search(search) => state.goal = search.conclude(),
            // A goal to reach stays, and stops at the next part's first line.
            Goal::Forward(_) | Goal::Reach(..) => return state.position.part + 1,
        }
        state.goal.first_traced().unwrap_or_default().part
    }

    /// Forgets the positions of the game before, which mean nothing in a window's next game.
    pub fn begin_game(&self, is_first: bool) {
        let mut state = self.0.borrow_mut();
        state.last_stop = None;
        if !is_first {
            state.goal = Goal::Forward(Forward::Continue);
        }
    }

    /// Call this before each frame, and with 0 before a game loads. Returns false if the part must end instead.
    pub fn begin_frame(&self, frame: u32, is_catching_up: bool) -> bool {
        let mut state = self.0.borrow_mut();
        state.frame = Some(frame);
        state.is_catching_up = is_catching_up;
        !state.is_aborting()
    }

    /// Returns true if the part that is being played must end, because it has been aborted or has passed its goal.
    pub fn must_end_part(&self) -> bool {
        let state = self.0.borrow();
        state.is_aborting() || matches!(state.goal, Goal::Search(_))
    }
}

impl TracerState {
    fn is_aborting(&self) -> bool {
        self.must_restart || self.session.is_interrupted()
    }

    /// Returns true if the user is being shown what happens, and not something that has already happened.
    fn is_live(&self) -> bool {
        matches!(self.goal, Goal::Forward(_)) && !self.is_catching_up && !self.is_aborting()
    }

    fn restart_for(&mut self, goal: Goal) {
        self.goal = goal;
        self.must_restart = true;
    }

    fn conclude_search_if_done(&mut self) {
        if let Goal::Search(search) = &self.goal
            && !self.must_restart
            && self.position >= search.before
        {
            self.restart_for(search.clone().conclude());
        }
    }

    fn begin_segment(&mut self) {
        self.position = Position { segment: self.position.segment + 1, event: 0, ..self.position };
        self.session.poll();
        self.conclude_search_if_done();
        let is_wanted = self.goal.first_traced().map_or(!self.is_catching_up, |first| self.position >= first);
        // Only a line event can abort a run. Between runs tracing is off, since it slows the window's scripts too.
        if (is_wanted || self.is_aborting()) && !self.runs.is_empty() {
            self.tracing.get_or_insert_with(Tracing::begin);
        } else {
            self.tracing = None;
        }
    }

    fn nesting(&self, line: Line, paused: &Paused) -> Nesting {
        Nesting {
            outermost_run: self.outermost_run,
            depth: (self.runs.len(), paused.depth()),
            is_shipped: self.session.sources.is_shipped(line.script),
        }
    }

    /// Returns the reason to stop at a line's breakpoint, if it has one. A log point prints its message instead.
    fn breakpoint_hit(&mut self, line: Line, paused: &Paused) -> Option<StopReason> {
        let breakpoint = self.session.breakpoints.at(line)?.clone();
        let level = paused.levels().into_iter().next()?;
        // Lua makes a function on the line of its `end`, but a breakpoint there is meant for the function's return.
        let first_word =
            self.session.sources.text_of(line)?.trim_start().split(|it: char| !it.is_alphanumeric()).next();
        if level.first_line == 0 && first_word == Some("end") {
            return None;
        }
        match breakpoint.condition.map(|condition| level.evaluate(&condition).result) {
            Some(Ok(values)) if values.first().is_none_or(|it| it.is_nil() || it.as_boolean() == Some(false)) => {
                return None;
            }
            // Stopping shows the user which breakpoint is wrong.
            Some(Err(error)) if self.is_live() => {
                let place = format!("{}:{}", level.script_name, line.number);
                self.session.output("stderr", &format!("{place}: the breakpoint's condition failed: {error}"));
            }
            _ => {}
        }
        let Some(message) = breakpoint.log_message else { return Some(StopReason::Breakpoint(breakpoint.id)) };
        if self.is_live() {
            self.session.output("console", &log_message(&message, &level, &paused.sandbox()?));
        }
        None
    }

    fn step_ends(&self, step: Option<Step>, line: Line, paused: &Paused) -> Option<StopReason> {
        step.is_some_and(|step| step.may_end_at(self.nesting(line, paused))).then_some(StopReason::Step)
    }

    /// Handles the start of a line, or an error that is raised on it.
    fn visit(&mut self, line: Line, paused: &Paused, is_line_start: bool) {
        self.position.event += 1;
        if is_line_start || !self.is_raising {
            self.blame = Some(self.position);
        }
        self.is_raising = !is_line_start;
        if self.position.event.is_multiple_of(LINES_PER_POLL) {
            self.session.poll();
        }
        self.conclude_search_if_done();
        let reason = match &self.goal {
            _ if self.is_aborting() => None,
            Goal::Reach(position, _) if self.position < *position => None,
            Goal::Reach(_, Arrival::Stop(reason)) => Some(reason.clone()),
            Goal::Reach(_, Arrival::GoOn(forward)) => {
                self.goal = Goal::Forward(*forward);
                None
            }
            _ if !is_line_start => None,
            &Goal::Forward(forward) => {
                let step = if let Forward::Step(step) = forward { Some(step) } else { None };
                let reason = self.breakpoint_hit(line, paused).or_else(|| self.step_ends(step, line, paused));
                reason.or(self.session.wants_pause.then_some(StopReason::Pause))
            }
            Goal::Search(search) => {
                let step = search.step;
                let reason = self.breakpoint_hit(line, paused).or_else(|| self.step_ends(step, line, paused));
                if let (Some(reason), Goal::Search(search)) = (reason, &mut self.goal) {
                    search.found = Some((self.position, reason));
                }
                None
            }
        };
        if let Some(reason) = reason {
            self.stop(reason, line, paused);
        }
    }

    fn stop(&mut self, reason: StopReason, line: Line, paused: &Paused) {
        let Some(sandbox) = paused.sandbox() else { return };
        let from = self.nesting(line, paused);
        self.last_stop = Some(self.position);
        let hook = if let [only] = &self.runs[..] { Some(only.label()) } else { None };
        let mut stop = Stop::new(sandbox, paused.levels(), reason, hook, self.frame);
        let resume = stop.serve(&mut self.session);
        let forward = match resume {
            Resume::Continue => Forward::Continue,
            Resume::Step(kind) => Forward::Step(Step { kind, from }),
            Resume::Back(kind) => {
                return self.restart_for(Goal::back_from(self.position, kind.map(|kind| Step { kind, from })));
            }
        };
        if stop.may_have_changed_copy {
            self.restart_for(Goal::Reach(self.position, Arrival::GoOn(forward)));
        } else {
            self.goal = Goal::Forward(forward);
        }
    }
}

impl Observer for Tracer {
    fn compiled(&self, script: &CompiledScript) {
        self.session().add_script(script);
    }

    fn run_started(&self, during: &During) {
        let mut state = self.0.borrow_mut();
        if state.runs.is_empty() {
            state.outermost_run = state.position;
            state.blame = None;
            state.is_raising = false;
        }
        state.runs.push(during.clone());
        state.begin_segment();
    }

    fn run_ended(&self, error: Option<&ScriptError>, _: u64) {
        let mut state = self.0.borrow_mut();
        state.runs.pop();
        // Only now is it known that no script has caught the error, so the copy goes back to where it was raised.
        if let Some(error) = error.filter(|_| state.runs.is_empty() && state.is_live() && state.session.stops_on_errors)
            && let Some(blame) = state.blame.filter(|&blame| Some(blame) > state.last_stop)
        {
            state.restart_for(Goal::Reach(blame, Arrival::Stop(StopReason::Error(error.summary()))));
        }
        state.begin_segment();
    }

    fn line(&self, line: Line, paused: &Paused) -> Flow {
        let mut state = self.0.borrow_mut();
        if state.tracing.is_some() {
            state.visit(line, paused, true);
        }
        if state.is_aborting() { Flow::Abort } else { Flow::Continue }
    }

    fn raised(&self, paused: &Paused) {
        let mut state = self.0.borrow_mut();
        if state.tracing.is_some()
            && let Some(line) = paused.levels().first().map(|level| level.line)
        {
            state.visit(line, paused, false);
        }
    }

    fn printed(&self, line: &str) -> bool {
        let mut state = self.0.borrow_mut();
        if state.is_live() {
            state.session.output("stdout", line);
        }
        true
    }
}
