//! Connects to the display and opens the window, or returns a one-line error.

use std::error::Error;
use std::sync::Arc;

use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Icon, Window};

use super::sizing::Sizing;
use crate::app::own_game::GameIdentity;
use crate::mods::catch_quietly;
use crate::render::icon;

const HEADLESS_COMMANDS: &str = "test, sim, arena, pipe, tune, train, solve, review, check, list, new, pack, install, \
    backup, restore, completions, replay --verify";

/// Turns a library's panic into an error, and keeps the panic's message off stderr.
pub fn catch_panic<T>(attempt: impl FnOnce() -> T) -> Result<T, String> {
    let outcome = catch_quietly(attempt);
    outcome.map_err(|panic| panic.downcast::<String>().map_or("a system library failed".into(), |text| *text))
}

pub fn connect() -> Result<EventLoop<()>, String> {
    // winit panics when a keyboard library is missing.
    let reason = match catch_panic(EventLoop::new) {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        Ok(Err(error)) => without_source_position(&error.to_string()).to_owned(),
        Err(panic) => panic,
    };
    Err(format!(
        "no display to open a window on ({}); these commands need none: pillbox {HEADLESS_COMMANDS}",
        reason.lines().next().unwrap_or_default().trim_end_matches('.'),
    ))
}

/// winit's errors begin "os error at FILE:LINE: ".
fn without_source_position(error: &str) -> &str {
    error.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(error, |(_, reason)| reason)
}

pub fn open_window(
    event_loop: &ActiveEventLoop,
    sizing: &mut Sizing,
    own_game: Option<&GameIdentity>,
) -> Result<Arc<Window>, String> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let icon = Icon::from_rgba(own_game.map_or_else(icon::rgba, |game| game.icon.clone()), icon::SIDE, icon::SIDE).ok();
    let title = own_game.map_or_else(|| "Pillbox".into(), |game| game.name.replace(char::is_control, " "));
    let attributes = Window::default_attributes().with_title(title).with_window_icon(icon);
    // This is both Wayland's app id and X11's class.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "pillbox", "pillbox");
    match event_loop.create_window(sizing.place(attributes, monitor)) {
        Ok(window) => Ok(Arc::new(window)),
        Err(error) => Err(format!("cannot open a window: {}", without_source_position(&error.to_string()))),
    }
}

/// On X11, opens a child window that covers `window` and lets keys and the mouse through to it.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub fn open_pane(event_loop: &ActiveEventLoop, window: &Window) -> Result<Option<Arc<Window>>, Box<dyn Error>> {
    use winit::platform::x11::{ActiveEventLoopExtX11, WindowAttributesExtX11};

    if !event_loop.is_x11() {
        return Ok(None);
    }
    let attributes = Window::default_attributes().with_embed_parent_window(u64::from(window.id()).try_into()?);
    let pane = event_loop.create_window(attributes.with_inner_size(window.inner_size()))?;
    pane.set_cursor_hittest(false)?;
    Ok(Some(Arc::new(pane)))
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub fn open_pane(_: &ActiveEventLoop, _: &Window) -> Result<Option<Arc<Window>>, Box<dyn Error>> {
    Ok(None)
}
