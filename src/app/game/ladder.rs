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
    let ladder = &catalogue().ladder;
    let mut settings: Vec<Setting> = ladder.options.iter().flat_map(|option| option.parse()).collect();
    settings.extend(rival.portrait.iter().map(|portrait| Setting {
        seat: Some(1),
        key: ladder.portrait_option.clone(),
        value: OptionValue::Text(portrait.clone()),
    }));
    Setup {
        players: vec![Player::Human, Player::Bot(rival.bot.clone())],
        settings,
        ..Setup::new(&catalogue().multiplayer_mode, random_seed())
    }
}

/// Says who the next rival is, and why.
pub fn describe_next_match(history: &History) -> String {
    let RatedBot { name, rating, .. } = history.rival();
    match history.rating() {
        Some(own) => format!("You are rated {own:.0}. Next is one round against {name}, who is rated {rating}."),
        None => format!("One round against {name}. Win, and you meet a stronger rival. Each match moves your rating."),
    }
}
