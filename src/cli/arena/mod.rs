//! `pillbox arena`.

mod rating;
mod report;
mod results;
mod sprt;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::batch::{BatchArgs, Seeds, check_setup, progress_bar};
use super::exec_args::{ExecArgs, Timing};
use super::game_args::GameArgs;
use super::recordings::Recordings;
use super::{CommandError, CommandResult, tell};
use crate::engine::{Status, Teams};
use crate::mods::{Library, catalogue};
use crate::script::{BotRequest, Player, Setup};
use report::ArenaReport;
use results::{ArenaOutcome, ArenaResults};
use sprt::{Sprt, Verdict};

/// The memory for the error bars grows with the fourth power of this.
const MAX_BOTS: usize = 32;
/// How many different errors are printed. The rest are only counted.
const ERRORS_SHOWN: usize = 10;
const USUAL_SEEDS: u32 = 100;
const USUAL_SPRT_SEEDS: u32 = 20_000;

/// Let bots play each other, and rate them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox arena greedy my_bot.lua --set level=10 --seeds 1..200")]
pub struct ArenaCommand {
    /// Two or more bots, of which any may be "exec:COMMAND"; ratings are measured from the first
    #[arg(value_name = "BOT", required = true, num_args = 2..)]
    bots: Vec<String>,

    /// A mode for two players: its name, or the path of a Lua file
    #[arg(long, default_value = catalogue().multiplayer_mode.as_str())]
    mode: String,

    /// The seeds to play, B included; each pair plays each seed twice, with seats swapped [default: 1..100, or 1..20000 with --sprt]
    #[arg(long, value_name = "A..B")]
    seeds: Option<Seeds>,

    /// For two bots: stop as soon as the first is shown to be this many Elo points stronger, or not
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u32).range(1..=1000))]
    sprt: Option<u32>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    recordings: Recordings,

    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
}

/// One game: its seed, and the number of the bot in each seat.
#[derive(Clone, Copy)]
struct ArenaGame {
    seed: u32,
    seats: [usize; 2],
}

/// Why the games stop before the last seed.
enum EarlyEnd {
    /// The sequential test has its verdict, or a script's error has spoilt it.
    TestOver,
    Failed(CommandError),
}

impl ArenaCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        let players = Vec::from_iter(self.bots.iter().cloned().map(Player::from));
        let library = &self.exec.allow(&players, Timing::Untimed, library);
        let seeds =
            self.seeds.clone().unwrap_or(Seeds(1..=if self.sprt.is_some() { USUAL_SPRT_SEEDS } else { USUAL_SEEDS }));
        self.check(seeds.nth(0), library)?;
        let mut sprt = self.sprt.map(Sprt::new);
        let names = distinct_names(&self.bots);
        let mut results = ArenaResults::new(self.bots.len());
        let seatings = results.seatings();
        let games_per_seed = seatings.len() as u64;
        let games = seeds.count() * games_per_seed;
        let play = |index: u64| {
            let seed = seeds.nth(index / games_per_seed);
            let seats = seatings[(index % games_per_seed) as usize];
            let arena_game = ArenaGame { seed, seats };
            self.play(arena_game, library).map(|outcome| (arena_game, outcome))
        };
        let bar = progress_bar(games);
        let mut errors = BTreeSet::new();
        let mut half_points = Vec::new();
        let end = self.batch.in_order(games, play, |played| {
            let (ArenaGame { seed, seats: [first, second] }, outcome) = played.map_err(EarlyEnd::Failed)?;
            if let ArenaOutcome::Error(error) = &outcome
                && errors.len() < ERRORS_SHOWN
                && errors.insert(error.clone())
            {
                bar.suspend(|| tell(&format!("seed {seed}, {} v {}: {error}", names[first], names[second])));
            }
            results.add(&outcome);
            bar.inc(1);
            let Some(sprt) = &mut sprt else { return Ok(()) };
            half_points.push(outcome.half_points_of(0));
            if let [first, second] = half_points[..] {
                half_points.clear();
                if errors.is_empty() {
                    sprt.add_seed(first + second);
                }
                if sprt.verdict != Verdict::Undecided || !errors.is_empty() {
                    return Err(EarlyEnd::TestOver);
                }
            }
            Ok(())
        });
        drop(bar);
        if let Err(EarlyEnd::Failed(error)) = end {
            return Err(error);
        }
        let report = ArenaReport::new(&names, &results, sprt);
        let text =
            if self.json { serde_json::to_string(&report).map_err(io::Error::from)? } else { report.to_string() };
        writeln!(io::stdout(), "{text}")?;
        if errors.is_empty() { Ok(()) } else { Err(CommandError::Reported) }
    }

    fn check(&self, seed: u32, library: &Library) -> CommandResult {
        let bots = self.bots.len();
        if bots > MAX_BOTS {
            return Err(CommandError::Usage(format!("an arena takes at most {MAX_BOTS} bots, not {bots}")));
        }
        if self.sprt.is_some() && bots != 2 {
            return Err(CommandError::Usage(format!("--sprt compares two bots, not {bots}")));
        }
        for bot in 1..bots {
            check_setup(&self.setup(ArenaGame { seed, seats: [0, bot] }), library)?;
        }
        self.recordings.make_folder()
    }

    fn setup(&self, ArenaGame { seed, seats }: ArenaGame) -> Setup {
        let players = seats.iter().map(|&bot| Player::from(self.bots[bot].clone())).collect();
        Setup { players, record: self.recordings.wanted(), ..self.game.setup(&self.mode, seed) }
    }

    fn play(&self, arena_game: ArenaGame, library: &Library) -> Result<ArenaOutcome, CommandError> {
        let round = match self.batch.play(&self.setup(arena_game), library) {
            Ok(round) => round,
            Err(failure) => return Ok(ArenaOutcome::Error(failure.to_string())),
        };
        self.recordings
            .save(&round, &arena_game.seats.map(|bot| format!("{}_{}", bot + 1, name_of(&self.bots[bot]))))?;
        if let Some(error) = round.error() {
            return Ok(ArenaOutcome::Error(error.to_string()));
        }
        if Teams::of(round.games()).together(0, 1) {
            return Ok(ArenaOutcome::Error(
                "the mode put both seats on one team, so neither can beat the other".into(),
            ));
        }
        Ok(match (0..2).find(|&seat| round.status(seat) == Status::Won) {
            Some(seat) => ArenaOutcome::Won(arena_game.seats[seat]),
            None if round.over() => ArenaOutcome::Draw,
            None => ArenaOutcome::Timeout,
        })
    }
}

fn name_of(request: &str) -> String {
    BotRequest::of(request).name()
}

/// Returns each bot's short name, or its path if another file has that name. A bot that is named twice gets a number.
fn distinct_names(requests: &[String]) -> Vec<String> {
    let name = |request: &String| {
        let shared = requests.iter().any(|other| other != request && name_of(other) == name_of(request));
        if shared { request.clone() } else { name_of(request) }
    };
    let repeated = |request: &String| requests.iter().filter(|other| *other == request).count() > 1;
    let numbered = |(request, number): (&String, usize)| {
        if repeated(request) { format!("{} #{number}", name(request)) } else { name(request) }
    };
    requests.iter().zip(1..).map(numbered).collect()
}
