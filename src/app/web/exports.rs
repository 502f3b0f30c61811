//! The functions that the page calls. What one points to lasts until its next call.
#![allow(unsafe_code, reason = "the page finds these by name, and passes text by its address")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::time::Duration;

use super::Shell;
use crate::mods::Library;

/// How many samples the page takes at a time.
const BLOCK: usize = 1024;

thread_local! {
    static SHELL: RefCell<Shell> = RefCell::new(Shell::new(Library::from_environment()));
    static NEWS: RefCell<CString> = RefCell::default();
    static SAMPLES: RefCell<[f32; BLOCK]> = const { RefCell::new([0.0; BLOCK]) };
}

/// # Safety
/// `message` must point to text that ends in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn pillbox_hear(message: *const c_char) {
    // SAFETY: as promised.
    let message = unsafe { CStr::from_ptr(message) };
    SHELL.with_borrow_mut(|shell| shell.hear(&message.to_string_lossy()));
}

#[unsafe(no_mangle)]
extern "C" fn pillbox_frame(milliseconds: f64) -> *const c_char {
    let time = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
    let news = serde_json::to_vec(&SHELL.with_borrow_mut(|shell| shell.frame(time))).expect("news is plain data");
    NEWS.set(CString::new(news).expect("JSON holds no zero"));
    NEWS.with_borrow(|news| news.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn pillbox_pixels() -> *const u8 {
    SHELL.with_borrow(|shell| shell.rgba.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn pillbox_samples() -> *const f32 {
    SAMPLES.with_borrow_mut(|samples| {
        SHELL.with_borrow_mut(|shell| shell.mixer.render(samples));
        samples.as_ptr()
    })
}
