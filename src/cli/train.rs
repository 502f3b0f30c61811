//! `pillbox train`.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::batch::progress_bar;
use super::{CommandError, CommandResult, tell};
use crate::ai::{Training, TrainingStats};
use crate::engine::{Bottle, Game};
use crate::mods::{Library, catalogue};
use crate::round::Round;
use crate::script::{OptionValue, Setting, Setup};
use crate::store::{check_destination, write_atomically};

const FIRST_SEED: u32 = 1_000_000;
/// The seeds on which bots are measured, whose bottles must not be trained on. `classic` has few different bottles, so
/// other seeds give the same ones, and bottles are compared in place of seeds.
const HELD_OUT: RangeInclusive<u32> = 1..=2000;
const GENERATIONS_PER_REPORT: u32 = 10;

/// Train a new network for `look_ahead`, in the way that the expert's was trained
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox train --generations 100 --out my_network.lua")]
pub struct TrainCommand {
    /// The Lua module to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// How many times to play some games and learn from them
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    generations: u32,

    /// How many of classic's bottles to train on
    #[arg(long, value_name = "N", default_value_t = 8000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    bottles: u32,

    /// The seed for the first weights, and for everything random in the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

fn new_game(level: u32, seed: u32) -> Result<Game, CommandError> {
    let settings = vec![Setting { seat: None, key: "level".into(), value: OptionValue::Whole(level.into()) }];
    let round = Round::start(&Setup { settings, ..Setup::new(&catalogue().training_mode, seed) }, &Library::default())?;
    Ok(round.game(0).clone())
}

/// Seven bottles in eight are of level 20, and the rest cycle through the lower levels.
fn training_bottles(count: usize) -> Result<Vec<Bottle>, CommandError> {
    let held_out = HELD_OUT.map(|seed| new_game(20, seed).map(|game| game.bottle().to_string()));
    let held_out = held_out.collect::<Result<HashSet<_>, _>>()?;
    let games = (0..).map(|index| new_game(if index % 8 == 7 { index / 8 % 20 } else { 20 }, FIRST_SEED + index));
    let bottles = games.map(|game| game.map(|game| game.bottle().clone()));
    bottles.filter(|bottle| !bottle.as_ref().is_ok_and(|it| held_out.contains(&it.to_string()))).take(count).collect()
}

impl TrainCommand {
    pub fn run(self) -> CommandResult {
        check_destination(&self.out).map_err(CommandError::Usage)?;
        let first = new_game(20, FIRST_SEED)?;
        let bottles = training_bottles(self.bottles as usize)?;
        let mut training = Training::new(&bottles, &first.rules, first.kicks(), self.seed);
        let bar = progress_bar(self.generations.into());
        let mut record = TrainingStats::default();
        for generation in 1..=self.generations {
            training.generation((generation - 1) as f32 / self.generations as f32, &mut record);
            bar.inc(1);
            if generation % GENERATIONS_PER_REPORT == 0 || generation == self.generations {
                let TrainingStats { games, wins, frames } = std::mem::take(&mut record);
                let mean = frames / u64::from(wins.max(1));
                bar.suspend(|| {
                    tell(&format!("generation {generation}: won {wins} of {games}, in a mean of {mean} frames"))
                });
            }
        }
        let TrainCommand { generations, bottles, seed, .. } = self;
        let command = format!("pillbox train --generations {generations} --bottles {bottles} --seed {seed}");
        let module = format!("-- Written by `{command}`.\nreturn [[\n{}]]\n", training.network.to_text());
        write_atomically(&self.out, |out| out.write_all(module.as_bytes()))
            .map_err(|error| CommandError::cannot_write(&self.out, error))
    }
}
