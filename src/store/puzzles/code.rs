//! A puzzle as a line of text to share. It is a stored format, which `docs/editor.md` describes.

use std::sync::LazyLock;

use data_encoding::{Encoding, Specification};

use super::Puzzle;
use crate::engine::{Bottle, Capsule, Cell, Shape};
use crate::store::base32;

const PREFIX: &str = "PB1";
const MAX_LENGTH: usize = 120;
/// The longest text that is searched for a code, in bytes.
pub const TEXT_LIMIT: usize = 4096;

/// Digits 0 to 2 are no cell, a wall and a stone. The later digits are these shapes, each in the three colours. The
/// right or bottom end of a pair is written as a lone half, so that a cell fits in four bits.
const SHAPES: [Shape; 4] = [Shape::Virus, Shape::Lone, Shape::Left, Shape::Top];

static BASE32: LazyLock<Encoding> = LazyLock::new(|| {
    let symbols = base32::ALPHABET.into();
    Specification { symbols, ..Specification::new() }.encoding().expect("there are 32 symbols")
});

/// The cells from the floor up, so that the empty top of a bottle can be left off.
fn positions() -> impl Iterator<Item = (i32, i32)> {
    (1..=Puzzle::HEIGHT).rev().flat_map(|y| (1..=Puzzle::WIDTH).map(move |x| (x, y)))
}

fn digit_of(cell: Option<Cell>) -> u8 {
    match cell {
        None => 0,
        Some(Cell::WALL) => 1,
        Some(Cell::STONE) => 2,
        Some(Cell { color, shape, .. }) => {
            (3 + 3 * SHAPES.iter().position(|&known| known == shape).unwrap_or(1) + color.number()) as u8
        }
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

pub fn write(puzzle: &Puzzle) -> String {
    let mut digits = vec![puzzle.capsules.len() as u8];
    digits.extend(puzzle.capsules.iter().map(|[first, second]| (3 * first.number() + second.number()) as u8));
    let cells: Vec<_> = positions().map(|(x, y)| digit_of(puzzle.bottle.get(x, y))).collect();
    digits.extend(&cells[..cells.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1)]);
    encode(&digits)
}

/// Packs two digits into each byte, and adds the checksum and the prefix.
pub(super) fn encode(digits: &[u8]) -> String {
    let mut bytes: Vec<_> = digits.chunks(2).map(|two| two[0] << 4 | two.get(1).unwrap_or(&0)).collect();
    bytes.extend(checksum(&bytes));
    format!("{PREFIX}{}", BASE32.encode(&bytes))
}

/// Keeps only the letters and digits, and corrects the characters that people confuse.
fn normalized(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(base32::normalize).collect()
}

/// Returns true if the text begins like a code of any version.
pub fn looks_like_code(text: &str) -> bool {
    matches!(normalized(text).as_bytes(), [b'P', b'B', b'1'..=b'9', ..])
}

/// Finds the code in a text, which may have words before and after it. An error follows "cannot read the code: ".
pub fn read(text: &str) -> Result<Puzzle, String> {
    if text.len() > TEXT_LIMIT {
        return Err(format!(
            "the text is over {} KiB, and a code is at most {MAX_LENGTH} characters",
            TEXT_LIMIT >> 10
        ));
    }
    let text = normalized(text);
    // Spaces mean nothing, so only the checksum can tell where a code ends.
    let mut candidates = text.match_indices(PREFIX).flat_map(|(start, _)| {
        let rest = &text[start..];
        (PREFIX.len()..=rest.len().min(MAX_LENGTH)).rev().map(move |end| &rest[PREFIX.len()..end])
    });
    let whole = candidates.find_map(|candidate| {
        let bytes = BASE32.decode(candidate.as_bytes()).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        (!body.is_empty() && checksum(body) == *sum).then(|| body.to_vec())
    });
    match whole {
        Some(body) => unpack(&body).ok_or_else(|| "its checksum is right, but it is not a valid puzzle".into()),
        None if looks_like_code(&text) && !text.starts_with(PREFIX) => {
            Err(format!("it is of version {}, and this Pillbox reads version 1: get a newer Pillbox", &text[2..3]))
        }
        None if text.contains(PREFIX) => Err("a character is wrong or missing".into()),
        None => Err(format!("there is none in the text; a code begins with {PREFIX}")),
    }
}

fn unpack(bytes: &[u8]) -> Option<Puzzle> {
    let mut digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(usize::from);
    let count = digits.next().filter(|count| (1..=Puzzle::MAX_CAPSULES).contains(count))?;
    let capsules = (0..count).map(|_| Capsule::colors_of_number(digits.next()?, 3)).collect::<Option<_>>()?;
    let mut bottle = Bottle::new(&Puzzle::rules());
    let mut ends = Vec::new();
    for ((x, y), digit) in positions().zip(digits.by_ref()) {
        let cell = match digit {
            0 => continue,
            1 => Cell::WALL,
            2 => Cell::STONE,
            _ => Cell::new(Puzzle::COLORS[digit % 3], *SHAPES.get(digit / 3 - 1)?),
        };
        let is_end = cell.shape.partner().is_some();
        bottle.set(x, y, Some(if is_end { Cell { shape: Shape::Lone, ..cell } } else { cell }));
        if is_end {
            ends.push((x, y, cell));
        }
    }
    // An end joins only a half that is already there, so the ends are set last. One without a partner stays lone.
    for &(x, y, cell) in &ends {
        bottle.set(x, y, Some(cell));
    }
    let joined = ends.iter().all(|&(x, y, cell)| bottle.get(x, y) == Some(cell));
    (joined && digits.all(|digit| digit == 0)).then(|| Puzzle::new(bottle, capsules))
}
