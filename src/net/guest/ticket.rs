//! The random ticket that a guest's seat belongs to, kept in `online/` so that it survives a restart.
//!
//! A lobby may have several tickets in one folder. A running copy of Pillbox locks the file of its own, so another copy
//! takes another ticket. `docs/formats.md` describes the files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};

use crate::engine::sort_by_key;
use crate::net::Person;
use crate::net::code::random_bytes;
use crate::net::transport::Key;
use crate::net::wire::TicketId;
use crate::store::{FileLock, cannot_write};

const VERSION: u64 = 1;
const ENDING: &str = "ticket";
const SIZE_LIMIT: u64 = 4 << 10;
/// How long another copy that is looking through the tickets is waited for.
const TURN_WAIT: Duration = Duration::from_millis(500);
/// When there are more, the oldest that are not in use are deleted.
pub const MOST_TICKETS: usize = 64;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    ticket: TicketId,
    host: Key,
    players: Vec<String>,
}

pub struct Ticket {
    pub id: TicketId,
    /// The host's public key, once it has been checked against the code.
    pub host: Option<Key>,
    /// The player's `online/`, if they have a folder.
    folder: Option<PathBuf>,
    /// The start of the names of this lobby's files.
    prefix: String,
    players: Vec<String>,
    /// Locked for as long as it is kept.
    file: Option<File>,
}

/// The tickets' files, the newest first.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.is_file() && path.extension() == Some(ENDING.as_ref())).collect();
    sort_by_key(&mut paths, |path| std::cmp::Reverse(fs::metadata(path).and_then(|it| it.modified()).ok()));
    paths
}

/// `None` if another copy is using the file.
fn lock(path: &Path) -> Option<File> {
    let file = File::options().read(true).write(true).open(path).ok()?;
    file.try_lock().ok().map(|()| file)
}

fn read(path: &Path) -> Option<(File, Contents)> {
    let file = lock(path)?;
    let contents: Contents = serde_json::from_reader(io::BufReader::new((&file).take(SIZE_LIMIT))).ok()?;
    (contents.version == VERSION).then_some((file, contents))
}

impl Ticket {
    /// Takes a ticket that an earlier run left for this lobby, or else makes a new one.
    pub fn claim(home: Option<&Path>, lobby: &Key, people: &[Person]) -> Result<Ticket, String> {
        let label = |person: Person| format!("{}/{}", person.name, person.bot.unwrap_or_default());
        let mut ticket = Ticket {
            id: random_bytes()?,
            host: None,
            folder: home.map(|home| home.join("online")),
            prefix: format!("{}-", HEXLOWER.encode(&lobby[..8])),
            players: people.iter().map(Person::public).map(label).collect(),
            file: None,
        };
        if let Some((file, contents)) = ticket.left_earlier() {
            ticket.id = contents.ticket;
            ticket.host = Some(contents.host);
            ticket.file = Some(file);
        }
        Ok(ticket)
    }

    /// Among several, the one that the same players had. A spectator never takes a player's.
    fn left_earlier(&self) -> Option<(File, Contents)> {
        let folder = self.folder.as_ref()?;
        // Two copies that start together must not find each other's tickets locked while they are only being compared.
        let _turn = FileLock::acquire(&folder.join(".lock"), TURN_WAIT);
        let is_ours =
            |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&self.prefix));
        files_in(folder)
            .into_iter()
            .filter(is_ours)
            .filter_map(|path| read(&path))
            .filter(|(_, left)| left.players.is_empty() || !self.players.is_empty())
            .min_by_key(|(_, left)| (left.players != self.players, left.players.is_empty()))
    }

    /// Notes the host's key, and writes the ticket if it is new.
    pub fn keep(&mut self, host: Key) -> Result<(), String> {
        let is_new = self.host.replace(host).is_none();
        let Some(folder) = self.folder.clone().filter(|_| is_new) else { return Ok(()) };
        let written = self.write(&folder, host);
        written.map_err(|error| format!("{}, so a restart would lose your seat", cannot_write(&folder, &error)))
    }

    fn write(&mut self, folder: &Path, host: Key) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let _turn = FileLock::acquire(&folder.join(".lock"), TURN_WAIT);
        for old in files_in(folder).into_iter().skip(MOST_TICKETS - 1) {
            if lock(&old).is_some() {
                let _ = fs::remove_file(old);
            }
        }
        // A temporary file has a random name, and only its owner can read it.
        let suffix = format!(".{ENDING}");
        let (mut file, _) =
            tempfile::Builder::new().prefix(&self.prefix).suffix(&suffix).tempfile_in(folder)?.keep()?;
        file.try_lock()?;
        let contents = Contents { version: VERSION, ticket: self.id, host, players: self.players.clone() };
        file.write_all(&serde_json::to_vec(&contents)?)?;
        self.file = Some(file);
        Ok(())
    }
}
