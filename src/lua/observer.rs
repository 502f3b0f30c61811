//! Lets Rust code watch what scripts do: the lines that they run, the errors that they raise and what they print.
//!
//! An [`Observer`] sees every sandbox that runs on its thread during [`observe`]. Being observed changes nothing that a
//! script can see, and no instruction count. Line events slow Lua down, so they are sent only while a [`Tracing`] exists.
#![allow(clippy::disallowed_macros, reason = "a pointer allocates nothing, and an arena runs without observers")]

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::ffi::{c_int, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroU64;
use std::path::Path;
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering};

use mlua::{Function, ffi};

use super::stack::Stack;
use super::{During, Paused, Sandbox, ScriptError, vm};

/// The lines that [`capture_prints`] keeps.
const MAX_CAPTURED_LINES: usize = 1000;

/// Identifies a script by its name, file and text, in every sandbox of this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScriptKey(NonZeroU64);

impl ScriptKey {
    /// `c/accessors.h` sets this bit in every key.
    const MARK: u64 = 1 << 63;

    pub(super) fn from_lua(key: u64) -> Option<ScriptKey> {
        NonZeroU64::new(key).map(ScriptKey)
    }
}

/// A line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line {
    pub script: ScriptKey,
    /// From 1.
    pub number: u32,
}

pub struct CompiledScript<'a> {
    pub key: ScriptKey,
    /// The name that errors show.
    pub name: &'a str,
    pub path: Option<&'a Path>,
    pub text: &'a [u8],
    /// The lines that have code.
    pub lines: &'a BTreeSet<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// Stops the run with an error that no script can catch.
    Abort,
}

/// While one of these methods runs, nothing is observed.
pub trait Observer {
    /// A script is about to run for the first time in some game.
    fn compiled(&self, _script: &CompiledScript) {}

    /// A hook, a bot's decision or a scenario begins. Runs nest.
    fn run_started(&self, _during: &During) {}

    /// `instructions` leaves out those of the runs inside this one.
    fn run_ended(&self, _error: Option<&ScriptError>, _instructions: u64) {}

    /// A line is about to run. This is also called whenever some other observer is tracing.
    fn line(&self, _line: Line, _paused: &Paused) -> Flow {
        Flow::Continue
    }

    /// An error is being raised, or passed on by a native function. A script may still catch it.
    fn raised(&self, _paused: &Paused) {}

    /// Returns true to keep the line from stderr, and from the observers further out.
    fn printed(&self, _line: &str) -> bool {
        false
    }
}

/// An entry in the thread's list of observers. It lives on the stack of [`observe`].
struct Link<'a> {
    observer: &'a dyn Observer,
    outer: *const c_void,
}

thread_local! {
    /// The innermost `Link`, or null.
    static INNERMOST: Cell<*const c_void> = const { Cell::new(ptr::null()) };
}

/// Makes `link` the innermost one while `body` runs.
#[inline]
fn with_innermost<T>(link: *const c_void, body: impl FnOnce() -> T) -> T {
    struct Restore(*const c_void);
    impl Drop for Restore {
        fn drop(&mut self) {
            INNERMOST.set(self.0);
        }
    }
    let _restore = Restore(INNERMOST.replace(link));
    body()
}

/// Adds an observer to this thread while `body` runs.
pub fn observe<T>(observer: &dyn Observer, body: impl FnOnce() -> T) -> T {
    let link = Link { observer, outer: INNERMOST.get() };
    with_innermost((&raw const link).cast(), body)
}

#[inline]
pub fn without_observers<T>(body: impl FnOnce() -> T) -> T {
    with_innermost(ptr::null(), body)
}

#[inline]
pub(super) fn is_present() -> bool {
    !INNERMOST.get().is_null()
}

/// Calls `notify` with each observer, from the innermost, until it returns true. Returns whether it did.
#[inline]
fn any_observer(mut notify: impl FnMut(&dyn Observer) -> bool) -> bool {
    let mut next = INNERMOST.get();
    without_observers(|| {
        // SAFETY: a link is in the list only while the call of `observe` that owns it is running on this thread.
        while let Some(link) = unsafe { next.cast::<Link>().as_ref() } {
            if notify(link.observer) {
                return true;
            }
            next = link.outer;
        }
        false
    })
}

#[inline]
fn each_observer(mut notify: impl FnMut(&dyn Observer)) {
    any_observer(|observer| {
        notify(observer);
        false
    });
}

