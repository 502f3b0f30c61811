//! The one rule for a mode's name: beside the script, then installed, then shipped.

use super::loading::start;
use crate::replay::Replay;
use crate::round::Printing;

const SHIPPED_WIDTH: i32 = 8;

/// Returns the width of the bottle of the first file's mode, which must be the same in its replay.
fn width(files: &[(&str, &str)]) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    let round = start(folder.path(), files);
    let replayed = Replay::of(&round).unwrap().start(Printing::On).unwrap();
    assert_eq!(replayed.mode().rules, round.mode().rules);
    round.mode().rules.width
}

#[test]
fn a_name_is_looked_for_beside_the_script_then_among_the_installed_then_the_shipped() {
    let beside = ("classic.lua", "return { rules = { width = 5 } }");
    let installed = ("home/modes/classic.lua", "return { rules = { width = 6 } }");
    for source in ["return { extends = 'classic' }", "return { rules = require('modes.classic').rules }"] {
        let mine = ("mine.lua", source);
        assert_eq!(width(&[mine, beside, installed]), 5);
        assert_eq!(width(&[mine, installed]), 6);
        assert_eq!(width(&[mine]), SHIPPED_WIDTH);
    }
}

#[test]
fn a_script_never_finds_itself() {
    let child = "return { extends = 'wide' }";
    for file in ["wide.lua", "home/modes/wide.lua", "home/modes/wide/init.lua"] {
        assert_eq!(width(&[(file, child)]), 12, "{file}");
    }
    let installed = ("home/modes/wide.lua", "return { extends = 'wide', rules = { width = 10 } }");
    assert_eq!(width(&[("mine.lua", child), ("wide.lua", child), installed]), 10);

    let in_a_function = "return { rules = function(options)
        return { width = select(2, pcall(require, 'modes.wide')).name == 'Wide' and 7 or 5 }
    end }";
    assert_eq!(width(&[("wide.lua", in_a_function)]), 7);
}

#[test]
fn a_script_never_finds_a_scenario() {
    let scenarios = ("wide.lua", "scenario('it is wide', function() end)");
    assert_eq!(width(&[("mine.lua", "return { extends = 'wide' }"), scenarios]), 12);
}

#[test]
fn a_shipped_script_finds_only_shipped_modes() {
    let narrow = "return { rules = { width = 5 } }";
    let mine = ("mine.lua", "return { extends = 'sprint' }");
    assert_eq!(width(&[mine, ("default.lua", narrow), ("home/modes/default.lua", narrow)]), SHIPPED_WIDTH);
}
