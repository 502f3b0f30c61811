//! What to play, and who plays it.

use super::{BotRequest, Saved, Setting};
use crate::engine::Handling;

pub const MAX_SEATS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// A seat whose input comes from outside the round: keys, a pipe, a scenario or a replay.
    Human,
    /// A name, a path, or `exec:` and a command.
    Bot(String),
}

impl Player {
    pub fn request(&self) -> Option<String> {
        if let Player::Bot(request) = self { Some(request.clone()) } else { None }
    }

    pub fn is_program(&self) -> bool {
        matches!(self, Player::Bot(request) if BotRequest::is_program(request))
    }

    pub fn bot_name(&self) -> Option<String> {
        match self {
            Player::Human => None,
            Player::Bot(request) => Some(BotRequest::of(request).name()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// A name or a path, as are `with` and `kick`.
    pub mode: String,
    /// The modes to mix in, the later winning.
    pub with: Vec<String>,
    pub kick: Option<String>,
    pub seed: u32,
    /// If this is empty, the stage's players are used, or else as many people as the mode needs.
    pub players: Vec<Player>,
    pub settings: Vec<Setting>,
    pub handling: [Handling; MAX_SEATS],
    /// Whether to record the inputs.
    pub record: bool,
    /// From 1.
    pub stage: Option<usize>,
    /// What `game.saved` and `game.today` start as.
    pub saved: Saved,
    pub today: String,
    /// The game is a stage that the player has altered, and so saves no progress.
    pub practice: bool,
    /// Whether a person gives each seat's input, and not a pipe or a scenario. Loading clears it for a bot's seat.
    pub attended: [bool; MAX_SEATS],
}

impl Setup {
    /// `game.today`, anywhere but in a person's game in the window.
    pub const NO_DATE: &str = "2000-01-01";

    pub fn new(mode: impl Into<String>, seed: u32) -> Setup {
        let handling = [Handling::default(); MAX_SEATS];
        Setup {
            mode: mode.into(),
            with: Vec::new(),
            kick: None,
            seed,
            players: Vec::new(),
            settings: Vec::new(),
            handling,
            record: false,
            stage: None,
            saved: Saved::default(),
            today: Setup::NO_DATE.into(),
            practice: false,
            attended: [false; MAX_SEATS],
        }
    }
}

#[cfg(test)]
thread_local! {
    /// A test that must be repeatable sets this, and [`random_seed`] then draws from it.
    pub static SEEDS: std::cell::RefCell<Option<crate::engine::Random>> = const { std::cell::RefCell::new(None) };
}

pub fn random_seed() -> u32 {
    #[cfg(test)]
    if let Some(seed) = SEEDS.with_borrow_mut(|seeds| Some(seeds.as_mut()?.next_u64())) {
        return seed as u32;
    }
    let clock = || std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
    getrandom::u32().unwrap_or_else(|_| clock())
}

impl From<String> for Player {
    fn from(name: String) -> Player {
        if name == "human" { Player::Human } else { Player::Bot(name) }
    }
}

impl From<Option<String>> for Player {
    fn from(bot: Option<String>) -> Player {
        bot.map_or(Player::Human, Player::Bot)
    }
}