#[cold]
pub(super) fn report_run_start(during: &During) {
    each_observer(|observer| observer.run_started(during));
}

#[cold]
pub(super) fn report_run_end(error: Option<&ScriptError>, instructions: u64) {
    each_observer(|observer| observer.run_ended(error, instructions));
}

/// Returns true if an observer has taken the line.
pub(super) fn report_print(line: &str) -> bool {
    any_observer(|observer| observer.printed(line))
}

/// Never raises.
///
/// # Safety
///
/// This must be inside the thread's line hook.
pub(super) unsafe fn report_line(thread: Stack, event: &ffi::lua_Debug) -> Flow {
    // SAFETY: the running call stays in place until the hook returns.
    let (key, paused) = unsafe { (vm::pillbox_running_key(thread.0), Paused::new(thread)) };
    let Some(script) = ScriptKey::from_lua(key) else { return Flow::Continue };
    let line = Line { script, number: event.currentline as u32 };
    if any_observer(|observer| observer.line(line, &paused) == Flow::Abort) { Flow::Abort } else { Flow::Continue }
}

/// Never raises.
///
/// # Safety
///
/// The thread must be about to throw an error.
pub(super) unsafe fn report_raise(thread: Stack) {
    // SAFETY: the thread's calls stay in place until this returns.
    let paused = unsafe { Paused::new(thread) };
    each_observer(|observer| observer.raised(&paused));
}

unsafe extern "C" {
    /// Lua looks for a change of line only while a thread's countdown is at most this. See `c/config.h`.
    #[link_name = "pillbox_slow_countdown"]
    safe static SLOW_COUNTDOWN: AtomicI32;
}

/// Turns line events on for as long as it lives. Begin and end it only where a run starts or ends, or from a native
/// function, since Lua would otherwise report a line twice.
pub struct Tracing(());

impl Tracing {
    /// More than any countdown.
    const STEP: i32 = 256;

    pub fn begin() -> Tracing {
        SLOW_COUNTDOWN.fetch_add(Tracing::STEP, Ordering::Relaxed);
        Tracing(())
    }

    /// Returns true if this thread's observers are being sent lines.
    pub(super) fn is_on() -> bool {
        is_present() && SLOW_COUNTDOWN.load(Ordering::Relaxed) > 1
    }
}

impl Drop for Tracing {
    fn drop(&mut self) {
        SLOW_COUNTDOWN.fetch_sub(Tracing::STEP, Ordering::Relaxed);
    }
}

impl Sandbox {
    /// Makes a chunk from [`Sandbox::compile`] known to observers. Only such chunks have line events and stack levels.
    pub fn announce(&self, chunk: &Function, name: &str, path: Option<&Path>, text: &[u8]) -> mlua::Result<()> {
        unsafe extern "C" fn add_line(lines: *mut c_void, line: c_int) {
            // SAFETY: this is the set below, which nothing else uses during the call.
            unsafe { (*lines.cast::<BTreeSet<u32>>()).insert(line as u32) };
        }
        let mut hasher = DefaultHasher::new();
        (name, path, text).hash(&mut hasher);
        let key = hasher.finish() | ScriptKey::MARK;
        let mut lines = BTreeSet::<u32>::new();
        // SAFETY: mlua protects the call. The one value on the stack is checked to be a function in Lua.
        unsafe {
            self.lua().exec_raw::<()>(chunk, |state| {
                if ffi::lua_iscfunction(state, 1) == 0 {
                    vm::pillbox_set_script_key(
                        state,
                        1,
                        key,
                        is_present().then_some(add_line),
                        (&raw mut lines).cast(),
                    );
                }
            })?;
        }
        if let Some(key) = ScriptKey::from_lua(key) {
            each_observer(|observer| observer.compiled(&CompiledScript { key, name, path, text, lines: &lines }));
        }
        Ok(())
    }
}

#[derive(Default)]
struct PrintedLines(RefCell<VecDeque<String>>);

impl Observer for PrintedLines {
    fn printed(&self, line: &str) -> bool {
        let mut lines = self.0.borrow_mut();
        if lines.len() == MAX_CAPTURED_LINES {
            lines.pop_front();
        }
        lines.push_back(line.into());
        true
    }
}

/// Runs `body`, and returns the latest lines that scripts printed meanwhile. They are not written to stderr.
pub fn capture_prints<T>(body: impl FnOnce() -> T) -> (T, Vec<String>) {
    let lines = PrintedLines::default();
    let result = observe(&lines, body);
    (result, lines.0.into_inner().into())
}
