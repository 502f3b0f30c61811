//! Counts what the scripts of one Lua state use, and stops a run that passes a limit.
//!
//! A *run* is one call into Lua, such as a hook, with a budget of instructions. The count must be exact and the same on
//! every machine, since a replay has to stop where its game did. But a callback for each instruction would be too slow.
//! Each Lua thread has a countdown, and calls [`Meter::tick`] only when that reaches zero. So the meter *lends* the
//! running thread 100 to 227 instructions at a time, and takes the rest of the loan back when another thread runs. What
//! is left of the budget is always `unlent` plus the running thread's countdown.
//!
//! Native functions pay from the same budget through [`Meter::charge`]. The allocator reports to [`Meter::resize`]. When
//! a limit is passed, the loan shrinks to one instruction, so that every later instruction fails and `pcall` cannot
//! carry on. Runs nest: an inner run has an `Account` of its own, and the outer one's comes back when it ends.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use super::backstop::Stopwatch;
use super::limits::{MEMORY_LIMIT, OUT_OF_MEMORY, OUT_OF_TIME, TOO_DEEP};
use super::profile::Profile;
use super::stack::Stack;
use super::{slow_instructions, vm};
use crate::engine::Random;

/// Bytes that can be copied or compared for the price of one instruction.
pub const BYTES_PER_INSTRUCTION: usize = 32;
/// Allocations past the limit are granted up to here, so that the script stops at its next instruction, with a line
/// number, and only if collecting the garbage does not help.
const MEMORY_CEILING: usize = 2 * MEMORY_LIMIT + 2 * COLLECTION_GAP;
/// A script just under the limit may allocate this much between full collections, which would otherwise never end.
const COLLECTION_GAP: usize = 32 << 20;
/// Native stack that runs may use: well inside the smallest thread, Windows' main one of 1 MiB.
const NATIVE_STACK_LIMIT: usize = 640 << 10;
/// The stack of a thread that runs scripts. The limit is checked only between Lua's calls, so this leaves a wide margin.
pub const THREAD_STACK_BYTES: usize = 8 << 20;
/// The countdown of a thread that the meter is not lending to, in case something else resumes it.
pub const BASE_COUNTDOWN: i32 = 127;
/// Instructions charged for making a table or a closure.
const OBJECT_COST: i64 = 4;
/// The most instructions that are inspected one by one after a slow one.
const WATCH_LENGTH: u32 = 200;
/// What a string takes beside its text, as on 64 bits, so that it costs the same everywhere.
const STRING_OVERHEAD: usize = 25;

/// Where `math.random` draws from.
pub type Stream = Rc<RefCell<Random>>;

/// Why a run is being stopped. Scripts cannot catch a stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Instructions,
    Memory,
    Depth,
    Time,
}

/// The part of the meter that each run has to itself.
#[derive(Default)]
struct Account {
    budget: Cell<u64>,
    unlent: Cell<i64>,
    stop: Cell<Option<Stop>>,
    /// Instructions still to be inspected one by one.
    watch: Cell<u32>,
    /// Varies the loans, so that no loop stays in step with the hook.
    dice: Cell<u32>,
    /// The balance when Lua's stack last grew, and how often it has grown at that balance.
    stack_growth: Cell<(i64, u32)>,
    /// What the profile has laid to some line.
    profiled: Cell<u64>,
}

#[derive(Default)]
pub struct Meter {
    account: Account,
    /// The one that is running, which is alive for as long as it is here.
    thread: Cell<Option<Stack>>,
    /// The native stack's address at the outermost run.
    stack_base: Cell<Option<usize>>,
    memory: Cell<usize>,
    collect_above: Cell<usize>,
    granting: Cell<bool>,
    pub stopwatch: Stopwatch,
    pub stream: RefCell<Option<Stream>>,
    pub muted: Cell<bool>,
    /// A script has drawn a random number.
    pub drew: Cell<bool>,
    /// If one is being kept. Its lines go by their chunks' names.
    pub profile: OnceCell<RefCell<Profile>>,
}

impl Meter {
    pub fn new(memory: usize) -> Meter {
        let meter = Meter { memory: memory.into(), collect_above: MEMORY_LIMIT.into(), ..Meter::default() };
        // Outside a run only the game's own code executes.
        meter.account.unlent.set(i64::MAX / 2);
        meter
    }

