//! Turns keys, pads, the mouse and fingers into events for the screens and into one `Input` a frame for each seat.
//!
//! A shell (the window or the page) reports a physical key by its W3C code, or reports a pad's state. `places` and
//! `pads` turn those into presses and releases of a [`Key`]. Menus read each event as an [`Intent`], with [`Repeat`]
//! for held keys. During play, [`Controls`] passes each key to every local player, whose keymap (`bindings`) gives the
//! game's button. `gestures` turns fingers into presses of the touch screen's own keys.
//!
//! The engine sees only which buttons are down on each frame, but a player can press and release several between two
//! frames. So each change waits in a `queue`, which gives a frame as many changes as it can tell apart and saves the
//! others for the next. Taps that come while the capsule is still in the bottle's neck wait in `early_taps` first.

mod bindings;
mod controls;
mod devices;
mod early_taps;
mod gestures;
mod help;
mod key;
mod keycaps;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod pads;
mod person;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod places;
mod queue;
mod repeat;
#[cfg(test)]
mod tests;
mod touch;
mod touch_help;

pub use bindings::{is_restart_key, keymaps};
pub use controls::Controls;
pub use devices::Devices;
pub use gestures::{Drag, GestureQueue};
pub use help::Help;
pub use key::Key;
pub use keycaps::Keycaps;
#[cfg(any(test, feature = "desktop", feature = "web"))]
pub use pads::{PadReport, Pads};
#[cfg(any(test, feature = "desktop", feature = "web"))]
pub use places::{PlacesDown, key_at};
pub use repeat::Repeat;
pub use touch::{Touch, TouchPhase};
pub use touch_help::{KeyButton, TouchStyle};

/// Something that the player did. Positions are pixels of the surface, and may lie outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Press(Key),
    Release(Key),
    /// The character that a press typed in the keyboard's current layout. This event follows the press.
    Type(char),
    /// Ctrl or Command with one of the letters that the screen asks for. This event replaces the press.
    Shortcut(&'static str),
    /// The mouse moved, or left the window.
    Point(Option<(i32, i32)>),
    Click(i32, i32),
    /// Only boards respond to a right click.
    RightClick(i32, i32),
    /// A mouse button was released, which ends a drag.
    MouseUp,
    /// The number of rows scrolled down.
    Scroll(i32),
    /// The player can no longer play, as when the window loses the focus. Every key counts as released.
    Interrupt,
}

/// What a press means outside play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    /// In play, this pauses.
    Back,
}

impl InputEvent {
    /// None of a capsule's default keys confirms, so that a late drop or turn chooses nothing in the results menu.
    pub fn intent(self) -> Option<Intent> {
        let InputEvent::Press(key) = self else { return None };
        match key.name() {
            "Up" | "W" => Some(Intent::Up),
            "Down" | "S" => Some(Intent::Down),
            "Left" | "A" => Some(Intent::Left),
            "Right" | "D" => Some(Intent::Right),
            "Enter" | "NumEnter" | "South" | "Start" => Some(Intent::Confirm),
            "Escape" | "East" => Some(Intent::Back),
            _ => None,
        }
    }

    /// The name of the pad's button, if the event is a press of one.
    pub fn pad_press(self) -> Option<&'static str> {
        let InputEvent::Press(key) = self else { return None };
        key.pad().map(|(_, name)| name)
    }
}
