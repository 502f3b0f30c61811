//! Reads the text grids in `assets/` into sprites. `assets/palette.txt` describes the format.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use super::color::Argb;
use crate::engine::Palette;

const PALETTE: &str = include_str!("../../assets/palette.txt");
/// The sprites that a mode may draw by name.
pub const ICONS: &str = include_str!("../../assets/sprites/icons.txt");
const SHEETS: [&str; 4] = [
    include_str!("../../assets/sprites/capsules.txt"),
    include_str!("../../assets/sprites/viruses.txt"),
    include_str!("../../assets/sprites/scenery.txt"),
    ICONS,
];

/// The capsule colours, in the order of their numbers.
pub const HUES: [char; 6] = ['y', 'r', 'b', 'g', 'p', 'w'];

/// A picture whose pixels are `0xAARRGGBB`, and 0 where there is nothing.
#[derive(Clone)]
pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<u32>,
    /// True if some pixels may be partly transparent.
    pub translucent: bool,
}

impl Bitmap {
    #[inline]
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width as usize..][..self.width as usize]
    }

    pub fn silhouette(&self, color: Argb) -> Bitmap {
        Bitmap {
            pixels: self
                .pixels
                .iter()
                .map(|&argb| if argb == 0 { 0 } else { color.faded((argb >> 24) as u8).0 })
                .collect(),
            ..*self
        }
    }

    /// Returns this sprite with a smaller one drawn over its middle.
    pub fn stamped(mut self, stamp: &Bitmap) -> Bitmap {
        let left = (self.width - stamp.width) / 2;
        let top = (self.height - stamp.height) / 2;
        for (index, &argb) in (0..).zip(&stamp.pixels).filter(|(_, argb)| **argb != 0) {
            self.pixels[((top + index / stamp.width) * self.width + left + index % stamp.width) as usize] = argb;
        }
        self
    }
}

/// The five tones of a capsule colour.
#[derive(Clone, Copy)]
pub struct Tones {
    pub outline: Argb,
    pub shade: Argb,
    pub body: Argb,
    pub light: Argb,
    pub glint: Argb,
}

/// Returns the named grids of a sheet, each as its rows.
pub fn grids(sheet: &str) -> Vec<(&str, Vec<&str>)> {
    let mut grids: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut block = 0;
    for line in sheet.lines().filter(|line| !line.starts_with(';')) {
        if let Some(names) = line.strip_prefix("= ") {
            block = grids.len();
            grids.extend(names.split_whitespace().map(|name| (name, Vec::new())));
        } else {
            for ((_, rows), row) in grids[block..].iter_mut().zip(line.split_whitespace()) {
                rows.push(row);
            }
        }
    }
    grids
}

/// The colours that each letter has in one palette: one for a fixed ink, and five for a capsule colour.
type Inks = HashMap<char, Vec<Argb>>;

/// In the order of [`Palette::ALL`].
static INKS: LazyLock<[Inks; Palette::ALL.len()]> = LazyLock::new(|| Palette::ALL.map(read_inks));

/// Reads the lines before the first section, and then those of the palette's own section, which replace some.
fn read_inks(palette: Palette) -> Inks {
    let color = |hex| Argb::rgb(u32::from_str_radix(hex, 16).expect("the palette's colours are hexadecimal"));
    let mut inks = Inks::new();
    let mut applies = true;
    for line in PALETTE.lines().filter(|line| !line.starts_with(';')) {
        if let Some(section) = line.strip_prefix("= ") {
            applies = section == palette.name();
        } else if applies && let Some(letter) = line.chars().next() {
            inks.insert(letter, line.split_whitespace().skip(1).map(color).collect());
        }
    }
    inks
}

/// Every sprite in one palette, in each capsule colour if it uses the tones.
type Sprites = HashMap<&'static str, Vec<Bitmap>>;

fn paint_all(palette: Palette) -> Sprites {
    let in_every_hue = |rows: &[&str]| {
        let tinted = rows.iter().any(|row| row.contains(|letter: char| letter.is_ascii_digit()));
        (0..if tinted { HUES.len() } else { 1 }).map(|hue| paint(rows, palette, hue)).collect()
    };
    SHEETS.into_iter().flat_map(grids).map(|(name, rows)| (name, in_every_hue(&rows))).collect()
}

fn ramp(palette: Palette, hue: usize) -> &'static [Argb] {
    &INKS[palette as usize][&HUES[hue % HUES.len()].to_ascii_uppercase()]
}

fn paint(rows: &[&str], palette: Palette, hue: usize) -> Bitmap {
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "ragged sprite: {rows:#?}");
    let ramp = ramp(palette, hue);
    let argb = |letter: char| match letter.to_digit(10) {
        Some(tone) => ramp[tone as usize].0,
        None if letter == '.' => 0,
        None => INKS[palette as usize][&letter][0].0,
    };
    let pixels = rows.iter().flat_map(|row| row.chars()).map(argb).collect();
    Bitmap { width: rows[0].len() as i32, height: rows.len() as i32, pixels, translucent: false }
}

/// Returns a colour's standard tones, for decoration. Whatever shows a cell's colour uses `Art::tones`.
pub fn tones(hue: usize) -> Tones {
    tones_in(Palette::Standard, hue)
}

pub fn tones_in(palette: Palette, hue: usize) -> Tones {
    let ramp = ramp(palette, hue);
    Tones { outline: ramp[0], shade: ramp[1], body: ramp[2], light: ramp[3], glint: ramp[4] }
}

/// Returns a built-in sprite in the standard palette.
pub fn sprite(name: &str, hue: usize) -> &'static Bitmap {
    sprite_in_palette(Palette::Standard, name, hue)
}

/// The names come from the renderer's own code, so an unknown one is a bug and panics.
pub fn sprite_in_palette(palette: Palette, name: &str, hue: usize) -> &'static Bitmap {
    static SPRITES: [OnceLock<Sprites>; Palette::ALL.len()] = [const { OnceLock::new() }; Palette::ALL.len()];
    let sprites = SPRITES[palette as usize].get_or_init(|| paint_all(palette));
    let hues = sprites.get(name).unwrap_or_else(|| panic!("no sprite is named {name}"));
    &hues[hue % hues.len()]
}
