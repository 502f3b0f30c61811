use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::mods::Library;
use crate::replay::{Replay, Summary, sample_replay};
use crate::round::Round;
use crate::script::Setup;
use crate::store::records::{RECORDS_PER_TABLE, RecordTable};

fn no_warning(warning: String) {
    panic!("{warning}");
}

fn scoring(base: &Replay, score: i64) -> Replay {
    let mut replay = base.clone();
    replay.summary.seats[0].score = score;
    replay
}

fn scores(table: &RecordTable) -> Vec<i64> {
    table.top(&no_warning).iter().map(|record| record.summary.seats[0].score).collect()
}

fn empty() -> (TempDir, RecordTable, Replay) {
    let home = TempDir::new().unwrap();
    let replay = sample_replay(10);
    let table = RecordTable::of(home.path(), &replay.summary).unwrap();
    (home, table, replay)
}

#[test]
fn the_best_ten_stay_and_a_tie_goes_to_the_earlier() {
    let (_home, table, base) = empty();
    let enter = |score| table.enter(&scoring(&base, score), SystemTime::now(), None, &no_warning).unwrap();
    assert!((1..=12).all(|score| enter(score * 10) == Some(1)));
    assert_eq!([30, 0, 120, 55].map(enter), [None, None, Some(2), Some(9)]);
    assert_eq!(scores(&table), [120, 120, 110, 100, 90, 80, 70, 60, 55, 50]);
    assert_eq!(fs::read_dir(&table.folder).unwrap().count(), RECORDS_PER_TABLE);
}

#[test]
fn a_timed_table_takes_only_wins_and_the_fastest_leads() {
    let (_home, table, _) = empty();
    let ranks = [(30, "won"), (10, "lost"), (10, "playing"), (20, "won"), (40, "won")].map(|(frames, status)| {
        let mut replay = sample_replay(frames);
        replay.summary.rank_by_time = true;
        replay.summary.seats[0].status = status.into();
        table.enter(&replay, SystemTime::now(), None, &no_warning).unwrap()
    });
    assert_eq!(ranks, [Some(1), None, None, Some(1), Some(3)]);
}

#[test]
fn a_game_with_a_bot_a_hint_an_error_or_a_second_player_sets_no_record() {
    let (_home, table, base) = empty();
    let changes: [fn(&mut Summary); 4] = [
        |summary| summary.seats[0].bot = Some("expert".into()),
        |summary| summary.assisted = true,
        |summary| summary.mode_error = Some("oh dear".into()),
        |summary| summary.seats.push(summary.seats[0].clone()),
    ];
    for change in changes {
        let mut replay = scoring(&base, 100);
        change(&mut replay.summary);
        assert_eq!(table.enter(&replay, SystemTime::now(), None, &no_warning).unwrap(), None);
    }
}

#[test]
fn a_table_is_for_one_mode_kick_and_set_of_options_and_its_folder_never_moves() {
    let base = sample_replay(1).summary;
    let folder = |change: fn(&mut Summary)| {
        let mut summary = base.clone();
        change(&mut summary);
        RecordTable::of(Path::new(""), &summary).unwrap().folder
    };
    let changes: [fn(&mut Summary); 6] = [
        |summary| summary.seed += 1,
        |summary| summary.own_mode = true,
        |summary| summary.kick = Some("none".into()),
        |summary| {
            summary.kick = Some("none".into());
            summary.own_kick = true;
        },
        |summary| summary.rank_by_time = true,
        |summary| drop(summary.seats[0].options.insert("level".into(), "1".into())),
    ];
    assert_eq!(std::collections::BTreeSet::from(changes.map(folder)).len(), changes.len());
    assert_eq!(folder(changes[0]), Path::new("records/default-78776a2a66f821d6"));
}

#[test]
fn a_new_option_at_its_default_keeps_the_modes_table() {
    let home = TempDir::new().unwrap();
    let play = |options: &str, settings: &[&str]| {
        let mode = format!("return {{ extends = 'default', options = {{ {options} }} }}");
        fs::write(home.path().join("mine.lua"), mode).unwrap();
        let settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
        let setup = Setup { settings, record: true, ..Setup::new("mine", 1) };
        let replay = Replay::of(&Round::start(&setup, &Library::new(Some(home.path().into()))).unwrap()).unwrap();
        let table = RecordTable::of(home.path(), &replay.summary).unwrap();
        table
            .enter(&scoring(&replay, scores(&table).first().unwrap_or(&0) + 1), SystemTime::now(), None, &no_warning)
            .unwrap();
        table.folder
    };
    let (plain, harder) = (play("", &[]), play("", &["level=3"]));
    // Enough to push out the record that began the table.
    for _ in 0..=RECORDS_PER_TABLE {
        assert_eq!(play("block = 2", &[]), plain);
    }
    assert_eq!(play("block = 2, upright = false", &["block=2"]), plain);
    assert_eq!(play("block = 2", &["level=3"]), harder);
    let larger = play("block = 2", &["level=3", "block=3"]);
    assert!(larger != harder && larger != plain);
    assert_eq!(play("block = 3", &["level=3"]), larger);
    assert_eq!(RecordTable::all(home.path()).len(), 3);
}

