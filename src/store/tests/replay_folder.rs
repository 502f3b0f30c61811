use std::fs;
use std::time::SystemTime;

use crate::store::replay::tests::sample;
use crate::store::replay_folder::ReplayFolder;

#[test]
fn the_last_fifty_stay_and_so_do_renamed_ones() {
    let home = tempfile::tempdir().unwrap();
    let (replays, mut replay) = (ReplayFolder::recent(home.path()), sample(10));
    replay.summary.mode = "../odd: name".into();
    let renamed = home.path().join("replays/best game.replay");
    fs::rename(replays.keep(&replay, None).unwrap(), &renamed).unwrap();
    let old: Vec<_> = (0..55).map(|_| replays.add(&replay, SystemTime::UNIX_EPOCH).unwrap()).collect();
    assert!(old.iter().all(|file| file.exists()));

    let newest = replays.keep(&replay, None).unwrap();
    let files = replays.files();
    assert_eq!((files.len(), files.first(), files.last()), (51, Some(&newest), Some(&renamed)));
    assert_eq!(fs::read_dir(home.path().join("replays")).unwrap().count(), 51);
}
