//! `pillbox pipe`.

mod request;
mod view;

use std::io::{self, BufRead, Write};

use serde_json::json;

use super::batch::FrameLimit;
use super::game_args::GameArgs;
use super::json::capsule;
use super::recordings::Recordings;
use super::{CommandError, CommandResult};
use crate::mods::{Failure, Library};
use crate::replay::Replay;
use crate::round::episode::{ActionError, Episode, EpisodeStarter, SavedStates};
use crate::round::{Round, Source};
use crate::script::{Player, Setting, Setup, random_seed};
use request::{Operation, PipeRequest, ResetRequest, read_line};

/// Let a program in any language play, by JSON Lines on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = r#"Each line of input gets one line of reply. The requests:
  {"command": "reset", "seed": 7, "options": {"level": 10}}
  {"command": "state"}
  {"command": "place", "placement": 0}
  {"command": "hold", "buttons": ["left"], "frames": 20}
  {"command": "click", "x": 1, "y": 1, "spin": "cw"}
  {"command": "answer", "choice": 0}
  {"command": "save"}
  {"command": "load", "id": 1, "placements": false}
  {"command": "forget", "id": 1}

Example:
  echo '{"command": "reset", "seed": 7}' | pillbox pipe versus --player human --player greedy"#)]
pub struct PipeCommand {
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

struct PipeSession<'a> {
    pipe: &'a PipeCommand,
    starter: EpisodeStarter<'a>,
    episode: Option<Episode>,
    saved_states: SavedStates,
    /// True until the episode's replay has been queued.
    unrecorded: bool,
    /// The replays to write before the next reply.
    replays: Vec<Replay>,
    /// How many games have been recorded.
    recorded: u64,
}

impl PipeCommand {
    pub fn run(mut self, library: &Library) -> CommandResult {
        self.take_seat();
        // A script's error is left for the first reset, where the program can read it.
        match Round::load(&self.setup(0, Vec::new()), Source::Library(&library.muted())) {
            Err(Failure::Usage(message)) => return Err(CommandError::Usage(message)),
            Err(Failure::Script(_)) => {}
            Ok(loaded) => {
                super::media::warn_of_faults(loaded.mode(), library);
                self.players = loaded.players().to_vec();
            }
        }
        // A stage may have replaced the players.
        self.take_seat();
        self.recordings.make_folder()?;
        let mut session = PipeSession {
            pipe: &self,
            starter: EpisodeStarter::new(library, self.limit.max_frames),
            episode: None,
            saved_states: SavedStates::default(),
            unrecorded: false,
            replays: Vec::new(),
            recorded: 0,
        };
        let served = session.serve(&mut io::stdin().lock(), &mut io::stdout().lock());
        session.queue_replay(session.unrecorded_replay());
        session.write_replays().and(served)
    }

    /// Gives the program the first seat, unless it has one.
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

impl PipeSession<'_> {
    fn serve(&mut self, input: &mut impl BufRead, output: &mut impl Write) -> CommandResult {
        let unreadable = |error| CommandError::Failed(format!("cannot read the input: {error}"));
        let mut reply = Vec::new();
        while let Some(line) = read_line(input).map_err(unreadable)? {
            reply.clear();
            let answered = PipeRequest::parse(&line).map_err(Failure::Usage).and_then(|it| self.answer(it, &mut reply));
            if let Err(failure) = answered {
                let cause = if matches!(failure, Failure::Usage(_)) { "request" } else { "script" };
                write!(reply, "{}", json!({ "error": failure.to_string(), "cause": cause }))?;
            }
            // The replay is written before the reply, so that it exists when the program learns that the game is over.
            if self.episode.as_ref().is_some_and(Episode::ended) {
                self.queue_replay(self.unrecorded_replay());
            }
            self.write_replays()?;
            reply.push(b'\n');
            output.write_all(&reply)?;
            output.flush()?;
        }
        Ok(())
    }

    fn answer(&mut self, PipeRequest { command, placements }: PipeRequest, reply: &mut Vec<u8>) -> Result<(), Failure> {
        let no_game = || Failure::Usage(r#"there is no game: start one with {"command": "reset"}"#.into());
        let acted = matches!(command, Operation::Act(_));
        let mut id = None;
        match command {
            Operation::Reset(reset) => self.reset(reset)?,
            Operation::State => {}
            Operation::Act(action) => self.episode.as_mut().ok_or_else(no_game)?.act(action).map_err(to_failure)?,
            Operation::Save => id = Some(self.saved_states.save(self.episode.as_ref().ok_or_else(no_game)?)?),
            Operation::Load(id) => {
                let episode = self.saved_states.load(id)?;
                self.unrecorded = !episode.ended();
                self.episode = Some(episode);
            }
            Operation::Forget(forgotten) => {
                self.saved_states.forget(forgotten)?;
                if self.episode.as_ref().is_none_or(|episode| episode.observe().is_err()) {
                    reply.extend(b"{}");
                    return Ok(());
                }
            }
        }
        let episode = self.episode.as_ref().ok_or_else(no_game)?;
        let seen = episode.observe()?;
        let routes = if placements { episode.routes() } else { None };
        let mut answer = view::PipeReply::of(&seen, routes);
        if acted {
            answer.add_changes(&seen);
        }
        answer.id = id;
        serde_json::to_writer(reply, &answer).expect("it is plain data");
        Ok(())
    }

    /// A wrong request leaves the old game as it was.
    fn reset(&mut self, ResetRequest { seed, options, bottle, capsules }: ResetRequest) -> Result<(), Failure> {
        if self.pipe.recordings.wanted() && !(bottle.is_null() && capsules.is_null()) {
            return Err(Failure::Usage("a replay cannot hold 'bottle' or 'capsules': leave out --record".into()));
        }
        let setup = self.pipe.setup(seed.unwrap_or_else(random_seed), options);
        let old = self.unrecorded_replay();
        let started = self.starter.start(&setup, &bottle, &capsules);
        if !matches!(started, Err(Failure::Usage(_))) {
            self.queue_replay(old);
            self.episode = None;
        }
        self.episode = Some(started?);
        self.unrecorded = true;
        Ok(())
    }

    fn unrecorded_replay(&self) -> Option<Replay> {
        if !self.unrecorded {
            return None;
        }
        Replay::of(&*self.episode.as_ref()?.round())
    }

    fn queue_replay(&mut self, replay: Option<Replay>) {
        self.unrecorded = false;
        self.replays.extend(replay);
    }

    fn write_replays(&mut self) -> CommandResult {
        for replay in self.replays.drain(..) {
            self.recorded += 1;
            self.pipe.recordings.write(&replay, &[self.recorded.to_string()])?;
        }
        Ok(())
    }
}

fn to_failure(error: ActionError) -> Failure {
    match error {
        ActionError::Over => Failure::Usage(r#"the game is over: start another with {"command": "reset"}"#.into()),
        ActionError::Unreachable(wanted) => {
            Failure::Usage(format!("{} is unreachable: it is not among the placements", json!(capsule(&wanted))))
        }
        ActionError::Failed(failure) => failure,
    }
}
