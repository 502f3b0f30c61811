//! The names of the keys and pad buttons that each person steers with.

use std::ops::{Index, IndexMut};

use super::control::{Control, PAD_NAMES, Steered, key_names};

/// The most keys that one control can have.
pub const MOST_KEYS: usize = 4;

/// One person's control.
pub type Binding = (Layout, Control);

/// In the order of `Control::ALL`. Each has at least one.
type Names = [Vec<&'static str>; Control::ALL.len()];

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

    /// What may be bound.
    pub fn names(self) -> Vec<&'static str> {
        if matches!(self, Layout::Pad { .. }) { PAD_NAMES.into() } else { key_names().collect() }
    }

    pub fn bindings(self) -> impl Iterator<Item = Binding> {
        Control::ALL.into_iter().map(move |control| (self, control))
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

fn names([left, right, down, up]: [&'static str; 4], cw: &[&'static str], [ccw, drop]: [&'static str; 2]) -> Names {
    let mut names = [left, right, down, "", ccw, drop, left, right, down, up, drop].map(|name| vec![name]);
    names[Control::TurnRight as usize] = cw.into();
    names
}

impl Default for Layouts {
    fn default() -> Layouts {
        let keys = |cross: [_; 4], [cw, ccw, drop]: [_; 3]| names(cross, &[cw, cross[3]], [ccw, drop]);
        let cross = ["Left", "Right", "Down", "Up"];
        let alone = keys(cross, ["X", "Z", "Space"]);
        let left_half = keys(["A", "D", "S", "W"], ["V", "C", "Space"]);
        let wasd = || keys(["A", "D", "S", "W"], ["E", "Q", "X"]);
        let tfgh = keys(["F", "H", "G", "T"], ["Y", "R", "B"]);
        let ijkl = || keys(["J", "L", "K", "I"], ["O", "U", "N"]);
        let arrows = || keys(cross, [".", ",", "/"]);
        Layouts {
            parties: [
                vec![alone],
                vec![left_half, arrows()],
                vec![wasd(), ijkl(), arrows()],
                vec![wasd(), tfgh, ijkl(), arrows()],
            ],
            // A thumb brushes Up on its way from Left to Right, so on a pad it turns nothing.
            pads: std::array::from_fn(|_| names(cross, &["East"], ["South", "North"])),
        }
    }
}

/// What came of giving a control a key that another had.
#[derive(Debug, PartialEq, Eq)]
pub enum Conflict {
    /// The other has lost it, and has been given one in return if it had no more.
    Taken(Binding),
    /// Nothing has changed: the other has no more, and there is none to give it.
    Refused(Binding),
}

impl Layouts {
    /// Another control that has this key, on the same device and at the same time.
    pub fn rival(&self, binding @ (layout, control): Binding, name: &str) -> Option<Binding> {
        let near = Layout::all().filter(|&other| layout.meets(other)).flat_map(Layout::bindings);
        near.filter(|&other| other != binding && other.1.steers() == control.steers())
            .find(|&other| self[other].contains(&name))
    }

    /// Gives a control a key in place of those that it has.
    pub fn bind(&mut self, binding: Binding, name: &'static str) -> Option<Conflict> {
        let old = std::mem::replace(&mut self[binding], vec![name]);
        let rival = self.rival(binding, name)?;
        self[rival].retain(|&other| other != name);
        if self[rival].is_empty() {
            self[rival].push(old[0]);
        }
        Some(Conflict::Taken(rival))
    }

    /// Gives a control one more key. If it has `MOST_KEYS`, its last makes way.
    pub fn add(&mut self, binding: Binding, name: &'static str) -> Option<Conflict> {
        let rival = self.rival(binding, name);
        match rival {
            Some(rival) if self[rival].len() == 1 => return Some(Conflict::Refused(rival)),
            Some(rival) => self[rival].retain(|&other| other != name),
            None => {}
        }
        if !self[binding].contains(&name) {
            self[binding].truncate(MOST_KEYS - 1);
            self[binding].push(name);
        }
        rival.map(Conflict::Taken)
    }

    /// Resets everyone who shares the layout's device, so that no conflict comes of it.
    pub fn reset(&mut self, layout: Layout) {
        let defaults = Layouts::default();
        for binding in Layout::all().filter(|&other| layout.meets(other)).flat_map(Layout::bindings) {
            self[binding] = defaults[binding].clone();
        }
    }

    /// Fits the defaults around what a file has `named`: a control's second key gives way, and the cursor takes the
    /// capsule's keys, which is all that a file from before it had its own can mean.
    pub(super) fn complete(&mut self, named: &[Binding]) {
        let unnamed = || Layout::all().flat_map(Layout::bindings).filter(|binding| !named.contains(binding));
        for binding in unnamed() {
            if self[binding][1..].iter().any(|name| self.rival(binding, name).is_some()) {
                self[binding].truncate(1);
            }
        }
        let followers = unnamed().filter(|(_, control)| control.steers() == Steered::Cursor);
        let followers: Vec<_> =
            followers.filter_map(|binding| Some((binding, (binding.0, binding.1.twin()?)))).collect();
        for &(binding, twin) in &followers {
            self[binding] = self[twin].clone();
        }
        let defaults = Layouts::default();
        for (binding, _) in followers {
            if self[binding].iter().any(|name| self.rival(binding, name).is_some()) {
                self[binding] = defaults[binding].clone();
            }
        }
    }
}

impl Index<Binding> for Layouts {
    type Output = Vec<&'static str>;

    fn index(&self, (layout, control): Binding) -> &Self::Output {
        match layout {
            Layout::Keys { person, people } => &self.parties[people - 1][person][control as usize],
            Layout::Pad { person } => &self.pads[person][control as usize],
        }
    }
}

impl IndexMut<Binding> for Layouts {
    fn index_mut(&mut self, (layout, control): Binding) -> &mut Self::Output {
        match layout {
            Layout::Keys { person, people } => &mut self.parties[people - 1][person][control as usize],
            Layout::Pad { person } => &mut self.pads[person][control as usize],
        }
    }
}
