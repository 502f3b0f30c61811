//! What a script names in plain text, found without running it. Comments and computed names do not count.

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    /// A string's contents, with any escapes left as they are written.
    Text(&'a str),
    Symbol(char),
}

#[derive(Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only hosting reads the names"))]
pub struct Literals {
    /// From `require("NAME")` and `pcall(require, "NAME")`.
    pub modules: Vec<String>,
    /// From `extends = "NAME"` and `extends = { "NAME", ... }`.
    pub parents: Vec<String>,
    /// Every string.
    pub texts: Vec<String>,
    /// True if the script calls the global `scenario` or `explore`.
    pub has_scenarios: bool,
}

impl Literals {
    pub fn of(source: &[u8]) -> Literals {
        use Token::{Symbol, Text, Word};

        let source = String::from_utf8_lossy(source);
        let tokens = tokens(&source);
        let mut found = Literals::default();
        let has_own_explore =
            tokens.windows(2).any(|pair| matches!(pair, [Word("local" | "function"), Word("explore")]));
        for place in 0..tokens.len() {
            let is_member = matches!(tokens[..place], [.., Word(_), Symbol('.' | ':')] | [.., Word("function")]);
            match &tokens[place..] {
                [Word("require" | "scenario" | "explore"), ..] if is_member => {}
                [Word("require"), Text(name), ..]
                | [Word("require"), Symbol('(' | ','), Text(name), Symbol(')'), ..] => {
                    found.modules.push(name.to_string());
                }
                [Word("extends"), Symbol('='), value @ ..]
                | [Text("extends"), Symbol(']'), Symbol('='), value @ ..] => {
                    found.parents.extend(names_in(value));
                }
                [Word("scenario"), Symbol('('), ..] => found.has_scenarios = true,
                [Word("explore"), Symbol('('), ..] if !has_own_explore => found.has_scenarios = true,
                _ => {}
            }
            if let Text(text) = tokens[place] {
                found.texts.push(text.into());
            }
        }
        found
    }
}

/// The names in a value that is a string or a list of them. A string that is joined to something is no name.
fn names_in(value: &[Token]) -> Vec<String> {
    use Token::{Symbol, Text};

    match value {
        [Text(_), Symbol('.'), ..] => Vec::new(),
        [Text(name), ..] => vec![name.to_string()],
        [Symbol('{'), rest @ ..] => {
            let list = rest.split(|token| matches!(token, Symbol('{' | '}'))).next().unwrap_or_default();
            let items = list.split(|token| matches!(token, Symbol(',' | ';')));
            items.filter_map(|item| if let [Text(name)] = item { Some(name.to_string()) } else { None }).collect()
        }
        _ => Vec::new(),
    }
}

fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("--") {
            let to_line_end = || comment.trim_start_matches(|character| !matches!(character, '\n' | '\r'));
            rest = long_string(comment).map_or_else(to_line_end, |(_, after)| after);
        } else if let Some((text, after)) = long_string(rest).or_else(|| quoted_string(rest)) {
            tokens.push(Token::Text(text));
            rest = after;
        } else if in_word(first) {
            let after = rest.trim_start_matches(in_word);
            tokens.push(Token::Word(&rest[..rest.len() - after.len()]));
            rest = after;
        } else {
            if !first.is_whitespace() {
                tokens.push(Token::Symbol(first));
            }
            rest = &rest[first.len_utf8()..];
        }
    }
    tokens
}

/// If `source` begins with a string such as `[==[ ]==]`, its contents and what follows it.
fn long_string(source: &str) -> Option<(&str, &str)> {
    let opening = source.strip_prefix('[')?;
    let level = opening.bytes().take_while(|&byte| byte == b'=').count();
    let inside = opening[level..].strip_prefix('[')?;
    Some(inside.split_once(&format!("]{}]", "=".repeat(level))).unwrap_or((inside, "")))
}

/// If `source` begins with a string in quotes, its contents and what follows it.
fn quoted_string(source: &str) -> Option<(&str, &str)> {
    let inside = source.strip_prefix(['"', '\''])?;
    let quote = source.as_bytes()[0];
    let mut bytes = inside.bytes().enumerate();
    while let Some((place, byte)) = bytes.next() {
        if byte == b'\\' {
            bytes.next();
        } else if byte == quote {
            return Some((&inside[..place], &inside[place + 1..]));
        }
    }
    Some((inside, ""))
}
