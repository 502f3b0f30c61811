//! Progress where features meet: Continue, a second copy, a kill, a held lock, a full disk and midnight.

use std::fs::{self, File};
use std::path::Path;

use serde_json::json;

use super::quest::*;
use super::{picture, tap};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::script::{Player, Setup};
use crate::store::tests::disk::set_room;
use crate::store::{Claims, DAYS_AHEAD, SavedFile, today};

const LEAVE: &[&str] = &["Escape", "Up", "Up", "Enter"];

fn today_of_game(navigator: &mut Navigator) -> String {
    navigator.games()[0].0.setup().today.clone()
}

#[test]
fn a_continued_game_works_from_the_table_as_it_is_now() {
    let home = home();
    let home = home.path();
    press(&mut begin(home), &["2", "2", "2", "2"]);
    press(&mut begin(home), &["2", "3"]);
    press(&mut resumed(home), &["2", "1"]);
    let expected = json!({ "stars": 3, "fastest": 3, "latest": 11, "counts": { "steps": 6, "wins": 2 } });
    assert_eq!(saved(home, "quest"), expected);
    assert_eq!(record_scores(home), [4 * 100 + 103, 100], "the last step saw the three stars");
    assert_eq!((replays(home).len(), statistics(home).games), (2, 2));
}

#[test]
fn a_game_that_was_continued_over_other_progress_can_be_continued_again() {
    let home = home();
    let home = home.path();
    press(&mut begin(home), &["2"]);
    win(home, 0, "1");
    press(&mut resumed(home), &["2"]);
    win(home, 0, "3");
    press(&mut resumed(home), &["2", "4"]);
    assert_eq!(record_scores(home), [100 + 101 + 103]);
    assert_eq!(replays(home).len(), 3);
}

#[test]
fn two_copies_that_play_at_once_lose_no_best_and_no_step() {
    let home = home();
    let home = home.path();
    let mut copies = [begin(home), begin(home)];
    for round in 0..3 {
        for copy in &mut copies {
            press(copy, &["2", "2"]);
            // The second round includes an autosave during play.
            wait(copy, if round == 1 { 600 } else { 0 });
        }
    }
    press(&mut copies[0], &["3"]);
    press(&mut copies[1], &["2", "1"]);
    let expected = json!({ "stars": 3, "fastest": 613, "latest": 615, "counts": { "steps": 13, "wins": 2 } });
    assert_eq!(saved(home, "quest"), expected);
    assert_eq!(replays(home).len(), 2);
}

#[test]
fn a_best_that_a_mode_read_at_its_start_does_not_replace_a_later_one() {
    let home = home();
    let home = home.path();
    let mode = "return { extends = 'default', rules = { ready_delay = 0 }, actions = { one = '1', three = '3' },
        setup = function(game) game:super() game.state.best, game.state.wins = game.saved.best or 0, game.saved.wins or 0 end,
        on_action = function(game, name)
          game.saved.best = math.max(game.state.best, name == 'three' and 3 or 1)
          game.saved.wins = game.state.wins + 1
          game:win()
        end }";
    fs::write(home.join("quest.lua"), mode).unwrap();
    let mut first = begin(home);
    wait(&mut first, 120);
    press(&mut first, &["Left"]);
    drop(first);
    let mut second_copy = begin(home);
    win(home, 0, "3");
    press(&mut resumed(home), &["1"]);
    press(&mut second_copy, &["1"]);
    assert_eq!(saved(home, "quest"), json!({ "best": 3, "wins": 3 }));
}

#[test]
fn a_star_is_kept_though_the_other_copys_table_would_have_made_another_game() {
    let home = home();
    let home = home.path();
    let mode = "return { extends = 'default', rules = { ready_delay = 0 }, actions = { one = '1', two = '2' },
        on_action = function(game, name)
          if game.saved.closed then return game:lose() end
          if name == 'one' then game.saved.closed = true else game.saved.star = true end
          game:win()
        end }";
    fs::write(home.join("quest.lua"), mode).unwrap();
    let mut copies = [begin(home), begin(home)];
    press(&mut copies[0], &["1"]);
    press(&mut copies[1], &["2"]);
    assert_eq!(saved(home, "quest"), json!({ "closed": true, "star": true }));
}

#[test]
fn copies_that_write_at_the_same_moment_keep_each_others_changes() {
    let home = home();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| press(&mut begin(home.path()), &["2", "1"]));
        }
    });
    // A copy that found the lock held has left its changes for this one.
    drop(launch(home.path(), Launch::Title));
    assert_eq!(saved(home.path(), "quest")["counts"], json!({ "steps": 8, "wins": 8 }));
    assert_eq!(statistics(home.path()).games, 8);
}

