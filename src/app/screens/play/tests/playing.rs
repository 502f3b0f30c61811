//! The play screen, with modes written for each test.

use std::fs;

use tempfile::TempDir;

use crate::app::game::on_screen::RESULTS_DELAY;
use crate::app::input::{InputEvent, Key};
use crate::app::screens::play::Play;
use crate::app::screens::play::level_card::QUIET_FRAMES;
use crate::app::screens::play::results::ANIMATED_FRAMES;
use crate::app::screens::play::session::{ANNOUNCEMENT_FRAMES, COUNTDOWN, PlayPhase};
use crate::app::ui::route::NewGame;
use crate::app::ui::tests::{poll, tick};
use crate::app::ui::{Context, Response, Route, Screen, Update};
use crate::engine::{Capsule, Dir};
use crate::mods::Library;
use crate::render::{SCREEN, Surface};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{Player, Setup};

const SEED: u32 = 7;

struct PlayFixture {
    folder: TempDir,
    context: Context,
    play: Play,
}

/// A mode with no gravity whose capsules appear in the bottle.
fn mode(fields: &str) -> String {
    let rules = "{ gravity = 0, spawn_y = 2, ready_delay = 0, max_players = 4 }";
    format!("return {{ name = 'Test', extends = 'default', rules = {rules}, {fields} }}")
}

impl PlayFixture {
    fn new(source: &str, people: usize) -> PlayFixture {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("mode.lua");
        fs::write(&path, source).unwrap();
        let context = Context::new(Library::new(Some(folder.path().into())));
        let setup = Setup { players: vec![Player::Human; people], ..Setup::new(path.to_str().unwrap(), SEED) };
        PlayFixture { play: Play::requested(setup, None, &context).unwrap(), folder, context }
    }

    fn send(&mut self, event: InputEvent) -> Option<Response> {
        self.play.handle(event, &mut self.context)
    }

    fn tap(&mut self, keys: &[&'static str]) {
        for name in keys {
            self.hold(name, 0);
        }
    }

    fn hold(&mut self, name: &'static str, frames: u32) {
        self.send(InputEvent::Press(Key(name)));
        self.wait(frames);
        self.send(InputEvent::Release(Key(name)));
    }

    /// Returns the column and direction a few frames after the capsule has entered the bottle.
    fn after_entry(&mut self) -> (i32, Dir) {
        while self.capsule(0).in_neck() {
            self.wait(1);
        }
        self.wait(8);
        (self.capsule(0).x, self.capsule(0).dir())
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            tick(&mut self.play, &mut self.context);
        }
    }

    fn poll(&mut self) -> bool {
        poll(&mut self.play, &mut self.context)
    }

    /// Saves as some editors do: the file is gone for a moment, and another is renamed into its place.
    fn save(&mut self, name: &str, source: &str) {
        let draft = self.folder.path().join("draft");
        let path = self.folder.path().join(name);
        fs::write(&draft, source).unwrap();
        let _ = fs::remove_file(&path);
        assert!(!self.poll());
        fs::rename(draft, path).unwrap();
        assert_eq!([self.poll(), self.poll(), self.poll()], [false, true, false]);
    }

    fn round(&self) -> &Round {
        self.play.session.as_ref().unwrap().round()
    }

    fn capsule(&self, seat: usize) -> Capsule {
        self.round().game(seat).capsule().unwrap()
    }

    fn score(&self) -> i64 {
        self.round().game(0).score()
    }

    fn rank(&self) -> Option<usize> {
        self.play.session.as_ref().ok()?.placing.as_ref().map(|placing| placing.rank)
    }

    fn best(&self) -> Option<String> {
        crate::app::game::standings::Standings::before(self.round(), &self.context).best()
    }

    /// Drops a capsule, and waits for the results.
    fn finish(&mut self) {
        self.tap(&["Space"]);
        self.wait(RESULTS_DELAY + 1);
    }

    fn error(&self) -> String {
        self.play.failure().expect("nothing has failed").to_string()
    }
}

