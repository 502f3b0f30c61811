//! `pillbox arena`.

mod rating;
mod report;
mod standings;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::batch::{BatchArgs, Seeds, progress_bar, try_out};
use super::game_args::GameArgs;
use super::recordings::Recordings;
use super::{Done, Stop, tell};
use crate::engine::{Status, Teams};
use crate::mods::Library;
use crate::script::{BotRequest, Player, Setup};
use report::Report;
use standings::{Ending, Standings};

/// The error bars keep a number for every two pairs of bots.
const MOST_BOTS: usize = 32;
/// Different errors after these are counted, and not shown.
const ERRORS_SHOWN: usize = 10;

/// Let bots play each other, and rate them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox arena greedy my_bot.lua --set level=10 --seeds 1..200")]
pub struct Arena {
    /// Two or more bots; ratings are measured from the first
    #[arg(value_name = "BOT", required = true, num_args = 2..)]
    bots: Vec<String>,

    /// A mode for two players: its name, or the path of a Lua file
    #[arg(long, default_value = "versus")]
    mode: String,

    /// The seeds to play, B included; each pair plays each seed twice, with seats swapped
    #[arg(long, value_name = "A..B", default_value = "1..100")]
    seeds: Seeds,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    recordings: Recordings,

    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
}

/// One game: its seed, and the number of the bot in each seat.
#[derive(Clone, Copy)]
struct Fixture {
    seed: u32,
    seats: [usize; 2],
}

impl Arena {
    pub fn run(self, library: &Library) -> Done {
        self.check(library)?;
        let (names, mut standings) = (distinct_names(&self.bots), Standings::new(self.bots.len()));
        let seatings = standings.seatings();
        let games_a_seed = seatings.len() as u64;
        let games = self.seeds.count() * games_a_seed;
        let play = |index: u64| {
            let (seed, seats) = (self.seeds.nth(index / games_a_seed), seatings[(index % games_a_seed) as usize]);
            let fixture = Fixture { seed, seats };
            self.play(fixture, library).map(|ending| (fixture, ending))
        };
        let (bar, mut errors) = (progress_bar(games), BTreeSet::new());
        self.batch.in_order(games, play, |played| {
            let (Fixture { seed, seats: [first, second] }, ending) = played?;
            if let Ending::Error(error) = &ending
                && errors.len() < ERRORS_SHOWN
                && errors.insert(error.clone())
            {
                bar.suspend(|| tell(&format!("seed {seed}, {} v {}: {error}", names[first], names[second])));
            }
            standings.add(&ending);
            bar.inc(1);
            Ok(())
        })?;
        drop(bar);
        let report = Report::new(&names, &standings);
        let text =
            if self.json { serde_json::to_string(&report).map_err(io::Error::from)? } else { report.to_string() };
        writeln!(io::stdout(), "{text}")?;
        if errors.is_empty() { Ok(()) } else { Err(Stop::Reported) }
    }

    fn check(&self, library: &Library) -> Done {
        let bots = self.bots.len();
        if bots > MOST_BOTS {
            return Err(Stop::Usage(format!("an arena takes at most {MOST_BOTS} bots, not {bots}")));
        }
        for bot in 1..bots {
            try_out(&self.setup(Fixture { seed: self.seeds.nth(0), seats: [0, bot] }), library)?;
        }
        self.recordings.make_folder()
    }

    fn setup(&self, Fixture { seed, seats }: Fixture) -> Setup {
        let players = seats.iter().map(|&bot| Player::from(self.bots[bot].clone())).collect();
        Setup { players, record: self.recordings.wanted(), ..self.game.setup(&self.mode, seed) }
    }

    fn play(&self, fixture: Fixture, library: &Library) -> Result<Ending, Stop> {
        let round = match self.batch.play(&self.setup(fixture), library) {
            Ok(round) => round,
            Err(failure) => return Ok(Ending::Error(failure.to_string())),
        };
        self.recordings.save(&round, &fixture.seats.map(|bot| format!("{}_{}", bot + 1, name_of(&self.bots[bot]))))?;
        if let Some(error) = round.error() {
            return Ok(Ending::Error(error.to_string()));
        }
        if Teams::of(round.games()).together(0, 1) {
            return Ok(Ending::Error("the mode put both seats on one team, so neither can beat the other".into()));
        }
        Ok(match (0..2).find(|&seat| round.status(seat) == Status::Won) {
            Some(seat) => Ending::Won(fixture.seats[seat]),
            None if round.over() => Ending::Draw,
            None => Ending::Timeout,
        })
    }
}

fn name_of(request: &str) -> String {
    BotRequest::of(request).name()
}

/// Each bot's short name; or its path, if another file has that name; and its number, if it is there twice.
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
