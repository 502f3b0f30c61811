//! PNG files, written here byte by byte, since the encoder that we have cannot interlace.

use std::io::Write;

use flate2::write::ZlibEncoder;

use super::{assert_refused, decode, decode_all};

pub const GREY: u8 = 0;
const COLOR: u8 = 2;
const PALETTE: u8 = 3;
const GREY_ALPHA: u8 = 4;
const COLOR_ALPHA: u8 = 6;
/// Each colour type, its channels and its depths.
const KINDS: [(u8, u32, &[u8]); 5] = [
    (GREY, 1, &[1, 2, 4, 8, 16]),
    (COLOR, 3, &[8, 16]),
    (PALETTE, 1, &[1, 2, 4, 8]),
    (GREY_ALPHA, 2, &[8, 16]),
    (COLOR_ALPHA, 4, &[8, 16]),
];
/// The first column and row of each pass of an interlaced image, and its steps.
const PASSES: [[u32; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub type Chunk = ([u8; 4], Vec<u8>);

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    kind: u8,
    channels: u32,
    depth: u8,
    interlaced: bool,
    /// True if the file has a `tRNS` chunk.
    keyed: bool,
}

pub fn header((width, height): (u32, u32), depth: u8, kind: u8, interlaced: bool) -> Chunk {
    (*b"IHDR", [&width.to_be_bytes()[..], &height.to_be_bytes(), &[depth, kind, 0, 0, interlaced.into()]].concat())
}

pub fn packed(rows: &[u8]) -> Chunk {
    let mut packer = ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(rows).unwrap();
    (*b"IDAT", packer.finish().unwrap())
}

pub fn file(chunks: &[Chunk]) -> Vec<u8> {
    let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in chunks.iter().chain([&(*b"IEND", Vec::new())]) {
        let body = [name, &data[..]].concat();
        let mut sum = flate2::Crc::new();
        sum.update(&body);
        bytes.extend([&(data.len() as u32).to_be_bytes()[..], &body, &sum.sum().to_be_bytes()].concat());
    }
    bytes
}

impl Sample {
    /// Neither side is a multiple of anything that packing or interlacing counts in.
    const SIZE: (u32, u32) = (13, 11);

    pub fn all() -> Vec<Sample> {
        let mut all = Vec::new();
        for (kind, channels, depths) in KINDS {
            for (&depth, choice) in depths.iter().flat_map(|depth| (0..4).map(move |choice| (depth, choice))) {
                all.push(Sample { kind, channels, depth, interlaced: choice % 2 == 1, keyed: choice > 1 });
            }
        }
        all.retain(|sample| !sample.keyed || sample.kind < GREY_ALPHA);
        all
    }

    fn values(self, x: u32, y: u32) -> Vec<u32> {
        (0..self.channels).map(|channel| (x * 7919 + y * 30_011 + channel * 21_013) % (1 << self.depth)).collect()
    }

    fn pixel(self, x: u32, y: u32) -> u32 {
        let values = self.values(x, y);
        let byte =
            |&value: &u32| if self.depth == 16 { value >> 8 } else { value * 255 / ((1 << self.depth) - 1) } as u8;
        let alpha = if self.keyed && values == self.values(0, 0) { 0 } else { 255 };
        u32::from_be_bytes(match values.iter().map(byte).collect::<Vec<_>>()[..] {
            _ if self.kind == PALETTE => [alpha, values[0] as u8, !values[0] as u8, 7],
            [grey] => [alpha, grey, grey, grey],
            [grey, alpha] => [alpha, grey, grey, grey],
            [red, green, blue] => [alpha, red, green, blue],
            ref all => [all[3], all[0], all[1], all[2]],
        })
    }

    pub fn chunks(self) -> Vec<Chunk> {
        let (width, height) = Sample::SIZE;
        let mut rows = Vec::new();
        for &[left, top, across, down] in if self.interlaced { &PASSES[..] } else { &[[0, 0, 1, 1]] } {
            for y in (top..height).step_by(down as usize) {
                let values = (left..width).step_by(across as usize).flat_map(|x| self.values(x, y));
                let bits: Vec<_> =
                    values.flat_map(|value| (0..self.depth).rev().map(move |bit| value >> bit & 1)).collect();
                rows.push(0);
                rows.extend(
                    bits.chunks(8).map(|bits| (0..8).rev().zip(bits).map(|(at, bit)| bit << at).sum::<u32>() as u8),
                );
            }
        }
        let mut chunks = vec![header(Sample::SIZE, self.depth, self.kind, self.interlaced)];
        let mut key: Vec<_> = self.values(0, 0).iter().flat_map(|&value| (value as u16).to_be_bytes()).collect();
        if self.kind == PALETTE {
            chunks.push((*b"PLTE", (0..1 << self.depth).flat_map(|at: u32| [at as u8, !at as u8, 7]).collect()));
            key = vec![0];
        }
        chunks.extend(self.keyed.then_some((*b"tRNS", key)));
        chunks.push(packed(&rows));
        chunks
    }

    #[track_caller]
    fn assert_read_from(self, bytes: &[u8]) {
        let decoded = decode("a.PNG", bytes);
        assert_eq!(decoded.errors, [""; 0], "{self:?}");
        let image = &decoded.images[0].pixels;
        let (width, height) = Sample::SIZE;
        let pixels: Vec<_> = (0..width * height).map(|at| self.pixel(at % width, at / width)).collect();
        assert_eq!((image.width(), image.buf()), (width as usize, &pixels), "{self:?}");
    }
}

#[test]
fn every_colour_type_and_depth_gives_its_pixels() {
    assert_eq!(Sample::all().len(), 52);
    for sample in Sample::all() {
        sample.assert_read_from(&file(&sample.chunks()));
    }
}

#[test]
fn what_editors_add_is_passed_over_even_if_it_is_wrong() {
    let sample = Sample::all()[20];
    for (name, data) in
        [(b"tEXt", "no keyword"), (b"iCCP", "p\0\0junk"), (b"gAMA", "x"), (b"eXIf", ""), (b"prVt", "ours")]
    {
        let mut chunks = sample.chunks();
        chunks.insert(1, (*name, data.into()));
        sample.assert_read_from(&[&file(&chunks)[..], b"after the end"].concat());
    }
}

#[test]
fn an_animated_png_gives_its_first_picture() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for frame in &[[1, 2], [3, 4]] {
        writer.write_image_data(frame).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(decode("a.png", &bytes).images[0].pixels.buf(), &[0xff01_0101, 0xff02_0202]);
}

#[test]
fn a_file_that_is_no_whole_png_is_named() {
    let whole = file(&Sample::all()[0].chunks());
    assert_refused(decode("a.png", &whole[..whole.len() - 30]), "a.png", "not a whole PNG");
    for other in [&b""[..], b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"GIF89a and so on"] {
        assert_refused(decode("a.png", other), "a.png", "it is not a PNG image");
    }
    assert_refused(decode_all(&[("a.png", &whole)], 4), "a.png", "13 pixels does not divide into 4 frames");
}
