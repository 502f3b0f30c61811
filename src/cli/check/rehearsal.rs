//! Brief games that put a script through as much as can be reached without a person.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::letters::MissingLetters;
use crate::cli::media;
use crate::engine::{Buttons, Click, Input, Random, Spin};
use crate::mods::assets::Carried;
use crate::mods::{Failure, Kind, Library, catalogue};
use crate::render::{Art, GameView, Look, Surface, copy_games};
use crate::round::Round;
use crate::script::{
    BotScript, OptionKind, OptionSpec, OptionValue, Player, Setting, Setup, Stage, describe_mode, describe_stages,
};

const SEEDS: u32 = 3;
const GAME_FRAMES: u32 = 3600;
/// For a game that only tries another value of an option.
const OPTION_FRAMES: u32 = 120;
const FRAMES_A_PICTURE: u32 = 30;

/// What is worth a warning.
#[derive(Default)]
pub struct Findings {
    pub missing: MissingLetters,
    pub remarks: BTreeSet<String>,
}

/// Gives the number of frames played, or the first fault with the game that showed it.
pub fn rehearse(library: &Library, kind: Kind, request: &str, found: &mut Findings) -> Result<u32, String> {
    let base = match kind {
        Kind::Mode => Setup::new(request, 1),
        Kind::Bot => {
            let bot =
                BotScript::open(&library.muted(), Path::new(""), request, 0).map_err(|error| error.to_string())?;
            found.missing.in_text("its description", &bot.description);
            let mode = describe_mode(library, &bot.mode).map_err(|failure| failure.to_string())?;
            with_bot(Setup::new(bot.mode, 1), request, mode.rules.players as usize)
        }
        Kind::Kick => Setup { kick: Some(request.to_string()), ..Setup::new(&catalogue().default_mode, 1) },
    };
    let mut games: Vec<_> = (1..=SEEDS).map(|seed| (Setup { seed, ..base.clone() }, GAME_FRAMES)).collect();
    let mut art = Art::standard();
    if kind == Kind::Mode {
        let (mode, stages) = describe_stages(library, request, &base.saved, Setup::NO_DATE, &[])
            .map_err(|failure| failure.to_string())?;
        found.missing.in_mode(&mode);
        let faults;
        (art, faults) = media::art_of(&mode, &Carried::default(), library);
        if !faults.is_empty() {
            return Err(faults.iter().map(|fault| format!("{request}: {fault}")).collect::<Vec<_>>().join("\n"));
        }
        // Random buttons seldom match anything, and never clear a level.
        let skilled = if mode.clicks { &catalogue().check_clicks_bot } else { &catalogue().check_capsules_bot };
        let people = |stage: &Stage| match stage.players.iter().filter(|player| **player == Player::Human).count() {
            0 => mode.rules.players as usize,
            people => people,
        };
        games.extend(
            mode.free_play.then(|| (with_bot(base.clone(), skilled, mode.rules.players as usize), GAME_FRAMES)),
        );
        for stage in &stages {
            let (setup, frames) = (
                Setup { stage: Some(stage.number), ..base.clone() },
                if stage.number == 1 { GAME_FRAMES } else { OPTION_FRAMES },
            );
            games.push((with_bot(setup, skilled, people(stage)), frames));
            [&stage.name, &stage.description].into_iter().for_each(|text| found.missing.in_text("a stage", text));
        }
        mode.presentation.help.iter().for_each(|lesson| found.missing.in_text("its help", &lesson.text));
        let settings = mode.options.iter().flat_map(other_values);
        games.extend(settings.map(|setting| (Setup { settings: vec![setting], ..base.clone() }, OPTION_FRAMES)));
    }
    let mut played = 0;
    for (setup, frames) in games {
        match play_twice(library, &setup, frames, &art, found) {
            Ok(frames) => played += frames,
            // The mode's own `validate` refused the value.
            Err(Failure::Usage(_)) if !setup.settings.is_empty() => {}
            Err(failure) => return Err(format!("{failure}\nfound with {}", flags(&setup))),
        }
    }
    Ok(played)
}

