//! A pack that runs as a game of its own.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::layouts::LayoutCheck;
use super::quest::{press, resume, wait};
use super::{click, open_from_title, shows, tap};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::own_game::GameIdentity;
use crate::mods::{Library, Pack};
use crate::render::icon;

const GEMS: &str = r#"return { name = "Gem Garden", description = "Grow gems in rows.", FIELDS
  assets = { icon = "icon.png" }, actions = { win = "1" }, help = "Water them daily.",
  on_action = function(game) game.score = 77 game:win() end }"#;

fn zipped(folder: &TempDir, fields: &str) -> PathBuf {
    let pack = folder.path().join("gems");
    fs::create_dir_all(&pack).unwrap();
    fs::write(pack.join("init.lua"), GEMS.replace("FIELDS", fields)).unwrap();
    fs::write(pack.join("icon.png"), include_bytes!("../../../assets/web/icon-192.png")).unwrap();
    let zip = folder.path().join("game.zip");
    fs::write(&zip, Pack::at(&pack).unwrap().zip(&["init.lua".into(), "icon.png".into()]).unwrap().bytes).unwrap();
    zip
}

fn start(folder: &TempDir, pack: &Path) -> Navigator {
    Navigator::new(Library::new(Some(folder.path().join("home"))).with_own_game(pack.into()), Launch::Title).unwrap()
}

#[test]
fn the_game_goes_by_its_id_or_its_top_folder_and_has_its_own_name_and_icon() {
    let folder = TempDir::new().unwrap();
    for (fields, id) in [("", "gems"), ("id = 'garden',", "garden")] {
        let identity = GameIdentity::of(&zipped(&folder, fields));
        assert_eq!((&*identity.id, &*identity.name), (id, "Gem Garden"));
        assert!(identity.icon.len() == icon::rgba().len() && identity.icon != icon::rgba());
    }
}

#[test]
fn the_title_plays_continues_and_ranks_only_that_game() {
    let folder = TempDir::new().unwrap();
    let pack = zipped(&folder, "");
    let mut navigator = start(&folder, &pack);
    LayoutCheck::default().check("own_game_title", &mut navigator);
    assert!(shows(&navigator, "Gem Garden") && shows(&navigator, "Grow gems") && !shows(&navigator, "Campaign"));
    click(&mut navigator, "More");
    assert!(shows(&navigator, "Replays") && !shows(&navigator, "Modes") && !shows(&navigator, "editor"));
    click(&mut navigator, "Help");
    assert!(shows(&navigator, "Water them daily."));
    tap(&mut navigator, &["Escape", "Escape"]);
    click(&mut navigator, "Play");
    wait(&mut navigator, 700);
    navigator.close();

    let mut navigator = start(&folder, &pack);
    assert!(shows(&navigator, "Gem Garden · 0:11"), "the game is not marked as the player's own");
    LayoutCheck::default().check("own_game_continue", &mut navigator);
    resume(&mut navigator);
    press(&mut navigator, &["1"]);
    navigator.close();

    let mut navigator = start(&folder, &pack);
    open_from_title(&mut navigator, "Scores");
    assert!(shows(&navigator, "77") && shows(&navigator, "Gem Garden") && !shows(&navigator, "(yours)"));
}

#[test]
fn play_opens_the_stages_and_no_other_mode_can_be_added() {
    let folder = TempDir::new().unwrap();
    let pack = zipped(&folder, "stages = function() return { { name = 'Spring' }, { name = 'Autumn' } } end,");
    let mut navigator = start(&folder, &pack);
    navigator.drop_file(&pack);
    assert!(shows(&navigator, "Only a replay or a backup") && !folder.path().join("home/modes").exists());
    tap(&mut navigator, &["Enter"]);
    assert!(shows(&navigator, "Autumn"));
}

#[test]
fn a_pack_that_does_not_load_still_has_a_title_and_play_shows_why() {
    let folder = TempDir::new().unwrap();
    let mut navigator = start(&folder, &zipped(&folder, "colour = 1,"));
    assert!(shows(&navigator, "cannot be loaded"));
    tap(&mut navigator, &["Enter"]);
    assert!(shows(&navigator, "colour"));
}

#[test]
fn a_game_goes_on_with_its_art_and_restarts_after_its_folder_has_moved() {
    let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let pack = zipped(&folder, "");
    let mut navigator = start(&folder, &pack);
    tap(&mut navigator, &["Enter"]);
    wait(&mut navigator, 700);
    navigator.close();
    let moved = elsewhere.path().join("game.zip");
    fs::rename(pack, &moved).unwrap();

    let mut navigator = start(&folder, &moved);
    resume(&mut navigator);
    assert!(navigator.games()[0].0.frame() >= 700 && !shows(&navigator, "icon.png"));
    tap(&mut navigator, &["F5"]);
    wait(&mut navigator, 5);
    assert!(navigator.games()[0].0.frame() < 10);
}
