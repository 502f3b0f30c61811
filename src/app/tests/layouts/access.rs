//! A game in one of the default mode's places, with a colour-blind palette and the outline of Point to place.

use std::fs;

use tempfile::TempDir;

use super::LayoutCheck;
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::tests::quest::{launch, wait};
use crate::render::SCREEN;
use crate::script::Setup;

#[test]
fn a_game_with_the_accessibility_settings_fits() {
    let home = TempDir::new().unwrap();
    let settings = "[handling]\npoint_to_place = true\n[display]\npalette = 'deuteranopia'";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let setup = Setup { settings: vec!["level=10".parse().unwrap()], ..Setup::new("default", 1) };
    let mut navigator = launch(home.path(), Launch::Play(setup, None));
    wait(&mut navigator, 60);
    navigator.handle(InputEvent::Point(Some((SCREEN.center_x() + 40, SCREEN.center_y()))));
    LayoutCheck::default().check("accessible_game", &mut navigator);
}
