//! The choices for a game that is being set up. Every change is validated by starting a sample round with the real
//! scripts, so the menu refuses exactly what a game would.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::mixins::{Mix, Mixin};
use super::roster::{Material, Roster};
use crate::app::game::preview::{self, Preview};
use crate::app::ui::media::Media;
use crate::engine::Face;
use crate::mods::{Failure, Library, catalogue};
use crate::render::{Art, Look};
use crate::round::{Round, Source};
use crate::script::{LoadError, ModeInfo, OptionSpec, OptionValue, Player, Setting, Setup, random_seed};
use crate::store::ModeChoices;

#[derive(Clone)]
pub struct Draft {
    /// The mode's name or path.
    pub request: String,
    pub mode: ModeInfo,
    pub chosen: ModeChoices,
    pub mixins: Vec<Mixin>,
    pub bots: Roster,
    pub kicks: Roster,
    pub seats: RangeInclusive<usize>,
    /// The first frame of the latest choices that could start.
    pub preview: Option<Arc<Preview>>,
    /// Each seat's portrait in that frame.
    pub faces: Vec<Option<Face>>,
    pub look: Look,
    pub art: Arc<Art>,
    /// The media that the mode's own art overrides.
    pub media: Media,
    /// Why these choices cannot start.
    pub error: Option<LoadError>,
    library: Library,
}

fn key(spec: &OptionSpec, seat: Option<usize>) -> String {
    match seat {
        // The first seat's value has no prefix. It also applies to a single player, and to any seat without its own
        // value.
        Some(seat @ 1..) => format!("{}.{}", seat + 1, spec.name),
        _ => spec.name.clone(),
    }
}

fn is_refusal(error: &LoadError) -> bool {
    matches!(error, LoadError::RefusedOption { .. } | LoadError::Other(Failure::Usage(_)))
}

impl Draft {
    /// Keeps those of the `remembered` choices that are still valid.
    pub fn load(
        request: &str,
        remembered: &ModeChoices,
        look: Look,
        media: &Media,
        library: &Library,
    ) -> Result<Draft, Failure> {
        let Mix { mode, with, offered: mixins } = Mix::load(request, &remembered.with, library)?;
        let library = library.muted();
        let art = media.art_with(&mode.presentation, &library);
        let media = media.clone();
        let plain = Round::start(&Setup { with: with.clone(), ..Setup::new(request, preview::SEED) }, &library);
        let material = plain.as_ref().map_or(Material::Capsules, Material::of);
        let snapshot = library.snapshot();
        let bots = Roster::bots(&snapshot, material);
        let kicks = Roster::kicks(&snapshot, material).with_kick(remembered.kick.as_deref(), &snapshot);
        let known = |roster: &Roster, name: &Option<String>| roster.find(name.as_deref()).and(name.clone());
        let player = |(seat, bot): (usize, &Option<String>)| {
            bot.as_ref().and_then(|_| known(&bots, bot).or_else(|| newcomer(&bots, seat)))
        };
        let players = remembered.players.iter().enumerate().map(player).collect();
        let chosen = ModeChoices { with, players, kick: known(&kicks, &remembered.kick), ..remembered.clone() };
        let seats = mode.rules.players as usize..=mode.rules.max_players as usize;
        let request = request.into();
        let mut draft = Draft {
            request,
            mode,
            chosen,
            mixins,
            bots,
            kicks,
            seats,
            preview: None,
            faces: Vec::new(),
            look,
            art,
            media,
            error: None,
            library,
        };
        draft.validate();
        if draft.is_refused() {
            draft.drop_refused_options();
        }
        Ok(draft)
    }

    /// Keeps only the options that the mode accepts.
    fn drop_refused_options(&mut self) {
        for (key, value) in std::mem::take(&mut self.chosen.options) {
            self.chosen.options.insert(key.clone(), value);
            if self.start_sample(&self.chosen).is_err_and(|error| is_refusal(&error)) {
                self.chosen.options.remove(&key);
            }
        }
        self.validate();
    }

