//! Why a setup could not be loaded, in the detail that a menu needs to mark the row that caused it.

use super::OptionValue;
use crate::lua::ScriptError;
use crate::mods::Failure;

#[derive(Clone, Debug, PartialEq)]
pub enum LoadError {
    /// An option's `validate` refused this value. `message` is the whole sentence for the player.
    RefusedOption {
        option: String,
        value: OptionValue,
        message: String,
    },
    Other(Failure),
}

impl From<Failure> for LoadError {
    fn from(failure: Failure) -> LoadError {
        LoadError::Other(failure)
    }
}

impl From<ScriptError> for LoadError {
    fn from(error: ScriptError) -> LoadError {
        LoadError::Other(error.into())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        match error {
            LoadError::RefusedOption { message, .. } => Failure::Usage(message),
            LoadError::Other(failure) => failure,
        }
    }
}
