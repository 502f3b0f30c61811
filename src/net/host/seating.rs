//! Who sits where, under which name and with which options.

use std::collections::BTreeMap;

use crate::net::game::{LoadedGame, WireSetting};
use crate::net::lobby::{HOST, LobbySeat, MemberId, Participant};
use crate::script::{Occupant, OptionValue};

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

/// A bot that was given a name plays under it as a person does.
fn occupant_of(person: &Participant) -> Occupant {
    Occupant { bot: person.bot.clone().filter(|_| person.name.is_empty()), name: person.name.clone() }
}

/// A machine has the name of its first participant.
pub fn member_name(id: MemberId, people: &[Participant], spectator_name: &str, seats: &[Option<LobbySeat>]) -> String {
    match seats.iter().flatten().find(|seat| seat.member == id && seat.place.is_some()) {
        Some(seat) => seat.person.name.clone(),
        None if let Some(person) = people.first() => occupant_of(&person.public()).name(0),
        None if spectator_name.is_empty() => "Spectator".into(),
        None => spectator_name.into(),
    }
}

/// Fills the seats that have none of the host's `bots`, in the order of `members`. The participants of one machine sit down together,
/// or not at all.
pub fn seat_all(
    bots: &[Option<Occupant>],
    members: &[(MemberId, &[Participant])],
    wins: &WinCounts,
) -> Vec<Option<LobbySeat>> {
    let seat_of_bot = |Occupant { bot, name }| {
        let person = Participant { name, bot, ..Participant::default() };
        LobbySeat { member: HOST, place: None, person, wins: 0 }
    };
    let mut seats: Vec<_> = bots.iter().map(|bot| bot.clone().map(seat_of_bot)).collect();
    for &(member, people) in members {
        let open: Vec<_> = seats.iter_mut().filter(|seat| seat.is_none()).collect();
        if people.len() <= open.len() {
            for (place, (seat, person)) in open.into_iter().zip(people).enumerate() {
                *seat = Some(LobbySeat { member, place: Some(place as u8), person: person.clone(), wins: 0 });
            }
        }
    }
    for seat in seats.iter_mut().flatten() {
        seat.person = seat.person.public();
    }
    let occupant = |seat: &Option<LobbySeat>| match seat {
        Some(LobbySeat { place: None, person, .. }) => Occupant { bot: person.bot.clone(), name: person.name.clone() },
        Some(seat) => occupant_of(&seat.person),
        None => Occupant::default(),
    };
    let names = Occupant::names(&Vec::from_iter(seats.iter().map(occupant)));
    for (seat, name) in seats.iter_mut().zip(names) {
        let Some(seat) = seat else { continue };
        seat.person.name = name;
        seat.wins = wins.0.get(&Winner::of(seat)).copied().unwrap_or(0);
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
