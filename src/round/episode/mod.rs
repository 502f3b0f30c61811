//! One game, from a reset to its end, with some seats played from outside. They take turns: the game runs until one of
//! them has something to decide.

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
use agent::{Agent, Order};
pub use saved_states::SavedStates;
pub use starter::EpisodeStarter;

pub enum AgentAction {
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

fn refused(why: impl Into<String>) -> ActionError {
    ActionError::Failed(Failure::Usage(why.into()))
}

/// How an episode stands between actions, for the seat whose turn it is.
pub struct Observation<'a> {
    pub round: Ref<'a, Rewindable>,
    pub games: &'a [Game],
    pub seat: usize,
    pub terminated: bool,
    pub truncated: bool,
    /// These two are since the seat's last action.
    pub score_change: i64,
    pub events: &'a VecDeque<(u32, Event)>,
}

/// Its clones share one round, which stands where the latest to play has left it.
#[derive(Clone)]
pub struct Episode {
    round: Rc<RefCell<Rewindable>>,
    /// Copies of the round's.
    games: Vec<Game>,
    agents: Vec<Agent>,
    /// Which of the agents is to act.
    turn: usize,
    max_frames: u32,
    failure: Option<ScriptError>,
}

impl Episode {
    /// Runs a round that has just begun to its first decision.
    fn new(round: Rc<RefCell<Rewindable>>, max_frames: u32) -> Episode {
        let (games, players) = (round.borrow().games(), round.borrow().setup().players.clone());
        let agents = (0..games.len()).filter(|&seat| players[seat] == Player::Human).map(Agent::new).collect();
        let mut episode = Episode { round, games, agents, turn: 0, max_frames, failure: None };
        episode.run_to_decision();
        episode.agents.iter_mut().for_each(|agent| agent.catch_up(&episode.games[agent.seat]));
        episode
    }

    /// An action is checked in full before any frame is played.
    pub fn act(&mut self, action: AgentAction) -> Result<(), ActionError> {
        self.check_scripts().map_err(|error| ActionError::Failed(error.into()))?;
        if self.ended() {
            return Err(ActionError::Over);
        }
        self.agents[self.turn].order = match action {
            AgentAction::PlaceNth(index) => self.place(self.nth_placement(index).map_err(refused)?)?,
            AgentAction::Place(placement) => self.place(placement)?,
            AgentAction::Hold { buttons, frames } => self.hold(&buttons, frames)?,
            AgentAction::Click(click) => self.click(click)?,
        };
        let agent = &mut self.agents[self.turn];
        agent.catch_up(&self.games[agent.seat]);
        self.run_to_decision();
        Ok(())
    }

    pub fn observe(&self) -> Result<Observation<'_>, ScriptError> {
        self.check_scripts()?;
        let (agent, terminated, truncated) = (&self.agents[self.turn], self.terminated(), self.truncated());
        let (round, games, score_change) = (self.round(), &self.games, self.game().score().saturating_sub(agent.score));
        Ok(Observation { round, games, seat: agent.seat, terminated, truncated, score_change, events: &agent.events })
    }

    /// `None` once the game has ended.
    pub fn routes(&self) -> Option<&Routes> {
        (!self.ended()).then(|| self.agents[self.turn].routes(self.game()))
    }

    pub fn ended(&self) -> bool {
        self.terminated() || self.truncated() || self.failure.is_some()
    }

    pub fn round(&self) -> Ref<'_, Rewindable> {
        self.round.borrow()
    }

    fn game(&self) -> &Game {
        &self.games[self.agents[self.turn].seat]
    }

    /// A seat that is out waits for its team's result.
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
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn run_to_decision(&mut self) {
        let idle_can_act = self.round().mode().clicks || !self.round().mode().actions.is_empty();
        while !self.ended() {
            let frame = self.round().frame();
            for turn in 0..self.agents.len() {
                let (seat, input) = (self.agents[turn].seat, self.agents[turn].input);
                if input.is_none() && !self.is_done(seat) {
                    let agent = &mut self.agents[turn];
                    agent.input = agent.next_input(&self.games[seat], frame, idle_can_act);
                    if agent.input.is_none() {
                        (agent.order, self.turn) = (Order::Awaited, turn);
                        return;
                    }
                }
            }
            let mut inputs = [Input::default(); MAX_SEATS];
            self.agents.iter_mut().for_each(|agent| inputs[agent.seat] = agent.input.take().unwrap_or_default());
            self.failure = self.round.borrow_mut().step(&inputs).err();
            self.games = self.round.borrow().games();
            self.agents.iter_mut().for_each(|agent| agent.note(&self.games[agent.seat], frame + 1));
        }
    }

    fn offered(&self) -> Result<&Routes, String> {
        let none = || format!("there are no placements now, in the phase '{}'", self.game().phase().name());
        self.routes().filter(|routes| routes.placements().len() > 0).ok_or_else(none)
    }

    fn nth_placement(&self, index: usize) -> Result<Capsule, String> {
        let mut placements = self.offered()?.placements().map(|(placement, _)| placement);
        let last = placements.len() - 1;
        placements.nth(index).ok_or_else(|| format!("there is no placement {index}: the indices run from 0 to {last}"))
    }

    fn place(&self, wanted: Capsule) -> Result<Order, ActionError> {
        let way = self.offered().map_err(refused)?.way_to(wanted);
        let (placement, buttons) = way.ok_or(ActionError::Unreachable(wanted))?;
        Ok(Order::Follow(PlannedMove::new(self.game(), placement, buttons)))
    }

    fn hold(&self, names: &[String], frames: u32) -> Result<Order, ActionError> {
        let add = |held, name: &String| buttons::named(name, self.round().mode()).map(|button| held | button);
        let buttons = names.iter().try_fold(Buttons::NONE, add).map_err(refused)?;
        Ok(Order::Hold { buttons, until: self.round().frame() + frames })
    }

    fn click(&self, click @ Click { x, y, .. }: Click) -> Result<Order, ActionError> {
        let (width, height) = self.game().field_size();
        if !self.round().mode().clicks {
            return Err(refused("this mode takes no clicks"));
        }
        if !(1..=width).contains(&x.into()) || !(1..=height).contains(&y.into()) {
            let outside = format!("there is no cell {x}, {y}: x runs from 1 to {width}, and y from 1 to {height}");
            return Err(refused(outside));
        }
        Ok(Order::Tap(click.into()))
    }
}
