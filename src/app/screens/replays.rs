//! The recent replays.

use std::cell::OnceCell;
use std::path::PathBuf;

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{BACK, CONFIRM, UP_DOWN};
use crate::app::ui::menu::{self, Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, wording};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, Rect, Surface, TextStyle};
use crate::replay::{Replay, Summary};
use crate::store::ReplayFolder;

const PANEL: Rect = Rect::new(70, 28, 500, 13 * ROW_HEIGHT + 34);
const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 24, PANEL.width - 16, 13 * ROW_HEIGHT);
const DETAILS: Rect = Rect::new(PANEL.x, PANEL.y + PANEL.height + 6, PANEL.width, 60);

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
        let menu = Menu::new(LIST, (0..paths.len()).map(|index| Item::new("", index)).collect());
        Replays {
            files: paths
                .into_iter()
                .map(|path| ReplayFile { path, summary: OnceCell::new(), details: OnceCell::new() })
                .collect(),
            menu,
        }
    }
}

fn details(summary: &Summary) -> String {
    let players: Vec<_> = summary.seats.iter().map(|seat| seat.bot.as_deref().unwrap_or("person")).collect();
    let players = if players.len() > 1 { format!(" · {}", players.join(" v ")) } else { String::new() };
    let assisted = if summary.assisted { " · with help" } else { "" };
    format!("Seed {}{players}{assisted}\n{}", summary.seed, wording::conditions(summary))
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

    fn draw(&self, surface: &mut Surface, _: &Context) {
        widgets::backdrop(surface);
        let Some(&Item { choice: selected, .. }) = self.menu.selected() else {
            return menu::draw_empty_list(
                surface,
                "Replays",
                "No replays yet. Your last fifty games stay here to watch.",
            );
        };
        widgets::titled_panel(surface, PANEL, "Replays");
        self.menu.draw(surface);
        for (index, area) in self.menu.rows() {
            let file = &self.files[index];
            let name = area.column(26, 156);
            let dim = TextStyle::new(Argb::MUTED).right();
            surface.label(&wording::age(&file.path), area.column(370, area.width - 378), dim);
            let Ok(summary) = file.summary() else {
                surface.label("Cannot be read", name, TextStyle::new(Argb::RED));
                continue;
            };
            let color = if index == selected { Argb::GOLD } else { Argb::CREAM };
            surface.label(&wording::yours(&summary.name, summary.own_mode), name, TextStyle::new(color));
            surface.label(&wording::outcome(summary), area.column(190, 126), TextStyle::new(Argb::SKY));
            surface.label(&wording::clock(summary.frames), area.column(320, 44), dim);
        }
        let inside = widgets::panel(surface, DETAILS);
        match self.files[selected].summary() {
            Ok(summary) => surface.paragraph(
                self.files[selected].details.get_or_init(|| details(summary)),
                inside,
                TextStyle::new(Argb::CREAM),
            ),
            Err(why) => surface.paragraph(why, inside, TextStyle::new(Argb::RED)),
        };
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = if self.files.is_empty() { Vec::new() } else { vec![(UP_DOWN, "Select"), (CONFIRM, "Watch")] };
        legend.push((BACK, "Back"));
        ScreenState { repeats: Repeats::Directions, ..ScreenState::menu(legend) }
    }
}
