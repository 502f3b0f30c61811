use std::fs;
use std::time::Duration;

use crate::app::ui::live::Live;
use crate::mods::{Failure, Library};
use crate::script::describe_mode;

fn describe(library: &Library) -> Result<String, Failure> {
    describe_mode(library, "mine").map(|mode| mode.name)
}

#[test]
fn a_live_value_follows_its_file_and_survives_a_broken_save() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(Some(home.path().into()));
    let write = |source: &str| fs::write(home.path().join("mine.lua"), source).unwrap();
    write("return { name = 'One' }");
    let mut live = Live::load_now(&library, describe).unwrap();
    assert!(!live.files_changed() && !live.poll(Duration::MAX));

    for (source, name, is_broken) in [("return {", "One", true), ("return { name = 'Three' }", "Three", false)] {
        write(source);
        assert_eq!([live.files_changed(), live.files_changed(), live.files_changed()], [false, true, false]);
        live.reload(&library, describe);
        assert!(live.is_loading() && live.poll(Duration::MAX));
        assert_eq!((&*live.value, live.error().is_some()), (name, is_broken));
    }
}

#[test]
fn a_recomputed_value_keeps_its_files_and_misses_no_save_made_meanwhile() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("mine.lua"), "return { name = 'One' }").unwrap();
    let mut live = Live::load_now(&Library::new(Some(home.path().into())), describe).unwrap();
    live.recompute(|| "Outdated".into());
    live.recompute(|| "Latest".into());
    fs::write(home.path().join("mine.lua"), "return { name = 'Three' }").unwrap();
    assert_eq!([live.files_changed(), live.files_changed()], [false, false]);
    assert!(live.poll(Duration::MAX));
    assert_eq!(live.value, "Latest");
    assert_eq!([live.files_changed(), live.files_changed()], [false, true]);
}
