//! From the results to a bad move, and on to trying it again; and what else a replay offers.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{picture, shows, tap};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::replay::Replay;
use crate::script::Setup;
use crate::store::ReplayFolder;

/// One move to the left wins. The second capsule ends the game, and the bottle's first cell says how it stands.
const NEAR: &str = r##"return {
  extends = "default", options = { levels = 1 }, rules = { gravity = 0, ready_delay = 0, spawn_y = 2 },
  setup = function(game) game:super() game.bottle = "R* R* .. .. .. .. .. .." end,
  spawn = function() return "RR" end,
  on_capsule = function(game) game.score = game.capsules if game.capsules == 2 and game.bottle:get(3, 16) == ".." then game:lose() end end,
  draw = function(game, canvas) canvas:rect(1, 1, 1, 1, ({ playing = "#ff00ff", won = "#00ffff", lost = "#123456" })[game.status]) end,
}"##;
const PLAYING: u32 = 0xff00ff;
const WON: u32 = 0x00ffff;
const LOST: u32 = 0x123456;

fn count(game: &mut Navigator, color: u32) -> usize {
    picture(game).into_iter().filter(|&pixel| pixel == color).count()
}

fn press(game: &mut Navigator, keys: &[&'static str]) {
    for key in keys {
        tap(game, &[key]);
        for _ in 0..300 {
            game.tick();
        }
    }
}

fn lost_game() -> (TempDir, Navigator) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("near.lua"), NEAR).unwrap();
    let library = Library::new(Some(home.path().into()));
    let mut game = Navigator::new(library, Launch::Play(Setup::new("near", 1), None)).unwrap();
    press(&mut game, &["Space"]);
    assert!(count(&mut game, LOST) > 0);
    (home, game)
}

fn replays(home: &Path) -> Vec<Replay> {
    ReplayFolder::recent(home).files().iter().map(|file| Replay::read(file).unwrap()).collect()
}

#[test]
fn the_worst_move_is_shown_tried_undone_and_leaves_no_trace() {
    let (home, mut game) = lost_game();
    press(&mut game, &["1"]);
    assert!(shows(&game, "The better move clears") && shows(&game, "In all, hesitating took"));
    press(&mut game, &["R"]);
    assert!(count(&mut game, PLAYING) > 0);
    assert!(shows(&game, "The better move clears the last viruses, and this move does not."));
    press(&mut game, &["C"]);
    assert!(game.screen_name().ends_with("MistakeScreen"));
    press(&mut game, &["Escape", "Escape", "Enter", "Space"]);
    assert!(count(&mut game, LOST) > 0 && shows(&game, "The better move clears the last viruses"));
    press(&mut game, &["U"]);
    assert!(count(&mut game, PLAYING) > 0);
    press(&mut game, &["Left", "Space"]);
    assert!(count(&mut game, WON) > 0 && shows(&game, "As good as the expert's move."));
    press(&mut game, &["Escape"]);
    assert!(game.screen_name().ends_with("MistakeScreen"));
    game.close();
    assert_eq!(Vec::from_iter(replays(home.path()).iter().map(|it| it.summary.seats[0].status.clone())), ["lost"]);
}

#[test]
fn a_replay_is_kept_once_and_saved_as_a_gif() {
    let (home, mut game) = lost_game();
    press(&mut game, &["1", "R", "K", "K", "G"]);
    let kept = replays(home.path());
    assert!(kept.len() == 2 && kept[0] == kept[1]);
    let gif = fs::read_dir(home.path().join("gifs")).unwrap().next().unwrap().unwrap().path();
    assert!(gif::Decoder::new(fs::File::open(gif).unwrap()).unwrap().into_iter().map(Result::unwrap).count() > 1);
}

#[test]
fn a_race_shows_the_old_game_beside_the_new_and_is_kept_as_one_seat() {
    let (home, mut game) = lost_game();
    press(&mut game, &["1", "R", "R"]);
    assert!(count(&mut game, PLAYING) > 0 && count(&mut game, LOST) > 0);
    press(&mut game, &["Left", "Space"]);
    assert!(count(&mut game, WON) > 0);
    let latest = replays(home.path()).remove(0).summary;
    assert_eq!((latest.seed, latest.seats.len(), &*latest.seats[0].status), (1, 1, "won"));
}