    /// Opens a new account, until the result is dropped.
    pub fn begin(&self, budget: u64, stream: &Stream) -> Run<'_> {
        let run = Run {
            countdown: self.lend(0),
            meter: self,
            outer: Account::default(),
            stream: self.stream.replace(Some(stream.clone())),
            stack_base: self.stack_base.get(),
        };
        self.account.swap(&run.outer);
        self.account.budget.set(budget);
        self.account.unlent.set(budget.min(1 << 62) as i64);
        self.stack_base.set(run.stack_base.or(Some(stack_address())));
        self.renew_loan();
        run
    }

    /// Moves the countdown to the thread that is about to run, and returns the one that was running.
    ///
    /// # Safety
    ///
    /// The thread must be of this meter's state, and stay alive until the next switch.
    pub unsafe fn switch_to(&self, thread: Option<Stack>) -> Option<Stack> {
        let countdown = self.lend(0);
        self.replace_countdown(BASE_COUNTDOWN);
        let previous = self.thread.replace(thread);
        self.replace_countdown(0);
        self.lend(countdown.max(1));
        previous
    }

    #[inline]
    fn replace_countdown(&self, count: i32) -> Option<i32> {
        // SAFETY: the thread is alive.
        self.thread.get().map(|thread| unsafe { thread.replace_countdown(count) })
    }

    /// Takes back what is left of the last loan and makes one of `count` instructions. Returns what it took back.
    fn lend(&self, count: i32) -> i32 {
        let Some(unused) = self.replace_countdown(count) else { return 0 };
        self.account.unlent.update(|unlent| unlent + i64::from(unused - count));
        unused
    }

    fn renew_loan(&self) {
        let account = &self.account;
        if account.stop.get().is_some() || account.watch.get() > 0 || self.is_crowded() {
            self.lend(1);
            return;
        }
        account.dice.update(|dice| dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        self.lend((self.balance() + 1).clamp(1, 100 + i64::from(account.dice.get() >> 25)) as i32);
    }

    fn balance(&self) -> i64 {
        // SAFETY: the thread is alive.
        self.account.unlent.get() + self.thread.get().map_or(0, |thread| i64::from(unsafe { thread.countdown() }))
    }

    /// Instructions left in this run.
    pub fn left(&self) -> u64 {
        self.balance().max(0) as u64
    }

    /// Instructions used in this run.
    pub fn spent(&self) -> u64 {
        self.account.budget.get().saturating_sub(self.left())
    }

    /// Lays instructions to the line that is running, or that has called what is.
    #[cold]
    fn profile_line(&self, profile: &RefCell<Profile>, instructions: u64) {
        let instructions = instructions.min(self.account.budget.get());
        // SAFETY: the thread is alive.
        let line = self.thread.get().filter(|_| instructions > 0).and_then(|thread| unsafe { thread.script_line() });
        if let Some(line) = line {
            self.account.profiled.update(|profiled| profiled + instructions);
            profile.borrow_mut().add_line(line, instructions);
        }
    }

    /// Called when a thread's countdown ends, before its next instruction.
    ///
    /// # Safety
    ///
    /// This must be inside that thread's hook.
    pub unsafe fn tick(&self, thread: Stack) -> Result<(), Stop> {
        // SAFETY: the thread is running, and a hook has room on its stack.
        let (unnoticed, surcharge) = unsafe {
            // Lua has wound the countdown up again by itself. That is only a loan in a thread resumed behind our back.
            let unnoticed = if self.thread.get() == Some(thread) { 0 } else { thread.countdown() };
            thread.replace_countdown(unnoticed);
            (unnoticed, slow_instructions::surcharge(thread))
        };
        if let Some(profile) = self.profile.get() {
            self.profile_line(profile, self.spent().saturating_sub(self.account.profiled.get()));
        }
        // Slow instructions that are further apart than they are slow cannot hold a loop up for long.
        self.account.watch.update(|watch| watch.saturating_sub(1).max(surcharge.min(WATCH_LENGTH.into()) as u32));
        let result =
            self.make_room().and_then(|()| self.charge(surcharge + unnoticed as u64)).and_then(|()| self.check());
        self.renew_loan();
        result
    }

    #[inline]
    pub fn charge(&self, instructions: u64) -> Result<(), Stop> {
        if let Some(stop) = self.stopped() {
            return Err(stop);
        }
        if let Some(profile) = self.profile.get() {
            self.profile_line(profile, instructions);
        }
        self.account.unlent.update(|unlent| unlent - instructions.min(1 << 61) as i64);
        if self.account.unlent.get() < 0 && self.balance() < 0 {
            return Err(self.halt(Stop::Instructions));
        }
        Ok(())
    }

    /// Stops the run if it is about to overflow the native stack.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        match self.stack_base.get() {
            Some(base) if base.abs_diff(stack_address()) > NATIVE_STACK_LIMIT => Err(self.halt(Stop::Depth)),
            _ => Ok(()),
        }
    }

    /// Stops the run if it is out of time, and says whether it is.
    pub fn poll(&self) -> bool {
        let overdue = self.is_running() && self.stopwatch.is_overdue();
        if overdue {
            self.halt(Stop::Time);
        }
        overdue
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.stack_base.get().is_some()
    }

    /// From now on every instruction of this run fails. Returns the first reason given.
    #[cold]
    pub fn halt(&self, stop: Stop) -> Stop {
        let stop = self.stopped().unwrap_or(stop);
        // Between runs there is nothing to stop.
        self.account.stop.set(self.stack_base.get().map(|_| stop));
        self.lend(1);
        stop
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.account.stop.get()
    }

    pub fn explain(&self, stop: Stop) -> String {
        let budget = self.account.budget.get();
        let millions = budget > 0 && budget.is_multiple_of(1_000_000);
        let limit = if millions { format!("{} million", budget / 1_000_000) } else { budget.to_string() };
        match stop {
            Stop::Instructions => format!("stopped at the limit of {limit} instructions (an endless loop?)"),
            Stop::Memory => OUT_OF_MEMORY.into(),
            Stop::Time => OUT_OF_TIME.into(),
            Stop::Depth => TOO_DEEP.into(),
        }
    }

    /// Refuses no memory during `work`, and charges for no string: it is small, and its caller pays for it.
    #[inline]
    pub fn granting<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.granting.replace(true);
        let result = work();
        self.granting.set(before);
        result
    }

    /// Records that a block of Lua's changes size, unless that is refused.
    #[inline]
    pub fn resize(&self, old: usize, new: usize) -> bool {
        let before = self.memory.replace(self.memory.get().saturating_sub(old).saturating_add(new));
        if new > old && self.is_crowded() {
            if self.memory_in_use() > MEMORY_CEILING && !self.granting.get() {
                self.memory.set(before);
                return false;
            }
            self.lend(1);
        }
        true
    }

    /// Charges for a new string. Short ones are free: whether they are allocated at all depends on the collector.
    #[inline]
    pub fn charge_string(&self, length: usize) {
        let bytes = length + STRING_OVERHEAD;
        if bytes < 128 || self.granting.get() {
            return;
        }
        self.account.unlent.update(|unlent| unlent - (bytes / BYTES_PER_INSTRUCTION) as i64);
        if bytes >= 1 << 16 {
            self.account.watch.set(WATCH_LENGTH);
            self.lend(1);
        }
    }

    /// Charges for a table or closure that Lua code makes. Native code pays its own way.
    #[inline]
    pub fn charge_object(&self) {
        // SAFETY: the thread is alive.
        if self.thread.get().is_some_and(|thread| unsafe { thread.is_in_lua() }) {
            self.account.unlent.update(|unlent| unlent - OBJECT_COST);
        }
    }

    /// Refuses a stack that keeps doubling within one instruction. Lua follows a cycle of `__call` that way, for hours.
    pub fn may_grow(&self, block: *const c_void, bytes: usize) -> bool {
        // SAFETY: the thread is alive.
        if self.thread.get().is_none_or(|thread| unsafe { vm::pillbox_stack_block(thread.0) } != block) {
            return true;
        }
        let (balance, times) = self.account.stack_growth.get();
        let times = if balance == self.balance() && bytes > 32 << 10 { times + 1 } else { 0 };
        self.account.stack_growth.set((self.balance(), times));
        if times > 3 {
            self.halt(Stop::Depth);
        }
        times <= 3
    }

    /// Without the headers that order objects, which are no script's doing.
    fn memory_in_use(&self) -> usize {
        // SAFETY: the thread is alive.
        let headers = self.thread.get().map_or(0, |thread| unsafe { vm::pillbox_header_bytes(thread.0) });
        self.memory.get().saturating_sub(headers)
    }

    #[inline]
    fn is_crowded(&self) -> bool {
        self.memory.get() > self.collect_above.get() && self.memory_in_use() > self.collect_above.get()
    }

    /// Collects garbage if memory is short, and stops the run if that is not enough.
    pub fn make_room(&self) -> Result<(), Stop> {
        let Some(thread) = self.thread.get().filter(|_| self.is_crowded() && self.stopped().is_none()) else {
            return Ok(());
        };
        // Native objects take two collections: one finalises them and the next frees them.
        for _ in 0..2 {
            // SAFETY: the thread is alive, and is in a hook or a callback.
            unsafe { thread.collect_garbage() };
            if self.memory_in_use() <= MEMORY_LIMIT {
                self.collect_above.set(MEMORY_LIMIT.max(self.memory_in_use() + COLLECTION_GAP));
                return Ok(());
            }
        }
        self.collect_above.set(MEMORY_LIMIT);
        Err(self.halt(Stop::Memory))
    }
}

