use crate::app::input::{InputEvent, Key};
use crate::app::ui::entry::{EntryOutcome, TextEntry};

#[test]
fn text_is_typed_steered_or_clicked() {
    let mut entry = TextEntry::text("", "old".into(), String::new());
    let press = |name| InputEvent::Press(Key(name));
    let letter = entry.rows[1][1].1;
    let done = entry.rows[4][2].1;
    let typed = [press("W"), InputEvent::Type('é'), InputEvent::Type('x'), press("Backspace")];
    let steered = ["Right", "Down", "Left", "Enter"].map(press);
    for event in typed.into_iter().chain(steered).chain([InputEvent::Click(letter.x, letter.y)]) {
        assert_eq!(entry.handle(event), None);
    }
    assert_eq!(entry.handle(InputEvent::Click(done.x, done.y)), Some(EntryOutcome::Done("éDb".into())));
    assert_eq!(entry.handle(press("Escape")), Some(EntryOutcome::Cancelled));
}
