//! The seats that this machine plays: when it asks its people and bots for inputs, and what it predicts for them.

use std::time::Duration;

use super::confirmed::{ConfirmedRound, Desync};
use super::method::{MethodChooser, SyncMethod};
use super::own_inputs::OwnInputs;
use super::pacing::Pacing;
use super::prediction::Prediction;
use super::shown::ShownGames;
use crate::engine::{Game, Input, Phase};
use crate::mods::Library;
use crate::net::clock::TimeSource;
use crate::net::events::OnlineEvent;
use crate::net::wire::{Epoch, GuestPacket, HostFeedback, HostPacket, PackedInput};
use crate::round::{OutsideBots, Round};
use crate::script::MAX_SEATS;

/// How many frames a machine may run ahead of its confirmed round.
pub const MAX_FRAMES_AHEAD: usize = 60;
/// With an input delay the player cannot see what their inputs do, so the machine runs only this far beyond the delay.
const MAX_FRAMES_BEYOND_DELAY: usize = 8;

/// Gives the inputs of this machine's people for one frame. It is called at most once in an update.
pub type InputSource<'a> = &'a mut dyn FnMut(&Round) -> [Input; MAX_SEATS];

/// The seats that a machine is to play, and the library that its bots come from.
pub struct SeatAssignment<'a> {
    pub people: Vec<usize>,
    /// Each with the name or path of its bot.
    pub bots: Vec<(usize, String)>,
    pub library: &'a Library,
}

impl<'a> SeatAssignment<'a> {
    pub fn none(library: &'a Library) -> SeatAssignment<'a> {
        SeatAssignment { people: Vec::new(), bots: Vec::new(), library }
    }

    pub fn add(&mut self, seat: usize, bot: Option<String>) {
        match bot {
            Some(bot) => self.bots.push((seat, bot)),
            None => self.people.push(seat),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty() && self.bots.is_empty()
    }
}

pub struct LocalSeats {
    people: Vec<usize>,
    bots: Option<OutsideBots>,
    phase: EpochPhase,
    inputs: OwnInputs,
    /// `None` if the game does not fit in the memory in which it can be rewound.
    prediction: Option<Prediction>,
    chooser: MethodChooser,
}

enum EpochPhase {
    /// The host has not announced the first epoch yet.
    Unannounced,
    /// The frames before the epoch are being played.
    CatchingUp(Epoch),
    /// This machine waits for the others to be ready.
    Ready(Epoch),
    Countdown {
        epoch: Epoch,
        feedback: HostFeedback,
        ticks: u16,
    },
    Running {
        epoch: Epoch,
        feedback: HostFeedback,
        pacing: Pacing,
    },
}

/// What became of a tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TickResult {
    /// No input was due.
    Idle,
    GaveInput,
    /// The machine gave an input, but the frame that the delay makes due has not been confirmed.
    GaveInputAndStalled,
    /// The machine is as far ahead of the confirmed frames as it may be.
    Stalled,
    /// The machine let the tick pass, so as not to run ahead of the others.
    Waited,
}

impl LocalSeats {
    pub fn new(
        assignment: &SeatAssignment,
        round: &Round,
        prediction: Option<Prediction>,
        method: SyncMethod,
    ) -> Result<LocalSeats, String> {
        let bots = match &assignment.bots[..] {
            [] => None,
            bots => Some(OutsideBots::new(round, bots, assignment.library).map_err(|failure| failure.summary())?),
        };
        let seats = assignment.people.iter().copied().chain(assignment.bots.iter().map(|(seat, _)| *seat)).collect();
        Ok(LocalSeats {
            people: assignment.people.clone(),
            bots,
            phase: EpochPhase::Unannounced,
            inputs: OwnInputs::new(seats),
            prediction,
            chooser: MethodChooser::new(method),
        })
    }

    /// The ticks until this machine gives inputs. It is `None` while the machines get ready.
    pub fn countdown(&self) -> Option<u32> {
        match self.phase {
            EpochPhase::Unannounced | EpochPhase::CatchingUp(_) | EpochPhase::Ready(_) => None,
            EpochPhase::Countdown { ticks, .. } => Some(ticks.into()),
            EpochPhase::Running { .. } => Some(0),
        }
    }

    /// The index of the frame that this machine's next input is for.
    pub fn next_input_frame(&self) -> usize {
        self.inputs.next_frame()
    }

    /// The frames of input delay, if this machine is playing with one.
    pub fn delay(&self) -> Option<u8> {
        match (&self.phase, self.chooser.method()) {
            (EpochPhase::Running { feedback, .. }, SyncMethod::Delay) => Some(feedback.delay),
            _ => None,
        }
    }

