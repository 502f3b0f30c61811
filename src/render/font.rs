//! The glyphs of `assets/font.txt`, and accented letters put together from them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::sheets::grids;

/// The rows above a capital, where its accent goes.
pub const HEADROOM: usize = 3;
const ROWS: usize = HEADROOM + 9;

/// A mark's name, its combining character, the letters that carry it, and the same letters without it.
const ACCENTS: [(&str, char, &str, &str); 14] = [
    ("grave", '\u{300}', "ÀÈÌÒÙàèìòùЀЍѐѝ", "AEIOUaeiouЕИеи"),
    ("acute", '\u{301}', "ÁÉÍÓÚÝĆĹŃŔŚŹáéíóúýćĺńŕśźΆΈΉΊΌΎΏάέήίόύώЃЌѓќ", "AEIOUYCLNRSZaeiouyclnrszΑΕΗΙΟΥΩαεηιουωГКгк"),
    ("circumflex", '\u{302}', "ÂÊÎÔÛŴŶâêîôûŵŷ", "AEIOUWYaeiouwy"),
    ("tilde", '\u{303}', "ÃĨÑÕŨãĩñõũ", "AINOUainou"),
    ("macron", '\u{304}', "ĀĒĪŌŪāēīōū", "AEIOUaeiou"),
    ("breve", '\u{306}', "ĂĞŬăğŭЙЎйў", "AGUaguИУиу"),
    ("dot", '\u{307}', "ĊĖĠİŻċėġż", "CEGIZcegz"),
    ("diaeresis", '\u{308}', "ÄËÏÖÜŸäëïöüÿΪΫϊϋЁЇёї", "AEIOUYaeiouyΙΥιυЕІеі"),
    ("ring", '\u{30a}', "ÅŮåů", "AUau"),
    ("double_acute", '\u{30b}', "ŐŰőű", "OUou"),
    ("caron", '\u{30c}', "ČĎĚĽŇŘŠŤŽčďěľňřšťž", "CDELNRSTZcdelnrstz"),
    ("cedilla", '\u{327}', "ŞŢȘȚĶĻŅşţșțķļņ", "STSTKLNststkln"),
    ("ogonek", '\u{328}', "ĄĘĮŲąęįų", "AEIUaeiu"),
    ("diaeresis_acute", '\u{344}', "ΐΰ", "ιυ"),
];
/// Characters that are not in the sheet, and the sheet's characters that look the same: Greek, Cyrillic, and others.
const LOOKALIKES: [(&str, &str); 3] = [
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοκ", "ABEZHIKMNOPTYXoк"),
    ("АВЕКМНОРСТХЅІЈГПФаеорсухѕіј", "ABEKMHOPCTXSIJΓΠΦaeopcyxsij"),
    ("\u{b5}\u{d0}\u{2bc}\u{201a}\u{37e}\u{384}\u{387}", "μĐ’,;´·"),
];
const MARKS_BELOW: [char; 2] = ['\u{327}', '\u{328}'];

#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub width: i32,
    /// The lowest bit is the leftmost pixel.
    pub rows: [u16; ROWS],
}

impl Glyph {
    fn read(grid: &[&str]) -> Glyph {
        let mut rows = [0; ROWS];
        for (bits, row) in rows[HEADROOM..].iter_mut().zip(grid) {
            *bits = row.bytes().rev().fold(0, |bits, pixel| bits << 1 | u16::from(pixel == b'#'));
        }
        Glyph { width: grid[0].len() as i32, rows }
    }

    /// Returns the glyph thickened by a pixel on every side. The result starts one pixel further up and left.
    pub fn halo(&self) -> [u16; ROWS + 2] {
        let mut halo = [0; ROWS + 2];
        for (y, bits) in self.rows.iter().enumerate() {
            for row in &mut halo[y..y + 3] {
                *row |= bits | bits << 1 | bits << 2;
            }
        }
        halo
    }
}

struct Font {
    ascii: [Glyph; 128],
    others: HashMap<char, Glyph>,
    marks: HashMap<char, Glyph>,
    missing: Glyph,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let named: HashMap<&str, Glyph> =
        grids(include_str!("../../assets/font.txt")).iter().map(|(name, grid)| (*name, Glyph::read(grid))).collect();
    let missing = named["missing"];
    let marks = ACCENTS.iter().map(|&(name, mark, ..)| (mark, named[name])).collect();
    let mut others: HashMap<char, Glyph> =
        named.iter().filter_map(|(name, &glyph)| Some((name.parse().ok()?, glyph))).collect();
    others.extend([' ', '\t', '\n', '\r', '\u{a0}'].map(|space| (space, named["space"])));
    let ascii = std::array::from_fn(|code| others.remove(&char::from(code as u8)).unwrap_or(missing));
    let mut font = Font { ascii, others, marks, missing };
    for (letter, model) in LOOKALIKES.iter().flat_map(|(letters, models)| letters.chars().zip(models.chars())) {
        font.others.insert(letter, font.glyph(model));
    }
    for (_, mark, accented, plain) in ACCENTS {
        for (accented, plain) in accented.chars().zip(plain.chars()) {
            let glyph = font.accented(plain, mark);
            font.others.insert(accented, glyph);
        }
    }
    font
});

impl Font {
    fn glyph(&self, letter: char) -> Glyph {
        *self.ascii.get(letter as usize).or_else(|| self.others.get(&letter)).unwrap_or(&self.missing)
    }

    fn accented(&self, letter: char, mark: char) -> Glyph {
        let below = MARKS_BELOW.contains(&mark);
        let mut glyph = self.glyph(if matches!(letter, 'i' | '\u{456}') && !below { 'ı' } else { letter });
        // A Greek capital has its accent at its left.
        if mark == '\u{301}' && ('\u{391}'..='\u{3a9}').contains(&letter) {
            let mut rows = glyph.rows.map(|bits| bits << 2);
            rows[HEADROOM - 1] |= 1;
            rows[HEADROOM] |= 1;
            return Glyph { width: glyph.width + 2, rows };
        }
        let mark = self.marks[&mark];
        if !below && mark.width > glyph.width + 1 {
            glyph = Glyph { width: glyph.width + 2, rows: glyph.rows.map(|bits| bits << 1) };
        }
        let letter_top = glyph.rows.iter().position(|&bits| bits != 0).unwrap_or(HEADROOM);
        let top = if below { ROWS - 2 } else { letter_top.saturating_sub(HEADROOM) };
        for (row, bits) in glyph.rows[top..top + 2].iter_mut().zip(&mark.rows[HEADROOM..]) {
            *row |= bits << ((glyph.width - mark.width + 1).max(0) / 2);
        }
        glyph
    }
}

/// Returns true if a character is drawn as itself, not as a box. A combining accent counts if the font has its mark.
pub fn has_glyph(letter: char) -> bool {
    matches!(letter, ' '..='~' | '\t' | '\n' | '\r')
        || FONT.others.contains_key(&letter)
        || FONT.marks.contains_key(&letter)
}

/// Returns the glyphs of a text, each with its byte offset. A character that the font lacks is a box.
pub fn glyphs(text: &str) -> impl Iterator<Item = (usize, Glyph)> {
    let font = &*FONT;
    let mut letters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (at, letter) = letters.next()?;
        // File names on macOS store a letter and its accent as two characters.
        let mark = letters.next_if(|(_, next)| !next.is_ascii() && font.marks.contains_key(next));
        Some((at, mark.map_or_else(|| font.glyph(letter), |(_, mark)| font.accented(letter, mark))))
    })
}
