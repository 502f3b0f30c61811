//! The list of modes, including the user's. It reloads when the player's folder changes.

mod groups;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::game::preview::{self, Preview};
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::legend::{self, Press};
use crate::app::ui::live::Live;
use crate::app::ui::media::Media;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::overlays::Question;
use crate::app::ui::{Context, Repeats, Response, ReturnTo, Route, Screen, ScreenState, Update};
use crate::mods::{Failure, Installed, Kind, ScriptEntry, Task};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Look, Rect, Surface, TextStyle, wrap};
use crate::round::Round;
use crate::script::{ModeInfo, Setup, describe_mode};
use crate::store;
use groups::ModeGroup;

const ROWS: i32 = 17;
const LIST: Rect = Rect::new(24, 28, 190, ROWS * ROW_HEIGHT + 34);
const DETAILS: Rect = Rect::new(220, LIST.y, 192, LIST.height);

/// A mode's description, which is `None` until the mode has loaded.
type Described = Live<Option<ModeInfo>>;

pub struct Modes {
    installed: Installed,
    /// Each choice is an index into the installed modes.
    menu: Menu<usize>,
    /// Only the modes in view are loaded, one at a time, so that a long list opens as fast as a short one.
    in_view: BTreeMap<usize, Described>,
    /// Tells the user where to put their modes.
    advice: String,
    /// The index of the mode whose preview is shown or is loading.
    shown: Option<usize>,
    previewing: Task<Option<Preview>>,
    preview: Option<Preview>,
    /// What the preview was drawn with.
    look: Look,
    media: Media,
}

impl Modes {
    /// Selects the mode at `path`, or else the one that was last played.
    pub fn new(path: Option<&Path>, context: &Context) -> Modes {
        let folder = context.library.home().map(|home| home.join(Kind::Mode.folder()));
        let mut modes = Modes {
            installed: Installed::new(&[Kind::Mode], &context.library.muted()),
            menu: Menu::new(LIST.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new()),
            in_view: BTreeMap::new(),
            advice: folder
                .map(|folder| format!("Drop a mode on this window, or put it in {}", folder.display()))
                .unwrap_or_default(),
            shown: None,
            previewing: Task::default(),
            preview: None,
            look: context.look(),
            media: context.media().clone(),
        };
        let entry = modes.installed.entries.iter().find(|entry| path.is_some() && entry.path.as_deref() == path);
        modes.reload_and_select(&entry.map_or(context.choices().last_mode().into(), |entry| entry.name.clone()));
        modes.load_view(context.time_budget());
        modes
    }

    /// Returns `None` until the mode at this index has loaded or failed.
    fn described(&self, index: usize) -> Option<Result<&ModeInfo, &Failure>> {
        let mode = self.in_view.get(&index)?;
        mode.error().map(Err).or(mode.value.as_ref().map(Ok))
    }

    /// Checks the player's folder for changes. Returns true if the picture has changed.
    fn poll(&mut self, context: &Context) -> bool {
        let selected = self.installed.entries[self.selected()].name.clone();
        let mut changed = self.installed.refresh();
        for mode in self.in_view.values_mut() {
            changed |= mode.files_changed();
        }
        if changed {
            self.reload_and_select(&selected);
        }
        self.load_view(context.time_budget()) || changed
    }

    /// Forgets what was loaded, and selects a mode by its name.
    fn reload_and_select(&mut self, name: &str) {
        self.in_view.clear();
        self.shown = None;
        self.rebuild_menu();
        self.menu.select_where(|&index| self.installed.entries[index].name == name);
    }

    fn rebuild_menu(&mut self) {
        let entries = self.installed.entries.iter().enumerate();
        let mut grouped: Vec<_> = entries.map(|(index, entry)| (ModeGroup::of(entry), index)).collect();
        grouped.sort();
        let items = grouped.chunk_by(|one, next| one.0 == next.0).flat_map(|group| {
            let heading = Item { heading: true, ..Item::new(group[0].0.heading(), group[0].1) };
            let row =
                |&(_, index): &(ModeGroup, usize)| item(index, &self.installed.entries[index], self.described(index));
            [heading].into_iter().chain(group.iter().map(row))
        });
        self.menu.replace(items.collect());
    }

    /// Loads the selected mode's preview and the modes in view, within the time budget. Returns true if any has
    /// arrived.
    fn load_view(&mut self, time_budget: Duration) -> bool {
        let began = Instant::now();
        let left = || time_budget.saturating_sub(began.elapsed());
        let previewed = self.load_preview(left());
        let indices: Vec<_> = self.menu.rows().map(|(row, _)| *self.menu.choice(row)).collect();
        self.in_view.retain(|index, mode| indices.contains(index) || mode.is_loading());
        let mut described = false;
        while self.describe_one(&indices, left()) {
            described = true;
        }
        if described {
            self.rebuild_menu();
        }
        previewed || described
    }

    fn load_preview(&mut self, time_budget: Duration) -> bool {
        let selected = self.selected();
        if self.shown.replace(selected) != Some(selected) {
            let setup = Setup::new(&self.installed.entries[selected].name, preview::SEED);
            let library = self.installed.library.clone();
            let look = self.look;
            let media = self.media.clone();
            self.previewing.queue(move || {
                let round = Round::start(&setup, &library).ok()?;
                let art = media.art_with(&round.mode().presentation, &library);
                Some(Preview::of(&round, look, &art))
            });
            self.preview = None;
        }
        let Some(preview) = self.previewing.poll(time_budget) else { return false };
        self.preview = preview;
        true
    }