#[test]
fn a_tap_acts_on_the_next_frame_and_a_double_tap_twice() {
    let mut table = PlayFixture::new(&mode(""), 1);
    table.tap(&["Left", "Left"]);
    table.wait(1);
    assert_eq!(table.capsule(0).x, 3);
    table.wait(30);
    assert_eq!(table.capsule(0).x, 2);
}

#[test]
fn each_person_steers_only_their_own_capsule() {
    let mut table = PlayFixture::new(&mode(""), 4);
    table.tap(&["A", "H", "H", "Right"]);
    table.wait(4);
    assert_eq!([0, 1, 2, 3].map(|seat| table.capsule(seat).x), [3, 6, 4, 5]);
}

#[test]
fn the_first_step_waits_for_the_ready_delay_and_ignores_taps_made_in_it() {
    let mut table = PlayFixture::new(&mode("").replace("ready_delay = 0", "ready_delay = 5"), 1);
    table.tap(&["Left"]);
    table.wait(5);
    assert_eq!(table.round().frame(), 0);
    table.wait(1);
    assert_eq!((table.round().frame(), table.capsule(0).x), (1, 4));
}

#[test]
fn actions_and_clicks_reach_the_mode() {
    let hooks = "actions = { bonus = 'P' }, on_action = function(game) game.score = game.score + 1 end,
        on_click = function(game, x, y) game.score = game.score + 1000 * x + 10 * y end";
    let mut table = PlayFixture::new(&mode(hooks), 1);
    table.tap(&["P"]);
    for x in [SCREEN.center_x(), 0, SCREEN.center_x()] {
        table.send(InputEvent::Click(x, 300));
    }
    table.wait(3);
    assert_eq!(table.score(), 1 + 2 * 5160);
    assert!(table.play.session.unwrap().game.help().brief.contains(&("P".into(), "Bonus".into())));
}

#[test]
fn a_finished_game_is_retried_with_the_same_seed_or_at_once_with_a_new_one() {
    let mut table = PlayFixture::new(&mode("on_lock = function(game) game:lose() end"), 1);
    let first = table.round().hash();
    table.tap(&["Space"]);
    table.wait(RESULTS_DELAY + 1);
    table.tap(&["Space", "Down", "Enter"]);
    assert_eq!((table.round().frame(), table.round().hash()), (0, first));
    table.tap(&["Space"]);
    table.wait(1);
    table.tap(&["Enter"]);
    assert!(!table.round().over() && table.play.starter.setup.seed != SEED);
}

#[test]
fn a_save_keeps_the_place_in_play_in_a_pause_and_on_the_results() {
    let source = mode("on_lock = function(game) game:lose() end");
    let mut table = PlayFixture::new(&source, 1);
    for (padding, key) in ["Left", "Escape", "Space"].into_iter().enumerate() {
        table.tap(&["F5"]);
        table.wait(1);
        table.tap(&[key]);
        table.wait(RESULTS_DELAY + ANIMATED_FRAMES + 1);
        let place = (table.round().frame(), table.round().hash());
        table.save("mode.lua", &format!("{source}\n{}", " ".repeat(padding)));
        assert_eq!((table.round().frame(), table.round().hash()), place);
        assert!(!table.play.state().moving && table.play.phase().unwrap().is_uncovered());
    }
}

#[test]
fn a_broken_script_shows_its_error_and_a_fixed_one_recovers() {
    let mut table = PlayFixture::new("return {\n name = = 1 }", 1);
    assert!(table.error().contains("mode.lua:2"), "{}", table.error());
    table
        .save("mode.lua", &format!("local n = require('n')\n{}", mode("on_frame = function(game) game.score = n end")));
    assert!(table.error().contains("mode.lua:1"), "{}", table.error());
    for score in [5, 66] {
        table.save("n.lua", &format!("return {score}"));
        table.wait(1);
        assert_eq!(table.score(), score);
    }
}

#[test]
fn a_failing_hook_shows_its_traceback_and_leaves_the_menu_reachable() {
    let mut table = PlayFixture::new(&mode("on_lock = function() error('oh dear') end"), 1);
    table.tap(&["Space"]);
    table.wait(2);
    assert!(["oh dear", "on_lock", "traceback"].iter().all(|part| table.error().contains(part)), "{}", table.error());
    assert!(!table.play.state().moving);
    assert!(matches!(table.send(InputEvent::Press(Key("Escape"))), Some(Response::Back)));
}

