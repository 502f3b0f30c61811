//! Sends a window's games to the debugger of `pillbox dap`, which plays a copy of each on a thread of its own.
//!
//! The window's own round is never stopped or traced. So the window keeps drawing while the debugger is stopped, and
//! nothing that the debugger does can change the game.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use crate::round::{InputLog, Round};
use crate::script::Setup;

const NOT_STOPPED: u32 = u32::MAX;

pub(super) enum WindowNews {
    /// A game begins, with the inputs that it has had so far.
    Game(Box<Setup>, InputLog),
    /// The same game has been played further.
    Inputs(InputLog),
    /// The command that opened the window has ended, with this exit status and message.
    Closed(u8, Option<String>),
}

/// What the debugger tells the window.
pub(super) struct LinkStatus {
    /// How many of the window's messages the debugger has played through.
    pub handled: AtomicU64,
    stopped_at: AtomicU32,
}

impl Default for LinkStatus {
    fn default() -> LinkStatus {
        LinkStatus { handled: AtomicU64::new(0), stopped_at: AtomicU32::new(NOT_STOPPED) }
    }
}

impl LinkStatus {
    pub fn set_stopped_at(&self, frame: Option<u32>) {
        self.stopped_at.store(frame.unwrap_or(NOT_STOPPED), Ordering::Relaxed);
    }
}

/// The window's end.
#[derive(Clone)]
pub struct GameLink {
    send: Arc<dyn Fn(WindowNews) + Send + Sync>,
    status: Arc<LinkStatus>,
    sent: Cell<u64>,
}

impl GameLink {
    pub(super) fn new(status: Arc<LinkStatus>, send: impl Fn(WindowNews) + Send + Sync + 'static) -> GameLink {
        GameLink { send: Arc::new(send), status, sent: Cell::new(0) }
    }

    fn send(&self, news: WindowNews) {
        self.sent.update(|sent| sent + 1);
        (self.send)(news);
    }

    /// Call this for each game that starts, even if it fails to. For one that is continued, rewound or reloaded, `log`
    /// has the inputs so far. The debugger then passes over all but the last of those frames.
    pub fn begin_game(&self, setup: &Setup, log: InputLog) {
        self.send(WindowNews::Game(Box::new(setup.clone()), log));
    }

    /// Call this after each frame, even one that failed. The round must be recording.
    pub fn frame_played(&self, round: &Round) {
        let Some(mut log) = round.input_log().cloned() else { return };
        // A bot fails before its frame is logged.
        if round.bot_error().is_some() {
            log.push(&[]);
        }
        self.send(WindowNews::Inputs(log));
    }

    /// Returns true while the debugger has frames left to play. The window must play no more until then.
    pub fn is_behind(&self) -> bool {
        self.status.handled.load(Ordering::Relaxed) != self.sent.get()
    }

    /// Returns the frame in which the debugger is stopped. After a step back, it is earlier than the window's.
    pub fn stopped_at(&self) -> Option<u32> {
        Some(self.status.stopped_at.load(Ordering::Relaxed)).filter(|&frame| frame != NOT_STOPPED)
    }

    pub fn close(&self, exit_status: u8, message: Option<String>) {
        self.send(WindowNews::Closed(exit_status, message));
    }
}
