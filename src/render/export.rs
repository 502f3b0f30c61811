//! Turns surfaces into PNG and GIF files.

use std::collections::HashMap;
use std::io::{self, Write};

use super::surface::{HEIGHT, Surface, WIDTH};
use crate::engine::sort_by_key;

/// Gives 20 pictures a second. A GIF counts time in hundredths of a second, and this is a whole number of them.
pub const FRAMES_PER_GIF_PICTURE: u32 = 3;
const MAX_SCALE: usize = 8;
const FRAMES_PER_SECOND: u64 = 60;
/// The palette entry for a pixel that is unchanged since the previous frame.
const UNCHANGED: u8 = 0;

/// Returns a PNG file in which each pixel is `scale` (1 to 8) pixels square.
pub fn png(surface: &Surface, scale: usize) -> io::Result<Vec<u8>> {
    png_of_pixels(surface.pixels(), surface.bounds().width as usize, scale)
}

/// As [`png`], for rows of `0RGB` pixels.
pub fn png_of_pixels(pixels: &[u32], width: usize, scale: usize) -> io::Result<Vec<u8>> {
    if !(1..=MAX_SCALE).contains(&scale) {
        let message = format!("a picture's scale must be from 1 to {MAX_SCALE}, not {scale}");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let height = pixels.len() / width;
    let mut data = Vec::with_capacity(width * height * scale * scale * 3);
    for row in pixels.chunks_exact(width) {
        let line: Vec<u8> =
            row.iter().flat_map(|&pixel| std::iter::repeat_n(channels(pixel), scale)).flatten().collect();
        for _ in 0..scale {
            data.extend(&line);
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, (width * scale) as u32, (height * scale) as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Pixel art repeats exactly, and filters only hide that from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&data)?;
    writer.finish()?;
    Ok(bytes)
}

fn channels(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// Writes a looping GIF frame by frame, storing only what changes from one frame to the next.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    previous: Vec<u32>,
    /// The newest frame, held back until its length is known.
    pending: Option<gif::Frame<'static>>,
    game_frames: u64,
    written_centiseconds: u64,
}

impl<W: Write> GifWriter<W> {
    pub fn new(output: W) -> io::Result<GifWriter<W>> {
        let mut encoder = gif::Encoder::new(output, WIDTH as u16, HEIGHT as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        // No pixel has this value, so all of the first frame counts as changed.
        let previous = vec![u32::MAX; WIDTH * HEIGHT];
        Ok(GifWriter { encoder, previous, pending: None, game_frames: 0, written_centiseconds: 0 })
    }

    /// Adds a picture that lasts for `frames` game frames. Viewers slow down pictures shorter than 2.
    pub fn push(&mut self, surface: &Surface, frames: u32) -> io::Result<()> {
        if let Some(frame) = difference(&self.previous, surface.pixels()) {
            self.write_pending()?;
            self.pending = Some(frame);
            self.previous.copy_from_slice(surface.pixels());
        }
        self.game_frames += u64::from(frames);
        Ok(())
    }

    /// Ends the file, and returns the flushed output.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_pending()?;
        let mut output = self.encoder.into_inner().map_err(io_error)?;
        output.flush()?;
        Ok(output)
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let Some(mut frame) = self.pending.take() else { return Ok(()) };
        // Rounding the total, not each delay, keeps a long animation in time.
        let now = self.game_frames * 100 / FRAMES_PER_SECOND;
        frame.delay = u16::try_from(now - self.written_centiseconds).unwrap_or(u16::MAX);
        self.written_centiseconds = now;
        self.encoder.write_frame(&frame).map_err(io_error)
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// Returns the smallest frame that turns one picture into the next, or `None` if they are equal.
fn difference(before: &[u32], after: &[u32]) -> Option<gif::Frame<'static>> {
    let mut left = WIDTH;
    let mut right = 0;
    let mut top = HEIGHT;
    let mut bottom = 0;
    let mut counts = HashMap::new();
    let rows = before.chunks_exact(WIDTH).zip(after.chunks_exact(WIDTH)).enumerate();
    for (y, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
        for x in (0..WIDTH).filter(|&x| old[x] != new[x]) {
            left = left.min(x);
            right = right.max(x);
            top = top.min(y);
            bottom = y;
            *counts.entry(new[x]).or_insert(0) += 1;
        }
    }
    if counts.is_empty() {
        return None;
    }
    let (palette, entries) = palette(counts);
    let indices = (top..=bottom).flat_map(|y| y * WIDTH + left..=y * WIDTH + right);
    Some(gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette),
        buffer: indices.map(|at| if before[at] == after[at] { UNCHANGED } else { entries[&after[at]] }).collect(),
        ..gif::Frame::default()
    })
}

/// Returns a palette of the 255 most common colours, and the nearest entry for every colour.
fn palette(counts: HashMap<u32, u32>) -> (Vec<u8>, HashMap<u32, u8>) {
    let mut colors: Vec<u32> = counts.keys().copied().collect();
    sort_by_key(&mut colors, |color| (std::cmp::Reverse(counts[color]), *color));
    let kept = &colors[..colors.len().min(255)];
    let distance = |a: u32, b: u32| -> u32 {
        channels(a).into_iter().zip(channels(b)).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let nearest =
        |color| (1..=u8::MAX).zip(kept).min_by_key(|(_, kept)| distance(color, **kept)).map(|(entry, _)| entry);
    let entries = colors.iter().filter_map(|&color| Some((color, nearest(color)?))).collect();
    (std::iter::once(&0).chain(kept).flat_map(|&color| channels(color)).collect(), entries)
}