#[test]
fn the_debugger_freezes_and_steps_single_frames() {
    let mut table = PlayFixture::new(&mode(""), 1);
    table.tap(&["F6", "F7"]);
    table.wait(2);
    table.tap(&["F3", "F6"]);
    table.wait(10);
    assert_eq!(table.round().frame(), 2);
    table.tap(&["Left", "F7"]);
    table.wait(10);
    assert_eq!((table.round().frame(), table.capsule(0).x), (3, 3));
    table.tap(&["F3"]);
    table.wait(1);
    assert_eq!(table.round().frame(), 4);
}

const SCORES_AND_LOSES: &str = "on_lock = function(game) game.score = 100 game:lose() end";

#[test]
fn a_finished_game_is_ranked_unless_it_was_hinted_or_stepped() {
    let mut table = PlayFixture::new(&mode(SCORES_AND_LOSES), 1);
    for (keys, rank) in [
        (&[][..], Some(1)),
        (&["H", "H"], None),
        (&["F3", "F7", "F3"], None),
        (&["F3", "F6", "F3"], None),
        (&["H"], Some(2)),
    ] {
        table.tap(keys);
        table.finish();
        assert_eq!(table.rank(), rank, "{keys:?}");
        table.tap(&["Enter"]);
    }
}

#[test]
fn a_game_that_is_left_still_sets_its_record() {
    let mut table = PlayFixture::new(&mode("on_lock = function(game) game.score = 70 end"), 1);
    table.finish();
    assert_eq!(table.best(), None);
    table.tap(&["Escape", "Down", "Enter", "Down", "Enter"]);
    assert_eq!(table.best().unwrap(), "70");
    assert!(table.context.notices.shown().unwrap().contains("New record"));
}

#[test]
fn an_unwritable_folder_is_reported_and_play_goes_on() {
    let mut table = PlayFixture::new(&mode(SCORES_AND_LOSES), 1);
    // A file in the folder's place, since permissions do not stop root.
    fs::write(table.folder.path().join("records"), "").unwrap();
    table.finish();
    assert!(table.context.notices.shown().unwrap().starts_with("cannot write '"));
    table.tap(&["Enter"]);
    table.wait(1);
    assert_eq!(table.round().frame(), 1);
}

/// Its first capsule has just appeared, and leaves the neck on frame 30.
fn with_a_neck(parent: &str) -> PlayFixture {
    let rules = "{ gravity = 30, ready_delay = 0, spawn_y = 0 }";
    let hooks = "setup = function() end, on_capsule = function() end";
    PlayFixture::new(&format!("return {{ extends = '{parent}', rules = {rules}, {hooks} }}"), 1)
}

#[test]
fn taps_in_the_neck_are_played_on_entry_unless_the_setting_or_the_mode_forbids() {
    for (parent, setting, kept) in [("default", true, true), ("default", false, false), ("classic", true, false)] {
        let mut table = with_a_neck(parent);
        table.context.settings.early_taps = setting;
        table.play.update(Update::SettingsChanged, &mut table.context);
        table.wait(8);
        table.hold("Left", 4);
        table.hold("X", 4);
        assert_eq!(table.after_entry(), if kept { (3, Dir::Vertical) } else { (4, Dir::Horizontal) }, "{parent}");
    }
}

#[test]
fn a_tap_moves_one_column_whenever_it_is_made_and_however_slowly() {
    for (start, length) in (0..36).flat_map(|start| [0, 1, 5, 9].map(|length| (start, length))).chain([(2, 20)]) {
        let mut table = with_a_neck("default");
        table.wait(start);
        table.hold("Right", length);
        assert_eq!(table.after_entry().0, 5, "from frame {start} for {length}");
    }
}

#[test]
fn a_direction_held_through_the_neck_repeats_from_the_entry_on() {
    let mut table = with_a_neck("default");
    table.send(InputEvent::Press(Key("Left")));
    assert_eq!(table.after_entry().0, 1);
}

