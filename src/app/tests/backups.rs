//! Backups between two folders that have been played in.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use super::quest::*;
use super::tap;
use crate::app::Launch;
use crate::mods::Library;
use crate::mods::steps::finish;
use crate::script::Setup;
use crate::store::{Claims, RestoreReport, merge_tab_conflict, restore_backup, write_backup};

struct Backup(TempDir);

impl Backup {
    fn of(home: &Path) -> Backup {
        let backup = Backup(TempDir::new().unwrap());
        write_backup(home, &backup.path()).unwrap();
        backup
    }

    fn path(&self) -> std::path::PathBuf {
        self.0.path().join("mine.pillbox")
    }

    fn restore(&self, home: &Path) -> RestoreReport {
        let restored =
            finish(restore_backup(&self.path(), &Library::new(Some(home.into())), &Claims::default())).unwrap();
        assert!(!restored.is_incomplete, "{restored:?}");
        restored
    }
}

/// Replays are dated to a millisecond, and files' times are coarser.
fn let_time_pass() {
    std::thread::sleep(std::time::Duration::from_millis(20));
}

#[test]
fn a_backup_dropped_on_an_empty_folder_brings_everything_back() {
    let old = home();
    let new = TempDir::new().unwrap();
    let old = old.path();
    let new = new.path();
    fs::write(old.join("settings.toml"), "[sound]\nmusic_volume = 2").unwrap();
    press(&mut begin(old), &["2", "3"]);
    press(&mut begin(old), &["2", "2"]);
    let backup = Backup::of(old);

    let mut navigator = launch(new, Launch::Title);
    navigator.drop_file(&backup.path());
    tap(&mut navigator, &["Enter"]);
    assert_eq!(navigator.settings().music_volume, 2);
    assert_eq!((saved(new, "quest"), statistics(new)), (saved(old, "quest"), statistics(old)));
    assert_eq!((record_scores(new), replays(new)), (record_scores(old), replays(old)));
    resume(&mut navigator);
    press(&mut navigator, &["2", "4"]);
    assert_eq!((statistics(new).games, record_scores(new)), (2, vec![309, 100]));
}

#[test]
fn an_older_backup_changes_nothing() {
    let home = home();
    let home = home.path();
    win(home, 50, "1");
    press(&mut begin(home), &["2"]);
    let backup = Backup::of(home);
    press(&mut resumed(home), &["2", "3"]);
    win(home, 70, "1");
    let state = || (saved(home, "quest"), statistics(home), record_scores(home), replays(home));
    let before = state();
    assert_eq!(backup.restore(home).changed, 0);
    assert_eq!(state(), before);
    assert_eq!(launch(home, Launch::Title).context().saves.latest(), None);

    // The same holds once the later games' replays have gone.
    fs::remove_dir_all(home.join("replays")).unwrap();
    fs::remove_dir_all(home.join("records")).unwrap();
    backup.restore(home);
    assert_eq!((saved(home, "quest"), statistics(home)), (before.0, before.1));
}

#[test]
fn two_folders_end_with_the_better_of_each_result_whichever_was_played_later() {
    for plays_first in [0, 1] {
        let homes = [home(), home()];
        for side in [plays_first, 1 - plays_first] {
            let_time_pass();
            if side == 0 {
                win(homes[0].path(), 80, "3");
            } else {
                win(homes[1].path(), 30, "1");
                win(homes[1].path(), 40, "1");
            }
        }
        let backups = [Backup::of(homes[0].path()), Backup::of(homes[1].path())];
        for (home, backup) in homes.iter().zip(backups.iter().rev()) {
            backup.restore(home.path());
            let latest = if plays_first == 0 { 41 } else { 81 };
            let expected = json!({ "stars": 3, "fastest": 31, "latest": latest, "counts": { "wins": 2 } });
            assert_eq!(saved(home.path(), "quest"), expected);
            assert_eq!((statistics(home.path()).games, replays(home.path()).len()), (3, 3));
            assert_eq!(backup.restore(home.path()).changed, 0, "a second restore");
        }
        Backup::of(homes[0].path()).restore(homes[1].path());
        assert_eq!(statistics(homes[1].path()).games, 3, "the games came back by way of the other folder");
    }
}

#[test]
fn a_stages_stars_come_from_a_backup_that_is_older_than_the_last_game_here() {
    let here = home();
    let there = home();
    win(here.path(), 0, "1");
    press(&mut launch(there.path(), Launch::Play(Setup { stage: Some(1), ..Setup::new("quest", 1) }, None)), &["3"]);
    let_time_pass();
    // This game leaves the stars as they were, and the replay that set them is gone.
    fs::remove_dir_all(here.path().join("replays")).unwrap();
    win(here.path(), 9, "1");
    Backup::of(there.path()).restore(here.path());
    assert_eq!(saved(here.path(), "quest")["stars"], 3);
}

#[test]
fn a_game_that_was_finished_on_another_machine_counts_once() {
    let here = home();
    let there = home();
    let here = here.path();
    let there = there.path();
    press(&mut begin(here), &["2"]);
    Backup::of(here).restore(there);
    let_time_pass();
    press(&mut resumed(there), &["2", "3"]);
    Backup::of(there).restore(here);
    assert_eq!((record_scores(here), replays(here).len()), (vec![200], 1));
    assert_eq!((statistics(here).games, statistics(here).won), (1, 1));
    assert_eq!(saved(here, "quest"), saved(there, "quest"));
    assert_eq!(launch(here, Launch::Title).context().saves.latest(), None);
}

#[test]
fn without_replays_the_saved_table_with_more_stars_wins() {
    let here = home();
    let there = home();
    for (home, mild, bitter) in [(&here, [3, 1], 1), (&there, [1, 2], 3)] {
        let table = json!({ "mild": { "dormouse": mild[0], "snail": mild[1] }, "bitter": { "dormouse": bitter } });
        fs::create_dir(home.path().join("saved")).unwrap();
        let file = json!({ "version": 1, "saved": table }).to_string();
        fs::write(home.path().join("saved/shipped-campaign.json"), file).unwrap();
    }
    Backup::of(there.path()).restore(here.path());
    let expected = json!({ "mild": { "dormouse": 3, "snail": 2 }, "bitter": { "dormouse": 3 } });
    assert_eq!(saved(here.path(), "campaign"), expected);
}

#[test]
fn two_tabs_that_changed_one_file_at_once_keep_both_games() {
    let here = home();
    let there = home();
    let here = here.path();
    let there = there.path();
    win(here, 50, "1");
    let paths = ["saved/statistics.json", "saved/own-quest.json"];
    let bases = paths.map(|path| fs::read(here.join(path)).unwrap());
    fs::create_dir(there.join("saved")).unwrap();
    for (path, base) in paths.iter().zip(&bases) {
        fs::write(there.join(path), base).unwrap();
    }
    win(here, 20, "1");
    press(&mut begin(there), &["2"; 40]);
    press(&mut resumed(there), &["3"]);
    for (path, base) in paths.iter().zip(&bases) {
        merge_tab_conflict(here, path, Some(base), &fs::read(there.join(path)).unwrap()).unwrap();
    }
    let table = saved(here, "quest");
    assert_eq!((&table["stars"], &table["fastest"], &table["counts"]["steps"]), (&json!(3), &json!(21), &json!(40)));
    assert_eq!((statistics(here).games, statistics(here).won), (3, 3));
}