    /// Returns true if one more mode has loaded. The selected mode comes first.
    fn describe_one(&mut self, indices: &[usize], time_budget: Duration) -> bool {
        if let Some(loading) = self.in_view.values_mut().find(|mode| mode.is_loading()) {
            return loading.poll(time_budget);
        }
        let mut wanted = [self.selected()].into_iter().chain(indices.iter().copied());
        let Some(index) = wanted.find(|index| !self.in_view.contains_key(index)) else { return false };
        let name = self.installed.entries[index].name.clone();
        let mode = self.in_view.entry(index).or_default();
        mode.reload(&self.installed.library, move |library| describe_mode(library, &name).map(Some));
        mode.poll(time_budget)
    }

    /// A mode is always selected, since the shipped modes are always listed.
    fn selected(&self) -> usize {
        self.menu.selected().map_or(0, |item| item.choice)
    }

    fn draw_details(&self, surface: &mut Surface) {
        let Some(Item { label, choice, .. }) = self.menu.selected() else { return };
        let entry = &self.installed.entries[*choice];
        let inside = widgets::titled_panel(surface, DETAILS, label).inset(2, 4);
        let split = inside.height - 5 * LINE_HEIGHT;
        let parts = match self.described(*choice) {
            Some(Ok(mode)) => {
                vec![(credit(mode), Argb::GOLD), (mode.description.clone(), Argb::CREAM), (facts(mode), Argb::SKY)]
            }
            Some(Err(failure)) => vec![(failure.summary(), Argb::RED)],
            None => vec![("Loading".into(), Argb::MUTED)],
        };
        let mut top = 0;
        for (text, color) in parts {
            if !text.is_empty() {
                top += surface.paragraph(&text, inside.row(top, split - top), TextStyle::new(color)) + LINE_HEIGHT;
            }
        }
        let origin = entry.path.as_ref().map_or(self.advice.clone(), |path| path.display().to_string());
        let height = wrap(&origin, inside.width).take(5).count() as i32 * LINE_HEIGHT;
        surface.paragraph(&origin, inside.row(inside.height - height, height), TextStyle::new(Argb::MUTED));
    }
}

fn credit(ModeInfo { author, version, .. }: &ModeInfo) -> String {
    let parts = [("By", author), ("Version", version)].into_iter().filter(|(_, text)| !text.is_empty());
    parts.map(|(word, text)| format!("{word} {text}")).collect::<Vec<_>>().join("\n")
}

fn ask_to_remove(path: PathBuf, label: &str) -> Response {
    let text = "It is moved to the folder 'removed' in your Pillbox folder. Your saved progress and records are kept.";
    let question = Question { title: &format!("Remove {label}?"), text, no: "Keep it", yes: "Remove" };
    Response::Open(question.on_backdrop(ReturnTo::screen(move |modes: &mut Modes, (), context| {
        if let Err(why) = store::uninstall(&path, &context.library) {
            context.notify(why);
        }
        modes.poll(context);
        None
    })))
}

fn facts(mode: &ModeInfo) -> String {
    let ranking = if mode.rules.rank_by_time { "\nRanked by time" } else { "\nRanked by score" };
    format!("{}{}", mode.rules.players_text(), if mode.rules.players == 1 && mode.records { ranking } else { "" })
}

fn item(index: usize, entry: &ScriptEntry, described: Option<Result<&ModeInfo, &Failure>>) -> Item<usize> {
    let (label, note) = match described {
        None => (entry.name.clone(), None),
        Some(Ok(mode)) => (mode.name.clone(), None),
        Some(Err(_)) => {
            let file = entry.path.as_ref().and_then(|path| path.file_name());
            (file.map_or(entry.name.clone(), |name| name.to_string_lossy().into_owned()), Some("broken"))
        }
    };
    Item { note: note.map(String::from), ..Item::new(label, index) }
}

impl Screen for Modes {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        if let (InputEvent::Press(Key("Delete" | "Backspace")), _) | (_, Some("North")) = (event, event.pad_press()) {
            return Some(ask_to_remove(
                self.installed.entries[self.selected()].path.clone()?,
                &self.menu.selected()?.label,
            ));
        }
        let chosen = self.menu.handle(event).copied();
        self.load_view(context.time_budget());
        Some(Response::Open(Route::Mode(self.installed.entries[chosen?].name.clone())))
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        preview::draw(surface, self.preview.as_ref());
        widgets::titled_panel(surface, LIST, "Modes");
        self.menu.draw(surface);
        self.draw_details(surface);
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll | Update::Uncovered => return Response::redraw_if(self.poll(context)),
            Update::SettingsChanged
                if self.look != context.look() || !Arc::ptr_eq(&self.media.art, &context.media().art) =>
            {
                self.look = context.look();
                self.media = context.media().clone();
                self.shown = None;
                self.load_view(context.time_budget());
            }
            _ => {}
        }
        None
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = legend::menu(Some("Back"));
        if self.installed.entries[self.selected()].path.is_some() {
            legend.push((Press("Delete", Some("North")), "Remove"));
        }
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
