//! The screens that are only menus.

use super::{LayoutCheck, UPRIGHT_PHONE};
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::navigator::{ClipboardRequest, Navigator};
use crate::app::screens::settings_row;
use crate::app::tests::tap;
use crate::app::ui::entry::TextEntry;
use crate::app::ui::overlays::{Question, TextPrompt};
use crate::app::ui::{ReturnTo, Route};
use crate::mods::Library;
use crate::render::Surface;

#[test]
fn the_settings_fit() {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Settings);
    let mut layouts = LayoutCheck::default();
    for row in 0..=settings_row("Reset to defaults") {
        layouts.check(&format!("settings_{row}"), &mut navigator);
        tap(&mut navigator, &["Down"]);
    }
}

fn settings() -> Navigator {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Settings);
    navigator
}

fn prompt(entry: TextEntry) -> Route {
    let mut prompt = TextPrompt::new(entry, |text| Err::<(), _>(text.into()), ReturnTo::any_screen(|(), _| None));
    prompt.offers_paste = true;
    Route::screen(prompt)
}

/// Clicks the text that is drawn with this label.
fn click(navigator: &mut Navigator, label: &str) {
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    let (_, area) = surface.texts().find(|(text, _)| *text == label).unwrap_or_else(|| panic!("no '{label}'"));
    navigator.handle(InputEvent::Click(area.center_x(), area.center_y()));
}

#[test]
fn questions_and_prompts_fit() {
    let text = "It is moved to the folder 'removed' in your Pillbox folder. Your saved progress and records are kept.";
    let question = Question { title: &"Wide name ".repeat(9), text, no: "Keep the old one", yes: "Replace" };
    let routes = [
        ("question", question.over_screen(ReturnTo::any_screen(|(), _| None))),
        ("text_prompt", prompt(TextEntry::text("Name", "W".repeat(90), text.into()))),
        ("number_prompt", prompt(TextEntry::number("Level", "12".into(), text.into()))),
    ];
    let mut layouts = LayoutCheck::default();
    for (name, route) in routes {
        let mut navigator = settings();
        navigator.open(route);
        layouts.check(name, &mut navigator);
        navigator.context().notices.show(text.into());
        layouts.check(&format!("{name}_with_notice"), &mut navigator);
    }
}

#[test]
fn a_finger_types_on_every_page_of_keys_and_pastes() {
    let mut navigator = settings();
    navigator.set_display(UPRIGHT_PHONE);
    navigator.open(prompt(TextEntry::text("Name", String::new(), String::new())));
    for label in ["Z", "abc", "o", "123", "7", "Zo7", "Paste"] {
        click(&mut navigator, label);
    }
    assert_eq!(navigator.take_clipboard_request(), Some(ClipboardRequest::Paste));
    LayoutCheck::default().check("symbol_keys", &mut navigator);
}
