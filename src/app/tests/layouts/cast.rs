//! Portraits and dialogue, in the modes that have them.

use std::fs;

use super::LayoutCheck;
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::navigator::Navigator;
use crate::app::tests::tap;
use crate::engine::Dialogue;
use crate::mods::Library;
use crate::render::Surface;
use crate::script::{Player, Setup};

fn wait(navigator: &mut Navigator, frames: u32) {
    for _ in 0..frames {
        navigator.tick();
    }
}

fn start(setup: Setup) -> Navigator {
    start_with(Library::new(None), setup)
}

fn start_with(library: Library, setup: Setup) -> Navigator {
    let mut navigator = Navigator::new(library, Launch::Play(setup, None)).unwrap();
    navigator.poll();
    navigator
}

fn start_stage(mode: &str, stage: usize) -> Navigator {
    start(Setup { stage: Some(stage), ..Setup::new(mode, 1) })
}

fn dialogue(navigator: &mut Navigator) -> Option<Dialogue> {
    navigator.games()[0].0.game(0).display.dialogue.clone()
}

fn press(navigator: &mut Navigator, key: &'static str) {
    tap(navigator, &[key]);
    wait(navigator, 3);
}

/// Clicks the text that starts with `label`.
fn click_on(navigator: &mut Navigator, label: &str) {
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    let (_, area) = surface.texts().find(|(text, _)| text.starts_with(label)).expect(label);
    navigator.handle(InputEvent::Click(area.x, area.y));
    wait(navigator, 3);
}

#[test]
fn a_click_brings_the_next_line_and_skip_starts_the_game() {
    let mut navigator = start_stage("campaign", 1);
    wait(&mut navigator, 900);
    assert!(dialogue(&mut navigator).unwrap().text.starts_with("Nine o'clock"));
    click_on(&mut navigator, "Nine o'clock");
    assert_eq!(dialogue(&mut navigator).unwrap().name.as_deref(), Some("Dozy"));
    click_on(&mut navigator, "Skip");
    assert_eq!(dialogue(&mut navigator), None);
}

#[test]
fn the_campaign_fits() {
    let mut layouts = LayoutCheck::default();
    let home = tempfile::tempdir().unwrap();
    let progress = r#"{"version": 1, "saved": {"mild": {"mole": 1, "toad": 1, "skeleton": 1}}}"#;
    fs::create_dir(home.path().join("saved")).unwrap();
    fs::write(home.path().join("saved/shipped-campaign.json"), progress).unwrap();
    // These stages have the longest names, another size of bottle, and the most figures.
    for stage in [1, 4, 5, 8] {
        let setup = Setup { stage: Some(stage), ..Setup::new("campaign", 1) };
        let mut navigator = start_with(Library::new(Some(home.path().into())), setup);
        for line in 1..=3 {
            wait(&mut navigator, 100);
            layouts.check(&format!("campaign_{stage}_line_{line}"), &mut navigator);
            press(&mut navigator, if line < 3 { "Enter" } else { "Space" });
        }
        wait(&mut navigator, 200);
        assert_eq!(dialogue(&mut navigator), None);
        layouts.check(&format!("campaign_{stage}_play"), &mut navigator);
    }
}

#[test]
fn the_fullest_scenes_fit() {
    let folder = tempfile::tempdir().unwrap();
    let mut layouts = LayoutCheck::default();
    for (actors, stars) in [(2, 3), (11, 0)] {
        let script = format!(
            r#"
            local characters = require("lib.characters")
            local scene = {{ title = "Midnight - The Glasshouse", actors = {{}}, stars = {{}}, next = "cw", skip = "hard_drop" }}
            for number = 1, {actors} do
              scene.actors[number] = {{ picture = "portrait_" .. characters.IDS[number], frame = 7 }}
            end
            for number = 1, {stars} do
              scene.stars[number] = {{ text = "Make a chain", earned = number < 3 }}
            end
            return {{
              extends = "default",
              assets = characters.assets(),
              setup = function(game)
                game:halt()
                game:say {{ name = "Mr. Humerus", text = ("Some words. "):rep(17):sub(1, 200), scene = scene }}
              end,
            }}"#
        );
        let path = folder.path().join(format!("scene_{actors}.lua"));
        fs::write(&path, script).unwrap();
        let mut navigator = start(Setup::new(path.to_str().unwrap(), 1));
        wait(&mut navigator, 200);
        assert_eq!(dialogue(&mut navigator).unwrap().scene.unwrap().actors.len(), actors);
        layouts.check(&format!("scene_of_{actors}"), &mut navigator);
    }
}

#[test]
fn the_lessons_and_the_daily_fit() {
    let mut layouts = LayoutCheck::default();
    for stage in 1..=7 {
        let mut navigator = start_stage("lessons", stage);
        wait(&mut navigator, 200);
        assert!(dialogue(&mut navigator).is_some());
        layouts.check(&format!("lesson_{stage}"), &mut navigator);
    }
    let mut navigator = start_stage("daily", 1);
    wait(&mut navigator, 200);
    layouts.check("daily", &mut navigator);
}

#[test]
fn versus_fits_with_portraits() {
    let mut layouts = LayoutCheck::default();
    for seats in 2..=4 {
        let mut setup = Setup::new("versus", 1);
        setup.players = vec![Player::Bot("easy".into()); seats];
        setup.players[0] = Player::Human;
        setup.settings.push("place=cellar".parse().unwrap());
        let mut navigator = start(setup);
        wait(&mut navigator, 200);
        assert!(navigator.games()[0].0.game(seats - 1).display.portrait.is_some());
        layouts.check(&format!("versus_cast_{seats}"), &mut navigator);
        // The pile reaches the neck, and the portrait gets a speech bubble.
        for _ in 0..100 {
            if navigator.games()[0].0.game(0).display.portrait.as_ref().unwrap().text.is_some() {
                break;
            }
            press(&mut navigator, "Space");
            wait(&mut navigator, 20);
        }
        layouts.check(&format!("versus_cast_{seats}_worried"), &mut navigator);
    }
}