fn with_bot(setup: Setup, bot: &str, seats: usize) -> Setup {
    Setup { players: vec![Player::Bot(bot.into()); seats], ..setup }
}

/// The ends of an option's range, or its first choices.
fn other_values(option: &OptionSpec) -> impl Iterator<Item = Setting> {
    let values = match &option.kind {
        &OptionKind::Whole { min, max } => {
            [min, max].into_iter().filter(|&end| end != i64::MIN && end != i64::MAX).map(OptionValue::Whole).collect()
        }
        &OptionKind::Number { min, max } => {
            [min, max].into_iter().filter(|end| end.abs() != f64::MAX).map(OptionValue::Number).collect()
        }
        OptionKind::Choice(choices) => choices.iter().take(8).cloned().collect(),
        OptionKind::Switch => vec![OptionValue::Switch(true), OptionValue::Switch(false)],
        OptionKind::Text => Vec::new(),
    };
    let others = values.into_iter().filter(|value| *value != option.default);
    others.map(|value| Setting { seat: None, key: option.name.clone(), value })
}

fn flags(setup: &Setup) -> String {
    let settings = setup.settings.iter().map(|setting| format!(" --set {}={}", setting.key, setting.value));
    let players = setup.players.iter().filter_map(Player::bot_name).map(|bot| format!(" --player {bot}"));
    let stage = setup.stage.map(|stage| format!(" --stage {stage}"));
    format!("--seed {}{}", setup.seed, settings.chain(stage).chain(players).collect::<String>())
}

/// Nothing that a script does should set two runs apart. They are alive at once, and so at different addresses.
fn play_twice(
    library: &Library,
    setup: &Setup,
    frames: u32,
    art: &Arc<Art>,
    found: &mut Findings,
) -> Result<u32, Failure> {
    let (mut first, mut second) = (Round::start(setup, library)?, Round::start(setup, &library.muted())?);
    let mut player = RandomInputs::new(setup.seed);
    let mut view = GameView::new(first.mode().name.clone(), copy_games(&first.games()));
    let mut surface = Surface::new();
    loop {
        let (games, twins) = (first.games(), second.games());
        if first.hash() != second.hash() || games.iter().zip(&twins).any(|(game, twin)| game.display != twin.display) {
            let why = "that is a fault in Pillbox, and its replays of this script may not verify";
            return Err(first
                .new_error(format!("two runs of the same game differ at frame {}: {why}", first.frame()))
                .into());
        }
        for game in &games {
            found.missing.in_display(&game.display);
        }
        let last = first.over() || first.frame() == frames;
        if last || first.frame().is_multiple_of(FRAMES_A_PICTURE) {
            view.draw(&view.scene(Look::default()), art, &mut surface);
        }
        drop((games, twins));
        if last {
            found.remarks.extend(first.remarks());
            return Ok(first.frame());
        }
        let inputs = player.next_frame(&first);
        first.step(&inputs)?;
        second.step(&inputs)?;
        view.observe(copy_games(&first.games()));
    }
}

/// Presses every button and clicks every cell, sooner or later.
struct RandomInputs(Random);

impl RandomInputs {
    fn new(seed: u32) -> RandomInputs {
        RandomInputs(Random::new(seed, u64::MAX))
    }

    fn next_frame(&mut self, round: &Round) -> Vec<Input> {
        (0..round.seats()).map(|seat| self.input(round, seat)).collect()
    }

    fn input(&mut self, round: &Round, seat: usize) -> Input {
        let mut below = |bound: usize| self.0.below(bound as u64) as usize;
        let (mode, (width, height)) = (round.mode(), round.game(seat).field_size());
        let buttons = match below(120) {
            0 if !mode.actions.is_empty() => Buttons::action(below(mode.actions.len())),
            1 => Buttons::HARD_DROP,
            2..60 => Buttons(1 << below(6)),
            _ => Buttons::NONE,
        };
        let clicks = mode.clicks && below(10) == 0;
        let spin = Spin::BOTH[round.frame() as usize % 2];
        let click = || Click { x: 1 + below(width as usize) as u8, y: 1 + below(height as usize) as u8, spin };
        Input { buttons, click: clicks.then(click) }
    }
}
