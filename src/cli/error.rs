//! How a command fails, and the exit status that each kind of failure gives.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::tell;
use crate::lua::ScriptError;
use crate::mods::Failure;
use crate::store::{cannot_write, io_reason};

pub enum CommandError {
    /// The command line is wrong. The exit status is 2.
    Usage(String),
    /// A script, a scenario, a replay or a write failed. The exit status is 1.
    Failed(String),
    /// As `Failed`, but the command has already printed why.
    Reported,
    /// Writing to stdout failed.
    Output(io::Error),
}

pub type CommandResult = Result<(), CommandError>;

impl CommandError {
    /// The error for a file that cannot be written.
    pub fn cannot_write(path: &Path, error: io::Error) -> CommandError {
        CommandError::Failed(cannot_write(path, &error))
    }

    /// The error for an input file that cannot be used. Naming a file that does not exist is wrong usage.
    pub fn bad_input(path: &Path, message: String) -> CommandError {
        if path.exists() { CommandError::Failed(message) } else { CommandError::Usage(message) }
    }

    /// Returns the exit status, and the message if there is anything left to say.
    pub fn status_and_message(self) -> (u8, Option<String>) {
        match self {
            // The reader has stopped on purpose, as `head` does.
            CommandError::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => (0, None),
            CommandError::Reported => (1, None),
            CommandError::Output(error) => (1, Some(format!("cannot write the output: {}", io_reason(&error)))),
            CommandError::Failed(message) => (1, Some(message)),
            CommandError::Usage(message) => (2, Some(message)),
        }
    }

    /// Prints the error, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let (status, message) = self.status_and_message();
        if let Some(message) = message {
            tell(&format!("error: {message}"));
        }
        ExitCode::from(status)
    }
}

impl From<Failure> for CommandError {
    fn from(failure: Failure) -> CommandError {
        match failure {
            Failure::Usage(message) => CommandError::Usage(message),
            Failure::Script(error) => error.into(),
        }
    }
}

impl From<ScriptError> for CommandError {
    fn from(error: ScriptError) -> CommandError {
        CommandError::Failed(error.to_string())
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> CommandError {
        CommandError::Output(error)
    }
}
