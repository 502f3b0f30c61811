//! The names of the keys and pad buttons that each person steers with.

use std::ops::{Index, IndexMut};

use super::control::{Control, PAD_NAMES, key_names};
use crate::store::older_releases;

/// The most keys that one control can have.
pub const MAX_KEYS: usize = 4;

/// One control of one person, to which keys are bound.
pub type Binding = (KeyLayout, Control);

/// The keys of each control, in the order of `Control::ALL`. Each control that steers has at least one.
type KeysByControl = [Vec<&'static str>; Control::ALL.len()];

/// One person's share of the keyboard, or their pad. People count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyLayout {
    Keys { person: usize, people: usize },
    Pad { person: usize },
}

impl KeyLayout {
    pub fn all() -> impl Iterator<Item = KeyLayout> {
        let keys = (1..=4).flat_map(|people| (0..people).map(move |person| KeyLayout::Keys { person, people }));
        keys.chain((0..4).map(|person| KeyLayout::Pad { person }))
    }

    /// The layout's table in the file.
    pub(super) fn path(self) -> String {
        match self {
            KeyLayout::Keys { people: 1, .. } => "keys.alone".into(),
            KeyLayout::Keys { person, people } => format!("keys.{}_of_{people}", person + 1),
            KeyLayout::Pad { person } => format!("pads.{}", person + 1),
        }
    }

