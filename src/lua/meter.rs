//! Counts what the scripts of one Lua state use, and stops a run that passes a limit.
//!
//! A *run* is one call into Lua, such as a mode's hook, with a budget of instructions. The count must be exact and the same on
//! every machine, since a replay has to stop where its game did. But a callback for each instruction would be too slow.
//! Each Lua thread has a countdown, and Lua's *count hook* calls [`Meter::tick`] only when that reaches zero. So the
//! meter moves 100 to 227 instructions at a time from its `reserve` to the running thread's countdown, and takes back the
//! unused ones when another thread runs. The *balance*, what is left of the budget, is always the reserve plus that countdown.
//!
//! A few instructions are *slow*: their time grows with their operands, as in a comparison of long strings. `tick` charges
//! extra if the next instruction is one, and then *inspects* those that follow, by holding the countdown at one for a
//! while. `slow_instructions.rs` has the prices.
//!
//! Native functions pay from the same budget through [`Meter::charge`]. The allocator reports to [`Meter::resize`].
//! When a limit is passed, the countdown is held at one, so that every later instruction fails and `pcall` cannot carry
//! on. Runs nest: an inner run has a `RunState` of its own, and the outer run's is restored when it ends.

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
/// Allocations past the limit are allowed up to here, so that the script stops at its next instruction, with a line
/// number, and only if collecting the garbage does not help.
const MEMORY_CEILING: usize = 2 * MEMORY_LIMIT + 2 * COLLECTION_GAP;
/// A script just under the limit may allocate this much between full collections, which would otherwise never end.
const COLLECTION_GAP: usize = 32 << 20;
/// Native stack that runs may use: well inside the smallest thread, Windows' main one of 1 MiB.
const NATIVE_STACK_LIMIT: usize = 640 << 10;
/// The stack of a thread that runs scripts. The limit is checked only between Lua's calls, so this leaves a wide
/// margin.
pub const THREAD_STACK_BYTES: usize = 8 << 20;
/// The running thread's countdown, before a jitter of up to 127 is added.
const MIN_COUNTDOWN: i64 = 100;
/// The countdown of a thread that is not the running one, in case it is resumed without the meter's knowledge.
pub const BASE_COUNTDOWN: i32 = 127;
/// Instructions charged for making a table or a closure.
const OBJECT_COST: i64 = 4;
/// The most instructions that are inspected one by one after a slow one.
const MAX_INSPECTED: u32 = 200;
/// A string's size beyond its text. This is the 64-bit figure, so that a string costs the same everywhere.
const STRING_OVERHEAD: usize = 25;
/// A smaller string is free.
const SHORT_STRING_BYTES: usize = 128;
/// Making a string of this size counts as a slow instruction.
const LONG_STRING_BYTES: usize = 1 << 16;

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
struct RunState {
    budget: Cell<u64>,
    reserve: Cell<i64>,
    stop: Cell<Option<Stop>>,
    /// Instructions still to be inspected one by one.
    inspect: Cell<u32>,
    /// A pseudo-random state that varies the countdowns, so that no loop stays in step with the count hook.
    jitter: Cell<u32>,
    /// The balance when Lua's stack last grew, and how often it has grown at that balance.
    stack_growth: Cell<(i64, u32)>,
    /// Instructions that the profile has already charged to a line.
    profiled: Cell<u64>,
}

#[derive(Default)]
pub struct Meter {
    current: RunState,
    /// The running Lua thread. `switch_to` requires it to stay alive while it is stored here.
    thread: Cell<Option<Stack>>,
    /// The native stack's address at the outermost run.
    stack_base: Cell<Option<usize>>,
    memory: Cell<usize>,
    collect_above: Cell<usize>,
    limit_suspended: Cell<bool>,
    pub stopwatch: Stopwatch,
    pub stream: RefCell<Option<Stream>>,
    pub muted: Cell<bool>,
    /// A script has drawn a random number.
    pub used_random: Cell<bool>,
    /// Set if profiling is on. Its lines are keyed by chunk name.
    pub profile: OnceCell<RefCell<Profile>>,
}

impl Meter {
    pub fn new(memory: usize) -> Meter {
        let meter = Meter { memory: memory.into(), collect_above: MEMORY_LIMIT.into(), ..Meter::default() };
        // Outside a run only the game's own code executes.
        meter.current.reserve.set(i64::MAX / 2);
        meter
    }