#[test]
fn each_mix_has_a_table_of_its_own() {
    let home = TempDir::new().unwrap();
    for with in [&[][..], &["wide"], &["wide", "bombs"], &["bombs", "wide"]] {
        let with = with.iter().map(|name| name.to_string()).collect();
        let round = Round::start(&Setup { with, record: true, ..Setup::new("default", 1) }, &Library::default());
        let replay = scoring(&Replay::of(&round.unwrap()).unwrap(), 5);
        assert_eq!(
            RecordTable::of(home.path(), &replay.summary)
                .unwrap()
                .enter(&replay, SystemTime::now(), None, &no_warning)
                .unwrap(),
            Some(1)
        );
    }
    assert_eq!(RecordTable::all(home.path()).len(), 4);
}

#[test]
fn a_damaged_record_is_set_aside_and_a_newer_one_left_alone() {
    let (_home, table, base) = empty();
    table.enter(&scoring(&base, 5), SystemTime::now(), None, &no_warning).unwrap();
    let cut = table.folder.join("cut.replay");
    let newer = table.folder.join("newer.replay");
    fs::write(&cut, "pillbox replay 1\n").unwrap();
    fs::write(&newer, "pillbox replay 4\n").unwrap();
    let warnings = RefCell::new(Vec::new());
    assert_eq!(
        table.enter(&scoring(&base, 4), SystemTime::now(), None, &|text| warnings.borrow_mut().push(text)).unwrap(),
        Some(2)
    );
    let [warning, of_newer] = &warnings.take()[..] else { panic!("there is one warning for each") };
    assert!(of_newer.contains("newer.replay': it is from a newer Pillbox"), "{of_newer}");
    assert_eq!(fs::read_to_string(warning.split('\'').nth(1).unwrap()).unwrap(), "pillbox replay 1\n");
    assert!(!cut.exists() && newer.exists());
    assert_eq!(Vec::from_iter(table.top(&|_| {}).iter().map(|record| record.summary.seats[0].score)), [5, 4]);
}

#[test]
fn a_kill_at_any_step_loses_no_record() {
    let (_home, table, base) = empty();
    let add = |score| table.replays().add(&scoring(&base, score), SystemTime::now()).unwrap();
    let bytes = fs::read(add(1)).unwrap();
    for score in 2..=10 {
        add(score);
    }
    // Killed while writing, and then killed before removing the eleventh.
    fs::write(table.folder.join(".draft-abc"), &bytes[..bytes.len() / 2]).unwrap();
    assert_eq!(scores(&table), Vec::from_iter((1..=10).rev()));
    add(11);
    assert_eq!(scores(&table), Vec::from_iter((2..=11).rev()));
}

#[test]
fn copies_that_save_at_once_keep_the_best_of_all() {
    let (_home, table, base) = empty();
    std::thread::scope(|scope| {
        for copy in 1..=4 {
            let (table, base) = (&table, &base);
            scope.spawn(move || {
                for game in 0..8 {
                    table.enter(&scoring(base, 4 * game + copy), SystemTime::now(), None, &no_warning).unwrap();
                }
            });
        }
    });
    assert_eq!(scores(&table), Vec::from_iter((23..=32).rev()));
}

#[cfg(unix)]
const SAVER_TABLE: &str = "PILLBOX_TEST_TABLE";

/// Runs the calling test again in a process of its own, after `limits`. That one saves ever better games, prints
/// each score that it has saved, and stops at the first failure.
#[cfg(unix)]
fn saver(table: &RecordTable, base: &Replay, limits: &str) -> std::process::Child {
    use std::process::{Command, Stdio, exit};
    if let Some(folder) = std::env::var_os(SAVER_TABLE) {
        let table = RecordTable { folder: folder.into() };
        let mut score = scores(&table).first().unwrap_or(&0) + 1;
        while table.enter(&scoring(base, score), SystemTime::now(), None, &no_warning).is_ok() {
            println!("\n{score}");
            score += 1;
        }
        exit(7);
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits} exec \"$0\" \"$@\"")]).arg(std::env::current_exe().unwrap());
    shell.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    shell.env(SAVER_TABLE, &table.folder).stdout(Stdio::piped()).spawn().unwrap()
}

#[test]
#[cfg(unix)]
fn a_killed_process_loses_no_record_that_it_had_saved() {
    use std::io::{BufRead, BufReader};
    let (_home, table, base) = empty();
    for saves in 0..8 {
        let mut child = saver(&table, &base, "");
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let saved = lines.by_ref().flat_map(|line| line.unwrap().parse::<i64>()).nth(saves).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(400 * saves as u64));
        child.kill().and_then(|()| child.wait()).unwrap();
        let kept = scores(&table);
        assert!(
            kept[0] >= saved && kept == Vec::from_iter((1..=kept[0]).rev().take(RECORDS_PER_TABLE)),
            "{saved} {kept:?}"
        );
        assert!(table.top(&no_warning).iter().all(|record| Replay::read(&record.path).is_ok()));
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_table_as_it_was() {
    let (_home, table, base) = empty();
    if std::env::var_os(SAVER_TABLE).is_none() {
        for score in 1..=10 {
            table.enter(&scoring(&base, score), SystemTime::now(), None, &no_warning).unwrap();
        }
    }
    let output = saver(&table, &base, "trap '' XFSZ; ulimit -f 1;").wait_with_output().unwrap();
    assert_eq!((output.status.code(), scores(&table)), (Some(7), Vec::from_iter((1..=10).rev())));
    assert_eq!(fs::read_dir(&table.folder).unwrap().count(), RECORDS_PER_TABLE);
}