#[test]
fn a_drop_in_the_neck_waits_for_the_taps_that_aim_it() {
    let mut table = with_a_neck("default");
    table.tap(&["Left", "Left", "Up", "Space"]);
    table.wait(6);
    let game = table.round().game(0);
    assert_eq!(
        game.bottle().cells().filter(|placed| placed.y >= 15).map(|placed| placed.position()).collect::<Vec<_>>(),
        [(2, 15), (2, 16)]
    );
}

#[test]
fn a_press_counts_while_another_key_holds_the_same_button() {
    let mut table = PlayFixture::new(&mode(""), 1);
    table.send(InputEvent::Press(Key("X")));
    table.wait(2);
    table.tap(&["Up"]);
    table.wait(3);
    assert_eq!(table.capsule(0).dir(), Dir::Horizontal);
}

#[test]
fn up_moves_the_cursor_in_twist() {
    let mut table = PlayFixture::new("return { extends = 'twist' }", 1);
    let tiles = table.round().game(0).tiles.clone();
    let rows = ["Down", "Up"].map(|key| {
        table.hold(key, 2);
        table.round().game(0).cursor().unwrap().1
    });
    assert_eq!((rows, &table.round().game(0).tiles), ([2, 1], &tiles));
}

#[test]
fn a_hinted_seed_sets_no_record_after_a_restart_or_a_new_launch() {
    let mut table = PlayFixture::new(&mode(SCORES_AND_LOSES), 1);
    table.tap(&["H"]);
    assert!(table.context.notices.shown().unwrap().contains("Press Hint again"));
    table.tap(&["H"]);
    assert!(table.context.notices.shown().unwrap().contains("no record, even if"));
    table.tap(&["Escape", "Down", "Enter"]);
    table.finish();
    assert_eq!((table.round().over(), table.rank()), (true, None));

    table.context = Context::new(table.context.library.clone());
    table.play = Play::new(NewGame::today(table.play.starter.setup.clone()), &table.context);
    table.finish();
    assert_eq!((table.round().over(), table.rank()), (true, None));
}

#[test]
fn play_resumes_after_a_countdown_and_restart_asks_once_there_is_something_to_lose() {
    let mut table = PlayFixture::new(&mode(""), 1);
    table.wait(5);
    table.tap(&["Escape", "Down", "Enter"]);
    assert_eq!(table.round().frame(), 0);
    table.hold("Left", 5);
    table.tap(&["Escape", "Down", "Enter", "Enter"]);
    table.wait(COUNTDOWN + 1);
    assert_eq!(table.round().frame(), 6);
    table.tap(&["Escape", "Down", "Enter", "Down", "Enter"]);
    assert_eq!(table.round().frame(), 0);
}

#[test]
fn a_pause_shows_nothing_of_the_bottle() {
    let paused = |cell: &str| {
        let mut table =
            PlayFixture::new(&mode(&format!("setup = function(game) game.bottle:set(1, 16, '{cell}') end")), 1);
        table.tap(&["Escape"]);
        let mut surface = Surface::new();
        table.play.draw(&mut surface, &table.context);
        surface.pixels().to_vec()
    };
    assert!(paused("Ro") == paused("Bo"));
}

#[test]
fn the_right_button_and_x_click_clockwise() {
    let hook = "on_click = function(game, _, _, spin) game.score = game.score * 10 + #spin end";
    let mut table = PlayFixture::new(&format!("return {{ extends = 'twist', {hook} }}"), 1);
    table.send(InputEvent::Click(SCREEN.center_x(), 180));
    table.send(InputEvent::RightClick(SCREEN.center_x(), 180));
    table.tap(&["X", "Z", "Space"]);
    table.wait(10);
    assert_eq!(table.score(), 32233);
}

#[test]
fn the_key_help_follows_what_the_mode_describes() {
    let meanings = |table: &PlayFixture| {
        let brief = &table.play.session.as_ref().unwrap().game.help().brief;
        brief.iter().map(|(_, meaning)| meaning.as_str()).collect::<Vec<_>>().join(", ")
    };
    let twist = |options| PlayFixture::new(&format!("return {{ extends = 'twist', options = {{ {options} }} }}"), 1);
    assert_eq!(meanings(&twist("")), "Move, Choose, Hint, Redo, Restart, Undo, Pause");
    let varied = twist("both_ways = { default = true }, upright = { default = true }");
    assert_eq!(meanings(&varied), "Move, Turn left, Turn right, Redo, Restart, Undo, Pause");

    let mut table = PlayFixture::new(&mode("on_frame = function(game) game:describe('cw', 'Cycle') end"), 1);
    table.wait(1);
    assert_eq!(meanings(&table), "Move, Down, Turn left, Cycle, Drop, Hint, Pause");
}

