//! A seat's input for one frame, whether it comes from a person, a bot or a replay.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use super::Spin;

/// A set of buttons: the seven that every mode has, then the mode's actions in the order of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub u32);

impl Buttons {
    pub const NAMES: [&str; 7] = ["left", "right", "down", "up", "cw", "ccw", "hard_drop"];
    pub const MAX_ACTIONS: usize = 16;

    pub const NONE: Buttons = Buttons(0);
    pub const LEFT: Buttons = Buttons(1);
    pub const RIGHT: Buttons = Buttons(1 << 1);
    pub const DOWN: Buttons = Buttons(1 << 2);
    pub const UP: Buttons = Buttons(1 << 3);
    pub const CW: Buttons = Buttons(1 << 4);
    pub const CCW: Buttons = Buttons(1 << 5);
    pub const HARD_DROP: Buttons = Buttons(1 << 6);
    /// Loses the game at once. No key, bot or script can press it: an online match gives it to a player who has left.
    pub const FORFEIT: Buttons = Buttons(1 << 24);
    pub const SIDEWAYS: Buttons = Buttons(0b11);
    pub const DIRECTIONS: Buttons = Buttons(0b1111);

    pub fn action(index: usize) -> Buttons {
        Buttons(1 << (Buttons::NAMES.len() + index))
    }

    /// Returns true if any of `others` is in the set.
    #[inline]
    pub fn has(self, others: Buttons) -> bool {
        self.0 & others.0 != 0
    }

    /// The indices of the actions in the set.
    pub fn actions(self) -> impl Iterator<Item = usize> {
        (0..Buttons::MAX_ACTIONS).filter(move |&index| self.has(Buttons::action(index)))
    }

    pub fn has_actions(self) -> bool {
        self.0 >> Buttons::NAMES.len() != 0
    }
}

impl BitOr for Buttons {
    type Output = Buttons;

    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Buttons) {
        self.0 |= other.0;
    }
}

impl BitAnd for Buttons {
    type Output = Buttons;

    fn bitand(self, other: Buttons) -> Buttons {
        Buttons(self.0 & other.0)
    }
}

impl Not for Buttons {
    type Output = Buttons;

    fn not(self) -> Buttons {
        Buttons(!self.0)
    }
}

/// A cell chosen with the mouse. The left button is counter-clockwise, and the right clockwise. A click in row 0 answers a
/// question: its column is the choice's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Click {
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

impl Click {
    pub fn left(x: u8, y: u8) -> Click {
        Click { x, y, spin: Spin::CounterClockwise }
    }

    pub fn answer(choice: usize) -> Click {
        Click::left(choice as u8 + 1, 0)
    }

    /// Returns the index of the choice, if the click is an answer.
    pub fn choice(self) -> Option<usize> {
        usize::from(self.x).checked_sub(1).filter(|_| self.y == 0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons that are down.
    pub buttons: Buttons,
    pub click: Option<Click>,
}

impl Input {
    /// A seat past the end of the list presses nothing.
    #[inline]
    pub fn of_seat(inputs: &[Input], seat: usize) -> Input {
        inputs.get(seat).copied().unwrap_or_default()
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Input {
        Input { buttons, click: None }
    }
}

impl From<Click> for Input {
    fn from(click: Click) -> Input {
        Input { buttons: Buttons::NONE, click: Some(click) }
    }
}
