//! Holds the play screen's setup, and starts each game from it.

use std::path::PathBuf;

use super::dialogs::DialogItem;
use super::session::PlaySession;
use crate::app::game::autosave::Autosave;
use crate::app::game::{ladder, progress};
use crate::app::ui::Context;
use crate::app::ui::route::NewGame;
use crate::app::warn;
use crate::debug::Journal;
use crate::engine::Handling;
use crate::lua::capture_prints;
use crate::mods::{Failure, Library, Watch};
use crate::replay::Replay;
use crate::round::{Printing, Round};
use crate::script::{Player, Setting, Setup, random_seed};
use crate::store::{StoredGame, today};

pub struct GameStarter {
    pub setup: Setup,
    /// The player chose the seed, so playing again uses the same seed by default.
    keeps_seed: bool,
    follows_rating: bool,
    watch: Watch,
    /// The file that `--record` names.
    record_to: Option<PathBuf>,
    /// The replay that the player races.
    raced: Option<Replay>,
    /// The replay whose scripts are played, if the player's folder has no such mode.
    recorded: Option<Replay>,
}

impl GameStarter {
    fn of(mut setup: Setup, record_to: Option<PathBuf>) -> GameStarter {
        setup.attended.fill(true);
        // Even a game that is never stored is recorded, so that it can be reloaded and rewound.
        setup.record = true;
        GameStarter {
            setup,
            keeps_seed: false,
            follows_rating: false,
            watch: Watch::default(),
            record_to,
            raced: None,
            recorded: None,
        }
    }

    pub fn new(game: NewGame, record_to: Option<PathBuf>) -> GameStarter {
        let NewGame { mut setup, date, keeps_seed, follows_rating } = game;
        if progress::has_human_player(&setup) {
            setup.today = date;
        }
        GameStarter { keeps_seed, follows_rating, ..GameStarter::of(setup, record_to) }
    }

    pub fn racing(replay: Replay, library: &Library) -> GameStarter {
        // Installed scripts that match the replay's are preferred, because a replay may lack art and modules.
        let installed = replay.setup_from(library);
        let recorded = installed.is_none().then(|| replay.clone());
        let setup = Setup { today: today(), ..installed.unwrap_or_else(|| replay.setup_by_file_names()) };
        GameStarter { keeps_seed: true, raced: Some(replay), recorded, ..GameStarter::of(setup, None) }
    }

    /// For the games that follow a continued one. `watch` watches the files that the continued game loaded.
    pub fn following(game: &StoredGame, watch: Watch) -> GameStarter {
        GameStarter { watch, keeps_seed: game.metadata.keeps_seed, ..GameStarter::of(game.setup(), None) }
    }

    /// Returns the default way to play again.
    pub fn again(&self) -> DialogItem {
        if self.keeps_seed { DialogItem::Restart } else { DialogItem::NewGame }
    }

    /// Returns true once after one of the game's scripts has been saved.
    pub fn scripts_changed(&mut self) -> bool {
        self.watch.saved()
    }

    /// Gives the game after `round` a new seed, and a new rival if the player's rating calls for one.
    pub fn choose_new_game(&mut self, round: &Round, context: &Context) {
        if self.follows_rating {
            let Setup { players, settings, .. } = ladder::match_against(ladder::history(context).rival());
            (self.setup.players, self.setup.settings) = (players, settings);
        }
        // A retried stage keeps its date, because another date may give another stage.
        if round.setup().stage.is_none() && progress::has_human_player(&self.setup) {
            self.setup.today = today();
        }
        self.setup.seed = random_seed();
    }

    /// Makes the next game the stage after `round`. Only the options that the player may choose for stages carry over.
    pub fn choose_next_stage(&mut self, round: &Round) {
        let chosen = round.mode().options.iter().zip(&round.seat(0).options).filter(|(spec, _)| spec.for_stages);
        let settings = chosen.map(|(spec, value)| Setting { seat: None, key: spec.name.clone(), value: value.clone() });
        self.setup.settings = settings.collect();
        self.setup.stage = round.setup().stage.map(|stage| stage + 1);
        self.setup.players = Vec::new();
        self.setup.seed = random_seed();
    }

    pub fn start(&mut self, context: &Context) -> Result<PlaySession, Failure> {
        self.raced.take_if(|raced| (raced.summary.seed, raced.summary.stage) != (self.setup.seed, self.setup.stage));
        self.setup.handling = std::array::from_fn(|seat| match self.setup.players.get(seat) {
            Some(Player::Bot(_)) => Handling::default(),
            _ => context.settings.handling,
        });
        if progress::has_human_player(&self.setup) {
            // An interrupted game may hold a record that has not been stored yet.
            context.saves.catch_up();
            let id = self.recorded.as_ref().map(|replay| &*replay.summary.mode);
            self.setup.saved = context.saves.saved_table(&self.setup.mode, id);
        }
        let (round, printed) = capture_prints(|| self.load_round(context));
        for line in &printed {
            warn(line);
        }
        let round = round?;
        let journal = Journal::new(&round, &printed);
        let mut autosave = Autosave::new(&round, &context.saves, self.record_to.clone(), self.keeps_seed);
        // The mode's setup may have saved something already.
        autosave.save(&round);
        let mut session = PlaySession::new(round, autosave, context);
        session.journal = journal;
        if let Some(raced) = &self.raced
            && let Err(failure) = session.race(raced)
        {
            context.notify(format_args!("that game cannot be raced: {}", failure.summary()));
        }
        Ok(session)
    }

    /// Starts the current game's round again, with the scripts as they are now. What they print goes only to the journal.
    pub fn start_again(&mut self, context: &Context) -> Result<(Round, Journal), Failure> {
        let (round, printed) = capture_prints(|| self.load(context));
        let round = round?;
        let journal = Journal::new(&round, &printed);
        Ok((round, journal))
    }

    fn load(&mut self, context: &Context) -> Result<Round, Failure> {
        match &self.recorded {
            Some(replay) => Round::start(&self.setup, replay.source(Printing::On)),
            None => self.watch.load(&context.library, |library| Round::start(&self.setup, library)),
        }
    }

    fn load_round(&mut self, context: &Context) -> Result<Round, Failure> {
        let asks_for_practice = std::mem::take(&mut self.setup.practice);
        let round = self.load(context)?;
        if !progress::has_human_player(&self.setup) {
            return Ok(round);
        }
        if let Some(stage) = round.mode().stage.as_ref().filter(|stage| stage.locked) {
            if !asks_for_practice {
                return Err(Failure::Usage(format!("stage {} is locked", stage.number)));
            }
        } else if !progress::is_altered_stage(&round) {
            return Ok(round);
        }
        // Only a loaded mode can say what its stage is, and its hooks must know from the start that this is practice.
        context.notices.flash("This is not the stage as it was set, so it is practice and saves no progress.", "");
        self.setup.practice = true;
        self.load(context)
    }
}
