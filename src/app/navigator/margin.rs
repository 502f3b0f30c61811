//! Large buttons beside a picture that has no layout for a touch screen.
//!
//! A mod that draws beyond its bottle keeps the standard picture, which a phone shows very small. The navigator then
//! makes the surface larger than that picture, and fills the margin with a grid of buttons. The picture stays in the
//! top left corner, so its pixels keep their coordinates. The margin is drawn small and enlarged by a whole number.

use super::Navigator;
use crate::app::input::{Key, KeyButton};
use crate::render::{Argb, ButtonGroup, DisplaySize, PictureFormat, Rect, Surface, widgets};

/// The least size of a button, in the display's pixels.
const BUTTON_WIDTH: f64 = 76.0;
const BUTTON_HEIGHT: f64 = 48.0;
/// The least size of one pixel of a button's label, in the display's pixels.
const LABEL_PIXEL: f64 = 1.3;
/// The steering buttons come in rows of three.
const COLUMNS: usize = 3;
const MAX_ZOOM: f64 = 8.0;

pub struct ButtonMargin {
    /// The standard picture together with the margin.
    pub format: PictureFormat,
    area: Rect,
    zoom: i32,
    /// Each area is relative to the margin, before it is enlarged.
    buttons: Vec<(KeyButton, Rect)>,
}

/// The buttons that work any menu.
fn menu_buttons() -> Vec<KeyButton> {
    vec![
        KeyButton::new(Key::ESCAPE, "◀ Back", ButtonGroup::Pause),
        KeyButton::new(Key("Up"), "▲", ButtonGroup::Move),
        KeyButton::new(Key("Down"), "▼", ButtonGroup::Move),
        KeyButton::new(Key("Enter"), "Choose", ButtonGroup::Move),
    ]
}

/// Divides buttons into rows, with steering at the bottom.
fn rows(buttons: &[KeyButton], columns: usize) -> Vec<Vec<KeyButton>> {
    let mut rows = Vec::new();
    for groups in [&[ButtonGroup::Pause, ButtonGroup::Action][..], &[ButtonGroup::Turn], &[ButtonGroup::Move]] {
        let together = Vec::from_iter(buttons.iter().filter(|button| groups.contains(&button.face.group)).cloned());
        rows.extend(together.chunks(columns).map(<[KeyButton]>::to_vec));
    }
    rows
}

impl Navigator {
    /// Returns `None` unless a touch screen is showing the standard picture.
    pub(in crate::app) fn button_margin(&self) -> Option<ButtonMargin> {
        if !self.display.touch || self.context.format.touch_target.is_some() {
            return None;
        }
        let buttons = match self.steered_game() {
            Some(game) => game.touch_buttons(),
            None => self.top()?.margin_buttons().unwrap_or_else(menu_buttons),
        };
        ButtonMargin::new(&buttons, self.display)
    }

    /// Draws the standard picture and the margin apart, since the surface that joins them records no text.
    #[cfg(test)]
    pub fn picture_and_margin(&self) -> Option<[Surface; 2]> {
        let margin = self.button_margin()?.draw_buttons(&[]);
        let mut picture = Surface::new();
        self.draw_screens(&mut picture);
        Some([picture, margin])
    }
}

impl ButtonMargin {
    /// Makes the picture smaller step by step until the buttons fit. Returns `None` for a tiny display.
    fn new(buttons: &[KeyButton], display: DisplaySize) -> Option<ButtonMargin> {
        let picture = PictureFormat::STANDARD;
        let full_scale = (display.width / f64::from(picture.width)).min(display.height / f64::from(picture.height));
        (8..=20)
            .rev()
            .find_map(|twentieths| Self::at_scale(buttons, display, full_scale * f64::from(twentieths) / 20.0))
    }

    fn at_scale(buttons: &[KeyButton], display: DisplaySize, scale: f64) -> Option<ButtonMargin> {
        let picture = PictureFormat::STANDARD;
        let zoom = (LABEL_PIXEL / scale).ceil();
        if !(1.0..=MAX_ZOOM).contains(&zoom) {
            return None;
        }
        let button_width = (BUTTON_WIDTH / scale / zoom).ceil() as i32;
        let button_height = (BUTTON_HEIGHT / scale / zoom).ceil() as i32;
        let zoom = zoom as i32;

        let is_below = display.width / f64::from(picture.width) < display.height / f64::from(picture.height);
        let has_steering =
            buttons.iter().any(|button| matches!(button.face.group, ButtonGroup::Move | ButtonGroup::Turn));
        let fits_one_column = !has_steering && buttons.len() as i32 * button_height * zoom <= picture.height;
        let columns = if !is_below && fits_one_column { 1 } else { COLUMNS };
        let rows = rows(buttons, columns);
        let height = rows.len() as i32 * button_height * zoom;
        let area = if is_below {
            Rect::new(0, picture.height, picture.width, height)
        } else {
            Rect::new(picture.width, 0, columns as i32 * button_width * zoom, height.max(picture.height))
        };
        if f64::from(area.right()) * scale > display.width + 0.5
            || f64::from(area.bottom()) * scale > display.height + 0.5
        {
            return None;
        }

        let top = (area.height - height) / zoom;
        let mut placed = Vec::new();
        for (row, buttons) in (0..).zip(rows) {
            let width = area.width / zoom / buttons.len() as i32;
            for (column, button) in (0..).zip(buttons) {
                placed.push((button, Rect::new(column * width, top + row * button_height, width, button_height)));
            }
        }
        let format = PictureFormat { width: area.right(), height: area.bottom(), ..picture };
        Some(ButtonMargin { format, area, zoom, buttons: placed })
    }

    /// Each button, with its area on the surface.
    pub fn buttons(&self) -> impl Iterator<Item = (&KeyButton, Rect)> {
        let zoom = self.zoom;
        self.buttons.iter().map(move |(button, small)| {
            let area = Rect::new(small.x * zoom, small.y * zoom, small.width * zoom, small.height * zoom);
            (button, area.moved(self.area.x, self.area.y))
        })
    }

    /// Draws the margin before it is enlarged.
    fn draw_buttons(&self, held: &[Key]) -> Surface {
        let size =
            PictureFormat { width: self.area.width / self.zoom, height: self.area.height / self.zoom, ..self.format };
        let mut margin = Surface::with_format(size);
        margin.fill(size.bounds(), Argb::INK);
        for (button, area) in &self.buttons {
            widgets::button(&mut margin, *area, &button.face.label, held.contains(&button.key));
        }
        margin
    }

    /// Draws `picture` and the buttons on `surface`, which must have this margin's format.
    pub fn draw(&self, surface: &mut Surface, picture: &Surface, held: &[Key]) {
        surface.fill(surface.bounds(), Argb::INK);
        surface.draw_enlarged(picture, 0, 0, 1);
        surface.draw_enlarged(&self.draw_buttons(held), self.area.x, self.area.y, self.zoom);
    }
}
