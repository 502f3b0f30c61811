//! How a bot is asked for: `FILE`, or with options `FILE:KEY=VALUE,KEY=VALUE`.

use crate::mods::short_name;
use crate::script::{OptionValue, Setting};

pub struct BotRequest<'a> {
    /// A name or a path.
    pub file: &'a str,
    options: Option<&'a str>,
}

impl BotRequest<'_> {
    /// A path may have a colon too. What follows one there does not begin with a word and `=`, or else ends the file's name.
    pub fn of(request: &str) -> BotRequest<'_> {
        let is_word = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
        let sets = |rest: &str| rest.split_once('=').is_some_and(|(key, _)| is_word(key));
        let colon = request.match_indices(':').map(|(at, _)| at).find(|at| sets(&request[at + 1..]));
        match colon.filter(|_| !request.to_ascii_lowercase().ends_with(".lua")) {
            Some(at) => BotRequest { file: &request[..at], options: Some(&request[at + 1..]) },
            None => BotRequest { file: request, options: None },
        }
    }

    /// With no folder or ending, and with the options that tell it from others of its file.
    pub fn name(&self) -> String {
        let name = short_name(self.file);
        self.options.map_or_else(|| name.clone(), |options| format!("{name}:{options}"))
    }

    pub(super) fn settings(&self) -> Vec<Setting> {
        let setting = |text: &str| {
            let (key, value) = text.split_once('=').unwrap_or((text, ""));
            Setting { seat: None, key: key.trim().into(), value: OptionValue::Text(value.into()) }
        };
        self.options.into_iter().flat_map(|options| options.split(',')).map(setting).collect()
    }
}
