//! `pillbox train`.

mod survey;

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::value_parser;

use super::batch::progress_bar;
use super::exec_args::{ExecArgs, Timing};
use super::game_args::GameArgs;
use super::{CommandError, CommandResult, tell};
use crate::ai::{STAGES, Training, TrainingStats, ValueNetwork};
use crate::engine::{Kicks, Rules};
use crate::mods::{Library, catalogue, in_order, job_count};
use crate::script::Player;
use crate::store::{check_destination, io_reason, write_atomically};
use survey::Survey;

const GENERATIONS_PER_REPORT: u32 = 10;
const MAX_NETWORK_BYTES: u64 = 4 << 20;
/// The flags that do not change what is trained.
const INCIDENTAL_FLAGS: [&str; 3] = ["--out", "--weights", "--jobs"];

/// Train a network for a mode, in the way that the expert's were trained
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox train my_mode.lua --set level=10 --generations 50 --out my_network.lua")]
pub struct TrainCommand {
    /// A mode's name, or the path of a Lua file
    #[arg(default_value = catalogue().training_mode.as_str())]
    mode: String,

    /// The Lua module to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Also write plain weights for the features, which imitate the network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Go on from this network, and not from scratch
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// How many times to play some games and learn from them
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(..=100_000))]
    generations: u32,

    /// How many of the mode's bottles to train on
    #[arg(long, value_name = "N", default_value_t = 8000, value_parser = value_parser!(u32).range(1..=100_000))]
    bottles: u32,

    /// In a mode for two: a bot whose garbage to train against; give it once for each [default: a pool of shipped bots]
    #[arg(long, value_name = "BOT")]
    against: Vec<Player>,

    /// In a mode for two: how many capsules' time a combo is worth
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(..=20))]
    attack: u8,

    /// The seed for the first weights, and for everything random in the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,

    /// How many threads to use; the result does not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    exec: ExecArgs,
}

impl TrainCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        for file in [&self.out].into_iter().chain(&self.weights) {
            check_destination(file).map_err(CommandError::Usage)?;
        }
        let jobs = job_count(self.jobs);
        let library = &self.exec.allow(&self.against, Timing::Untimed, &library.muted());
        let survey = Survey::new(self.game.setup(&self.mode, 0), library, jobs)?;
        let start = self.from.as_deref().map(|file| read_network(file, &survey.first.rules)).transpose()?;
        self.check_outputs(library)?;
        let kicks = Mutex::new(survey.first.kicks().clone());
        let own_kicks = || kicks.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let game = survey.training_game(self.bottles, &self.against, self.attack.into())?;
        let mut training = Training::new(&game, start, self.seed);
        let bar = progress_bar(self.generations.into());
        for generation in 1..=self.generations {
            let mut shares = Vec::new();
            in_order(
                jobs,
                Training::SHARES,
                |share| training.play(share, &own_kicks()),
                |share| -> CommandResult {
                    shares.push(share);
                    Ok(())
                },
            )?;
            training.learn(shares, (generation - 1) as f32 / self.generations as f32);
            bar.inc(1);
            if generation % GENERATIONS_PER_REPORT == 0 || generation == self.generations {
                let TrainingStats { games, wins, frames, combos } = std::mem::take(&mut training.stats);
                let [frames, combos] = [frames, combos].map(|total| total / u64::from(wins.max(1)));
                let means = format!("in a mean of {frames} frames with {combos} combos");
                bar.suspend(|| tell(&format!("generation {generation}: won {wins} of {games}, {means}")));
            }
        }
        write_module(&self.out, &format!("[[\n{}]]", training.network.to_text()))?;
        self.weights.as_ref().map_or(Ok(()), |file| write_module(file, &weights_table(&training, &own_kicks())))
    }

    /// Refuses to write over the mode that is being trained, or one result over the other.
    fn check_outputs(&self, library: &Library) -> CommandResult {
        if self.weights.as_ref() == Some(&self.out) {
            return Err(CommandError::Usage("--out and --weights need a file each".into()));
        }
        let scripts = Vec::from_iter(library.files_read().iter().filter_map(|script| script.canonicalize().ok()));
        let is_script = |file: &&PathBuf| file.canonicalize().is_ok_and(|file| scripts.contains(&file));
        match [&self.out].into_iter().chain(&self.weights).find(is_script) {
            Some(file) => Err(CommandError::Usage(format!("'{}' is one of the mode's scripts", file.display()))),
            None => Ok(()),
        }
    }
}

fn read_network(file: &Path, rules: &Rules) -> Result<ValueNetwork, CommandError> {
    let refused = |why: String| CommandError::bad_input(file, format!("cannot start from '{}': {why}", file.display()));
    let mut module = String::new();
    let read = std::fs::File::open(file).and_then(|file| file.take(MAX_NETWORK_BYTES).read_to_string(&mut module));
    read.map_err(|error| refused(io_reason(&error)))?;
    let text = module.split_once("\nreturn [[").and_then(|(_, rest)| rest.split_once("]]"));
    let (text, _) = text.ok_or_else(|| refused("`pillbox train` did not write it".into()))?;
    let network = ValueNetwork::from_text(text.trim_start()).map_err(refused)?;
    network.check_suits(rules).map_err(refused)?;
    Ok(network)
}

fn weights_table(training: &Training, kicks: &Kicks) -> String {
    let stages = STAGES.map(|viruses| viruses.to_string()).join(", ");
    let mut table = format!("{{\n  -- What one of each is worth with this many viruses left: {stages}.\n");
    for (name, weights) in training.linear_weights(kicks) {
        table += &format!("  {name} = {{ {} }},\n", weights.map(|weight| format!("{weight:.1}")).join(", "));
    }
    table + "}"
}

/// The module begins with the command that makes it again.
fn write_module(file: &Path, value: &str) -> CommandResult {
    let mut module = String::from("-- Written by: pillbox");
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().replace(char::is_control, " "));
    while let Some(word) = words.next() {
        if INCIDENTAL_FLAGS.contains(&word.as_str()) {
            words.next();
        } else if !INCIDENTAL_FLAGS.iter().any(|flag| word.starts_with(&format!("{flag}="))) {
            module += &format!(" {word}");
        }
    }
    module += &format!("\nreturn {value}\n");
    write_atomically(file, |out| out.write_all(module.as_bytes()))
        .map_err(|error| CommandError::cannot_write(file, error))?;
    tell(&format!("Wrote {}.", file.display()));
    Ok(())
}
