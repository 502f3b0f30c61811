//! Breaks text into lines. `canvas:text` returns the height of wrapped text to a mode, so the widths here are part of the
//! API, and must not follow a change of the font.

/// From one line to the next, in pixels at scale 1.
pub const LINE_HEIGHT: i32 = 12;
/// The width in pixels of each character from the space to the tilde, as a digit.
const ASCII_WIDTHS: &[u8; 95] =
    b"31355551335524155555555555124545755555555355575555555557555353552554554553343755554545575554145";
const OTHER_WIDTH: i32 = 6;

pub fn letter_width(letter: char) -> i32 {
    ASCII_WIDTHS.get((letter as usize).wrapping_sub(32)).map_or(OTHER_WIDTH, |digit| i32::from(digit - b'0'))
}

/// Returns how many lines the text takes in `width` pixels, at scale 1.
pub fn count_lines(text: &str, width: i32) -> usize {
    let fitting_bytes = |text: &str| {
        let mut used = -1;
        let overflows = |&(_, letter): &(usize, char)| {
            used += 1 + letter_width(letter);
            used > width
        };
        text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
    };
    wrap_by(text, fitting_bytes).count()
}

/// Breaks text at line ends, else at spaces, else inside a word. `fitting_bytes` returns how much of a text fits a line.
pub fn wrap_by(text: &str, fitting_bytes: impl Fn(&str) -> usize) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let fits = &rest[..fitting_bytes(rest)];
        let (end, skip) = match fits.find('\n') {
            Some(end) => (end, 1),
            None if fits.len() == rest.len() => (fits.len(), 0),
            None if rest[fits.len()..].starts_with([' ', '\n']) => (fits.len(), 1),
            None => match fits.rfind(' ') {
                Some(space) if space > 0 => (space, 1),
                _ => (fits.len().max(first.len_utf8()), 0),
            },
        };
        let line = rest[..end].trim_end();
        rest = &rest[end + skip..];
        Some(line)
    })
}
