use std::fs;

use crate::app::ui::mode_index::{ModeSummary, known, scan};
use crate::mods::steps::finish;
use crate::mods::{Kind, Library};
use crate::script::Category;

#[test]
fn a_scan_learns_what_modes_are_by_loading_them() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(Some(home.path().into()));
    let write = |file: &str, text: &str| fs::write(home.path().join(file), text).unwrap();
    let own = |wanted: fn(&ModeSummary) -> bool| {
        let modes = finish(scan(&library)).into_iter().filter(|(entry, mode)| entry.path.is_some() && wanted(mode));
        Vec::from_iter(modes.map(|(entry, _)| entry.name))
    };
    fs::create_dir(home.path().join("parts")).unwrap();
    write("parts/table.lua", "return { mixin = true }");
    write("indirect.lua", "return require('parts.table')");
    write("quiet.lua", "return { skin = { music = 'calm' } }");
    write("riddle.lua", "-- No mixin, and no skin.\nreturn { category = 'puzzle' }");
    write("broken.lua", "return { mixin = true, category = 'chess' }");
    assert!(library.list(Kind::Mode).iter().all(|entry| known(entry).is_some() == entry.path.is_none()));
    assert_eq!(own(|mode| mode.is_offered_as_mixin), ["indirect"]);
    assert_eq!(own(|mode| mode.is_skin), ["quiet"]);
    assert_eq!(own(|mode| mode.category == Category::Puzzle), ["riddle"]);

    write("parts/table.lua", "return {}");
    assert!(own(|mode| mode.is_offered_as_mixin).is_empty());
}

#[test]
fn the_shipped_modes_have_their_categories() {
    let of = |category| {
        let entries = Library::default().list(Kind::Mode).into_iter();
        Vec::from_iter(entries.filter(|entry| known(entry).unwrap().category == category).map(|entry| entry.name))
    };
    assert_eq!(of(Category::Puzzle), ["puzzle", "slide", "swirl", "twist"]);
    assert_eq!(of(Category::Versus), ["campaign", "clusters", "versus"]);
}
