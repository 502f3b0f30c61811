use std::io::Cursor;

use super::*;
use crate::render::export::{self, GifWriter};
use crate::render::{self, HEIGHT, WIDTH};

fn rgb(bytes: &[u8]) -> u32 {
    u32::from_be_bytes([0, bytes[0], bytes[1], bytes[2]])
}

/// Each frame of a GIF as a viewer shows it, with its delay and the number of pixels that it stores.
fn played(file: &[u8]) -> Vec<(Vec<u32>, u16, usize)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut screen = vec![0; WIDTH * HEIGHT];
    let frames = options.read_info(file).unwrap().into_iter().map(|frame| {
        let frame = frame.unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0) {
            screen[(top + at / width) * WIDTH + left + at % width] = rgb(pixel);
        }
        (screen.clone(), frame.delay, frame.buffer.len() / 4)
    });
    frames.collect()
}

#[test]
fn a_png_holds_the_surface_at_its_scale() {
    let surface = still(&game(Rules::default(), "Y* R< B> .. .. .. .. .."));
    let mut reader = png::Decoder::new(Cursor::new(export::png(&surface, 2).unwrap())).read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut data).unwrap();
    assert_eq!((info.width, info.height), (1280, 720));
    let source = |at: usize| surface.pixels()[at / 1280 / 2 * WIDTH + at % 1280 / 2];
    assert!(data.chunks(3).enumerate().all(|(at, pixel)| rgb(pixel) == source(at)));
    assert_eq!(export::png(&surface, 0).unwrap_err().to_string(), "a picture's scale must be from 1 to 8, not 0");
}

#[test]
fn a_gif_stores_only_changes_and_keeps_time() {
    let first = still(&game(Rules::default(), "Y* R< B> .. .. .. .. .."));
    let mut second = first.clone();
    second.fill(Rect::new(10, 20, 3, 4), render::Argb::GOLD);
    let mut writer = GifWriter::new(Vec::new()).unwrap();
    for surface in [&first, &first, &second] {
        writer.push(surface, 2).unwrap();
    }
    let frames = played(&writer.finish().unwrap());
    assert_eq!(frames.iter().map(|frame| (frame.1, frame.2)).collect::<Vec<_>>(), [(6, WIDTH * HEIGHT), (4, 12)]);
    assert!(frames[0].0 == first.pixels() && frames[1].0 == second.pixels());
}

#[test]
fn a_gif_frame_of_too_many_colours_takes_the_nearest() {
    let mut surface = Surface::new();
    for x in 0..300 {
        surface.fill(SCREEN.column(x, 1), render::Argb::rgb((x as u32 / 2) << 8 | (x as u32 % 2)));
    }
    surface.fill(Rect::new(0, 0, 1, 1), render::Argb::rgb(0x010100));
    let mut writer = GifWriter::new(Vec::new()).unwrap();
    writer.push(&surface, 2).unwrap();
    let shown = played(&writer.finish().unwrap()).remove(0).0;
    assert_eq!(shown[0], 0x000100);
    assert_eq!(shown[1..250], surface.pixels()[1..250]);
}
