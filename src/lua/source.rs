//! Prepares the bytes of a script file for the compiler, and explains syntax errors that come from odd characters.

/// The source without its byte order mark and `#!` line, or why it is not a script. Line numbers are kept.
pub fn text(source: &[u8]) -> Result<&[u8], String> {
    match source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source) {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, ..] => {
            Err("the file is saved as UTF-16; save it as UTF-8".into())
        }
        [0x1b, ..] => Err("the file is compiled Lua; scripts must be source text".into()),
        text @ [b'#', ..] => Ok(&text[text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len())..]),
        text => Ok(text),
    }
}

/// A script's lines with their numbers, for any kind of line ending.
fn lines(text: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
    let end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    text.split(move |&byte| byte == end).zip(1..)
}

fn not_utf8(byte: u8) -> String {
    format!("the byte 0x{byte:02X} is not UTF-8; save the file as UTF-8")
}

/// The first line that is not UTF-8, and what to do. Such a script runs, but cannot show those letters.
pub fn encoding_problem(source: &[u8]) -> Option<(u32, String)> {
    lines(text(source).ok()?).find_map(|(line, number)| {
        let byte = *line.utf8_chunks().next()?.invalid().first()?;
        Some((number, not_utf8(byte)))
    })
}

/// Rewords a syntax error to name the offending character, where Lua's message has only one byte of it or none.
pub fn explain(text: &[u8], line: u32, message: &str) -> Option<String> {
    const CURLY: &str = "is a curly quote; Lua needs a straight \" or '";
    let is_curly = |character: &char| ('‘'..='‟').contains(character);
    let (line, _) = lines(text).find(|&(_, number)| number == line)?;
    if message.starts_with("unfinished string") {
        return Some(format!("unfinished string: {} {CURLY}", String::from_utf8_lossy(line).chars().rfind(is_curly)?));
    }
    let byte: u8 = message.strip_suffix(">'")?.rsplit_once("near '<\\")?.1.parse().ok()?;
    let at = outside_quotes(line).find(|&at| line[at] == byte && !byte.is_ascii())?;
    let column = String::from_utf8_lossy(&line[..at]).chars().count() + 1;
    let Some(character) = line[at..].utf8_chunks().next()?.valid().chars().next() else {
        let curly = if (0x91..=0x94).contains(&byte) { format!(". In Windows-1252 it {CURLY}") } else { String::new() };
        return Some(format!("in column {column}, {}{curly}", not_utf8(byte)));
    };
    let why = match character {
        _ if is_curly(&character) => CURLY,
        _ if character.is_whitespace() => "is a special space; Lua needs a plain one",
        '‐'..='―' | '−' => "is a dash; Lua needs a plain -",
        _ => "may stand only in a string or a comment",
    };
    Some(format!("'{character}' (U+{:04X}) in column {column} {why}", u32::from(character)))
}

/// The byte offsets in a line that are not in a quoted string.
fn outside_quotes(line: &[u8]) -> impl Iterator<Item = usize> {
    let mut quote = None;
    let mut escaped = false;
    (0..line.len()).filter(move |&at| {
        match (line[at], quote) {
            _ if escaped => escaped = false,
            (b'\\', Some(_)) => escaped = true,
            (byte @ (b'"' | b'\''), None) => quote = Some(byte),
            (byte, Some(opening)) if byte == opening => quote = None,
            _ => {}
        }
        quote.is_none()
    })
}
