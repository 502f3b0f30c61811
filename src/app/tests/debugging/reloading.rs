use std::time::Duration;

use serde_json::json;

use super::{COUNTER, Desk, checking};
use crate::app::input::InputEvent;
use crate::app::tests::quest::{self, record_scores, replays, statistics};
use crate::app::ui::Route;
use crate::replay::Replay;

fn with_step(step: u32) -> String {
    COUNTER.replace("step = 1", &format!("step = {step}"))
}

fn saved_points(desk: &Desk) -> serde_json::Value {
    quest::saved(desk.home.path(), desk.path("counter.lua").to_str().unwrap())["points"].clone()
}

#[test]
fn a_save_replays_the_inputs_and_waits_for_a_game_key() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(3);
    desk.navigator.handle(InputEvent::Interrupt);
    desk.save(&with_step(5));
    desk.wait(20);
    assert_eq!(desk.frame_and_score(), (30, 15));
    desk.assert_shows("Paused at frame 30. Any game key or F6 goes on");
    desk.tap(&["Q"]);
    assert!(!desk.navigator.moving());
    desk.score_points(1);
    assert_eq!(desk.frame_and_score(), (40, 20));
    desk.tap(&["F5"]);
    desk.wait(1);
    assert_eq!(desk.frame_and_score(), (1, 0));
}

#[test]
fn a_save_before_the_first_frame_restarts() {
    let mut desk = Desk::new(COUNTER);
    desk.save(&with_step(5));
    desk.score_points(1);
    assert_eq!(desk.frame_and_score(), (10, 5));
}

#[test]
fn an_early_end_an_error_and_a_syntax_error_lose_no_input() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(3);
    desk.save(&checking("if frame == 15 then game:lose() end"));
    desk.assert_shows("The game now ends at frame 15. The next save plays up to frame 30 again.");
    desk.save(&checking("assert(frame < 5)"));
    desk.assert_shows("The game now fails at frame 5.");
    desk.tap(&["F8", "F7", "F7"]);
    desk.save("return {");
    desk.assert_shows("Save the script to play up to frame 30 again.");
    desk.save(&with_step(2));
    assert_eq!(desk.frame_and_score(), (30, 6));
}

#[test]
fn a_save_after_an_error_plays_the_frame_that_failed() {
    let mut desk = Desk::new(&checking("assert(frame < 21)"));
    desk.score_points(5);
    desk.save(COUNTER);
    assert_eq!(desk.frame_and_score(), (21, 3));
}

#[test]
fn a_save_on_an_earlier_frame_keeps_the_later_inputs_for_stepping() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(2);
    desk.tap(&["F3"]);
    desk.tap(&["F8"; 10]);
    desk.save(&with_step(5));
    assert_eq!(desk.frame_and_score(), (10, 5));
    desk.tap(&["F7"]);
    assert_eq!(desk.frame_and_score(), (11, 10));
}

#[test]
fn an_action_keeps_its_meaning_when_others_come_and_go() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(2);
    desk.save(&COUNTER.replace("point = \"1\", ", ""));
    assert_eq!(desk.frame_and_score(), (20, 0));
    desk.save(
        &COUNTER.replace("win = \"2\"", "a = \"3\", b = \"4\", win = \"2\"").replace("== \"win\"", "~= \"point\""),
    );
    assert_eq!(desk.frame_and_score(), (20, 2));
}

#[test]
fn a_long_reload_is_spread_over_frames_and_polls() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(3);
    desk.navigator.set_time_budget(Duration::ZERO);
    desk.save(&with_step(2));
    desk.assert_shows("Playing the inputs again: frame 2 of 30.");
    desk.save(&with_step(3));
    for _ in 0..20 {
        desk.navigator.poll();
        desk.wait(1);
    }
    assert_eq!(desk.frame_and_score(), (30, 9));
}

#[test]
fn a_game_of_bots_is_reloaded_and_never_stored() {
    let mut desk = Desk::seating(COUNTER, &["easy"]);
    desk.wait(200);
    let hash = desk.round().hash();
    desk.save(&with_step(2));
    assert_eq!((desk.round().frame(), desk.round().hash()), (200, hash));
    desk.assert_shows("Paused at frame 200. F6 goes on");
    desk.navigator.handle(InputEvent::Click(320, 20));
    desk.wait(500);
    assert_eq!(desk.round().frame(), 700);
    desk.navigator.close();
    assert!(replays(desk.home.path()).is_empty() && quest::files_in(&desk.path("unfinished")).is_empty());
}

#[test]
fn a_game_that_is_reloaded_rewound_and_won_twice_is_stored_once_without_a_record() {
    let mut desk = Desk::new(COUNTER);
    for step in 2..5 {
        desk.score_points(1);
        desk.save(&with_step(step));
    }
    for _ in 0..2 {
        desk.score_points(1);
        desk.tap(&["2"]);
        desk.wait(1);
        assert!(desk.round().over());
        desk.tap(&["F3"]);
        desk.tap(&["F8"; 11]);
        desk.tap(&["F3"]);
    }
    desk.save(&with_step(9));
    desk.navigator.close();
    let home = desk.home.path();
    assert_eq!(Vec::from_iter(replays(home).iter().map(|replay| replay.summary.frames)), [41]);
    let totals = statistics(home);
    assert_eq!((totals.games, totals.won, totals.frames), (1, 1, 41));
    assert_eq!((saved_points(&desk), record_scores(home)), (json!(4), vec![]));
}

#[test]
fn a_game_that_is_left_on_a_broken_save_can_be_continued_and_reloaded() {
    let mut desk = Desk::new(COUNTER);
    desk.score_points(3);
    desk.save(&checking("assert(frame < 5)"));
    desk.tap(&["Escape"]);
    assert_eq!(saved_points(&desk), json!(3));
    desk.save(COUNTER);
    desk.navigator = quest::resumed(desk.home.path());
    let (frame, score) = desk.frame_and_score();
    assert!(frame >= 30 && score == 3);
    desk.save(&with_step(2));
    desk.score_points(1);
    assert_eq!(desk.frame_and_score(), (frame + 10, 8));
    desk.navigator.close();
    let home = desk.home.path();
    assert_eq!((saved_points(&desk), replays(home).len(), statistics(home).games), (json!(4), 1, 1));
}

#[test]
fn a_raced_ghost_follows_the_frame_on_show() {
    let mut desk = Desk::new("return { extends = 'default' }");
    desk.wait(300);
    let replay = Replay::of(desk.round()).unwrap();
    desk.navigator.open(Route::Race(Box::new(replay)));
    desk.wait(200);
    let frames =
        |desk: &mut Desk| desk.navigator.screens_of::<crate::app::screens::Play>().last().unwrap().frames_shown();
    let newest = frames(&mut desk)[0];
    desk.tap(&["F3", "PageUp"]);
    assert_eq!(frames(&mut desk), [newest - 60; 2]);
    desk.tap(&["F6"]);
    desk.wait(5);
    assert_eq!(frames(&mut desk), [newest - 55; 2]);
}