#[test]
fn a_game_that_was_cut_off_has_its_record_before_the_next_begins_and_counts_once() {
    let home = home();
    let home = home.path();
    let mut first = begin(home);
    press(&mut first, &["2", "2", "2"]);
    tap(&mut first, &["Escape"]);
    kill(first, home);
    press(&mut begin(home), &["2", "4"]);
    assert_eq!((record_scores(home), statistics(home).games), (vec![300, 100], 2));
    press(&mut resumed(home), &["2", "4"]);
    assert_eq!((record_scores(home), statistics(home).games), (vec![400, 100], 2));
    assert_eq!(saved(home, "quest")["counts"]["steps"], 5);
}

#[test]
fn two_identical_games_are_counted_separately() {
    let home = home();
    let home = home.path();
    for _ in 0..2 {
        let mut navigator = begin(home);
        press(&mut navigator, &["2"]);
        tap(&mut navigator, &["Escape"]);
        kill(navigator, home);
    }
    press(&mut resumed(home), &["2", "4"]);
    assert_eq!((record_scores(home), replays(home).len()), (vec![200, 100], 2));
}

#[test]
fn a_kill_between_any_two_writes_of_an_ending_counts_the_game_once() {
    for writes in 1..8 {
        let home = home();
        let home = home.path();
        press(&mut begin(home), &["2"]);
        let mut navigator = resumed(home);
        press(&mut navigator, &["2"]);
        set_room(home, Some(writes));
        press(&mut navigator, &["3"]);
        kill(navigator, home);
        let title = launch(home, Launch::Title);
        assert_eq!(saved(home, "quest")["counts"], json!({ "steps": 2, "wins": 1 }), "after {writes} writes");
        assert_eq!((statistics(home).games, statistics(home).won), (1, 1), "after {writes} writes");
        assert_eq!((record_scores(home), replays(home).len()), (vec![200], 1), "after {writes} writes");
        assert_eq!(title.context().saves.latest(), None);
    }
}

fn hold_lock(home: &Path, name: &str) -> File {
    fs::create_dir_all(home.join("saved")).unwrap();
    let lock = File::create(home.join("saved").join(name)).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn a_held_lock_gives_a_warning_and_a_later_try() {
    for quits in [false, true] {
        let home = home();
        let home = home.path();
        let locks = ["statistics.lock", "own-quest.lock"].map(|name| hold_lock(home, name));
        let mut navigator = begin(home);
        press(&mut navigator, &["2", "3"]);
        wait(&mut navigator, 60);
        assert!(navigator.context().notices.shown().unwrap().ends_with("another program has locked it"));
        assert_eq!((statistics(home).games, record_scores(home)), (0, vec![100]));
        assert_eq!(
            navigator.context().saves.saved_table("quest", None).entries()["stars"],
            3,
            "the next stage is open"
        );

        for lock in locks {
            lock.unlock().unwrap();
        }
        if quits {
            navigator.close();
            navigator = launch(home, Launch::Title);
        }
        poll(&mut navigator);
        assert_eq!((statistics(home).games, &saved(home, "quest")["counts"]["steps"]), (1, &json!(1)));
        assert_eq!((record_scores(home), replays(home).len()), (vec![100], 1));
        assert_eq!(files_in(&home.join("unfinished")), Vec::<std::path::PathBuf>::new());
    }
}

#[test]
fn games_on_a_full_disk_wait_in_memory_and_can_be_continued() {
    let home = home();
    let home = home.path();
    set_room(home, Some(0));
    let mut navigator = begin(home);
    press(&mut navigator, &["2"]);
    tap(&mut navigator, LEAVE);
    resume(&mut navigator);
    press(&mut navigator, &["2", "3"]);
    wait(&mut navigator, 60);
    assert_eq!(statistics(home).games, 0);
    set_room(home, None);
    poll(&mut navigator);
    assert_eq!((statistics(home).games, record_scores(home)), (1, vec![200]));
    assert_eq!(saved(home, "quest")["counts"], json!({ "steps": 2, "wins": 1 }));
}

#[test]
fn without_file_locks_a_game_that_is_left_is_offered_and_one_in_play_is_not() {
    let home = home();
    let open = |launch, claims: &Claims| {
        Navigator::with_claims(Library::new(Some(home.path().into())), launch, claims.clone()).unwrap()
    };
    let [first_claims, second_claims] = [(); 2].map(|()| Claims::without_locks());
    let mut first = open(Launch::Play(Setup::new("quest", 1), None), &first_claims);
    press(&mut first, &["2"]);
    tap(&mut first, LEAVE);
    resume(&mut first);
    second_claims.set_held_elsewhere(first_claims.held());
    assert_eq!(open(Launch::Title, &second_claims).context().saves.latest(), None);
    tap(&mut first, LEAVE);
    second_claims.set_held_elsewhere(first_claims.held());
    press(
        &mut {
            let mut second = open(Launch::Title, &second_claims);
            resume(&mut second);
            second
        },
        &["4"],
    );
    assert_eq!(statistics(home.path()).games, 1);
}

#[test]
fn the_title_follows_what_another_copy_leaves() {
    let home = home();
    let mut playing = begin(home.path());
    press(&mut playing, &["2"]);
    let mut title = launch(home.path(), Launch::Title);
    drop(playing);
    poll(&mut title);
    resume(&mut title);
}

#[test]
fn over_midnight_the_stage_that_is_shown_is_the_one_that_starts() {
    let home = home();
    let open_list = || launch(home.path(), Launch::Play(Setup::new("daily", 1), None));
    let mut unpolled = open_list();
    let mut polled = open_list();
    let yesterday = today();
    let yesterdays_list = picture(&mut polled);
    DAYS_AHEAD.set(1);

    tap(&mut unpolled, &["Enter"]);
    assert_eq!(today_of_game(&mut unpolled), yesterday);
    tap(&mut unpolled, &["Escape", "Down", "Enter"]);
    assert_eq!(today_of_game(&mut unpolled), yesterday, "Restart");
    while !unpolled.games()[0].0.over() {
        press(&mut unpolled, &["Space"]);
        unpolled.handle(crate::app::input::InputEvent::Press(crate::app::input::Key("Down")));
    }
    wait(&mut unpolled, 61);
    tap(&mut unpolled, &["Enter"]);
    assert!(!unpolled.games()[0].0.over());
    assert_eq!(today_of_game(&mut unpolled), yesterday, "Retry");

    poll(&mut polled);
    assert!(picture(&mut polled) != yesterdays_list);
    tap(&mut polled, &["Enter"]);
    assert_eq!(today_of_game(&mut polled), today());
}

#[test]
fn an_altered_stage_is_practice_and_saves_nothing() {
    let mode = "return { extends = 'quest', free_play = false, rules = { max_players = 2 },
        stages = function() return { { name = 'Duel', players = { 'human', 'hard' } } } end,
        on_action = function(game, name) game:super(name) game.score = game.practice and 1 or 2 end }";
    let plain = Setup { stage: Some(1), ..Setup::new("duel", 1) };
    let against = |rival: &str| Setup { players: vec![Player::Human, rival.to_owned().into()], ..plain.clone() };
    for (setup, is_practice) in [
        (plain.clone(), false),
        (against("hard"), false),
        (against("human"), true),
        (against("easy"), true),
        (Setup { with: vec!["wide".into()], ..plain.clone() }, true),
        (Setup { kick: Some("none".into()), ..plain.clone() }, true),
    ] {
        let home = home();
        let home = home.path();
        fs::write(home.join("duel.lua"), mode).unwrap();
        press(&mut launch(home, Launch::Play(setup.clone(), None)), &["2"]);
        press(&mut resumed(home), &["3"]);
        assert_eq!(SavedFile::of(home, "duel").read(&|_| {}).is_empty(), is_practice, "{setup:?}");
        assert_eq!(replays(home)[0].summary.seats[0].score, if is_practice { 1 } else { 2 });
    }
}

