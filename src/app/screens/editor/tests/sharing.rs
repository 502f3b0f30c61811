use std::fs;

use super::{Maker, TO_LIST, bottle};
use crate::app::input::Event;
use crate::app::navigator::Clipping;
use crate::app::screens::editor::layout::Button;
use crate::store::puzzles::code;

/// Two viruses, which its one capsule clears if it is only dropped.
fn made() -> Maker {
    let mut maker = Maker::at_new_puzzle();
    maker.tap("Left Space+Left");
    maker
}

fn copy(maker: &mut Maker) -> String {
    match maker.tap("Ctrl+C").game.take_clipping() {
        Some(Clipping::Copy(code)) => code,
        other => panic!("{other:?}"),
    }
}

fn paste(maker: &mut Maker, text: &str) {
    assert_eq!(maker.tap("Ctrl+V").game.take_clipping(), Some(Clipping::Paste));
    maker.game.paste(text);
}

#[test]
fn a_code_pasted_on_the_title_is_kept_once_and_plays_at_once() {
    let (code, mut friend) = (copy(&mut made()), Maker::at_title());
    for text in ["nonsense", &code, &code.to_lowercase()] {
        paste(&mut friend, text);
    }
    assert_eq!((friend.names(), friend.bottle()), (vec!["Shared 1".into()], bottle(".. R* R* .. .. .. .. ..")));
    assert!(friend.tap("Enter").game.moving());
    friend.tap("Space");
    (0..700).for_each(|_| friend.game.tick());
    assert!(!friend.game.moving(), "the game has not ended");
}

#[test]
fn a_pasted_code_replaces_nothing() {
    let (code, mut maker) = (copy(&mut made()), Maker::at_new_puzzle());
    paste(maker.tap("Enter"), &code);
    assert_eq!(maker.names(), ["Puzzle 1", "Shared 1"]);
}

#[test]
fn a_mistyped_code_can_be_mended() {
    let (code, mut friend) = (copy(&mut made()), Maker::at_title());
    friend.tap(TO_LIST).tap("Down Down Enter").send(code[..code.len() - 1].chars().map(Event::Type)).tap("Enter");
    assert!(friend.saved().is_empty());
    friend.send(code.chars().last().map(Event::Type)).tap("Enter");
    assert_eq!(code::write(&friend.saved()[0]), code);
}

#[test]
fn puzzles_are_named_ordered_and_deleted_and_a_blank_one_is_not_kept() {
    let mut maker = made();
    paste(maker.press(Button::Name), &format!("\"Zoë\"\n{}", "x".repeat(99)));
    maker.tap("Enter Escape Up Up Up Enter Escape Enter Enter");
    let name = format!("\"Zoë\" {}", "x".repeat(34));
    assert_eq!(maker.names(), [&name, "Puzzle 1"]);
    assert_eq!(maker.press(Button::Earlier).press(Button::Delete).tap("Enter").names(), ["Puzzle 1", &name]);
    assert_eq!(maker.press(Button::Delete).tap("Down Enter").names(), [name]);
}

#[test]
fn closing_the_window_saves() {
    let mut maker = made();
    maker.game.close();
    assert_eq!(maker.bottle().viruses(), 2);
}

#[test]
fn work_that_cannot_be_saved_is_not_left_unasked_and_is_saved_when_it_can_be() {
    let mut maker = made();
    let modes = maker.home.path().join("modes");
    fs::write(&modes, "in the way").unwrap();
    maker.tap("Escape Enter Up Space Escape Enter");
    fs::remove_file(modes).unwrap();
    assert_eq!(maker.tap("Escape").bottle().viruses(), 3);
}

#[test]
fn a_damaged_file_is_set_aside_only_on_request() {
    let mut maker = Maker::at_title();
    let file = maker.pack().file();
    fs::create_dir_all(maker.pack().folder()).unwrap();
    fs::write(&file, "return {").unwrap();
    maker.tap(TO_LIST).tap("Escape");
    assert_eq!(fs::read(&file).unwrap(), b"return {");
    assert_eq!(maker.tap("Enter Enter Enter Enter").names(), ["Puzzle 1"]);
    assert_eq!(fs::read(file.with_added_extension("damaged")).unwrap(), b"return {");
}