    /// Begins a run, which lasts until the guard is dropped.
    pub fn begin(&self, budget: u64, stream: &Stream) -> RunGuard<'_> {
        let run = RunGuard {
            countdown: self.set_countdown(0),
            meter: self,
            outer: RunState::default(),
            stream: self.stream.replace(Some(stream.clone())),
            stack_base: self.stack_base.get(),
        };
        self.current.swap(&run.outer);
        self.current.budget.set(budget);
        self.current.reserve.set(budget.min(1 << 62) as i64);
        self.stack_base.set(run.stack_base.or(Some(stack_address())));
        self.renew_countdown();
        run
    }

    /// Moves the countdown to the thread that is about to run, and returns the one that was running.
    ///
    /// # Safety
    ///
    /// The thread must be of this meter's state, and stay alive until the next switch.
    pub unsafe fn switch_to(&self, thread: Option<Stack>) -> Option<Stack> {
        let countdown = self.set_countdown(0);
        self.replace_countdown(BASE_COUNTDOWN);
        let previous = self.thread.replace(thread);
        self.replace_countdown(0);
        self.set_countdown(countdown.max(1));
        previous
    }

    #[inline]
    fn replace_countdown(&self, count: i32) -> Option<i32> {
        // SAFETY: the thread is alive.
        self.thread.get().map(|thread| unsafe { thread.replace_countdown(count) })
    }

    /// Returns the unused countdown to the reserve, and takes a new one of `count` instructions. Returns the unused
    /// number.
    fn set_countdown(&self, count: i32) -> i32 {
        let Some(unused) = self.replace_countdown(count) else { return 0 };
        self.current.reserve.update(|reserve| reserve + i64::from(unused - count));
        unused
    }

    fn renew_countdown(&self) {
        let current = &self.current;
        if current.stop.get().is_some() || current.inspect.get() > 0 || self.needs_collection() {
            self.set_countdown(1);
            return;
        }
        current.jitter.update(|jitter| jitter.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        let top_seven_bits = i64::from(current.jitter.get() >> 25);
        self.set_countdown((self.balance() + 1).clamp(1, MIN_COUNTDOWN + top_seven_bits) as i32);
    }

    fn balance(&self) -> i64 {
        // SAFETY: the thread is alive.
        self.current.reserve.get() + self.thread.get().map_or(0, |thread| i64::from(unsafe { thread.countdown() }))
    }

    /// Instructions left in this run.
    pub fn left(&self) -> u64 {
        self.balance().max(0) as u64
    }

    /// Instructions used in this run.
    pub fn spent(&self) -> u64 {
        self.current.budget.get().saturating_sub(self.left())
    }

    /// Charges instructions in the profile to the running line, or to the line that called the running native.
    #[cold]
    fn profile_line(&self, profile: &RefCell<Profile>, instructions: u64) {
        let instructions = instructions.min(self.current.budget.get());
        if instructions > 0
            && let Some(thread) = self.thread.get()
            // SAFETY: the thread is alive.
            && let Some(line) = unsafe { thread.script_line() }
        {
            self.current.profiled.update(|profiled| profiled + instructions);
            profile.borrow_mut().add_line(line, instructions);
        }
    }

    /// Called when a thread's countdown ends, before its next instruction.
    ///
    /// # Safety
    ///
    /// This must be inside that thread's count hook.
    pub unsafe fn tick(&self, thread: Stack) -> Result<(), Stop> {
        // SAFETY: the thread is running, and a count hook has room on its stack.
        let (untracked, surcharge) = unsafe {
            // Lua has just reset the countdown. Normally that is undone. But a thread that was resumed without
            // `switch_to` has run that many instructions that the meter never gave it, so they are charged here.
            let untracked = if self.thread.get() == Some(thread) { 0 } else { thread.countdown() };
            thread.replace_countdown(untracked);
            (untracked, slow_instructions::surcharge(thread))
        };
        if let Some(profile) = self.profile.get() {
            self.profile_line(profile, self.spent().saturating_sub(self.current.profiled.get()));
        }
        // After a slow instruction, inspect as many more as it cost. Slow ones that are further apart than that cannot
        // slow a loop down by much.
        let more = surcharge.min(MAX_INSPECTED.into()) as u32;
        self.current.inspect.update(|inspect| inspect.saturating_sub(1).max(more));
        let result = self
            .collect_if_needed()
            .and_then(|()| self.charge(surcharge + untracked as u64))
            .and_then(|()| self.check_stack());
        self.renew_countdown();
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
        self.current.reserve.update(|reserve| reserve - instructions.min(1 << 61) as i64);
        if self.current.reserve.get() < 0 && self.balance() < 0 {
            return Err(self.halt(Stop::Instructions));
        }
        Ok(())
    }

    /// Stops the run if it is about to overflow the native stack.
    #[inline]
    pub fn check_stack(&self) -> Result<(), Stop> {
        match self.stack_base.get() {
            Some(base) if base.abs_diff(stack_address()) > NATIVE_STACK_LIMIT => Err(self.halt(Stop::Depth)),
            _ => Ok(()),
        }
    }

    /// Stops the run and returns true if it is out of time.
    pub fn check_time(&self) -> bool {
        let expired = self.is_running() && self.stopwatch.is_expired();
        if expired {
            self.halt(Stop::Time);
        }
        expired
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.stack_base.get().is_some()
    }

    /// Makes every further instruction of this run fail. Returns the reason of the run's first stop.
    #[cold]
    pub fn halt(&self, stop: Stop) -> Stop {
        let stop = self.stopped().unwrap_or(stop);
        // Between runs there is nothing to stop.
        self.current.stop.set(if self.is_running() { Some(stop) } else { None });
        self.set_countdown(1);
        stop
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.current.stop.get()
    }

    pub fn explain(&self, stop: Stop) -> String {
        let budget = self.current.budget.get();
        let millions = budget > 0 && budget.is_multiple_of(1_000_000);
        let limit = if millions { format!("{} million", budget / 1_000_000) } else { budget.to_string() };
        match stop {
            Stop::Instructions => format!("stopped at the limit of {limit} instructions (an endless loop?)"),
            Stop::Memory => OUT_OF_MEMORY.into(),
            Stop::Time => OUT_OF_TIME.into(),
            Stop::Depth => TOO_DEEP.into(),
        }
    }

    /// Runs `work` with no allocation refused and no string charged. The work must be small, and its caller pays for
    /// it.
    #[inline]
    pub fn without_memory_limit<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.limit_suspended.replace(true);
        let result = work();
        self.limit_suspended.set(before);
        result
    }

    /// Records that one of Lua's blocks changes size. Returns false if the allocation must be refused.
    #[inline]
    pub fn resize(&self, old: usize, new: usize) -> bool {
        let before = self.memory.replace(self.memory.get().saturating_sub(old).saturating_add(new));
        if new > old && self.needs_collection() {
            if self.memory_in_use() > MEMORY_CEILING && !self.limit_suspended.get() {
                self.memory.set(before);
                return false;
            }
            self.set_countdown(1);
        }
        true
    }

    /// Charges for a new string. Short ones are free: whether they are allocated at all depends on the collector.
    #[inline]
    pub fn charge_string(&self, length: usize) {
        let bytes = length + STRING_OVERHEAD;
        if bytes < SHORT_STRING_BYTES || self.limit_suspended.get() {
            return;
        }
        self.current.reserve.update(|reserve| reserve - (bytes / BYTES_PER_INSTRUCTION) as i64);
        if bytes >= LONG_STRING_BYTES {
            self.current.inspect.set(MAX_INSPECTED);
            self.set_countdown(1);
        }
    }

    /// Charges for a table or closure that Lua code makes. Native functions include theirs in their prices.
    #[inline]
    pub fn charge_object(&self) {
        // SAFETY: the thread is alive.
        if self.thread.get().is_some_and(|thread| unsafe { thread.is_in_lua() }) {
            self.current.reserve.update(|reserve| reserve - OBJECT_COST);
        }
    }

    /// Refuses a stack that keeps doubling within one instruction. Lua follows a cycle of `__call` that way, for hours.
    pub fn may_grow(&self, block: *const c_void, bytes: usize) -> bool {
        // SAFETY: the thread is alive.
        if self.thread.get().is_none_or(|thread| unsafe { vm::pillbox_stack_block(thread.0) } != block) {
            return true;
        }
        let (balance, times) = self.current.stack_growth.get();
        let times = if balance == self.balance() && bytes > 32 << 10 { times + 1 } else { 0 };
        self.current.stack_growth.set((self.balance(), times));
        if times > 3 {
            self.halt(Stop::Depth);
        }
        times <= 3
    }

    /// The bytes in use, without the object headers that `c/config.h` adds, which a script should not pay for.
    fn memory_in_use(&self) -> usize {
        // SAFETY: the thread is alive.
        let headers = self.thread.get().map_or(0, |thread| unsafe { vm::pillbox_header_bytes(thread.0) });
        self.memory.get().saturating_sub(headers)
    }

    #[inline]
    fn needs_collection(&self) -> bool {
        self.memory.get() > self.collect_above.get() && self.memory_in_use() > self.collect_above.get()
    }

    /// Collects garbage if memory is short, and stops the run if that is not enough.
    pub fn collect_if_needed(&self) -> Result<(), Stop> {
        let Some(thread) = self.thread.get() else { return Ok(()) };
        if !self.needs_collection() || self.stopped().is_some() {
            return Ok(());
        }
        // Native objects take two collections: one finalises them and the next frees them.
        for _ in 0..2 {
            // SAFETY: the thread is alive, and is in the count hook or a callback.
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

impl RunState {
    fn swap(&self, other: &RunState) {
        self.budget.swap(&other.budget);
        self.reserve.swap(&other.reserve);
        self.stop.swap(&other.stop);
        self.inspect.swap(&other.inspect);
        self.jitter.swap(&other.jitter);
        self.stack_growth.swap(&other.stack_growth);
        self.profiled.swap(&other.profiled);
    }
}

fn stack_address() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// A run in progress. Dropping it restores the meter's state for the enclosing run.
pub struct RunGuard<'a> {
    meter: &'a Meter,
    outer: RunState,
    countdown: i32,
    stream: Option<Stream>,
    stack_base: Option<usize>,
}

impl Drop for RunGuard<'_> {
    fn drop(&mut self) {
        let meter = self.meter;
        meter.set_countdown(0);
        meter.current.swap(&self.outer);
        meter.stream.replace(self.stream.take());
        meter.stack_base.set(self.stack_base);
        meter.set_countdown(self.countdown.max(1));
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
