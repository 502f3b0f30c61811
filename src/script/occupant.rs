//! Names the seats. Every screen takes its names from here: in play, online, in replays and in the statistics.

use super::{BotRequest, label_of};

const MAX_NAME_LENGTH: usize = 40;

/// Whoever plays a seat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Occupant {
    /// The bot's name or path. `None` is a person.
    pub bot: Option<String>,
    /// The person's name, or the bot's own. It may be empty.
    pub name: String,
}

impl Occupant {
    /// `title` is the `name` in the bot's script. Any options of the request follow it.
    pub fn bot(request: &str, title: Option<&str>) -> Occupant {
        let bot = BotRequest::of(request);
        let name = match (title, bot.options) {
            (Some(title), Some(options)) => format!("{title}:{options}"),
            (title, _) => title.unwrap_or_default().into(),
        };
        Occupant { bot: Some(request.into()), name }
    }

    /// Returns the occupant's own name, or else that of the bot's file, or else the seat's number.
    pub fn name(&self, seat: usize) -> String {
        let name = match &self.bot {
            _ if !self.name.is_empty() => self.name.clone(),
            Some(request) => label_of(&BotRequest::of(request).name()),
            None => format!("Player {}", seat + 1),
        };
        name.chars().take(MAX_NAME_LENGTH).collect()
    }

    /// Returns a name for each seat. Seats that share a name get their numbers too, but the first person keeps it.
    pub fn names(occupants: &[Occupant]) -> Vec<String> {
        let plain = Vec::from_iter(occupants.iter().enumerate().map(|(seat, occupant)| occupant.name(seat)));
        let numbered = |(seat, name): (usize, &String)| {
            let is_bot = |seat: usize| occupants[seat].bot.is_some();
            let mut namesakes = (0..plain.len()).filter(|&other| other != seat && plain[other] == *name);
            if namesakes.any(|other| is_bot(seat) || other < seat && !is_bot(other)) {
                format!("{name:.0$} {1}", MAX_NAME_LENGTH - 2, seat + 1)
            } else {
                name.clone()
            }
        };
        plain.iter().enumerate().map(numbered).collect()
    }

    /// The names to show over the seats. A person who plays alone needs none.
    pub fn captions(occupants: &[Occupant]) -> Vec<String> {
        if matches!(occupants, [Occupant { bot: None, .. }]) { Vec::new() } else { Occupant::names(occupants) }
    }
}
