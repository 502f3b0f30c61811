use crate::app::input::places::KEYS;
use crate::app::input::{InputEvent, Key, PlacesDown};

#[test]
fn every_key_that_can_be_named_is_on_the_keyboard_and_the_other_way_round() {
    assert!(crate::store::key_names().all(|name| KEYS.iter().any(|(_, key)| key.0 == name)));
    assert!(KEYS.iter().all(|&(_, key)| Key::named(key.0) == Some(key)));
}

#[test]
fn shift_is_held_until_both_are_let_go() {
    let (mut down, shift) = (PlacesDown::default(), Key("Shift"));
    let mut change = |code, pressed| down.change(code, shift, pressed);
    assert_eq!(change("ShiftLeft", true), [InputEvent::Press(shift)]);
    assert_eq!(change("ShiftRight", true), [InputEvent::Release(shift), InputEvent::Press(shift)]);
    assert_eq!(change("ShiftLeft", false), []);
    assert_eq!(change("ShiftRight", false), [InputEvent::Release(shift)]);
}
