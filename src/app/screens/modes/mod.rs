//! The list of modes, the user's included. It follows the user's folder while it is open.

mod groups;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::game::preview::{self, Preview};
use crate::app::game::round_view::Look;
use crate::app::input::{Event, Intent, Key};
use crate::app::screens::setup;
use crate::app::ui::legend::{self, Legend, Press};
use crate::app::ui::media::Media;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::question::Question;
use crate::app::ui::{Context, Go, Screen};
use crate::mods::{Entry, Failure, Installed, Kind, Task, Watch};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface, wrap};
use crate::round::Round;
use crate::script::{ModeInfo, Setup, describe_mode};
use crate::store;
use groups::Group;

const ROWS: i32 = 17;
const LIST: Rect = Rect::new(24, 28, 190, ROWS * ROW_HEIGHT + 34);
const DETAILS: Rect = Rect::new(220, LIST.y, 192, LIST.height);

struct Described {
    mode: Result<ModeInfo, Failure>,
    watch: Watch,
}

pub struct Modes {
    installed: Installed,
    /// Of places among the installed modes.
    menu: Menu<usize>,
    /// Only the modes in view are loaded, so that their number costs next to nothing.
    in_view: BTreeMap<usize, Described>,
    describing: Task<Described>,
    /// The place of the mode that is being described.
    awaited: Option<usize>,
    /// Where the user's modes go.
    advice: String,
    /// The place of the mode whose preview is on show, or on its way.
    shown: Option<usize>,
    previewing: Task<Option<Preview>>,
    preview: Option<Preview>,
    look: Look,
    media: Media,
}

impl Modes {
    /// On the one that was last played.
    pub fn new(context: &Context) -> Modes {
        Modes::at(None, context)
    }

    /// On the one at a path, if there is one.
    pub fn at(path: Option<&Path>, context: &Context) -> Modes {
        let folder = context.library.home().map(|home| home.join(Kind::Mode.folder()));
        let mut modes = Modes {
            installed: Installed::new(&[Kind::Mode], &context.library.muted()),
            menu: Menu::new(LIST.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new()),
            in_view: BTreeMap::new(),
            advice: folder
                .map(|folder| format!("Drop a mode on this window, or put it in {}", folder.display()))
                .unwrap_or_default(),
            describing: Task::default(),
            awaited: None,
            shown: None,
            previewing: Task::default(),
            preview: None,
            look: Look::of(&context.settings),
            media: context.media.clone(),
        };
        let entry = modes.installed.entries.iter().find(|entry| path.is_some() && entry.path.as_deref() == path);
        modes.start_over(&entry.map_or(context.choices.last_mode().into(), |entry| entry.name.clone()));
        modes.load_view(context.time_budget);
        modes
    }

    /// Forgets what was loaded, and selects a mode by its name.
    fn start_over(&mut self, name: &str) {
        (self.in_view, self.awaited, self.shown) = (BTreeMap::new(), None, None);
        self.label_rows();
        self.menu.select_where(|&place| self.installed.entries[place].name == name);
    }

    fn label_rows(&mut self) {
        let entries = self.installed.entries.iter().enumerate();
        let mut grouped: Vec<_> = entries.map(|(place, entry)| (Group::of(entry), place)).collect();
        grouped.sort();
        let items = grouped.chunk_by(|one, next| one.0 == next.0).flat_map(|group| {
            let heading = Item { heading: true, ..Item::new(group[0].0.heading(), group[0].1) };
            let row =
                |&(_, place): &(Group, usize)| item(place, &self.installed.entries[place], self.in_view.get(&place));
            [heading].into_iter().chain(group.iter().map(row))
        });
        self.menu.replace(items.collect());
    }

    /// Loads what it can of the modes in view, and of the selected one's preview. Says whether any came.
    fn load_view(&mut self, time_budget: Duration) -> bool {
        let began = Instant::now();
        let left = || time_budget.saturating_sub(began.elapsed());
        let previewed = self.load_preview(left());
        let places: Vec<_> = self.menu.rows().map(|(row, _)| *self.menu.choice(row)).collect();
        self.in_view.retain(|place, _| places.contains(place));
        let mut described = false;
        while self.describe_one(&places, left()) {
            described = true;
        }
        if described {
            self.label_rows();
        }
        previewed || described
    }

    fn load_preview(&mut self, time_budget: Duration) -> bool {
        let selected = self.selected();
        if self.shown.replace(selected) != Some(selected) {
            let setup = Setup::new(&self.installed.entries[selected].name, preview::SEED);
            let (library, look, media) = (self.installed.library.clone(), self.look, self.media.clone());
            self.previewing.queue(move || {
                let round = Round::start(&setup, &library).ok()?;
                let art = media.art_with(&round.mode().presentation, &library);
                Some(Preview::of(round, look, &art))
            });
            self.preview = None;
        }
        self.previewing.poll(time_budget).map(|preview| self.preview = preview).is_some()
    }

