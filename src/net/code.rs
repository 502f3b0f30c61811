//! The code that a host sends to friends: a slow hash of the host's public key and a secret salt, and a mark for a relay.
//!
//! The hash lets a guest recognise the host, whose private key cannot be had from it. The salt keeps the code secret from
//! the relay and the local network, which see the public key. `docs/online.md` says how strong this is.

use std::fmt;
use std::str::FromStr;

use argon2::Argon2;

use super::transport::{Key, key_of, relays};
use crate::engine::Digest;

/// Crockford's base 32, which has no letter that looks like a digit.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SECRET_LENGTH: usize = 12;

pub(super) type Salt = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    secret: [u8; SECRET_LENGTH],
    /// The host's relay, by [`Code::mark_of`], or 0 for none.
    pub(super) relay: u8,
}

/// What everyone who has the code can work out.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// The private key of the endpoint at which guests ask for the host's public key. Its answers prove nothing.
    pub rendezvous: [u8; 32],
    password: [u8; 16],
}

/// What a host makes up for one lobby. It is never stored.
pub(super) struct Identity {
    pub private_key: [u8; 32],
    pub salt: Salt,
    pub code: Code,
    pub keys: Keys,
}

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N], String> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| format!("cannot get random numbers: {error}"))?;
    Ok(bytes)
}

/// Slow on purpose, so that trying every code, or every key, is out of reach.
fn stretch<const N: usize>(input: &[u8], purpose: &[u8]) -> [u8; N] {
    let mut bytes = [0; N];
    Argon2::default().hash_password_into(input, purpose, &mut bytes).expect("the lengths are within Argon2's limits");
    bytes
}

fn commitment(host: &Key, salt: &Salt) -> [u8; SECRET_LENGTH] {
    stretch(&[&host[..], salt].concat(), b"pillbox host key").map(|byte: u8| byte % 32)
}

impl Identity {
    /// Slow: it stretches twice.
    pub fn random() -> Result<Identity, String> {
        let private_key = random_bytes()?;
        let salt = random_bytes()?;
        let code = Code { secret: commitment(&key_of(&private_key), &salt), relay: 0 };
        Ok(Identity { private_key, salt, code, keys: code.keys() })
    }
}

impl Keys {
    /// Shows the machine with this key that a guest has the code. That machine cannot use it to get in elsewhere.
    pub fn password_for(&self, host: &Key) -> [u8; 16] {
        let hash = blake3::hash(&[&self.password[..], host].concat());
        std::array::from_fn(|at| hash.as_bytes()[at])
    }
}

impl Code {
    /// By its URL and not its place in a list, since friends' lists may differ. No other relay has a public one's mark.
    pub(super) fn mark_of(relay: &str) -> Result<u8, String> {
        let digest = |text: &str| {
            let mut digest = Digest::default();
            text.bytes().for_each(|byte| digest.byte(byte));
            digest.value()
        };
        let relay = relays::canonical(relay)?;
        let mut free: Vec<u8> = (1..32).collect();
        for public in relays::public() {
            let mark = (digest(&public) % 31) as u8 + 1;
            if relays::canonical(&public)? == relay {
                return Ok(mark);
            }
            free.retain(|&other| other != mark);
        }
        Ok(free[(digest(&relay) % free.len() as u64) as usize])
    }

    /// Slow.
    pub(super) fn keys(&self) -> Keys {
        let bytes: [u8; 48] = stretch(&self.secret, b"pillbox join code");
        Keys { rendezvous: std::array::from_fn(|at| bytes[at]), password: std::array::from_fn(|at| bytes[32 + at]) }
    }

    /// Whether the code was made from this public key and salt. Slow.
    pub(super) fn commits_to(&self, host: &Key, salt: &Salt) -> bool {
        commitment(host, salt) == self.secret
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
