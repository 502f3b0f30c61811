//! An episode is one game, from a reset to its end, in which another program plays some seats. `pillbox pipe` is built
//! on it, and it uses the words of reinforcement learning.
//!
//! Each of the program's seats has an [`Agent`]. [`Episode::act`] plays frames until some agent needs a new action, and
//! [`Episode::observe`] describes the game for that agent's seat. If several agents need one on the same frame, they are
//! asked in the order of their seats.
//!
//! The round is rewindable. [`SavedStates`] uses that to return to earlier positions, and [`EpisodeStarter`] to start a
//! new game without loading the scripts again. A rewindable round can own only memory, so the episode asks any `exec:`
//! players itself.

mod saved_states;
mod starter;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::agent::Agent;
use super::external::Connection;
use super::protocol::Observation;
use super::{AgentAction, Playable, Recordable, Rewindable};
use crate::engine::{Game, Input, Status, Teams};
use crate::lua::ScriptError;
use crate::mods::Failure;
use crate::script::{MAX_SEATS, ModeInfo, OptionValue, Player};
pub use saved_states::SavedStates;
pub use starter::EpisodeStarter;

#[derive(Clone)]
struct AgentSeat {
    agent: Agent,
    /// The input for the next frame, kept while another seat decides.
    input: Option<Input>,
    /// Present if an `exec:` player has the seat, and not the episode's own program.
    external: Option<Rc<RefCell<Connection>>>,
}

/// Clones share one round. So a clone can be used only after the round is restored to the frame at which it was made.
#[derive(Clone)]
pub struct Episode {
    round: Rc<RefCell<Rewindable>>,
    mode: Rc<ModeInfo>,
    options: Rc<[Vec<OptionValue>]>,
    /// Copies of the round's games. While frames are being played, it is empty unless a copy has been needed.
    games: Vec<Game>,
    seats: Vec<AgentSeat>,
    /// The index in `seats` of the one that acts next.
    acting: usize,
    max_frames: u32,
    failure: Option<ScriptError>,
}

impl Episode {
    /// Runs a round that has just begun to its first decision. `externals` has the seats of the `exec:` players.
    fn new(round: Rc<RefCell<Rewindable>>, mut externals: Vec<(usize, Connection)>, max_frames: u32) -> Episode {
        let players = round.borrow().setup().players;
        let agent_seat = |seat| {
            let external = externals.extract_if(.., |(its_seat, _)| *its_seat == seat).next();
            let external = external.map(|(_, connection)| Rc::new(RefCell::new(connection)));
            AgentSeat { agent: Agent::new(seat), input: None, external }
        };
        let seats = Vec::from_iter((0..players.len()).filter(|&seat| players[seat] == Player::Human).map(agent_seat));
        let options = (0..players.len()).map(|seat| round.borrow().options(seat)).collect();
        let mode = round.borrow().shared_mode();
        let acting = seats.iter().position(|seat| seat.external.is_none()).unwrap_or(0);
        let mut episode = Episode { round, mode, options, games: Vec::new(), seats, acting, max_frames, failure: None };
        episode.run_to_decision();
        for AgentSeat { agent, .. } in &mut episode.seats {
            agent.start_counting(&episode.games[agent.seat]);
        }
        episode
    }

    /// Plays until the next decision. An invalid action is refused before any frame is played.
    pub fn act(&mut self, action: &AgentAction) -> Result<(), Failure> {
        self.check_scripts()?;
        if self.ended() {
            return Err(Failure::Usage(r#"the game is over: start another with {"command": "reset"}"#.into()));
        }
        let agent = &mut self.seats[self.acting].agent;
        agent.instruct(action, &self.games[agent.seat], &self.mode).map_err(Failure::Usage)?;
        agent.start_counting(&self.games[agent.seat]);
        self.run_to_decision();
        Ok(())
    }

    /// The game for the seat that acts next.
    pub fn observe(&self, with_routes: bool) -> Result<Observation<'_>, ScriptError> {
        self.check_scripts()?;
        Ok(self.observation(self.acting, with_routes))
    }

    /// The game for each of the program's seats.
    pub fn observe_all(&self, with_routes: bool) -> Result<Vec<Observation<'_>>, ScriptError> {
        self.check_scripts()?;
        let own = (0..self.seats.len()).filter(|&index| self.seats[index].external.is_none());
        Ok(own.map(|index| self.observation(index, with_routes)).collect())
    }

    fn observation(&self, index: usize, with_routes: bool) -> Observation<'_> {
        let agent = &self.seats[index].agent;
        let is_due = index == self.acting && !self.ended();
        Observation {
            routes: (is_due && with_routes).then(|| agent.routes(&self.games[agent.seat])),
            is_due,
            terminated: self.terminated(),
            truncated: self.truncated(),
            ..agent.observe(&self.games, &self.mode, &self.options)
        }
    }

    pub fn ended(&self) -> bool {
        self.terminated() || self.truncated() || self.failure.is_some()
    }

    pub fn round(&self) -> Ref<'_, Rewindable> {
        self.round.borrow()
    }

    /// A seat that is out is not done until its team has a result.
    fn is_done(&self, seat: usize) -> bool {
        self.round().status(seat) != Status::Playing && !Teams::of(&self.games).plays_on(seat)
    }

    fn terminated(&self) -> bool {
        self.seats.iter().filter(|seat| seat.external.is_none()).all(|seat| self.is_done(seat.agent.seat))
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

    fn copy_games(&mut self) {
        if self.games.is_empty() {
            self.games = self.round.borrow().games();
        }
    }

    fn run_to_decision(&mut self) {
        loop {
            if self.seats.iter().any(|seat| self.round().status(seat.agent.seat) != Status::Playing) {
                self.copy_games();
            }
            if self.ended() || !(0..self.seats.len()).all(|index| self.find_input(index)) {
                return self.copy_games();
            }
            let mut inputs = [Input::default(); MAX_SEATS];
            for seat in &mut self.seats {
                inputs[seat.agent.seat] = seat.input.take().unwrap_or_default();
            }
            let mut round = self.round.borrow_mut();
            self.failure = round.step(&inputs).err();
            self.games.clear();
            for AgentSeat { agent, .. } in &mut self.seats {
                agent.record_frame(round.events(agent.seat), round.frame());
            }
        }
    }

    /// Returns false if play must stop, because the program must decide for this seat or an `exec:` player has failed.
    fn find_input(&mut self, index: usize) -> bool {
        let seat = self.seats[index].agent.seat;
        if self.seats[index].input.is_none() {
            let progress = self.round().progress(seat);
            self.seats[index].input = self.seats[index].agent.routine_input(progress);
        }
        if self.seats[index].input.is_some() || self.is_done(seat) {
            return true;
        }
        self.copy_games();
        let AgentSeat { agent, input, external } = &mut self.seats[index];
        *input = agent.next_input(&self.games[seat], &self.mode);
        match external {
            _ if input.is_some() => {}
            Some(connection) => match connection.borrow_mut().decide(agent, &self.games, &self.mode, &self.options) {
                Ok(decided) => *input = Some(decided),
                Err(error) => self.failure = Some(error),
            },
            None => self.acting = index,
        }
        input.is_some()
    }
}
