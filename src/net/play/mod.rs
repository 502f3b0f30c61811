//! A match on one machine, whether that machine plays or watches.
//!
//! The timeline of a match has three stretches. The oldest frames are *played*: the host has confirmed their inputs, and
//! the [`ConfirmedRound`] has stepped through them. That round never goes back. It alone decides the result, is recorded
//! as the replay, and is compared with the host's by a checksum of every frame. Next come a few frames that are confirmed
//! but wait to be shown. The newest frames have only this machine's inputs, which are on their way to the host. There
//! are about a round trip's worth of those.
//!
//! ```text
//!  played                 | confirmed | own inputs only    |
//!                         ^ the confirmed round            ^ the prediction
//! ```
//!
//! A machine hides that round trip in one of two ways, and `method` chooses. With *rollback*, a second round, the
//! [`Prediction`], runs up to the newest frame by guessing the other seats' inputs. It goes back and plays again when a
//! guess proves wrong. Only this machine's own seats are shown from it, so they answer at once, and no other seat is
//! ever shown wrong. With an *input delay*, every seat is shown from the confirmed round, which is kept a steady number
//! of frames behind the inputs. A spectator has only the confirmed round.
//!
//! An *epoch* is a stretch of the match with the same machines. When a player leaves or rejoins, the host begins a new
//! one: unconfirmed inputs are dropped, and play goes on after a countdown.
//!
//! The host plays its own seats through this same code. It hands its packets over directly, in place of sending them.

mod confirmed;
mod local_seats;
mod method;
mod own_inputs;
mod pacing;
mod prediction;
mod shown;

use std::sync::Arc;
use std::time::Duration;

use super::clock::TimeSource;
use super::ending::MatchEnding;
use super::events::{OnlineError, OnlineEvent};
use super::game::LoadedGame;
use super::lobby::MemberId;
use super::wire::{Epoch, FrameInputs, GuestPacket, HostPacket, InputBatch, MatchStart};
use crate::engine::{FRAME_LIMIT, Game};
use crate::mods::Library;
use crate::replay::Replay;
use crate::round::Round;
pub use confirmed::ConfirmedRound;
use confirmed::Desync;
pub use local_seats::{InputSource, MAX_FRAMES_AHEAD, SeatAssignment};
use local_seats::{LocalSeats, TickResult};
use method::SyncMethod;
pub use method::{input_delay, starts_heavy};
use prediction::Prediction;
use shown::ShownGames;

/// A tick shows one frame, or this many while the machine is behind.
const MAX_FRAMES_PER_TICK: usize = 2;
/// Confirmed frames come in bursts. A machine counts as behind only while more than this many wait to be shown.
const PLAYER_BUFFER: usize = 3;
const SPECTATOR_BUFFER: usize = 12;
/// While more frames than this wait, they are played without being shown or heard.
const MAX_BACKLOG_SHOWN: usize = 90;
/// The CPU time that one tick may spend on such frames.
const CATCH_UP_BUDGET: Duration = Duration::from_millis(8);

/// How a match has run on this machine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MatchStats {
    /// Frames for which this machine gave inputs.
    pub frames: u32,
    /// Ticks on which the game stood still, because the others' inputs were late.
    pub stalls: u32,
    /// Ticks that this machine let pass, so as not to run ahead of the others.
    pub waits: u32,
    /// Bytes of input packets that this machine sent.
    pub sent: u64,
}

pub struct OnlineMatch {
    start: MatchStart,
    me: MemberId,
    game: Arc<LoadedGame>,
    people: Vec<usize>,
    confirmed: ConfirmedRound,
    shown: ShownGames,
    phase: MatchPhase,
    stats: MatchStats,
}

enum MatchPhase {
    Watching,
    Playing(Box<LocalSeats>),
    /// The host has ended the match, and this machine plays the frames that are left.
    Finishing(MatchEnding),
    Ended(MatchEnding),
}

impl OnlineMatch {
    /// `frame_limit` is this machine's own. With no seats assigned, this machine watches.
    pub(super) fn new(
        start: MatchStart,
        me: MemberId,
        game: Arc<LoadedGame>,
        assignment: SeatAssignment,
        frame_limit: u32,
    ) -> Result<OnlineMatch, String> {
        let setup = start.setup.to_setup(&game.files, &start.seats, start.seed)?;
        let library = game.library();
        let confirmed = ConfirmedRound::new(&setup, &library, frame_limit.min(start.frame_limit).min(FRAME_LIMIT))?;
        let round = confirmed.round();
        if round.players() != setup.players {
            return Err("this stage seats bots of its own: give a player for each of its seats".into());
        }
        let phase = if assignment.is_empty() {
            MatchPhase::Watching
        } else {
            let prediction = Prediction::new(&setup, &library, round.mode().actions.len()).ok();
            let method = if start.is_heavy { SyncMethod::Delay } else { SyncMethod::Rollback };
            MatchPhase::Playing(Box::new(LocalSeats::new(&assignment, round, prediction, method)?))
        };
        let shown = ShownGames::of(round);
        let people = assignment.people;
        Ok(OnlineMatch { start, me, game, people, confirmed, shown, phase, stats: MatchStats::default() })
    }

