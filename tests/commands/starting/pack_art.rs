//! Draws the example pack's pictures and makes its sound. After a change here, run this module's test with
//! `PILLBOX_REDRAW=1` to write the files.

use std::f64::consts::TAU;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use libm::{exp, sin};

/// Outline, shade, body, light and glint, which a drawing calls 0 to 4.
type Tones = [u32; 5];

const SAND: Tones = [0x5c2f14, 0xe8961e, 0xffd23f, 0xffe985, 0xfffbe0];
const CORAL: Tones = [0x470f2e, 0xc22f4e, 0xf7585b, 0xff9488, 0xffdcd2];
const WATER: Tones = [0x14215e, 0x2a6fd9, 0x3fa9f5, 0x85d8ff, 0xe3faff];

/// Three sprites side by side, drawn in [`Tones`]. `w` and `i` are the top of an eye, which a blink closes.
const CREATURES: &str = "
................ ................ ................
......0000...... .0..0......0..0. ...c.c..........
.....033310..... 030030....030030 ....c......00.00
...00000110..... 032320....023230 ...00000..030030
..033313220...00 032220....022230 ..0333330.032220
.03422122120.030 .02200000000220. .034222230.0220.
.022221221220320 ..003333333300.. 032222222300220.
02wi221221222220 .03322222222330. 022222222222210.
02kk221221222210 .032wi2222iw230. 02wi22222222210.
022p221221210210 0322kk2222kk2230 02kk2222222210..
0k22221221100110 02pp22k22k22pp20 0222p222122210..
.0k222122110..00 .022222kk222220. 0k22k22211210...
..011111100..... ..011111111110.. 0ckkccc10110....
...0003310...... .02000000000020. .0cccccc000.....
.....0110....... 020.020..020.020 ..000000........
......00........ .0...0....0...0. ................";

const SHELLS: &str = "
................ ................ ................
.....000000..... ...000....000... .....000000.....
...0033422200... ..03330..02220.. ...0033332200...
..033134221220.. .03443300222220. ..033443322220..
.03431332212220. 0343323322222220 ..034443222220..
0313312322122120 0333212222122220 .03344322222210.
0321312222121220 0321212222121220 .03333222222210.
0322121221212220 0321212222121220 .03322222222210.
.03221122112220. 0321212222121220 .02222222222110.
..032212212220.. .03212122121220. .02222222222110.
...0322112220... ..032112211220.. .02222222223110.
...0032222200... ...0321221220... ..022222223310..
..033122221220.. ....03222220.... ..012222133110..
..011111111110.. .....011110..... ...0011111100...
...0000000000... ......0000...... .....000000.....
................ ................ ................";

#[derive(PartialEq)]
struct Picture {
    width: i32,
    /// Red, green, blue and opacity.
    pixels: Vec<[u8; 4]>,
}

fn opaque(color: u32) -> [u8; 4] {
    (color << 8 | 0xff).to_be_bytes()
}

impl Picture {
    fn new(width: i32, height: i32, pixel: impl Fn(i32, i32) -> Option<u32>) -> Picture {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width).map_or([0; 4], opaque));
        Picture { width, pixels: pixels.collect() }
    }

    fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width
    }

    fn dot(&mut self, x: i32, y: i32, color: u32) {
        if (0..self.width).contains(&x) && (0..self.height()).contains(&y) {
            self.pixels[(y * self.width + x) as usize] = opaque(color);
        }
    }

    fn oval(&mut self, (x, y): (i32, i32), (across, down): (i32, i32), color: u32) {
        for (dx, dy) in (-across..=across).flat_map(|dx| (-down..=down).map(move |dy| (dx, dy))) {
            if (f64::from(dx) / (f64::from(across) + 0.4)).powi(2) + (f64::from(dy) / (f64::from(down) + 0.4)).powi(2)
                < 1.0
            {
                self.dot(x + dx, y + dy, color);
            }
        }
    }

    fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        bytes
    }

    fn from_png(bytes: &[u8]) -> Picture {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![[0; 4]; reader.output_buffer_size().unwrap() / 4];
        Picture { width: reader.next_frame(pixels.as_flattened_mut()).unwrap().width as i32, pixels }
    }
}

