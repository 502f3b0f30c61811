//! `pillbox pipe`.

mod request;
pub mod view;

use std::io::{self, BufRead, Write};

use serde_json::{Value, json};

use super::batch::FrameLimit;
use super::game_args::GameArgs;
use super::recordings::Recordings;
use super::{Done, Stop};
use crate::mods::{Failure, Library};
use crate::round::episode::{ActionError, Episode};
use crate::round::{Player, Round, Setup, random_seed};
use crate::script::Setting;
use request::{Request, read_line};

/// Let a program in any language play, by JSON Lines on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = r#"Each line of input gets one line of reply. The requests:
  {"command": "reset", "seed": 7, "options": {"level": 10}}
  {"command": "state"}
  {"command": "place", "placement": 0}
  {"command": "hold", "buttons": ["left"], "frames": 20}
  {"command": "click", "x": 1, "y": 1, "spin": "cw"}

Example:
  echo '{"command": "reset", "seed": 7}' | pillbox pipe versus --player human --player greedy"#)]
pub struct Pipe {
    /// A mode's name, or the path of a Lua file
    mode: String,

    /// Who takes the next seat; human is your program, which has the first seat unless you give it another
    #[arg(long = "player", value_name = "human|BOT")]
    players: Vec<Player>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    limit: FrameLimit,

    #[command(flatten)]
    recordings: Recordings,
}

struct Session<'a> {
    pipe: &'a Pipe,
    library: &'a Library,
    seat: usize,
    episode: Option<Episode>,
    /// The episode is yet to be recorded.
    unrecorded: bool,
    /// How many games have been recorded.
    recorded: u64,
}

impl Pipe {
    pub fn run(mut self, library: &Library) -> Done {
        self.take_seat()?;
        // A script's error is left for the first reset, where the program can read it.
        match Round::load(&self.setup(0, Vec::new()), &library.muted()) {
            Err(Failure::Usage(message)) => return Err(Stop::Usage(message)),
            Err(Failure::Script(_)) => {}
            Ok((mode, players)) => {
                super::media::warn_of_faults(&mode, library);
                self.players = players;
            }
        }
        let seat = self.take_seat()?;
        self.recordings.make_folder()?;
        let mut session = Session { pipe: &self, library, seat, episode: None, unrecorded: false, recorded: 0 };
        let served = session.serve(&mut io::stdin().lock(), &mut io::stdout().lock());
        session.record().and(served)
    }

    fn take_seat(&mut self) -> Result<usize, Stop> {
        let mut seats = (0..self.players.len()).filter(|&seat| self.players[seat] == Player::Human);
        match (seats.next(), seats.next()) {
            (Some(seat), None) => Ok(seat),
            (Some(_), Some(_)) => Err(Stop::Usage("a pipe plays one seat: give '--player human' only once".into())),
            (None, _) => {
                self.players.insert(0, Player::Human);
                Ok(0)
            }
        }
    }

    fn setup(&self, seed: u32, options: Vec<Setting>) -> Setup {
        let mut setup = self.game.setup(&self.mode, seed);
        setup.settings.extend(options);
        Setup { players: self.players.clone(), record: self.recordings.wanted(), ..setup }
    }
}

impl Session<'_> {
    fn serve(&mut self, input: &mut impl BufRead, output: &mut impl Write) -> Done {
        let unreadable = |error| Stop::Failed(format!("cannot read the input: {error}"));
        while let Some(line) = read_line(input).map_err(unreadable)? {
            let answer = match Request::parse(&line) {
                Ok(Request::Reset { seed, options }) => self.reset(seed.unwrap_or_else(random_seed), options)?,
                Ok(Request::State) => self.episode().and_then(|episode| Ok(view::reply(episode.observe()?))),
                Ok(Request::Act(action)) => {
                    self.episode().and_then(|episode| episode.act(action).map(view::reply).map_err(in_words))
                }
                Err(complaint) => Err(Failure::Usage(complaint)),
            };
            // Before the reply, so that the file is there when the program learns that the game is over.
            if self.episode.as_ref().is_some_and(Episode::ended) {
                self.record()?;
            }
            let reply = answer.unwrap_or_else(|failure| {
                let cause = if matches!(failure, Failure::Usage(_)) { "request" } else { "script" };
                json!({ "error": failure.to_string(), "cause": cause })
            });
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
        }
        Ok(())
    }

    fn episode(&mut self) -> Result<&mut Episode, Failure> {
        let advice = r#"there is no game: start one with {"command": "reset"}"#;
        self.episode.as_mut().ok_or_else(|| Failure::Usage(advice.into()))
    }

    /// A wrong request leaves the old game as it was.
    fn reset(&mut self, seed: u32, options: Vec<Setting>) -> Result<Result<Value, Failure>, Stop> {
        let started = Round::start(&self.pipe.setup(seed, options), self.library);
        if !matches!(started, Err(Failure::Usage(_))) {
            self.record()?;
            self.episode = None;
        }
        Ok(started.and_then(|round| {
            self.unrecorded = true;
            let episode = self.episode.insert(Episode::new(round, self.seat, self.pipe.limit.max_frames));
            Ok(view::reply(episode.begin()?))
        }))
    }

    fn record(&mut self) -> Done {
        let Some(episode) = self.episode.as_ref().filter(|_| self.unrecorded) else { return Ok(()) };
        self.unrecorded = false;
        self.recorded += 1;
        self.pipe.recordings.save(episode.round(), &[self.recorded.to_string()])
    }
}

fn in_words(error: ActionError) -> Failure {
    match error {
        ActionError::Over => Failure::Usage(r#"the game is over: start another with {"command": "reset"}"#.into()),
        ActionError::Unreachable(wanted) => {
            Failure::Usage(format!("{} is unreachable: it is not among the placements", view::capsule(&wanted)))
        }
        ActionError::Failed(failure) => failure,
    }
}
