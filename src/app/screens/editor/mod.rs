//! Making and sharing puzzles: the list of them, and the editor of one.

mod brush;
mod drawing;
mod editing;
mod history;
mod layout;
mod list;
mod open_puzzle;
mod questions;
mod solver;
#[cfg(test)]
mod tests;

use crate::app::ui::{Context, Route, loading};
use crate::store::puzzles::{Puzzle, PuzzlePack, code};
use editing::Editor;
use list::PuzzleList;

/// Opens the list of the player's puzzles.
pub fn open(context: &Context) -> Option<Route> {
    open_on(None, context)
}

/// Opens the puzzle whose code is in a pasted text.
pub fn open_code(text: &str, context: &Context) -> Option<Route> {
    open_on(Some(pasted(text, context)?), context)
}

fn open_on(shared: Option<Puzzle>, context: &Context) -> Option<Route> {
    let Some(mut pack) = context.library.home().map(PuzzlePack::in_home) else {
        context.notify("There is no folder to keep puzzles in: set PILLBOX_HOME.");
        return None;
    };
    let read = move || {
        let error = pack.read().err();
        (pack, error)
    };
    let open = |(pack, error): (PuzzlePack, Option<String>), context: &Context| match shared {
        Some(puzzle) if error.is_none() => Route::screen(Editor::shared(pack, puzzle, context)),
        _ => Route::screen(PuzzleList::new(pack, error, context)),
    };
    Some(loading::then(read, open, context))
}

fn read_code(text: &str) -> Result<Puzzle, String> {
    code::read(text).map_err(|why| format!("Cannot read the code: {why}."))
}

fn pasted(text: &str, context: &Context) -> Option<Puzzle> {
    read_code(text).inspect_err(|why| context.notify(why)).ok()
}

fn title_of(puzzle: &Puzzle) -> &str {
    if puzzle.name.is_empty() { "No name" } else { &puzzle.name }
}
