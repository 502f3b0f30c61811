//! The file of a game that is not yet done with. Each game has its own, so that two copies of Pillbox never share one.
//!
//! The file lets the game be continued. It also holds whatever the game has yet to add to the player's progress,
//! statistics, records and replays, so that a later try can add it after a kill or a failed write.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::claims::{Claim, Claims};
use super::files::{cannot_write, plainly, read_within, require_regular, set_aside, write_whole};
use super::{GameCount, Progress};
use crate::engine::sort_by_key;
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{Player, Setup, random_seed};

const OPENING: &str = "pillbox unfinished ";
const VERSION: u64 = 3;
pub(super) const ENDING: &str = "game";
const SIZE_LIMIT: u64 = 64 << 20;

/// What a replay leaves out and going on needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// Names or paths, as they were asked for.
    pub mode: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    pub kick: Option<String>,
    /// Each seat's bot. `None` is a person.
    pub players: Vec<Option<String>>,
    pub keeps_seed: bool,
    /// The hash with which the game last went among the replays and records.
    pub kept_as: Option<String>,
    /// When that was, in milliseconds from 1970. `None` in a file before version 3.
    pub kept_at: Option<u64>,
    /// When this was saved, likewise. The game's replay and record are named by it.
    pub saved_at: Option<u64>,
    pub state: GameState,
    /// `None` for a game that saves no progress, and in a file before version 3.
    pub progress: Option<Progress>,
    /// `None` in a file before version 3 whose game was counted when it was left.
    pub count: Option<GameCount>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameState {
    /// The game can be continued.
    #[default]
    Unfinished,
    /// The game is over, or was given up or replaced.
    Ended,
    /// No person has played. Only what the mode has saved is kept.
    Untouched,
}

impl Origin {
    pub fn of(round: &Round) -> Origin {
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
        Origin {
            mode: anchored(mode),
            with,
            kick: kick.as_ref().map(anchored),
            players,
            saved_at: Some(now_in_milliseconds()),
            ..Origin::default()
        }
    }
}

#[derive(Clone)]
pub struct Unfinished {
    pub origin: Origin,
    pub replay: Replay,
}

impl Unfinished {
    /// A game that cannot be continued, such as an online match.
    #[cfg(feature = "online")]
    pub fn ended(replay: Replay, total: super::Statistics) -> Unfinished {
        let count = GameCount { total, ..GameCount::default() };
        let players = replay.players().iter().map(Player::request).collect();
        let with = replay.setup().with;
        let origin = Origin {
            players,
            with,
            state: GameState::Ended,
            count: Some(count),
            saved_at: Some(now_in_milliseconds()),
            ..Origin::default()
        };
        Unfinished { origin, replay }
    }

    /// The game's beginning, with its bots.
    pub fn setup(&self) -> Setup {
        let Origin { mode, with, kick, players, .. } = self.origin.clone();
        let players = players.into_iter().map(Player::from).collect();
        Setup { mode, with, kick, players, record: true, ..self.replay.setup() }
    }
}

/// The place of one game. Once it is claimed or written, no other copy of Pillbox can have it until this is dropped.
pub struct SaveFile {
    pub(super) path: PathBuf,
    claims: Claims,
    claim: Option<Claim>,
}

/// Changes whenever a file is written.
pub type FileStamp = (Option<SystemTime>, u64);

pub(super) fn now_in_milliseconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

pub(super) fn folder(home: &Path) -> PathBuf {
    home.join("unfinished")
}

impl SaveFile {
    /// Nothing is on the disk until it is written.
    pub fn new(home: &Path, claims: &Claims) -> SaveFile {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        SaveFile::at(folder(home).join(format!("{seconds}-{:08x}.{ENDING}", random_seed())), claims)
    }

    pub(super) fn at(path: PathBuf, claims: &Claims) -> SaveFile {
        SaveFile { path, claims: claims.clone(), claim: None }
    }

    /// The games that nobody is playing, the latest first. They are not claimed.
    pub fn idle(home: &Path, claims: &Claims) -> Vec<SaveFile> {
        let entries = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
        let paths =
            entries.filter(|path| path.extension().is_some_and(|end| end == ENDING) && !claims.is_claimed(path));
        let mut files: Vec<_> = paths.map(|path| SaveFile::at(path, claims)).collect();
        sort_by_key(&mut files, |file| std::cmp::Reverse((file.stamp().0, file.path.clone())));
        files
    }

    /// The game's name, which stays the same however often it is continued.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn stamp(&self) -> FileStamp {
        self.path.metadata().map(|file| (file.modified().ok(), file.len())).unwrap_or_default()
    }

    /// Returns false if another copy of Pillbox has the game.
    pub fn claim(&mut self) -> bool {
        if self.claim.is_none() {
            self.claim = self.claims.claim(&self.path);
        }
        self.claim.is_some()
    }

    pub fn write(&mut self, game: &Unfinished) -> Result<(), String> {
        let written = self.path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
            self.claim();
            require_regular(&self.path)?;
            write_whole(&self.path, |out| {
                writeln!(out, "{OPENING}{VERSION}\n{}", serde_json::to_string(&game.origin)?)?;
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
        // A file that stays is read again later, and adds nothing twice.
        let _ = fs::remove_file(&self.path);
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Option<Unfinished>, String> {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let [opening, origin, replay] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let version = match str::from_utf8(opening).ok().and_then(|line| line.strip_prefix(OPENING)?.parse::<u64>().ok()) {
        Some(version @ 1..=VERSION) => version,
        Some(newer) if newer > VERSION => return Ok(None),
        _ => return Err("it is not a saved game".into()),
    };
    let mut origin: Origin = serde_json::from_slice(origin).map_err(|_| "its second line is damaged")?;
    if version < 3 && origin.kept_as.is_none() {
        // The game was cut off, so none of it has been counted.
        origin.count = Some(GameCount::default());
    }
    let replay = Replay::from_reader(replay)?;
    if origin.players.len() != replay.summary.seats.len() {
        return Err("it needs a player for each seat".into());
    }
    if origin.with.len() != replay.summary.with.len() {
        return Err("it does not name the modes that it mixes in".into());
    }
    Ok(Some(Unfinished { origin, replay }))
}