    /// The selected mode comes first.
    fn describe_one(&mut self, places: &[usize], time_budget: Duration) -> bool {
        let wanted = |place: &usize| places.contains(place) && !self.in_view.contains_key(place);
        let Some(place) = self.awaited.into_iter().chain([self.selected()]).chain(places.to_vec()).find(wanted) else {
            return false;
        };
        if self.awaited.replace(place) != Some(place) {
            let (library, name) = (self.installed.library.clone(), self.installed.entries[place].name.clone());
            self.describing.queue(move || {
                let mut watch = Watch::default();
                Described { mode: watch.load(&library, |library| describe_mode(library, &name)), watch }
            });
        }
        let Some(described) = self.describing.poll(time_budget) else { return false };
        self.awaited = None;
        self.in_view.insert(place, described);
        true
    }

    /// There is always one, since some modes are shipped.
    fn selected(&self) -> usize {
        self.menu.selected().map_or(0, |item| item.choice)
    }

    fn draw_details(&self, surface: &mut Surface) {
        let Some(Item { label, choice, .. }) = self.menu.selected() else { return };
        let (entry, described) = (&self.installed.entries[*choice], self.in_view.get(choice));
        let inside = widgets::titled_panel(surface, DETAILS, label).inset(2, 4);
        let split = inside.height - 5 * LINE_HEIGHT;
        let parts = match described.map(|described| &described.mode) {
            Some(Ok(mode)) => {
                vec![(credit(mode), Color::GOLD), (mode.description.clone(), Color::CREAM), (facts(mode), Color::SKY)]
            }
            Some(Err(failure)) => vec![(failure.summary(), Color::RED)],
            None => vec![("Loading".into(), Color::MUTED)],
        };
        parts.iter().filter(|(text, _)| !text.is_empty()).fold(0, |top, (text, color)| {
            top + surface.paragraph(text, inside.row(top, split - top), Style::new(*color)) + LINE_HEIGHT
        });
        let origin = entry.path.as_ref().map_or(self.advice.clone(), |path| path.display().to_string());
        let height = wrap(&origin, inside.width).take(5).count() as i32 * LINE_HEIGHT;
        surface.paragraph(&origin, inside.row(inside.height - height, height), Style::new(Color::MUTED));
    }
}

fn credit(ModeInfo { author, version, .. }: &ModeInfo) -> String {
    let parts = [("By", author), ("Version", version)].into_iter().filter(|(_, text)| !text.is_empty());
    parts.map(|(word, text)| format!("{word} {text}")).collect::<Vec<_>>().join("\n")
}

fn ask_to_remove(path: &Path, label: &str) -> Go {
    let (path, title) = (path.to_owned(), format!("Remove {label}?"));
    let text = "It is moved to the folder 'removed' in your Pillbox folder. Your saved progress and records are kept.";
    Go::to(Question::new(title, text.into(), ["Keep it", "Remove"], move |context| {
        store::remove(&path, &context.library).map_or_else(|why| context.notify(why), drop);
        Go::Back
    }))
}

fn facts(mode: &ModeInfo) -> String {
    let ranking = if mode.rules.rank_by_time { "\nRanked by time" } else { "\nRanked by score" };
    format!("{}{}", mode.rules.players_text(), if mode.rules.players == 1 && mode.records { ranking } else { "" })
}

fn item(place: usize, entry: &Entry, described: Option<&Described>) -> Item<usize> {
    let (label, note) = match described.map(|described| &described.mode) {
        None => (entry.name.clone(), None),
        Some(Ok(mode)) => (mode.name.clone(), None),
        Some(Err(_)) => {
            let file = entry.path.as_ref().and_then(|path| path.file_name());
            (file.map_or(entry.name.clone(), |name| name.to_string_lossy().into_owned()), Some("broken"))
        }
    };
    Item { note: note.map(String::from), ..Item::new(label, place) }
}

impl Screen for Modes {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if event.intent() == Some(Intent::Back) {
            return Some(Go::Back);
        }
        if let (Event::Press(Key("Delete" | "Backspace")), _) | (_, Some("North")) = (event, event.pad_press()) {
            return Some(ask_to_remove(
                self.installed.entries[self.selected()].path.as_ref()?,
                &self.menu.selected()?.label,
            ));
        }
        let go = self.menu.handle(event).map(|&place| setup::open(&self.installed.entries[place].name, context));
        self.load_view(context.time_budget);
        go
    }

    fn draw(&mut self, surface: &mut Surface) {
        preview::draw(surface, self.preview.as_ref());
        widgets::titled_panel(surface, LIST, "Modes");
        self.menu.draw(surface);
        self.draw_details(surface);
    }

    fn legend(&self) -> Legend {
        let mut legend = legend::menu(Some("Back"));
        legend.extend(
            self.installed.entries[self.selected()].path.as_ref().map(|_| (Press("Delete", Some("North")), "Remove")),
        );
        legend
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.poll(context);
    }

    fn adopt(&mut self, context: &Context) {
        if self.look != Look::of(&context.settings) || !Arc::ptr_eq(&self.media.art, &context.media.art) {
            (self.look, self.media) = (Look::of(&context.settings), context.media.clone());
            self.shown = None;
            self.load_view(context.time_budget);
        }
    }

    fn repeats(&self, _press: Event) -> bool {
        true
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let selected = self.installed.entries[self.selected()].name.clone();
        let saved = self.in_view.values_mut().fold(false, |saved, described| described.watch.saved() | saved);
        let changed = saved | self.installed.refresh();
        if changed {
            self.start_over(&selected);
        }
        self.load_view(context.time_budget) || changed
    }
}
