//! `exec:` players: programs that Pillbox starts, and asks for each decision by a line of JSON.
//!
//! With no display, the game waits for each answer. In real time it plays on, and applies an answer when it arrives.

mod process;

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::AgentAction;
use super::agent::Agent;
use super::protocol::{Observation, Operation, PipeReply, PipeRequest};
use crate::engine::{Game, Input, Phase};
use crate::lua::ScriptError;
use crate::mods::{AllowedProgram, Failure, Library};
use crate::script::{BotRequest, ModeInfo, OptionValue, Seat};
use process::Process;
pub use process::watch_program;

/// How long a program may go on after its input has ended. The window must not wait as long.
const GRACE: Duration = Duration::from_secs(2);
const REAL_TIME_GRACE: Duration = Duration::from_millis(200);

const COMMAND_KEY: &[u8] = br#""command""#;

/// A running program, which is asked about one game.
pub struct Connection {
    process: Process,
    allowed: AllowedProgram,
    name: String,
}

impl Connection {
    pub fn open(library: &Library, request: &str) -> Result<Connection, Failure> {
        let name = BotRequest::of(request).name();
        let refused = |why: String| Failure::Usage(format!("cannot start the player '{name}': {why}"));
        let allowed = library.allowed_program(request);
        let allowed = allowed.ok_or_else(|| refused("only a command line can name an exec: player".into()))?;
        if allowed.never_answers() {
            return Err(refused("it did not answer in an earlier game".into()));
        }
        let process = Process::start(&BotRequest::command_words(request).map_err(refused)?).map_err(refused)?;
        Ok(Connection { process, allowed: allowed.clone(), name })
    }

    /// A program that has failed is stopped at once.
    fn error(&mut self, what: String) -> ScriptError {
        self.process.grace = Duration::ZERO;
        ScriptError::new(&self.name, format!("the program {what}"))
    }

    fn ask(&mut self, agent: &mut Agent, games: &[Game], mode: &ModeInfo, options: &[Vec<OptionValue>]) {
        let game = &games[agent.seat];
        let seen = Observation { routes: Some(agent.routes(game)), ..agent.observe(games, mode, options) };
        let mut reply = PipeReply::of(&seen);
        reply.add_changes(&seen);
        reply.add_record(&seen);
        self.process.send(serde_json::to_vec(&reply).expect("it is plain data"));
        agent.start_counting(game);
    }

    /// Waits up to `patience` for the answer to a line that was sent at `asked_at`.
    fn answer(&mut self, asked_at: Instant, patience: Duration) -> Result<Option<AgentAction>, ScriptError> {
        let timeout = self.allowed.timeout;
        let line = match self.process.receive(patience) {
            Ok(Some(line)) => line,
            Ok(None) if asked_at.elapsed() < timeout => return Ok(None),
            Ok(None) => {
                self.allowed.note_silence();
                let advice = "It must end each answer with a newline and flush it; --exec-timeout gives it longer";
                return Err(self.error(format!("did not answer within {} s. {advice}", timeout.as_secs())));
            }
            Err(ending) => return Err(self.error(format!("{ending} before it had answered"))),
        };
        self.allowed.note_answer();
        self.process.grace = if self.allowed.real_time { REAL_TIME_GRACE } else { GRACE };
        let why = match PipeRequest::parse(&line).map(|request| request.command) {
            Ok(Operation::Act(action)) => return Ok(Some(action)),
            Err(why) if !line.trim_ascii_start().starts_with(b"{") => format!("{why}. Print anything else to stderr"),
            Err(why) if line.windows(COMMAND_KEY.len()).any(|word| word == COMMAND_KEY) => why,
            _ => "the command must be place, hold, click, answer or act".into(),
        };
        Err(self.error(format!("answered {:?}: {why}", format!("{:.80}", String::from_utf8_lossy(&line)))))
    }

    fn refusal(&mut self, why: String) -> ScriptError {
        self.error(format!("gave an answer that cannot be played: {why}"))
    }

    /// Asks the program, waits for its answer, and returns the first input of that.
    pub fn decide(
        &mut self,
        agent: &mut Agent,
        games: &[Game],
        mode: &ModeInfo,
        options: &[Vec<OptionValue>],
    ) -> Result<Input, ScriptError> {
        self.ask(agent, games, mode, options);
        let asked_at = Instant::now();
        let action = loop {
            if let Some(action) = self.answer(asked_at, self.allowed.timeout)? {
                break action;
            }
        };
        let game = &games[agent.seat];
        agent.instruct(&action, game, mode).map_err(|why| self.refusal(why))?;
        Ok(agent.next_input(game, mode).unwrap_or_default())
    }
}

/// A decision that the program has been asked for, and has not made yet.
struct PendingDecision {
    asked_at: Instant,
    /// The game and the agent as they were then.
    game: Game,
    agent: Agent,
}

/// A program at a seat of a round.
pub struct ExternalPlayer {
    connection: Connection,
    seat: Rc<Seat>,
    agent: Agent,
    pending: Option<PendingDecision>,
}

impl ExternalPlayer {
    pub fn seated(library: &Library, request: &str, seat: &Rc<Seat>) -> Result<ExternalPlayer, Failure> {
        let connection = Connection::open(library, request)?;
        Ok(ExternalPlayer { connection, seat: seat.clone(), agent: Agent::new(seat.index), pending: None })
    }

    pub fn input(&mut self) -> Result<Input, ScriptError> {
        let seat = self.seat.clone();
        let game = seat.game.borrow();
        self.agent.record_frame(game.events.clone(), game.frame());
        if game.phase() == Phase::Over {
            return Ok(Input::default());
        }
        if !self.take_answer(&game)? {
            return Ok(self.agent.held.into());
        }
        if let Some(input) = self.agent.next_input(&game, &seat.mode) {
            return Ok(input);
        }
        let games = Vec::from_iter(seat.everyone().map(|seat| seat.game.borrow().clone()));
        let options = Vec::from_iter(seat.everyone().map(|seat| seat.options.clone()));
        if !self.connection.allowed.real_time {
            return self.connection.decide(&mut self.agent, &games, &seat.mode, &options);
        }
        self.connection.ask(&mut self.agent, &games, &seat.mode, &options);
        self.pending =
            Some(PendingDecision { asked_at: Instant::now(), game: game.clone(), agent: self.agent.clone() });
        Ok(self.agent.held.into())
    }

    /// Returns false while the program is still thinking. An answer must have been valid when it was asked for. If it
    /// has come too late to be played, the program is asked again.
    fn take_answer(&mut self, game: &Game) -> Result<bool, ScriptError> {
        let Some(pending) = &mut self.pending else { return Ok(true) };
        let Some(action) = self.connection.answer(pending.asked_at, Duration::ZERO)? else { return Ok(false) };
        let mode = &self.seat.mode;
        pending.agent.instruct(&action, &pending.game, mode).map_err(|why| self.connection.refusal(why))?;
        let placement = pending.agent.planned_placement();
        let is_current = pending.game.question() == game.question()
            && (placement.is_none() || pending.game.capsules() == game.capsules());
        if !is_current || self.agent.instruct(&placement.map_or(action, AgentAction::Place), game, mode).is_err() {
            self.agent.abandon();
        }
        self.pending = None;
        Ok(true)
    }
}
