//! The list of the player's puzzles, with rows to create, paste or type another.

use super::editing::Editor;
use super::shared::SharedPuzzle;
use super::{painter, pasted, read_code, title_of};
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::legend::{self, BACK, CONFIRM};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::overlays::TextPrompt;
use crate::app::ui::{Context, Repeats, Response, ReturnTo, Route, Screen, ScreenState, Update, wording};
use crate::render::{Argb, PictureFormat, Rect, Surface, TextStyle, widgets};
use crate::store::puzzles::{Puzzle, PuzzlePack};

/// Returns the panels of the list and of the selected row's details.
fn panels(format: PictureFormat) -> [Rect; 2] {
    format.main_and_side(230, 310, 160)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PuzzleRow {
    New,
    Paste,
    Type,
    Puzzle(usize),
}

pub struct PuzzleList {
    pack: PuzzlePack,
    /// Why the pack's file cannot be read.
    error: Option<String>,
    menu: Menu<PuzzleRow>,
    format: PictureFormat,
}

impl PuzzleList {
    pub fn new(pack: PuzzlePack, error: Option<String>, context: &Context) -> PuzzleList {
        let mut list = PuzzleList {
            pack,
            error,
            menu: Menu::new(Rect::default(), Vec::new()).with_descriptions(),
            format: context.format,
        };
        list.place(context.format);
        list.rebuild_menu();
        list
    }

    fn place(&mut self, format: PictureFormat) {
        self.format = format;
        self.menu.place(widgets::menu_area(panels(format)[0]), format);
    }

    fn rebuild_menu(&mut self) {
        let ways =
            [("New puzzle", PuzzleRow::New), ("Paste a code", PuzzleRow::Paste), ("Type a code", PuzzleRow::Type)];
        let puzzles = self.pack.puzzles().iter().enumerate().map(|(index, puzzle)| Item {
            note: Some(puzzle.flaw().map_or_else(|| (index + 1).to_string(), |_| "Draft".into())),
            ..Item::new(title_of(puzzle), PuzzleRow::Puzzle(index)).may_shorten()
        });
        self.menu.replace(ways.into_iter().map(|(label, row)| Item::new(label, row)).chain(puzzles).collect());
    }

    /// Reads the pack again, and selects a puzzle that is new or changed.
    fn refresh(&mut self) {
        let before = self.pack.clone();
        self.error = self.pack.read().err();
        self.rebuild_menu();
        if let Some(index) = self.pack.puzzles().iter().position(|puzzle| before.index_of(puzzle).is_none()) {
            self.menu.select_where(|&row| row == PuzzleRow::Puzzle(index));
        }
    }

    fn open_shared(&self, puzzle: Puzzle, context: &Context) -> Response {
        Response::Open(Route::screen(SharedPuzzle::new(self.pack.clone(), puzzle, context)))
    }

    fn choose(&mut self, row: PuzzleRow, context: &mut Context) -> Option<Response> {
        match row {
            PuzzleRow::New if self.pack.puzzles().len() == PuzzlePack::MAX_PUZZLES => {
                context.notify(format_args!("The limit is {} puzzles: delete one first.", PuzzlePack::MAX_PUZZLES));
            }
            PuzzleRow::New => return Some(Response::Open(Route::screen(Editor::blank(self.pack.clone(), context)))),
            PuzzleRow::Paste => return Some(Response::Paste),
            PuzzleRow::Type => {
                let advice = "It begins with PB1. Capitals and spaces do not matter.";
                let entry = TextEntry::text("Type a code", String::new(), advice.into());
                let open =
                    ReturnTo::screen(|list: &mut PuzzleList, puzzle, context| Some(list.open_shared(puzzle, context)));
                return Some(TextPrompt::new(entry, read_code, open).open());
            }
            PuzzleRow::Puzzle(index) => {
                let editor = Editor::new(self.pack.clone(), self.pack.puzzles()[index].clone(), context);
                return Some(Response::Open(Route::screen(editor)));
            }
        }
        None
    }

    fn note(&self, row: PuzzleRow) -> String {
        match row {
            PuzzleRow::New => {
                "Paint a bottle and choose its capsules. Pillbox tells you whether the puzzle can be solved.\n\nIt is \
                saved as you go, and is among the modes as \"My puzzles\"."
                    .into()
            }
            PuzzleRow::Paste => "Copy the code of a friend's puzzle, and then choose this to play it.".into(),
            PuzzleRow::Type => "Type the code of a friend's puzzle, to play it.".into(),
            PuzzleRow::Puzzle(index) => match &self.pack.puzzles()[index] {
                puzzle if puzzle.flaw().is_some() => {
                    "A draft is left out of \"My puzzles\" until it can be played.".into()
                }
                puzzle if puzzle.hint.is_empty() => "Choose it to play it, change it or copy its code.".into(),
                puzzle => puzzle.hint.clone(),
            },
        }
    }
}

impl Screen for PuzzleList {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        } else if self.error.is_none() {
            let row = *self.menu.handle(event)?;
            return self.choose(row, context);
        } else if event.intent() == Some(Intent::Confirm) {
            self.pack.set_aside_if_damaged(&|text| context.notify(text)).unwrap_or_else(|why| context.notify(why));
            self.refresh();
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Pasted(text) => {
                let puzzle = pasted(text, context)?;
                if self.error.is_none() {
                    return Some(self.open_shared(puzzle, context));
                }
            }
            Update::Uncovered => self.refresh(),
            Update::Resized => self.place(context.format),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        if let Some(error) = &self.error {
            let advice = "Fix the file and come back, or set it aside under another name and go on without it.";
            widgets::backdrop(surface);
            let message = format!("{error}\n\nThe file is {}\n\n{advice}", wording::path(&self.pack.file(), context));
            return widgets::error_panel(surface, "Your puzzles cannot be read", &context.without_page_paths(&message));
        }
        let row = self.menu.selected().map_or(PuzzleRow::New, |item| item.choice);
        let art = &context.media().art;
        let [list, details] = panels(surface.format());
        art.draw_background(surface, None);
        widgets::titled_panel(surface, list, "Puzzle editor");
        self.menu.draw(surface);
        let inside = widgets::panel(surface, details);
        let style = TextStyle::new(Argb::CREAM);
        if let PuzzleRow::Puzzle(index) = row {
            let puzzle = &self.pack.puzzles()[index];
            let style = if puzzle.hint.is_empty() { style } else { style.may_shorten() };
            painter::overview(surface, art, inside, puzzle, &self.note(row), style);
        } else {
            surface.paragraph(&self.note(row), inside.inset(2, 2), style);
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let legend = match self.error {
            Some(_) => vec![(CONFIRM, "Set it aside"), (BACK, "Back")],
            None => legend::described_menu("Choose", self.format),
        };
        ScreenState { repeats: Repeats::Directions, takes_paste: true, ..ScreenState::menu(legend) }
    }
}