#[test]
fn a_race_plays_the_recorded_mode_wherever_that_was() {
    // The second has the name of a shipped mode, and the third that of an installed one.
    for name in ["mine.lua", "classic.lua", "quest.lua"] {
        let home = home();
        let elsewhere = tempfile::tempdir().unwrap();
        let path = elsewhere.path().join(name);
        fs::write(&path, QUEST.replace("+ 100", "+ 7")).unwrap();
        press(&mut launch(home.path(), Launch::Play(Setup::new(path.to_str().unwrap(), 1), None)), &["2", "4"]);
        fs::remove_file(path).unwrap();

        let mut navigator = launch(home.path(), Launch::Title);
        super::open_from_title(&mut navigator, "High scores");
        tap(&mut navigator, &["R"]);
        press(&mut navigator, &["2", "2", "4"]);
        assert_eq!(crate::store::RecordTable::all(home.path()).len(), 1, "{name}");
        assert_eq!(record_scores(home.path()), [14, 7], "{name}");
    }
}

/// `tests/released/0.2.0` is a folder that that release wrote, with two games that were left and one that was cut off.
#[test]
fn a_folder_from_a_release_loads_completely_and_each_of_its_games_counts_once() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.2.0");
    for (game, games_before) in [("left-version-1", 0), ("left-version-2", 0), ("cut-off", 1)] {
        let home = home();
        let home = home.path();
        for file in files_in(&released) {
            if !file.starts_with("unfinished") || file.file_stem().unwrap() == game {
                fs::create_dir_all(home.join(&file).parent().unwrap()).unwrap();
                fs::copy(released.join(&file), home.join(&file)).unwrap();
            }
        }
        let before = statistics(home);
        let stars = saved(home, "puzzle");
        assert!(before.games > 0 && stars.as_object().is_some_and(|stars| !stars.is_empty()));
        let kept = replays(home).len();
        press(&mut resumed(home), &["Left"]);
        assert_eq!(statistics(home).games, before.games + games_before, "{game}");
        assert_eq!(replays(home).len(), kept + games_before as usize, "{game}");
        assert_eq!(saved(home, "puzzle"), stars);
    }
}
