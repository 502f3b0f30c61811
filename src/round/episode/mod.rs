//! An episode is one game, from a reset to its end, in which another program plays some seats. `pillbox pipe` is built
//! on it, and it uses the words of reinforcement learning.
//!
//! A round takes an input for every frame, but a program wants to be asked only when there is something to decide. So
//! each of its seats has an [`Agent`], which turns one action, such as a placement, into the inputs of many frames.
//! [`Episode::act`] plays frames until some agent needs a new action, and [`Episode::observe`] describes the game for
//! that agent's seat. If several agents need one on the same frame, they are asked in the order of their seats.
//!
//! The round is rewindable. [`SavedStates`] uses that to return to earlier positions, and [`EpisodeStarter`] to start a
//! new game without loading the scripts again.

mod agent;
mod saved_states;
mod starter;

use std::cell::{Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::{PlannedMove, Playable, Recordable, Rewindable};
use crate::engine::{Buttons, Capsule, Click, Event, Game, Input, Routes, Status, Teams};
use crate::lua::ScriptError;
use crate::mods::Failure;
use crate::script::{MAX_SEATS, Player, buttons};
use agent::{Agent, Instruction};
pub use saved_states::SavedStates;
pub use starter::EpisodeStarter;

pub enum AgentAction {
    /// An index into the current placements.
    PlaceNth(usize),
    Place(Capsule),
    Hold {
        buttons: Vec<String>,
        frames: u32,
    },
    Click(Click),
    /// An index into the open question's choices.
    Answer(u32),
}

/// Why an action was not carried out in full.
pub enum ActionError {
    Over,
    Unreachable(Capsule),
    Failed(Failure),
}

fn usage_error(why: impl Into<String>) -> ActionError {
    ActionError::Failed(Failure::Usage(why.into()))
}

/// The state of an episode between actions, for the seat that acts next.
pub struct Observation<'a> {
    pub round: Ref<'a, Rewindable>,
    pub games: &'a [Game],
    pub seat: usize,
    /// Every agent's game has its result.
    pub terminated: bool,
    /// The frame limit was reached first.
    pub truncated: bool,
    /// This and `events` cover the time since the seat's last action.
    pub score_change: i64,
    pub events: &'a VecDeque<(u32, Event)>,
}

/// Clones share one round. So a clone can be used only after the round is restored to the frame at which it was made.
#[derive(Clone)]
pub struct Episode {
    round: Rc<RefCell<Rewindable>>,
    /// Copies of the round's games.
    games: Vec<Game>,
    agents: Vec<Agent>,
    /// The index in `agents` of the agent that acts next.
    acting: usize,
    max_frames: u32,
    failure: Option<ScriptError>,
}

impl Episode {
    /// Runs a round that has just begun to its first decision.
    fn new(round: Rc<RefCell<Rewindable>>, max_frames: u32) -> Episode {
        let games = round.borrow().games();
        let players = round.borrow().setup().players;
        let agents = (0..games.len()).filter(|&seat| players[seat] == Player::Human).map(Agent::new).collect();
        let mut episode = Episode { round, games, agents, acting: 0, max_frames, failure: None };
        episode.run_to_decision();
        for agent in &mut episode.agents {
            agent.start_counting(&episode.games[agent.seat]);
        }
        episode
    }

    /// Plays until the next decision. An invalid action is refused before any frame is played.
    pub fn act(&mut self, action: AgentAction) -> Result<(), ActionError> {
        self.check_scripts().map_err(|error| ActionError::Failed(error.into()))?;
        if self.ended() {
            return Err(ActionError::Over);
        }
        self.agents[self.acting].instruction = match action {
            AgentAction::PlaceNth(index) => self.place(self.nth_placement(index).map_err(usage_error)?)?,
            AgentAction::Place(placement) => self.place(placement)?,
            AgentAction::Hold { buttons, frames } => self.hold(&buttons, frames)?,
            AgentAction::Click(click) => self.click(click)?,
            AgentAction::Answer(choice) => self.answer(choice).map_err(usage_error)?,
        };
        let agent = &mut self.agents[self.acting];
        agent.start_counting(&self.games[agent.seat]);
        self.run_to_decision();
        Ok(())
    }

