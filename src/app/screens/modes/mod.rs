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
use crate::render::{Argb, LINE_HEIGHT, Look, PictureFormat, Rect, Surface, TextStyle, widgets, wrap};
use crate::round::Round;
use crate::script::{ModeInfo, Setup, describe_mode};
use crate::store;
use groups::ModeGroup;

/// Returns the panels of the list and of the selected mode's details.
fn panels(format: PictureFormat) -> [Rect; 2] {
    if format == PictureFormat::STANDARD {
        return [preview::MENU_ROOM.column(0, 190), preview::MENU_ROOM.column(196, 192)];
    }
    format.main_and_side(220, 320, 140)
}

/// A mode's description, which is `None` until the mode has loaded.
type Described = Live<Option<ModeInfo>>;

pub struct Modes {
    installed: Installed,
    /// Each choice is an index into the installed modes.
    menu: Menu<usize>,
    /// Only the modes in view are loaded, one at a time, so that a long list opens as fast as a short one.
    in_view: BTreeMap<usize, Described>,
    format: PictureFormat,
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
        let mut modes = Modes {
            installed: Installed::new(&[Kind::Mode], &context.library.muted()),
            menu: Menu::new(Rect::default(), Vec::new()).with_descriptions(),
            in_view: BTreeMap::new(),
            format: context.format,
            shown: None,
            previewing: Task::default(),
            preview: None,
            look: context.look(),
            media: context.media().clone(),
        };
        modes.place(context.format);
        let entry = modes.installed.entries.iter().find(|entry| path.is_some() && entry.path.as_deref() == path);
        modes.reload_and_select(&entry.map_or(context.choices().last_mode().into(), |entry| entry.name.clone()));
        modes.load_view(context.time_budget());
        modes
    }

    fn place(&mut self, format: PictureFormat) {
        self.format = format;
        self.menu.place(widgets::menu_area(panels(format)[0]), format);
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

    fn draw_details(&self, surface: &mut Surface, panel: Rect, context: &Context) {
        let Some(Item { label, choice, .. }) = self.menu.selected() else { return };
        let entry = &self.installed.entries[*choice];
        let inside = widgets::named_panel(surface, panel, label).inset(0, 2);
        let mut room = preview::draw_thumbnail(surface, self.preview.as_ref(), inside);
        let parts = match self.described(*choice) {
            Some(Ok(mode)) => {
                vec![(mode.description.clone(), Argb::CREAM), (facts(mode), Argb::SKY), (credit(mode), Argb::GOLD)]
            }
            Some(Err(failure)) => vec![(context.without_page_paths(&failure.summary()), Argb::RED)],
            None => vec![("Loading".into(), Argb::MUTED)],
        };
        let gap = if self.format.is_tall() { 2 } else { LINE_HEIGHT };
        for (text, color) in parts {
            if !text.is_empty() {
                let used = surface.paragraph(&text, room, TextStyle::new(color).may_shorten()) + gap;
                room = room.row(used, room.height - used);
            }
        }
        let origin = origin(entry, context);
        let height = wrap(&origin, room.width).take(5).count() as i32 * LINE_HEIGHT;
        if height <= room.height {
            surface.paragraph(
                &origin,
                room.row(room.height - height, height),
                TextStyle::new(Argb::MUTED).may_shorten(),
            );
        }
    }
}

/// Says where a user's mode is, or how to add one. The page shows no path, since its folder is not on the user's disk.
fn origin(entry: &ScriptEntry, context: &Context) -> String {
    match (&entry.path, context.library.home()) {
        (Some(_), _) if context.in_browser => "This mode is stored in this browser.".into(),
        (None, _) if context.in_browser => "You can make a mode of your own in the Playground.".into(),
        (Some(path), _) => path.display().to_string(),
        (None, Some(home)) => {
            format!("To add a mode, drop it on this window, or put it in {}", home.join(Kind::Mode.folder()).display())
        }
        (None, None) => String::new(),
    }
}

fn credit(ModeInfo { author, version, .. }: &ModeInfo) -> String {
    let parts = [("By", author), ("Version", version)].into_iter().filter(|(_, text)| !text.is_empty());
    parts.map(|(word, text)| format!("{word} {text}")).collect::<Vec<_>>().join("\n")
}

fn ask_to_remove(path: PathBuf, label: &str, context: &Context) -> Response {
    let text = if context.in_browser {
        "It is taken off this list. Your saved progress and records are kept."
    } else {
        "It is moved to the folder 'removed' in your Pillbox folder. Your saved progress and records are kept."
    };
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
    Item { note: note.map(String::from), ..Item::new(label, index).may_shorten() }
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
                context,
            ));
        }
        let chosen = self.menu.handle(event).copied();
        self.load_view(context.time_budget());
        Some(Response::Open(Route::Mode(self.installed.entries[chosen?].name.clone())))
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let [list, details] = panels(self.format);
        preview::draw_background(surface, self.preview.as_ref());
        widgets::titled_panel(surface, list, "Modes");
        self.menu.draw(surface);
        self.draw_details(surface, details, context);
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll | Update::Uncovered => return Response::redraw_if(self.poll(context)),
            Update::Resized => {
                self.place(context.format);
                self.load_view(context.time_budget());
            }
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
        let mut legend = legend::described_menu("Choose", self.format);
        if self.installed.entries[self.selected()].path.is_some() {
            legend.push((Press("Delete", Some("North")), "Remove"));
        }
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
