//! `pillbox pipe`.

mod games;
mod session;

use std::io::{self, BufRead, Write};
use std::sync::atomic::AtomicU64;

use serde_json::json;

use super::batch::BatchArgs;
use super::exec_args::{ExecArgs, Timing};
use super::game_args::GameArgs;
use super::recordings::Recordings;
use super::{CommandError, CommandResult};
use crate::mods::{Failure, Library};
use crate::round::protocol::{PipeRequest, read_line};
use crate::round::{Round, Source};
use crate::script::{Player, Setting, Setup};
use games::Games;
use session::{Answer, PipeSession};

/// Let a program in any language play, by JSON Lines on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = r#"Each line of input gets one line of reply. The requests:
  {"command": "reset", "seed": 7, "options": {"level": 10}}
  {"command": "state"}
  {"command": "place", "placement": 0}
  {"command": "hold", "buttons": ["left"], "frames": 20}
  {"command": "click", "x": 1, "y": 1, "spin": "cw"}
  {"command": "answer", "choice": 0}
  {"command": "act", "action": 402}
  {"command": "last"}
  {"command": "save"}
  {"command": "load", "id": 1, "placements": false}
  {"command": "forget", "id": 1}
  {"command": "step", "actions": [402, null]}

Example:
  echo '{"command": "reset", "seed": 7}' | pillbox pipe versus --player human --player greedy"#)]
pub struct PipeCommand {
    /// A mode's name, or the path of a Lua file
    mode: String,

    /// Who takes the next seat; human is your program, which has the first seat unless you give it others
    #[arg(long = "player", value_name = "human|BOT")]
    players: Vec<Player>,

    /// How many games to keep; a request names one by its "game", from 0
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    games: u16,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    exec: ExecArgs,

    #[command(flatten)]
    recordings: Recordings,
}

impl PipeCommand {
    pub fn run(mut self, library: &Library) -> CommandResult {
        let library = &self.exec.allow(&self.players, Timing::Untimed, library);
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
        let recorded = AtomicU64::new(0);
        let new_session = || PipeSession::new(&self, library, &recorded);
        std::thread::scope(|scope| {
            let mut games = Games::start(scope, self.games.into(), self.batch.jobs(), &new_session)?;
            let served = serve(&mut games, &mut io::stdin().lock(), &mut io::stdout().lock());
            games.finish().and(served)
        })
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

fn serve(games: &mut Games, input: &mut impl BufRead, output: &mut impl Write) -> CommandResult {
    let unreadable = |error| CommandError::Failed(format!("cannot read the input: {error}"));
    while let Some(line) = read_line(input).map_err(unreadable)? {
        let answer = match PipeRequest::parse(&line) {
            Ok(request) => games.serve(request)?,
            Err(why) => Err(Failure::Usage(why)),
        };
        let mut reply = match answer {
            Ok(Answer::Json(reply)) => reply,
            Ok(Answer::Records(records)) => {
                let layout = serde_json::to_string(&records.layout).expect("it is plain data");
                let header = format!("{{\"bytes\":{},\"layout\":{layout}}}\n", records.bytes.len());
                [header.as_bytes(), &records.bytes].concat()
            }
            Err(failure) => {
                let cause = if matches!(failure, Failure::Usage(_)) { "request" } else { "script" };
                json!({ "error": failure.to_string(), "cause": cause }).to_string().into()
            }
        };
        reply.push(b'\n');
        output.write_all(&reply)?;
        output.flush()?;
    }
    Ok(())
}
