use super::*;
use crate::engine::{Cell, Shape};
use crate::mods::assets::Medium;
use crate::render::{self, Art, TextStyle, font, sheets, text_width, widgets, with_commas, wrap};

const WHITE: render::Argb = render::Argb::WHITE;

fn written(text: &str, style: TextStyle) -> Surface {
    let mut surface = Surface::new();
    surface.text(text, 100, 100, style);
    surface
}

fn plain(text: &str) -> Vec<u32> {
    pixels(&written(text, TextStyle::new(WHITE)), Rect::new(100, 96, 64, 16))
}

#[test]
fn fills_are_clipped_and_blended() {
    let mut surface = Surface::new();
    surface.fill(Rect::new(-5, -5, 7, 6), render::Argb::rgb(0x204060));
    surface.fill(Rect::new(1, 0, 2, 1), WHITE.faded(128));
    assert_eq!(pixels(&surface, Rect::new(0, 0, 4, 2)), [0x204060, 0x90a0b0, 0x808080, 0, 0, 0, 0, 0]);
    let mut bytes = [0; 4];
    surface.write_rgba(&mut bytes);
    assert_eq!(bytes, [0x20, 0x40, 0x60, 0xff]);
}

#[test]
fn a_missing_character_is_a_box() {
    let surface = written("日", TextStyle::new(WHITE));
    let area = Rect::new(100, 100, 5, 7);
    assert_eq!(changed(&Surface::new(), &surface), Some(area));
    assert_eq!(pixels(&surface, area).iter().filter(|&&pixel| pixel != 0).count(), 20);
    assert_eq!(pixels(&surface, area.inset(1, 1)), [0; 15]);
    assert_eq!(plain("\u{1b}"), plain("日"));
}

#[test]
fn ascii_and_accented_letters_each_have_their_own_glyph() {
    let letters: String = (' '..='~').chain("àáâãäåçèéêëìíîïñòóôõöøùúûüýÿÀÉÑÖÜßłżźśćęąčřšžőğş日".chars()).collect();
    let mut seen = std::collections::HashSet::new();
    for (at, glyph) in font::glyphs(&letters) {
        assert!(seen.insert(glyph.rows), "{:?}", letters[at..].chars().next());
    }
    assert_eq!(plain("Cafe\u{301}"), plain("Café"));
}

#[test]
fn each_alphabet_is_complete_and_its_letters_differ() {
    let greek = ('Ά'..='ώ').filter(|letter| letter.is_alphabetic()).collect();
    let cyrillic = ('Ѐ'..='џ').chain("Ґґ".chars()).collect();
    let keys = "öäüßéèàùçñåøæışğðþħěščřžůőűłėį";
    let keys = format!("{keys}{}İẞ²³´¨§°µ½¤¬ºª¡ˇ¸˛№", keys.replace(['ß', 'ı'], "").to_uppercase());
    for letters in [greek, cyrillic, keys] {
        let mut seen = std::collections::HashSet::from([plain("日")]);
        for letter in letters.chars() {
            assert!(render::has_glyph(letter) && seen.insert(plain(&letter.to_string())), "{letter}");
        }
    }
    assert_eq!(plain("и\u{306}і\u{308}Ω\u{301}"), plain("йїΏ"));
}

#[test]
fn has_glyph_is_false_exactly_for_characters_drawn_as_a_box() {
    let rows = |letter: char| font::glyphs(&format!("e{letter}")).last().unwrap().1.rows;
    for letter in '\0'..='\u{3000}' {
        assert_eq!(render::has_glyph(letter), rows(letter) != rows('日'), "{letter:?}");
    }
}

#[test]
fn long_text_ends_in_an_ellipsis_inside_its_width() {
    let style = TextStyle::new(WHITE).max_width(text_width("Long…"));
    assert_eq!(changed(&written("Long names", style), &written("Long…", style)), None);
    for width in 0..40 {
        let ink = changed(&Surface::new(), &written("Long names", TextStyle::new(WHITE).scale(2).max_width(width)));
        assert!(ink.is_none_or(|ink| ink.right() <= 100 + width), "{width}");
    }
}

