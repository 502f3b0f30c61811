//! `pillbox tune`.

mod strategy;
#[cfg(test)]
mod tests;
mod trial;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;
use indicatif::ProgressBar;

use super::batch::{BatchArgs, check_setup, progress_bar};
use super::exec_args::{ExecArgs, Timing};
use super::game_args::GameArgs;
use super::{CommandError, CommandResult, tell};
use crate::engine::Random;
use crate::lua::suggest;
use crate::mods::{Library, catalogue};
use crate::round::{Round, Source};
use crate::script::{Bot, BotScript, LEVELS_OPTION, ModeInfo, Player, Setup, Weight};
use crate::store::write_atomically;
use strategy::EvolutionStrategy;
use trial::{Goal, TrialResults};

/// The final comparison of the old and new weights plays this many times `--games` with each.
const FINAL_GAMES_FACTOR: u32 = 4;

/// Improve the numbers in a bot's `weights` table, and print them as Lua
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox tune greedy classic --set level=10 --set levels=1 --max-frames 20000")]
pub struct TuneCommand {
    /// A bot's name, or the path of a Lua file
    bot: String,

    /// The mode to play
    #[arg(default_value = catalogue().default_mode.as_str())]
    mode: String,

    /// The bot in the next seat, whose weights stay as they are
    #[arg(long, value_name = "BOT")]
    against: Vec<Player>,

    #[command(flatten)]
    exec: ExecArgs,

    /// What counts as playing well
    #[arg(long, value_enum, default_value = "win")]
    goal: Goal,

    /// Vary only the weights with this key in their path, such as `holes` or `late.holes`; may be repeated
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,

    /// How many times to try candidates and move towards the better ones
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,

    /// Candidates in a generation, rounded up to an even number
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(2..=1000))]
    population: u32,

    /// Games for each candidate
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,

    /// How far the first candidates differ from each weight, as a share of it
    #[arg(long, value_name = "SHARE", default_value_t = 0.3, value_parser = read_step)]
    step: f64,

    /// The first game's seed; each generation goes on to new ones
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    seed: u32,

    /// Also write the weights to this file after every generation
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

fn read_step(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|step| *step > 0.0 && *step <= 10.0).ok_or("it must be above 0, and at most 10")
}

/// Rounds to four significant digits. Games use the rounded weights, so the printed ones play exactly the same.
fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

