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
use crate::net::code::{PeerKey, random_bytes};
use crate::net::lobby::Participant;
use crate::net::wire::TicketId;
use crate::store::{FileLock, cannot_write};

const VERSION: u64 = 1;
const EXTENSION: &str = "ticket";
const SIZE_LIMIT: u64 = 4 << 10;
/// How long to wait for another copy of Pillbox that is looking through the tickets.
const LOCK_TIMEOUT: Duration = Duration::from_millis(500);
/// When there are more tickets, the oldest that are not in use are deleted.
pub const MAX_TICKETS: usize = 64;

#[derive(Serialize, Deserialize)]
struct StoredTicket {
    version: u64,
    ticket: TicketId,
    host: PeerKey,
    players: Vec<String>,
}

pub struct Ticket {
    pub id: TicketId,
    /// The host's public key, once it has been checked against the code.
    pub host: Option<PeerKey>,
    /// The player's `online/`, if they have a folder.
    folder: Option<PathBuf>,
    /// The start of the names of this lobby's files.
    prefix: String,
    players: Vec<String>,
    /// The ticket's file, which stays locked while it is open.
    file: Option<File>,
}

/// The tickets' files, the newest first.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.is_file() && path.extension() == Some(EXTENSION.as_ref())).collect();
    sort_by_key(&mut paths, |path| std::cmp::Reverse(fs::metadata(path).and_then(|it| it.modified()).ok()));
    paths
}

/// `None` if another copy is using the file.
fn lock(path: &Path) -> Option<File> {
    let file = File::options().read(true).write(true).open(path).ok()?;
    file.try_lock().ok().map(|()| file)
}

fn read(path: &Path) -> Option<(File, StoredTicket)> {
    let file = lock(path)?;
    let contents: StoredTicket = serde_json::from_reader(io::BufReader::new((&file).take(SIZE_LIMIT))).ok()?;
    (contents.version == VERSION).then_some((file, contents))
}

impl Ticket {
    /// Takes a ticket that an earlier run left for this lobby, or else makes a new one.
    pub fn claim(home: Option<&Path>, lobby: &PeerKey, people: &[Participant]) -> Result<Ticket, String> {
        let label = |person: Participant| format!("{}/{}", person.name, person.bot.unwrap_or_default());
        let mut ticket = Ticket {
            id: random_bytes()?,
            host: None,
            folder: home.map(|home| home.join("online")),
            prefix: format!("{}-", HEXLOWER.encode(&lobby[..8])),
            players: people.iter().map(Participant::public).map(label).collect(),
            file: None,
        };
        if let Some((file, contents)) = ticket.find_stored() {
            ticket.id = contents.ticket;
            ticket.host = Some(contents.host);
            ticket.file = Some(file);
        }
        Ok(ticket)
    }

    /// Prefers a ticket that the same players had. A spectator never takes a player's ticket.
    fn find_stored(&self) -> Option<(File, StoredTicket)> {
        let folder = self.folder.as_ref()?;
        // Two copies that start together must not find each other's tickets locked while they are only being compared.
        let _lock = FileLock::acquire(&folder.join(".lock"), LOCK_TIMEOUT);
        let is_ours =
            |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&self.prefix));
        files_in(folder)
            .into_iter()
            .filter(is_ours)
            .filter_map(|path| read(&path))
            .filter(|(_, stored)| stored.players.is_empty() || !self.players.is_empty())
            .min_by_key(|(_, stored)| (stored.players != self.players, stored.players.is_empty()))
    }

    /// Sets the host's key, and writes the ticket's file if the ticket is new.
    pub fn save(&mut self, host: PeerKey) -> Result<(), String> {
        let is_new = self.host.replace(host).is_none();
        if !is_new {
            return Ok(());
        }
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        let written = self.write(&folder, host);
        written.map_err(|error| format!("{}, so a restart would lose your seat", cannot_write(&folder, &error)))
    }

    fn write(&mut self, folder: &Path, host: PeerKey) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let _lock = FileLock::acquire(&folder.join(".lock"), LOCK_TIMEOUT);
        for old in files_in(folder).into_iter().skip(MAX_TICKETS - 1) {
            if lock(&old).is_some() {
                let _ = fs::remove_file(old);
            }
        }
        // A temporary file has a random name, and only its owner can read it.
        let suffix = format!(".{EXTENSION}");
        let (mut file, _) =
            tempfile::Builder::new().prefix(&self.prefix).suffix(&suffix).tempfile_in(folder)?.keep()?;
        file.try_lock()?;
        let contents = StoredTicket { version: VERSION, ticket: self.id, host, players: self.players.clone() };
        file.write_all(&serde_json::to_vec(&contents)?)?;
        self.file = Some(file);
        Ok(())
    }
}
