//! Text that comes from another machine.

/// The most characters in a name.
pub const NAME_LENGTH: usize = 40;
/// The most characters in a description or a message.
pub const TEXT_LENGTH: usize = 300;

/// Shortens a name for a notice, which has little room on the screen.
pub fn name_in_notice(name: &str) -> String {
    const LENGTH: usize = 16;
    if name.chars().count() > LENGTH { format!("{name:.LENGTH$}…") } else { name.into() }
}

/// Returns one line of at most `length` characters, without any that move a cursor, are invisible or reverse the text.
pub fn plain(text: &str, length: usize) -> String {
    let is_invisible =
        |character| matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    let shown = |character: char| if character.is_control() || is_invisible(character) { ' ' } else { character };
    let line: String = text.chars().map(shown).take(length).collect();
    line.trim().into()
}
