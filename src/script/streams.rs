//! A seat's random streams.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::engine::Random;
use crate::lua::Stream;

/// The numbers of the streams. Each restart moves on by `COUNT`.
pub const SETUP: usize = 0;
pub const SPAWN: usize = 1;
pub const OTHER: usize = 2;
const LOAD: u64 = 3;
const COUNT: u64 = 4;

fn new_stream(seed: u32, number: u64) -> Stream {
    Rc::new(RefCell::new(Random::new(seed, number)))
}

pub fn loading_stream(seed: u32) -> Stream {
    new_stream(seed, LOAD)
}

pub struct Streams {
    pub each: [Stream; 3],
    seed: Cell<u32>,
    /// How many games this seed has dealt.
    deals: Cell<u64>,
}

impl Streams {
    pub fn new(seed: u32) -> Streams {
        Streams { each: [0, 1, 2].map(|number| new_stream(seed, number)), seed: Cell::new(seed), deals: Cell::new(0) }
    }

    /// Starts fresh streams, at a game's start and at each restart.
    pub fn deal(&self) {
        let earlier = self.deals.replace(self.deals.get() + 1);
        for (number, stream) in (0..).zip(&self.each) {
            stream.replace(Random::new(self.seed.get(), earlier * COUNT + number));
        }
    }

    /// Resets the streams as if the game had just begun with this seed.
    pub fn reseed(&self, seed: u32) {
        self.begin_with(seed);
        self.deal();
    }

    /// Sets the seed of a game that has not been dealt yet.
    pub fn begin_with(&self, seed: u32) {
        self.seed.set(seed);
        self.deals.set(0);
        for (number, stream) in (0..).zip(&self.each) {
            stream.replace(Random::new(seed, number));
        }
    }
}
