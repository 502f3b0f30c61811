use super::{COUNTER, Desk, checking};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::tests::quest::{record_scores, replays};
use crate::app::tests::{click, texts};

#[test]
fn the_timeline_steps_jumps_repeats_and_is_dragged() {
    let mut desk = Desk::new(COUNTER);
    desk.wait(200);
    desk.tap(&["F3"]);
    for (key, frame) in [("F8", 199), ("PageUp", 139), ("F7", 140), ("End", 200), ("Home", 0), ("PageDown", 60)] {
        desk.tap(&[key]);
        desk.assert_shows(&format!("Frame {frame} of 200"));
    }
    desk.assert_shows("ticks 60");
    desk.navigator.handle(InputEvent::Press(Key("F8")));
    desk.wait(30);
    desk.navigator.handle(InputEvent::Release(Key("F8")));
    desk.assert_shows("Frame 56 of 200");
    for event in [
        InputEvent::Click(20, 28),
        InputEvent::Point(Some((146, 90))),
        InputEvent::MouseUp,
        InputEvent::Point(Some((9, 9))),
    ] {
        desk.navigator.handle(event);
    }
    desk.assert_shows("Frame 100 of 200");
    desk.tap(&["F6"]);
    desk.wait(5);
    desk.assert_shows("Frame 105 of 105");
}

#[test]
fn the_tree_opens_by_keys_and_clicks_and_shows_the_chosen_seat() {
    let mut desk = Desk::seating(&checking("game.state.own = game.seat * 11"), &["human", "human"]);
    desk.wait(3);
    desk.tap(&["F3"]);
    desk.assert_shows("own 11");
    desk.tap(&["F4"]);
    desk.assert_shows("own 22");
    desk.tap(&["Tab", "Left", "Down", "Right"]);
    assert!(texts(&desk.navigator).iter().all(|(text, _)| text != "ticks"));
    click(&mut desk.navigator, "limits");
    click(&mut desk.navigator, "deep");
    desk.assert_shows("high 99");
}

#[test]
fn the_output_and_the_hooks_end_at_the_frame_on_show_and_survive_a_reload() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(2);
    desk.save(&COUNTER.replace("\"point\"", "\"goal\""));
    desk.tap(&["F3", "Tab", "Tab"]);
    desk.assert_shows("1  goal  1 11  goal  2");
    desk.tap(&["F8"; 10]);
    assert!(desk.shows("1  goal  1") && !desk.shows("goal  2"));
    desk.tap(&["Tab"]);
    assert!(desk.shows("1  on_action") && !desk.shows("11  on_action"));
}

#[test]
fn the_console_reads_the_frame_on_show_and_has_history_and_paste() {
    let mut desk = Desk::new(COUNTER);
    desk.wait(50);
    desk.tap(&["F3", "F8"]);
    desk.open_console();
    desk.enter("game.state.ticks * 1000 + step");
    desk.assert_shows("49001");
    desk.tap(&["F8", "Up", "Home", "Delete", "R"]);
    desk.navigator.paste("1 + g");
    desk.tap(&["Enter"]);
    desk.assert_shows("48002");
    desk.enter("step = 8 error('no')");
    desk.assert_shows("its changes were undone");
    assert!(desk.round().frame() == 50 && desk.round().input_log().unwrap().edits.is_empty());
}

#[test]
fn an_edit_goes_on_from_its_frame_survives_a_reload_and_is_never_stored() {
    let mut desk = Desk::launching(COUNTER, |setup| {
        let record = std::path::Path::new(&setup.mode).with_file_name("asked.replay");
        Launch::Play(setup, Some(record))
    });
    desk.score_points(2);
    desk.tap(&["F3"]);
    desk.tap(&["F8"; 10]);
    desk.open_console();
    desk.enter("step = 50");
    desk.enter("game.score = game.score + step");
    desk.enter("game.score * 3");
    desk.assert_shows("has no replay, not even for --record. > game.score = game.score + step > game.score * 3 153");
    desk.tap(&["F6"]);
    desk.score_points(1);
    desk.save(&format!("{COUNTER} "));
    assert_eq!(desk.frame_and_score(), (20, 101));
    desk.tap(&["2"]);
    desk.wait(1);
    desk.navigator.close();
    let scores = Vec::from_iter(replays(desk.home.path()).iter().map(|replay| replay.summary.seats[0].score));
    assert_eq!((scores, record_scores(desk.home.path())), (vec![2], vec![]), "only the game before the edit is kept");
    assert!(!desk.path("asked.replay").exists());
}

#[test]
fn the_error_screen_shows_locals_scrolls_and_steps_back() {
    let mut desk = Desk::new(&checking("assert(frame < 21, 'too late')"));
    desk.wait(30);
    desk.assert_shows("counter.lua:5 in check");
    desk.assert_shows("doubled = 42");
    desk.tap(&["Down"]);
    assert!(!desk.shows("too late"));
    desk.tap(&["F8"]);
    desk.assert_shows("Frame 20 of 21");
    desk.assert_shows("ticks 20");
    click(&mut desk.navigator, "Error");
    desk.assert_shows("too late");
}
