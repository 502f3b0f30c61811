//! The Up key holds `up`, as a scenario's button of that name does.

use super::debugging::Desk;
use crate::app::input::{InputEvent, Key};
use crate::engine::Buttons;

fn held_with(mode: &str, keys: &[&'static str]) -> Buttons {
    let mut desk = Desk::new(mode);
    // By then a capsule has left the neck, where a turn would wait.
    while desk.round().frame() < 45 {
        desk.wait(1);
    }
    for &key in keys {
        desk.navigator.handle(InputEvent::Press(Key(key)));
        desk.wait(2);
    }
    desk.round().game(0).held()
}

#[test]
fn the_up_key_holds_up_and_turns_only_a_capsule() {
    assert_eq!(held_with("return { spawn = function() end, on_click = print }", &["Up"]), Buttons::UP);
    assert_eq!(held_with("return {}", &["Up"]), Buttons::UP | Buttons::CW);
    assert_eq!(held_with("return { extends = 'classic' }", &["Down", "Up"]), Buttons::DOWN | Buttons::CW);
}
