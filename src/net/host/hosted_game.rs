//! The game that a host offers, made ready to send.

use std::sync::Arc;

use crate::mods::{Kind, Library};
use crate::net::Offer;
use crate::net::parcel::{Parcel, gather};
use crate::net::prediction::Prediction;
use crate::net::recipe::{Loaded, Recipe};
use crate::net::wire::{LARGEST_TO_GUEST, Message, ToGuest};
use crate::round::{Round, Source};
use crate::script::{Player, Saved, Setup, describe};
use crate::store::today;

#[derive(Clone)]
pub struct Offering {
    pub offer: Offer,
    pub recipe: Recipe,
    pub parcel: Arc<Vec<u8>>,
    /// The names of the parcel's files.
    pub file_names: Vec<String>,
    /// The host has seen those names, and guests may have the files.
    pub is_approved: bool,
    /// The game as the host asked for it. It holds this machine's paths, and is never sent.
    pub setup: Setup,
    pub loaded: Arc<Loaded>,
    /// A seat for each: the host's bot, or whoever comes.
    pub players: Vec<Player>,
    /// How many seats the mode needs.
    pub least: usize,
    pub heavy: bool,
    /// Until a match has used it.
    pub seed: Option<u32>,
}

impl Offering {
    /// Guests keep the files of the one `before` if they are the same.
    pub fn of(setup: &Setup, library: &Library, before: Option<Offering>) -> Result<Offering, String> {
        // Every guest would be sent the saved table, so a match always starts with an empty one.
        let setup = &Setup { saved: Saved::default(), today: today(), ..setup.clone() };
        let (parcel, recipe) = gather(setup, library)?;
        let file_names = parcel.file_names();
        let parcel = Arc::new(parcel.to_bytes());
        let is_approved = parcel.is_empty() || before.as_ref().is_some_and(|it| it.parcel == parcel && it.is_approved);
        let number = before.as_ref().map_or(0, |before| before.offer.number) + 1;
        let (id, files) = match before.filter(|before| before.parcel == parcel) {
            Some(before) => (before.offer.parcel, before.loaded.files.clone()),
            None => (number, Arc::new(Parcel::from_bytes(&parcel)?.unpack()?)),
        };
        let mut offer = Offer { bytes: parcel.len() as u32, parcel: id, number, ..Offer::default() };
        let loaded = Arc::new(Loaded::new(&offer, &recipe, files)?);
        let mode = &loaded.mode;
        let names = [mode.title()].into_iter().chain(mode.with.iter().map(|mixed| mixed.name.clone()));
        offer.title = names.collect::<Vec<_>>().join(" + ");
        (offer.author, offer.description) = (mode.author.clone(), mode.description.clone());
        offer.tidy();
        if ToGuest::Offer(offer.clone(), recipe.clone()).to_bytes().len() > LARGEST_TO_GUEST / 2 {
            return Err("the game's options are too long to send".into());
        }

        let (mut trial, copy) = (recipe.setup(&loaded.files, &[], setup.seed)?, loaded.library().muted());
        let start = |setup: &Setup| Round::start(setup, Source::ModeOnly(&copy)).map_err(|failure| failure.summary());
        let rules = start(&trial)?.game(0).rules.clone();
        if rules.max_players < 2 {
            return Err(format!("mode '{}' is for one player", mode.id));
        }
        let open = || vec![Player::Human; rules.max_players as usize];
        trial.players = Some(setup.players.clone()).filter(|players| !players.is_empty()).unwrap_or_else(open);
        trial.settings = recipe.settings();
        let players = start(&trial)?.players().to_vec();
        for bot in players.iter().filter_map(Player::request) {
            describe(&library.muted(), Kind::Bot, &bot).map_err(|failure| failure.summary())?;
        }
        let (least, heavy) = (rules.players as usize, Prediction::is_too_heavy(&trial, &copy));
        Ok(Offering {
            offer,
            recipe,
            parcel,
            file_names,
            is_approved,
            setup: setup.clone(),
            loaded,
            players,
            least,
            heavy,
            seed: Some(setup.seed),
        })
    }
}
