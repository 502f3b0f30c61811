//! The names of the keys and pad buttons that each person steers with.

use std::ops::{Index, IndexMut};

use crate::engine::Buttons;
use crate::script::KEY_NAMES;

/// A pad's buttons, but for Start, which always pauses. A mode's actions take the free ones in this order.
pub const PAD_NAMES: [&str; 15] =
    ["West", "L1", "R1", "L2", "R2", "L3", "R3", "Select", "North", "East", "South", "Up", "Down", "Left", "Right"];

/// In the order of `Buttons::NAMES`.
type Names = [&'static str; Buttons::NAMES.len()];

/// One person's share of the keyboard, or their pad. People count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Keys { person: usize, people: usize },
    Pad { person: usize },
}

impl Layout {
    pub fn all() -> impl Iterator<Item = Layout> {
        let keys = (1..=4).flat_map(|people| (0..people).map(move |person| Layout::Keys { person, people }));
        keys.chain((0..4).map(|person| Layout::Pad { person }))
    }

    /// What may be bound. Enter may not, or a late press would choose from the results.
    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        let names = if matches!(self, Layout::Pad { .. }) { &PAD_NAMES } else { KEY_NAMES };
        names.iter().copied().filter(|&name| name != "Enter")
    }

    /// Whether the two are on one device at the same time.
    fn meets(self, other: Layout) -> bool {
        match (self, other) {
            (Layout::Keys { people, .. }, Layout::Keys { people: others, .. }) => people == others,
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layouts {
    /// For one, two, three and four people: each one's keys, from the left of the keyboard to the right.
    parties: [Vec<Names>; 4],
    pads: [Names; 4],
}

impl Default for Layouts {
    fn default() -> Layouts {
        let alone = ["Left", "Right", "Down", "Up", "X", "Z", "Space"];
        let left_half = ["A", "D", "S", "W", "V", "C", "Space"];
        let wasd = ["A", "D", "S", "W", "E", "Q", "X"];
        let tfgh = ["F", "H", "G", "T", "Y", "R", "B"];
        let ijkl = ["J", "L", "K", "I", "O", "U", "N"];
        let arrows = ["Left", "Right", "Down", "Up", ".", ",", "/"];
        Layouts {
            parties: [vec![alone], vec![left_half, arrows], vec![wasd, ijkl, arrows], vec![wasd, tfgh, ijkl, arrows]],
            pads: [["Left", "Right", "Down", "Up", "East", "South", "North"]; 4],
        }
    }
}

impl Layouts {
    /// Another button, of anyone on the same device, that has this one's key.
    pub fn rival(&self, layout: Layout, button: usize) -> Option<(Layout, usize)> {
        let near = Layout::all().filter(|&other| layout.meets(other));
        near.flat_map(|other| (0..Buttons::NAMES.len()).map(move |index| (other, index)))
            .find(|&(other, index)| (other, index) != (layout, button) && self[other][index] == self[layout][button])
    }

    /// Gives a button a key. A button that had the key gets this one's old key, and is returned.
    pub fn bind(&mut self, layout: Layout, button: usize, name: &'static str) -> Option<(Layout, usize)> {
        let old = std::mem::replace(&mut self[layout][button], name);
        let (other, index) = self.rival(layout, button).filter(|_| old != name)?;
        self[other][index] = old;
        Some((other, index))
    }

    /// Resets everyone who shares the layout's device, so that no conflict comes of it.
    pub fn reset(&mut self, layout: Layout) {
        let defaults = Layouts::default();
        Layout::all().filter(|&other| layout.meets(other)).for_each(|other| self[other] = defaults[other]);
    }
}

impl Index<Layout> for Layouts {
    type Output = Names;

    fn index(&self, layout: Layout) -> &Names {
        match layout {
            Layout::Keys { person, people } => &self.parties[people - 1][person],
            Layout::Pad { person } => &self.pads[person],
        }
    }
}

impl IndexMut<Layout> for Layouts {
    fn index_mut(&mut self, layout: Layout) -> &mut Names {
        match layout {
            Layout::Keys { person, people } => &mut self.parties[people - 1][person],
            Layout::Pad { person } => &mut self.pads[person],
        }
    }
}