/// Each drop clears a level. The levels differ in how many viruses they have.
const QUICK_LEVELS: &str = r#"spawn = function() return "RR" end,
    setup = function(game)
        game:super()
        game.bottle = game.frame == 0 and ".. R* R* .. .. .. .. .." or "R* R* R* .. .. .. .. .."
    end"#;

impl PlayFixture {
    /// Clears a level, and waits until the mode has set up the next one.
    fn clear_level(&mut self) {
        self.tap(&["Space"]);
        self.wait(1);
        while !self.is_on_level_card() {
            assert!(self.round().frame() < 1000, "there was no card");
            self.wait(1);
        }
    }

    fn is_on_level_card(&self) -> bool {
        matches!(self.play.phase(), Some(PlayPhase::LevelCleared))
    }

    fn viruses_shown(&self) -> u32 {
        self.play.session.as_ref().unwrap().game.games()[0].viruses_left()
    }
}

#[test]
fn a_cleared_level_stays_until_a_press_and_the_wait_takes_no_frame() {
    for press in [InputEvent::Press(Key("Q")), InputEvent::Press(Key("Left")), InputEvent::Click(5, 200)] {
        let mut table = PlayFixture::new(&mode(QUICK_LEVELS), 1);
        table.clear_level();
        let frame = table.round().frame();
        table.wait(2 * ANIMATED_FRAMES);
        assert_eq!((table.is_on_level_card(), table.viruses_shown(), table.play.state().moving), (true, 0, false));
        table.send(press);
        table.wait(ANNOUNCEMENT_FRAMES);
        assert_eq!((table.round().frame(), table.viruses_shown()), (frame, 3));
        table.wait(30);
        assert_eq!((table.round().frame(), table.capsule(0).x), (frame + 30, 4));
    }
}

#[test]
fn held_and_mashed_keys_neither_dismiss_the_card_nor_reach_the_next_level() {
    let mut table = PlayFixture::new(&mode(QUICK_LEVELS), 1);
    table.tap(&["Space"]);
    table.wait(40);
    table.send(InputEvent::Press(Key("Right")));
    for _ in 0..15 {
        table.tap(&["Space", "X"]);
        table.wait(10);
    }
    assert!(table.is_on_level_card());
    table.wait(QUIET_FRAMES);
    for _ in 0..ANNOUNCEMENT_FRAMES {
        table.tap(&["X", "Left", "Space"]);
        table.wait(1);
    }
    table.wait(30);
    let capsule = table.capsule(0);
    assert_eq!((table.round().game(0).capsules(), capsule.x, capsule.y, capsule.dir()), (2, 4, 2, Dir::Horizontal));
}

#[test]
fn a_pause_returns_to_the_card_and_the_debugger_steps_past_it() {
    let mut table = PlayFixture::new(&mode(QUICK_LEVELS), 1);
    table.clear_level();
    let frame = table.round().frame();
    table.tap(&["Escape"]);
    assert!(matches!(table.play.phase(), Some(PlayPhase::Paused(_))));
    table.tap(&["Enter"]);
    table.wait(200);
    assert_eq!((table.is_on_level_card(), table.viruses_shown()), (true, 0));
    table.tap(&["F3", "F7"]);
    assert_eq!((table.round().frame(), table.viruses_shown()), (frame + 1, 3));
}

