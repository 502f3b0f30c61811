//! The size and shape of the picture, which follow the display and the text size.
//!
//! Everything is drawn with one font and one set of sprites, into a small picture that the shell then enlarges. So text
//! gets larger by making the picture smaller, and a phone gets a picture of its own proportions. There are three shapes:
//!
//! | Shape | Size in pixels | For |
//! |---|---|---|
//! | Wide | 640 by 360 | A window, and every exported picture |
//! | Low | 512 to 720, by 288 | A window with large text, and a phone on its side. A bottle just fits. |
//! | Tall | 208 to 400, by 384 to 560 | An upright phone or window |

use super::keys::KEY_PITCH;
use super::rect::Rect;

/// The least size of anything that a finger must hit, in the display's pixels.
pub const TOUCH_TARGET: f64 = 40.0;
const MAX_TOUCH_TARGET: i32 = 36;
const ROW_HEIGHT: i32 = 16;
const LOW_HEIGHT: i32 = 288;
const MARGIN: i32 = 4;

/// What the picture is shown on. Its size is in logical pixels, which are CSS pixels in a browser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplaySize {
    pub width: f64,
    pub height: f64,
    /// The player uses fingers.
    pub touch: bool,
}

impl Default for DisplaySize {
    fn default() -> DisplaySize {
        DisplaySize { width: 1280.0, height: 720.0, touch: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureShape {
    Wide,
    Low,
    Tall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureFormat {
    pub shape: PictureShape,
    pub width: i32,
    pub height: i32,
    /// The least size of anything that can be touched, in the picture's pixels. `None` without a touch screen.
    pub touch_target: Option<i32>,
}

impl Default for PictureFormat {
    fn default() -> PictureFormat {
        PictureFormat::STANDARD
    }
}

impl PictureFormat {
    pub const STANDARD: PictureFormat =
        PictureFormat { shape: PictureShape::Wide, width: 640, height: 360, touch_target: None };

    pub fn for_display(display: DisplaySize, large_text: bool) -> PictureFormat {
        // `max` also replaces NaN.
        let display_width = display.width.max(1.0);
        let display_height = display.height.max(1.0);
        let (shape, least, most) = match (display_width < display_height, large_text) {
            (true, false) => (PictureShape::Tall, (240, 400), (400, 560)),
            (true, true) => (PictureShape::Tall, (208, 384), (400, 560)),
            (false, false) if !display.touch => return PictureFormat::STANDARD,
            (false, _) => (PictureShape::Low, (512, LOW_HEIGHT), (720, LOW_HEIGHT)),
        };
        let scale = (display_width / f64::from(least.0)).min(display_height / f64::from(least.1));
        let touch_target = ((TOUCH_TARGET / scale).ceil() as i32).clamp(ROW_HEIGHT, MAX_TOUCH_TARGET);
        PictureFormat {
            shape,
            width: ((display_width / scale).round() as i32).clamp(least.0, most.0),
            height: ((display_height / scale).round() as i32).clamp(least.1, most.1),
            touch_target: display.touch.then_some(touch_target),
        }
    }

    pub const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn is_tall(self) -> bool {
        self.shape == PictureShape::Tall
    }

    /// The height of a menu's row, or of a button.
    pub fn row_height(self) -> i32 {
        self.touch_target.unwrap_or(ROW_HEIGHT)
    }

    /// The top of the counter, on which bottles stand.
    pub fn counter_y(self) -> i32 {
        match self.shape {
            PictureShape::Wide => self.height - 40,
            PictureShape::Low => self.height - 2,
            PictureShape::Tall => self.height - 28 - self.row_height(),
        }
    }

    /// The strip along the bottom that holds a menu's keys, or its buttons on a touch screen.
    pub fn legend_bar(self) -> Rect {
        let height = match self.touch_target {
            Some(target) => target,
            None if self.is_tall() => 2 * KEY_PITCH,
            None => KEY_PITCH,
        };
        self.bounds().row(self.height - height, height)
    }

    /// The area in which a menu screen puts its panels. Only a mouse has its Back button at the top.
    pub fn content(self) -> Rect {
        let top = if self.touch_target.is_some() { MARGIN } else { 24 };
        self.bounds().inset(MARGIN, 0).row(top, self.legend_bar().y - MARGIN - top)
    }

    /// Divides [`PictureFormat::content`] into a main panel and a side panel. They stand side by side, with these widths
    /// at most. In the tall shape the side panel is below, and has `side_height`.
    pub fn main_and_side(self, main_width: i32, side_width: i32, side_height: i32) -> [Rect; 2] {
        let content = self.content();
        if self.is_tall() {
            let main = content.row(0, content.height - side_height - MARGIN);
            return [main, content.row(main.height + MARGIN, side_height)];
        }
        let room = (content.width - MARGIN).min(main_width + side_width);
        let main_width = room * main_width / (main_width + side_width);
        let both = content.centered(room + MARGIN, content.height);
        [both.column(0, main_width), both.column(main_width + MARGIN, room - main_width)]
    }
}
