//! Overlays and the updates of screens, on a screen that only notes what it is told.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{picture, tap};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::{ClipboardRequest, Navigator};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::overlays::TextPrompt;
use crate::app::ui::tests::until;
use crate::app::ui::{Context, Response, ReturnTo, Route, Screen, ScreenState, Update};
use crate::mods::Library;
use crate::render::{SCREEN, Surface};

#[derive(Default)]
struct Asker {
    answers: Vec<u32>,
    updates: Vec<String>,
    closes_overlay: bool,
    /// With this, a number is parsed in the background, once something has been sent.
    gate: Option<Arc<Mutex<Receiver<()>>>>,
}

fn parse(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| "Not a number".into())
}

impl Screen for Asker {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        let entry = TextEntry::number("Number", String::new(), String::new());
        let note = ReturnTo::screen(|asker: &mut Asker, number, _| {
            asker.answers.push(number);
            None
        });
        let parse_later = |gate: Arc<Mutex<Receiver<()>>>, text: &str| {
            gate.lock().unwrap().recv().unwrap();
            parse(text)
        };
        match (event, self.gate.clone()) {
            (InputEvent::Press(Key("N")), None) => Some(TextPrompt::new(entry, parse, note).open()),
            (InputEvent::Press(Key("N")), Some(gate)) => {
                Some(TextPrompt::parsed_in_background(entry, gate, parse_later, note).open())
            }
            (InputEvent::Press(Key("O")), _) => Some(Response::Open(Route::Settings)),
            _ => None,
        }
    }

    fn update(&mut self, update: Update, _: &mut Context) -> Option<Response> {
        self.updates.push(format!("{update:?}"));
        (update == Update::Poll && self.closes_overlay).then_some(Response::CloseOverlay)
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        surface.fill(SCREEN, crate::render::Argb::WHITE);
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState::menu(Vec::new())
    }
}

fn showing(screen: Asker) -> Navigator {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::screen(screen));
    assert_eq!(std::mem::take(&mut asker(&mut navigator).updates), ["Resized"]);
    navigator
}

fn asker(navigator: &mut Navigator) -> &mut Asker {
    navigator.screens_of().next().unwrap()
}

fn is_asking(navigator: &Navigator) -> bool {
    navigator.screen_name().contains("TextPrompt")
}

fn press_ctrl_v(navigator: &mut Navigator) -> Option<ClipboardRequest> {
    navigator.handle(InputEvent::Press(Key("Ctrl")));
    tap(navigator, &["V"]);
    navigator.handle(InputEvent::Release(Key("Ctrl")));
    navigator.take_clipboard_request()
}

#[test]
fn a_prompt_stays_until_its_text_is_accepted_and_returns_nothing_if_it_is_cancelled() {
    let mut navigator = showing(Asker::default());
    tap(&mut navigator, &["N", "Enter", "M"]);
    assert!(is_asking(&navigator) && !navigator.settings().muted);
    assert_ne!(picture(&mut navigator)[0], 0, "the screen beneath shows through");
    navigator.handle(InputEvent::Type('7'));
    tap(&mut navigator, &["Enter", "N"]);
    navigator.handle(InputEvent::Type('8'));
    tap(&mut navigator, &["Escape"]);
    assert!(!is_asking(&navigator));
    assert_eq!(asker(&mut navigator).answers, [7]);
    assert!(asker(&mut navigator).updates.is_empty());
}

#[test]
fn ctrl_v_reads_the_clipboard_only_for_a_screen_that_takes_text() {
    let mut navigator = showing(Asker::default());
    assert_eq!(press_ctrl_v(&mut navigator), None);
    tap(&mut navigator, &["N"]);
    assert_eq!(press_ctrl_v(&mut navigator), Some(ClipboardRequest::Paste));
    navigator.paste("42");
    tap(&mut navigator, &["Enter"]);
    assert_eq!(asker(&mut navigator).answers, [42]);
}

#[test]
fn a_slow_parse_returns_its_value_at_a_later_poll() {
    let (release, gate) = mpsc::channel();
    let mut navigator = showing(Asker { gate: Some(Arc::new(Mutex::new(gate))), ..Asker::default() });
    navigator.set_time_budget(Duration::ZERO);
    tap(&mut navigator, &["N"]);
    navigator.handle(InputEvent::Type('7'));
    tap(&mut navigator, &["Enter"]);
    assert!(!navigator.poll() && is_asking(&navigator));
    release.send(()).unwrap();
    until(|| navigator.poll().then_some(()));
    assert!(!is_asking(&navigator));
    assert_eq!(asker(&mut navigator).answers, [7]);
}

#[test]
fn a_screen_is_polled_under_its_overlay_and_can_close_it() {
    let mut navigator = showing(Asker::default());
    tap(&mut navigator, &["N"]);
    assert!(!navigator.poll() && is_asking(&navigator));
    asker(&mut navigator).closes_overlay = true;
    assert!(navigator.poll() && !is_asking(&navigator));
    assert_eq!(asker(&mut navigator).updates, ["Poll", "Poll"]);
}

#[test]
fn a_screen_under_an_overlay_is_uncovered_with_it() {
    let mut navigator = showing(Asker::default());
    tap(&mut navigator, &["N"]);
    navigator.open(Route::Statistics);
    tap(&mut navigator, &["Escape"]);
    assert!(is_asking(&navigator));
    assert_eq!(asker(&mut navigator).updates, ["Uncovered"]);
}

#[test]
fn a_hidden_screen_is_told_of_changed_settings_once_when_it_is_shown_again() {
    let mut navigator = showing(Asker::default());
    tap(&mut navigator, &["Down", "O", "Left", "Left"]);
    navigator.poll();
    assert!(asker(&mut navigator).updates.is_empty());
    tap(&mut navigator, &["Escape", "Down"]);
    assert_eq!(asker(&mut navigator).updates, ["Uncovered", "SettingsChanged"]);
}
