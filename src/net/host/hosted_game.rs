//! The game that a host offers, made ready to send.

use std::sync::Arc;

use crate::mods::Library;
use crate::net::clock::TimeSource;
use crate::net::game::{LoadedGame, ModFiles, gather};
use crate::net::lobby::GameOffer;
use crate::net::play::starts_heavy;
use crate::net::wire::{LARGEST_TO_GUEST, ToGuest, WireMessage};
use crate::round::{Round, Source};
use crate::script::{Occupant, Player, Saved, Setup, describe_bot};
use crate::store::today;

#[derive(Clone)]
pub struct HostedGame {
    pub offer: GameOffer,
    pub loaded: Arc<LoadedGame>,
    /// The [`ModFiles`], as they are sent.
    pub file_bytes: Arc<Vec<u8>>,
    pub file_names: Vec<String>,
    /// The host has seen those names, and guests may have the files.
    pub is_approved: bool,
    /// The game as the host asked for it, with the seed of its next match. It holds this machine's paths, so it is never
    /// sent. It has a player for each seat: one of the host's bots, or `Human` for whoever comes.
    pub setup: Setup,
    /// The host's bot in each seat, if it has one.
    pub bots: Vec<Option<Occupant>>,
    /// How many seats the mode needs.
    pub min_seats: usize,
    pub is_heavy: bool,
}

impl HostedGame {
    /// If the files are the same as those of the `previous` game, guests keep them and the host's approval stands.
    pub fn load(
        setup: &Setup,
        library: &Library,
        previous: Option<HostedGame>,
        clock: &dyn TimeSource,
    ) -> Result<HostedGame, String> {
        // Every guest would be sent the saved table, so a match always starts with an empty one.
        let setup = Setup { saved: Saved::default(), today: today(), ..setup.clone() };
        let (files, wire_setup) = gather(&setup, library)?;
        let file_bytes = Arc::new(files.to_bytes());
        let number = previous.as_ref().map_or(0, |previous| previous.offer.number) + 1;
        let same_files = previous.filter(|previous| previous.file_bytes == file_bytes);
        let folder = match &same_files {
            Some(previous) => previous.loaded.files.clone(),
            // Reading the bytes back applies the checks that each guest will apply.
            None => Arc::new(ModFiles::from_bytes(&file_bytes)?.unpack()?),
        };
        let loaded = LoadedGame::new(number, &wire_setup, folder)?;
        let mode = &loaded.mode;
        let titles: Vec<_> = [mode.title()].into_iter().chain(mode.with.iter().map(|it| it.name.clone())).collect();
        let mut offer = GameOffer {
            title: titles.join(" + "),
            author: mode.author.clone(),
            description: mode.description.clone(),
            bytes: file_bytes.len() as u32,
            files_id: same_files.as_ref().map_or(number, |previous| previous.offer.files_id),
            number,
        };
        offer.make_plain();
        if ToGuest::Offer(offer.clone(), wire_setup.clone()).to_bytes().len() > LARGEST_TO_GUEST / 2 {
            return Err("the game's options are too long to send".into());
        }

        let copy = loaded.library().muted();
        let start = |setup: &Setup| Round::start(setup, Source::ModeOnly(&copy)).map_err(|failure| failure.summary());
        let mut trial = wire_setup.to_setup(&loaded.files, &[], setup.seed)?;
        let rules = start(&trial)?.game(0).rules.clone();
        if rules.max_players < 2 {
            return Err(format!("mode '{}' is for one player", mode.id));
        }
        trial.settings = wire_setup.settings();
        trial.players = setup.players.clone();
        if trial.players.is_empty() {
            trial.players = vec![Player::Human; rules.max_players as usize];
        }
        let players = start(&trial)?.players().to_vec();
        let bot_in = |player: &Player| player.request().map(|bot| describe_bot(library, &bot)).transpose();
        let bots = players.iter().map(bot_in).collect::<Result<_, _>>().map_err(|failure| failure.summary())?;
        Ok(HostedGame {
            offer,
            loaded: Arc::new(loaded),
            file_names: files.file_names(),
            is_approved: file_bytes.is_empty() || same_files.is_some_and(|previous| previous.is_approved),
            file_bytes,
            setup: Setup { players, ..setup },
            bots,
            min_seats: rules.players as usize,
            is_heavy: starts_heavy(&trial, &copy, clock),
        })
    }
}
