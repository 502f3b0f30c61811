//! Decides whether code from a console means the same in a scenario, which sees none of a mode's locals.

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];
const SHARED_NAMES: [&str; 10] =
    ["game", "ipairs", "math", "pairs", "print", "string", "table", "tonumber", "tostring", "type"];

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(is_name_character)
        && !KEYWORDS.contains(&text)
}

/// Splits code into words, numbers, quoted strings and signs. The words in comments and long strings count as code.
fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if is_name_character(first) {
            rest.find(|character| !is_name_character(character)).unwrap_or(rest.len())
        } else if matches!(first, '"' | '\'') {
            let mut is_escaped = true;
            let closes = |character| {
                let closes = character == first && !is_escaped;
                is_escaped = character == '\\' && !is_escaped;
                closes
            };
            rest.find(closes).map_or(rest.len(), |end| end + 1)
        } else if rest.starts_with("..") || rest.starts_with("==") {
            2
        } else {
            first.len_utf8()
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Returns the first name that a scenario does not share with the console.
pub fn foreign_name(code: &str) -> Option<&str> {
    let tokens = tokens(code);
    let mut declared = Vec::new();
    let mut is_declaring = false;
    let mut open_tables = 0;
    for (index, &token) in tokens.iter().enumerate() {
        let before = if index == 0 { "" } else { tokens[index - 1] };
        is_declaring = matches!(before, "for" | "local") || (is_declaring && (token == "," || before == ","));
        let is_table_key = open_tables > 0 && tokens.get(index + 1) == Some(&"=");
        match token {
            "{" => open_tables += 1,
            "}" => open_tables -= 1,
            // A scenario would end at the one, and has random numbers of its own.
            "return" => return Some(token),
            "random" if before == "." => return Some("math.random"),
            _ if !is_name(token) || matches!(before, "." | ":") || is_table_key => {}
            _ if is_declaring => declared.push(token),
            _ if SHARED_NAMES.contains(&token) || declared.contains(&token) => {}
            _ => return Some(token),
        }
    }
    None
}
