//! The list of the player's puzzles, with rows to create, paste or type another.

use super::drawing::PuzzlePainter;
use super::editing::Editor;
use super::{layout, pasted, read_code, title_of};
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::legend::{self, BACK, CONFIRM};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::overlays::TextPrompt;
use crate::app::ui::{Context, Repeats, Response, ReturnTo, Route, Screen, ScreenState, Update};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle};
use crate::store::puzzles::{Puzzle, PuzzlePack};

const PANEL: Rect = Rect::new(layout::PAINT.x, layout::PAINT.y, layout::PAINT.width, 16 * ROW_HEIGHT + 32);
const LIST: Rect = Rect::new(PANEL.x + 6, PANEL.y + 23, PANEL.width - 12, 16 * ROW_HEIGHT);
const NOTE: Rect = Rect::new(layout::SOLVER.x, layout::SOLVER.y, layout::SOLVER.width, 13 * LINE_HEIGHT + 36);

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
    painter: PuzzlePainter,
}

impl PuzzleList {
    pub fn new(pack: PuzzlePack, error: Option<String>, context: &Context) -> PuzzleList {
        let menu = Menu::new(LIST, Vec::new());
        let mut list = PuzzleList { pack, error, menu, painter: PuzzlePainter::new(context) };
        list.rebuild_menu();
        list
    }

    fn rebuild_menu(&mut self) {
        let ways =
            [("New puzzle", PuzzleRow::New), ("Paste a code", PuzzleRow::Paste), ("Type a code", PuzzleRow::Type)];
        let puzzles = self.pack.puzzles().iter().enumerate().map(|(index, puzzle)| Item {
            note: Some(puzzle.flaw().map_or_else(|| (index + 1).to_string(), |_| "Draft".into())),
            ..Item::new(title_of(puzzle), PuzzleRow::Puzzle(index))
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
        Response::Open(Route::screen(Editor::shared(self.pack.clone(), puzzle, context)))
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
                "Paint a bottle and choose its capsules. The solver says whether it can be done.\n\nIt is saved as \
                you go, and is among the modes as \"My puzzles\"."
                    .into()
            }
            PuzzleRow::Paste => {
                "Opens the puzzle whose code you have copied. Ctrl+V does it too, even on the title screen.".into()
            }
            PuzzleRow::Type => "Opens a puzzle from its code, with no clipboard.".into(),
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
            Update::SettingsChanged => self.painter.follow_skin(context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        if let Some(error) = &self.error {
            let advice = "Fix the file and come back, or set it aside under another name and go on without it.";
            widgets::backdrop(surface);
            let message = format!("{error}\n\nThe file is {}\n\n{advice}", self.pack.file().display());
            return widgets::error_panel(surface, "Your puzzles cannot be read", &message);
        }
        let row = self.menu.selected().map_or(PuzzleRow::New, |item| item.choice);
        let none = Puzzle { capsules: Vec::new(), ..Puzzle::blank() };
        let puzzle = if let PuzzleRow::Puzzle(index) = row { &self.pack.puzzles()[index] } else { &none };
        self.painter.bottle(surface, &puzzle.name, &puzzle.bottle);
        self.painter.capsules(surface, puzzle);
        widgets::titled_panel(surface, PANEL, "Puzzle editor");
        self.menu.draw(surface);
        let inside = widgets::panel(surface, NOTE).inset(2, 2);
        surface.paragraph(&self.note(row), inside, TextStyle::new(Argb::CREAM));
    }

    fn state(&self) -> ScreenState<'_> {
        let legend = match self.error {
            Some(_) => vec![(CONFIRM, "Set it aside"), (BACK, "Back")],
            None => legend::menu(Some("Back")),
        };
        ScreenState { repeats: Repeats::Directions, takes_paste: true, ..ScreenState::menu(legend) }
    }
}
