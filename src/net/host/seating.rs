//! Who sits where, and with which options.

use std::collections::BTreeMap;

use super::offering::Offering;
use crate::net::lobby::HOST;
use crate::net::recipe::Recipe;
use crate::net::{MemberId, Person, Seat};
use crate::script::{OptionValue, Player, label_of};

/// Wins, by member and place. The host's bots go by their names.
#[derive(Default)]
pub struct Tally(BTreeMap<(MemberId, Result<u8, String>), u32>);

impl Tally {
    fn key(seat: &Seat) -> (MemberId, Result<u8, String>) {
        (seat.member, seat.place.ok_or_else(|| seat.person.name.clone()))
    }

    pub fn add_win(&mut self, seat: &Seat) {
        *self.0.entry(Tally::key(seat)).or_default() += 1;
    }
}

pub fn name_of(person: &Person, seat: usize) -> String {
    let unnamed = || person.bot.as_deref().map_or_else(|| format!("Player {}", seat + 1), label_of);
    Some(person.name.clone()).filter(|name| !name.is_empty()).unwrap_or_else(unnamed)
}

/// In order of arrival. The people of one machine sit down together, or not at all.
pub fn seat_all(players: &[Player], members: &[(MemberId, &[Person])], tally: &Tally) -> Vec<Option<Seat>> {
    let bot = |bot| Seat { member: HOST, place: None, person: Person { bot: Some(bot), ..Person::default() }, wins: 0 };
    let mut seats: Vec<_> = players.iter().map(|player| player.request().map(bot)).collect();
    for &(member, people) in members {
        let open: Vec<_> = seats.iter_mut().filter(|seat| seat.is_none()).collect();
        if people.len() <= open.len() {
            for ((seat, person), place) in open.into_iter().zip(people).zip(0..) {
                *seat = Some(Seat { member, place: Some(place), person: person.clone(), wins: 0 });
            }
        }
    }
    let mut taken = Vec::new();
    for (index, seat) in seats.iter_mut().enumerate().filter_map(|(index, seat)| Some((index, seat.as_mut()?))) {
        seat.person = seat.person.public();
        let name = name_of(&seat.person, index);
        seat.person.name = if taken.contains(&name) { format!("{name:.38} {}", index + 1) } else { name.clone() };
        seat.wins = tally.0.get(&Tally::key(seat)).copied().unwrap_or(0);
        taken.push(name);
    }
    seats
}

/// The game for these seats, with the open ones left out. A person's own options go over the host's.
pub fn recipe_for(offering: &Offering, seats: &[Option<Seat>]) -> Recipe {
    let Offering { recipe, loaded, .. } = offering;
    let mut settings: Vec<_> = recipe.settings.iter().filter(|(seat, ..)| seat.is_none()).cloned().collect();
    let taken = seats.iter().zip(0..).filter_map(|(seat, index)| Some((seat.as_ref()?, index)));
    for ((seat, planned), now) in taken.zip(0..) {
        let hosts = recipe.settings.iter().filter(|(seat, ..)| *seat == Some(planned));
        settings.extend(hosts.map(|(_, name, value)| (Some(now), name.clone(), value.clone())));
        let allowed = |(name, value): &&(String, String)| {
            let spec = loaded.mode.options.iter().find(|spec| spec.name == *name && spec.per_player);
            spec.is_some_and(|spec| spec.accept(&OptionValue::Text(value.clone())).is_ok())
        };
        settings.extend(
            seat.person.options.iter().filter(allowed).map(|(name, value)| (Some(now), name.clone(), value.clone())),
        );
    }
    Recipe { settings, ..recipe.clone() }
}
