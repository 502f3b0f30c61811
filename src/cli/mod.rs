//! The command line. Each command has a file or a folder. Results go to stdout, and everything else to stderr.
//!
//! To add a command, copy `list.rs`, which is short. Its struct holds the flags, its doc comments are the
//! `--help` text, and `after_help` must show an example. Then add the module below, a variant of [`CliCommand`], and
//! that variant's line in [`CliCommand::run`]. Shell completions follow by themselves.
//!
//! Commands share `game_args` (`--set`, `--with`, `--kick`, `--stage`), `batch` (many games on every core),
//! `recordings` (`--record DIR`), `exec_args`, `media` and `error`.

mod arena;
mod backup;
mod batch;
mod check;
mod completions;
#[cfg(not(target_family = "wasm"))]
mod dap;
mod error;
mod exec_args;
mod game_args;
mod install;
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
mod search_args;
mod sim;
mod solve;
mod test;
mod train;
mod tune;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::lua::printable;
use crate::mods::{Library, read_shipped_from};
use crate::store::io_reason;
use error::{CommandError, CommandResult};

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
struct CommandLine {
    #[command(subcommand)]
    command: Option<CliCommand>,

    /// Silences `print`. The debugger passes this, since it has already shown what the scripts print.
    #[arg(long, hide = true)]
    mute_scripts: bool,
}

// `--help` lists the commands in this order.
#[derive(Subcommand)]
enum CliCommand {
    Play(play::PlayCommand),
    #[cfg(feature = "online")]
    Host(online::HostCommand),
    #[cfg(feature = "online")]
    Join(online::JoinCommand),
    Test(test::TestCommand),
    Sim(sim::SimCommand),
    Arena(arena::ArenaCommand),
    Pipe(pipe::PipeCommand),
    Tune(tune::TuneCommand),
    Train(train::TrainCommand),
    Solve(solve::SolveCommand),
    Replay(replay::ReplayCommand),
    Review(review::ReviewCommand),
    List(list::ListCommand),
    New(new::NewCommand),
    Check(check::CheckCommand),
    #[cfg(not(target_family = "wasm"))]
    Dap(dap::DapCommand),
    Pack(pack::PackCommand),
    Install(install::InstallCommand),
    Backup(backup::BackupCommand),
    Restore(backup::RestoreCommand),
    Completions(completions::CompletionsCommand),
    /// Ends an `exec:` player when Pillbox ends.
    #[command(hide = true)]
    WatchProgram,
}

impl CliCommand {
    fn run(self, library: Library) -> CommandResult {
        match self {
            // The page has a size limit and no use for these. With this arm, their code is left out of it.
            CliCommand::Arena(_)
            | CliCommand::Pipe(_)
            | CliCommand::Tune(_)
            | CliCommand::Train(_)
            | CliCommand::Solve(_)
            | CliCommand::Review(_)
            | CliCommand::Completions(_)
                if cfg!(target_family = "wasm") =>
            {
                Err(CommandError::Usage("the browser's build does not have this command".into()))
            }
            CliCommand::Play(command) => command.run(library),
            #[cfg(feature = "online")]
            CliCommand::Host(command) => command.run(library),
            #[cfg(feature = "online")]
            CliCommand::Join(command) => command.run(library),
            CliCommand::Test(command) => command.run(&library),
            CliCommand::Sim(command) => command.run(&library),
            CliCommand::Arena(command) => command.run(&library),
            CliCommand::Pipe(command) => command.run(&library),
            CliCommand::Tune(command) => command.run(&library),
            CliCommand::Train(command) => command.run(&library),
            CliCommand::Solve(command) => command.run(&library),
            CliCommand::Replay(command) => command.run(library),
            CliCommand::Review(command) => command.run(),
            CliCommand::List(command) => command.run(&library),
            CliCommand::New(command) => command.run(),
            CliCommand::Check(command) => command.run(&library),
            #[cfg(not(target_family = "wasm"))]
            CliCommand::Dap(command) => command.run(library),
            CliCommand::Pack(command) => command.run(&library),
            CliCommand::Install(command) => command.run(&library),
            CliCommand::Backup(command) => command.run(&library),
            CliCommand::Restore(command) => command.run(&library),
            CliCommand::Completions(command) => command.run(),
            CliCommand::WatchProgram => {
                crate::round::watch_program();
                Ok(())
            }
        }
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, this does not panic if stderr is closed.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Makes the program read its shipped scripts from the folder in `PILLBOX_SCRIPTS`, if that is set.
fn apply_scripts_variable() -> CommandResult {
    let Some(folder) = std::env::var_os("PILLBOX_SCRIPTS").filter(|folder| !folder.is_empty()) else { return Ok(()) };
    read_shipped_from(Path::new(&folder)).map_err(|error| {
        CommandError::Usage(format!("cannot read PILLBOX_SCRIPTS, '{}': {}", folder.display(), io_reason(&error)))
    })
}

/// Runs the command that the process's arguments name, and returns its exit status.
pub fn run() -> ExitCode {
    let library = Library::from_environment();
    // The scripts come first, since the defaults of some arguments are in their catalogue.
    let scripts_applied = apply_scripts_variable();
    let CommandLine { command, mute_scripts } = CommandLine::parse();
    let library = if mute_scripts { library.muted() } else { library };
    let result = scripts_applied.and_then(|()| match command {
        Some(command) => command.run(library),
        None => play::title(library),
    });
    result.map_or_else(CommandError::report, |()| ExitCode::SUCCESS)
}
