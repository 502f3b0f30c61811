//! The bots and kick policies that a mode can be given.

use std::collections::BTreeMap;
use std::path::Path;

use crate::app::ui::wording;
use crate::engine::sort_by_key;
use crate::mods::{Failure, Kind, Library, ScriptEntry, catalogue, short_name};
use crate::round::Round;
use crate::script::{BotScript, Setup, describe, label_of};

/// What a game is played with, which decides whether a bot can play it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Capsules,
    Twists,
    Other,
}

impl Material {
    pub fn of(round: &Round) -> Material {
        let game = round.game(0);
        match game.tiles {
            Some(_) if !game.rules.blank_tile => Material::Twists,
            None if game.capsule().is_some() || !round.mode().clicks => Material::Capsules,
            _ => Material::Other,
        }
    }
}

#[derive(Clone)]
pub struct RosterEntry {
    pub entry: ScriptEntry,
    /// The name that a bot gives itself.
    title: Option<String>,
    /// The script's description, or its error.
    pub about: Result<String, String>,
}

#[derive(Clone, Default)]
pub struct Roster(Vec<RosterEntry>);

impl Roster {
    /// All of the user's, and the shipped ones that are made for such a game.
    pub fn bots(library: &Library, material: Material) -> Roster {
        let mut materials = BTreeMap::new();
        let material_of = |mode: &String| Round::start(&Setup::new(mode, 0), library).map(|round| Material::of(&round));
        let mut suits = |mode| materials.entry(mode).or_insert_with_key(material_of).as_ref() == Ok(&material);
        let mut entries = library.list(Kind::Bot);
        let first = || catalogue().first_bots.iter().chain(catalogue().ladder.rungs.iter().map(|rung| &rung.bot));
        sort_by_key(&mut entries, |entry| first().position(|name| *name == entry.name).unwrap_or(usize::MAX));
        let admit = |entry: ScriptEntry| match BotScript::open(library, Path::new(""), &entry.name, 0) {
            Ok(bot)
                if entry.path.is_none()
                    && !suits(bot.mode.clone().unwrap_or_else(|| catalogue().default_mode.clone())) =>
            {
                None
            }
            Ok(bot) => Some(RosterEntry { title: bot.title, ..RosterEntry::new(entry, Ok(bot.description)) }),
            Err(failure) => Some(RosterEntry::new(entry, Err(failure))),
        };
        Roster(entries.into_iter().filter_map(admit).collect())
    }

    pub fn kicks(library: &Library, material: Material) -> Roster {
        if material != Material::Capsules {
            return Roster::default();
        }
        let entries = library.list(Kind::Kick).into_iter();
        Roster(
            entries.map(|entry| RosterEntry::new(entry.clone(), describe(library, Kind::Kick, &entry.name))).collect(),
        )
    }

    /// Adds a kick policy that a command line gave by its path, if it still loads.
    pub fn with_kick(mut self, request: Option<&str>, library: &Library) -> Roster {
        if let Some(request) = request.filter(|&request| self.find(Some(request)).is_none())
            && Path::new(request).is_file()
            && let about @ Ok(_) = describe(library, Kind::Kick, request)
        {
            self.0.push(RosterEntry::new(ScriptEntry { name: request.into(), path: Some(request.into()) }, about));
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, name: Option<&str>) -> Option<&RosterEntry> {
        self.0.iter().find(|candidate| Some(&*candidate.entry.name) == name)
    }

    /// Returns the values that a row cycles through: `None`, and then each name.
    pub fn names(&self) -> Vec<Option<String>> {
        [None].into_iter().chain(self.0.iter().map(|candidate| Some(candidate.entry.name.clone()))).collect()
    }
}

impl RosterEntry {
    fn new(entry: ScriptEntry, about: Result<String, Failure>) -> RosterEntry {
        RosterEntry { entry, title: None, about: about.map_err(|failure| failure.summary()) }
    }

    pub fn label(&self) -> String {
        let name = self.title.clone().unwrap_or_else(|| label_of(&short_name(&self.entry.name)));
        if self.about.is_ok() { wording::yours(&name, self.entry.path.is_some()) } else { format!("{name} (broken)") }
    }
}
