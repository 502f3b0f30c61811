//! A puzzle that came from a code or a link, ready to play. Nothing here changes it, or says how it is solved.

use super::editing::Editor;
use super::{copy_code, free_name, painter, pasted, play, title_of};
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Response, Route, Screen, ScreenState, Update};
use crate::render::{Argb, PictureFormat, Rect, Surface, TextStyle, widgets};
use crate::store::puzzles::{Puzzle, PuzzlePack};

#[derive(Clone, Copy)]
enum SharedChoice {
    Play,
    Edit,
    Copy,
}

pub struct SharedPuzzle {
    pack: PuzzlePack,
    puzzle: Puzzle,
    menu: Menu<SharedChoice>,
}

/// Returns the panels of the menu and of the puzzle.
fn panels(format: PictureFormat) -> [Rect; 2] {
    let menu_height = 3 * format.row_height() + 32;
    let [menu, puzzle] = format.main_and_side(180, 250, format.content().height - menu_height - 4);
    [menu.centered(menu.width, menu_height), puzzle]
}

impl SharedPuzzle {
    /// Adds the puzzle to the player's, unless its code has been opened before.
    pub fn new(pack: PuzzlePack, puzzle: Puzzle, context: &Context) -> SharedPuzzle {
        let known = pack.puzzles().iter().find(|known| known.plays_like(&puzzle)).cloned();
        let puzzle = known.unwrap_or_else(|| Puzzle { name: free_name("Shared", &pack), ..puzzle });
        let mut items = Item::list([
            ("Play", SharedChoice::Play),
            ("Open in the editor", SharedChoice::Edit),
            ("Copy its code", SharedChoice::Copy),
        ]);
        items[0].disabled = puzzle.flaw().is_some();
        let mut screen = SharedPuzzle { pack, puzzle, menu: Menu::new(Rect::default(), items) };
        screen.place(context.format);
        if screen.pack.index_of(&screen.puzzle).is_none() {
            screen.save(context);
        }
        screen
    }

    fn place(&mut self, format: PictureFormat) {
        self.menu.place(widgets::menu_area(panels(format)[0]), format);
    }

    /// Returns true on success, and otherwise tells the player why not.
    fn save(&mut self, context: &Context) -> bool {
        let stored = self.pack.index_of(&self.puzzle).map(|_| &self.puzzle);
        let saved = self.pack.save(stored, &self.puzzle, &|text| context.notify(text));
        if let Err(failure) = &saved {
            context.notify(format_args!("The puzzle is not saved: {}", failure.reason));
        }
        saved.is_ok()
    }
}

impl Screen for SharedPuzzle {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let choice = if event == InputEvent::Shortcut("C") { SharedChoice::Copy } else { *self.menu.handle(event)? };
        match choice {
            SharedChoice::Play if self.puzzle.flaw().is_none() && self.save(context) => {
                Some(play(&self.pack, &self.puzzle))
            }
            SharedChoice::Play => None,
            SharedChoice::Edit => {
                let editor = Editor::new(self.pack.clone(), self.puzzle.clone(), context);
                Some(Response::Replace(Route::screen(editor), Vec::new()))
            }
            SharedChoice::Copy => Some(copy_code(&self.puzzle)),
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Resized => self.place(context.format),
            Update::Pasted(text) => *self = SharedPuzzle::new(self.pack.clone(), pasted(text, context)?, context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let art = &context.media().art;
        let [menu, details] = panels(surface.format());
        art.draw_background(surface, None);
        widgets::named_panel(surface, menu, title_of(&self.puzzle));
        self.menu.draw(surface);
        let note = match self.puzzle.flaw() {
            Some(_) => "This puzzle is not finished, so it cannot be played.",
            None => "Clear every virus with these capsules.",
        };
        let inside = widgets::panel(surface, details);
        painter::overview(surface, art, inside, &self.puzzle, note, TextStyle::new(Argb::CREAM));
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState {
            takes_paste: true,
            shortcuts: &["C"],
            puzzle: Some(&self.puzzle),
            ..ScreenState::menu(legend::menu(Some("Back")))
        }
    }
}
