//! A pack as a player uses it: dropped, played stage by stage, replaced, removed, and chosen as a skin.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{picture, tap};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::replay::{Replay, ReplayCursor};
use crate::round::Printing;
use crate::script::{Player, Setup};
use crate::store::{ReplayFolder, SavedFile};

const MAGENTA: u32 = 0xff00ff;
const CYAN: u32 = 0x00ffff;

const GEMS: &str = r#"return {
  name = "Gems", version = "1", extends = "default", rules = { gravity = 0, ready_delay = 0 },
  options = { levels = 1 }, assets = { gem = "gem.png" }, skin = { R = "gem" },
  stages = function(saved) return { { name = "A", stars = saved[1] }, { name = "B", locked = not saved[1] } } end,
  setup = function(game) game.bottle = ".. R* R* .. .. .. .. .." end,
  spawn = function() return "RR" end,
  on_clear = function(game) game.saved[game.stage or 0] = 2 game.saved.day = game.today end,
}"#;

fn paint(path: &Path, color: u32) {
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&color.to_be_bytes()[1..]).unwrap();
}

fn pack(folder: &Path, init: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("init.lua"), init).unwrap();
    paint(&folder.join("gem.png"), MAGENTA);
}

fn launch(home: &Path, launch: Launch) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), launch).unwrap()
}

fn count(navigator: &mut Navigator, color: u32) -> usize {
    picture(navigator).into_iter().filter(|&pixel| pixel == color).count()
}

fn win(navigator: &mut Navigator) {
    tap(navigator, &["Space"]);
    for _ in 0..120 {
        navigator.tick();
    }
}

fn stored(home: &Path) -> serde_json::Value {
    serde_json::to_value(SavedFile::of(home, "gems").read(&|warning| panic!("{warning}"))).unwrap()
}

#[test]
fn a_dropped_pack_is_played_stage_by_stage_and_keeps_its_progress_when_replaced_or_removed() {
    let home = TempDir::new().unwrap();
    let downloads = TempDir::new().unwrap();
    let home = home.path();
    let gems = downloads.path().join("gems");
    pack(&gems, GEMS);
    let mut navigator = launch(home, Launch::Title);
    navigator.drop_file(&gems);
    tap(&mut navigator, &["Enter", "Down", "Enter"]);
    assert!(!navigator.moving(), "the second stage is locked");
    tap(&mut navigator, &["Up", "Enter"]);
    win(&mut navigator);
    tap(&mut navigator, &["Enter"]);
    win(&mut navigator);
    let progress = stored(home);
    assert_eq!((&progress["[1]"], &progress["[2]"]), (&2.into(), &2.into()));
    assert!(progress["day"].as_str().unwrap() > "2025");

    let replays = Vec::from_iter(ReplayFolder::recent(home).files().iter().map(|path| Replay::read(path).unwrap()));
    let second = replays.iter().find(|replay| replay.summary.stage == Some(2)).unwrap();
    assert_eq!(serde_json::to_value(second.setup().saved).unwrap()["[1]"], 2);
    ReplayCursor::default().run_to(u32::MAX, second, &mut second.start(Printing::On).unwrap()).unwrap();

    let installed = || fs::read(home.join("modes/gems.zip")).ok();
    let first = installed();
    pack(&gems, &GEMS.replace(r#""1""#, r#""2""#));
    navigator.drop_file(&gems);
    tap(&mut navigator, &["Enter"]);
    assert_eq!(installed(), first);
    navigator.drop_file(&gems);
    tap(&mut navigator, &["Down", "Enter"]);
    assert!(installed().is_some() && installed() != first);
    tap(&mut navigator, &["Delete", "Down", "Enter"]);
    assert_eq!((installed(), stored(home)), (None, progress));
}

#[test]
fn only_a_persons_game_obeys_stage_locks_and_saves_progress() {
    let home = TempDir::new().unwrap();
    pack(&home.path().join("modes/gems"), GEMS);
    let second = Setup { stage: Some(2), ..Setup::new("gems", 1) };
    let refused = Navigator::new(Library::new(Some(home.path().into())), Launch::Play(second.clone(), None));
    assert_eq!(refused.err().unwrap(), "stage 2 is locked");
    let mut navigator =
        launch(home.path(), Launch::Play(Setup { players: vec![Player::Bot("hard".into())], ..second }, None));
    for _ in 0..2000 {
        navigator.tick();
    }
    assert!(!navigator.moving() && !home.path().join("saved").exists());
}

#[test]
fn saving_an_asset_reloads_it_and_restarts_nothing() {
    let home = TempDir::new().unwrap();
    pack(&home.path().join("modes/gems"), GEMS);
    let mut navigator = launch(home.path(), Launch::Play(Setup::new("gems", 1), None));
    tap(&mut navigator, &["Right"]);
    for _ in 0..5 {
        navigator.tick();
    }
    let before = picture(&mut navigator);
    assert_eq!(count(&mut navigator, MAGENTA), 4 * 16 * 16, "the capsule and the preview");
    paint(&home.path().join("modes/gems/gem.png"), CYAN);
    fs::File::options().append(true).open(home.path().join("modes/gems/gem.png")).unwrap().set_len(999).unwrap();
    crate::app::ui::tests::until(|| navigator.poll().then_some(()));
    let places = |picture: &[u32], color| Vec::from_iter(picture.iter().map(|&pixel| pixel == color));
    assert!(places(&picture(&mut navigator), CYAN) == places(&before, MAGENTA));
}

#[test]
fn a_skin_is_chosen_in_settings_for_every_mode() {
    let home = TempDir::new().unwrap();
    pack(&home.path().join("modes/gems"), GEMS);
    pack(&home.path().join("modes/pink"), "return { assets = { gem = 'gem.png' }, skin = { ['R*'] = 'gem' } }");
    let play = || launch(home.path(), Launch::Play(Setup::new("sprint", 1), None));
    let mut navigator = play();
    assert_eq!(count(&mut navigator, MAGENTA), 0);
    tap(&mut navigator, &["Escape", "Down", "Down", "Enter"]);
    tap(&mut navigator, &vec!["Down"; crate::app::screens::settings_row("Skin")]);
    tap(&mut navigator, &["Right"]);
    assert_eq!(navigator.settings().skin, "pink");
    tap(&mut navigator, &["Escape", "Escape"]);
    assert!(count(&mut navigator, MAGENTA) > 0 && count(&mut play(), MAGENTA) > 0);
}
