//! Crockford's base 32, for codes that people read aloud or type. No two of its characters look alike.

/// The characters for the digits 0 to 31.
pub const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Returns the character of the alphabet that a person meant by this one. Any other character is only upper-cased.
pub fn normalize(typed: char) -> char {
    match typed.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        'U' => 'V',
        other => other,
    }
}
