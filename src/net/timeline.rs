//! The frames that nothing can change any more, and the round that they lead to.

use serde::{Deserialize, Serialize};

use crate::engine::{Buttons, Click, Input, Spin};
use crate::mods::Library;
use crate::round::{MAX_SEATS, Round, Setup};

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
    limit: u32,
}

impl Timeline {
    pub fn new(setup: &Setup, library: &Library, limit: u32) -> Result<Timeline, String> {
        let round = Round::fed(&Setup { record: true, ..setup.clone() }, library).map_err(|it| it.summary())?;
        Ok(Timeline { round, entries: Vec::new(), limit })
    }

    pub fn is_done(&self) -> bool {
        self.round.over() || self.round.error().is_some() || self.entries.len() >= self.limit as usize
    }

    pub fn unpack(&self, inputs: Inputs) -> [Input; MAX_SEATS] {
        inputs.map(|input| input.unpacked(self.round.mode().actions.len()))
    }

    /// An error stays in the round.
    pub fn play(&mut self, inputs: Inputs) {
        let failed = self.round.step(&self.unpack(inputs)).is_err();
        let hash = self.round.hash();
        self.entries.push(Entry { inputs, check: (hash ^ (hash >> 32)) as u32 ^ u32::from(failed) });
    }
}
