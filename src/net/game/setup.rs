//! A game in a form that means the same on every machine, and a machine's own loaded copy of it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::ModFolder;
use crate::mods::{Kind, Library};
use crate::net::lobby::LobbySeat;
use crate::round::{Round, Source};
use crate::script::{MAX_MIXED_IN, MAX_SEATS, ModeInfo, OptionValue, Setting, Setup};

const UNREADABLE: &str = "the host's game cannot be read";

/// A [`Setup`] with no players or seed. Each script is a shipped name or a path among the files that are sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WireSetup {
    pub mode: String,
    pub with: Vec<String>,
    pub kick: Option<String>,
    pub stage: Option<u16>,
    pub settings: Vec<WireSetting>,
    /// As JSON.
    pub saved: String,
    pub today: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WireSetting {
    /// `None` is every seat.
    pub seat: Option<u8>,
    pub name: String,
    pub value: String,
}

/// The host plays from a copy like the guests', so that a file which was not sent is missing for everyone.
pub struct LoadedGame {
    /// The number of the offer.
    pub number: u32,
    pub files: Arc<ModFolder>,
    pub mode: ModeInfo,
    /// The host's options.
    pub settings: Vec<Setting>,
    pub setup: WireSetup,
}

impl WireSetting {
    pub fn of(setting: &Setting) -> WireSetting {
        WireSetting {
            seat: setting.seat.map(|seat| seat as u8),
            name: setting.key.clone(),
            value: setting.value.to_string(),
        }
    }
}

impl WireSetup {
    pub fn settings(&self) -> Vec<Setting> {
        let setting = |setting: &WireSetting| Setting {
            seat: setting.seat.map(usize::from),
            key: setting.name.clone(),
            value: OptionValue::Text(setting.value.clone()),
        };
        self.settings.iter().map(setting).collect()
    }

    /// With no `seats`, the setup has as many as the mode needs, and leaves out the options of single seats.
    pub fn to_setup(&self, files: &ModFolder, seats: &[LobbySeat], seed: u32) -> Result<Setup, String> {
        if self.today.len() != Setup::NO_DATE.len() || self.with.len() > MAX_MIXED_IN {
            return Err(UNREADABLE.into());
        }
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
            saved: serde_json::from_str(&self.saved).map_err(|_| UNREADABLE)?,
            today: self.today.clone(),
            practice: false,
            attended: [true; MAX_SEATS],
        })
    }
}

impl LoadedGame {
    pub fn new(number: u32, setup: &WireSetup, files: Arc<ModFolder>) -> Result<LoadedGame, String> {
        let round = Round::start(&setup.to_setup(&files, &[], 1)?, Source::ModeOnly(&files.library().muted()));
        let mode = round.map_err(|failure| failure.summary())?.mode().clone();
        Ok(LoadedGame { number, files, mode, settings: setup.settings(), setup: setup.clone() })
    }

    pub fn library(&self) -> Library {
        self.files.library()
    }

    /// The modes that are not shipped, parents first.
    pub fn modes(&self) -> Vec<PathBuf> {
        let asked = [&self.setup.mode].into_iter().chain(&self.setup.with);
        let asked: Vec<_> = asked.filter_map(|mode| self.files.path(mode)).collect();
        let installed = self.library().list(Kind::Mode).into_iter().filter_map(|entry| entry.path);
        installed.filter(|path| !asked.contains(path)).chain(asked.iter().cloned()).collect()
    }
}