    /// The confirmed round, which is recorded. People at other machines are `Human` in it too.
    pub fn round(&self) -> &Round {
        self.confirmed.round()
    }

    /// The match so far, with its players' names and this machine's own seat.
    pub fn replay(&self) -> Option<Replay> {
        let mut replay = Replay::of(self.round())?;
        let seats = &self.start.seats;
        for (recorded, seat) in replay.summary.seats.iter_mut().zip(seats) {
            recorded.name = Some(seat.person.name.clone());
        }
        // A person comes first, then a bot that plays for this machine, and last a bot that the host seated as a rival.
        let own = (0..seats.len()).filter(|&index| seats[index].member == self.me);
        replay.summary.own_seat =
            own.min_by_key(|&index| (seats[index].person.bot.is_some(), seats[index].place.is_none()));
        Some(replay)
    }

    /// Whether the match has ended because players left, and those who stayed had no rival any more.
    pub fn is_forfeited(&self) -> bool {
        self.confirmed.is_forfeited()
    }

    /// The scripts and assets that the match is played with.
    pub fn library(&self) -> Library {
        self.game.library()
    }

    /// The latest view: this machine's people as predicted, and all other seats as confirmed.
    pub fn games(&self) -> &[Game] {
        self.shown.games()
    }

    /// The seats of the people at this machine, in their order.
    pub fn people(&self) -> &[usize] {
        &self.people
    }

    /// How many inputs of this machine's people the games on show have yet to play.
    pub fn input_lag(&self) -> usize {
        let (MatchPhase::Playing(local), Some(&seat)) = (&self.phase, self.people.first()) else { return 0 };
        local.next_input_frame().saturating_sub(self.games()[seat].frame() as usize)
    }

