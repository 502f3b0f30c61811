use std::fs;

use tempfile::TempDir;

use super::{SPELLINGS, assert_refused, contents, text};
use crate::mods::pack::{MAX_FILES, Pack, SIZE_LIMIT};

/// A pack at `gems`, in which each file holds its own name.
fn folder(files: &[&str]) -> (TempDir, Pack) {
    let place = tempfile::tempdir().unwrap();
    let root = place.path().join("gems");
    for file in files.iter().chain(&["init.lua"]) {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), file).unwrap();
    }
    (place, Pack::at(&root).unwrap())
}

fn list(pack: &Pack) -> std::io::Result<Vec<String>> {
    pack.open()?.list()
}

#[test]
fn litter_is_no_part_of_a_pack() {
    let (_place, pack) = folder(&["art/a.png", "art/.DS_Store", "art/Thumbs.db", ".git/HEAD", "__MACOSX/a"]);
    assert_eq!(list(&pack).unwrap(), ["art/a.png", "init.lua"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_is_found_in_any_spelling_and_the_exact_one_wins() {
    let (_place, pack) = folder(&SPELLINGS.map(|(_, stored)| stored));
    for (asked, stored) in &SPELLINGS {
        assert_eq!(text(&pack, asked), *stored);
    }
}

#[test]
#[cfg(unix)]
fn a_link_may_lead_only_to_the_packs_own_files() {
    let linked = |target: &str| {
        let (place, pack) = folder(&["../outside/a.png", "art/a.png"]);
        std::os::unix::fs::symlink(target, place.path().join("gems/link")).unwrap();
        (place, pack)
    };
    let (_place, pack) = linked("art");
    assert_eq!(contents(&pack).unwrap()[2], ("link/a.png".into(), "art/a.png".into()));
    for (target, file) in [("../outside", "link/a.png"), ("../outside/a.png", "link")] {
        let (_place, pack) = linked(target);
        assert_refused(list(&pack), "'link' leads outside the pack");
        assert_refused(pack.open().unwrap().read(file, 99), "leads outside the pack");
    }
    assert_refused(list(&linked("gone").1), "'link' is a link that leads nowhere");
    assert_refused(list(&linked(".").1), "'link' is a link to a folder that it is in");
}

#[test]
fn each_limit_is_named() {
    let (place, pack) = folder(&[]);
    let file = |name: &str| fs::File::create(place.path().join("gems").join(name)).unwrap();
    let room = SIZE_LIMIT - "init.lua".len() as u64;
    file("large").set_len(room + 1).unwrap();
    assert_refused(list(&pack), "over the limit of 64 MiB");
    file("large").set_len(room).unwrap();
    for number in 2..MAX_FILES {
        drop(file(&number.to_string()));
    }
    assert_eq!(list(&pack).unwrap().len(), MAX_FILES);
    file("one more");
    assert_refused(list(&pack), "over the limit of 4096 files");
}