    fn is_predicting(&self) -> bool {
        matches!(self.phase, EpochPhase::Running { .. }) && self.chooser.method() == SyncMethod::Rollback
    }

    pub fn begin_epoch(&mut self, epoch: Epoch) {
        self.phase = EpochPhase::CatchingUp(epoch);
        self.inputs.restart_at(epoch.first_frame as usize);
    }

    /// The packet to send to the host on this tick.
    pub fn packet(&self, confirmed: &ConfirmedRound) -> Option<GuestPacket> {
        let (epoch, received) = match self.phase {
            EpochPhase::Unannounced | EpochPhase::CatchingUp(_) => return None,
            EpochPhase::Ready(epoch) | EpochPhase::Countdown { epoch, .. } => (epoch, epoch.first_frame),
            EpochPhase::Running { epoch, feedback, .. } => (epoch, feedback.received),
        };
        let inputs = self.inputs.batch_after(received as usize);
        let has_delay = self.chooser.method() == SyncMethod::Delay;
        Some(GuestPacket { epoch: epoch.number, confirmed: confirmed.frames().len() as u32, has_delay, inputs })
    }

    pub fn are_packets_urgent(&self) -> bool {
        self.delay().is_some() || matches!(&self.phase, EpochPhase::Running { feedback, .. } if feedback.is_urgent)
    }

    pub fn receive(&mut self, packet: &HostPacket, confirmed: &mut ConfirmedRound) {
        match &mut self.phase {
            &mut EpochPhase::Ready(epoch) if epoch.number == packet.epoch => {
                self.phase = EpochPhase::Countdown { epoch, feedback: packet.feedback, ticks: packet.countdown };
            }
            EpochPhase::Running { epoch, feedback, .. } if epoch.number == packet.epoch => {
                // Packets can overtake each other.
                if packet.feedback.received >= feedback.received {
                    *feedback = packet.feedback;
                }
                confirmed.add_frames(&packet.confirmed.frames_after(confirmed.frames().len()));
            }
            _ => {}
        }
    }

    /// Call this once a tick, before any frame is shown.
    pub fn update(
        &mut self,
        confirmed: &ConfirmedRound,
        source: InputSource,
        clock: &dyn TimeSource,
        events: &mut Vec<OnlineEvent>,
    ) -> TickResult {
        self.update_prediction(confirmed, clock, events);
        match &mut self.phase {
            EpochPhase::Unannounced | EpochPhase::Ready(_) => return TickResult::Idle,
            &mut EpochPhase::CatchingUp(epoch) => {
                if self.has_played(epoch.first_frame as usize, confirmed) {
                    self.phase = EpochPhase::Ready(epoch);
                }
                return TickResult::Idle;
            }
            EpochPhase::Countdown { ticks: ticks @ 1.., .. } => {
                *ticks -= 1;
                return TickResult::Idle;
            }
            &mut EpochPhase::Countdown { epoch, feedback, .. } => {
                self.phase = EpochPhase::Running { epoch, feedback, pacing: Pacing::new() };
            }
            EpochPhase::Running { .. } => {}
        }
        self.give_input(confirmed, source, events)
    }

    /// Whether every round that play needs has played so many frames.
    fn has_played(&self, frames: usize, confirmed: &ConfirmedRound) -> bool {
        let is_prediction_ready = match (self.chooser.method(), &self.prediction) {
            (SyncMethod::Rollback, Some(prediction)) => prediction.stepped() >= frames,
            _ => true,
        };
        confirmed.played() >= frames && is_prediction_ready
    }

    fn update_prediction(&mut self, confirmed: &ConfirmedRound, clock: &dyn TimeSource, events: &mut Vec<OnlineEvent>) {
        // With a delay the prediction only follows the confirmed round, to measure the mode's memory and to be ready for
        // a return to rollback. While frames are slow it does not even follow, since that would double their cost.
        if !self.is_predicting()
            && let Some(prediction) = &mut self.prediction
        {
            prediction.drop_guesses();
            if self.chooser.method() == SyncMethod::Rollback || self.chooser.are_frames_cheap() {
                prediction.catch_up(confirmed, clock);
                if self.chooser.method() == SyncMethod::Delay {
                    prediction.collect_garbage_when_due(clock);
                }
            }
        }
        let delay_before = self.delay();
        self.chooser.update(self.prediction.as_ref(), confirmed.played());
        match (delay_before, self.delay()) {
            (None, Some(frames)) => events.push(OnlineEvent::DelayStarted(frames)),
            (Some(_), None) => events.push(OnlineEvent::DelayEnded),
            _ => {}
        }
        if self.is_predicting()
            && let Some(prediction) = &mut self.prediction
            && prediction.correct(confirmed, &self.inputs).is_err()
        {
            self.prediction = None;
        }
    }

