//! A mod that draws beyond its bottle, on a phone: its game, its menus and its replay.

use std::fs;

use tempfile::TempDir;

use super::LayoutCheck;
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::tests::{click, picture, shows, tap};
use crate::mods::Library;
use crate::render::PictureFormat;
use crate::script::{Player, Setup};

/// Draws a line on the glass, and at the end covers both sides of the bottle.
const MODE: &str = r##"return { extends = "default", rules = { ready_delay = 0, max_players = 2 },
  on_frame = function(game) if game.frame == 100 then game:win() end end,
  draw = function(game, canvas)
    canvas:rect(0.4, 3, 0.2, 12, "#ff00ff")
    if game.frame >= 99 then canvas:rect(10, 1, 20, 16, "#ff00ff") canvas:rect(-20, 1, 20, 16, "#ff00ff") end
  end }"##;

fn wait(navigator: &mut Navigator, frames: u32) {
    for _ in 0..frames {
        navigator.tick();
    }
}

#[test]
fn the_menus_fit_a_phone_and_a_window_keeps_the_standard_picture() {
    let mut layouts = LayoutCheck::default();
    for seats in 1..=2 {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("beside.lua"), MODE).unwrap();
        let setup = Setup { players: vec![Player::Human; seats], ..Setup::new("beside", 1) };
        let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Play(setup, None)).unwrap();
        wait(&mut navigator, 10);
        layouts.check_with_margin(&format!("beside_{seats}_play"), &mut navigator);
        tap(&mut navigator, &["Escape"]);
        layouts.check_on_phones(&format!("beside_{seats}_pause"), &mut navigator);
        tap(&mut navigator, &["Escape"]);
        wait(&mut navigator, 300);
        layouts.check_on_phones(&format!("beside_{seats}_results"), &mut navigator);

        navigator.set_large_text(true);
        assert_eq!(navigator.context().format, PictureFormat::STANDARD);
        assert!(seats > 1 || picture(&mut navigator).contains(&0xff00ff));
        click(&mut navigator, "Watch replay");
        wait(&mut navigator, 10);
        layouts.check_with_margin(&format!("beside_{seats}_replay"), &mut navigator);
        tap(&mut navigator, &["Tab"]);
        assert!(shows(&navigator, "This replay"));
        layouts.check_on_phones(&format!("beside_{seats}_replay_menu"), &mut navigator);
    }
}
