//! Writes values as Lua source.

/// Returns a Lua string literal for any text.
pub fn lua_string(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            // All three digits are needed, in case a digit follows.
            '\0' => literal.push_str("\\000"),
            _ if character.is_control() => literal.extend(character.escape_unicode()),
            _ => literal.push(character),
        }
    }
    literal + "\""
}
