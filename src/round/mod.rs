//! A round is one mode played in one to four seats. Each seat gets one input per frame. Live play, replays, bots and
//! scenarios all advance a round through [`Round::step`].
//!
//! `loading` makes a round, `autopilot` turns a bot's choices into inputs, and `referee` applies the rules between
//! seats. `rewind` adds snapshots. Another program plays through an `agent`, and speaks the [`protocol`]: either it drives
//! an [`episode`], or it is an `external` player that the round asks.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_types))]

mod agent;
mod autopilot;
mod controller;
pub mod episode;
mod external;
mod input_log;
mod inspection;
mod loading;
#[cfg(feature = "online")]
mod outside_bots;
mod planned_move;
mod playable;
pub mod protocol;
mod referee;
mod rewind;
#[cfg(test)]
pub mod tests;

use std::cell::Ref;
use std::path::Path;
use std::rc::Rc;

use crate::engine::{Digest, FRAME_LIMIT, Game, Input, Status};
use crate::lua::{Profile, ScriptError};
use crate::mods::{Bundle, Failure, Library};
use crate::script::{
    Bot, HookCall, MAX_SEATS, ModeHost, ModeInfo, Occupant, Player, Program, Saved, Seat, SeatCopies, Setup, Stage,
};
pub use agent::AgentAction;
use autopilot::Autopilot;
use controller::Controller;
#[cfg(feature = "online")]
pub use external::Connection;
pub use external::watch_program;
pub use input_log::{ConsoleEdit, InputCursor, InputLog};
pub use inspection::{ConsoleReply, VariableRow};
pub use loading::{Printing, Source};
#[cfg(feature = "online")]
pub use outside_bots::OutsideBots;
pub use planned_move::{PlannedMove, Progress};
pub use playable::{Playable, Recordable};
pub use rewind::{HEAVY_BYTES, HEAVY_FRAME, Rewindable, Snapshot};

/// Frames from one state hash to the next.
pub const CHECKPOINT_INTERVAL: u32 = 120;

pub struct Round {
    host: ModeHost,
    seats: Vec<Rc<Seat>>,
    /// Unlike the setup that was asked for, this has a player for every seat.
    setup: Setup,
    /// The seats that bots and programs play.
    controllers: Vec<(usize, Controller)>,
    /// The frame that is being played has been played before, so programs are not asked.
    is_repeating: bool,
    frame: u32,
    /// Which seats had ended before this frame. An unused seat counts as ended.
    ended: [bool; MAX_SEATS],
    /// The hash of every checkpoint so far.
    digest: Digest,
    input_log: Option<InputLog>,
    /// Once a script has failed, the round does not advance.
    failure: Option<(FailedScript, ScriptError)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FailedScript {
    Mode,
    Bot,
}

impl Round {
    /// Loads the setup's bots. Their paths are relative to `base`.
    pub fn seat_bots(&mut self, library: &Library, base: &Path) -> Result<(), Failure> {
        for (seat, player) in self.setup.players.clone().into_iter().enumerate() {
            self.seat_player(seat, player, library, base)?;
        }
        Ok(())
    }

    pub fn seat_player(&mut self, seat: usize, player: Player, library: &Library, base: &Path) -> Result<(), Failure> {
        if let Player::Bot(request) = &player {
            let controller = Controller::seated(library, base, request, &self.seats[seat], self.setup.seed)?;
            self.detach_bot(seat);
            self.controllers.push((seat, controller));
        }
        self.setup.players[seat] = player;
        Ok(())
    }

    /// Lets the bot play its seat. The input that [`Round::step`] is given for that seat is then ignored.
    pub fn attach_bot(&mut self, bot: Bot) {
        self.detach_bot(bot.seat().index);
        self.controllers.push((bot.seat().index, bot.into()));
    }

    pub fn detach_bot(&mut self, seat: usize) {
        self.controllers.retain(|(bot_seat, _)| *bot_seat != seat);
    }

    /// Plays one frame. A seat with no input presses nothing. Once the round is over this does nothing.
    #[inline(always)]
    pub fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        if self.failure.is_some() || self.over() || self.frame == FRAME_LIMIT {
            return self.stopped_result();
        }
        let with_bots;
        let inputs = if self.controllers.is_empty() {
            inputs
        } else {
            with_bots = self.ask_bots(inputs)?;
            &with_bots
        };
        self.play_frame(inputs).map_err(|failure| self.record_failure(FailedScript::Mode, failure))
    }

