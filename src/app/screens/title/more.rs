//! Everything that has no large choice on the title.

use super::own_game::OwnGame;
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, legend};
use crate::mods::catalogue;
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, widgets};

/// A row's description, and the function that gives its response.
type MoreRow = (&'static str, fn(&Context) -> Response);

pub struct MoreScreen {
    menu: Menu<MoreRow>,
    panel: Rect,
    row_count: usize,
}

/// A finger cannot point at a row without choosing it, so a touch screen shows no descriptions.
fn description_height(format: PictureFormat) -> i32 {
    if format.touch_target.is_some() { 0 } else { 2 * LINE_HEIGHT }
}

impl MoreScreen {
    pub fn new(context: &Context) -> MoreScreen {
        use Response::Open;

        let row = |label: &str, about, respond: fn(&Context) -> Response| Item::new(label, (about, respond));
        let statistics = row("Statistics", "All your games, added up", |_| Open(Route::Statistics));
        let replays = row("Replays", "Watch your last fifty games", |_| Open(Route::Replays));
        let help = row("Help", "The rules in pictures, and the controls", |context| {
            Open(OwnGame::load(context).and_then(|game| game.help()).unwrap_or(Route::Help))
        });
        let is_own_game = context.library.own_game().is_some();
        let mut items = Vec::new();
        if is_own_game {
            items.extend([statistics, replays, help]);
        } else {
            items.push(row("Modes", "Every way to play, and yours too", |_| Open(Route::Modes(None))));
            if let Some(entry) = catalogue().title.iter().find(|entry| entry.mode == catalogue().tutorial_mode) {
                items.push(row(&entry.label, &entry.about, |_| Open(Route::Mode(catalogue().tutorial_mode.clone()))));
            }
            items.extend([
                row("Progress", "Your trends, drills and the practice room", |_| Open(Route::Progress)),
                row("High scores", "Your best games, each with its replay", |_| {
                    Open(Route::Scores { table: None, rank: None })
                }),
                statistics,
                replays,
                row("Puzzle editor", "Make a puzzle, and share it as a code", |_| Open(Route::Editor)),
                row("Settings", "Sound, look, names and controls", |_| Open(Route::Settings)),
                help,
            ]);
        }
        items.push(match (context.in_browser, is_own_game) {
            (true, true) => row("Files", "Open a replay, or back up your progress", |_| Response::OpenPageMenu),
            (true, false) => {
                row("Files and more", "Open a file, back up your progress or write a mode", |_| Response::OpenPageMenu)
            }
            (false, _) => row("Quit", "Close the game", |_| Response::Quit),
        });
        MoreScreen { row_count: items.len(), menu: Menu::new(Rect::default(), items), panel: Rect::default() }
    }
}

impl Screen for MoreScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let (_, respond) = self.menu.handle(event)?;
        Some(respond(context))
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Resized => {
                let format = context.format;
                let [panel, list] = widgets::list_panel(format, 240, self.row_count, description_height(format));
                self.panel = panel;
                self.menu.place(list, format);
                None
            }
            Update::Pasted(text) => Some(Response::Open(Route::PuzzleCode(text.into()))),
            _ => None,
        }
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let inside = widgets::titled_panel(surface, self.panel, "More");
        self.menu.draw(surface);
        let height = description_height(context.format);
        if height > 0
            && let Some(Item { choice: (about, _), .. }) = self.menu.selected()
        {
            surface.paragraph(
                about,
                inside.row(inside.height - height, height),
                TextStyle::new(Argb::MUTED).centered(),
            );
        }
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState { takes_paste: true, repeats: Repeats::UpAndDown, ..ScreenState::menu(legend::menu(Some("Back"))) }
    }
}