#[test]
fn text_wraps_at_line_ends_then_spaces_then_anywhere() {
    let lines = |text, like| wrap(text, text_width(like)).collect::<Vec<_>>();
    assert_eq!(lines("one two one\r\n\n  two", "one two"), ["one two", "one", "", "  two"]);
    assert_eq!(lines("ééééé", "éé"), ["éé", "éé", "é"]);
    assert_eq!(lines("ab", ""), ["a", "b"]);
}

#[test]
fn numbers_are_grouped_in_thousands() {
    let expected = ["0", "999", "1,000", "-123,456", "-9,223,372,036,854,775,808"];
    assert_eq!([0, 999, 1000, -123_456, i64::MIN].map(with_commas), expected);
}

#[test]
fn no_coordinate_or_text_panics_or_escapes_the_clip() {
    let extremes = [i32::MIN, -1, 0, 9, i32::MAX];
    let text = "wide\u{301}\u{301} 日\n".repeat(20);
    let row = widgets::MenuRow { label: &text, value: Some(&text), selected: true, ..Default::default() };
    let (mut surface, clip) = (Surface::new(), Rect::new(2, 2, 12, 12));
    surface.clipped(clip, |surface| {
        for number in 0..extremes.len().pow(4) {
            let [x, y, width, height] = [1, 5, 25, 125].map(|digit| extremes[number / digit % 5]);
            let area = Rect::new(x, y, width, height);
            surface.fill_rounded(area, height, WHITE);
            surface.outline(area, WHITE);
            surface.sprite_in(sheets::sprite("star", 0), area, 99);
            surface.text(&text, x, y, TextStyle::new(WHITE).scale(height).max_width(width).right().outline());
            surface.paragraph(&text, area, TextStyle::new(WHITE).centered());
            widgets::titled_panel(surface, area, &text);
            widgets::banner(surface, area, &text, &text, WHITE);
            widgets::key_cap(surface, &text, x, y);
            widgets::logo(surface, SCREEN.row(y, 48), x as u32);
            widgets::menu_row(surface, area, &widgets::MenuRow { arrows: number % 2 == 0, ..row });
        }
        let huge = text.repeat(10_000);
        widgets::toast(surface, &huge);
        widgets::error_panel(surface, &huge, &huge);
        widgets::key_bar(surface, &[(&huge, &huge)]);
        widgets::dim(surface);
    });
    assert_eq!(changed(&Surface::new(), &surface), Some(clip));
}

#[test]
fn every_sprite_that_a_mode_may_name_exists() {
    for name in Medium::Sprite.shipped() {
        let sprite = Art::standard().sprite(name).map(|strip| strip.picture(0, SCREEN).clone());
        assert_eq!(sprite.map(|sprite| (sprite.width, sprite.height)), Some((16, 16)), "{name}");
    }
}

/// Which pixels of a piece are darker (-1) or lighter (1) than its own body, in greyscale.
fn grey_pattern(cell: Cell, size: i32) -> Vec<i32> {
    let grey = |pixel: u32| ((pixel >> 16 & 255) * 30 + (pixel >> 8 & 255) * 59 + (pixel & 255) * 11) as i32 / 100;
    let (mut surface, area) = (Surface::new(), Rect::new(0, 0, size, size));
    Art::standard().draw_cell(&mut surface, cell, area, 0, 255);
    let body = grey(sheets::tones(cell.color.number()).body.0);
    pixels(&surface, area).into_iter().map(|pixel| ((grey(pixel) - body) / 70).signum()).collect()
}

#[test]
fn colours_differ_by_pattern_and_not_only_by_brightness() {
    for (size, least) in [(16, 12), (8, 3)] {
        for shape in Shape::ALL {
            let patterns: Vec<_> = Color::all().map(|color| grey_pattern(Cell::new(color, shape), size)).collect();
            for (first, second) in (0..Color::COUNT).flat_map(|first| (0..first).map(move |second| (first, second))) {
                let differing = patterns[first].iter().zip(&patterns[second]).filter(|(a, b)| a != b).count();
                assert!(differing >= least, "{shape:?} {first} and {second} at {size} px differ in {differing} pixels");
            }
        }
    }
}
