//! A game in a form that means the same on every machine, and a machine's own loaded copy of it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::parcel::Unpacked;
use super::{Offer, Seat};
use crate::mods::{Kind, Library};
use crate::round::{Round, Source};
use crate::script::{MAX_MIXED_IN, MAX_SEATS, ModeInfo, OptionValue, Setting, Setup};

/// A [`Setup`] with no players or seed. Each script is a shipped name or a path in the parcel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub mode: String,
    pub with: Vec<String>,
    pub kick: Option<String>,
    pub stage: Option<u16>,
    /// Seat, name and value.
    pub settings: Vec<(Option<u8>, String, String)>,
    /// As JSON.
    pub saved: String,
    pub today: String,
}

/// The host plays from a copy like the guests', so that what was not sent is missing for all alike.
pub struct Loaded {
    /// The offer's.
    pub number: u32,
    pub files: Arc<Unpacked>,
    pub mode: ModeInfo,
    recipe: Recipe,
}

impl Recipe {
    pub fn settings(&self) -> Vec<Setting> {
        let setting = |(seat, key, value): &(Option<u8>, String, String)| Setting {
            seat: seat.map(usize::from),
            key: key.clone(),
            value: OptionValue::Text(value.clone()),
        };
        self.settings.iter().map(setting).collect()
    }

    /// With no seats, it has as many as the mode needs, and no seat's own options.
    pub fn setup(&self, files: &Unpacked, seats: &[Seat], seed: u32) -> Result<Setup, String> {
        let is_date = self.today.len() == Setup::NO_DATE.len();
        let saved = serde_json::from_str(&self.saved).ok().filter(|_| is_date && self.with.len() <= MAX_MIXED_IN);
        let mut settings = self.settings();
        settings.retain(|setting| setting.seat.is_none_or(|seat| seat < seats.len()));
        let handling = |seat: usize| seats.get(seat).map(|seat| seat.person.handling).unwrap_or_default();
        Ok(Setup {
            mode: files.request(Kind::Mode, &self.mode)?,
            with: self.with.iter().map(|mode| files.request(Kind::Mode, mode)).collect::<Result<_, _>>()?,
            kick: self.kick.as_ref().map(|kick| files.request(Kind::Kick, kick)).transpose()?,
            seed,
            players: seats.iter().map(|seat| seat.person.bot.clone().into()).collect(),
            settings,
            handling: std::array::from_fn::<_, MAX_SEATS, _>(handling),
            record: false,
            stage: self.stage.map(usize::from),
            saved: saved.ok_or("the host's game cannot be read")?,
            today: self.today.clone(),
            practice: false,
        })
    }
}

impl Loaded {
    pub fn new(offer: &Offer, recipe: &Recipe, files: Arc<Unpacked>) -> Result<Loaded, String> {
        let round = Round::start(&recipe.setup(&files, &[], 1)?, Source::ModeOnly(&files.library().muted()));
        let mode = round.map_err(|failure| failure.summary())?.mode().clone();
        Ok(Loaded { number: offer.number, files, mode, recipe: recipe.clone() })
    }

    pub fn library(&self) -> Library {
        self.files.library()
    }

    /// The modes that are not shipped, parents first.
    pub fn modes(&self) -> Vec<PathBuf> {
        let asked = [&self.recipe.mode].into_iter().chain(&self.recipe.with);
        let asked: Vec<_> = asked.filter_map(|mode| self.files.path(mode)).collect();
        let installed = self.library().list(Kind::Mode).into_iter().filter_map(|entry| entry.path);
        installed.filter(|path| !asked.contains(path)).chain(asked.iter().cloned()).collect()
    }
}
