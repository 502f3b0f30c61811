use std::fs;

use super::{COUNTER, Desk, checking};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::app::tests::quest;
use crate::mods::Library;
use crate::scenario::{Runner, ScenarioFile};
use crate::script::Setup;

/// Runs a written scenario with its check of the hash, and returns its failure.
fn run(desk: &Desk, name: &str) -> Option<String> {
    let path = desk.path(name);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("-- expect(game:hash()", "expect(game:hash()")).unwrap();
    let first = Runner::default().run(&[ScenarioFile::at(&path)], &Library::default(), |first| Err(first.result));
    let failure = first.unwrap_err().failure().map(String::from);
    assert!(failure.is_some() || text.contains("game:hash()"), "{text}");
    failure
}

#[test]
fn a_scenario_repeats_people_bots_clicks_handling_and_progress() {
    let mut desk =
        Desk::seating(&checking("game.score = game.score + (game.saved.points or 0)"), &["human", "human", "easy"]);
    desk.score_points(2);
    fs::write(desk.path("settings.toml"), "[handling]\nrepeat_delay = 2\nrepeat_rate = 1\n").unwrap();
    let setup = Setup { saved: Default::default(), ..desk.round().setup().clone() };
    desk.navigator.close();
    desk.navigator = Navigator::new(Library::new(Some(desk.home.path().into())), Launch::Play(setup, None)).unwrap();
    for key in ["A", "Right"] {
        desk.navigator.handle(InputEvent::Press(Key(key)));
        desk.wait(3);
    }
    desk.navigator.handle(InputEvent::Click(110, 200));
    desk.wait(144);
    desk.tap(&["F3", "F9", "F9", "F8", "F9"]);
    desk.assert_shows("counter_frame_149_test.lua");
    let text = fs::read_to_string(desk.path("counter_frame_150_test.lua")).unwrap();
    for part in [
        "mode = \"./counter.lua\"",
        "points = 2",
        "repeat_delay = 2",
        "game:hold(\"left\", 3)",
        "hold_all({ \"left\", \"right\" }, 3)",
        "click = {",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    for name in ["counter_frame_150_test.lua", "counter_frame_150_2_test.lua", "counter_frame_149_test.lua"] {
        assert_eq!(run(&desk, name), None);
    }
}

#[test]
fn a_shipped_modes_scenario_goes_to_the_players_folder() {
    for (mode, stage) in
        [("default", None), ("twist", None), ("puzzle", Some(1)), ("campaign", Some(1)), ("daily", Some(1))]
    {
        let mut desk = Desk::launching("", |_| Launch::Play(Setup { stage, ..Setup::new(mode, 3) }, None));
        for key in ["Space", "Left", "X", "Space"] {
            desk.wait(70);
            desk.tap(&[key]);
        }
        desk.tap(&["F3", "F9"]);
        let name = format!("{mode}_frame_{}_test.lua", desk.round().frame());
        assert_eq!(run(&desk, &name), None, "{mode}");
    }
}

#[test]
fn the_scenario_of_a_failed_game_fails_in_the_same_way() {
    let mut desk = Desk::new(&checking("assert(game.score < 2, 'too many')"));
    desk.score_points(3);
    desk.tap(&["F9"]);
    let name = format!("counter_frame_{}_test.lua", desk.round().frame());
    assert!(run(&desk, &name).unwrap().contains("counter.lua:5: in on_frame: too many"));
}

#[test]
fn an_edit_is_written_only_if_it_uses_nothing_but_the_game() {
    let mut desk = Desk::new(COUNTER);
    desk.wait(5);
    desk.tap(&["F3"]);
    desk.open_console();
    desk.enter("for x = 1, 2 do game.bottle:set(x, 16, 'Ro') end game.state.t = { step = 'step' }");
    desk.tap(&["F7", "F9"]);
    assert_eq!(run(&desk, "counter_frame_6_test.lua"), None);
    desk.enter("game.score = step");
    desk.tap(&["F9"]);
    desk.assert_shows("No scenario was written: the console's edit on frame 6 uses 'step'");
    assert!(!desk.path("counter_frame_6_2_test.lua").exists());
}

#[test]
fn a_packs_scenario_is_written_inside_it_and_finds_a_mix_in_outside() {
    let mut desk = Desk::launching("return { mixin = true, on_frame = function(game) game:super() end }", |setup| {
        let pack = std::path::Path::new(&setup.mode).with_file_name("gems");
        fs::create_dir(&pack).unwrap();
        fs::write(pack.join("init.lua"), COUNTER).unwrap();
        Launch::Play(Setup { with: vec![setup.mode], ..Setup::new(pack.to_str().unwrap(), 1) }, None)
    });
    desk.score_points(1);
    desk.tap(&["F3", "F9"]);
    let text = fs::read_to_string(desk.path("gems/gems_frame_10_test.lua")).unwrap();
    assert!(text.contains("mode = \"./\"") && text.contains("\"../counter.lua\""), "{text}");
    assert_eq!(run(&desk, "gems/gems_frame_10_test.lua"), None);
}

#[test]
fn what_another_game_has_saved_meanwhile_is_in_the_scenario_and_outlasts_a_rewind() {
    let mut desk = Desk::new(&checking("game.score = game.saved.points or 0"));
    desk.score_points(1);
    let setup = Setup::new(&desk.round().setup().mode, 8);
    desk.tap(&["Escape"]);
    desk.tap(&["Enter"]);
    desk.wait(quest::COUNTDOWN + 10);
    let mut other = quest::launch(desk.home.path(), Launch::Play(setup.clone(), None));
    quest::press(&mut other, &["1", "1", "2"]);
    drop(other);
    desk.tap(&["Escape", "Enter"]);
    desk.wait(quest::COUNTDOWN + 10);
    assert_eq!(desk.frame_and_score(), (30, 3));
    desk.tap(&["F3", "F9"]);
    assert_eq!(run(&desk, "counter_frame_30_test.lua"), None);
    desk.tap(&["F8"; 15]);
    desk.tap(&["F6"]);
    desk.score_points(1);
    desk.navigator.close();
    assert_eq!(quest::saved(desk.home.path(), &setup.mode)["points"], 4);
}
