//! The pixel buffer and its clipped drawing.

use super::color::Argb;
use super::format::PictureFormat;
use super::rect::Rect;
use super::sheets::Bitmap;
use crate::engine::standard_picture;

pub const WIDTH: usize = standard_picture::WIDTH as usize;
pub const HEIGHT: usize = standard_picture::HEIGHT as usize;
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH as i32, HEIGHT as i32);

/// One picture. Whatever is drawn outside it is cut off.
#[derive(Clone)]
pub struct Surface {
    pixels: Vec<u32>,
    format: PictureFormat,
    clip: Rect,
    #[cfg(test)]
    pub(super) audit: super::audit::Audit,
}

impl Default for Surface {
    fn default() -> Surface {
        Surface::new()
    }
}

impl Surface {
    /// A picture in the standard format.
    pub fn new() -> Surface {
        Surface::with_format(PictureFormat::STANDARD)
    }

    pub fn with_format(format: PictureFormat) -> Surface {
        Surface {
            pixels: vec![0; (format.width * format.height) as usize],
            format,
            clip: format.bounds(),
            #[cfg(test)]
            audit: Default::default(),
        }
    }

    pub fn format(&self) -> PictureFormat {
        self.format
    }

    pub fn bounds(&self) -> Rect {
        self.format.bounds()
    }

    #[cfg(test)]
    pub(super) fn clip(&self) -> Rect {
        self.clip
    }

    /// Notes that an area can be clicked or touched, so that the layout test can check its size.
    pub fn mark_target(&mut self, _area: Rect) {
        #[cfg(test)]
        self.record_target(_area);
    }

    /// Notes that what has been drawn in an area is hidden on purpose, so that the layout test ignores it.
    pub fn mark_hidden(&mut self, _area: Rect) {
        #[cfg(test)]
        self.forget_within(_area);
    }

    /// Draws another picture at its own size.
    #[cfg(test)]
    pub fn paste(&mut self, other: &Surface, x: i32, y: i32) {
        self.sprite(&other.cut(other.bounds()), x, y);
    }

    /// Draws another picture, with each of its pixels `zoom` times as wide and as tall.
    pub fn draw_enlarged(&mut self, other: &Surface, x: i32, y: i32, zoom: i32) {
        let area = Rect::new(x, y, other.format.width * zoom, other.format.height * zoom);
        let width = other.format.width as usize;
        let zoom = zoom as usize;
        self.paint_rows(area, |first_column, row, pixels| {
            let source = &other.pixels[row / zoom * width..][..width];
            if zoom == 1 {
                return pixels.copy_from_slice(&source[first_column..][..pixels.len()]);
            }
            for (column, pixel) in (first_column..).zip(pixels) {
                *pixel = source[column / zoom];
            }
        });
    }

    /// The pixels as `0RGB`, in reading order.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Writes the pixels as opaque RGBA bytes, as many as `frame` holds.
    pub fn write_rgba(&self, frame: &mut [u8]) {
        for (bytes, pixel) in frame.chunks_exact_mut(4).zip(&self.pixels) {
            bytes.copy_from_slice(&(pixel << 8 | 0xff).to_be_bytes());
        }
    }

    /// Takes the other picture's pixels and its format.
    pub fn copy_from(&mut self, other: &Surface) {
        self.pixels.clone_from(&other.pixels);
        self.format = other.format;
        self.clip = other.bounds();
        #[cfg(test)]
        self.audit.clone_from(&other.audit);
    }