    fn has_given_all_inputs(&self, confirmed: &ConfirmedRound) -> bool {
        confirmed.is_done() || self.inputs.next_frame() >= confirmed.frame_limit()
    }

    fn give_input(
        &mut self,
        confirmed: &ConfirmedRound,
        source: InputSource,
        events: &mut Vec<OnlineEvent>,
    ) -> TickResult {
        if self.has_given_all_inputs(confirmed) {
            return TickResult::Idle;
        }
        let delay = self.delay().map(usize::from);
        if self.inputs.unplayed() >= delay.map_or(MAX_FRAMES_AHEAD, |delay| delay + MAX_FRAMES_BEYOND_DELAY) {
            return TickResult::Stalled;
        }
        if let EpochPhase::Running { feedback, pacing, .. } = &mut self.phase
            && pacing.should_skip(feedback.lead)
        {
            return TickResult::Waited;
        }
        let given = source(confirmed.round());
        let mut inputs = [Input::default(); MAX_SEATS];
        for &seat in &self.people {
            inputs[seat] = given[seat];
        }
        if let Some(mut bots) = self.bots.take() {
            let games = (0..confirmed.round().seats()).map(|seat| self.game_for_bots(seat, confirmed)).collect();
            match bots.inputs(games, &inputs) {
                Ok(with_bots) => {
                    inputs = with_bots;
                    self.bots = Some(bots);
                }
                Err(error) => {
                    events.push(OnlineEvent::Notice(format!("this machine's bots have stopped: {}", error.summary())));
                }
            }
        }
        self.inputs.push(inputs.map(PackedInput::from));
        let is_frame_late = delay.is_some_and(|delay| self.inputs.unplayed() > delay) && confirmed.playable() == 0;
        if is_frame_late { TickResult::GaveInputAndStalled } else { TickResult::GaveInput }
    }

    /// A local seat's game as its next input will find it, or another seat's game as confirmed. For the frames that no
    /// round has played, only the steering of the capsule is foreseen, since that needs no script.
    fn game_for_bots(&self, seat: usize, confirmed: &ConfirmedRound) -> Game {
        if !self.inputs.seats().contains(&seat) {
            return confirmed.round().game(seat).clone();
        }
        let (mut game, played) = match &self.prediction {
            Some(prediction) if self.is_predicting() => (prediction.game(seat), prediction.stepped()),
            _ => (confirmed.round().game(seat).clone(), confirmed.played()),
        };
        for &inputs in self.inputs.from(played) {
            if game.phase() == Phase::Control {
                game.step(confirmed.unpack(inputs)[seat]);
                while game.phase() == Phase::Control && game.resume().is_some() {}
            }
        }
        game
    }

    /// With an input delay, returns how many frames the confirmed round is due to play.
    pub fn frames_due_with_delay(&self, confirmed: &ConfirmedRound) -> Option<usize> {
        let due = self.inputs.unplayed().saturating_sub(self.delay()?.into());
        // After the last input, the frames that the delay holds back are played one a tick.
        Some(if self.has_given_all_inputs(confirmed) { due.max(1) } else { due })
    }

    /// Predicts one more frame, and shows it for this machine's people. Returns false if there is no frame to predict.
    pub fn predict(&mut self, confirmed: &ConfirmedRound, shown: &mut ShownGames) -> bool {
        if !self.is_predicting() {
            return false;
        }
        let Some(prediction) = &mut self.prediction else { return false };
        if prediction.stepped() >= self.inputs.next_frame() {
            return false;
        }
        if prediction.advance(confirmed, &self.inputs).is_err() {
            self.prediction = None;
            return false;
        }
        for &seat in &self.people {
            shown.show_predicted(seat, prediction.game(seat));
        }
        true
    }

    /// Call this after each frame that the confirmed round plays, with the CPU time of that frame.
    pub fn note_played(&mut self, confirmed: &ConfirmedRound, cost: Duration) -> Result<(), Desync> {
        self.chooser.add_frame_cost(cost);
        if let EpochPhase::Unannounced = self.phase {
            // A machine that has rejoined is sent the earlier frames before their epoch. It gave none of their inputs.
            return Ok(());
        }
        let frame = confirmed.played() - 1;
        self.inputs.remove_played(frame, &confirmed.frames()[frame])
    }
}
