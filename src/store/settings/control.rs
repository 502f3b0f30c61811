//! The controls that a person can bind, and the names of the keys and pad buttons.

use crate::engine::Buttons;
use crate::script::KEY_NAMES;

/// A pad's buttons, except Start, which always pauses. A mode's actions take the free ones in this order.
pub const PAD_NAMES: [&str; 15] =
    ["West", "L1", "R1", "L2", "R2", "L3", "R3", "Select", "North", "East", "South", "Up", "Down", "Left", "Right"];

/// The keys that a person may bind and a mode may not ask for, since many keyboards lack them.
#[rustfmt::skip]
const RARER_KEYS: &[&str] = &[
    "`", "\\", "<", "Ro", "Yen", "CapsLock", "Super", "Menu", "Print", "Scroll", "Pause",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    "Num0", "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9",
    "Num.", "Num,", "Num+", "Num-", "Num*", "Num/", "Num=", "NumEnter", "NumLock",
    "Henkan", "Muhenkan", "Kana", "Hangul", "Hanja",
    "Play", "Stop", "Next", "Previous", "Louder", "Quieter", "Silence", "Back", "Forward",
];

/// Every key except Escape, which always pauses.
pub fn key_names() -> impl Iterator<Item = &'static str> + Clone {
    KEY_NAMES.iter().chain(RARER_KEYS).copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Left,
    Right,
    Down,
    TurnRight,
    TurnLeft,
    Drop,
    CursorLeft,
    CursorRight,
    CursorDown,
    CursorUp,
    Choose,
    Hold,
    Restart,
}

/// What a person is steering. One key may be bound once for the capsule and once for the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steered {
    Capsule,
    Cursor,
}

impl Control {
    pub const ALL: [Control; 13] = {
        use Control::*;
        [
            Left,
            Right,
            Down,
            TurnRight,
            TurnLeft,
            Drop,
            CursorLeft,
            CursorRight,
            CursorDown,
            CursorUp,
            Choose,
            Hold,
            Restart,
        ]
    };

    /// Returns the control's name in the file, its label on the screen, and the button that it presses. The
    /// button of an action depends on the mode.
    fn description(self) -> (&'static str, &'static str, Buttons) {
        match self {
            Control::Left => ("left", "Left", Buttons::LEFT),
            Control::Right => ("right", "Right", Buttons::RIGHT),
            Control::Down => ("down", "Down", Buttons::DOWN),
            Control::TurnRight => ("cw", "Turn right", Buttons::CW),
            Control::TurnLeft => ("ccw", "Turn left", Buttons::CCW),
            Control::Drop => ("hard_drop", "Drop", Buttons::HARD_DROP),
            Control::CursorLeft => ("cursor_left", "Cursor left", Buttons::LEFT),
            Control::CursorRight => ("cursor_right", "Cursor right", Buttons::RIGHT),
            Control::CursorDown => ("cursor_down", "Cursor down", Buttons::DOWN),
            Control::CursorUp => ("up", "Cursor up", Buttons::UP),
            Control::Choose => ("choose", "Choose a cell", Buttons::HARD_DROP),
            Control::Hold => ("hold", "Hold", Buttons::default()),
            Control::Restart => ("restart", "Restart", Buttons::default()),
        }
    }

    pub fn name(self) -> &'static str {
        self.description().0
    }

    pub fn label(self) -> &'static str {
        self.description().1
    }

    pub fn button(self) -> Buttons {
        self.description().2
    }

    /// Returns `None` for a control that presses one of a mode's actions. Only such a control may have no key.
    pub fn steers(self) -> Option<Steered> {
        match self {
            Control::Hold | Control::Restart => None,
            _ if (self as usize) < Control::CursorLeft as usize => Some(Steered::Capsule),
            _ => Some(Steered::Cursor),
        }
    }

    /// Returns the control whose keys, if it has any, replace the key that a mode gives its action of this name.
    pub fn for_action(name: &str) -> Option<Control> {
        match name {
            "hold" => Some(Control::Hold),
            "restart" | "retry" => Some(Control::Restart),
            _ => None,
        }
    }

    /// For a cursor's control, returns the capsule's control that presses the same button, and the other way round.
    pub fn counterpart(self) -> Option<Control> {
        Control::ALL.into_iter().find(|&other| other != self && other.button() == self.button())
    }
}
