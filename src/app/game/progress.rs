//! Which games read and write a mode's `game.saved`.

use crate::round::Round;
use crate::script::{Player, Setup};

pub fn has_human_player(setup: &Setup) -> bool {
    setup.players.is_empty() || setup.players.contains(&Player::Human)
}

/// Returns true if the round is a stage that the player has changed, so that it earns no stars:
/// one of its bots was replaced, or a mode that offers no free play was given a mix-in or a kick policy.
pub fn is_altered_stage(round: &Round) -> bool {
    let Some(stage) = &round.mode().stage else { return false };
    let setup = round.setup();
    // Bots are compared by name, since a continued game may have another path to the same one.
    let is_replaced = |(seat, player): (usize, &Player)| {
        *player != Player::Human && setup.players.get(seat).and_then(Player::bot_name) != player.bot_name()
    };
    let has_additions = !setup.with.is_empty() || setup.kick.is_some();
    stage.players.iter().enumerate().any(is_replaced) || has_additions && !round.mode().free_play
}
