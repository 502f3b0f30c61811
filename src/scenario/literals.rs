//! Pieces of Lua source, for the scenarios that Pillbox writes.

use super::edit_check::is_name;
use crate::script::lua_string;

pub fn table(items: impl IntoIterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) }
}

pub fn key(name: &str) -> String {
    if is_name(name) { name.into() } else { format!("[{}]", lua_string(name)) }
}

pub fn integer(whole: i64) -> String {
    // Lua would read the digits as a float, and then negate that.
    if whole == i64::MIN { "math.mininteger".into() } else { whole.to_string() }
}

pub fn indented(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| if line.is_empty() { String::new() } else { format!("  {line}") }))
        .join("\n")
}

/// Each statement may have several lines.
pub fn scenario(name: &str, statements: &[String]) -> String {
    format!("scenario({}, function()\n{}\nend)\n", lua_string(name), indented(&statements.join("\n")))
}
