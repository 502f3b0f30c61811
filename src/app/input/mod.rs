//! From keys, pads and the mouse to what screens and seats are told.

mod bindings;
mod controls;
mod devices;
mod early_taps;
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

pub use bindings::keymaps;
pub use controls::Controls;
pub use devices::Devices;
pub use help::Help;
pub use key::Key;
pub use keycaps::Keycaps;
#[cfg(any(test, feature = "desktop", feature = "web"))]
pub use pads::{Pads, Report};
#[cfg(any(test, feature = "desktop", feature = "web"))]
pub use places::{PlacesDown, key_at};
pub use repeat::Repeat;

/// Something that the player did. Positions are pixels of the surface, and may lie outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Press(Key),
    Release(Key),
    /// What a press wrote, under the keyboard's own layout. It follows the press.
    Type(char),
    /// Ctrl or Command with one of the letters that the screen asks for. It comes in place of the press.
    Shortcut(&'static str),
    /// The mouse moved, or left the window.
    Point(Option<(i32, i32)>),
    Click(i32, i32),
    /// It means something only on a board.
    RightClick(i32, i32),
    /// A button of the mouse came up, which ends a drag.
    MouseUp,
    /// Rows down.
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

impl Event {
    /// No key that a capsule has by default confirms, so that a late drop or turn chooses nothing from the results.
    pub fn intent(self) -> Option<Intent> {
        let Event::Press(key) = self else { return None };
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
        if let Event::Press(key) = self { key.pad().map(|(_, name)| name) } else { None }
    }
}
