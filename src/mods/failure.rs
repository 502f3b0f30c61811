//! Why a game could not start, either because of the request or because of a script.

use std::fmt;

use crate::lua::ScriptError;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The request is wrong: an unknown mode, option or number of players.
    Usage(String),
    Script(ScriptError),
}

impl Failure {
    /// The first line alone.
    pub fn summary(&self) -> String {
        match self {
            Failure::Usage(message) => message.clone(),
            Failure::Script(error) => error.summary().to_string(),
        }
    }
}

impl From<ScriptError> for Failure {
    fn from(error: ScriptError) -> Failure {
        Failure::Script(error)
    }
}

impl From<Failure> for mlua::Error {
    fn from(failure: Failure) -> mlua::Error {
        match failure {
            Failure::Usage(message) => crate::lua::fail(message),
            Failure::Script(error) => error.into(),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Usage(message) => formatter.write_str(message),
            Failure::Script(error) => error.fmt(formatter),
        }
    }
}
