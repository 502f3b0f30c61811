//! The stored forms of a network. `docs/formats.md` describes them.

use super::ValueNetwork;
use super::input::{COUNTS, PATTERNS_V1};
use super::network::{COUNT_ROWS, FIRST_UNITS, SECOND_ROWS, SECOND_UNITS, STANDARD_BOTTLE};

const HEADER: &str = "pillbox network 2";
const HEADER_V1: &str = "pillbox network 1";

/// A weight is a whole multiple of `1 / STEPS`.
const STEPS: f32 = 512.0;
const MAX_STEPS: i32 = 1 << 14;
/// Patterns are nearly all of the weights. Theirs are stored in larger steps, which halves the text's size in a zip.
const PATTERN_STEPS: f32 = 128.0;

fn steps_of(row: usize) -> f32 {
    if row < COUNT_ROWS { PATTERN_STEPS } else { STEPS }
}

impl ValueNetwork {
    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\n{}\n", self.bottle);
        for (index, row) in self.rows.iter().enumerate() {
            let whole = row.map(|weight| ((weight * steps_of(index)).round() as i32).clamp(-MAX_STEPS, MAX_STEPS));
            if whole != [0; FIRST_UNITS] {
                text += &whole.map(|number| number.to_string()).join(" ");
            }
            text.push('\n');
        }
        text
    }

    pub fn from_text(text: &str) -> Result<ValueNetwork, String> {
        match Vec::from_iter(text.lines()).as_slice() {
            [HEADER, bottle, lines @ ..] => read(bottle, lines),
            [HEADER_V1, lines @ ..] => read_v1(lines),
            _ => Err(format!("it must begin with the line '{HEADER}'")),
        }
    }
}

fn read(bottle: &str, lines: &[&str]) -> Result<ValueNetwork, String> {
    let mut network = ValueNetwork::blank(&format!("{bottle:.60}"));
    if lines.len() != network.rows.len() {
        return Err(format!("it must have {} lines, not {}", network.rows.len() + 2, lines.len() + 2));
    }
    for (index, (row, line)) in network.rows.iter_mut().zip(lines).enumerate().filter(|(_, (_, line))| !line.is_empty())
    {
        let weight = |word: &str| Some(f32::from(word.parse::<i16>().ok()?) / steps_of(index));
        let weights = line.split(' ').map(weight).collect::<Option<Vec<_>>>();
        *row = weights.and_then(|it| it.try_into().ok()).ok_or_else(|| format!("its line {} is damaged", index + 3))?;
    }
    Ok(network)
}

/// Version 1 has fewer patterns and smaller layers. The weights that it lacks are 0, so its values stay the same.
fn read_v1(lines: &[&str]) -> Result<ValueNetwork, String> {
    const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/";
    const FIRST: usize = 32;
    const SECOND: usize = 16;
    const LINES: usize = PATTERNS_V1 + COUNTS + (FIRST + 2) * SECOND / FIRST;
    if lines.len() != LINES || lines.iter().any(|line| line.len() != 2 * FIRST) {
        return Err(format!("after its first line it must have {LINES} lines of {} characters", 2 * FIRST));
    }
    let mut weights = Vec::new();
    for (line, number) in lines.iter().zip(2..) {
        let value =
            |digit| DIGITS.iter().position(|it| it == digit).ok_or_else(|| format!("its line {number} is damaged"));
        for [high, low] in line.as_bytes().as_chunks().0 {
            weights.push(((64 * value(high)? + value(low)?) as f32 - 2048.0) / STEPS);
        }
    }
    let mut network = ValueNetwork::blank(STANDARD_BOTTLE);
    network.follows_time_scale = false;
    let (first_layer, second_layer) = weights.split_at((PATTERNS_V1 + COUNTS) * FIRST);
    for (row, stored) in (0..PATTERNS_V1).chain(COUNT_ROWS..).zip(first_layer.chunks(FIRST)) {
        network.rows[row][..FIRST].copy_from_slice(stored);
    }
    let layer = network.rows[SECOND_ROWS..].as_flattened_mut().as_chunks_mut::<SECOND_UNITS>().0;
    for (unit, stored) in (0..FIRST).chain(FIRST_UNITS..).zip(second_layer.chunks(SECOND)) {
        layer[unit][..SECOND].copy_from_slice(stored);
    }
    Ok(network)
}
