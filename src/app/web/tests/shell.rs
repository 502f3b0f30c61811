use std::fs;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use crate::app::ui::Route;
use crate::app::web::PageShell;
use crate::app::web::tab::Tab;
use crate::mods::Library;
use crate::script::Player;
use crate::store::{Claims, Statistics};

fn shell() -> (PageShell, TempDir) {
    let home = TempDir::new().unwrap();
    let mut shell = PageShell::new(Library::new(Some(home.path().into())), Claims::without_locks());
    shell.navigator.set_time_budget(Duration::MAX);
    (shell, home)
}

#[test]
fn a_tried_script_runs_as_a_mode_bot_or_kick_policy_by_its_kind() {
    let (shell, home) = shell();
    let trial_setup = |text: &str| {
        let path = home.path().join("draft.lua");
        fs::write(&path, text).unwrap();
        let setup =
            shell.trial_setup(serde_json::from_value(json!({ "path": path.to_string_lossy() })).unwrap()).unwrap();
        (setup.mode == "default", setup.kick.is_some(), matches!(setup.players[..], [Player::Bot(_)]))
    };
    assert_eq!(trial_setup("return { extends = 'default' }"), (false, false, false));
    assert_eq!(trial_setup("return {"), (false, false, false));
    assert_eq!(trial_setup("return function() return {} end"), (true, true, false));
    assert_eq!(trial_setup("return { choose = function() end }"), (true, false, true));
}

/// Plays for six seconds, as a tab that is then hidden. Returns the tab's claims.
fn play_and_hide(tab: &mut Tab) -> Vec<String> {
    tab.receive(&json!({ "is": "try", "path": "default" }).to_string());
    tab.receive(&json!({ "is": "key", "code": "ArrowLeft", "pressed": true }).to_string());
    assert!((0..300).all(|frame| tab.shell().frame(Duration::from_secs(frame) / 50).drawn));
    tab.receive(r#"{"is":"interrupt"}"#)
}

#[test]
fn a_game_is_offered_to_another_tab_only_once_it_is_left() {
    let home = TempDir::new().unwrap();
    let library = Library::new(Some(home.path().into()));
    let mut first = Tab::new(library.clone());
    let claims = play_and_hide(&mut first);
    assert_eq!(claims.len(), 1);

    let mut second = Tab::new(library);
    let is_offered = |tab: &mut Tab| tab.shell().navigator.context().saves.latest().is_some();
    second.receive(&json!({ "is": "held_elsewhere", "names": claims }).to_string());
    assert!(!is_offered(&mut second));
    assert_eq!(Statistics::file(home.path()).read(&|_| ()).games, 0);

    let claims = first.receive(r#"{"is":"title"}"#);
    second.receive(&json!({ "is": "held_elsewhere", "names": claims }).to_string());
    assert!(is_offered(&mut first) && is_offered(&mut second));
}

#[test]
fn a_wrong_message_or_request_leaves_the_title_open() {
    let (mut shell, _home) = shell();
    for message in ["", r#"{"is":"key"}"#, r#"{"is":"try","path":"nonesuch"}"#] {
        shell.receive(message);
        assert!(!shell.navigator.finished() && shell.frame(Duration::ZERO).drawn);
    }
}

#[test]
fn the_picture_follows_the_display_also_after_a_new_launch() {
    let (mut shell, _home) = shell();
    shell.receive(r#"{"is":"display","width":390,"height":720,"touch":true}"#);
    shell.receive(r#"{"is":"title"}"#);
    shell.navigator.open(Route::Settings);
    let report = shell.frame(Duration::ZERO);
    assert_eq!((report.width, report.height, shell.rgba.len()), (240, 443, 4 * 240 * 443));
}

#[test]
fn a_tab_that_starts_a_pack_alone_lists_no_other_mode() {
    let home = TempDir::new().unwrap();
    let pack = home.path().join("gems");
    fs::create_dir(&pack).unwrap();
    fs::write(pack.join("init.lua"), "return { id = 'garden', name = 'Gem Garden' }").unwrap();
    let mut tab = Tab::new(Library::new(Some(home.path().join("home"))));
    let identity = tab.start_alone(&pack);
    assert_eq!((&*identity.id, &*identity.name), ("garden", "Gem Garden"));
    assert_eq!(tab.shell().library.list(crate::mods::Kind::Mode).len(), 1);
}
