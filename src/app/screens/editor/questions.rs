//! What the editor asks the player, and what it does with the answers.

use super::editing::Editor;
use super::title_of;
use crate::app::ui::entry::TextEntry;
use crate::app::ui::overlays::{Question, TextPrompt};
use crate::app::ui::{Response, ReturnTo};
use crate::store::puzzles::Puzzle;

pub fn ask_name(puzzle: &Puzzle) -> Response {
    let advice = "What the list of puzzles calls it.";
    ask_text("Name", &puzzle.name, advice, Puzzle::LONGEST_NAME, |puzzle, name| puzzle.name = name)
}

pub fn ask_hint(puzzle: &Puzzle) -> Response {
    let advice = "Shown while it is played.";
    ask_text("Advice", &puzzle.hint, advice, Puzzle::LONGEST_HINT, |puzzle, hint| puzzle.hint = hint)
}

fn ask_text(title: &str, old: &str, advice: &str, limit: usize, set: fn(&mut Puzzle, String)) -> Response {
    let entry = TextEntry::text(title, old.into(), format!("{advice} At most {limit} characters.")).limited_to(limit);
    let change = ReturnTo::screen(move |editor: &mut Editor, text, _| {
        set(&mut editor.open.history.current, text);
        editor.open.history.close_step();
        None
    });
    TextPrompt::new(entry, |text| Ok(text.trim().to_owned()), change).open()
}

pub fn confirm_delete(puzzle: &Puzzle) -> Response {
    let text = "Delete this puzzle? It cannot be undone.";
    let question = Question { title: title_of(puzzle), text, no: "Keep it", yes: "Delete it" };
    Response::Open(question.over_screen(ReturnTo::screen(|editor: &mut Editor, (), context| {
        editor.open.delete().map_err(|why| context.notify(why)).ok()?;
        Some(Response::Back)
    })))
}

pub fn confirm_leaving_unsaved() -> Response {
    let text = "If you leave, your changes are lost. Stay and copy the code to keep them.";
    let question = Question { title: "Not saved", text, no: "Stay", yes: "Leave anyway" };
    Response::Open(question.over_screen(ReturnTo::screen(|editor: &mut Editor, (), _| {
        editor.open.abandon();
        Some(Response::Back)
    })))
}
