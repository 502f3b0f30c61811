//! The code that a host sends to friends. It stands for the host's key, a password and a relay.

use std::fmt;
use std::str::FromStr;

use argon2::Argon2;

use crate::engine::Digest;

/// Crockford's base 32, which has no letter that looks like a digit.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SECRET_LENGTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    secret: [u8; SECRET_LENGTH],
    /// The host's relay, by [`Code::mark_of`], or 0 for none.
    pub(super) relay: u8,
}

pub(super) struct Keys {
    pub host: [u8; 32],
    /// Shows that a guest has the code. The host's public key would not: relays and the local network see that.
    pub password: [u8; 16],
}

impl Code {
    pub(super) fn random() -> Result<Code, String> {
        let mut secret = [0; SECRET_LENGTH];
        getrandom::fill(&mut secret).map_err(|error| format!("cannot make a code: {error}"))?;
        Ok(Code { secret: secret.map(|byte| byte % 32), relay: 0 })
    }

    /// By its URL and not its place in a list, since friends' lists may differ.
    pub(super) fn mark_of(relay: &str) -> u8 {
        let mut digest = Digest::default();
        relay.bytes().for_each(|byte| digest.byte(byte));
        (digest.value() % 31) as u8 + 1
    }

    /// Slow on purpose, so that the code cannot be found from the host's public key by trying them all.
    pub(super) fn keys(&self) -> Keys {
        let mut bytes = [0; 48];
        let stretched = Argon2::default().hash_password_into(&self.secret, b"pillbox join code", &mut bytes);
        stretched.expect("the lengths are within Argon2's limits");
        Keys { host: std::array::from_fn(|at| bytes[at]), password: std::array::from_fn(|at| bytes[32 + at]) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.secret.iter().chain([&self.relay]);
        let text: String = digits.map(|&digit| char::from(ALPHABET[usize::from(digit)])).collect();
        write!(formatter, "{}-{}-{}", &text[..4], &text[4..8], &text[8..])
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Code, String> {
        let digit = |character: char| {
            let meant = match character.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                'U' => 'V',
                other => other,
            };
            let place = ALPHABET.iter().position(|&letter| char::from(letter) == meant);
            place.map(|place| place as u8).ok_or_else(|| format!("a code has no '{character}'"))
        };
        let digits = text.chars().filter(|it| it.is_alphanumeric()).map(digit).collect::<Result<Vec<_>, _>>()?;
        match digits.split_first_chunk() {
            Some((&secret, &[relay])) => Ok(Code { secret, relay }),
            _ => Err(format!("a code has {} letters and digits, not {}", SECRET_LENGTH + 1, digits.len())),
        }
    }
}
