//! The frames that nothing can change any more, and the round that they lead to.

use serde::{Deserialize, Serialize};

use crate::engine::{Buttons, Click, Input, Spin, Status, Teams};
use crate::mods::Library;
use crate::round::{Round, Source};
use crate::script::{MAX_SEATS, Setup};

/// An [`Input`] in a fixed size, as the rollback library needs. Any bytes are one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed([u8; 5]);

pub type Inputs = [Packed; MAX_SEATS];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub inputs: Inputs,
    /// Of the state after the frame.
    pub check: u32,
}

/// The bit above the buttons' says that there is a click, and the top bit of its row gives its spin.
const CLICKED: u32 = 1 << (Buttons::NAMES.len() + Buttons::MAX_ACTIONS);
const CLOCKWISE: u8 = 1 << 7;

impl From<Input> for Packed {
    fn from(Input { buttons, click }: Input) -> Packed {
        let [low, middle, high, _] = ((buttons.0 % CLICKED) | click.map_or(0, |_| CLICKED)).to_le_bytes();
        let spin = |click: Click| if click.spin == Spin::Clockwise { CLOCKWISE } else { 0 };
        let (x, y) = click.map_or((0, 0), |click| (click.x, click.y.min(!CLOCKWISE) | spin(click)));
        Packed([low, middle, high, x, y])
    }
}

impl Packed {
    /// Of a seat whose player has left. It has a click's column and no click, so it presses nothing.
    pub const ABSENT: Packed = Packed([0, 0, 0, u8::MAX, 0]);

    /// For a mode with so many actions.
    pub fn unpacked(self, actions: usize) -> Input {
        let Packed([low, middle, high, x, y]) = self;
        let bits = u32::from_le_bytes([low, middle, high, 0]);
        let spin = if y & CLOCKWISE == 0 { Spin::CounterClockwise } else { Spin::Clockwise };
        let click = (bits & CLICKED != 0).then_some(Click { x, y: y & !CLOCKWISE, spin });
        Input { buttons: Buttons(bits % Buttons::action(actions).0), click }
    }
}

pub struct Timeline {
    pub round: Round,
    pub entries: Vec<Entry>,
    pub limit: u32,
    /// The round has ended because players left.
    pub is_forfeited: bool,
}

impl Timeline {
    pub fn new(setup: &Setup, library: &Library, limit: u32) -> Result<Timeline, String> {
        let round = Round::start(&Setup { record: true, ..setup.clone() }, Source::ModeOnly(library))
            .map_err(|it| it.summary())?;
        Ok(Timeline { round, entries: Vec::new(), limit, is_forfeited: false })
    }

    pub fn is_done(&self) -> bool {
        self.round.over() || self.round.error().is_some() || self.entries.len() >= self.limit as usize
    }

    pub fn unpack(&self, inputs: Inputs) -> [Input; MAX_SEATS] {
        inputs.map(|input| input.unpacked(self.round.mode().actions.len()))
    }

    /// Whether the players who remain are all on one team, and have only absent rivals left to beat.
    pub fn is_forfeit_due(&self, absent: [bool; MAX_SEATS]) -> bool {
        let playing = (0..self.round.seats()).filter(|&seat| self.round.status(seat) == Status::Playing);
        let (gone, present): (Vec<_>, Vec<_>) = playing.partition(|&seat| absent[seat]);
        let teams = Teams::of(self.round.games());
        let is_ally = |&seat: &usize| present.first().is_some_and(|&first| teams.together(first, seat));
        present.iter().all(is_ally) && !gone.iter().all(is_ally)
    }

    /// An error stays in the round.
    pub fn play(&mut self, inputs: Inputs) {
        let mut unpacked = self.unpack(inputs);
        let absent = inputs.map(|input| input == Packed::ABSENT);
        if absent.contains(&true) && self.is_forfeit_due(absent) {
            self.is_forfeited = true;
            for seat in (0..MAX_SEATS).filter(|&seat| absent[seat]) {
                unpacked[seat] = Buttons::FORFEIT.into();
            }
        }
        let failed = self.round.step(&unpacked).is_err();
        let hash = self.round.hash();
        self.entries.push(Entry { inputs, check: (hash ^ (hash >> 32)) as u32 ^ u32::from(failed) });
    }
}
