#[cfg(any(feature = "gilrs", not(target_os = "linux")))]
mod gamepads;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod keyboard_layouts;
mod pointer;
mod scaler;
mod sizing;
mod viewport;
