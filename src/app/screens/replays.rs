//! The recent replays.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{BACK, CONFIRM, UP_DOWN};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, wording};
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, widgets};
use crate::replay::{Replay, Summary};
use crate::script::Occupant;
use crate::store::ReplayFolder;

/// A file, which is read when it first comes into view.
struct ReplayFile {
    path: PathBuf,
    summary: OnceCell<Result<Summary, String>>,
    details: OnceCell<String>,
}

impl ReplayFile {
    fn summary(&self) -> &Result<Summary, String> {
        self.summary.get_or_init(|| Summary::read(&self.path))
    }
}

pub struct Replays {
    files: Vec<ReplayFile>,
    menu: Menu<usize>,
}

impl Replays {
    pub fn new(context: &Context) -> Replays {
        let paths = context.library.home().map(|home| ReplayFolder::recent(home).files()).unwrap_or_default();
        let menu = Menu::new(Rect::default(), (0..paths.len()).map(|index| Item::new("", index)).collect())
            .with_descriptions();
        Replays {
            files: paths
                .into_iter()
                .map(|path| ReplayFile { path, summary: OnceCell::new(), details: OnceCell::new() })
                .collect(),
            menu,
        }
    }
}

/// Returns the areas of the list and of the selected replay's details.
fn panels(format: PictureFormat) -> [Rect; 2] {
    let content = format.content();
    let both = content.centered(content.width.min(500), content.height);
    let details_height = 12 + LINE_HEIGHT * if format.is_tall() { 6 } else { 3 };
    [both.row(0, both.height - details_height - 4), both.row(both.height - details_height, details_height)]
}

fn details(path: &Path, summary: &Summary) -> String {
    let mut players = Occupant::names(&summary.occupants());
    if players.len() == 1 && summary.seats[0].bot.is_none() {
        players = vec![wording::outcome(summary)];
    }
    let mut facts = vec![wording::age(path), wording::clock(summary.frames), format!("Game number {}", summary.seed)];
    facts.extend(wording::lowest_speed(summary));
    if summary.assisted {
        facts.push("With help".into());
    }
    format!("{}\n{}\n{}", players.join(" v "), facts.join(" · "), wording::conditions(summary))
}

/// A narrow row leaves the length and the age to the details.
fn draw_row(surface: &mut Surface, row: Rect, file: &ReplayFile, is_selected: bool, context: &Context) {
    let mut area = row.column(24, row.width - 30);
    let dim = TextStyle::new(Argb::MUTED).right().may_shorten();
    if row.width >= 400 {
        surface.label(&wording::age(&file.path), area.column(area.width - 100, 100), dim);
        if let Ok(summary) = file.summary() {
            surface.label(&wording::clock(summary.frames), area.column(area.width - 148, 44), dim);
        }
        area.width -= 152;
    }
    let Ok(summary) = file.summary() else {
        surface.label("Cannot be read", area, TextStyle::new(Argb::RED));
        return;
    };
    let name = area.column(0, area.width * 9 / 20);
    let outcome = area.column(name.width + 4, area.width - name.width - 4);
    let style = TextStyle::new(if is_selected { Argb::GOLD } else { Argb::CREAM }).may_shorten();
    widgets::fitted_label(surface, &wording::mode_name(summary, &context.library), name, style);
    widgets::fitted_label(surface, &wording::outcome(summary), outcome, TextStyle::new(Argb::SKY).may_shorten());
}

impl Screen for Replays {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let ReplayFile { path, summary, .. } = &mut self.files[*self.menu.handle(event)?];
        // Damage after the summary is found only when the whole file is read.
        match Replay::read(path) {
            Ok(replay) => Some(Response::Open(Route::watch(replay))),
            Err(why) => {
                *summary = OnceCell::from(Err(why));
                None
            }
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update == Update::Resized {
            self.menu.place(widgets::menu_area(panels(context.format)[0]), context.format);
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let Some(&Item { choice: selected, .. }) = self.menu.selected() else {
            return menu::draw_empty_list(
                surface,
                "Replays",
                "No replays yet. Your last fifty games stay here to watch.",
            );
        };
        let [list, details_panel] = panels(context.format);
        let title =
            if context.format.touch_target.is_some() { "Replays: tap one twice to watch it" } else { "Replays" };
        widgets::titled_panel(surface, list, title);
        self.menu.draw(surface);
        for (index, area) in self.menu.rows() {
            draw_row(surface, area, &self.files[index], index == selected, context);
        }
        let inside = widgets::panel(surface, details_panel);
        let file = &self.files[selected];
        let (text, color) = match file.summary() {
            Ok(summary) => (file.details.get_or_init(|| details(&file.path, summary)), Argb::CREAM),
            Err(why) => (why, Argb::RED),
        };
        surface.paragraph(&context.without_page_paths(text), inside, TextStyle::new(color).may_shorten());
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = if self.files.is_empty() { Vec::new() } else { vec![(UP_DOWN, "Select"), (CONFIRM, "Watch")] };
        legend.push((BACK, "Back"));
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
