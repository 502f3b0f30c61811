//! A button in the corner that acts as Escape. It is shown while the mouse is in use.

use crate::app::input::{InputEvent, Key};
use crate::render::{Argb, Rect, Surface, TextStyle};

const AREA: Rect = Rect::new(4, 4, 60, 18);

#[derive(Default)]
pub struct BackButton {
    /// `None` once a key has been pressed.
    pointer: Option<(i32, i32)>,
}

impl BackButton {
    /// Turns a click on the button into Escape, and returns any other event unchanged. `label` is `None` if the screen
    /// has no button.
    pub fn filter(&mut self, event: InputEvent, label: Option<&str>) -> InputEvent {
        match event {
            InputEvent::Click(x, y) if label.is_some() && AREA.contains(x, y) => return InputEvent::Press(Key::ESCAPE),
            InputEvent::Click(x, y) => self.pointer = Some((x, y)),
            InputEvent::Point(pointer) => self.pointer = pointer,
            InputEvent::Press(_) => self.pointer = None,
            _ => {}
        }
        event
    }

    pub fn draw(&self, surface: &mut Surface, label: Option<&str>) {
        let (Some((x, y)), Some(label)) = (self.pointer, label) else { return };
        let (face, ink) = if AREA.contains(x, y) { (Argb::GOLD, Argb::INK) } else { (Argb::PANEL_EDGE, Argb::CREAM) };
        surface.fill_rounded(AREA, 5, Argb::INK);
        surface.fill_rounded(AREA.inset(1, 1), 4, face);
        surface.label(&format!("◀ {label}"), AREA, TextStyle::new(ink).centered());
    }
}
