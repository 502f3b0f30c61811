//! Scales the picture without a GPU. A window's pixel that straddles two of the picture's takes its share of each, so
//! edges are sharp and yet all pixels look the same size.

use super::viewport::Viewport;
use crate::render::{HEIGHT, WIDTH};

const FULL_SHARE: u32 = 256;

/// What one column or row of the window shows: the picture's `first`, and a `share` of the next.
#[derive(Clone, Copy)]
struct Sample {
    first: usize,
    share: u32,
}

fn samples(length: usize, pixels: usize) -> impl Iterator<Item = Sample> {
    let step = pixels as f64 / length as f64;
    let span = step.min(1.0);
    (0..length).map(move |at| {
        let start = (at as f64 + 0.5) * step - span / 2.0;
        let first = (start as usize).min(pixels - 1);
        match (((start + span - (first + 1) as f64) / span) * f64::from(FULL_SHARE)).round() as u32 {
            FULL_SHARE.. => Sample { first: first + 1, share: 0 },
            share => Sample { first, share },
        }
    })
}

/// Red and blue are weighed in one multiplication.
#[inline]
fn mix(first: u32, next: u32, share: u32) -> u32 {
    let channels = |mask: u32| (((first & mask) * (FULL_SHARE - share) + (next & mask) * share) / FULL_SHARE) & mask;
    channels(0xff00ff) | channels(0x00ff00)
}

/// Fills a window's pixels with the picture and its black border.
pub fn paint(viewport: Viewport, picture: &[u32], window: &mut [u32]) {
    let Viewport { left, top, width, height, .. } = viewport;
    let stride = viewport.window.width as usize;
    window[..top * stride].fill(0);
    window[(top + height) * stride..].fill(0);

    let columns: Vec<_> = samples(width, WIDTH).collect();
    let stretch = |y: usize, row: &mut [u32]| {
        let source = &picture[y * WIDTH..][..WIDTH];
        match viewport.whole_scale() {
            Some(scale) => row.chunks_exact_mut(scale).zip(source).for_each(|(run, &pixel)| run.fill(pixel)),
            None => row.iter_mut().zip(&columns).for_each(|(pixel, &Sample { first, share })| {
                *pixel = if share == 0 { source[first] } else { mix(source[first], source[first + 1], share) };
            }),
        }
    };
    // Each of the picture's rows is stretched once, and `upper` holds the last that was.
    let (mut upper, mut lower, mut stretched) = (vec![0; width], vec![0; width], None);
    for (y, Sample { first, share }) in samples(height, HEIGHT).enumerate() {
        let row = &mut window[(top + y) * stride..][..stride];
        row[..left].fill(0);
        row[left + width..].fill(0);
        let row = &mut row[left..][..width];
        if stretched.replace(first) != Some(first) {
            stretch(first, &mut upper);
        }
        if share == 0 {
            row.copy_from_slice(&upper);
        } else {
            stretch(first + 1, &mut lower);
            for ((pixel, &above), &below) in row.iter_mut().zip(&upper).zip(&lower) {
                *pixel = mix(above, below, share);
            }
            (upper, lower, stretched) = (lower, upper, Some(first + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(viewport: Viewport, color: impl Fn(usize, usize) -> u32) -> Vec<u32> {
        let picture: Vec<_> = (0..WIDTH * HEIGHT).map(|at| color(at % WIDTH, at / WIDTH)).collect();
        let mut window = vec![u32::MAX; (viewport.window.width * viewport.window.height) as usize];
        paint(viewport, &picture, &mut window);
        window
    }

    #[test]
    fn the_mouse_points_at_the_pixel_that_shows_most_under_it_at_any_size() {
        let stripes = |x: usize, y: usize| [0x000100, 0xff0100][x % 2] | [0, 0xff][y % 2];
        let sizes = [(0, 0), (0, 9), (9, 0), (1, 1), (1, 500), (333, 77), (639, 360), (640, 360), (1301, 777)];
        for (size, whole_multiples) in sizes.into_iter().flat_map(|size: (u32, u32)| [(size, false), (size, true)]) {
            let viewport = Viewport::new(size.into(), whole_multiples);
            for (at, shown) in (0..).zip(painted(viewport, stripes)) {
                let pixel = viewport.pixel_at(f64::from(at % size.0) + 0.5, f64::from(at / size.0));
                let pointed = pixel.map_or(0, |(x, y)| stripes(x as usize, y as usize));
                let tolerance = if pixel.is_none() || viewport.whole_scale().is_some() { 0 } else { 129 };
                let mut channels = shown.to_be_bytes().into_iter().zip(pointed.to_be_bytes());
                assert!(channels.all(|(shown, pointed)| shown.abs_diff(pointed) <= tolerance), "{size:?} at {at}");
            }
            assert_eq!(viewport.pixel_at(-0.5, 0.0), None);
        }
    }

    #[test]
    fn thin_lines_are_all_as_heavy_and_blurred_by_one_pixel_at_most() {
        for (width, height) in [(704_usize, 396_u32), (960, 540), (1632, 918)] {
            let viewport = Viewport::new((width as u32, height).into(), false);
            let lines = |x: usize, y: usize| if x % 3 == 1 { 0xff0000 } else { 0 } | if y % 3 == 1 { 0xff } else { 0 };
            let window = painted(viewport, lines);
            let across: Vec<_> = window[..width].iter().map(|pixel| pixel >> 16).collect();
            let down: Vec<_> = window.iter().step_by(width).map(|pixel| pixel & 0xff).collect();
            for (levels, count) in [(across, WIDTH / 3), (down, HEIGHT / 3)] {
                let lines: Vec<_> = levels.split(|&level| level == 0).filter(|line| !line.is_empty()).collect();
                assert_eq!(lines.len(), count);
                for line in lines {
                    assert!(line.iter().sum::<u32>().abs_diff((255 * width / WIDTH) as u32) <= 3, "{line:?}");
                    assert!(line.iter().filter(|&&level| level < 255).count() <= 2, "{line:?}");
                }
            }
        }
    }
}
