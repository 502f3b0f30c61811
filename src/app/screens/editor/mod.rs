//! Making and sharing puzzles: the list of them, the editor of one, and the screen for one that was shared.

mod brush;
mod button;
mod drawing;
mod editing;
mod history;
mod layout;
mod list;
mod open_puzzle;
mod painter;
mod questions;
mod shared;
mod solver;
#[cfg(test)]
mod tests;

use crate::app::ui::{Context, Response, Route, loading};
use crate::script::{Setup, random_seed};
use crate::store::puzzles::{Puzzle, PuzzlePack, code};
use list::PuzzleList;
use shared::SharedPuzzle;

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
        Some(puzzle) if error.is_none() => Route::screen(SharedPuzzle::new(pack, puzzle, context)),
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

/// Returns the first of "STEM 1", "STEM 2" and so on that no puzzle has.
fn free_name(stem: &str, pack: &PuzzlePack) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| pack.puzzles().iter().all(|puzzle| puzzle.name != *name)).unwrap_or_default()
}

fn copy_code(puzzle: &Puzzle) -> Response {
    Response::Copy { text: code::write(puzzle), notice: "The code is copied. A friend can paste it into Pillbox." }
}

/// Plays the saved pack, so that the player tries exactly what will be shared.
fn play(pack: &PuzzlePack, puzzle: &Puzzle) -> Response {
    let setup = Setup::new(pack.folder().to_string_lossy(), random_seed());
    Response::Open(Route::play(Setup { stage: pack.stage_of(puzzle), ..setup }))
}

fn title_of(puzzle: &Puzzle) -> &str {
    if puzzle.name.is_empty() { "No name" } else { &puzzle.name }
}
