//! The command line: one file a subcommand. Results go to stdout, and all else to stderr.

mod arena;
mod backup;
mod batch;
mod check;
mod completions;
mod game_args;
mod install;
mod json;
mod list;
mod media;
mod new;
#[cfg(feature = "online")]
mod online;
mod pack;
mod pipe;
mod play;
mod recordings;
mod replay;
mod review;
mod sim;
mod solve;
mod test;
mod train;
mod tune;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::lua::{ScriptError, printable};
use crate::mods::{Failure, Library, read_shipped_from};
use crate::store::{cannot_write, io_reason};

/// A falling-capsule puzzle game whose modes and bots are Lua scripts.
///
/// With no command, it opens the title screen.
#[derive(Parser)]
#[command(
    name = "pillbox",
    version,
    after_help = "\
MODE, BOT and KICK are a name (see `pillbox list`) or the path of a Lua file or a pack.
PILLBOX_HOME moves the folder of your scripts, settings, scores and replays.
Exit status: 0 done; 1 a script, scenario or replay failed; 2 wrong usage.

Example:
  pillbox play --set level=10"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    #[cfg(feature = "online")]
    Host(online::Host),
    #[cfg(feature = "online")]
    Join(online::Join),
    Test(test::Test),
    Sim(sim::Sim),
    Arena(arena::Arena),
    Pipe(pipe::Pipe),
    Tune(tune::Tune),
    Train(train::Train),
    Solve(solve::Solve),
    Replay(replay::ReplayCommand),
    Review(review::ReviewCommand),
    List(list::List),
    New(new::New),
    Check(check::Check),
    Pack(pack::PackCommand),
    Install(install::Install),
    Backup(backup::Backup),
    Restore(backup::Restore),
    Completions(completions::Completions),
}

/// Why a command stopped short.
enum Stop {
    Usage(String),
    Failed(String),
    /// It failed, and has already said how.
    Reported,
    Output(io::Error),
}

type Done = Result<(), Stop>;

impl Stop {
    fn unwritten(path: &Path, error: io::Error) -> Stop {
        Stop::Failed(cannot_write(path, &error))
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        match failure {
            Failure::Usage(message) => Stop::Usage(message),
            Failure::Script(error) => error.into(),
        }
    }
}

impl From<ScriptError> for Stop {
    fn from(error: ScriptError) -> Stop {
        Stop::Failed(error.to_string())
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

/// Writes a line to stderr. If even that is closed, there is nobody to tell.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Runs the command that the process's arguments name, and gives its exit status.
pub fn run() -> ExitCode {
    let library = Library::from_environment();
    let command = Arguments::parse().command;
    if let Some(folder) = std::env::var_os("PILLBOX_SCRIPTS").filter(|folder| !folder.is_empty())
        && let Err(error) = read_shipped_from(Path::new(&folder))
    {
        tell(&format!("error: cannot read PILLBOX_SCRIPTS, '{}': {}", folder.display(), io_reason(&error)));
        return ExitCode::from(2);
    }
    let done = match command {
        None => play::title(library),
        Some(Command::Play(command)) => command.run(library),
        #[cfg(feature = "online")]
        Some(Command::Host(command)) => command.run(library),
        #[cfg(feature = "online")]
        Some(Command::Join(command)) => command.run(library),
        Some(Command::Test(command)) => command.run(&library),
        Some(Command::Sim(command)) => command.run(&library),
        Some(Command::Arena(command)) => command.run(&library),
        Some(Command::Pipe(command)) => command.run(&library),
        Some(Command::Tune(command)) => command.run(&library),
        Some(Command::Solve(command)) => command.run(&library),
        Some(Command::Pack(command)) => command.run(&library),
        Some(Command::Install(command)) => command.run(&library),
        Some(Command::Backup(command)) => command.run(&library),
        Some(Command::Restore(command)) => command.run(&library),
        Some(Command::Replay(command)) => command.run(library),
        Some(Command::Review(command)) => command.run(),
        Some(Command::Train(command)) => command.run(),
        Some(Command::List(command)) => command.run(&library),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Check(command)) => command.run(&library),
    };
    let (status, message) = match done {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Stop::Reported) => return ExitCode::FAILURE,
        Err(Stop::Output(error)) => (1, format!("cannot write the output: {}", io_reason(&error))),
        Err(Stop::Failed(message)) => (1, message),
        Err(Stop::Usage(message)) => (2, message),
    };
    tell(&format!("error: {message}"));
    ExitCode::from(status)
}
