//! Most tests here run on a simulated network, in simulated time. The few that use the real transport keep to loopback, or
//! live in a network namespace of their own. None uses a public relay.

mod codes;
mod drops;
mod endings;
mod greetings;
mod heavy;
mod lobbies;
mod matches;
mod messages;
mod mod_files;
#[cfg(target_os = "linux")]
mod nearby;
mod party;
#[cfg(feature = "all-tests")]
mod relayed;
mod seats;
mod simulation;
mod trust;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::Participant;
use crate::engine::Random;
use crate::mods::Library;
use crate::script::{Player, Setup};
use party::Machine;
pub use party::Party;

pub fn person(name: &str) -> Participant {
    Participant { name: name.into(), ..Participant::default() }
}

fn bot(request: &str) -> Participant {
    Participant { bot: Some(request.into()), ..Participant::default() }
}

pub fn game(mode: &str, seats: usize, settings: &[&str]) -> Setup {
    let settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    Setup { players: vec![Player::Human; seats], settings, ..Setup::new(mode, 7) }
}

fn write(folder: &Path, file: &str, text: &str) -> String {
    let path = folder.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path.to_string_lossy().into()
}

fn named_bot(name: &str, request: &str) -> Participant {
    Participant { name: name.into(), ..bot(request) }
}

fn player_folder() -> (TempDir, Library) {
    let home = TempDir::new().unwrap();
    let library = Library::new(Some(home.path().into()));
    (home, library)
}

/// Returns the bytes with up to three random changes.
fn damaged(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=random.below(3) {
        let at = random.below(bytes.len() as u64 + 1) as usize;
        let byte = random.next_u64() as u8;
        match random.below(8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, byte),
            // A length of thousands of millions.
            2 => drop(bytes.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ if at < bytes.len() => bytes[at] = byte,
            _ => {}
        }
    }
    bytes
}
