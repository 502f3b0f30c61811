//! Turns the bytes of a script file into text for the compiler.

use super::SCRIPT_SIZE_LIMIT;

/// The source without its byte order mark and `#!` line, or why it is not a script. Line numbers are kept.
pub fn text(source: &[u8]) -> Result<&[u8], String> {
    if source.len() > SCRIPT_SIZE_LIMIT {
        return Err(format!("the file is over the limit of {} MiB for a script", SCRIPT_SIZE_LIMIT >> 20));
    }
    match source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source) {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, ..] => {
            Err("the file is saved as UTF-16; save it as UTF-8".into())
        }
        [0x1b, ..] => Err("the file is compiled Lua; scripts must be source text".into()),
        text @ [b'#', ..] => Ok(&text[text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len())..]),
        text => Ok(text),
    }
}
