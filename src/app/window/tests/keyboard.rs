use winit::keyboard::KeyCode;

use crate::app::input::{Event, Key};
use crate::app::window::keyboard::{KEYS, Keyboard};

#[test]
fn every_key_that_can_be_named_is_on_the_keyboard_and_the_other_way_round() {
    assert!(crate::store::key_names().all(|name| KEYS.iter().any(|(_, key)| key.0 == name)));
    assert!(KEYS.iter().all(|&(_, key)| Key::named(key.0) == Some(key)));
}

#[test]
fn shift_is_held_until_both_are_let_go() {
    let (mut keyboard, shift) = (Keyboard::default(), Key("Shift"));
    let mut change = |code: KeyCode, pressed| keyboard.change(code.into(), shift, pressed);
    assert_eq!(change(KeyCode::ShiftLeft, true), [Event::Press(shift)]);
    assert_eq!(change(KeyCode::ShiftRight, true), [Event::Release(shift), Event::Press(shift)]);
    assert_eq!(change(KeyCode::ShiftLeft, false), []);
    assert_eq!(change(KeyCode::ShiftRight, false), [Event::Release(shift)]);
}