/// Cuts one sprite out of a sheet. If it has four frames, the second moves up a pixel and the last blinks.
fn sprite(sheet: &str, place: usize, tones: Tones, frames: i32) -> Picture {
    let rows: Vec<_> = sheet.trim().lines().map(|line| line.split(' ').nth(place).unwrap().as_bytes()).collect();
    Picture::new(16 * frames, 16, |x, y| match rows.get((y + i32::from(x / 16 == 1)) as usize)?[x as usize % 16] {
        tone @ b'0'..=b'4' => Some(tones[usize::from(tone - b'0')]),
        b'w' | b'i' if x / 16 == 3 => Some(tones[2]),
        b'w' => Some(0xffffff),
        b'i' | b'k' => Some(0x1a1230),
        b'p' => Some(0xff9fb0),
        b'c' => Some(0xe3faff),
        _ => None,
    })
}

/// A fixed number below `limit` that looks random.
fn scatter(seed: i32, limit: i32) -> i32 {
    let mixed = (seed as u32).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as i32 % limit
}

fn wave(at: i32, length: f64, height: f64) -> i32 {
    (height * sin(f64::from(at) * TAU / length)).round() as i32
}

/// Bands of water, with slanting light, far rocks and sand.
fn sea_floor(x: i32, y: i32) -> u32 {
    const DEPTHS: [u32; 9] = [0x49c2cf, 0x2fa9c4, 0x2394b8, 0x1d80aa, 0x1a6d9a, 0x185b89, 0x174b77, 0x163d66, 0x153258];
    let checker = (x + y) % 2;
    let sand = y - 316 - wave(x, 210.0, 2.0) - wave(x, 57.0, 1.0);
    match sand {
        0..2 => 0xf3dfa6,
        2.. if scatter(x + 640 * y, 70) == 0 => 0xb08f5e,
        2.. if (y + wave(x + 9 * y, 90.0, 2.0)) % 13 == 0 => 0xc9a970,
        2.. => 0xdcc088,
        _ if y > 284 + wave(x + 40, 170.0, 13.0) + wave(x, 43.0, 3.0) => 0x112a4b,
        _ if y > 252 + wave(x + 150, 290.0, 22.0) + wave(x, 61.0, 4.0) => 0x143459,
        _ if y < 5 + wave(x, 46.0, 2.0) + wave(x, 19.0, 1.0) => 0xa5ecec,
        _ => {
            let in_light = (x + y / 2) % 150 < 34 - y / 9 || (x + y / 2 + 90) % 150 < 12 - y / 16;
            DEPTHS[((y + wave(x, 160.0, 4.0) + 4 * checker) / 36 + i32::from(!in_light)).clamp(0, 8) as usize]
        }
    }
}

fn kelp(sea: &mut Picture, root: i32, height: i32, [stem, leaf]: [u32; 2]) {
    let at = |up: i32| (root + wave(up + 7 * root, 74.0, 4.0), 322 - up);
    for up in (12..height).step_by(9) {
        let (x, y) = at(up);
        let side = if up % 2 == 0 { 1 } else { -1 };
        for out in 0..9 {
            sea.oval((x + side * out, y - out * out / 9), (1, [0, 1, 2, 2, 2, 2, 1, 1, 0][out as usize]), leaf);
        }
    }
    for up in 0..height {
        sea.oval(at(up), (1, 0), stem);
    }
}

fn coral(sea: &mut Picture, (x, y): (i32, i32), lean: i32, forks: i32, [body, tip]: [u32; 2]) {
    let length = 7 + 2 * forks + scatter(x + y, 4);
    let at = |up: i32| (x + lean * up / 8, y - up);
    for up in 0..=length {
        sea.oval(at(up), (1 + forks / 2, 1), body);
    }
    if forks == 0 {
        return sea.oval(at(length), (2, 2), tip);
    }
    for turn in [-5, 5] {
        coral(sea, at(length), lean / 2 + turn, forks - 1, [body, tip]);
    }
}

