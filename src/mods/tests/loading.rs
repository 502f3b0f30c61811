//! What a script's `require` finds, and the error when it finds nothing.

use std::fs;
use std::path::Path;

use crate::mods::Library;
use crate::replay::{Replay, ReplayCursor};
use crate::round::{Printing, Round};
use crate::script::Setup;

pub(super) fn start(folder: &Path, files: &[(&str, &str)]) -> Round {
    for (file, text) in files {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), text).unwrap();
    }
    let setup = Setup { record: true, ..Setup::new(folder.join(files[0].0).to_str().unwrap(), 1) };
    Round::start(&setup, &Library::new(Some(folder.join("home")))).unwrap()
}

#[test]
fn a_loose_module_is_found_in_any_letter_case_and_loaded_once() {
    let folder = tempfile::tempdir().unwrap();
    let mode = "assert(require('Parts.UTIL') == require('parts.util')) return { extends = { 'modern', 'BASE' } }";
    let round =
        start(folder.path(), &[("Modern.lua", mode), ("parts/Util.lua", "return {}"), ("base.lua", "return {}")]);
    let names: Vec<_> = round.bundle().scripts.into_iter().map(|script| script.name).collect();
    for name in ["parts/Util.lua", "base.lua", "modes/modern.lua"] {
        assert_eq!(names.iter().filter(|known| *known == name).count(), 1, "{name} in {names:?}");
    }
}

#[test]
fn a_neighbour_is_suggested_to_the_author_and_is_not_in_the_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mode = "return { on_frame = function(game)
        for _, name in ipairs { 'modes.child', 'modes.secret_mod', 'secret_plan' } do
          game.score = game.score + #select(2, pcall(require, name))
        end
        require('secret_plan')
    end }";
    let others = [
        ("secret_plans.lua", ""),
        ("child.lua", "return { extends = 'secret_mod' }"),
        ("home/modes/secret_mode.lua", ""),
    ];
    let mut round = start(folder.path(), &[&[("mine.lua", mode)], &others[..]].concat());
    let error = round.step(&[]).unwrap_err().to_string();
    assert!(error.contains("folder; did you mean 'secret_plans'?"), "{error}");
    let replay = Replay::of(&round).unwrap();
    for private in ["secret_plans", "secret_mode", folder.path().to_str().unwrap()] {
        assert!(!format!("{replay:?}").contains(private), "{private}");
    }
    ReplayCursor::default().run_to(u32::MAX, &replay, &mut replay.start(Printing::On).unwrap()).unwrap();
}

#[test]
fn a_replays_round_has_the_name_that_the_game_had() {
    for (file, name) in [("pack/init.lua", "orchard"), ("home/modes/orchard-1.0.lua", "orchard-1.0")] {
        let folder = tempfile::tempdir().unwrap();
        let replay = Replay::of(&start(folder.path(), &[(file, "return { id = 'orchard' }")])).unwrap();
        assert_eq!([&replay.summary.mode, &replay.start(Printing::On).unwrap().mode().id], [name; 2]);
    }
}
