//! One leg's exchange of inputs: what to predict, when to rewind and what is confirmed. Only this file knows the library.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fortress_rollback::network::codec;
use fortress_rollback::{
    ChaosConfig, ChaosSocket, Config, DesyncDetection, FortressError, FortressRequest, Frame, Message,
    NonBlockingSocket, P2PSession, PlayerHandle, SessionBuilder, SessionState, SyncConfig,
};

use super::prediction::Prediction;
use super::timeline::{Inputs, Packed};
use super::wire::Leg;
use super::{Lag, MemberId};
use crate::round::Snapshot;

/// How many frames a machine may run ahead of what is confirmed.
const WINDOW: usize = 60;
/// The host decides who has dropped, so the library must never.
const FOR_EVER: Duration = Duration::from_secs(48 * 3600);

struct Types;

impl Config for Types {
    type Input = Packed;
    type State = Rc<Snapshot>;
    type Address = MemberId;
}

#[derive(Default)]
struct Mail {
    incoming: Vec<(MemberId, Message)>,
    outgoing: Vec<(MemberId, Message)>,
}

#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl NonBlockingSocket<MemberId> for Mailbox {
    fn send_to(&mut self, message: &Message, to: &MemberId) {
        self.open().outgoing.push((*to, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(MemberId, Message)> {
        std::mem::take(&mut self.open().incoming)
    }
}

pub struct Session {
    session: P2PSession<Types>,
    mailbox: Mailbox,
    pub leg: u16,
    /// The seat of each of the library's players, and whether it is this machine's.
    seats: Vec<(usize, bool)>,
    /// [`Packed::ABSENT`] for each seat that has no machine.
    unplayed: Inputs,
    /// How many confirmed frames have been handed out.
    taken: i32,
}

impl Session {
    /// With a delay, nothing is predicted. The library takes a seat's inputs only from the machine that owns it.
    pub fn new(leg: &Leg, me: MemberId, delay: u8, lag: Option<Lag>) -> Result<Session, FortressError> {
        let owners: Vec<_> =
            leg.owners.iter().enumerate().filter_map(|(seat, owner)| Some((seat, (*owner)?))).collect();
        let retry = Duration::from_millis(100);
        let mut builder = SessionBuilder::<Types>::new()
            .with_num_players(owners.len())?
            .with_max_prediction_window(if delay == 0 { WINDOW } else { 0 })
            .with_input_delay(delay.into())?
            // The host's checks cover every frame, and spectators too.
            .with_desync_detection_mode(DesyncDetection::Off)
            .with_disconnect_timeout(FOR_EVER)
            .with_sync_config(SyncConfig {
                num_sync_packets: 2,
                sync_timeout: None,
                sync_retry_interval: retry,
                running_retry_interval: retry,
                ..SyncConfig::default()
            });
        for (handle, &(_, owner)) in owners.iter().enumerate() {
            builder = if owner == me {
                builder.add_local_player(handle)?
            } else {
                builder.add_remote_player(handle, owner)?
            };
        }
        let mailbox = Mailbox::default();
        let session = match lag {
            None => builder.start_p2p_session(mailbox.clone())?,
            Some(Lag { round_trip, loss, seed }) => {
                let latency = Duration::from_millis(round_trip.into()) / 2;
                let (receive_loss_rate, seed) =
                    (f64::from(loss) / 100.0, Some((u64::from(seed) << 32) + u64::from(me)));
                let line =
                    ChaosConfig { latency, jitter: latency / 5, receive_loss_rate, seed, ..ChaosConfig::default() };
                builder.start_p2p_session(ChaosSocket::new(mailbox.clone(), line))?
            }
        };
        let seats = owners.iter().map(|&(seat, owner)| (seat, owner == me)).collect();
        let unplayed = leg.absent().map(|is_absent| if is_absent { Packed::ABSENT } else { Packed::default() });
        Ok(Session { session, mailbox, leg: leg.number, seats, unplayed, taken: 0 })
    }

    /// One that cannot be read, or is of another leg, is as good as lost.
    pub fn receive(&mut self, from: MemberId, datagram: &[u8]) {
        if let Some(body) = datagram.strip_prefix(&self.leg.to_le_bytes())
            && let Ok((message, _)) = codec::decode_message(body)
        {
            self.mailbox.open().incoming.push((from, message));
        }
    }

    pub fn take_datagrams(&mut self) -> Vec<(MemberId, Vec<u8>)> {
        let datagram =
            |(to, message)| Some((to, [&self.leg.to_le_bytes(), &codec::encode(&message).ok()?[..]].concat()));
        std::mem::take(&mut self.mailbox.open().outgoing).into_iter().filter_map(datagram).collect()
    }

    pub fn poll(&mut self) {
        self.session.poll_remote_clients();
        self.session.events().for_each(drop);
    }

    pub fn is_synchronised(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    pub fn frames_ahead(&self) -> i32 {
        self.session.frames_ahead()
    }

    fn by_seat(&self, inputs: impl IntoIterator<Item = Packed>) -> Inputs {
        let mut all = self.unplayed;
        self.seats.iter().zip(inputs).for_each(|(&(seat, _), input)| all[seat] = input);
        all
    }

    /// Says whether a frame was played. If none was, give the same inputs again: they may have been sent.
    pub fn advance(&mut self, inputs: Inputs, mut prediction: Option<&mut Prediction>) -> Result<bool, FortressError> {
        let before = self.session.current_frame();
        for (handle, &(seat, _)) in self.seats.iter().enumerate().filter(|(_, (_, own))| *own) {
            self.session.add_local_input(PlayerHandle::new(handle), inputs[seat])?;
        }
        for request in self.session.advance_frame()? {
            let prediction = prediction.as_deref_mut();
            match request {
                FortressRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, prediction.and_then(Prediction::save), None);
                }
                FortressRequest::LoadGameState { cell, .. } => {
                    prediction.into_iter().for_each(|prediction| prediction.restore(cell.load()));
                }
                FortressRequest::AdvanceFrame { inputs } => {
                    let inputs = self.by_seat(inputs.iter().map(|&(input, _)| input));
                    prediction.into_iter().for_each(|prediction| prediction.play(inputs));
                }
            }
        }
        Ok(self.session.current_frame() > before)
    }

    /// The next frame that this machine has played and that is confirmed.
    pub fn take_confirmed(&mut self) -> Option<Inputs> {
        let frame = Some(Frame::new(self.taken)).filter(|&frame| frame < self.session.current_frame())?;
        let inputs = self.session.confirmed_inputs_for_frame(frame).ok()?;
        self.taken += 1;
        Some(self.by_seat(inputs))
    }
}