    /// The members of the lobby who own the seats, in seat order.
    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        self.start.seats.iter().map(|seat| seat.member)
    }

    pub fn names(&self) -> Vec<String> {
        self.start.seats.iter().map(|seat| seat.person.name.clone()).collect()
    }

    /// The ticks until this machine plays. It is 0 once it plays or if it watches, and `None` while the players get ready.
    pub fn countdown(&self) -> Option<u32> {
        match &self.phase {
            MatchPhase::Playing(local) => local.countdown(),
            _ => Some(0),
        }
    }

    pub fn ending(&self) -> Option<MatchEnding> {
        match self.phase {
            MatchPhase::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    /// What went wrong, if the match has ended in a way that a game should not.
    pub fn error_message(&self) -> Option<String> {
        self.ending()?.error_message().or_else(|| self.round().error().map(ToString::to_string))
    }

    /// If a limit on frames has ended the match before its game was over, returns that limit.
    pub fn frame_limit_reached(&self) -> Option<u32> {
        let round = self.round();
        let is_cut_short = self.ending() == Some(MatchEnding::Played) && !round.over() && round.error().is_none();
        is_cut_short.then_some(round.frame())
    }

    pub fn stats(&self) -> MatchStats {
        self.stats
    }

    pub(super) fn start(&self) -> &MatchStart {
        &self.start
    }

    pub(super) fn confirmed(&self) -> &ConfirmedRound {
        &self.confirmed
    }

    pub(super) fn is_finishing(&self) -> bool {
        matches!(self.phase, MatchPhase::Finishing(_))
    }

    /// Whether this guest has reached a frame limit of its own, while the match goes on.
    pub(super) fn has_stopped_early(&self) -> bool {
        self.confirmed.frame_limit() < self.start.frame_limit as usize && self.confirmed.is_verified_up_to_limit()
    }

    pub(super) fn count_sent(&mut self, bytes: usize) {
        self.stats.sent += bytes as u64;
    }

    /// For a host: adds a frame for which it has everyone's inputs.
    pub(super) fn confirm(&mut self, inputs: FrameInputs) {
        self.confirmed.add_frames(&[inputs]);
    }

    pub(super) fn receive_frames(&mut self, batch: &InputBatch) -> Result<(), OnlineError> {
        let known = self.confirmed.frames().len();
        if batch.first() > known {
            return Err(OnlineError::BadMessage);
        }
        self.confirmed.add_frames(&batch.frames_after(known));
        Ok(())
    }

    pub(super) fn receive_checksums(&mut self, checksums: &[u32]) -> Result<(), OnlineError> {
        if self.confirmed.add_host_checksums(checksums) { Ok(()) } else { Err(OnlineError::BadMessage) }
    }

    pub(super) fn receive_packet(&mut self, packet: &HostPacket) {
        if let MatchPhase::Playing(local) = &mut self.phase {
            local.receive(packet, &mut self.confirmed);
        }
    }

    /// The packet to send to the host on this tick.
    pub(super) fn packet(&self) -> Option<GuestPacket> {
        match &self.phase {
            MatchPhase::Playing(local) => local.packet(&self.confirmed),
            _ => None,
        }
    }

    pub(super) fn are_packets_urgent(&self) -> bool {
        matches!(&self.phase, MatchPhase::Playing(local) if local.are_packets_urgent())
    }

    /// Takes back whatever was predicted. This machine must have exactly the frames before the epoch.
    pub(super) fn begin_epoch(&mut self, epoch: Epoch) {
        if let MatchPhase::Playing(local) = &mut self.phase {
            local.begin_epoch(epoch);
            self.shown = ShownGames::of(self.confirmed.round());
        }
    }

    /// Ends the match once the confirmed frames have been shown.
    pub(super) fn finish(&mut self, ending: MatchEnding) {
        if self.ending().is_none() {
            self.phase = MatchPhase::Finishing(ending);
        }
    }

    /// For a host: ends the match now. Guests may have played every confirmed frame, so the host first plays those too.
    pub(super) fn end_after_confirmed(&mut self, ending: MatchEnding, events: &mut Vec<OnlineEvent>) {
        while self.ending().is_none() && self.confirmed.playable() > 0 {
            self.confirmed.play_next();
        }
        self.end(ending, events);
    }

    /// Ends the match now, unless it has ended already.
    pub(super) fn end(&mut self, ending: MatchEnding, events: &mut Vec<OnlineEvent>) {
        if self.ending().is_none() {
            self.phase = MatchPhase::Ended(ending);
            self.shown = ShownGames::of(self.confirmed.round());
            events.push(OnlineEvent::MatchEnded(ending));
        }
    }

    pub(super) fn update(&mut self, source: InputSource, clock: &dyn TimeSource, events: &mut Vec<OnlineEvent>) {
        if self.ending().is_some() {
            return;
        }
        if let MatchPhase::Playing(local) = &mut self.phase {
            self.stats.count(local.update(&self.confirmed, source, clock, events));
        }
        let played_before = self.confirmed.played();
        let outcome = self.play_frames(clock, events).and_then(|()| self.confirmed.verify());
        if played_before == 0 && self.confirmed.played() > 0 {
            events.push(OnlineEvent::PlayBegan);
        }
        if let Err(Desync(frame)) = outcome {
            self.end(MatchEnding::Desync(frame), events);
        } else if self.has_stopped_early() {
            self.end(MatchEnding::Played, events);
        } else if let MatchPhase::Finishing(ending) = self.phase
            && self.confirmed.playable() == 0
        {
            self.end(ending, events);
        }
    }

    fn play_frames(&mut self, clock: &dyn TimeSource, events: &mut Vec<OnlineEvent>) -> Result<(), Desync> {
        let mut spent = Duration::ZERO;
        while self.confirmed.playable() > MAX_BACKLOG_SHOWN {
            if spent >= CATCH_UP_BUDGET {
                return Ok(());
            }
            spent += self.play_confirmed(clock)?;
        }
        let due = self.frames_due();
        for step in 0..MAX_FRAMES_PER_TICK {
            let mut is_new = false;
            if let MatchPhase::Playing(local) = &mut self.phase {
                is_new = local.predict(&self.confirmed, &mut self.shown);
            }
            if step < due && self.confirmed.playable() > 0 {
                self.play_confirmed(clock)?;
                self.shown.show_confirmed(self.confirmed.round());
                is_new = true;
            }
            if is_new {
                events.push(OnlineEvent::View(self.shown.games().to_vec()));
            }
        }
        Ok(())
    }

    /// How many confirmed frames this tick should show, if there are so many.
    fn frames_due(&self) -> usize {
        let with_buffer = |buffer| if self.confirmed.playable() > buffer + 1 { MAX_FRAMES_PER_TICK } else { 1 };
        match &self.phase {
            MatchPhase::Watching => with_buffer(SPECTATOR_BUFFER),
            MatchPhase::Playing(local) => {
                local.frames_due_with_delay(&self.confirmed).unwrap_or_else(|| with_buffer(PLAYER_BUFFER))
            }
            MatchPhase::Finishing(_) | MatchPhase::Ended(_) => MAX_FRAMES_PER_TICK,
        }
    }

    /// Returns the CPU time that the frame took.
    fn play_confirmed(&mut self, clock: &dyn TimeSource) -> Result<Duration, Desync> {
        let cost = clock.measure(&mut || self.confirmed.play_next());
        if let MatchPhase::Playing(local) = &mut self.phase {
            local.note_played(&self.confirmed, cost)?;
        }
        Ok(cost)
    }
}

impl MatchStats {
    fn count(&mut self, result: TickResult) {
        match result {
            TickResult::Idle => {}
            TickResult::GaveInput => self.frames += 1,
            TickResult::GaveInputAndStalled => {
                self.frames += 1;
                self.stalls += 1;
            }
            TickResult::Stalled => self.stalls += 1,
            TickResult::Waited => self.waits += 1,
        }
    }
}
