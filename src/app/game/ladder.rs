//! Sets up a match against the rival that suits the player's rating.

use crate::app::ui::Context;
use crate::mods::{RatedBot, catalogue};
use crate::script::{OptionValue, Player, Setting, Setup, random_seed};
use crate::store::History;

pub const AT_MY_LEVEL: &str = "Play someone at my level";

pub fn history(context: &Context) -> History {
    context.library.home().map(|home| History::read(home, &|text| context.saves.warn(text))).unwrap_or_default()
}

pub fn match_against(rival: &RatedBot) -> Setup {
    with_portraits(Setup {
        players: vec![Player::Human, Player::Bot(rival.bot.clone())],
        settings: catalogue().ladder.options.iter().flat_map(|option| option.parse()).collect(),
        ..Setup::new(&catalogue().multiplayer_mode, random_seed())
    })
}

/// Returns the value of the portrait option for a bot that is a rung.
pub fn portrait_of(bot: Option<&str>) -> Option<OptionValue> {
    let rung = catalogue().ladder.rungs.iter().find(|rung| bot == Some(&rung.bot))?;
    rung.portrait.clone().map(OptionValue::Text)
}

/// Gives each rung in a multiplayer game its own portrait, unless the setup chooses one.
pub fn with_portraits(mut setup: Setup) -> Setup {
    let key = &catalogue().ladder.portrait_option;
    for (seat, player) in setup.players.iter().enumerate().filter(|_| setup.mode == catalogue().multiplayer_mode) {
        let is_chosen =
            setup.settings.iter().any(|it| it.key == *key && it.seat.is_none_or(|its_seat| its_seat == seat));
        if let Some(value) = portrait_of(player.request().as_deref()).filter(|_| !is_chosen && setup.with.is_empty()) {
            setup.settings.push(Setting { seat: Some(seat), key: key.clone(), value });
        }
    }
    setup
}

/// Says who the next rival is, and why.
pub fn describe_next_match(history: &History) -> String {
    let RatedBot { name, rating, .. } = history.rival();
    match history.rating() {
        Some(own) => format!("You are rated {own:.0}. Next is one round against {name}, who is rated {rating}."),
        None => format!(
            "One round against {name}. You both start with a rating of {rating}. Win, and you meet a stronger rival."
        ),
    }
}
