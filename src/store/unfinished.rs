//! Games that can be continued. Each has a file of its own, so that two copies of Pillbox never share one.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Replay;
use super::files::{cannot_write, plainly, read_within, require_regular, set_aside, write_whole};
use crate::round::{Player, Round, Setup, random_seed};

const OPENING: &str = "pillbox unfinished ";
/// A file has the version of its replay.
const VERSION: u64 = 2;
const ENDING: &str = "game";
const SIZE_LIMIT: u64 = 64 << 20;

/// What a replay leaves out and going on needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// Names or paths, as they were asked for.
    pub(super) mode: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) with: Vec<String>,
    pub(super) kick: Option<String>,
    /// Each seat's bot. `None` is a person.
    pub(super) players: Vec<Option<String>>,
    pub keeps_seed: bool,
    /// The hash with which the game last went among the replays and records.
    pub kept_as: Option<String>,
}

impl Origin {
    pub fn of(round: &Round, keeps_seed: bool, kept_as: Option<String>) -> Origin {
        // The next launch may be in another folder.
        let anchored = |request: &String| {
            let file = Some(Path::new(request))
                .filter(|path| path.exists() && (path.extension().is_some() || path.components().count() > 1));
            file.and_then(|file| std::path::absolute(file).ok()?.to_str().map(String::from)).unwrap_or(request.clone())
        };
        let bot = |player: &Player| player.request().as_ref().map(anchored);
        let Setup { mode, with, kick, players, .. } = round.setup();
        let with = with.iter().map(anchored).collect();
        let players = players.iter().map(bot).collect();
        Origin { mode: anchored(mode), with, kick: kick.as_ref().map(anchored), players, keeps_seed, kept_as }
    }
}

pub struct Unfinished {
    pub origin: Origin,
    pub replay: Replay,
}

impl Unfinished {
    /// The game's beginning, with its bots.
    pub fn setup(&self) -> Setup {
        let Origin { mode, with, kick, players, .. } = self.origin.clone();
        let players = players.into_iter().map(Player::from).collect();
        Setup { mode, with, kick, players, record: true, ..self.replay.setup() }
    }
}

/// The place of one unfinished game. While it lasts, no other copy of Pillbox can have the same.
pub struct SaveFile {
    pub(super) path: PathBuf,
    lock: Option<File>,
}

pub(super) fn folder(home: &Path) -> PathBuf {
    home.join("unfinished")
}

impl SaveFile {
    /// Nothing is on the disk until it is written.
    pub fn new(home: &Path) -> SaveFile {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        SaveFile { path: folder(home).join(format!("{seconds}-{:08x}.{ENDING}", random_seed())), lock: None }
    }

    /// The games that nobody is playing, the latest first.
    pub fn idle(home: &Path) -> impl Iterator<Item = SaveFile> {
        let entries = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = entries.filter(|path| path.extension().is_some_and(|end| end == ENDING)).collect();
        paths.sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
        let files = paths.into_iter().rev().map(|path| SaveFile { path, lock: None });
        files.filter_map(|mut file| file.claim().then_some(file))
    }

    /// Fails only if another copy has it: a disk without locks is no reason to lose a game.
    fn claim(&mut self) -> bool {
        let path = self.path.with_extension("lock");
        self.lock = self.lock.take().or_else(|| require_regular(&path).and_then(|()| File::create(&path)).ok());
        !self.lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    }

    pub fn write(&mut self, game: &Unfinished) -> Result<(), String> {
        let written = self.path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
            self.claim();
            require_regular(&self.path)?;
            write_whole(&self.path, |out| {
                writeln!(out, "{OPENING}{}\n{}", game.replay.version(), serde_json::to_string(&game.origin)?)?;
                out.write_all(&game.replay.to_bytes()?)
            })
        });
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    /// `None` for a newer version's, which stays, and for a damaged one, which is set aside.
    pub fn read(&self, warn: &dyn Fn(String)) -> Option<Unfinished> {
        let why = match read_within(&self.path, SIZE_LIMIT) {
            Ok(bytes) => match parse(&bytes) {
                Ok(game) => return game,
                Err(why) => why,
            },
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => plainly(&error),
            Err(_) => return None,
        };
        warn(match set_aside(&self.path) {
            Ok(aside) => {
                format!("An unfinished game cannot be read ({why}), and is set aside as '{}'", aside.display())
            }
            Err(error) => format!("An unfinished game cannot be read ({why}): {}", cannot_write(&self.path, &error)),
        });
        None
    }

    pub fn remove(self) {
        // A file that stays is only offered again.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn parse(bytes: &[u8]) -> Result<Option<Unfinished>, String> {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let [opening, origin, replay] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    match str::from_utf8(opening).ok().and_then(|line| line.strip_prefix(OPENING)?.parse::<u64>().ok()) {
        Some(1..=VERSION) => {}
        Some(newer) if newer > VERSION => return Ok(None),
        _ => return Err("it is not a saved game".into()),
    }
    let origin: Origin = serde_json::from_slice(origin).map_err(|_| "its second line is damaged")?;
    let replay = Replay::from_reader(replay)?;
    if origin.players.len() != replay.summary.seats.len() {
        return Err("it needs a player for each seat".into());
    }
    if origin.with.len() != replay.summary.with.len() {
        return Err("it does not name the modes that it mixes in".into());
    }
    Ok(Some(Unfinished { origin, replay }))
}