impl Account {
    fn swap(&self, other: &Account) {
        self.budget.swap(&other.budget);
        self.unlent.swap(&other.unlent);
        self.stop.swap(&other.stop);
        self.watch.swap(&other.watch);
        self.dice.swap(&other.dice);
        self.stack_growth.swap(&other.stack_growth);
        self.profiled.swap(&other.profiled);
    }
}

fn stack_address() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// A run in progress. Dropping it gives the meter back to the run around it.
pub struct Run<'a> {
    meter: &'a Meter,
    outer: Account,
    countdown: i32,
    stream: Option<Stream>,
    stack_base: Option<usize>,
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        let meter = self.meter;
        meter.lend(0);
        meter.account.swap(&self.outer);
        meter.stream.replace(self.stream.take());
        meter.stack_base.set(self.stack_base);
        meter.lend(self.countdown.max(1));
    }
}

/// Native memory that counts against a state's limit for as long as this lives.
pub struct Lease {
    meter: Rc<Meter>,
    bytes: usize,
}

impl Lease {
    pub(super) fn new(meter: &Rc<Meter>, bytes: usize) -> Lease {
        meter.memory.update(|memory| memory + bytes);
        Lease { meter: meter.clone(), bytes }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.meter.memory.update(|memory| memory.saturating_sub(self.bytes));
    }
}
