//! The name that a pack is installed under, and that its progress is saved under.

use std::fs;
use std::io::{Cursor, Write};

use crate::support::Desk;

/// A zip of a mode with these fields, under a top folder unless that is empty.
fn zip(top: &str, fields: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let path = if top.is_empty() { "init.lua".into() } else { format!("{top}/init.lua") };
    zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "return {{ on_frame = function(game) game:win() end, {fields} }}").unwrap();
    zip.finish().unwrap().into_inner()
}

fn installed(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path("home").join(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Plays a game, and checks the mode's name in its replay. Records use the same name.
#[track_caller]
fn assert_recorded_name(desk: &Desk, request: &str, name: &str) {
    let run = desk.run(&format!("sim {request} --player easy --seeds 1 --record out")).gives(0, &[]);
    let replay = fs::read_dir(desk.path("out")).unwrap().next().unwrap_or_else(|| panic!("{run:?}")).unwrap().path();
    desk.run_with(&["replay", replay.to_str().unwrap(), "--verify"]).gives(0, &[&format!("ok: {name},")]);
    fs::remove_dir_all(desk.path("out")).unwrap();
}

#[test]
fn a_new_version_is_an_upgrade_that_asks() {
    for (old_top, new_top, id) in
        [("orchard", "orchard", ""), ("", "Fruit 2", "id = 'orchard'"), ("orchard", "ORCHARD", "")]
    {
        let desk = Desk::new();
        desk.write("orchard-1.0.zip", zip(old_top, &format!("version = '1.0', {id}")));
        desk.write("orchard-1.1.zip", zip(new_top, &format!("version = '1.1', {id}")));
        assert_recorded_name(&desk, "orchard-1.0.zip", "orchard");
        desk.run("install orchard-1.0.zip").gives(0, &[]);
        desk.run("install orchard-1.1.zip").gives(2, &["'orchard' is already installed", "--replace"]);
        desk.run("install orchard-1.1.zip --replace").gives(0, &[]);
        assert_eq!([installed(&desk, "modes"), installed(&desk, "removed")], [["orchard.zip"]; 2]);
        assert_recorded_name(&desk, "orchard", "orchard");
    }
}

#[test]
fn what_is_installed_keeps_its_name_and_its_records_through_upgrades_and_removal() {
    let desk = Desk::new();
    desk.write("home/modes/orchard-1.0.zip", zip("orchard", "version = '1.0'"));
    fs::create_dir_all(desk.path("home/records/orchard_1_0-0123456789abcdef")).unwrap();
    assert_recorded_name(&desk, "orchard-1.0", "orchard-1.0");
    for (top, fields) in
        [("orchard", "version = '1.1'"), ("fruit", "id = 'orchard'"), ("trees", "id = 'orchard', version = '3'")]
    {
        desk.write("new.zip", zip(top, fields)).run("install new.zip").gives(2, &["'orchard-1.0' is already"]);
        desk.run("install new.zip --replace").gives(0, &[]);
        assert_eq!(installed(&desk, "modes"), ["orchard-1.0.zip"]);
        assert_recorded_name(&desk, "orchard-1.0", "orchard-1.0");
    }
    fs::remove_file(desk.path("home/modes/orchard-1.0.zip")).unwrap();
    assert_recorded_name(&desk, "new.zip", "orchard-1.0");
    desk.run("install new.zip").gives(0, &["orchard-1.0.zip"]);
}

#[test]
fn different_packs_in_files_of_one_name_are_both_installed() {
    let desk = Desk::new();
    for (top, fields) in [("apples", ""), ("pears", ""), ("pears", "id = 'plums'"), ("", ""), ("what?", "id = 'figs'")]
    {
        desk.write("download.zip", zip(top, fields)).run("install download.zip").gives(0, &[]);
    }
    assert_eq!(installed(&desk, "modes"), ["apples.zip", "download.zip", "figs.zip", "pears.zip", "plums.zip"]);
}

#[test]
fn names_that_differ_only_in_letter_case_are_the_same_name() {
    let desk = Desk::new();
    for (folder, script) in [("modes", "return { extends = 'default' }"), ("bots", "return require('bots.easy')")] {
        desk.write("a/mine.lua", script).write("b/Mine.lua", format!("{script} -- newer"));
        desk.run("install a/mine.lua").gives(0, &[]);
        desk.run("install b/Mine.lua").gives(2, &["'mine' is already installed"]);
        desk.run("install b/Mine.lua --replace").gives(0, &[]);
        assert_eq!(installed(&desk, folder), ["mine.lua"]);
        assert!(fs::read_to_string(desk.path(&format!("home/{folder}/mine.lua"))).unwrap().ends_with("newer"));
    }
}

#[test]
fn a_doubled_extension_is_dropped_on_install_and_still_plays_if_already_installed() {
    let desk = Desk::new();
    desk.write("gems.zip.zip", zip("", "")).run("install gems.zip.zip").gives(0, &[]);
    desk.write("ore.lua.lua", "return { extends = 'default' }").run("install ore.lua.lua").gives(0, &[]);
    assert_eq!(installed(&desk, "modes"), ["gems.zip", "ore.lua"]);
    assert_recorded_name(&desk, "gems", "gems");
    desk.write("home/modes/old.zip.zip", zip("", "description = 'Still here'")).run("list").gives(0, &["Still here"]);
    assert_recorded_name(&desk, "old.zip", "old.zip");
}

#[test]
fn an_id_that_cannot_name_a_file_is_refused_at_its_line() {
    let desk = Desk::new();
    for id in ["''", "'../up'", "'a/b'", "'.hidden'", "'nul'", "'a:b'", "'gems.zip'", "'end.'", "('x'):rep(61)", "{}"] {
        desk.write("gems/init.lua", format!("return {{\n  id = {id},\n}}"));
        desk.run("install gems").gives(1, &["init.lua:2:", "'id'"]);
    }
    assert!(!desk.path("home/modes").exists());
}
