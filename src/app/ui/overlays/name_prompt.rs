//! The prompt for the name of a person at this machine.

use super::TextPrompt;
use crate::app::ui::entry::TextEntry;
use crate::app::ui::{Response, ReturnTo};
use crate::store::Settings;

/// As many letters as a seat's card has room for.
const MAX_LETTERS: usize = 16;

fn parse_name(text: &str) -> Result<String, String> {
    if text.trim().chars().count() > MAX_LETTERS {
        return Err(format!("That is over the limit of {MAX_LETTERS} letters."));
    }
    Ok(text.trim().into())
}

/// Opens a prompt that stores its answer in the settings. `person` counts from 0.
pub fn name_prompt(title: &str, advice: &str, person: usize, settings: &Settings) -> Response {
    let advice = format!("Up to {MAX_LETTERS} letters. {advice}");
    let entry = TextEntry::text(title, settings.names[person].clone(), advice.trim_end().into());
    let rename = ReturnTo::any_screen(move |name, context| {
        context.settings.names[person] = name;
        None
    });
    TextPrompt::new(entry, parse_name, rename).open()
}