    /// Runs `draw` with all drawing clipped to `area`.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Surface)) {
        let outer = self.clip;
        self.clip = outer.intersection(area);
        draw(self);
        self.clip = outer;
    }

    pub(super) fn shows(&self, area: Rect) -> bool {
        !area.intersection(self.clip).is_empty()
    }

    /// Calls `paint` for each visible row of `area`, with the column and row within `area` at which the pixels start.
    #[inline]
    fn paint_rows(&mut self, area: Rect, mut paint: impl FnMut(usize, usize, &mut [u32])) {
        let visible = area.intersection(self.clip);
        if visible.is_empty() {
            return;
        }
        for y in visible.y..visible.bottom() {
            let row = &mut self.pixels[(y * self.format.width + visible.x) as usize..][..visible.width as usize];
            paint(visible.x.abs_diff(area.x) as usize, y.abs_diff(area.y) as usize, row);
        }
    }

    pub fn fill(&mut self, area: Rect, color: Argb) {
        match color.alpha() {
            0 => {}
            255 => self.paint_rows(area, |_, _, row| row.fill(color.0 & 0xff_ffff)),
            _ => self.paint_rows(area, |_, _, row| {
                for pixel in row {
                    *pixel = color.over(*pixel);
                }
            }),
        }
    }

    /// Fills a rectangle whose corners are quarter circles.
    pub fn fill_rounded(&mut self, area: Rect, radius: i32, color: Argb) {
        let radius = radius.min(area.width / 2).min(area.height / 2).clamp(0, self.format.height);
        for row in 0..radius {
            // Measured in half pixels, through the middle of the row.
            let rise = 2 * (radius - row) - 1;
            let reach = ((4 * radius * radius - rise * rise).isqrt() + 1) / 2;
            let strip = area.inset(radius - reach, 0);
            self.fill(strip.row(row, 1), color);
            self.fill(strip.row(area.height - 1 - row, 1), color);
        }
        self.fill(area.inset(0, radius), color);
    }

    /// Draws a line one pixel wide just inside `area`, without its corner pixels.
    pub fn outline(&mut self, area: Rect, color: Argb) {
        if area.is_empty() {
            return;
        }
        let across = area.inset(1, 0);
        let down = area.inset(0, 1);
        for side in
            [across.row(0, 1), across.row(area.height - 1, 1), down.column(0, 1), down.column(area.width - 1, 1)]
        {
            self.fill(side, color);
        }
    }

    /// The fast path for the hundreds of cells in a frame: full size and opaque.
    pub(super) fn sprite(&mut self, sprite: &Bitmap, x: i32, y: i32) {
        self.paint_rows(Rect::new(x, y, sprite.width, sprite.height), |left, top, row| {
            for (pixel, &argb) in row.iter_mut().zip(&sprite.row(top)[left..]) {
                // All ones if the top bit of the alpha is set, which selects the pixel without a branch.
                let opaque = (argb as i32 >> 31) as u32;
                *pixel = argb & opaque & 0xff_ffff | *pixel & !opaque;
            }
        });
    }

    /// Draws a sprite over the whole of `area`, each pixel taken from the nearest of the sprite's.
    pub(super) fn sprite_in(&mut self, sprite: &Bitmap, area: Rect, alpha: u8) {
        if (area.width, area.height, alpha) == (sprite.width, sprite.height, 255) && !sprite.translucent {
            return self.sprite(sprite, area.x, area.y);
        }
        if area.is_empty() {
            return;
        }
        // Rounded up, so that whole-number scales land exactly on the sprite's pixels.
        let step = |from: i32, to: i32| ((from as u64) << 32).div_ceil(to as u64);
        let step_x = step(sprite.width, area.width);
        let step_y = step(sprite.height, area.height);
        let source = |at: usize, step: u64, length: i32| (((at as u64 * step) >> 32) as usize).min(length as usize - 1);
        self.paint_rows(area, |left, top, row| {
            let source_row = sprite.row(source(top, step_y, sprite.height));
            for (column, pixel) in row.iter_mut().enumerate() {
                let argb = source_row[source(left + column, step_x, sprite.width)];
                if argb != 0 {
                    *pixel = Argb(argb).faded(alpha).over(*pixel);
                }
            }
        });
    }

    /// Paints the set bits of `rows` as squares of `scale` pixels. The lowest bit is the leftmost.
    pub(super) fn stencil(&mut self, rows: &[u16], x: i32, y: i32, scale: i32, color: Argb) {
        let area = Rect::new(x, y, 16 * scale, rows.len() as i32 * scale);
        let scale = scale as usize;
        self.paint_rows(area, |left, top, row| {
            let mut bits = rows[if scale == 1 { top } else { top / scale }];
            while bits != 0 {
                let start = bits.trailing_zeros() as usize * scale;
                for column in start.saturating_sub(left)..(start + scale).saturating_sub(left).min(row.len()) {
                    row[column] = color.over(row[column]);
                }
                bits &= bits - 1;
            }
        });
    }

    /// Returns a copy of a part of the picture.
    pub(super) fn cut(&self, area: Rect) -> Bitmap {
        let area = area.intersection(self.bounds());
        let rows =
            self.pixels.chunks_exact(self.format.width as usize).skip(area.y as usize).take(area.height as usize);
        let pixels = rows.flat_map(|row| &row[area.x as usize..area.right() as usize]);
        Bitmap {
            width: area.width,
            height: area.height,
            pixels: pixels.map(|&pixel| Argb::rgb(pixel).0).collect(),
            translucent: false,
        }
    }
}
