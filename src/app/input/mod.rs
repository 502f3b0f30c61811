//! From keys and the mouse to what screens and seats are told.

mod bindings;
mod controls;
mod help;
mod key;
mod queue;
mod repeat;

pub use bindings::Bindings;
pub use controls::Controls;
pub use help::Help;
pub use key::Key;
pub use repeat::Repeat;

/// Something that the player did. Positions are pixels of the surface, and may lie outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Press(Key),
    Release(Key),
    /// What a press wrote, under the keyboard's own layout. It follows the press.
    Type(char),
    /// The mouse moved, or left the window.
    Point(Option<(i32, i32)>),
    Click(i32, i32),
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
    /// No key of a capsule's confirms, so that a late drop or turn chooses nothing from the results.
    pub fn intent(self) -> Option<Intent> {
        match self {
            Event::Press(Key("Up" | "W")) => Some(Intent::Up),
            Event::Press(Key("Down" | "S")) => Some(Intent::Down),
            Event::Press(Key("Left" | "A")) => Some(Intent::Left),
            Event::Press(Key("Right" | "D")) => Some(Intent::Right),
            Event::Press(Key("Enter")) => Some(Intent::Confirm),
            Event::Press(Key("Escape")) => Some(Intent::Back),
            _ => None,
        }
    }
}
