//! Who sits where, under which name and with which options.

use std::collections::BTreeMap;

use crate::net::game::{LoadedGame, WireSetting};
use crate::net::lobby::{HOST, LobbySeat, MemberId, Participant};
use crate::script::{OptionValue, Player, label_of};

#[derive(Default)]
pub struct WinCounts(BTreeMap<Winner, u32>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Winner {
    Participant {
        member: MemberId,
        place: u8,
    },
    /// A bot that the host has seated, by its name.
    HostBot(String),
}

impl Winner {
    fn of(seat: &LobbySeat) -> Winner {
        match seat.place {
            Some(place) => Winner::Participant { member: seat.member, place },
            None => Winner::HostBot(seat.person.name.clone()),
        }
    }
}

impl WinCounts {
    pub fn add_win(&mut self, seat: &LobbySeat) {
        *self.0.entry(Winner::of(seat)).or_default() += 1;
    }
}

fn name_of(person: &Participant, seat: usize) -> String {
    match &person.bot {
        _ if !person.name.is_empty() => person.name.clone(),
        Some(bot) => label_of(bot),
        None => format!("Player {}", seat + 1),
    }
}

/// A machine has the name of its first participant.
pub fn member_name(id: MemberId, people: &[Participant], spectator_name: &str, seats: &[Option<LobbySeat>]) -> String {
    match seats.iter().flatten().find(|seat| seat.member == id && seat.place.is_some()) {
        Some(seat) => seat.person.name.clone(),
        None if let Some(person) = people.first() => name_of(&person.public(), 0),
        None if spectator_name.is_empty() => "Spectator".into(),
        None => spectator_name.into(),
    }
}

/// Fills the seats of the `Human` players, in the order of `members`. The participants of one machine sit down together,
/// or not at all.
pub fn seat_all(
    players: &[Player],
    members: &[(MemberId, &[Participant])],
    wins: &WinCounts,
) -> Vec<Option<LobbySeat>> {
    let seat_of_bot = |bot| {
        let person = Participant { bot: Some(bot), ..Participant::default() };
        LobbySeat { member: HOST, place: None, person, wins: 0 }
    };
    let mut seats: Vec<_> = players.iter().map(|player| player.request().map(seat_of_bot)).collect();
    for &(member, people) in members {
        let open: Vec<_> = seats.iter_mut().filter(|seat| seat.is_none()).collect();
        if people.len() <= open.len() {
            for (place, (seat, person)) in open.into_iter().zip(people).enumerate() {
                *seat = Some(LobbySeat { member, place: Some(place as u8), person: person.clone(), wins: 0 });
            }
        }
    }
    let mut names = Vec::new();
    for (index, seat) in seats.iter_mut().enumerate() {
        let Some(seat) = seat else { continue };
        seat.person = seat.person.public();
        let name = name_of(&seat.person, index);
        seat.person.name = if names.contains(&name) { format!("{name:.38} {}", index + 1) } else { name.clone() };
        seat.wins = wins.0.get(&Winner::of(seat)).copied().unwrap_or(0);
        names.push(name);
    }
    seats
}

/// The options of a match with these seats. Open seats are left out, so later seats move up. A participant's own options
/// come after the host's, and so override them.
pub fn match_settings(game: &LoadedGame, seats: &[Option<LobbySeat>]) -> Vec<WireSetting> {
    let hosts = |seat: Option<u8>| game.setup.settings.iter().filter(move |setting| setting.seat == seat);
    let is_allowed = |name: &str, value: &str| {
        let spec = game.mode.options.iter().find(|spec| spec.name == name && spec.per_player);
        spec.is_some_and(|spec| spec.accept(&OptionValue::Text(value.into())).is_ok())
    };
    let mut settings: Vec<_> = hosts(None).cloned().collect();
    let taken = seats.iter().enumerate().filter_map(|(index, seat)| Some((index, seat.as_ref()?)));
    for (match_index, (lobby_index, seat)) in taken.enumerate() {
        let in_match = Some(match_index as u8);
        for setting in hosts(Some(lobby_index as u8)) {
            settings.push(WireSetting { seat: in_match, ..setting.clone() });
        }
        for (name, value) in seat.person.options.iter().filter(|(name, value)| is_allowed(name, value)) {
            settings.push(WireSetting { seat: in_match, name: name.clone(), value: value.clone() });
        }
    }
    settings
}
