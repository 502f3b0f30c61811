//! The frames that the host has confirmed, and the round that they lead to.

use std::collections::VecDeque;

use crate::engine::{Buttons, Input, Status, Teams};
use crate::mods::Library;
use crate::net::wire::{FrameInputs, PackedInput};
use crate::round::{Round, Source};
use crate::script::{MAX_SEATS, Setup};

/// This machine's game differs from the host's, first on this frame. Frames count from 1 here, as the player sees them.
pub struct Desync(pub u32);

pub struct ConfirmedRound {
    round: Round,
    /// Every confirmed frame that this machine has, played or not.
    frames: Vec<FrameInputs>,
    /// The checksum of the state after each frame that has been played.
    checksums: Vec<u32>,
    /// How many of those checksums have been found equal to the host's.
    verified: usize,
    /// The host's checksums of the frames after those.
    host_checksums: VecDeque<u32>,
    frame_limit: usize,
    is_forfeited: bool,
}

impl ConfirmedRound {
    pub fn new(setup: &Setup, library: &Library, frame_limit: u32) -> Result<ConfirmedRound, String> {
        let setup = Setup { record: true, ..setup.clone() };
        Ok(ConfirmedRound {
            round: Round::start(&setup, Source::ModeOnly(library)).map_err(|failure| failure.summary())?,
            frames: Vec::new(),
            checksums: Vec::new(),
            verified: 0,
            host_checksums: VecDeque::new(),
            frame_limit: frame_limit as usize,
            is_forfeited: false,
        })
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn frames(&self) -> &[FrameInputs] {
        &self.frames
    }

    pub fn checksums(&self) -> &[u32] {
        &self.checksums
    }

    pub fn frame_limit(&self) -> usize {
        self.frame_limit
    }

    /// Whether the round has ended because players left.
    pub fn is_forfeited(&self) -> bool {
        self.is_forfeited
    }

    pub fn played(&self) -> usize {
        self.checksums.len()
    }

    /// How many frames can be played now.
    pub fn playable(&self) -> usize {
        if self.is_done() { 0 } else { self.frames.len() - self.played() }
    }

    fn has_round_ended(&self) -> bool {
        self.round.over() || self.round.error().is_some()
    }

    pub fn is_done(&self) -> bool {
        self.has_round_ended() || self.played() >= self.frame_limit
    }

    /// Whether only the frame limit has stopped the round, and every frame has been found equal to the host's.
    pub fn is_verified_up_to_limit(&self) -> bool {
        !self.has_round_ended() && self.verified >= self.frame_limit
    }

    pub fn add_frames(&mut self, frames: &[FrameInputs]) {
        self.frames.extend(frames);
    }

    /// Returns false if some of the checksums are of frames that this machine does not have.
    pub fn add_host_checksums(&mut self, checksums: &[u32]) -> bool {
        self.host_checksums.extend(checksums);
        self.verified + self.host_checksums.len() <= self.frames.len()
    }

    /// Compares the host's checksums with those of the frames that have been played here.
    pub fn verify(&mut self) -> Result<(), Desync> {
        while let Some(host_checksum) = self.host_checksums.front() {
            match self.checksums.get(self.verified) {
                Some(own) if own == host_checksum => self.verified += 1,
                None if !self.has_round_ended() => break,
                _ => return Err(Desync(self.verified as u32 + 1)),
            }
            self.host_checksums.pop_front();
        }
        Ok(())
    }

    pub fn unpack(&self, inputs: FrameInputs) -> [Input; MAX_SEATS] {
        inputs.map(|input| input.unpack(self.round.mode().actions.len()))
    }

    /// Whether the players who remain are all on one team, and have only absent rivals left to beat.
    pub fn is_forfeit_due(&self, absent: [bool; MAX_SEATS]) -> bool {
        let playing = (0..self.round.seats()).filter(|&seat| self.round.status(seat) == Status::Playing);
        let (gone, present): (Vec<_>, Vec<_>) = playing.partition(|&seat| absent[seat]);
        let teams = Teams::of(self.round.games());
        let is_ally = |&seat: &usize| present.first().is_some_and(|&first| teams.together(first, seat));
        present.iter().all(is_ally) && !gone.iter().all(is_ally)
    }

    /// There must be a [playable](ConfirmedRound::playable) frame. A script's error stays in the round.
    pub fn play_next(&mut self) {
        let packed = self.frames[self.played()];
        let mut inputs = self.unpack(packed);
        let absent = packed.map(|input| input == PackedInput::ABSENT);
        if absent.contains(&true) && self.is_forfeit_due(absent) {
            self.is_forfeited = true;
            for seat in (0..MAX_SEATS).filter(|&seat| absent[seat]) {
                inputs[seat] = Buttons::FORFEIT.into();
            }
        }
        let has_failed = self.round.step(&inputs).is_err();
        let hash = self.round.hash();
        self.checksums.push((hash ^ (hash >> 32)) as u32 ^ u32::from(has_failed));
    }
}
