use std::fs;

use super::{EditorUser, TO_LIST, bottle};
use crate::app::input::InputEvent;
use crate::app::navigator::ClipboardRequest;
use crate::app::screens::editor::button::Button;
use crate::render::Surface;
use crate::store::puzzles::code;

/// Two viruses, which its one capsule clears if it is only dropped.
fn made() -> EditorUser {
    let mut user = EditorUser::at_new_puzzle();
    user.tap("Left Space+Left");
    user
}

fn copy(user: &mut EditorUser) -> String {
    match user.tap("Ctrl+C").game.take_clipboard_request() {
        Some(ClipboardRequest::Copy(code)) => code,
        other => panic!("{other:?}"),
    }
}

fn paste(user: &mut EditorUser, text: &str) {
    assert_eq!(user.tap("Ctrl+V").game.take_clipboard_request(), Some(ClipboardRequest::Paste));
    user.game.paste(text);
}

#[test]
fn a_code_pasted_on_the_title_is_kept_once_and_plays_at_once() {
    let code = copy(&mut made());
    let mut friend = EditorUser::at_title();
    for text in ["nonsense", &code, &code.to_lowercase()] {
        paste(&mut friend, text);
    }
    assert_eq!((friend.names(), friend.bottle()), (vec!["Shared 1".into()], bottle(".. R* R* .. .. .. .. ..")));
    assert!(friend.tap("Enter").game.moving());
    friend.tap("Space");
    for _ in 0..700 {
        friend.game.tick();
    }
    assert!(!friend.game.moving(), "the game has not ended");
}

#[test]
fn a_pasted_puzzle_shows_no_solution_and_changes_only_once_the_editor_is_chosen() {
    let code = copy(&mut made());
    let mut friend = EditorUser::at_title();
    paste(&mut friend, &code);
    let mentions_solving = |user: &EditorUser| {
        let mut surface = Surface::new();
        user.game.draw(&mut surface);
        surface.texts().any(|(text, _)| text.contains("solved") || text.contains("solution"))
    };
    for x in (330..640).step_by(8) {
        friend.send([InputEvent::Click(x, 300), InputEvent::MouseUp]);
    }
    assert_eq!(code::write(&friend.saved()[0]), code);
    assert!(!mentions_solving(&friend));
    friend.tap("Down Enter Up Enter");
    assert!(mentions_solving(&friend));
    assert_eq!((friend.names(), friend.bottle().viruses()), (vec!["Shared 1".into()], 3));
}

#[test]
fn the_code_for_a_link_follows_each_edit() {
    let mut user = made();
    let copied = copy(&mut user);
    assert_eq!(user.game.puzzle_code().as_ref(), Some(&copied));
    let edited = user.tap("Up Enter").game.puzzle_code().unwrap();
    assert!(edited != copied && edited == code::write(&user.saved()[0]));
    assert_eq!(user.tap("Escape").game.puzzle_code(), None);
}

#[test]
fn a_pasted_code_replaces_nothing() {
    let code = copy(&mut made());
    let mut user = EditorUser::at_new_puzzle();
    paste(user.tap("Enter"), &code);
    assert_eq!(user.names(), ["Puzzle 1", "Shared 1"]);
}

#[test]
fn a_mistyped_code_can_be_corrected() {
    let code = copy(&mut made());
    let mut friend = EditorUser::at_title();
    friend.tap(TO_LIST).tap("Down Down Enter").send(code[..code.len() - 1].chars().map(InputEvent::Type)).tap("Enter");
    assert!(friend.saved().is_empty());
    friend.send(code.chars().last().map(InputEvent::Type)).tap("Enter");
    assert_eq!(code::write(&friend.saved()[0]), code);
}

#[test]
fn puzzles_are_named_ordered_and_deleted_and_a_blank_one_is_not_kept() {
    let mut user = made();
    paste(user.press(Button::Name), &format!("\"Zoë\"\n{}", "x".repeat(99)));
    user.tap("Enter Escape Up Up Up Enter Escape Enter Enter");
    let name = format!("\"Zoë\" {}", "x".repeat(34));
    assert_eq!(user.names(), [&name, "Puzzle 1"]);
    assert_eq!(user.press(Button::Earlier).press(Button::Delete).tap("Enter").names(), ["Puzzle 1", &name]);
    assert_eq!(user.press(Button::Delete).tap("Down Enter").names(), [name]);
}

#[test]
fn closing_the_window_saves() {
    let mut user = made();
    user.game.close();
    assert_eq!(user.bottle().viruses(), 2);
}

#[test]
fn leaving_an_unsaved_puzzle_asks_first_and_the_save_is_retried() {
    let mut user = made();
    let modes = user.home.path().join("modes");
    fs::write(&modes, "in the way").unwrap();
    user.tap("Escape Enter Up Space Escape Enter");
    fs::remove_file(modes).unwrap();
    assert_eq!(user.tap("Escape").bottle().viruses(), 3);
}

#[test]
fn a_damaged_file_is_set_aside_only_on_request() {
    let mut user = EditorUser::at_title();
    let file = user.pack().file();
    fs::create_dir_all(user.pack().folder()).unwrap();
    fs::write(&file, "return {").unwrap();
    user.tap(TO_LIST).tap("Escape");
    assert_eq!(fs::read(&file).unwrap(), b"return {");
    assert_eq!(user.tap("Enter Enter Enter Enter").names(), ["Puzzle 1"]);
    assert_eq!(fs::read(file.with_added_extension("damaged")).unwrap(), b"return {");
}
