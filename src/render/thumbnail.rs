//! Small copies of part of a picture.

use super::color::Argb;
use super::rect::Rect;
use super::sheets::Bitmap;
use super::surface::Surface;

/// How many times smaller than the original each copy is.
const DIVISORS: [i32; 3] = [2, 3, 4];

/// The copies are made once, so drawing one costs no more than a sprite.
pub struct Thumbnail {
    /// The largest comes first.
    sizes: [Bitmap; 3],
}

impl Thumbnail {
    pub fn of(picture: &Surface, area: Rect) -> Thumbnail {
        let original = picture.cut(area);
        Thumbnail { sizes: DIVISORS.map(|divisor| shrink(&original, divisor)) }
    }

    /// Draws the largest copy that fits at the top right of `room`, in a frame. Returns the width that it took.
    pub fn draw(&self, surface: &mut Surface, room: Rect) -> i32 {
        let inside = room.inset(1, 1);
        let fits = |copy: &&Bitmap| copy.width <= inside.width && copy.height <= inside.height;
        let Some(copy) = self.sizes.iter().find(fits) else { return 0 };
        let area = Rect::new(inside.right() - copy.width, inside.y, copy.width, copy.height);
        surface.sprite(copy, area.x, area.y);
        surface.outline(area.inset(-1, -1), Argb::PANEL_EDGE);
        copy.width + 2
    }
}

/// Each new pixel is the average of a square of the original's.
fn shrink(original: &Bitmap, divisor: i32) -> Bitmap {
    let width = original.width / divisor;
    let height = original.height / divisor;
    let side = divisor as usize;
    let mut pixels = Vec::new();
    for y in 0..height as usize {
        for x in 0..width as usize {
            let mut sums = [0; 4];
            for row in y * side..(y + 1) * side {
                for pixel in &original.row(row)[x * side..][..side] {
                    for (sum, channel) in sums.iter_mut().zip(pixel.to_be_bytes()) {
                        *sum += usize::from(channel);
                    }
                }
            }
            pixels.push(u32::from_be_bytes(sums.map(|sum| (sum / (side * side)) as u8)));
        }
    }
    Bitmap { width, height, pixels, translucent: false }
}
