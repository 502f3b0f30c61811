//! Where the picture lies in a window: centred, and as large as fits.

use winit::dpi::PhysicalSize;

use crate::render::{HEIGHT, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub window: PhysicalSize<u32>,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// A window that is smaller than the picture shrinks it, even with `whole_multiples`.
    pub fn new(window: PhysicalSize<u32>, whole_multiples: bool) -> Viewport {
        let window_width = window.width as usize;
        let window_height = window.height as usize;
        let (width, height) = match (window_width / WIDTH).min(window_height / HEIGHT) {
            scale @ 1.. if whole_multiples => (WIDTH * scale, HEIGHT * scale),
            _ => (
                window_width.min((window_height * WIDTH + HEIGHT / 2) / HEIGHT),
                window_height.min((window_width * HEIGHT + WIDTH / 2) / WIDTH),
            ),
        };
        Viewport { window, left: (window_width - width) / 2, top: (window_height - height) / 2, width, height }
    }

    /// Returns the scale if it is a whole number.
    pub fn whole_scale(self) -> Option<usize> {
        let scale = self.width / WIDTH;
        (scale > 0 && (self.width, self.height) == (WIDTH * scale, HEIGHT * scale)).then_some(scale)
    }

    /// The picture's pixel under the middle of the window's pixel at a point.
    pub fn pixel_at(self, x: f64, y: f64) -> Option<(i32, i32)> {
        let along = |at: f64, start: usize, length: usize, pixels: usize| {
            let offset = at.floor() - start as f64;
            (0.0..length as f64).contains(&offset).then(|| ((2 * offset as usize + 1) * pixels / (2 * length)) as i32)
        };
        along(x, self.left, self.width, WIDTH).zip(along(y, self.top, self.height, HEIGHT))
    }
}