    pub fn observe(&self) -> Result<Observation<'_>, ScriptError> {
        self.check_scripts()?;
        let agent = &self.agents[self.acting];
        Ok(Observation {
            round: self.round(),
            games: &self.games,
            seat: agent.seat,
            terminated: self.terminated(),
            truncated: self.truncated(),
            score_change: self.game().score().saturating_sub(agent.score_at_last_action),
            events: &agent.events,
        })
    }

    /// The placements of the seat that acts next. Returns `None` once the game has ended.
    pub fn routes(&self) -> Option<&Routes> {
        if self.ended() { None } else { Some(self.agents[self.acting].routes(self.game())) }
    }

    pub fn ended(&self) -> bool {
        self.terminated() || self.truncated() || self.failure.is_some()
    }

    pub fn round(&self) -> Ref<'_, Rewindable> {
        self.round.borrow()
    }

    fn game(&self) -> &Game {
        &self.games[self.agents[self.acting].seat]
    }

    /// A seat that is out is not done until its team has a result.
    fn is_done(&self, seat: usize) -> bool {
        self.games[seat].status() != Status::Playing && !Teams::of(&self.games).plays_on(seat)
    }

    fn terminated(&self) -> bool {
        self.agents.iter().all(|agent| self.is_done(agent.seat))
    }

    fn truncated(&self) -> bool {
        !self.terminated() && self.round().frame() >= self.max_frames
    }

    fn check_scripts(&self) -> Result<(), ScriptError> {
        match &self.failure {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    fn run_to_decision(&mut self) {
        let idle_can_act = self.round().mode().clicks || !self.round().mode().actions.is_empty();
        while !self.ended() {
            let frame = self.round().frame();
            for index in 0..self.agents.len() {
                if self.agents[index].input.is_some() || self.is_done(self.agents[index].seat) {
                    continue;
                }
                let agent = &mut self.agents[index];
                agent.input = agent.next_input(&self.games[agent.seat], frame, idle_can_act);
                if agent.input.is_none() {
                    agent.instruction = Instruction::Needed;
                    self.acting = index;
                    return;
                }
            }
            let mut inputs = [Input::default(); MAX_SEATS];
            for agent in &mut self.agents {
                inputs[agent.seat] = agent.input.take().unwrap_or_default();
            }
            self.failure = self.round.borrow_mut().step(&inputs).err();
            self.games = self.round.borrow().games();
            for agent in &mut self.agents {
                agent.record_frame(&self.games[agent.seat], frame + 1);
            }
        }
    }

    fn available_routes(&self) -> Result<&Routes, String> {
        let no_placements = || format!("there are no placements now, in the phase '{}'", self.game().phase().name());
        self.routes().filter(|routes| routes.placements().len() > 0).ok_or_else(no_placements)
    }

    fn nth_placement(&self, index: usize) -> Result<Capsule, String> {
        let mut placements = self.available_routes()?.placements().map(|(placement, _)| placement);
        let last = placements.len() - 1;
        placements.nth(index).ok_or_else(|| format!("there is no placement {index}: the indices run from 0 to {last}"))
    }

    fn place(&self, wanted: Capsule) -> Result<Instruction, ActionError> {
        let way = self.available_routes().map_err(usage_error)?.way_to(wanted);
        let (placement, buttons) = way.ok_or(ActionError::Unreachable(wanted))?;
        Ok(Instruction::Follow(PlannedMove::new(self.game(), placement, buttons)))
    }

    fn hold(&self, names: &[String], frames: u32) -> Result<Instruction, ActionError> {
        let mut held = Buttons::NONE;
        for name in names {
            held |= buttons::named(name, self.round().mode()).map_err(usage_error)?;
        }
        Ok(Instruction::Hold { buttons: held, until: self.round().frame() + frames })
    }

    fn answer(&self, choice: u32) -> Result<Instruction, String> {
        let question = self.game().question().ok_or("no question is open")?;
        Ok(Instruction::Tap(Click::answer(question.index_of(choice.into(), 0)?).into()))
    }

    fn click(&self, click: Click) -> Result<Instruction, ActionError> {
        let Click { x, y, .. } = click;
        let (width, height) = self.game().field_size();
        if !self.round().mode().clicks {
            return Err(usage_error("this mode takes no clicks"));
        }
        if !(1..=width).contains(&x.into()) || !(1..=height).contains(&y.into()) {
            let outside = format!("there is no cell {x}, {y}: x runs from 1 to {width}, and y from 1 to {height}");
            return Err(usage_error(outside));
        }
        Ok(Instruction::Tap(click.into()))
    }
}
