//! Where the picture lies in a window: centred, at the largest whole scale, or shrunk if even 1 is too large.

use crate::render::{HEIGHT, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    window_width: usize,
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Viewport {
    pub fn new(window_width: u32, window_height: u32) -> Viewport {
        let (across, down) = (window_width as usize, window_height as usize);
        let (width, height) = match (across / WIDTH).min(down / HEIGHT) {
            0 => (across.min(down * WIDTH / HEIGHT), down.min(across * HEIGHT / WIDTH)),
            scale => (WIDTH * scale, HEIGHT * scale),
        };
        Viewport { window_width: across, left: (across - width) / 2, top: (down - height) / 2, width, height }
    }

    pub fn is_shrunk(self) -> bool {
        self.width < WIDTH
    }

    /// The picture's pixel at a point of the window.
    pub fn pixel_at(self, x: f64, y: f64) -> Option<(i32, i32)> {
        let along = |at: f64, start: usize, length: usize, pixels: usize| {
            let offset = at.floor() - start as f64;
            (0.0..length as f64).contains(&offset).then(|| (offset as usize * pixels / length) as i32)
        };
        along(x, self.left, self.width, WIDTH).zip(along(y, self.top, self.height, HEIGHT))
    }

    /// Fills a window's pixels with the picture and its black border.
    pub fn paint(self, picture: &[u32], window: &mut [u32]) {
        let stride = self.window_width;
        window[..self.top * stride].fill(0);
        window[(self.top + self.height) * stride..].fill(0);
        let mut previous = None;
        for y in 0..self.height {
            let (start, source) = ((self.top + y) * stride, y * HEIGHT / self.height);
            if previous.replace(source) == Some(source) {
                window.copy_within(start - stride..start, start);
            } else {
                self.paint_row(&picture[source * WIDTH..][..WIDTH], &mut window[start..][..stride]);
            }
        }
    }

    fn paint_row(self, source: &[u32], row: &mut [u32]) {
        row[..self.left].fill(0);
        row[self.left + self.width..].fill(0);
        let row = &mut row[self.left..][..self.width];
        match self.width / WIDTH {
            0 => row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = source[x * WIDTH / self.width]),
            1 => row.copy_from_slice(source),
            scale => row.chunks_exact_mut(scale).zip(source).for_each(|(run, &pixel)| run.fill(pixel)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_whole_and_the_picture_centred() {
        assert_eq!(
            Viewport::new(1919, 1200),
            Viewport { window_width: 1919, left: 319, top: 240, width: 1280, height: 720 }
        );
        assert_eq!(
            Viewport::new(320, 1000),
            Viewport { window_width: 320, left: 0, top: 410, width: 320, height: 180 }
        );
    }

    #[test]
    fn the_mouse_points_at_the_pixel_painted_under_it_at_any_size() {
        let picture: Vec<u32> = (1..=(WIDTH * HEIGHT) as u32).collect();
        for (width, height) in
            [(0, 0), (0, 9), (9, 0), (1, 1), (1, 500), (333, 77), (639, 360), (640, 360), (1301, 777)]
        {
            let viewport = Viewport::new(width, height);
            let mut window = vec![u32::MAX; (width * height) as usize];
            viewport.paint(&picture, &mut window);
            for (at, painted) in (0..).zip(window) {
                let pixel = viewport.pixel_at(f64::from(at % width) + 0.5, f64::from(at / width));
                assert_eq!(painted, pixel.map_or(0, |(x, y)| picture[y as usize * WIDTH + x as usize]));
            }
            assert_eq!(viewport.pixel_at(-0.5, 0.0), None);
        }
    }
}
