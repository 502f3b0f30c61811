//! The backup's file, and how scripts are restored. Merging progress is tested by playing, in `app/tests/backups.rs`.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use proptest::prelude::*;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::archive::{self, BackupFiles, read_folder};
use super::{RestoreReport, is_backup, restore_backup, write_backup, write_file};
use crate::engine::tests::seeded;
use crate::mods::Library;
use crate::mods::steps::finish;
use crate::store::Claims;
use crate::store::puzzles::PuzzlePack;

fn files(texts: &[(&str, &str)]) -> BackupFiles {
    texts.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
}

fn folder(texts: &[(&str, &str)]) -> TempDir {
    let home = TempDir::new().unwrap();
    for (path, text) in texts {
        write_file(&home.path().join(path), text.as_bytes()).unwrap();
    }
    home
}

fn restore(bytes: &[u8], home: &Path) -> Result<RestoreReport, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    finish(restore_backup(file.path(), &Library::new(Some(home.into())), &Claims::default()))
}

fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn keys_locks_and_other_backups_are_left_out() {
    let kept = [("drafts/one/init.lua", "1"), ("modes/a.lua", "2"), ("notes.txt", "3")];
    let left_out =
        ["online/a.ticket", "removed/old.zip", "backups/a.zip", "saved/a.lock", "modes/p/.git/x", "b.pillbox"];
    let home = folder(&[&kept[..], &left_out.map(|path| (path, "private"))].concat());
    let file = home.path().join("mine.pillbox");
    write_backup(home.path(), &file).unwrap();
    assert_eq!(archive::read(&file).unwrap(), files(&kept));
    let renamed = file.with_added_extension("zip");
    fs::rename(file, &renamed).unwrap();
    assert!(is_backup(&renamed) && !is_backup(&home.path().join("notes.txt")));
}

#[test]
fn a_script_that_differs_is_added_beside_the_players_own() {
    let own = [
        ("drafts/one/init.lua", "new"),
        ("drafts/one/b.lua", "same"),
        ("modes/Gems.zip", "new"),
        ("bots/b.lua", "same"),
    ];
    let theirs = [
        ("drafts/one/init.lua", "old"),
        ("drafts/one/b.lua", "same"),
        ("modes/gems/init.lua", "old"),
        ("bots/b.lua", "same"),
    ];
    let added = [("drafts/one_2/init.lua", "old"), ("drafts/one_2/b.lua", "same"), ("modes/gems_2/init.lua", "old")];
    let home = folder(&own);
    let backup = archive::to_zip(&files(&theirs)).unwrap();
    let report = restore(&backup, home.path()).unwrap();
    assert_eq!((report.changed, report.notes.len()), (3, 2));
    assert_eq!(restore(&backup, home.path()), Ok(RestoreReport::default()));
    assert_eq!(read_folder(home.path(), "").unwrap(), files(&[&own[..], &added].concat()));
}

#[test]
fn restoring_back_and_forth_makes_one_copy_of_each_version() {
    let homes = [folder(&[("modes/a.zip", "1.0")]), folder(&[("modes/a.zip", "1.1")])];
    for turn in 0..6 {
        let backup = archive::to_zip(&read_folder(homes[turn % 2].path(), "").unwrap()).unwrap();
        restore(&backup, homes[1 - turn % 2].path()).unwrap();
    }
    assert_eq!(read_folder(homes[0].path(), "").unwrap(), files(&[("modes/a.zip", "1.0"), ("modes/a_2.zip", "1.1")]));
    assert_eq!(read_folder(homes[1].path(), "").unwrap(), files(&[("modes/a.zip", "1.1"), ("modes/a_2.zip", "1.0")]));
}

#[test]
fn the_editors_puzzles_are_merged() {
    let sample =
        crate::store::puzzles::code::read("PB1GHS52MVK000000000M000100000000008000000000000000000000000KZ5PBHA")
            .unwrap();
    let [here, there] = [["Both", "Here"], ["Both", "There"]].map(|names| {
        let home = TempDir::new().unwrap();
        for name in names {
            let puzzle = crate::store::puzzles::Puzzle { name: name.into(), ..sample.clone() };
            PuzzlePack::in_home(home.path()).save(None, &puzzle, &|_| {}).unwrap();
        }
        home
    });
    restore(&archive::to_zip(&read_folder(there.path(), "").unwrap()).unwrap(), here.path()).unwrap();
    let mut pack = PuzzlePack::in_home(here.path());
    pack.read().unwrap();
    assert_eq!(Vec::from_iter(pack.puzzles().iter().map(|puzzle| &*puzzle.name)), ["Both", "Here", "There"]);
}

#[test]
fn no_entry_is_written_outside_the_folder_or_among_the_keys() {
    let outer = TempDir::new().unwrap();
    let names =
        ["folder/../out", "folder//out", "../out", "folder/modes/../../out", "folder/..\\out", "folder/Online/key"];
    let entries = [&[("pillbox-backup.json", r#"{"version":1}"#)][..], &names.map(|name| (name, "x"))].concat();
    assert_eq!(restore(&zip_of(&entries), &outer.path().join("home")), Ok(RestoreReport::default()));
    assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 0);
}

#[test]
fn a_file_that_is_not_a_backup_of_this_version_is_refused_with_the_reason() {
    for (bytes, why) in [
        (b"text".to_vec(), "it is not a Pillbox backup"),
        (zip_of(&[("init.lua", "")]), "it is not a Pillbox backup"),
        (zip_of(&[("pillbox-backup.json", r#"{"version":2}"#)]), "format version 2"),
        (zip_of(&[("pillbox-backup.json", "{")]), "its version cannot be read"),
    ] {
        let refusal = restore(&bytes, folder(&[]).path()).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_part_that_cannot_be_read_is_named_and_the_rest_is_restored() {
    let backup = files(&[("saved/own-a.json", r#"{"version":9}"#), ("saved/own-b.json", "{"), ("modes/c.lua", "c")]);
    let home = folder(&[]);
    let report = restore(&archive::to_zip(&backup).unwrap(), home.path()).unwrap();
    assert!(report.is_incomplete && report.notes[0].contains("own-a.json' is from a newer Pillbox"));
    assert!(report.notes[1].contains("own-b.json' is damaged"));
    assert_eq!(read_folder(home.path(), "").unwrap(), files(&[("modes/c.lua", "c")]));
}

#[test]
fn a_damaged_file_that_a_restore_sets_aside_is_reported() {
    let backup = files(&[("saved/own-a.json", r#"{"version":1,"saved":{"best":3}}"#)]);
    let home = folder(&[("saved/own-a.json", "{")]);
    let report = restore(&archive::to_zip(&backup).unwrap(), home.path()).unwrap();
    assert!(!report.is_incomplete && report.notes[0].starts_with("own-a.json is damaged"), "{report:?}");
    assert_eq!(fs::read_to_string(home.path().join("saved/own-a.json.damaged")).unwrap(), "{");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_backup_never_restores_a_damaged_file(place: prop::sample::Index, byte: u8, cut: bool) {
        let mut bytes = archive::to_zip(&files(&[("modes/a.lua", "return {}"), ("modes/b.zip", "return {}")])).unwrap();
        let place = place.index(bytes.len());
        if cut { bytes.truncate(place) } else { bytes[place] = byte }
        let home = folder(&[]);
        let is_refused = restore(&bytes, home.path()).is_err();
        let report = read_folder(home.path(), "").unwrap();
        let is_whole = report.values().all(|content| content == b"return {}");
        prop_assert!(if is_refused { report.is_empty() } else { is_whole }, "{:?}", report);
    }
}
