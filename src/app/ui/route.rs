//! Every screen that another screen can open. Screens refer to each other only by route, and `screens::open` builds
//! them.

use std::path::PathBuf;
use std::sync::Arc;

use super::Screen;
use super::media::Media;
use crate::engine::Game;
use crate::mods::Watch;
use crate::render::Art;
use crate::replay::{MoveJudge, ReasonKind, Replay, Review, ReviewedMove};
use crate::round::{Rewindable, Round};
use crate::script::{ModeInfo, Player, Setup};
use crate::store::{GameFile, KeyLayout, RecordTable, StoredGame, today};

/// A mode is given by its name or its path.
pub enum Route {
    /// A screen that the caller has built: an overlay, or another screen of the caller's own folder.
    Screen(Box<dyn Screen>),
    /// The game that was last left.
    Continue,
    /// A new game for one person, with the options that they last chose for this mode.
    QuickPlay(String),
    /// A mode's stages if it has any, and otherwise its setup screen.
    Mode(String),
    /// A mode's setup screen.
    FreePlay(String),
    /// A setup screen that returns the game, and does not start it.
    #[cfg(feature = "online")]
    ChooseGame {
        mode: String,
        chosen: crate::store::ModeChoices,
        return_to: super::ReturnTo<ChosenGame>,
    },
    Play(Box<NewGame>),
    /// A game with a replay's seed, played beside that replay.
    Race(Box<Replay>),
    Resume(Box<ResumedGame>),
    /// A match against the rival that suits the player's rating.
    AtMyLevel,
    /// The viewer computes a review unless one is given.
    Replay {
        replay: Box<Replay>,
        start: ViewerStart,
        review: Option<Review>,
    },
    /// `index` is that of a mistake among the review's moves.
    Mistake {
        replay: Box<Replay>,
        review: Review,
        index: usize,
    },
    TryIt(Box<PracticeGame>),
    Progress,
    /// The list of drills.
    Drills,
    /// Plays the drills of one reason, or of all.
    DrillsOf(Option<ReasonKind>),
    /// The list of modes. It selects the mode at this path, or else the one that was last played.
    Modes(Option<PathBuf>),
    /// The high scores, with this table and this rank (from 1) selected.
    Scores {
        table: Option<RecordTable>,
        rank: Option<usize>,
    },
    Statistics,
    Replays,
    Online,
    Editor,
    /// The puzzle whose code is in this text, ready to play.
    PuzzleCode(String),
    Settings,
    Names,
    Rebinding(KeyLayout),
    Help,
    ModeHelp(Box<ModeInfo>, Arc<Art>),
    #[cfg(not(feature = "web"))]
    WriteBackup,
    RestoreBackup(PathBuf),
    /// A pack or a script to install, a replay to watch or a backup to restore.
    File(PathBuf),
}

impl Route {
    pub fn screen(screen: impl Screen) -> Route {
        Route::Screen(Box::new(screen))
    }

    pub fn play(setup: Setup) -> Route {
        Route::Play(Box::new(NewGame::today(setup)))
    }

    /// Plays a replay from its start.
    pub fn watch(replay: Replay) -> Route {
        Route::Replay { replay: Box::new(replay), start: ViewerStart::Playing, review: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewerStart {
    Playing,
    Paused(u32),
    /// The viewer seeks this frame, and then gives way to "Try it".
    Trying(u32),
}

pub struct NewGame {
    pub setup: Setup,
    /// The date on which the game was offered, which may have passed since.
    pub date: String,
    /// The player chose the seed, so another game is by default the same one.
    pub keeps_seed: bool,
    /// Each new game is against the rival that then suits the player's rating.
    pub follows_rating: bool,
}

impl NewGame {
    pub fn today(setup: Setup) -> NewGame {
        NewGame { setup, date: today(), keeps_seed: false, follows_rating: false }
    }
}

/// An unfinished game, with a round that has been played up to where the game was left.
pub struct ResumedGame {
    pub game: StoredGame,
    pub file: GameFile,
    pub round: Round,
    /// The games one frame earlier.
    pub previous_games: Vec<Game>,
    /// Watches the files that the round loaded.
    pub watch: Watch,
}

/// A game for the player to take over.
pub struct PracticeGame {
    /// The round, at the frame where the player takes over.
    pub round: Rewindable,
    pub judge: MoveJudge,
    pub players: Vec<Player>,
    /// The names to show over the seats.
    pub names: Vec<String>,
    pub seat: usize,
    /// The verdict on the way that the capsule in play was placed before.
    pub verdict: Option<ReviewedMove>,
    pub media: Media,
}

/// What a setup screen returns.
#[cfg(feature = "online")]
pub struct ChosenGame {
    pub setup: Setup,
    /// The player has typed the setup's seed. Otherwise it is a random one.
    pub has_own_seed: bool,
}
