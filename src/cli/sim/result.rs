//! The result of one game.

use serde::Serialize;

use crate::engine::{Game, Status, Teams};
use crate::round::Round;
use crate::script::Player;

/// A line of `--json`.
#[derive(Serialize)]
pub struct GameResult {
    pub seed: u32,
    pub frames: u32,
    pub hash: String,
    pub players: Vec<SeatResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct SeatResult {
    pub bot: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    pub status: &'static str,
    pub score: i64,
    pub capsules: u32,
    pub viruses: u32,
}

impl GameResult {
    /// `round` is `None` if the game could not start.
    pub fn of(seed: u32, players: &[Player], round: Option<&Round>, error: Option<String>) -> GameResult {
        let seat = |(seat, player): (usize, &Player)| {
            let game = round.map(|round| round.game(seat));
            let game = game.as_deref();
            let status = match game.map(Game::status) {
                _ if error.is_some() => "error",
                None | Some(Status::Playing) => "timeout",
                Some(status) => status.name(),
            };
            SeatResult {
                bot: player.bot_name().unwrap_or_default(),
                team: round.and_then(|round| Teams::of(round.games()).shown(seat)),
                status,
                score: game.map_or(0, Game::score),
                capsules: game.map_or(0, Game::capsules),
                viruses: game.map_or(0, Game::viruses_left),
            }
        };
        let players = players.iter().enumerate().map(seat).collect();
        let hash = round.map_or_else(|| "0".repeat(16), Round::hash_text);
        GameResult { seed, frames: round.map_or(0, Round::frame), hash, players, error }
    }
}
