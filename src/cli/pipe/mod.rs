//! `pillbox pipe`.

mod request;
mod view;

use std::io::{self, BufRead, Write};

use serde_json::json;

use super::batch::FrameLimit;
use super::game_args::GameArgs;
use super::json::capsule;
use super::recordings::Recordings;
use super::{Done, Stop};
use crate::mods::{Failure, Library};
use crate::replay::Replay;
use crate::round::episode::{ActionError, Episode, Shelf, Starter};
use crate::round::{Round, Source};
use crate::script::{Player, Setting, Setup, random_seed};
use request::{Command, Request, Reset, read_line};

/// Let a program in any language play, by JSON Lines on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = r#"Each line of input gets one line of reply. The requests:
  {"command": "reset", "seed": 7, "options": {"level": 10}}
  {"command": "state"}
  {"command": "place", "placement": 0}
  {"command": "hold", "buttons": ["left"], "frames": 20}
  {"command": "click", "x": 1, "y": 1, "spin": "cw"}
  {"command": "save"}
  {"command": "load", "id": 1, "placements": false}
  {"command": "forget", "id": 1}

Example:
  echo '{"command": "reset", "seed": 7}' | pillbox pipe versus --player human --player greedy"#)]
pub struct Pipe {
    /// A mode's name, or the path of a Lua file
    mode: String,

    /// Who takes the next seat; human is your program, which has the first seat unless you give it others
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
    starter: Starter<'a>,
    episode: Option<Episode>,
    shelf: Shelf,
    /// The episode is yet to be recorded.
    unrecorded: bool,
    /// What is to be written before the next reply.
    replays: Vec<Replay>,
    /// How many games have been recorded.
    recorded: u64,
}

impl Pipe {
    pub fn run(mut self, library: &Library) -> Done {
        self.take_seat();
        // A script's error is left for the first reset, where the program can read it.
        match Round::load(&self.setup(0, Vec::new()), Source::Library(&library.muted())) {
            Err(Failure::Usage(message)) => return Err(Stop::Usage(message)),
            Err(Failure::Script(_)) => {}
            Ok(loaded) => {
                super::media::warn_of_faults(loaded.mode(), library);
                self.players = loaded.players().to_vec();
            }
        }
        self.take_seat();
        self.recordings.make_folder()?;
        let (starter, (episode, shelf, replays)) = (Starter::new(library, self.limit.max_frames), Default::default());
        let mut session = Session { pipe: &self, starter, episode, shelf, unrecorded: false, replays, recorded: 0 };
        let served = session.serve(&mut io::stdin().lock(), &mut io::stdout().lock());
        session.leave(session.replay());
        session.write_replays().and(served)
    }

    fn take_seat(&mut self) {
        if !self.players.contains(&Player::Human) {
            self.players.insert(0, Player::Human);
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
        let mut reply = Vec::new();
        while let Some(line) = read_line(input).map_err(unreadable)? {
            reply.clear();
            let answered = Request::parse(&line).map_err(Failure::Usage).and_then(|it| self.answer(it, &mut reply));
            if let Err(failure) = answered {
                let cause = if matches!(failure, Failure::Usage(_)) { "request" } else { "script" };
                write!(reply, "{}", json!({ "error": failure.to_string(), "cause": cause }))?;
            }
            // Before the reply, so that the file is there when the program learns that the game is over.
            if self.episode.as_ref().is_some_and(Episode::ended) {
                self.leave(self.replay());
            }
            self.write_replays()?;
            reply.push(b'\n');
            output.write_all(&reply)?;
            output.flush()?;
        }
        Ok(())
    }

    fn answer(&mut self, Request { command, placements }: Request, reply: &mut Vec<u8>) -> Result<(), Failure> {
        let no_game = || Failure::Usage(r#"there is no game: start one with {"command": "reset"}"#.into());
        let (acted, mut id) = (matches!(command, Command::Act(_)), None);
        match command {
            Command::Reset(reset) => self.reset(reset)?,
            Command::State => {}
            Command::Act(action) => self.episode.as_mut().ok_or_else(no_game)?.act(action).map_err(in_words)?,
            Command::Save => id = Some(self.shelf.save(self.episode.as_ref().ok_or_else(no_game)?)?),
            Command::Load(id) => self.unrecorded = !self.episode.insert(self.shelf.load(id)?).ended(),
            Command::Forget(forgotten) => {
                self.shelf.forget(forgotten)?;
                if self.episode.as_ref().is_none_or(|episode| episode.observe().is_err()) {
                    reply.extend(b"{}");
                    return Ok(());
                }
            }
        }
        let episode = self.episode.as_ref().ok_or_else(no_game)?;
        let (seen, routes) = (episode.observe()?, placements.then(|| episode.routes()).flatten());
        serde_json::to_writer(reply, &view::reply(&seen, routes, acted, id)).expect("it is plain data");
        Ok(())
    }

    /// A wrong request leaves the old game as it was.
    fn reset(&mut self, Reset { seed, options, bottle, capsules }: Reset) -> Result<(), Failure> {
        if self.pipe.recordings.wanted() && !(bottle.is_null() && capsules.is_null()) {
            return Err(Failure::Usage("a replay cannot hold 'bottle' or 'capsules': leave out --record".into()));
        }
        let (setup, old) = (self.pipe.setup(seed.unwrap_or_else(random_seed), options), self.replay());
        let started = self.starter.start(&setup, &bottle, &capsules);
        if !matches!(started, Err(Failure::Usage(_))) {
            self.leave(old);
            self.episode = None;
        }
        (self.episode, self.unrecorded) = (Some(started?), true);
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        let episode = self.episode.as_ref().filter(|_| self.unrecorded)?;
        Replay::of(&*episode.round())
    }

    fn leave(&mut self, replay: Option<Replay>) {
        self.unrecorded = false;
        self.replays.extend(replay);
    }

    fn write_replays(&mut self) -> Done {
        self.replays.drain(..).try_for_each(|replay| {
            self.recorded += 1;
            self.pipe.recordings.write(&replay, &[self.recorded.to_string()])
        })
    }
}

fn in_words(error: ActionError) -> Failure {
    match error {
        ActionError::Over => Failure::Usage(r#"the game is over: start another with {"command": "reset"}"#.into()),
        ActionError::Unreachable(wanted) => {
            Failure::Usage(format!("{} is unreachable: it is not among the placements", json!(capsule(&wanted))))
        }
        ActionError::Failed(failure) => failure,
    }
}
