//! One puzzle: a standard bottle in three colours, and its capsules.

use crate::engine::{Bottle, Capsule, Color, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The name and the hint may be empty.
    pub name: String,
    pub hint: String,
    pub bottle: Bottle,
    /// A puzzle has at least one capsule.
    pub capsules: Vec<[Color; 2]>,
}

/// Why a puzzle is only a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoVirus,
    /// The first capsule has no room to appear.
    Blocked,
}

impl Puzzle {
    pub const WIDTH: i32 = 8;
    pub const HEIGHT: i32 = 16;
    pub const COLORS: [Color; 3] = [Color::new(0).unwrap(), Color::new(1).unwrap(), Color::new(2).unwrap()];
    /// As many as a code has room for beside a full bottle.
    pub const MAX_CAPSULES: usize = 8;
    /// In characters, as is the next.
    pub const LONGEST_NAME: usize = 40;
    pub const LONGEST_HINT: usize = 200;

    /// The rules of `lib/puzzle_mode.lua` that decide what can be solved.
    pub fn rules() -> Rules {
        Rules { spawn_y: 1, ..Rules::default() }
    }

    pub fn new(bottle: Bottle, capsules: Vec<[Color; 2]>) -> Puzzle {
        Puzzle { name: String::new(), hint: String::new(), bottle, capsules }
    }

    pub fn blank() -> Puzzle {
        Puzzle::new(Bottle::new(&Puzzle::rules()), vec![[Puzzle::COLORS[1]; 2]])
    }

    /// Returns the capsules, each at the place where it appears.
    pub fn dealt(&self) -> Vec<Capsule> {
        let Rules { spawn_x, spawn_y, .. } = Puzzle::rules();
        self.capsules.iter().map(|&colors| Capsule::horizontal(spawn_x, spawn_y, colors)).collect()
    }

    pub fn flaw(&self) -> Option<Flaw> {
        if !self.bottle.clone().lock(&self.dealt()[0]) {
            return Some(Flaw::Blocked);
        }
        (!self.bottle.has_viruses()).then_some(Flaw::NoVirus)
    }

    /// Returns true if the two differ at most in their names and hints.
    pub fn plays_like(&self, other: &Puzzle) -> bool {
        self.bottle == other.bottle && self.capsules == other.capsules
    }
}