    /// The keys or pad buttons that may be bound.
    pub fn names(self) -> Vec<&'static str> {
        if matches!(self, KeyLayout::Pad { .. }) { PAD_NAMES.into() } else { key_names().collect() }
    }

    pub fn bindings(self) -> impl Iterator<Item = Binding> {
        Control::ALL.into_iter().map(move |control| (self, control))
    }

    /// Returns true if the two are in use on one device at the same time.
    fn shares_device_with(self, other: KeyLayout) -> bool {
        match (self, other) {
            (KeyLayout::Keys { people, .. }, KeyLayout::Keys { people: others, .. }) => people == others,
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyLayouts {
    /// For one, two, three and four people: each one's keys, from the left of the keyboard to the right.
    keyboards: [Vec<KeysByControl>; 4],
    pads: [KeysByControl; 4],
}

fn keys_by_control(
    [left, right, down, up]: [&'static str; 4],
    cw: &[&'static str],
    [ccw, drop]: [&'static str; 2],
) -> KeysByControl {
    let mut names = [left, right, down, "", ccw, drop, left, right, down, up, drop, "", ""].map(|name| vec![name]);
    names[Control::Hold as usize].clear();
    names[Control::Restart as usize].clear();
    names[Control::TurnRight as usize] = cw.into();
    names
}

impl Default for KeyLayouts {
    fn default() -> KeyLayouts {
        let keys = |cross: [_; 4], [cw, ccw, drop]: [_; 3]| keys_by_control(cross, &[cw, cross[3]], [ccw, drop]);
        let cross = ["Left", "Right", "Down", "Up"];
        let alone = keys(cross, ["X", "Z", "Space"]);
        let left_half = keys(["A", "D", "S", "W"], ["V", "C", "Space"]);
        let wasd = || keys(["A", "D", "S", "W"], ["E", "Q", "X"]);
        let tfgh = keys(["F", "H", "G", "T"], ["Y", "R", "B"]);
        let ijkl = || keys(["J", "L", "K", "I"], ["O", "U", "N"]);
        let arrows = || keys(cross, [".", ",", "/"]);
        KeyLayouts {
            keyboards: [
                vec![alone],
                vec![left_half, arrows()],
                vec![wasd(), ijkl(), arrows()],
                vec![wasd(), tfgh, ijkl(), arrows()],
            ],
            // On a pad, Up does not turn the capsule: a thumb often touches it on the way from Left to Right.
            pads: std::array::from_fn(|_| keys_by_control(cross, &["East"], ["South", "North"])),
        }
    }
}

/// The result of binding a key that another control had. Each variant names that other control.
#[derive(Debug, PartialEq, Eq)]
pub enum Conflict {
    /// The other control has lost the key. If that was its only one, it now has the first control's old key.
    Taken(Binding),
    /// Nothing has changed, because the other control would be left with no key, or because a key that steers was
    /// wanted for an action.
    Refused(Binding),
}

impl KeyLayouts {
    /// Finds another control that has this key, on the same device and at the same time.
    pub fn conflicting(&self, binding @ (layout, control): Binding, name: &str) -> Option<Binding> {
        let near = KeyLayout::all().filter(|&other| layout.shares_device_with(other)).flat_map(KeyLayout::bindings);
        let works_at_once = |other: Control| match (other.steers(), control.steers()) {
            (Some(first), Some(second)) => first == second,
            _ => true,
        };
        near.filter(|&other| other != binding && works_at_once(other.1)).find(|&other| self[other].contains(&name))
    }

    /// Gives a control a key in place of those that it has.
    pub fn bind(&mut self, binding: Binding, name: &'static str) -> Option<Conflict> {
        if let Some(steering) = self.conflicting(binding, name)
            && binding.1.steers().is_none()
            && steering.1.steers().is_some()
        {
            return Some(Conflict::Refused(steering));
        }
        let old = std::mem::replace(&mut self[binding], vec![name]);
        let conflicting = self.conflicting(binding, name)?;
        self[conflicting].retain(|&other| other != name);
        if self[conflicting].is_empty() && conflicting.1.steers().is_some() {
            self[conflicting].push(old[0]);
        }
        Some(Conflict::Taken(conflicting))
    }

    /// Gives a control one more key. If it has `MAX_KEYS`, the new key replaces its last.
    pub fn add(&mut self, binding: Binding, name: &'static str) -> Option<Conflict> {
        let conflicting = self.conflicting(binding, name);
        match conflicting {
            Some(conflicting)
                if conflicting.1.steers().is_some()
                    && (self[conflicting].len() == 1 || binding.1.steers().is_none()) =>
            {
                return Some(Conflict::Refused(conflicting));
            }
            Some(conflicting) => self[conflicting].retain(|&other| other != name),
            None => {}
        }
        if !self[binding].contains(&name) {
            self[binding].truncate(MAX_KEYS - 1);
            self[binding].push(name);
        }
        conflicting.map(Conflict::Taken)
    }

    /// Resets the keys of everyone who shares the layout's device. Resetting one person's could cause a conflict.
    pub fn reset(&mut self, layout: KeyLayout) {
        let defaults = KeyLayouts::default();
        for binding in KeyLayout::all().filter(|&other| layout.shares_device_with(other)).flat_map(KeyLayout::bindings)
        {
            self[binding] = defaults[binding].clone();
        }
    }

    /// Decides the keys of the controls that a file has not `named`. Such a control loses its second default key if
    /// the file gives that key to another.
    pub(super) fn fill_in_unnamed(&mut self, named: &[Binding]) {
        for binding in KeyLayout::all().flat_map(KeyLayout::bindings).filter(|binding| !named.contains(binding)) {
            if self[binding].iter().skip(1).any(|name| self.conflicting(binding, name).is_some()) {
                self[binding].truncate(1);
            }
        }
        older_releases::copy_capsule_keys_to_cursor(self, named);
    }
}

impl Index<Binding> for KeyLayouts {
    type Output = Vec<&'static str>;

    fn index(&self, (layout, control): Binding) -> &Self::Output {
        match layout {
            KeyLayout::Keys { person, people } => &self.keyboards[people - 1][person][control as usize],
            KeyLayout::Pad { person } => &self.pads[person][control as usize],
        }
    }
}

impl IndexMut<Binding> for KeyLayouts {
    fn index_mut(&mut self, (layout, control): Binding) -> &mut Self::Output {
        match layout {
            KeyLayout::Keys { person, people } => &mut self.keyboards[people - 1][person][control as usize],
            KeyLayout::Pad { person } => &mut self.pads[person][control as usize],
        }
    }
}
