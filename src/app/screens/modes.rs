//! The list of modes, the user's included. It follows the user's folder while it is open.

use std::convert::Infallible;

use super::menu::{self, Item, Menu};
use super::{Context, Go, Play, Screen};
use crate::app::input::{Event, Intent};
use crate::app::watch::Watch;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface};
use crate::round::{Setup, random_seed};
use crate::script::{Entry, Failure, Kind, Library, ModeInfo, describe_mode};

const LIST: Rect = Rect::new(56, 24, 216, 15 * ROW_HEIGHT + 32);
const DETAILS: Rect = Rect::new(280, LIST.y, 304, LIST.height);

struct Listed {
    entry: Entry,
    mode: Result<ModeInfo, Failure>,
}

pub struct Modes {
    entries: Vec<Entry>,
    menu: Menu<Listed>,
    watch: Watch,
    /// Where the user's modes go.
    advice: String,
}

impl Modes {
    pub fn new(context: &Context) -> Modes {
        let entries = context.library.list(Kind::Mode);
        let mut watch = Watch::default();
        let describe =
            |library: &Library| Ok::<_, Infallible>(entries.iter().map(|entry| item(library, entry)).collect());
        let Ok(items) = watch.load(&context.library, describe);
        let folder = context.library.home().map(|home| home.join(Kind::Mode.folder()));
        let advice = folder.map(|folder| format!("Your own modes go in {}", folder.display())).unwrap_or_default();
        Modes { entries, menu: Menu::new(LIST.inset(8, 0).row(24, 15 * ROW_HEIGHT), items), watch, advice }
    }
}

fn item(library: &Library, entry: &Entry) -> Item<Listed> {
    let mode = describe_mode(library, &entry.name);
    let (label, note) = match &mode {
        Ok(mode) => (mode.name.clone(), entry.path.as_ref().map(|_| "yours")),
        Err(_) => {
            let file = entry.path.as_ref().and_then(|path| path.file_name());
            (file.map_or(entry.name.clone(), |name| name.to_string_lossy().into_owned()), Some("broken"))
        }
    };
    Item { note: note.map(String::from), ..Item::new(label, Listed { entry: entry.clone(), mode }) }
}

impl Screen for Modes {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if event.intent() == Some(Intent::Back) {
            return Some(Go::Back);
        }
        let listed = self.menu.handle(event)?;
        Some(Go::to(Play::new(Setup::new(&listed.entry.name, random_seed()), context)))
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        widgets::titled_panel(surface, LIST, "Modes");
        self.menu.draw(surface);
        if let Some(Item { label, choice, .. }) = self.menu.selected() {
            let inside = widgets::titled_panel(surface, DETAILS, label).inset(2, 2);
            let (text, color) = match &choice.mode {
                Ok(mode) => (mode.description.clone(), Color::CREAM),
                Err(failure) => (failure.summary(), Color::RED),
            };
            let split = inside.height - 3 * LINE_HEIGHT;
            surface.paragraph(&text, inside.row(0, split), Style::new(color));
            let origin = choice.entry.path.as_ref().map_or(self.advice.clone(), |path| path.display().to_string());
            surface.paragraph(&origin, inside.row(split, 3 * LINE_HEIGHT), Style::new(Color::MUTED));
        }
        menu::key_bar(surface, Some("Back"));
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let changed = self.watch.saved() || context.library.list(Kind::Mode) != self.entries;
        if changed {
            let selected = self.menu.selected().map(|item| item.choice.entry.clone());
            *self = Modes::new(context);
            self.menu.select_where(|listed| Some(&listed.entry) == selected.as_ref());
        }
        changed
    }
}