fn sea() -> Picture {
    let mut sea = Picture::new(640, 360, |x, y| Some(sea_floor(x, y)));
    for fish in 0..14 {
        let (left, top, heading) = if fish < 8 { (8, 64, 1) } else { (560, 128, -1) };
        let x = left + scatter(fish + 5, 70);
        let y = top + fish % 8 * 8;
        sea.oval((x, y), (4, 2), 0x14507c);
        sea.oval((x - 6 * heading, y), (0, 2), 0x14507c);
        sea.dot(x - 5 * heading, y, 0x14507c);
    }
    for (root, height) in [(34, 120), (118, 62), (206, 48), (452, 54), (585, 104), (632, 150)] {
        kelp(&mut sea, root, height, [0x14584f, 0x186b58]);
    }
    for (root, height) in [(12, 168), (58, 92), (608, 130)] {
        kelp(&mut sea, root, height, [0x23855a, 0x3fb06a]);
    }
    coral(&mut sea, (158, 322), 0, 3, [0xd9628a, 0xffb3c4]);
    coral(&mut sea, (532, 322), 1, 3, [0xe8894a, 0xffd08a]);
    coral(&mut sea, (490, 324), -1, 2, [0x9a6ad8, 0xd6b8ff]);
    for (x, size) in [(84, 14), (103, 8), (228, 7), (418, 9), (562, 12)] {
        sea.oval((x, 322), (size, size * 2 / 3), 0x3c4a70);
        sea.oval((x - 1, 320), (size - 2, size * 2 / 3 - 2), 0x5d6f99);
        sea.oval((x - size / 3, 322 - size / 3), (size / 4, 1), 0x8d9fc4);
    }
    for bubble in 0..18 {
        let x = [44, 596][bubble as usize % 2] + wave(bubble, 7.0, 9.0) + scatter(bubble, 12);
        let y = 24 + 9 * bubble + scatter(bubble + 40, 9);
        let size = 3 - bubble / 7;
        sea.oval((x, y), (size, size), 0x9fe6f0);
        sea.oval((x, y), (size - 1, size - 1), sea_floor(x, y));
        sea.dot(x - size / 2, y - size / 2, 0xffffff);
    }
    sea
}

/// Three bubbles, each a note that rises as it fades.
fn bubbles() -> Vec<u8> {
    const RATE: u32 = 22_050;
    let bubble = |time: f64, pitch: f64| {
        let swell = (time * 400.0).clamp(0.0, 1.0) * exp(-time.max(0.0) * 30.0);
        swell * sin(TAU * pitch * time * (1.0 + 5.0 * time))
    };
    let sample = |index: u32| {
        let time = f64::from(index) / f64::from(RATE);
        ((bubble(time, 440.0) + bubble(time - 0.07, 587.0) + bubble(time - 0.14, 740.0)) * 11_000.0) as i16
    };
    let data: Vec<_> = (0..RATE * 2 / 5).flat_map(|index| sample(index).to_le_bytes()).collect();
    let size = data.len() as u32;
    // The WAV format chunk: PCM, one channel, two bytes and sixteen bits per sample.
    let format = [16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16].map(u32::to_le_bytes);
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", format.as_flattened(), b"data", &size.to_le_bytes(), &data]
        .concat()
}

#[test]
fn the_example_packs_files_match_the_generated_ones() {
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/templates/pack");
    let stored = |file: &str, fresh: &[u8]| {
        if std::env::var_os("PILLBOX_REDRAW").is_some() {
            fs::write(pack.join(file), fresh).unwrap();
        }
        fs::read(pack.join(file)).unwrap()
    };
    let mut pictures = vec![("sea", sea())];
    let colors = [("fish", "scallop", SAND), ("crab", "cockle", CORAL), ("whale", "pearl", WATER)];
    for (place, (creature, shell, tones)) in colors.into_iter().enumerate() {
        pictures.extend([(creature, sprite(CREATURES, place, tones, 4)), (shell, sprite(SHELLS, place, tones, 1))]);
    }
    // Pixels are compared, since another release of the encoder may compress them differently.
    for (name, picture) in pictures {
        assert!(Picture::from_png(&stored(&format!("art/{name}.png"), &picture.to_png())) == picture, "{name}.png");
    }
    assert!(stored("sound/bubbles.wav", &bubbles()) == bubbles(), "bubbles.wav");
}
