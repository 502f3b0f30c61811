//! One seat, as the API sees it: its game, and what Lua keeps beside it.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::rc::{Rc, Weak};

use mlua::{AnyUserData, Function, Table};

use super::OptionValue;
use super::hooks::RunningHook;
use super::mode_info::ModeInfo;
use super::saved::Memory;
use super::streams::{self, Streams};
use crate::engine::{Bottle, Capsule, Game};
use crate::lua::fail;

pub struct Seat {
    /// From 0.
    pub index: usize,
    pub game: RefCell<Game>,
    pub mode: Rc<ModeInfo>,
    /// In the order of `mode.options`.
    pub options: Vec<OptionValue>,
    /// Every seat of the round, this one too.
    pub(super) all_seats: OnceCell<Vec<Weak<Seat>>>,
    /// Emptied when the round is dropped, since these values and the seat hold each other.
    pub(super) values: RefCell<Option<Values>>,
    /// What `game:later` was given: the frame and the function.
    pub(super) timers: RefCell<Vec<(u32, Function)>>,
    pub(super) running: RefCell<Option<RunningHook>>,
    /// True if the player chose a kick policy in place of the mode's.
    pub(super) kick_forced: bool,
    /// A person plays this seat.
    pub(super) attended: bool,
    pub(super) drawing: Cell<bool>,
    /// The bottle without its hidden cells, for the bot that is being called. `None` if no cell is hidden.
    pub(super) visible_bottle: RefCell<Option<Bottle>>,
    pub(super) streams: Streams,
    pub(super) memory: Rc<Memory>,
}

/// A seat's values in the mode's Lua state.
#[derive(Clone)]
pub struct Values {
    pub game: AnyUserData,
    pub state: Table,
    pub options: Table,
    pub kick: Option<Function>,
    pub asked: Option<Asked>,
}

/// The arguments of the latest `game:ask`, until it is answered.
#[derive(Clone)]
pub struct Asked {
    pub table: Table,
    pub call: Function,
}

impl Seat {
    pub const MAX_TIMERS: usize = 256;

    pub(super) fn new(
        index: usize,
        game: Game,
        mode: Rc<ModeInfo>,
        options: Vec<OptionValue>,
        memory: Rc<Memory>,
        seed: u32,
    ) -> Seat {
        Seat {
            index,
            game: RefCell::new(game),
            mode,
            options,
            all_seats: OnceCell::new(),
            values: RefCell::new(None),
            timers: RefCell::default(),
            running: RefCell::default(),
            kick_forced: false,
            attended: false,
            drawing: Cell::new(false),
            visible_bottle: RefCell::default(),
            streams: Streams::new(seed),
            memory,
        }
    }

    /// Gives each seat of a round the list of all its seats, for [`Seat::everyone`].
    pub(super) fn introduce<'a>(seats: impl Iterator<Item = &'a Rc<Seat>> + Clone) {
        for seat in seats.clone() {
            seat.all_seats.get_or_init(|| seats.clone().map(Rc::downgrade).collect());
        }
    }

    pub fn has_timers(&self) -> bool {
        !self.timers.borrow().is_empty()
    }

    pub fn everyone(&self) -> impl Iterator<Item = Rc<Seat>> {
        self.all_seats.get().into_iter().flatten().filter_map(Weak::upgrade)
    }

    /// `sees_hidden` is true for a mode or a scenario.
    pub(super) fn bottle(&self, sees_hidden: bool) -> Ref<'_, Bottle> {
        if !sees_hidden && let Ok(visible) = Ref::filter_map(self.visible_bottle.borrow(), Option::as_ref) {
            return visible;
        }
        Ref::map(self.game.borrow(), Game::bottle)
    }

    /// Returns the capsule to deal in a mode with no `spawn`.
    pub(super) fn random_capsule(&self) -> Option<Capsule> {
        let game = self.game.borrow();
        let base = game.rules.colors as usize;
        let number = self.streams.each[streams::SPAWN].borrow_mut().below((base * base) as u64);
        Capsule::colors_of_number(number as usize, base).map(|colors| game.spawned(colors))
    }

    pub(super) fn with_values<T>(&self, read: impl FnOnce(&mut Values) -> T) -> mlua::Result<T> {
        self.values.borrow_mut().as_mut().map(read).ok_or_else(|| fail("this game is gone: its round has ended"))
    }
}
