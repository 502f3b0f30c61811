use std::fs;
use std::time::{Duration, SystemTime};

use crate::replay::Summary;
use crate::replay::tests::sample;
use crate::store::replay_folder::ReplayFolder;

#[test]
fn the_last_fifty_stay_and_so_do_renamed_ones() {
    let home = tempfile::tempdir().unwrap();
    let replays = ReplayFolder::recent(home.path());
    let mut replay = sample(10);
    replay.summary.mode = "../odd: name".into();
    let renamed = home.path().join("replays/best game.replay");
    fs::rename(replays.add_and_prune(&replay, SystemTime::now(), None).unwrap(), &renamed).unwrap();
    let old: Vec<_> = (0..55).map(|_| replays.add(&replay, SystemTime::UNIX_EPOCH).unwrap()).collect();
    assert!(old.iter().all(|file| file.exists()));

    let newest = replays.add_and_prune(&replay, SystemTime::now(), None).unwrap();
    let files = replays.files();
    assert_eq!((files.len(), files.first(), files.last()), (51, Some(&newest), Some(&renamed)));
    assert_eq!(fs::read_dir(home.path().join("replays")).unwrap().count(), 51);
}

fn seeds(replays: &ReplayFolder) -> Vec<u32> {
    replays.files().iter().map(|file| Summary::read(file).unwrap().seed).collect()
}

#[test]
fn replays_dated_in_the_future_do_not_push_out_the_games_last_played() {
    let home = tempfile::tempdir().unwrap();
    let replays = ReplayFolder::recent(home.path());
    let mut replay = sample(600);
    for seed in 0..50 {
        replay.summary.seed = seed;
        replays.add(&replay, SystemTime::now() + Duration::from_hours(24 + u64::from(seed))).unwrap();
    }
    for seed in 50..53 {
        replay.summary.seed = seed;
        replays.add_and_prune(&replay, SystemTime::now(), None).unwrap();
    }
    assert_eq!(seeds(&replays), Vec::from_iter((3..53).rev()));
}

#[test]
fn false_starts_push_out_no_real_game() {
    let home = tempfile::tempdir().unwrap();
    let replays = ReplayFolder::recent(home.path());
    let long = sample(600);
    let false_start = sample(180);
    let mut quick_win = sample(180);
    quick_win.summary.seats[0].status = "won".into();
    for seed in 0..100 {
        let mut replay = [&long, &quick_win, &false_start][(seed as usize / 25).min(2)].clone();
        replay.summary.seed = seed;
        replays.add(&replay, SystemTime::UNIX_EPOCH + Duration::from_secs(seed.into())).unwrap();
        replays.remove_oldest();
    }
    assert_eq!(seeds(&replays), Vec::from_iter((0..50).chain(95..100).rev()));
}
