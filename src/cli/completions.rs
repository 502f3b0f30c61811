//! `pillbox completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{CommandLine, CommandResult};

/// Print a script that lets your shell complete Pillbox's commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox completions bash > ~/.local/share/bash-completion/completions/pillbox")]
pub struct CompletionsCommand {
    /// The shell to write it for
    shell: Shell,
}

impl CompletionsCommand {
    pub fn run(self) -> CommandResult {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "pillbox", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
