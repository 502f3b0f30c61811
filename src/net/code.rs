//! The code that a host sends to friends: a slow hash of the host's public key and a secret salt, and a mark for a relay.
//!
//! The hash lets a guest recognise the host, whose private key cannot be had from it. The salt keeps the code secret from
//! the relay and the local network, which see the public key. `docs/online.md` says how strong this is.

use std::fmt;
use std::str::FromStr;

use argon2::{Algorithm, Argon2, Params, Version};

use super::relays;
use crate::engine::Digest;
use crate::store::base32::{self, ALPHABET};

const SECRET_LENGTH: usize = 12;

/// A machine's public key.
pub(super) type PeerKey = [u8; 32];
pub(super) type PrivateKey = [u8; 32];
pub(super) type Salt = [u8; 16];
pub(super) type Password = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    secret: [u8; SECRET_LENGTH],
    /// The host's relay, by [`Code::mark_of`], or 0 for none.
    pub(super) relay: u8,
}

/// The secrets that everyone who has the code can derive from it.
#[derive(Clone, Copy)]
pub(super) struct CodeKeys {
    /// The private key of the endpoint at which guests ask for the host's public key. Its answers prove nothing.
    pub rendezvous: PrivateKey,
    password: Password,
}

/// A host's random secrets for one lobby. They are never stored.
pub(super) struct Identity {
    pub private_key: PrivateKey,
    pub salt: Salt,
    pub code: Code,
    pub keys: CodeKeys,
}

pub(super) fn public_key(private: &PrivateKey) -> PeerKey {
    *iroh::SecretKey::from_bytes(private).public().as_bytes()
}

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N], String> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| format!("cannot get random numbers: {error}"))?;
    Ok(bytes)
}

/// Argon2id is slow on purpose, so that nobody can try every code or every key. The unit tests open hundreds of lobbies,
/// so they give it the least memory that it takes. The tests between processes use the real amount.
fn slow_hash<const N: usize>(input: &[u8], purpose: &[u8]) -> [u8; N] {
    let mut bytes = [0; N];
    let kibibytes = if cfg!(test) { Params::MIN_M_COST } else { Params::DEFAULT_M_COST };
    let params = Params::new(kibibytes, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None);
    let argon2 =
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params.expect("the costs are within Argon2's limits"));
    argon2.hash_password_into(input, purpose, &mut bytes).expect("the lengths are within Argon2's limits");
    bytes
}

fn commitment(host: &PeerKey, salt: &Salt) -> [u8; SECRET_LENGTH] {
    slow_hash(&[&host[..], salt].concat(), b"pillbox host key").map(|byte: u8| byte % 32)
}

impl Identity {
    /// Takes two slow hashes.
    pub fn random() -> Result<Identity, String> {
        let private_key = random_bytes()?;
        let salt = random_bytes()?;
        let code = Code { secret: commitment(&public_key(&private_key), &salt), relay: 0 };
        Ok(Identity { private_key, salt, code, keys: code.keys() })
    }
}

impl CodeKeys {
    /// The password shows the machine with this key that a guest has the code. It is useless at any other machine.
    pub fn password_for(&self, host: &PeerKey) -> Password {
        let hash = blake3::hash(&[&self.password[..], host].concat());
        std::array::from_fn(|at| hash.as_bytes()[at])
    }
}

impl Code {
    /// The digit that names a relay in a code. It depends on the relay's URL and not on its place in a list, since friends'
    /// lists may differ. No other relay has the mark of a public one.
    pub(super) fn mark_of(relay: &str) -> Result<u8, String> {
        let digest = |text: &str| {
            let mut digest = Digest::default();
            for byte in text.bytes() {
                digest.byte(byte);
            }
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

    /// Takes one slow hash.
    pub(super) fn keys(&self) -> CodeKeys {
        let bytes: [u8; 48] = slow_hash(&self.secret, b"pillbox join code");
        CodeKeys { rendezvous: std::array::from_fn(|at| bytes[at]), password: std::array::from_fn(|at| bytes[32 + at]) }
    }

    /// Whether the code was made from this public key and salt. Takes one slow hash.
    pub(super) fn commits_to(&self, host: &PeerKey, salt: &Salt) -> bool {
        commitment(host, salt) == self.secret
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.secret.iter().chain([&self.relay]);
        let text: String = digits.map(|&digit| char::from(ALPHABET.as_bytes()[usize::from(digit)])).collect();
        write!(formatter, "{}-{}-{}", &text[..4], &text[4..8], &text[8..])
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Code, String> {
        let digit = |character: char| {
            let place = ALPHABET.find(base32::normalize(character));
            place.map(|place| place as u8).ok_or_else(|| format!("a code has no '{character}'"))
        };
        let digits = text.chars().filter(|it| it.is_alphanumeric()).map(digit).collect::<Result<Vec<_>, _>>()?;
        match digits.split_first_chunk() {
            Some((&secret, &[relay])) => Ok(Code { secret, relay }),
            _ => Err(format!("a code has {} letters and digits, not {}", SECRET_LENGTH + 1, digits.len())),
        }
    }
}
