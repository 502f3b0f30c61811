//! Scales the picture without a GPU. A window pixel that straddles two picture pixels blends them in proportion, so
//! edges stay sharp and all picture pixels look the same size.

use super::viewport::Viewport;

const FULL_SHARE: u32 = 256;

/// The source of one column or row of the window: the picture's `first`, blended with a `share` of the next.
#[derive(Clone, Copy)]
struct SourceSample {
    first: usize,
    share: u32,
}

fn samples(length: usize, pixels: usize) -> impl Iterator<Item = SourceSample> {
    let step = pixels as f64 / length as f64;
    let span = step.min(1.0);
    (0..length).map(move |at| {
        let start = (at as f64 + 0.5) * step - span / 2.0;
        let first = (start as usize).min(pixels - 1);
        match (((start + span - (first + 1) as f64) / span) * f64::from(FULL_SHARE)).round() as u32 {
            FULL_SHARE.. => SourceSample { first: first + 1, share: 0 },
            share => SourceSample { first, share },
        }
    })
}

/// Blends two pixels. Red and blue share one multiplication.
#[inline]
fn blend(first: u32, next: u32, share: u32) -> u32 {
    let channels = |mask: u32| (((first & mask) * (FULL_SHARE - share) + (next & mask) * share) / FULL_SHARE) & mask;
    channels(0xff00ff) | channels(0x00ff00)
}

/// Fills a window's pixels with the picture and its black border.
pub fn paint(viewport: Viewport, picture: &[u32], window: &mut [u32]) {
    let Viewport { picture: (picture_width, picture_height), left, top, width, height, .. } = viewport;
    let stride = viewport.window.width as usize;
    window[..top * stride].fill(0);
    window[(top + height) * stride..].fill(0);

    let columns: Vec<_> = samples(width, picture_width).collect();
    let stretch = |y: usize, row: &mut [u32]| {
        let source = &picture[y * picture_width..][..picture_width];
        match viewport.whole_scale() {
            Some(scale) => {
                for (run, &pixel) in row.chunks_exact_mut(scale).zip(source) {
                    run.fill(pixel);
                }
            }
            None => {
                for (pixel, &SourceSample { first, share }) in row.iter_mut().zip(&columns) {
                    *pixel = if share == 0 { source[first] } else { blend(source[first], source[first + 1], share) };
                }
            }
        }
    };
    // Each picture row is stretched only once. `upper` holds the row whose number is `upper_row`.
    let mut upper = vec![0; width];
    let mut lower = vec![0; width];
    let mut upper_row = None;
    for (y, SourceSample { first, share }) in samples(height, picture_height).enumerate() {
        let row = &mut window[(top + y) * stride..][..stride];
        row[..left].fill(0);
        row[left + width..].fill(0);
        let row = &mut row[left..][..width];
        if upper_row.replace(first) != Some(first) {
            stretch(first, &mut upper);
        }
        if share == 0 {
            row.copy_from_slice(&upper);
        } else {
            stretch(first + 1, &mut lower);
            for ((pixel, &above), &below) in row.iter_mut().zip(&upper).zip(&lower) {
                *pixel = blend(above, below, share);
            }
            std::mem::swap(&mut upper, &mut lower);
            upper_row = Some(first + 1);
        }
    }
}
