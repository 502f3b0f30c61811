//! PNG files of any colour type.

use std::io::Cursor;

use imgref::ImgVec;
use png::{Decoder, Limits, Transformations};

const LONGEST_SIDE: u32 = 4096;

fn describe_error(error: png::DecodingError) -> String {
    format!("it is not a whole PNG image: {error}")
}

/// Returns the decoded size in bytes, from the header alone.
pub fn size(bytes: &[u8], frames: u32) -> Result<u64, String> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err("it is not a PNG image".into());
    }
    let (width, height) = Decoder::new(Cursor::new(bytes)).read_header_info().map_err(describe_error)?.size();
    if width.max(height) > LONGEST_SIDE {
        return Err(format!("it is {width} by {height} pixels, over the limit of {LONGEST_SIDE} a side"));
    }
    if !width.is_multiple_of(frames) {
        return Err(format!("its width of {width} pixels does not divide into {frames} frames"));
    }
    Ok(4 * u64::from(width * height))
}

/// Call this only for a file that [`size`] has accepted.
pub fn decode(bytes: &[u8]) -> Result<ImgVec<u32>, String> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits::default());
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(describe_error)?;
    // The decoder would panic.
    if reader.info().palette.as_ref().is_some_and(|palette| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
    {
        return Err("it is not a whole PNG image: its palette is damaged".into());
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(describe_error)?;
    let pixel = |samples: &[u8]| match *samples {
        [grey, alpha] => u32::from_be_bytes([alpha, grey, grey, grey]),
        [red, green, blue, alpha] => u32::from_be_bytes([alpha, red, green, blue]),
        _ => unreachable!("every colour type is given an alpha channel"),
    };
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(pixel).collect();
    Ok(ImgVec::new(pixels, frame.width as usize, frame.height as usize))
}

/// Returns the pixels of one picture, as `ARGB`.
pub fn decode_png(bytes: &[u8]) -> Result<ImgVec<u32>, String> {
    size(bytes, 1).and_then(|_| decode(bytes))
}
