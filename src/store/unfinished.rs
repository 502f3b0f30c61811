//! The files in `unfinished/`. Each game has its own, so that two copies of Pillbox never share one.
//!
//! The file lets the game be continued. It also holds whatever the game has yet to add to the player's progress,
//! statistics, records and replays, so that a later try can add it after a kill or a failed write.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::claims::{Claims, GameClaim};
use super::files::{cannot_write, folder_of};
use super::stored_file::{FileError, StoredFile};
use super::{GameCount, Progress, older_releases};
use crate::engine::sort_by_key;
use crate::replay::{Replay, ReplayError};
use crate::round::Round;
use crate::script::{Player, Setup, random_seed};

const OPENING: &str = "pillbox unfinished ";
const VERSION: u64 = 3;
pub(super) const ENDING: &str = "game";
const SIZE_LIMIT: u64 = 64 << 20;

/// What is needed beside a game's replay to continue the game and to [commit](super::commit) it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameMetadata {
    /// The mode's name or path, as it was asked for. So are `with`, `kick` and `players`.
    pub mode: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    pub kick: Option<String>,
    /// Each seat's bot. `None` is a person.
    pub players: Vec<Option<String>>,
    /// True if the player chose the seed.
    pub keeps_seed: bool,
    /// The game's hash when it was last added to the replays and records.
    pub kept_as: Option<String>,
    /// When that was, in milliseconds from 1970. `None` in a file before version 3.
    pub kept_at: Option<u64>,
    /// When this file was saved, in the same unit. The names of the game's replay and record begin with this time.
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
    /// The game can be continued, but no person has pressed anything yet. Only what the mode has saved is committed.
    Begun,
    /// The game is over, or was given up or replaced.
    Ended,
    /// No person has played. Only what the mode has saved is kept.
    Untouched,
}

impl GameState {
    pub fn can_be_continued(self) -> bool {
        matches!(self, GameState::Unfinished | GameState::Begun)
    }

    /// Returns false for a game that is left out of the statistics, records and replays.
    pub fn was_played(self) -> bool {
        matches!(self, GameState::Unfinished | GameState::Ended)
    }
}

impl GameMetadata {
    pub fn of(round: &Round) -> GameMetadata {
        // Paths are made absolute, because the next launch may have another working directory.
        let absolute = |request: &String| {
            let file = Some(Path::new(request))
                .filter(|path| path.exists() && (path.extension().is_some() || path.components().count() > 1));
            file.and_then(|file| std::path::absolute(file).ok()?.to_str().map(String::from)).unwrap_or(request.clone())
        };
        let bot = |player: &Player| player.request().as_ref().map(absolute);
        let Setup { mode, with, kick, players, .. } = round.setup();
        let with = with.iter().map(absolute).collect();
        let players = players.iter().map(bot).collect();
        GameMetadata {
            mode: absolute(mode),
            with,
            kick: kick.as_ref().map(absolute),
            players,
            saved_at: Some(now_in_milliseconds()),
            ..GameMetadata::default()
        }
    }
}

#[derive(Clone)]
pub struct StoredGame {
    pub metadata: GameMetadata,
    pub replay: Replay,
}

impl StoredGame {
    /// A game that cannot be continued, such as an online match.
    #[cfg(feature = "online")]
    pub fn ended(replay: Replay, total: super::Statistics) -> StoredGame {
        let count = GameCount { total, ..GameCount::default() };
        let players = replay.players().iter().map(Player::request).collect();
        let with = replay.setup().with;
        let metadata = GameMetadata {
            players,
            with,
            state: GameState::Ended,
            count: Some(count),
            saved_at: Some(now_in_milliseconds()),
            ..GameMetadata::default()
        };
        StoredGame { metadata, replay }
    }

    /// The setup that starts this game again from its first frame, with its bots.
    pub fn setup(&self) -> Setup {
        let GameMetadata { mode, with, kick, players, .. } = self.metadata.clone();
        let players = players.into_iter().map(Player::from).collect();
        Setup { mode, with, kick, players, record: true, ..self.replay.setup() }
    }
}

/// The file of one game. Once it is claimed or written, no other copy of Pillbox can claim it until this is dropped.
pub struct GameFile {
    pub(super) path: PathBuf,
    claims: Claims,
    claim: Option<GameClaim>,
}

/// A file's modification time and length, which change whenever it is written.
pub type FileStamp = (Option<SystemTime>, u64);

pub(super) fn now_in_milliseconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

pub(super) fn folder(home: &Path) -> PathBuf {
    home.join("unfinished")
}

impl GameFile {
    /// Nothing is on the disk until it is written.
    pub fn new(home: &Path, claims: &Claims) -> GameFile {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        GameFile::at(folder(home).join(format!("{seconds}-{:08x}.{ENDING}", random_seed())), claims)
    }

    pub(super) fn at(path: PathBuf, claims: &Claims) -> GameFile {
        GameFile { path, claims: claims.clone(), claim: None }
    }

    /// The games that nobody is playing, the latest first. They are not claimed.
    pub fn idle(home: &Path, claims: &Claims) -> Vec<GameFile> {
        let entries = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
        let paths =
            entries.filter(|path| path.extension().is_some_and(|end| end == ENDING) && !claims.is_claimed(path));
        let mut files: Vec<_> = paths.map(|path| GameFile::at(path, claims)).collect();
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

    fn stored_file(&self) -> StoredFile {
        StoredFile::new(self.path.clone(), SIZE_LIMIT)
    }

    /// Writes the newest version of the format, and claims the game.
    pub fn write(&mut self, game: &StoredGame) -> Result<(), String> {
        let written = fs::create_dir_all(folder_of(&self.path)).and_then(|()| {
            self.claim();
            let mut bytes = format!("{OPENING}{VERSION}\n{}\n", serde_json::to_string(&game.metadata)?).into_bytes();
            bytes.extend(game.replay.to_bytes()?);
            self.stored_file().write(&bytes)
        });
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    /// Returns `None` if the file is missing. If it cannot be used, this also gives a warning.
    pub fn read(&self, warn: &dyn Fn(String)) -> Option<StoredGame> {
        self.stored_file().load_or_warn(parse, warn)
    }

    pub fn remove(self) {
        // If this fails, the game is committed again later, which adds nothing twice.
        let _ = fs::remove_file(&self.path);
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<StoredGame, FileError> {
    let damaged = |why: &str| FileError::Damaged(why.into());
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let [opening, metadata, replay] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let version = match str::from_utf8(opening).ok().and_then(|line| line.strip_prefix(OPENING)?.parse::<u64>().ok()) {
        Some(version @ 1..=VERSION) => version,
        Some(newer) if newer > VERSION => return Err(FileError::Newer),
        _ => return Err(damaged("it is not a saved game")),
    };
    let mut metadata: GameMetadata =
        serde_json::from_slice(metadata).map_err(|_| damaged("its second line cannot be read"))?;
    older_releases::upgrade_game_metadata(version, &mut metadata);
    let replay = Replay::decode(replay).map_err(|error| match error {
        ReplayError::Newer(_) => FileError::Newer,
        error => FileError::Damaged(error.to_string()),
    })?;
    if metadata.players.len() != replay.summary.seats.len() {
        return Err(damaged("it needs a player for each seat"));
    }
    if metadata.with.len() != replay.summary.with.len() {
        return Err(damaged("it does not name the modes that it mixes in"));
    }
    Ok(StoredGame { metadata, replay })
}
