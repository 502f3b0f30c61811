//! How a bot is asked for: `FILE`, or with options `FILE:KEY=VALUE,KEY=VALUE`. Another program is `exec:COMMAND`.

use std::path::Path;

use crate::mods::short_name;
use crate::script::{OptionValue, Setting};

const PROGRAM_PREFIX: &str = "exec:";
const SCRIPT_ENDINGS: &[&str] = &[".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".sh", ".jar", ".jl", ".lua", ".ps1"];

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
            Some(at) if !request.to_ascii_lowercase().ends_with(".lua") && !BotRequest::is_program(request) => {
                BotRequest { file: &request[..at], options: Some(&request[at + 1..]) }
            }
            _ => BotRequest { file: request, options: None },
        }
    }

    pub fn is_program(request: &str) -> bool {
        request.starts_with(PROGRAM_PREFIX)
    }

    pub(super) fn is_in_another_language(&self) -> bool {
        SCRIPT_ENDINGS.iter().any(|&ending| ending != ".lua" && self.file.ends_with(ending))
    }

    /// Splits a program's command at its spaces, except within quotes. Unlike a shell, this leaves backslashes alone,
    /// since paths on Windows have them.
    pub fn command_words(request: &str) -> Result<Vec<String>, String> {
        let mut words = Vec::new();
        let mut word: Option<String> = None;
        let mut quote = None;
        for letter in request.strip_prefix(PROGRAM_PREFIX).unwrap_or(request).chars() {
            match (quote, letter) {
                (None, '"' | '\'') => {
                    quote = Some(letter);
                    word.get_or_insert_default();
                }
                (None, _) if letter.is_whitespace() => words.extend(word.take()),
                _ if quote == Some(letter) => quote = None,
                _ => word.get_or_insert_default().push(letter),
            }
        }
        words.extend(word);
        match quote {
            Some(quote) => Err(format!("its command has a {quote} that is not closed")),
            None if words.is_empty() => Err("give a command after exec:".into()),
            None => Ok(words),
        }
    }

    /// A program is named after its script or its file. Replays and peers get this name, and never the arguments.
    fn program_name(&self) -> String {
        let words = BotRequest::command_words(self.file).unwrap_or_default();
        let is_script =
            |word: &&String| SCRIPT_ENDINGS.iter().any(|ending| word.ends_with(ending)) && !word.contains('=');
        let file = words.iter().take_while(|word| !word.starts_with("--")).find(is_script).or(words.first());
        file.and_then(|file| Path::new(file).file_stem()).map_or("exec".into(), |stem| stem.to_string_lossy().into())
    }

    /// Returns the file's name without its folder or extension, followed by any options.
    pub fn name(&self) -> String {
        if BotRequest::is_program(self.file) {
            return self.program_name();
        }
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
