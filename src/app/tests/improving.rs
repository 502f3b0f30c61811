//! From a game's mistakes to drills, the practice room and Progress.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{click, open_from_title, shows, tap, texts};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::app::ui::Route;
use crate::mods::Library;
use crate::script::Setup;
use crate::store::{DAYS_AHEAD, Drills, History, restore_backup, write_backup};

/// Every capsule could win by going one cell left. The third ends the game.
const NEAR: &str = r#"return {
  extends = "default", options = { levels = 1 }, rules = { gravity = 0, ready_delay = 0, spawn_y = 1 },
  setup = function(game) game.bottle = "R* R* .. .. .. .. .. .." end,
  spawn = function() return "RR" end,
  on_capsule = function(game) if game.capsules == 3 then game:lose() end end,
}"#;
const TO_THE_RIGHT: [&str; 5] = ["Right", "Right", "Right", "Right", "Space"];

pub fn launch(home: &Path, launch: Launch) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), launch).unwrap()
}

pub fn wait(navigator: &mut Navigator, frames: u32) {
    for _ in 0..frames {
        navigator.tick();
    }
}

/// Taps each key, as a person would, and waits for the capsule to settle.
pub fn steer(navigator: &mut Navigator, keys: &[&'static str]) {
    for key in keys {
        tap(navigator, &[key]);
        wait(navigator, 6);
    }
    wait(navigator, 30);
}

pub fn idle_in_menu(navigator: &mut Navigator) {
    for _ in 0..100 {
        navigator.poll();
    }
}

/// A folder with one lost game, which the coach has reviewed.
pub fn home_with_a_drill() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("near.lua"), NEAR).unwrap();
    let mut game = launch(home.path(), Launch::Play(Setup::new("near", 1), None));
    steer(&mut game, &TO_THE_RIGHT);
    steer(&mut game, &TO_THE_RIGHT);
    game.close();
    idle_in_menu(&mut launch(home.path(), Launch::Title));
    home
}

fn drills(home: &Path) -> Drills {
    Drills::read(home, &|warning| panic!("{warning}"))
}

fn history(home: &Path) -> History {
    History::read(home, &|warning| panic!("{warning}"))
}

#[test]
fn a_mistake_becomes_a_drill_that_comes_back_until_it_is_solved() {
    let home = home_with_a_drill();
    let mut game = launch(home.path(), Launch::Title);
    open_from_title(&mut game, "Progress");
    assert!(shows(&game, "Most often: missed clears, 2 of 2 recent") && shows(&game, "1 due"), "{:?}", texts(&game));
    click(&mut game, "Drill missed clears");
    assert!(shows(&game, "Drill 1 of 1") && !shows(&game, "Garbage"));
    steer(&mut game, &TO_THE_RIGHT);
    wait(&mut game, 60);
    assert!(shows(&game, "Try again. The better move clears the last viruses"));
    steer(&mut game, &["Left", "Space"]);
    wait(&mut game, 120);
    assert!(shows(&game, "Once more") && shows(&game, "Find the best place"));
    tap(&mut game, &["N"]);
    assert!(shows(&game, "You solved 0 of 1") && shows(&game, "0 due"));

    DAYS_AHEAD.set(1);
    click(&mut game, "All drills");
    assert!(shows(&game, "1 of 1 due"));
    click(&mut game, "Missed clears");
    steer(&mut game, &["Left", "Space"]);
    wait(&mut game, 120);
    assert!(shows(&game, "0 of 1 due"));
    assert_eq!(drills(home.path()).in_order(None)[0].solved, 1);
    assert_eq!(history(home.path()).games.len(), 1);
}

#[test]
fn a_game_that_is_continued_or_reviewed_by_two_copies_counts_once() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("near.lua"), NEAR).unwrap();
    steer(&mut launch(home.path(), Launch::Play(Setup::new("near", 1), None)), &TO_THE_RIGHT);
    let mut copies = [(); 2].map(|()| launch(home.path(), Launch::Title));
    for _ in 0..100 {
        for copy in &mut copies {
            copy.poll();
        }
    }
    let capsules = || Vec::from_iter(history(home.path()).games.into_values().map(|game| game.capsules));
    assert_eq!(capsules(), [1]);
    let game = &mut copies[0];
    click(game, "Continue");
    wait(game, 10);
    tap(game, &["Enter"]);
    wait(game, 70);
    steer(game, &TO_THE_RIGHT);
    wait(game, 70);
    idle_in_menu(game);
    assert_eq!((capsules(), drills(home.path()).drills.len()), (vec![2], 1));
}