    /// Returns true if the game cannot start because of the choices, and not because a script failed.
    pub fn is_refused(&self) -> bool {
        self.error.as_ref().is_some_and(is_refusal)
    }

    pub fn error_summary(&self) -> Option<String> {
        Some(Failure::from(self.error.clone()?).summary())
    }

    pub fn value(&self, option: usize, seat: Option<usize>) -> OptionValue {
        let spec = &self.mode.options[option];
        let text = [seat, None].into_iter().find_map(|seat| self.chosen.options.get(&key(spec, seat)));
        text.and_then(|text| spec.accept(&OptionValue::Text(text.clone())).ok()).unwrap_or_else(|| spec.default.clone())
    }

    pub fn set(&mut self, option: usize, seat: Option<usize>, value: &OptionValue) {
        let spec = &self.mode.options[option];
        if seat == Some(0) {
            // The other seats keep the values that they show.
            for other in (1..self.chosen.players.len()).map(Some) {
                self.chosen.options.insert(key(spec, other), self.value(option, other).to_string());
            }
        }
        self.chosen.options.insert(key(spec, seat), value.to_string());
    }

    pub fn seat(&mut self, count: usize) {
        let count = count.max(*self.seats.start()).min(*self.seats.end());
        let newcomers: Vec<_> = (self.chosen.players.len()..count).map(|seat| newcomer(&self.bots, seat)).collect();
        self.chosen.players.truncate(count);
        self.chosen.players.extend(newcomers);
    }

    /// Starts a sample round, and updates the seats, the preview and the error. Call this after every change.
    pub fn validate(&mut self) {
        // The options may decide how many seats there are.
        if let Ok(round) = self.start_sample(&ModeChoices { players: Vec::new(), ..self.chosen.clone() }) {
            self.seats = round.seats()..=round.game(0).rules.max_players as usize;
        }
        self.seat(self.chosen.players.len());
        match self.start_sample(&self.chosen) {
            Ok(round) => {
                self.preview = Some(Arc::new(Preview::of(&round, self.look, &self.art)));
                self.faces = round.games().iter().map(|game| Some(game.display.portrait.clone()?.face)).collect();
                self.error = None;
            }
            Err(error) => self.error = Some(error),
        }
    }

    fn start_sample(&self, chosen: &ModeChoices) -> Result<Round, LoadError> {
        let setup = setup(&self.request, &self.mode, chosen, chosen.seed.unwrap_or(preview::SEED));
        Ok(Round::try_load(&setup, Source::Library(&self.library))?.begin()?)
    }

    pub fn setup(&self) -> Setup {
        setup(&self.request, &self.mode, &self.chosen, self.chosen.seed.unwrap_or_else(random_seed))
    }
}

fn newcomer(bots: &Roster, seat: usize) -> Option<String> {
    let opponent = &catalogue().opponent_bot;
    if seat > 0 && bots.find(Some(opponent)).is_some() { Some(opponent.clone()) } else { None }
}

/// Leaves out the values of empty seats, of options that the mode lacks, and seat values of options that are not per
/// player.
fn setup(request: &str, mode: &ModeInfo, chosen: &ModeChoices, seed: u32) -> Setup {
    let applies = |setting: &Setting| {
        let spec = mode.options.iter().find(|spec| spec.name == setting.key);
        spec.is_some_and(|spec| setting.seat.is_none_or(|seat| spec.per_player && seat < chosen.players.len()))
    };
    let settings = chosen.options.iter().flat_map(|(key, text)| Setting::new(key, OptionValue::Text(text.clone())));
    Setup {
        with: chosen.with.clone(),
        kick: chosen.kick.clone(),
        players: chosen.players.iter().map(|bot| Player::from(bot.clone())).collect(),
        settings: settings.filter(applies).collect(),
        ..Setup::new(request, seed)
    }
}