#[test]
fn a_raced_ghost_waits_with_the_card() {
    let mut table = PlayFixture::new(&mode(QUICK_LEVELS), 1);
    table.clear_level();
    table.tap(&["Enter"]);
    table.wait(ANNOUNCEMENT_FRAMES + 100);
    table.play = Play::racing(Replay::of(table.round()).unwrap(), &table.context);
    table.clear_level();
    table.wait(100);
    table.tap(&["Enter"]);
    table.wait(ANNOUNCEMENT_FRAMES + 10);
    let shown = table.play.session.as_ref().unwrap().game.view.games();
    assert_eq!([shown[0].frame(), shown[1].frame()], [table.round().frame(); 2]);
}

#[test]
fn a_watched_bot_does_not_wait_between_levels() {
    let mut table = PlayFixture::new(&mode(QUICK_LEVELS), 1);
    let setup = Setup { players: vec![Player::Bot("easy".into())], ..table.play.starter.setup.clone() };
    table.play = Play::requested(setup, None, &table.context).unwrap();
    while table.round().game(0).tallies.game.viruses < 5 {
        assert!(!table.is_on_level_card() && !table.round().over() && table.round().frame() < 5000);
        table.wait(1);
    }
}

#[test]
fn a_lost_bottle_stays_on_show() {
    let lost = |cell: &str| {
        let setup = format!("setup = function(game) game.bottle:set(1, 16, '{cell}') game.bottle:set(4, 2, 'Y*') end");
        let mut table = PlayFixture::new(&mode(&setup), 1);
        table.wait(RESULTS_DELAY + 200);
        assert!(table.round().game(0).spilled().is_some());
        let mut surface = Surface::new();
        table.play.draw(&mut surface, &table.context);
        surface.pixels().to_vec()
    };
    assert!(lost("Ro") != lost("Bo"));
}

#[test]
fn a_win_leads_to_the_next_stage_unless_there_is_none() {
    let first_choice = |stages: &str| {
        let source = mode(&format!("free_play = false, stages = function() return {stages} end, {WINS}"));
        let mut table = PlayFixture::new(&source, 1);
        table.finish();
        let Some(PlayPhase::Results(results)) = table.play.phase() else { panic!("no results") };
        results.dialog.menu.selected().unwrap().label.clone()
    };
    const WINS: &str = "on_lock = function(game) game:win() end";
    assert_eq!(first_choice("{ { name = 'A' }, { name = 'B' } }"), "Next stage");
    assert_eq!(first_choice("{ { name = 'A' }, { name = 'B', locked = true } }"), "Retry");
    assert_eq!(first_choice("{ { name = 'A', next = false }, { name = 'B' } }"), "Done");
    assert_eq!(first_choice("{ { name = 'A' } }"), "Done");
}

#[test]
fn the_seed_is_under_more_in_the_pause() {
    let mut table = PlayFixture::new(&mode(""), 1);
    table.tap(&["Escape", "Down", "Down", "Down", "Down"]);
    let shows_seed = |screen: &dyn Screen, context: &Context| {
        let mut surface = Surface::new();
        screen.draw(&mut surface, context);
        surface.texts().any(|(text, _)| text.contains("Seed 7"))
    };
    assert!(!shows_seed(&table.play, &table.context));
    let Some(Response::Open(Route::Screen(more))) = table.send(InputEvent::Press(Key("Enter"))) else { panic!() };
    assert!(shows_seed(&*more, &table.context));
}

#[test]
fn the_first_press_of_a_modes_own_hint_only_warns() {
    let hooks = "actions = { hint = 'H' }, on_action = function(game) game.score = game.score + 1 end";
    let mut table = PlayFixture::new(&mode(hooks), 1);
    for hints in 0..3 {
        table.hold("H", 2);
        table.wait(2);
        assert_eq!(table.score(), hints);
    }
}

#[test]
fn the_page_names_a_failed_script_within_the_players_folder() {
    let mut table = PlayFixture::new(&mode(""), 1);
    let folder = table.folder.path().display().to_string();
    fs::remove_file(table.folder.path().join("mode.lua")).unwrap();
    table.play.restart(&table.context);
    assert!(table.error().contains(&folder), "{}", table.error());
    table.context.in_browser = true;
    let mut surface = Surface::new();
    table.play.draw(&mut surface, &table.context);
    let shown = String::from_iter(surface.texts().map(|(text, _)| text));
    assert!(shown.contains("'mode.lua'") && !shown.contains(&folder), "{shown}");
}
