//! Tells a mouse that has moved from one at rest.
//!
//! The system also reports a mouse at rest when the window opens, moves, is resized or gets the focus. Such a report
//! must select nothing.

use winit::dpi::PhysicalPosition;

#[derive(Default)]
pub struct Pointer {
    /// Relative to the window.
    pub position: Option<PhysicalPosition<f64>>,
    /// Unlike `position`, this stays the same when the window moves.
    on_desktop: Option<(f64, f64)>,
}

impl Pointer {
    /// Takes a position in a window whose top left corner is at `origin`. Returns true if the mouse has moved.
    pub fn report(&mut self, position: PhysicalPosition<f64>, origin: PhysicalPosition<i32>) -> bool {
        self.position = Some(position);
        let on_desktop = (position.x + f64::from(origin.x), position.y + f64::from(origin.y));
        self.on_desktop.replace(on_desktop).is_some_and(|before| before != on_desktop)
    }

    pub fn leave_window(&mut self) {
        self.on_desktop = None;
    }
}
