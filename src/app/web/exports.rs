//! The C functions that the page calls. `assets/web/src/engine.ts` finds them by name, so the names must not change.
//!
//! The page drives everything, on one thread. It sends each event as JSON to `pillbox_hear`, and calls `pillbox_frame`
//! on each animation frame. If the reply says that there is a new picture, the page reads it from `pillbox_pixels`. It
//! pulls sound from `pillbox_samples` a block at a time.
//!
//! Each function returns a pointer into memory that Rust owns. The page must copy the data before its next call.
#![allow(unsafe_code, reason = "the page finds these by name, and passes text by its address")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::tab::Tab;
use crate::mods::Library;

/// How many samples the page takes at a time.
const BLOCK: usize = 1024;

thread_local! {
    static TAB: RefCell<Tab> = RefCell::new(Tab::new(Library::from_environment()));
    static REPLY: RefCell<CString> = RefCell::default();
    static SAMPLES: RefCell<[f32; BLOCK]> = const { RefCell::new([0.0; BLOCK]) };
}

fn reply(value: &impl Serialize) -> *const c_char {
    let json = serde_json::to_vec(value).expect("a reply is plain data");
    REPLY.set(CString::new(json).expect("JSON holds no zero"));
    REPLY.with_borrow(|reply| reply.as_ptr())
}

/// Handles one message. Returns the names of the games that this tab is playing, as JSON, because a hidden tab has no
/// frames to report them in.
///
/// # Safety
/// `message` must point to text that ends in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_hear(message: *const c_char) -> *const c_char {
    // SAFETY: the caller passes text that ends in a zero.
    let message = unsafe { CStr::from_ptr(message) };
    reply(&TAB.with_borrow_mut(|tab| tab.receive(&message.to_string_lossy())))
}

/// Makes the pack at this path a game of its own, and returns its `GameIdentity` as JSON. Call it before anything else.
///
/// # Safety
/// `path` must point to text that ends in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_start_alone(path: *const c_char) -> *const c_char {
    // SAFETY: the caller passes text that ends in a zero.
    let path = unsafe { CStr::from_ptr(path) };
    reply(&TAB.with_borrow_mut(|tab| tab.start_alone(Path::new(&*path.to_string_lossy()))))
}

/// Runs the game up to the browser's time. Returns a `FrameReport` as JSON.
#[unsafe(no_mangle)]
extern "C" fn pillbox_frame(milliseconds: f64) -> *const c_char {
    let time = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
    reply(&TAB.with_borrow_mut(|tab| tab.shell().frame(time)))
}

/// Returns the last picture, as RGBA bytes in reading order.
#[unsafe(no_mangle)]
extern "C" fn pillbox_pixels() -> *const u8 {
    TAB.with_borrow_mut(|tab| tab.shell().rgba.as_ptr())
}

/// Mixes and returns the next `BLOCK` samples of one channel.
#[unsafe(no_mangle)]
extern "C" fn pillbox_samples() -> *const f32 {
    SAMPLES.with_borrow_mut(|samples| {
        TAB.with_borrow_mut(|tab| tab.shell().mixer.render(samples));
        samples.as_ptr()
    })
}