impl TuneCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        let library = &self.exec.allow(&self.against, Timing::Untimed, library);
        check_setup(&self.setup(Player::Bot(self.bot.clone()), self.seed), library)?;
        if let Some(out) = self.out.as_ref().and_then(|out| out.canonicalize().ok())
            && library.files_read().iter().any(|script| script.canonicalize().is_ok_and(|script| script == out))
        {
            let why = "--out writes the weights alone, so give it a file of its own";
            return Err(CommandError::Usage(format!("'{}' is a script that these games run: {why}", out.display())));
        }
        let start = BotScript::open(&library.muted(), Path::new(""), &self.bot, self.seed)?.weights()?;
        let varied = self.varied(&start)?;
        let weights_with = |numbers: &Vec<f64>| {
            let mut weights = start.clone();
            for (&index, &number) in varied.iter().zip(numbers) {
                weights[index].value = rounded(number);
            }
            weights
        };
        let numbers = varied.iter().map(|&index| start[index].value).collect();
        let mut strategy = EvolutionStrategy::new(numbers, self.step, Random::new(self.seed, 0));
        let pairs = self.population.div_ceil(2);
        let candidates = u64::from(self.generations * pairs + FINAL_GAMES_FACTOR) * 2;
        let bar = progress_bar(candidates * u64::from(self.games));
        let mut seed = self.seed;

        for generation in 1..=self.generations {
            let candidates: Vec<_> = strategy.propose(pairs as usize).iter().map(weights_with).collect();
            let results = self.compare(&candidates, seed, self.games, library, &bar)?;
            seed = seed.wrapping_add(self.games);
            strategy.learn(&results.iter().map(|results| results.fitness).collect::<Vec<_>>());
            let all = results.iter().fold(TrialResults::default(), TrialResults::plus);
            bar.suspend(|| tell(&format!("generation {generation}: {all}")));
            if generation == 1 && self.goal == Goal::Win && all.wins == 0 {
                bar.suspend(|| {
                    tell(&format!(
                        "no game was won: if the mode is endless, try {}",
                        self.advice_for_endless_mode(library)
                    ))
                });
            }
            self.save(&weights_with(&strategy.mean))?;
        }

        let both = [start.clone(), weights_with(&strategy.mean)];
        let results = self.compare(&both, seed, self.games * FINAL_GAMES_FACTOR, library, &bar)?;
        drop(bar);
        tell(&format!("on new seeds, before: {}\non new seeds, after:  {}", results[0], results[1]));
        if results[1].fitness <= results[0].fitness {
            tell("the new weights did no better: try more --games, or another --step");
        }
        Ok(io::stdout().write_all(source(&both[1]).as_bytes())?)
    }

    /// Returns the flags to suggest when no game is won.
    fn advice_for_endless_mode(&self, library: &Library) -> &'static str {
        let setup = self.setup(Player::Human, self.seed);
        let has_levels = |mode: &ModeInfo| mode.options.iter().any(|option| option.name == LEVELS_OPTION);
        let can_be_set = setup.settings.iter().all(|setting| setting.key != LEVELS_OPTION)
            && Round::load(&setup, Source::Library(&library.muted())).is_ok_and(|loaded| has_levels(loaded.mode()));
        if can_be_set { "--set levels=1 or --goal score" } else { "--goal score or --goal survive" }
    }

    /// Returns the indices of the weights that `--only` selects.
    fn varied(&self, weights: &[Weight]) -> Result<Vec<usize>, CommandError> {
        if weights.is_empty() {
            return Err(CommandError::Usage(format!("bot '{}' has no 'weights' table with numbers to tune", self.bot)));
        }
        let names: Vec<_> = weights.iter().map(Weight::name).collect();
        let has = |name: &String, key: &String| format!(".{name}.").contains(&format!(".{key}."));
        if let Some(key) = self.only.iter().find(|key| !names.iter().any(|name| has(name, key))) {
            return Err(CommandError::Usage(suggest::unknown(
                "weight",
                key,
                names.iter().flat_map(|name| name.split('.')),
            )));
        }
        let wanted = |&index: &usize| self.only.is_empty() || self.only.iter().any(|key| has(&names[index], key));
        Ok((0..names.len()).filter(wanted).collect())
    }

    fn setup(&self, first: Player, seed: u32) -> Setup {
        Setup { players: [&[first], &self.against[..]].concat(), ..self.game.setup(&self.mode, seed) }
    }

    /// Every candidate plays the same seeds, so that none is favoured by easier bottles.
    fn compare(
        &self,
        candidates: &[Vec<Weight>],
        first_seed: u32,
        games: u32,
        library: &Library,
        bar: &ProgressBar,
    ) -> Result<Vec<TrialResults>, CommandError> {
        let mut results = vec![TrialResults::default(); candidates.len()];
        let games = u64::from(games);
        let play = |index: u64| {
            let candidate = (index / games) as usize;
            let seed = first_seed.wrapping_add((index % games) as u32);
            self.play(&candidates[candidate], seed, library).map(|played| (candidate, played))
        };
        self.batch.in_order(candidates.len() as u64 * games, play, |played| -> CommandResult {
            let (candidate, played) = played?;
            results[candidate] = results[candidate].plus(&played);
            bar.inc(1);
            Ok(())
        })?;
        Ok(results)
    }

    fn play(&self, weights: &[Weight], seed: u32, library: &Library) -> Result<TrialResults, CommandError> {
        let mut round = Round::start(&self.setup(Player::Human, seed), library)?;
        let bot = Bot::seated(library, Path::new(""), &self.bot, round.seat(0), seed)?;
        bot.script.set_weights(weights)?;
        round.attach_bot(bot);
        self.batch.play_out(&mut round);
        match round.error() {
            Some(error) => {
                Err(CommandError::Failed(format!("seed {seed}: {error}\nwith {}", source(weights).trim_end())))
            }
            None => Ok(TrialResults::of(&round, self.goal, self.batch.limit.max_frames)),
        }
    }

    fn save(&self, weights: &[Weight]) -> CommandResult {
        let Some(path) = &self.out else { return Ok(()) };
        let written = write_atomically(path, |out| out.write_all(source(weights).as_bytes()));
        written.map_err(|error| CommandError::cannot_write(path, error))
    }
}

fn source(weights: &[Weight]) -> String {
    format!("local weights = {}\n", Weight::source(weights))
}
