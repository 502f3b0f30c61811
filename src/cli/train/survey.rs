//! Learns from real rounds what the trainer needs to know of a mode: its rules, its bottles and its garbage.

use std::collections::HashSet;
use std::ops::Range;

use crate::ai::{Attacks, TrainingGame};
use crate::cli::batch::check_setup;
use crate::cli::{CommandError, CommandResult};
use crate::engine::{Bottle, Event, Game};
use crate::mods::{Library, catalogue, in_order};
use crate::round::{Round, Source};
use crate::script::{LEVEL_OPTION, OptionKind, OptionValue, Player, Setting, Setup};

const FIRST_SEED: u32 = 1_000_000;
/// The seeds on which bots are measured, whose bottles must not be trained on. `classic` has few different bottles, so
/// other seeds give the same ones, and bottles are compared in place of seeds.
const HELD_OUT: Range<u32> = 1..2001;
/// One bottle in this many is of a lower level.
const LOWER_LEVEL_PERIOD: u32 = 8;
const GAMES_PER_OPPONENT: u32 = 16;
const LONGEST_GAME: u32 = 10_000;

pub struct Survey<'a> {
    setup: Setup,
    library: &'a Library,
    jobs: usize,
    /// The first seat's game, at the start of one round.
    pub first: Game,
    seats: usize,
    /// The level to train for, and the lowest level, if the mode has levels.
    levels: Option<(i64, i64)>,
}

impl<'a> Survey<'a> {
    pub fn new(setup: Setup, library: &'a Library, jobs: usize) -> Result<Survey<'a>, CommandError> {
        let round = Round::start(&setup, Source::ModeOnly(library))?;
        let mut options = round.mode().options.iter().zip(&round.seat(0).options);
        let is_set = setup.settings.iter().any(|setting| setting.key == LEVEL_OPTION);
        let levels = options.find_map(|(spec, value)| match (&spec.kind, value) {
            _ if spec.name != LEVEL_OPTION || round.mode().stage.is_some() => None,
            (&OptionKind::Whole { min, .. }, &OptionValue::Whole(level)) if is_set => Some((level, min)),
            (&OptionKind::Whole { min, max }, _) => Some((max, min)),
            _ => None,
        });
        let first = round.game(0).clone();
        let unsuitable = if first.met().pieces {
            "deals pieces"
        } else if first.tiles.is_some() || first.bottle().viruses() == 0 {
            "starts with no viruses"
        } else {
            return Ok(Survey { setup, library, jobs, first, seats: round.seats(), levels });
        };
        let advice = "A network learns to clear viruses with two-cell capsules; for other games, use `pillbox tune`";
        Err(CommandError::Usage(format!("mode '{}' {unsuitable}. {advice}", round.mode().id)))
    }

    pub fn training_game(self, bottles: u32, against: &[Player], attack: f32) -> Result<TrainingGame, CommandError> {
        if self.seats == 1 && !against.is_empty() {
            return Err(CommandError::Usage("--against needs a mode for two players or more".into()));
        }
        let shipped = Vec::from_iter(catalogue().training_pool.iter().cloned().map(Player::Bot));
        let pool = if against.is_empty() { &shipped } else { against };
        let opponents = if self.seats > 1 { self.attacks_of(pool)? } else { Vec::new() };
        let has_garbage = opponents.iter().any(|attacks| !attacks.halves.is_empty());
        Ok(TrainingGame {
            bottles: self.bottles(bottles)?,
            rules: self.first.rules.clone(),
            opponents,
            attack: if has_garbage { attack } else { 0.0 },
        })
    }

    fn setup_for(&self, seed: u32, level: Option<i64>) -> Setup {
        let mut setup = Setup { seed, ..self.setup.clone() };
        let level = level.or(self.levels.map(|(level, _)| level));
        let setting = |level| Setting { seat: None, key: LEVEL_OPTION.into(), value: OptionValue::Whole(level) };
        setup.settings.extend(level.map(setting));
        setup
    }

    /// Calls `work` for each number of the range, on every core.
    fn each<T: Send>(
        &self,
        range: Range<u32>,
        work: impl Fn(u32) -> Result<T, CommandError> + Sync,
    ) -> Result<Vec<T>, CommandError> {
        let mut results = Vec::new();
        in_order(
            self.jobs,
            range.len() as u64,
            |index| work(range.start + index as u32),
            |result| -> CommandResult {
                results.push(result?);
                Ok(())
            },
        )?;
        Ok(results)
    }

    fn bottles(&self, count: u32) -> Result<Vec<Bottle>, CommandError> {
        let library = self.library;
        let setup_of = |seeds: Range<u32>, lower: bool| -> Vec<Setup> {
            let level = |seed: u32| {
                let (level, lowest) =
                    self.levels.filter(|_| lower && seed % LOWER_LEVEL_PERIOD == LOWER_LEVEL_PERIOD - 1)?;
                Some(lowest + i64::from(seed / LOWER_LEVEL_PERIOD) % level.saturating_sub(lowest).max(1))
            };
            seeds.map(|seed| self.setup_for(seed, level(seed))).collect()
        };
        let bottles_of = |setups: Vec<Setup>| {
            self.each(0..setups.len() as u32, |index| {
                Ok(Round::start(&setups[index as usize], Source::ModeOnly(library))?.game(0).bottle().clone())
            })
        };
        let held_out: HashSet<_> = bottles_of(setup_of(HELD_OUT, false))?.iter().map(Bottle::to_string).collect();
        let all = bottles_of(setup_of(FIRST_SEED..FIRST_SEED + count, true))?;
        // A bottle of other rules cannot be judged by the same network.
        let size = |bottle: &Bottle| (bottle.width(), bottle.height());
        let usable = all.into_iter().filter(|bottle| bottle.viruses() > 0 && size(bottle) == size(self.first.bottle()));
        let (known, new): (Vec<_>, Vec<_>) = usable.partition(|bottle| held_out.contains(&bottle.to_string()));
        // A mode with a fixed bottle has no other.
        let bottles = [new, known, vec![self.first.bottle().clone()]].into_iter().find(|bottles| !bottles.is_empty());
        Ok(bottles.unwrap_or_default())
    }

    /// Each bot of the pool plays the next one, and its garbage is noted.
    fn attacks_of(&self, pool: &[Player]) -> Result<Vec<Attacks>, CommandError> {
        let setup_of = |index: u32| {
            let players = pool.iter().cycle().skip(index as usize % pool.len()).take(self.seats).cloned().collect();
            Setup { players, ..self.setup_for(FIRST_SEED + index, None) }
        };
        let setups = Vec::from_iter((0..pool.len() as u32 * GAMES_PER_OPPONENT).map(setup_of));
        let library = self.library;
        check_setup(&setups[0], library)?;
        self.each(0..setups.len() as u32, |index| {
            let mut round = Round::start(&setups[index as usize], library)?;
            let mut halves = Vec::new();
            while !round.over() && round.frame() < LONGEST_GAME {
                round.step(&[])?;
                for event in &round.game(0).events {
                    if let &Event::Attack(count) = event {
                        halves.push((round.frame(), count));
                    }
                }
            }
            Ok(Attacks { halves, frames: round.frame() })
        })
    }
}
