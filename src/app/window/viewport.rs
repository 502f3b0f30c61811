//! Where the picture lies in a window: centred, and as large as fits.

use winit::dpi::PhysicalSize;

use crate::render::PictureFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub window: PhysicalSize<u32>,
    /// The picture's own width and height.
    pub picture: (usize, usize),
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// A window that is smaller than the picture shrinks it, even with `whole_multiples`.
    pub fn new(window: PhysicalSize<u32>, format: PictureFormat, whole_multiples: bool) -> Viewport {
        let window_width = window.width as usize;
        let window_height = window.height as usize;
        let columns = format.width as usize;
        let rows = format.height as usize;
        let (width, height) = match (window_width / columns).min(window_height / rows) {
            scale @ 1.. if whole_multiples => (columns * scale, rows * scale),
            _ => (
                window_width.min((window_height * columns + rows / 2) / rows),
                window_height.min((window_width * rows + columns / 2) / columns),
            ),
        };
        let left = (window_width - width) / 2;
        let top = (window_height - height) / 2;
        Viewport { window, picture: (columns, rows), left, top, width, height }
    }

    /// Returns the scale if it is a whole number.
    pub fn whole_scale(self) -> Option<usize> {
        let (columns, rows) = self.picture;
        let scale = self.width / columns;
        (scale > 0 && (self.width, self.height) == (columns * scale, rows * scale)).then_some(scale)
    }

    /// The picture's pixel under the middle of the window's pixel at a point.
    pub fn pixel_at(self, x: f64, y: f64) -> Option<(i32, i32)> {
        let along = |at: f64, start: usize, length: usize, pixels: usize| {
            let offset = at.floor() - start as f64;
            (0.0..length as f64).contains(&offset).then(|| ((2 * offset as usize + 1) * pixels / (2 * length)) as i32)
        };
        along(x, self.left, self.width, self.picture.0).zip(along(y, self.top, self.height, self.picture.1))
    }
}
