//! How a bot is asked for: `FILE`, or with options `FILE:KEY=VALUE,KEY=VALUE`.

use crate::mods::short_name;
use crate::script::{OptionValue, Setting};

pub struct BotRequest<'a> {
    /// A name or a path.
    pub file: &'a str,
    pub options: Option<&'a str>,
}

impl BotRequest<'_> {
    /// A path may have a colon too. So options begin only at a colon that is followed by `WORD=`, and a request that ends
    /// in `.lua` has none.
    pub fn of(request: &str) -> BotRequest<'_> {
        let is_word = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
        let sets = |rest: &str| rest.split_once('=').is_some_and(|(key, _)| is_word(key));
        let colon = request.match_indices(':').map(|(at, _)| at).find(|at| sets(&request[at + 1..]));
        match colon {
            Some(at) if !request.to_ascii_lowercase().ends_with(".lua") => {
                BotRequest { file: &request[..at], options: Some(&request[at + 1..]) }
            }
            _ => BotRequest { file: request, options: None },
        }
    }

    /// Returns the file's name without its folder or extension, followed by any options.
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