    /// As [`Round::step`], for a frame from a log. An `exec:` player would not repeat itself, so its seat takes the logged
    /// input.
    pub fn step_again(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.is_repeating = true;
        let stepped = self.step(inputs);
        self.is_repeating = false;
        stepped
    }

    /// The result of `step` for a round that cannot advance.
    #[cold]
    fn stopped_result(&self) -> Result<(), ScriptError> {
        match self.error() {
            Some(failure) => Err(failure.clone()),
            None if self.over() => Ok(()),
            None => Err(self.new_error(format!("the game has reached the limit of 24 hours ({FRAME_LIMIT} frames)"))),
        }
    }

    #[cold]
    fn record_failure(&mut self, script: FailedScript, failure: ScriptError) -> ScriptError {
        self.failure = Some((script, failure.clone()));
        failure
    }

    /// Returns `given`, with each bot's input in its seat's place.
    #[inline(never)]
    fn ask_bots(&mut self, given: &[Input]) -> Result<[Input; MAX_SEATS], ScriptError> {
        let mut inputs = std::array::from_fn(|seat| Input::of_seat(given, seat));
        for (seat, controller) in &mut self.controllers {
            if self.is_repeating && controller.bot().is_none() {
                continue;
            }
            match controller.input() {
                Ok(input) => inputs[*seat] = input,
                Err(error) => return Err(self.record_failure(FailedScript::Bot, error)),
            }
        }
        Ok(inputs)
    }

    #[inline(always)]
    fn play_frame(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.frame += 1;
        if let Some(input_log) = &mut self.input_log {
            input_log.push(inputs);
        }
        self.host.step(inputs)?;
        if self.host.has_unfinished_work() {
            self.finish_frame()?;
        }
        if self.frame.is_multiple_of(CHECKPOINT_INTERVAL) {
            self.record_checkpoint();
        }
        Ok(())
    }

    /// Runs timers and `draw` hooks. They wait until every seat has stepped, so that the order of seats favours nobody.
    #[inline(never)]
    fn finish_frame(&mut self) -> Result<(), ScriptError> {
        if self.host.take_dirty() {
            for seat in 0..self.seats() {
                self.host.run_timers(seat)?;
            }
            self.settle()?;
        }
        if self.host.draws() {
            for seat in 0..self.seats() {
                self.host.draw(seat)?;
            }
            self.settle()?;
        }
        Ok(())
    }

    #[cold]
    fn record_checkpoint(&mut self) {
        self.digest = self.current_digest();
        if let Some(input_log) = &mut self.input_log {
            input_log.checkpoints.push(self.digest.value());
        }
    }

    /// Applies the effects of edits that were made outside a seat's own hooks. Then delivers garbage and decides
    /// endings.
    #[inline]
    pub fn settle(&mut self) -> Result<(), ScriptError> {
        for seat in 0..self.seats() {
            self.host.settle(seat)?;
        }
        referee::deliver_garbage(&self.seats);
        referee::apply_endings(&self.seats, &mut self.ended);
        // A script may have changed `game.saved` through a reference that it kept, so the table is checked once more.
        if self.over() && self.host.uses_saved() {
            self.host.saved()?;
        }
        Ok(())
    }

    /// Makes an error that names the mode's script.
    pub fn new_error(&self, message: String) -> ScriptError {
        ScriptError::new(self.host.script(), message)
    }

    fn current_digest(&self) -> Digest {
        let mut digest = self.digest;
        for seat in &self.seats {
            seat.game.borrow().add_to(&mut digest);
        }
        digest
    }

    /// A hash of the current state, and of the state at every checkpoint so far.
    pub fn hash(&self) -> u64 {
        self.current_digest().value()
    }

    pub fn hash_text(&self) -> String {
        Playable::hash_text(self)
    }

    /// The hash at the latest checkpoint.
    pub fn checkpoint(&self) -> u64 {
        self.digest.value()
    }

    /// The error that stopped the round, from the mode or a bot.
    pub fn error(&self) -> Option<&ScriptError> {
        self.failure.as_ref().map(|(_, error)| error)
    }

