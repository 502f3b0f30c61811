//! The list of modes, the user's included. It follows the user's folder while it is open.

use std::convert::Infallible;

use super::legend::{self, Legend};
use super::menu::{Item, Menu};
use super::{Context, Go, Screen, preview, setup};
use crate::app::input::{Event, Intent};
use crate::app::stand::{Look, Stand};
use crate::app::watch::Watch;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface, wrap};
use crate::round::{Round, Setup};
use crate::script::{Entry, Failure, Kind, Library, ModeInfo, describe_mode};

const ROWS: i32 = 17;
const LIST: Rect = Rect::new(24, 28, 190, ROWS * ROW_HEIGHT + 34);
const DETAILS: Rect = Rect::new(220, LIST.y, 192, LIST.height);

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
    /// The mode that is on show, and its first frame.
    shown: Option<(Entry, Option<Stand>)>,
    look: Look,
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
        let mut menu = Menu::new(LIST.inset(8, 0).row(24, ROWS * ROW_HEIGHT), items);
        menu.select_where(|listed: &Listed| listed.entry.name == context.choices.last_mode());
        let mut modes = Modes { entries, menu, watch, advice, shown: None, look: Look::of(&context.settings) };
        modes.show_selected(context);
        modes
    }

    fn show_selected(&mut self, context: &Context) {
        let Some(Item { choice: Listed { entry, .. }, .. }) = self.menu.selected() else { return };
        if self.shown.as_ref().is_none_or(|(shown, _)| shown != entry) {
            let round = Round::start(&Setup::new(&entry.name, preview::SEED), &context.library.muted());
            self.shown = Some((entry.clone(), round.ok().map(Stand::new)));
        }
    }

    fn draw_details(&self, surface: &mut Surface) {
        let Some(Item { label, choice, .. }) = self.menu.selected() else { return };
        let inside = widgets::titled_panel(surface, DETAILS, label).inset(2, 4);
        let split = inside.height - 5 * LINE_HEIGHT;
        let parts = match &choice.mode {
            Ok(mode) => vec![(mode.description.clone(), Color::CREAM), (facts(mode), Color::SKY)],
            Err(failure) => vec![(failure.summary(), Color::RED)],
        };
        parts.iter().filter(|(text, _)| !text.is_empty()).fold(0, |top, (text, color)| {
            top + surface.paragraph(text, inside.row(top, split - top), Style::new(*color)) + LINE_HEIGHT
        });
        let origin = choice.entry.path.as_ref().map_or(self.advice.clone(), |path| path.display().to_string());
        let height = wrap(&origin, inside.width).take(5).count() as i32 * LINE_HEIGHT;
        surface.paragraph(&origin, inside.row(inside.height - height, height), Style::new(Color::MUTED));
    }
}

fn facts(mode: &ModeInfo) -> String {
    let ranking = if mode.rules.rank_by_time { "\nRanked by time" } else { "\nRanked by score" };
    format!("{}{}", mode.rules.players_text(), if mode.rules.players == 1 { ranking } else { "" })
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
        let go = self.menu.handle(event).map(|listed| setup::open(&listed.entry.name, context));
        self.show_selected(context);
        go
    }

    fn draw(&mut self, surface: &mut Surface) {
        preview::draw(surface, self.shown.as_mut().and_then(|(_, stand)| stand.as_mut()), self.look);
        widgets::titled_panel(surface, LIST, "Modes");
        self.menu.draw(surface);
        self.draw_details(surface);
    }

    fn legend(&self) -> Legend {
        legend::menu(Some("Back"))
    }

    fn adopt(&mut self, context: &Context) {
        self.look = Look::of(&context.settings);
    }

    fn repeats(&self, _press: Event) -> bool {
        true
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let changed = self.watch.saved() || context.library.list(Kind::Mode) != self.entries;
        if changed {
            let selected = self.menu.selected().map(|item| item.choice.entry.clone());
            *self = Modes::new(context);
            self.menu.select_where(|listed| Some(&listed.entry) == selected.as_ref());
            self.show_selected(context);
        }
        changed
    }
}
