//! Draws key help: each key as a keycap, beside what the keys mean. Drawing and clicking share one layout.

use super::color::Argb;
use super::format::PictureFormat;
use super::rect::Rect;
use super::surface::{SCREEN, Surface};
use super::text::{TextStyle, text_width};

pub const KEY_HEIGHT: i32 = 13;
/// From one row of a list to the next.
pub const KEY_PITCH: i32 = 15;
const MAX_CAP_WIDTH: i32 = 96;
/// Further keys of a line are left out.
const MAX_CAPS: usize = 16;
const CAP_GAP: i32 = 1;
const MEANING_GAP: i32 = 4;
/// A meaning moves to a new row if less than this width is left for it.
const MIN_MEANING_WIDTH: i32 = 64;

/// Where one line of help is drawn.
pub struct KeyLine<'a> {
    caps: Vec<(&'a str, Rect)>,
    meaning: &'a str,
    meaning_area: Rect,
}

fn cap_width(key: &str) -> i32 {
    (text_width(key) + 6).clamp(11, MAX_CAP_WIDTH)
}

impl<'a> KeyLine<'a> {
    /// Starts at the top left of `area`, and takes as many rows of its width as it needs.
    fn new(keys: &'a str, meaning: &'a str, area: Rect) -> KeyLine<'a> {
        let mut rest = area.row(0, KEY_HEIGHT);
        let mut take = |needed: i32, used: i32| {
            if rest.width < needed {
                rest = Rect { y: rest.y + KEY_PITCH, height: KEY_HEIGHT, ..area };
            }
            let before = rest;
            rest = rest.column(used, rest.width - used);
            before
        };
        let cap = |key| (key, take(cap_width(key), cap_width(key) + CAP_GAP).column(0, cap_width(key)));
        let caps = keys.split_whitespace().take(MAX_CAPS).map(cap).collect();
        let gap = MEANING_GAP - CAP_GAP;
        let room = take(gap + text_width(meaning).min(MIN_MEANING_WIDTH), 0);
        KeyLine { caps, meaning, meaning_area: room.column(gap, room.width - gap) }
    }

    fn key_at(&self, x: i32, y: i32) -> Option<usize> {
        let on_meaning = self.caps.len() == 1 && self.meaning_area.contains(x, y);
        self.caps.iter().position(|(_, cap)| on_meaning || cap.contains(x, y))
    }
}

/// Draws a key with its name on it, `KEY_HEIGHT` tall. Returns its width.
pub fn key_cap(surface: &mut Surface, key: &str, x: i32, y: i32) -> i32 {
    let cap = Rect::new(x, y, cap_width(key), KEY_HEIGHT);
    surface.fill_rounded(cap, 2, Argb::rgb(0x7f7bb0));
    surface.fill_rounded(cap.row(0, KEY_HEIGHT - 2), 2, Argb::rgb(0xdcdcf0));
    surface.label(key, cap.inset(2, 0).row(0, KEY_HEIGHT - 2), TextStyle::new(Argb::INK).centered());
    cap.width
}

pub fn draw(surface: &mut Surface, lines: &[KeyLine]) {
    for KeyLine { caps, meaning, meaning_area } in lines {
        for (key, cap) in caps {
            key_cap(surface, key, cap.x, cap.y);
        }
        surface.label(meaning, *meaning_area, TextStyle::new(Argb::MUTED).right());
    }
}

/// Returns the line, and the key of that line, at a pixel. A line's meaning counts as its key if it has only one.
pub fn key_at(lines: &[KeyLine], x: i32, y: i32) -> Option<(usize, usize)> {
    lines.iter().enumerate().find_map(|(index, line)| Some((index, line.key_at(x, y)?)))
}

/// Lays out (keys, meaning) pairs one below another, as many as fit in `area`.
pub fn list(keys: &[(String, String)], area: Rect) -> Vec<KeyLine<'_>> {
    let mut y = area.y + 1;
    let lines = keys.iter().map(|(keys, meaning)| {
        let line = KeyLine::new(keys, meaning, Rect { y, ..area });
        y = line.meaning_area.y + KEY_PITCH;
        line
    });
    lines.take_while(|line| line.meaning_area.bottom() <= area.bottom()).collect()
}

/// Returns the height that `list` needs, for at most as many pairs as fit on the screen.
pub fn list_height(keys: &[(String, String)], width: i32) -> i32 {
    list(keys, SCREEN.column(0, width)).last().map_or(0, |line| line.meaning_area.bottom() + 1)
}

/// Lays out (keys, meaning) pairs side by side in the middle of the bar's rows, as many as fit.
pub fn bar<'a>(keys: &[(&'a str, &'a str)], area: Rect) -> Vec<KeyLine<'a>> {
    const GAP: i32 = 8;
    let mut placed = Vec::new();
    for row in 0..area.height / KEY_PITCH {
        let y = area.y + row * KEY_PITCH + 1;
        let rest = &keys[placed.len()..];
        let lines_from = |mut x: i32| {
            let lines = rest.iter().map(move |&(keys, meaning)| {
                let mut line = KeyLine::new(keys, meaning, Rect::new(x, y, i32::MAX, 0));
                line.meaning_area.width = text_width(meaning);
                x = line.meaning_area.right() + GAP;
                line
            });
            lines.take_while(|line| line.meaning_area.right() <= area.right() - 2)
        };
        let right = lines_from(2).last().map_or(0, |line| line.meaning_area.right());
        placed.extend(lines_from(2 + (area.right() - 2 - right) / 2));
    }
    placed
}

fn as_strs(keys: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<(&str, &str)> {
    keys.iter().map(|(keys, meaning)| (keys.as_ref(), meaning.as_ref())).collect()
}

/// Returns how many rows a game's bar needs for all of these pairs, up to the most that the format can spare.
pub fn bar_rows(keys: &[(String, String)], format: PictureFormat) -> i32 {
    let most = if format.is_tall() { 3 } else { 2 };
    let keys = as_strs(keys);
    (0..most).find(|rows| bar(&keys, format.bounds().row(0, rows * KEY_PITCH)).len() == keys.len()).unwrap_or(most)
}

/// Draws (keys, meaning) pairs along the bottom of the screen.
pub fn key_bar(surface: &mut Surface, keys: &[(impl AsRef<str>, impl AsRef<str>)]) {
    let area = surface.format().legend_bar();
    surface.fill(area, Argb::INK);
    draw(surface, &bar(&as_strs(keys), area));
}

/// Returns the pair, and the key of that pair, that `key_bar` draws at a pixel.
pub fn key_bar_at(
    keys: &[(impl AsRef<str>, impl AsRef<str>)],
    format: PictureFormat,
    x: i32,
    y: i32,
) -> Option<(usize, usize)> {
    key_at(&bar(&as_strs(keys), format.legend_bar()), x, y)
}
