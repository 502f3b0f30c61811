//! Collects the machines' inputs during one epoch, and joins them into confirmed frames.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::net::lobby::MemberId;
use crate::net::play::MAX_FRAMES_AHEAD;
use crate::net::wire::{Epoch, FrameInputs, GuestPacket, HostFeedback, PackedInput};

pub struct InputCollector {
    epoch: Epoch,
    /// Each seat's machine. `None` is a seat whose player has left.
    owners: Vec<Option<MemberId>>,
    /// How many frames of the match are confirmed.
    confirmed: usize,
    /// For each machine that is ready, its inputs for the frames after those.
    queues: BTreeMap<MemberId, VecDeque<FrameInputs>>,
    /// The machines that are playing with an input delay.
    delayed: BTreeSet<MemberId>,
}

impl InputCollector {
    pub fn new(epoch: Epoch, owners: Vec<Option<MemberId>>) -> InputCollector {
        InputCollector {
            epoch,
            owners,
            confirmed: epoch.first_frame as usize,
            queues: BTreeMap::new(),
            delayed: BTreeSet::new(),
        }
    }

    pub fn epoch(&self) -> Epoch {
        self.epoch
    }

    /// `sender` must come from the link that the packet arrived on. Returns false for a packet that is ignored. An input
    /// that has been received once is never changed.
    pub fn receive(&mut self, sender: MemberId, packet: &GuestPacket) -> bool {
        if packet.epoch != self.epoch.number || !self.owners.contains(&Some(sender)) {
            return false;
        }
        if packet.has_delay {
            self.delayed.insert(sender);
        } else {
            self.delayed.remove(&sender);
        }
        let queue = self.queues.entry(sender).or_default();
        queue.extend(packet.inputs.frames_after(self.confirmed + queue.len()));
        queue.truncate(MAX_FRAMES_AHEAD);
        true
    }

    pub fn is_everyone_ready(&self) -> bool {
        self.owners.iter().flatten().all(|owner| self.queues.contains_key(owner))
    }

    /// Confirms the next frame, if every machine has given its inputs for that frame. Each seat's input is taken only
    /// from the seat's own machine, so no machine can press another's buttons.
    pub fn confirm_next(&mut self) -> Option<FrameInputs> {
        let mut frame = FrameInputs::default();
        for (seat, owner) in self.owners.iter().enumerate() {
            frame[seat] = match owner {
                Some(owner) => self.queues.get(owner)?.front()?[seat],
                None => PackedInput::ABSENT,
            };
        }
        for queue in self.queues.values_mut() {
            queue.pop_front();
        }
        self.confirmed += 1;
        Some(frame)
    }

    pub fn feedback(&self, member: MemberId, delay: u8) -> HostFeedback {
        let lead = self.queues.get(&member).map_or(0, VecDeque::len);
        HostFeedback {
            received: (self.confirmed + lead) as u32,
            lead: lead as u8,
            delay,
            is_urgent: !self.delayed.is_empty(),
        }
    }
}
