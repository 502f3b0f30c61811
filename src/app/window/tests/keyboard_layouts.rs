use winit::keyboard::KeyCode;

use crate::app::window::keyboard_layouts::SystemLayout;
use crate::app::window::keyboard_layouts::xkb::from_text;

#[test]
fn a_keymap_gives_each_layouts_letters_and_accents() {
    let text = "xkb_keymap { xkb_keycodes { <AB01> = 52; <TLDE> = 49; }; xkb_types {}; xkb_compat {};
        xkb_symbols { key <AB01> { [ y, Y ], [ Cyrillic_ya ] }; key <TLDE> { [ dead_circumflex ] }; }; };";
    let layouts = from_text(text.as_bytes()).unwrap();
    let has = |layout: &SystemLayout, code: KeyCode, character| layout.contains(&(code.into(), character));
    assert!(has(&layouts[0], KeyCode::KeyZ, 'y') && has(&layouts[0], KeyCode::Backquote, '^'));
    assert!(layouts.iter().any(|layout| has(layout, KeyCode::KeyZ, 'я')));
}
