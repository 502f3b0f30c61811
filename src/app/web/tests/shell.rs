use std::fs;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use crate::app::web::Shell;
use crate::mods::Library;
use crate::round::Player;
use crate::store::SaveFile;

fn shell() -> (Shell, TempDir) {
    let home = TempDir::new().unwrap();
    let mut shell = Shell::new(Library::new(Some(home.path().into())));
    shell.navigator.set_patience(Duration::MAX);
    (shell, home)
}

#[test]
fn a_script_is_tried_as_what_it_is() {
    let (shell, home) = shell();
    let trial = |text: &str| {
        let path = home.path().join("draft.lua");
        fs::write(&path, text).unwrap();
        let setup = shell.trial(path.to_string_lossy().into());
        (setup.mode == "default", setup.kick.is_some(), matches!(setup.players[..], [Player::Bot(_)]))
    };
    assert_eq!(trial("return { extends = 'default' }"), (false, false, false));
    assert_eq!(trial("return {"), (false, false, false));
    assert_eq!(trial("return function() return {} end"), (true, true, false));
    assert_eq!(trial("return { choose = function() end }"), (true, false, true));
}

#[test]
fn a_game_that_is_left_for_another_can_be_continued() {
    let (mut shell, home) = shell();
    shell.hear(&json!({ "is": "try", "path": "default" }).to_string());
    shell.hear(&json!({ "is": "key", "code": "ArrowLeft", "pressed": true }).to_string());
    assert!((0..300).all(|frame| shell.frame(Duration::from_secs(frame) / 50).drawn));
    assert_eq!(SaveFile::idle(home.path(), &Default::default()).len(), 0);
    shell.hear(r#"{"is":"title"}"#);
    assert_eq!(SaveFile::idle(home.path(), &Default::default()).len(), 1);
}

#[test]
fn a_wrong_message_or_request_leaves_the_title_open() {
    let (mut shell, _home) = shell();
    for message in ["", r#"{"is":"key"}"#, r#"{"is":"try","path":"nonesuch"}"#] {
        shell.hear(message);
        assert!(!shell.navigator.finished() && shell.frame(Duration::ZERO).drawn);
    }
}
