use std::cell::RefCell;
use std::fs;
use std::path::Path;

use crate::mods::Library;
use crate::replay::{Replay, sample_replay};
use crate::round::Round;
use crate::script::Setup;
use crate::store::Claims;
use crate::store::unfinished::{GameFile, GameMetadata, StoredGame, folder};

fn saved(home: &Path) -> GameFile {
    let replay = sample_replay(30);
    let metadata = GameMetadata { players: vec![None; replay.summary.seats.len()], ..GameMetadata::default() };
    let mut file = GameFile::new(home, &Claims::default());
    file.write(&StoredGame { metadata, replay }).unwrap();
    file
}

#[test]
fn a_game_that_is_being_played_is_offered_to_nobody() {
    let home = tempfile::tempdir().unwrap();
    let playing = saved(home.path());
    assert_eq!(GameFile::idle(home.path(), &Claims::default()).len(), 0);
    drop(playing);
    let mut file = GameFile::idle(home.path(), &Claims::default()).remove(0);
    assert!(file.claim());
    assert_eq!(file.read(&|warning| panic!("{warning}")).unwrap().replay, sample_replay(30));
    file.remove();
    assert_eq!(fs::read_dir(folder(home.path())).unwrap().count(), 0);
}

#[test]
fn a_game_with_a_newer_replay_in_it_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let file = saved(home.path());
    let mut bytes = fs::read(&file.path).unwrap();
    let opening = b"pillbox replay ";
    let version = bytes.windows(opening.len()).position(|window| window == opening).unwrap() + opening.len();
    bytes[version] = b'9';
    fs::write(&file.path, &bytes).unwrap();
    let warning = super::only_warning(|warn| assert!(file.read(warn).is_none()));
    assert!(warning.contains("newer Pillbox"), "{warning}");
    assert_eq!(fs::read(&file.path).unwrap(), bytes);
}

#[test]
fn the_modes_that_are_mixed_in_are_saved() {
    let home = tempfile::tempdir().unwrap();
    for with in [vec![], vec!["bombs".to_string()]] {
        let setup = Setup { with, record: true, ..Setup::new("default", 1) };
        let round = Round::start(&setup, &Library::default()).unwrap();
        let mut file = GameFile::new(home.path(), &Claims::default());
        file.write(&StoredGame { metadata: GameMetadata::of(&round), replay: Replay::of(&round).unwrap() }).unwrap();
        assert!(fs::read(&file.path).unwrap().starts_with(b"pillbox unfinished 3\n"));
        assert_eq!(file.read(&|warning| panic!("{warning}")).unwrap().setup().with, setup.with);
    }
}

#[test]
fn a_file_cut_anywhere_is_set_aside_and_a_newer_one_is_left() {
    let home = tempfile::tempdir().unwrap();
    let file = saved(home.path());
    let whole = fs::read(&file.path).unwrap();
    let cuts = (0..120).chain([whole.len() - 1]).map(|end| (&whole[..end], true));
    for (bytes, damaged) in cuts.chain([(&b"pillbox unfinished 4\n"[..], false)]) {
        let warnings = RefCell::new(Vec::new());
        fs::write(&file.path, bytes).unwrap();
        assert!(file.read(&|warning| warnings.borrow_mut().push(warning)).is_none());
        let [warning] = &warnings.take()[..] else { panic!("there is one warning") };
        assert!(warning.contains(if damaged { "set aside" } else { "newer Pillbox" }), "{warning}");
        assert_eq!(file.path.exists(), !damaged);
    }
}
