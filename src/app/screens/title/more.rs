//! Everything that has no large choice on the title.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, legend};
use crate::mods::catalogue;
use crate::render::{Argb, LINE_HEIGHT, PictureFormat, Rect, Surface, TextStyle, widgets};

/// A row's description, and the function that gives its response.
type MoreRow = (&'static str, fn() -> Response);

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

        let row = |label: &str, about: &'static str, respond: fn() -> Response| Item::new(label, (about, respond));
        let mut items = vec![row("Modes", "Every way to play, and yours too", || Open(Route::Modes(None)))];
        if let Some(tutorial) = catalogue().title.iter().find(|entry| entry.mode == catalogue().tutorial_mode) {
            items.push(row(&tutorial.label, &tutorial.about, || Open(Route::Mode(catalogue().tutorial_mode.clone()))));
        }
        items.extend([
            row("High scores", "Your best games, each with its replay", || {
                Open(Route::Scores { table: None, rank: None })
            }),
            row("Statistics", "All your games, added up", || Open(Route::Statistics)),
            row("Replays", "Watch your last fifty games", || Open(Route::Replays)),
            row("Puzzle editor", "Make a puzzle, and share it as a code", || Open(Route::Editor)),
            row("Settings", "Sound, look, names and controls", || Open(Route::Settings)),
            row("Help", "The rules in pictures, and the controls", || Open(Route::Help)),
        ]);
        items.push(if context.in_browser {
            row("Files and more", "Open a file, back up your progress or write a mode", || Response::OpenPageMenu)
        } else {
            row("Quit", "Close Pillbox", || Response::Quit)
        });
        MoreScreen { row_count: items.len(), menu: Menu::new(Rect::default(), items), panel: Rect::default() }
    }
}

impl Screen for MoreScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let (_, respond) = self.menu.handle(event)?;
        Some(respond())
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
