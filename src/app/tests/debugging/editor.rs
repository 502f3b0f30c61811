use super::{COUNTER, Desk};
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::debug::tests::fake_editor::FakeEditor;

fn debugged(source: &str) -> (Desk, FakeEditor) {
    let editor = FakeEditor::default();
    (Desk::launching(source, |setup| Launch::Debugged(Box::new(Launch::Play(setup, None)), editor.link())), editor)
}

#[test]
fn the_window_waits_for_the_editor_without_losing_a_press_and_reports_each_new_round() {
    let (mut desk, editor) = debugged("return {");
    assert_eq!(editor.catch_up(), ["game 0"]);
    desk.save(COUNTER);
    desk.score_points(1);
    assert_eq!((desk.frame_and_score(), editor.catch_up()), ((0, 0), vec!["game 0".into()]));
    for frame in 1..=3 {
        desk.wait(2);
        assert_eq!(editor.catch_up(), [format!("inputs {frame}")]);
    }
    assert_eq!(desk.frame_and_score(), (3, 1));
    desk.save(&format!("{COUNTER} "));
    desk.tap(&["F8", "F6"]);
    desk.save("return {");
    assert_eq!(editor.catch_up(), ["game 3", "game 2", "game 0"]);
}

#[test]
fn a_window_without_the_focus_shows_the_frame_in_which_the_editor_has_stopped() {
    let (mut desk, editor) = debugged(COUNTER);
    for _ in 0..5 {
        editor.catch_up();
        desk.wait(1);
    }
    desk.tap(&["F3"]);
    desk.navigator.handle(InputEvent::Interrupt);
    for frame in [5, 2] {
        editor.stop_at(Some(frame));
        assert!(desk.navigator.poll());
        desk.assert_shows(&format!("The editor's debugger has stopped in frame {frame}."));
        desk.assert_shows(&format!("ticks {frame}"));
    }
    editor.stop_at(None);
    assert!(desk.navigator.poll());
    desk.assert_shows("Resume");
}
