//! The functions that the page calls. What one points to lasts until its next call.
#![allow(unsafe_code, reason = "the page finds these by name, and passes text by its address")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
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

/// Returns the games that this tab is playing. A hidden tab has no frames to report them in.
///
/// # Safety
/// `message` must point to text that ends in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_hear(message: *const c_char) -> *const c_char {
    // SAFETY: as promised.
    let message = unsafe { CStr::from_ptr(message) };
    reply(&TAB.with_borrow_mut(|tab| tab.hear(&message.to_string_lossy())))
}

#[unsafe(no_mangle)]
extern "C" fn pillbox_frame(milliseconds: f64) -> *const c_char {
    let time = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
    reply(&TAB.with_borrow_mut(|tab| tab.shell().frame(time)))
}

#[unsafe(no_mangle)]
extern "C" fn pillbox_pixels() -> *const u8 {
    TAB.with_borrow_mut(|tab| tab.shell().rgba.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn pillbox_samples() -> *const f32 {
    SAMPLES.with_borrow_mut(|samples| {
        TAB.with_borrow_mut(|tab| tab.shell().mixer.render(samples));
        samples.as_ptr()
    })
}
