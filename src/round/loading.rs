//! The one way to make a round: [`Round::load`] reads the scripts, and [`LoadedRound::begin`] runs their first hooks.

use std::path::Path;
use std::rc::Rc;

use super::{InputLog, Round};
use crate::engine::Digest;
use crate::lua::ScriptError;
use crate::mods::{Bundle, Failure, Library, Loader};
use crate::script::{LoadError, ModeHost, ModeInfo, Opening, Player, Program, Setup};

/// Where a round's scripts come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The mode and the bots are found by name or path.
    Library(&'a Library),
    /// Only the mode is loaded, so the caller gives every seat's input, even a bot's.
    ModeOnly(&'a Library),
    /// A replay's scripts and no others. The caller gives every seat's input.
    Recorded(&'a Bundle, Printing),
}

/// Whether `print` writes anything. A game that is played a second time is muted, so that nothing is printed twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printing {
    On,
    Muted,
}

impl<'a> From<&'a Library> for Source<'a> {
    fn from(library: &'a Library) -> Source<'a> {
        Source::Library(library)
    }
}

/// A round whose scripts have loaded, and in which no hook has run.
pub struct LoadedRound(pub(super) Round);

impl Round {
    /// Loads a round and begins it.
    pub fn start<'a>(setup: &Setup, source: impl Into<Source<'a>>) -> Result<Round, Failure> {
        Ok(Round::load(setup, source.into())?.begin()?)
    }

    pub fn load(setup: &Setup, source: Source) -> Result<LoadedRound, Failure> {
        Ok(Round::try_load(setup, source)?)
    }

    /// As [`Round::load`], with an error that says which option was refused.
    pub fn try_load(setup: &Setup, source: Source) -> Result<LoadedRound, LoadError> {
        let loader = match source {
            Source::Library(library) | Source::ModeOnly(library) => Loader::new(library, Path::new("")),
            Source::Recorded(bundle, _) => Loader::recorded(bundle.clone()),
        };
        let program = Program::alone(loader, setup.seed)?;
        if let Source::Recorded(_, Printing::Muted) = source {
            program.sandbox.mute(true);
        }
        let mut loaded = Round::load_into(program, setup, Opening::default())?;
        if let Source::Library(library) = source {
            loaded.0.seat_bots(library, Path::new(""))?;
        }
        Ok(loaded)
    }

    /// Loads the mode into a program that the caller keeps, as a scenario does. It loads no bots.
    pub fn load_into(program: Rc<Program>, setup: &Setup, opening: Opening) -> Result<LoadedRound, LoadError> {
        let (host, setup) = ModeHost::new(setup, program, opening)?;
        let seats: Vec<_> = host.seats().cloned().collect();
        if setup.record {
            host.carry_assets();
        }
        Ok(LoadedRound(Round {
            input_log: if setup.record { Some(InputLog::new(seats.len())) } else { None },
            ended: std::array::from_fn(|seat| seat >= seats.len()),
            host,
            seats,
            setup,
            controllers: Vec::new(),
            is_repeating: false,
            frame: 0,
            digest: Digest::default(),
            failure: None,
        }))
    }

    /// Gives the round the state that loading with `seed` would have given. This is correct only if no hook has run and
    /// no script has drawn a random number.
    pub(super) fn reseed(&mut self, seed: u32) {
        self.setup.seed = seed;
        self.host.reseed(seed);
        for bot in self.bots() {
            bot.reseed(seed);
        }
    }

    pub(super) fn run_first_hooks(&mut self) -> Result<(), ScriptError> {
        for seat in 0..self.seats() {
            self.host.settle(seat)?;
        }
        self.finish_frame()
    }
}

impl LoadedRound {
    pub fn mode(&self) -> &ModeInfo {
        self.0.mode()
    }

    /// The player in each seat, including the bots that the stage brings.
    pub fn players(&self) -> &[Player] {
        self.0.players()
    }

    /// Returns the round at frame 0, with its first capsules under control.
    pub fn begin(mut self) -> Result<Round, ScriptError> {
        self.0.run_first_hooks()?;
        Ok(self.0)
    }
}
