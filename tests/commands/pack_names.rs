//! The name that a pack is installed under, and that its progress is saved under.

use std::fs;
use std::io::{Cursor, Write};

use crate::support::TestDir;

/// A zip of a mode with these fields, under a top folder unless that is empty.
fn zip(top: &str, fields: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let path = if top.is_empty() { "init.lua".into() } else { format!("{top}/init.lua") };
    zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "return {{ on_frame = function(game) game:win() end, {fields} }}").unwrap();
    zip.finish().unwrap().into_inner()
}

fn installed(dir: &TestDir, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(dir.path("home").join(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Plays a game, and checks the mode's name in its replay. Records use the same name.
#[track_caller]
fn assert_recorded_name(dir: &TestDir, request: &str, name: &str) {
    let run = dir.run(&format!("sim {request} --player easy --seeds 1 --record out")).gives(0, &[]);
    let replay = fs::read_dir(dir.path("out")).unwrap().next().unwrap_or_else(|| panic!("{run:?}")).unwrap().path();
    dir.run_with(&["replay", replay.to_str().unwrap(), "--verify"]).gives(0, &[&format!("ok: {name},")]);
    fs::remove_dir_all(dir.path("out")).unwrap();
}

#[test]
fn a_new_version_is_an_upgrade_that_asks() {
    for (old_top, new_top, id) in
        [("orchard", "orchard", ""), ("", "Fruit 2", "id = 'orchard'"), ("orchard", "ORCHARD", "")]
    {
        let dir = TestDir::new();
        dir.write("orchard-1.0.zip", zip(old_top, &format!("version = '1.0', {id}")));
        dir.write("orchard-1.1.zip", zip(new_top, &format!("version = '1.1', {id}")));
        assert_recorded_name(&dir, "orchard-1.0.zip", "orchard");
        dir.run("install orchard-1.0.zip").gives(0, &[]);
        dir.run("install orchard-1.1.zip").gives(2, &["'orchard' is already installed", "--replace"]);
        dir.run("install orchard-1.1.zip --replace").gives(0, &[]);
        assert_eq!([installed(&dir, "modes"), installed(&dir, "removed")], [["orchard.zip"]; 2]);
        assert_recorded_name(&dir, "orchard", "orchard");
    }
}

#[test]
fn what_is_installed_keeps_its_name_and_its_records_through_upgrades_and_removal() {
    let dir = TestDir::new();
    dir.write("home/modes/orchard-1.0.zip", zip("orchard", "version = '1.0'"));
    fs::create_dir_all(dir.path("home/records/orchard_1_0-0123456789abcdef")).unwrap();
    assert_recorded_name(&dir, "orchard-1.0", "orchard-1.0");
    for (top, fields) in
        [("orchard", "version = '1.1'"), ("fruit", "id = 'orchard'"), ("trees", "id = 'orchard', version = '3'")]
    {
        dir.write("new.zip", zip(top, fields)).run("install new.zip").gives(2, &["'orchard-1.0' is already"]);
        dir.run("install new.zip --replace").gives(0, &[]);
        assert_eq!(installed(&dir, "modes"), ["orchard-1.0.zip"]);
        assert_recorded_name(&dir, "orchard-1.0", "orchard-1.0");
    }
    fs::remove_file(dir.path("home/modes/orchard-1.0.zip")).unwrap();
    assert_recorded_name(&dir, "new.zip", "orchard-1.0");
    dir.run("install new.zip").gives(0, &["orchard-1.0.zip"]);
}

#[test]
fn different_packs_in_files_of_one_name_are_both_installed() {
    let dir = TestDir::new();
    for (top, fields) in [("apples", ""), ("pears", ""), ("pears", "id = 'plums'"), ("", ""), ("what?", "id = 'figs'")]
    {
        dir.write("download.zip", zip(top, fields)).run("install download.zip").gives(0, &[]);
    }
    assert_eq!(installed(&dir, "modes"), ["apples.zip", "download.zip", "figs.zip", "pears.zip", "plums.zip"]);
}

#[test]
fn names_that_differ_only_in_letter_case_are_the_same_name() {
    let dir = TestDir::new();
    for (folder, script) in [("modes", "return { extends = 'default' }"), ("bots", "return require('bots.easy')")] {
        dir.write("a/mine.lua", script).write("b/Mine.lua", format!("{script} -- newer"));
        dir.run("install a/mine.lua").gives(0, &[]);
        dir.run("install b/Mine.lua").gives(2, &["'mine' is already installed"]);
        dir.run("install b/Mine.lua --replace").gives(0, &[]);
        assert_eq!(installed(&dir, folder), ["mine.lua"]);
        assert!(fs::read_to_string(dir.path(&format!("home/{folder}/mine.lua"))).unwrap().ends_with("newer"));
    }
}

#[test]
fn a_doubled_extension_is_dropped_on_install_and_still_plays_if_already_installed() {
    let dir = TestDir::new();
    dir.write("gems.zip.zip", zip("", "")).run("install gems.zip.zip").gives(0, &[]);
    dir.write("ore.lua.lua", "return { extends = 'default' }").run("install ore.lua.lua").gives(0, &[]);
    assert_eq!(installed(&dir, "modes"), ["gems.zip", "ore.lua"]);
    assert_recorded_name(&dir, "gems", "gems");
    dir.write("home/modes/old.zip.zip", zip("", "description = 'Still here'")).run("list").gives(0, &["Still here"]);
    assert_recorded_name(&dir, "old.zip", "old.zip");
}

#[test]
fn an_id_that_cannot_name_a_file_is_refused_at_its_line() {
    let dir = TestDir::new();
    for id in ["''", "'../up'", "'a/b'", "'.hidden'", "'nul'", "'a:b'", "'gems.zip'", "'end.'", "('x'):rep(61)", "{}"] {
        dir.write("gems/init.lua", format!("return {{\n  id = {id},\n}}"));
        dir.run("install gems").gives(1, &["init.lua:2:", "'id'"]);
    }
    assert!(!dir.path("home/modes").exists());
}
