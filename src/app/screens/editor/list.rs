//! The player's puzzles, and the ways to get another.

use super::drawing::Easel;
use super::editing::Editor;
use super::{layout, pasted, read_code, title_of};
use crate::app::input::{Event, Intent, Key};
use crate::app::ui::entry::{self, Entry, Outcome};
use crate::app::ui::legend::{self, BACK, CONFIRM, Legend};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::shortcuts::Commands;
use crate::app::ui::{Clipping, Context, Go, Screen};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface};
use crate::store::puzzles::{Puzzle, PuzzlePack};

const PANEL: Rect = Rect::new(layout::PAINT.x, layout::PAINT.y, layout::PAINT.width, 16 * ROW_HEIGHT + 32);
const LIST: Rect = Rect::new(PANEL.x + 6, PANEL.y + 23, PANEL.width - 12, 16 * ROW_HEIGHT);
const NOTE: Rect = Rect::new(layout::SOLVER.x, layout::SOLVER.y, layout::SOLVER.width, 13 * LINE_HEIGHT + 36);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    New,
    Paste,
    Type,
    Puzzle(usize),
}

pub struct PuzzleList {
    pack: PuzzlePack,
    /// Why the pack's file cannot be read.
    fault: Option<String>,
    menu: Menu<Row>,
    entry: Option<Entry>,
    easel: Easel,
    paste: Commands,
}

impl PuzzleList {
    pub fn new(pack: PuzzlePack, fault: Option<String>, context: &Context) -> PuzzleList {
        let menu = Menu::new(LIST, Vec::new());
        let mut list =
            PuzzleList { pack, fault, menu, entry: None, easel: Easel::new(context), paste: Commands::default() };
        list.fill_menu();
        list
    }

    fn fill_menu(&mut self) {
        let ways = [("New puzzle", Row::New), ("Paste a code", Row::Paste), ("Type a code", Row::Type)];
        let puzzles = self.pack.puzzles().iter().enumerate().map(|(place, puzzle)| Item {
            note: Some(puzzle.flaw().map_or_else(|| (place + 1).to_string(), |_| "Draft".into())),
            ..Item::new(title_of(puzzle), Row::Puzzle(place))
        });
        self.menu.replace(ways.into_iter().map(|(label, row)| Item::new(label, row)).chain(puzzles).collect());
    }

    /// Selects a puzzle that is new or changed.
    fn refresh(&mut self) {
        let before = self.pack.clone();
        self.fault = self.pack.read().err();
        self.fill_menu();
        if let Some(place) = self.pack.puzzles().iter().position(|puzzle| before.place_of(puzzle).is_none()) {
            self.menu.select_where(|&row| row == Row::Puzzle(place));
        }
    }

    fn open_shared(&mut self, puzzle: Puzzle, context: &Context) -> Go {
        self.entry = None;
        Go::to(Editor::shared(self.pack.clone(), puzzle, context))
    }

    fn choose(&mut self, row: Row, context: &mut Context) -> Option<Go> {
        match row {
            Row::New if self.pack.puzzles().len() == PuzzlePack::MOST => {
                context.notify(format_args!("The limit is {} puzzles: delete one first.", PuzzlePack::MOST));
            }
            Row::New => return Some(Go::to(Editor::blank(self.pack.clone(), context))),
            Row::Paste => context.clipping = Some(Clipping::Paste),
            Row::Type => {
                let advice = "It begins with PB1. Capitals and spaces do not matter.";
                self.entry = Some(Entry::new("Type a code", String::new(), advice.into(), false));
            }
            Row::Puzzle(place) => {
                return Some(Go::to(Editor::new(self.pack.clone(), self.pack.puzzles()[place].clone(), context)));
            }
        }
        None
    }

    fn note(&self, row: Row) -> String {
        match row {
            Row::New => {
                "Paint a bottle and choose its capsules. The solver says whether it can be done.\n\nIt is saved as \
                you go, and is among the modes as \"My puzzles\"."
                    .into()
            }
            Row::Paste => {
                "Opens the puzzle whose code you have copied. Ctrl+V does it too, even on the title screen.".into()
            }
            Row::Type => "Opens a puzzle from its code, with no clipboard.".into(),
            Row::Puzzle(place) => match &self.pack.puzzles()[place] {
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
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if self.paste.letter(event).is_some() {
            context.clipping = Some(Clipping::Paste);
        } else if let Some(entry) = &mut self.entry {
            match entry.handle(event)? {
                Outcome::Done(text) => match read_code(&text) {
                    Ok(puzzle) => return Some(self.open_shared(puzzle, context)),
                    Err(why) => entry.complaint = Some(why),
                },
                Outcome::Cancelled => self.entry = None,
            }
        } else if event.intent() == Some(Intent::Back) {
            return Some(Go::Back);
        } else if self.fault.is_none() {
            let row = *self.menu.handle(event)?;
            return self.choose(row, context);
        } else if event.intent() == Some(Intent::Confirm) {
            self.pack.mend(&|text| context.notify(text)).unwrap_or_else(|why| context.notify(why));
            self.refresh();
        }
        None
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Go> {
        if let Some(entry) = &mut self.entry {
            entry.paste(text);
            return None;
        }
        let puzzle = pasted(text, context).filter(|_| self.fault.is_none())?;
        Some(self.open_shared(puzzle, context))
    }

    fn uncovered(&mut self, _: &mut Context) {
        self.refresh();
    }

    fn adopt(&mut self, context: &Context) {
        self.easel.adopt(context);
        self.paste = Commands::among(&["V"], context);
    }

    fn draw(&mut self, surface: &mut Surface) {
        if let Some(fault) = &self.fault {
            let advice = "Mend it and come back, or have it kept under another name and go on without it.";
            widgets::backdrop(surface);
            let message = format!("{fault}\n\nThe file is {}\n\n{advice}", self.pack.file().display());
            return widgets::error_panel(surface, "Your puzzles cannot be read", &message);
        }
        let row = self.menu.selected().map_or(Row::New, |item| item.choice);
        let none = Puzzle { capsules: Vec::new(), ..Puzzle::blank() };
        let puzzle = if let Row::Puzzle(place) = row { &self.pack.puzzles()[place] } else { &none };
        self.easel.bottle(surface, &puzzle.name, &puzzle.bottle);
        self.easel.capsules(surface, puzzle);
        widgets::titled_panel(surface, PANEL, "Puzzle editor");
        self.menu.draw(surface);
        let inside = widgets::panel(surface, NOTE).inset(2, 2);
        surface.paragraph(&self.note(row), inside, Style::new(Color::CREAM));
        self.entry.iter().for_each(|entry| entry.draw(surface));
    }

    fn legend(&self) -> Legend {
        match (&self.fault, &self.entry) {
            (Some(_), _) => vec![(CONFIRM, "Set it aside"), (BACK, "Back")],
            (None, Some(_)) => entry::legend(),
            (None, None) => legend::menu(Some("Back")),
        }
    }

    fn repeats(&self, _press: Event) -> bool {
        true
    }

    fn claims(&self, key: Key) -> bool {
        self.paste.claims(key) || self.entry.is_some()
    }
}
