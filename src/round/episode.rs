//! One game, from a reset to its end, with one seat played from outside.

use std::cell::Ref;

use super::{MAX_SEATS, PlannedMove, Round};
use crate::engine::{Buttons, Capsule, Click, Game, Input, Pace, Phase, Routes, Status, Teams};
use crate::lua::ScriptError;
use crate::mods::Failure;
use crate::script::buttons;

pub enum Action {
    PlaceNth(usize),
    Place(Capsule),
    Hold { buttons: Vec<String>, frames: u32 },
    Click(Click),
}

/// Why an action was not carried out in full.
pub enum ActionError {
    Over,
    Unreachable(Capsule),
    Failed(Failure),
}

impl From<ScriptError> for ActionError {
    fn from(error: ScriptError) -> ActionError {
        ActionError::Failed(error.into())
    }
}

fn refused(why: impl Into<String>) -> ActionError {
    ActionError::Failed(Failure::Usage(why.into()))
}

/// How an episode stands between actions.
pub struct Observation<'a> {
    pub round: &'a Round,
    pub seat: usize,
    pub terminated: bool,
    pub truncated: bool,
    pub score_change: i64,
    pub routes: &'a Routes,
}

pub struct Episode {
    round: Round,
    seat: usize,
    max_frames: u32,
    /// What the last observation offered.
    routes: Routes,
}

impl Episode {
    pub fn new(round: Round, seat: usize, max_frames: u32) -> Episode {
        Episode { round, seat, max_frames, routes: Routes::default() }
    }

    pub fn begin(&mut self) -> Result<Observation<'_>, ScriptError> {
        self.run_to_decision()?;
        self.observe()
    }

    /// An action is checked in full before any frame is played.
    pub fn act(&mut self, action: Action) -> Result<Observation<'_>, ActionError> {
        self.check_scripts()?;
        if self.ended() {
            return Err(ActionError::Over);
        }
        let before = self.game().score();
        match action {
            Action::PlaceNth(index) => self.place(self.nth_placement(index).map_err(refused)?)?,
            Action::Place(placement) => self.place(placement)?,
            Action::Hold { buttons, frames } => self.hold(&buttons, frames)?,
            Action::Click(click) => self.click(click)?,
        }
        Ok(Observation { score_change: self.game().score().saturating_sub(before), ..self.observe()? })
    }

    pub fn observe(&self) -> Result<Observation<'_>, ScriptError> {
        self.check_scripts()?;
        let (terminated, truncated) = (self.terminated(), self.truncated());
        let Episode { round, seat, routes, .. } = self;
        Ok(Observation { round, seat: *seat, terminated, truncated, score_change: 0, routes })
    }

    pub fn ended(&self) -> bool {
        self.terminated() || self.truncated() || self.check_scripts().is_err()
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    fn game(&self) -> Ref<'_, Game> {
        self.round.game(self.seat)
    }

    /// A seat that is out waits for its team's result.
    fn terminated(&self) -> bool {
        self.round.status(self.seat) != Status::Playing && !Teams::of(self.round.games()).plays_on(self.seat)
    }

    fn truncated(&self) -> bool {
        !self.terminated() && self.round.frame() >= self.max_frames
    }

    fn check_scripts(&self) -> Result<(), ScriptError> {
        self.round.error().cloned().map_or(Ok(()), Err)
    }

    /// The phase, unless the game has ended in any way.
    fn phase(&self) -> Option<Phase> {
        (!self.ended()).then(|| self.game().phase())
    }

    fn step(&mut self, input: Input) -> Result<(), ScriptError> {
        let mut inputs = [Input::default(); MAX_SEATS];
        inputs[self.seat] = input;
        self.round.step(&inputs)
    }

    fn find_routes(&mut self) {
        let in_control = self.phase() == Some(Phase::Control);
        self.routes = if in_control { self.game().routes(Pace::default()) } else { Routes::default() };
    }

    fn run_to_decision(&mut self) -> Result<(), ScriptError> {
        let idle_can_act = self.round.mode().clicks || !self.round.mode().actions.is_empty();
        loop {
            self.find_routes();
            let buttons = match self.phase() {
                // The capsule is stuck in the neck, and there is nothing to choose.
                Some(Phase::Control) if self.routes.placements().len() == 0 => Buttons::DOWN,
                None | Some(Phase::Control) => return Ok(()),
                Some(Phase::Idle) if idle_can_act => return Ok(()),
                Some(_) => Buttons::NONE,
            };
            self.step(buttons.into())?;
        }
    }

    fn check_placements(&self) -> Result<(), String> {
        let none = || format!("there are no placements now, in the phase '{}'", self.game().phase().name());
        if self.routes.placements().len() == 0 { Err(none()) } else { Ok(()) }
    }

    fn nth_placement(&self, index: usize) -> Result<Capsule, String> {
        self.check_placements()?;
        let last = self.routes.placements().len() - 1;
        let found = self.routes.placements().nth(index).map(|(placement, _)| placement);
        found.ok_or_else(|| format!("there is no placement {index}: the indices run from 0 to {last}"))
    }

    /// If the mode spoils the plan, the next decision is about the same capsule.
    fn place(&mut self, wanted: Capsule) -> Result<(), ActionError> {
        self.check_placements().map_err(refused)?;
        let (placement, buttons) = self.routes.way_to(wanted).ok_or(ActionError::Unreachable(wanted))?;
        let mut plan = PlannedMove::new(&self.game(), placement, buttons);
        while self.phase() == Some(Phase::Control) {
            let Some(buttons) = plan.next(&self.game()) else { break };
            self.step(buttons.into())?;
        }
        Ok(self.run_to_decision()?)
    }

    fn hold(&mut self, names: &[String], frames: u32) -> Result<(), ActionError> {
        let add = |held, name: &String| buttons::named(name, self.round.mode()).map(|button| held | button);
        let held = names.iter().try_fold(Buttons::NONE, add).map_err(refused)?;
        let until = self.round.frame() + frames;
        while !self.ended() && self.round.frame() < until {
            self.step(held.into())?;
        }
        self.find_routes();
        Ok(())
    }

    fn click(&mut self, click @ Click { x, y, .. }: Click) -> Result<(), ActionError> {
        let (width, height) = self.game().field_size();
        if !self.round.mode().clicks {
            return Err(refused("this mode takes no clicks"));
        }
        if !(1..=width).contains(&x.into()) || !(1..=height).contains(&y.into()) {
            let outside = format!("there is no cell {x}, {y}: x runs from 1 to {width}, and y from 1 to {height}");
            return Err(refused(outside));
        }
        self.step(click.into())?;
        Ok(self.run_to_decision()?)
    }
}