#[test]
fn a_backup_carries_the_history_and_the_drills_and_adds_them_once() {
    let (from, to) = (home_with_a_drill(), TempDir::new().unwrap());
    let file = from.path().join("all.pillbox");
    write_backup(from.path(), &file).unwrap();
    let library = Library::new(Some(to.path().into()));
    let restore = || crate::mods::steps::finish(restore_backup(&file, &library, &Default::default())).unwrap();
    assert!(restore().notes.is_empty());
    idle_in_menu(&mut launch(to.path(), Launch::Title));
    assert_eq!(restore().changed, 0);
    assert_eq!((drills(to.path()), history(to.path()).games), (drills(from.path()), history(from.path()).games));
}

#[test]
fn a_mistake_under_the_consoles_rules_is_drilled_under_them() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("near.lua"), NEAR.replace("spawn_y = 1", "spawn_y = 1, hard_drop = false")).unwrap();
    let play_badly = |game: &mut Navigator| {
        steer(game, &["Right"; 5]);
        game.handle(InputEvent::Press(Key("Down")));
        wait(game, 34);
        game.handle(InputEvent::Release(Key("Down")));
        wait(game, 100);
    };
    play_badly(&mut launch(home.path(), Launch::Play(Setup::new("near", 1), None)));
    let mut game = launch(home.path(), Launch::Title);
    idle_in_menu(&mut game);
    assert_eq!(drills(home.path()).in_order(None)[0].rules, "console");
    game.open(Route::DrillsOf(None));
    play_badly(&mut game);
    assert!(shows(&game, "Try again.") && shows(&game, "Move to start"), "{:?}", texts(&game));
}

#[test]
fn a_drill_that_cannot_be_played_is_named_and_removed() {
    let home = home_with_a_drill();
    let path = home.path().join("drills.json");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("R*R*", "Q*R*")).unwrap();
    let mut game = launch(home.path(), Launch::Title);
    game.open(Route::DrillsOf(None));
    assert!(game.screen_name().ends_with("Title") && drills(home.path()).drills.is_empty());
    assert!(game.context().notices.shown().unwrap().contains("unknown colour 'Q'"));
}

#[test]
fn the_practice_room_has_no_losing_and_saves_nothing() {
    let home = TempDir::new().unwrap();
    let mut game = launch(home.path(), Launch::Title);
    open_from_title(&mut game, "Progress");
    click(&mut game, "Practice room");
    click(&mut game, "Start");
    let mut has_overflowed = false;
    for _ in 0..20 {
        steer(&mut game, &["G", "Space"]);
        wait(&mut game, 100);
        has_overflowed |= shows(&game, "Overflow!");
    }
    assert!(has_overflowed);

    game.paste("what");
    assert!(game.context().notices.shown().unwrap().contains("picture row 1, column 1"));
    game.paste("B* .. .. .. .. .. .. ..\r\nR* R* .. .. .. .. .. Y* + RR BB");
    assert!(shows(&game, "Move to start"));
    steer(&mut game, &["Space"]);
    assert!(shows(&game, "The better move clears 2 viruses"), "{:?}", texts(&game));
    game.close();
    assert!(["replays", "unfinished", "history.json"].iter().all(|name| !home.path().join(name).exists()));
}

#[test]
fn the_practice_room_deals_a_chosen_queue_and_undoes_a_mistake() {
    let settings = ["bottle=R*R*..........B*", "queue=rr, yy"].map(|text| text.parse().unwrap()).into();
    let mut game =
        Navigator::new(Library::new(None), Launch::Play(Setup { settings, ..Setup::new("practice", 1) }, None))
            .unwrap();
    steer(&mut game, &TO_THE_RIGHT);
    assert!(shows(&game, "covers a blue virus with red"), "{:?}", texts(&game));
    tap(&mut game, &["U"]);
    steer(&mut game, &["Left", "Space"]);
    assert!(shows(&game, "As good as the expert's move."), "{:?}", texts(&game));
}

#[test]
fn the_last_lesson_leads_to_the_campaign() {
    let stages =
        crate::script::describe_stages(&Library::default(), "lessons", &Default::default(), Setup::NO_DATE, &[]);
    let last = stages.unwrap().1.len();
    let home = TempDir::new().unwrap();
    fs::write(
        home.path().join("passed.lua"),
        "return { mixin = true, on_frame = function(game) if game.seat == 1 then game:win() end end }",
    )
    .unwrap();
    let setup = Setup { stage: Some(last), with: vec!["passed".into()], ..Setup::new("lessons", 1) };
    let mut game = launch(home.path(), Launch::Play(setup, None));
    wait(&mut game, 200);
    assert!(shows(&game, "Campaign"), "{:?}", texts(&game));
    click(&mut game, "Campaign");
    assert!(shows(&game, "Dozy"), "{:?}", texts(&game));
}