    fn error_of(&self, script: FailedScript) -> Option<&ScriptError> {
        match &self.failure {
            Some((failed, error)) if *failed == script => Some(error),
            _ => None,
        }
    }

    /// The error that the mode raised on the last frame.
    pub fn mode_error(&self) -> Option<&ScriptError> {
        self.error_of(FailedScript::Mode)
    }

    /// The error that a bot raised when it was asked for the next frame's input.
    pub fn bot_error(&self) -> Option<&ScriptError> {
        self.error_of(FailedScript::Bot)
    }

    #[inline]
    pub fn over(&self) -> bool {
        self.ended == [true; MAX_SEATS]
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    pub fn seat(&self, seat: usize) -> &Rc<Seat> {
        &self.seats[seat]
    }

    /// Copies the seats, so that bots can be asked about games other than this round's current ones.
    pub fn copy_seats(&self) -> SeatCopies {
        SeatCopies::of(&self.seats)
    }

    pub fn game(&self, seat: usize) -> Ref<'_, Game> {
        self.seats[seat].game.borrow()
    }

    pub fn games(&self) -> Vec<Ref<'_, Game>> {
        (0..self.seats()).map(|seat| self.game(seat)).collect()
    }

    pub fn status(&self, seat: usize) -> Status {
        self.game(seat).status()
    }

    pub fn players(&self) -> &[Player] {
        &self.setup.players
    }

    /// Who plays each seat. The people take the names in `people` in order.
    pub fn occupants(&self, people: &[String]) -> Vec<Occupant> {
        let mut people = people.iter().cloned();
        let occupant = |(seat, player): (usize, &Player)| match player {
            Player::Human => Occupant { bot: None, name: people.next().unwrap_or_default() },
            Player::Bot(request) => {
                let bot = self.bots().find(|bot| bot.seat().index == seat);
                Occupant::bot(request, bot.and_then(|bot| bot.script.title.as_deref()))
            }
        };
        self.players().iter().enumerate().map(occupant).collect()
    }

    /// The names to show over the seats.
    pub fn captions(&self, people: &[String]) -> Vec<String> {
        Occupant::captions(&self.occupants(people))
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every script that the mode has run so far.
    pub fn bundle(&self) -> Bundle {
        self.host.bundle()
    }

    pub fn mode(&self) -> &ModeInfo {
        self.host.info()
    }

    /// Warnings about things that the mode and the bots did, which are not errors but are probably mistakes.
    pub fn remarks(&self) -> Vec<String> {
        self.programs().flat_map(|program| program.sandbox.remarks()).collect()
    }

    /// Empty unless the scripts came from a [profiled](Library::profiled) library.
    pub fn profile(&self) -> Profile {
        self.programs().map(|program| program.sandbox.profile()).fold(Profile::default(), Profile::plus)
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        [self.host.program()].into_iter().chain(self.bots().map(Bot::program))
    }

    fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.controllers.iter().filter_map(|(_, controller)| controller.bot())
    }

    /// The current value of `game.saved`.
    pub fn saved(&self) -> Result<Saved, ScriptError> {
        self.host.saved()
    }

    /// Replaces `game.saved` between two frames. The mode can see the change, so it is recorded like an input.
    pub fn update_saved(&mut self, saved: &Saved) -> Result<(), ScriptError> {
        if let Some(input_log) = &mut self.input_log {
            input_log.saved_updates.push((self.frame, saved.clone()));
        }
        self.host.update_saved(saved)
    }

    /// The mode's stages, including any progress made in this round. Call this once the round is over.
    pub fn stages(&self) -> Result<Vec<Stage>, Failure> {
        self.host.stages(&self.setup.settings)
    }

    pub fn recent_hooks(&self) -> Vec<HookCall> {
        self.host.recent_hooks()
    }

    /// Makes a round at frame 0 keep an [`InputLog`].
    pub fn log_inputs(&mut self) {
        self.input_log = Some(InputLog::new(self.seats()));
    }

    /// The inputs so far, if [`Setup::record`] is set or [`Round::log_inputs`] was called.
    pub fn input_log(&self) -> Option<&InputLog> {
        self.input_log.as_ref()
    }
}
