//! A button in the corner that acts as Escape. It is shown while the mouse is in use.

use crate::app::input::{Event, Key};
use crate::render::{Color, Rect, Style, Surface};

const AREA: Rect = Rect::new(4, 4, 60, 18);

#[derive(Default)]
pub struct BackButton {
    /// `None` once a key has been pressed.
    pointer: Option<(i32, i32)>,
}

impl BackButton {
    /// Turns a click on the button into Escape, and returns any other event unchanged. `label` is `None` if the screen
    /// has no button.
    pub fn filter(&mut self, event: Event, label: Option<&str>) -> Event {
        match event {
            Event::Click(x, y) if label.is_some() && AREA.contains(x, y) => return Event::Press(Key::ESCAPE),
            Event::Click(x, y) => self.pointer = Some((x, y)),
            Event::Point(pointer) => self.pointer = pointer,
            Event::Press(_) => self.pointer = None,
            _ => {}
        }
        event
    }

    pub fn draw(&self, surface: &mut Surface, label: Option<&str>) {
        let (Some((x, y)), Some(label)) = (self.pointer, label) else { return };
        let (face, ink) =
            if AREA.contains(x, y) { (Color::GOLD, Color::INK) } else { (Color::PANEL_EDGE, Color::CREAM) };
        surface.fill_rounded(AREA, 5, Color::INK);
        surface.fill_rounded(AREA.inset(1, 1), 4, face);
        surface.label(&format!("◀ {label}"), AREA, Style::new(ink).centered());
    }
}
