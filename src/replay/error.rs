//! Why a replay cannot be read.

use std::{fmt, io};

use super::format::VERSION;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReplayError {
    NotAReplay,
    /// A later release wrote it, in this version of the format.
    Newer(u64),
    CutShort,
    /// The text says what is wrong.
    Damaged(String),
    /// The text is a sentence that names the limit.
    PastLimit(String),
    /// The system could not read its first line, for this reason.
    Unreadable(String),
}

impl ReplayError {
    /// Returns true if the bytes themselves are wrong, and false for a read error or a newer version.
    pub fn is_damage(&self) -> bool {
        !matches!(self, ReplayError::Newer(_) | ReplayError::Unreadable(_))
    }

    pub(super) fn from_decompressing(error: io::Error) -> ReplayError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => ReplayError::CutShort,
            _ => ReplayError::Damaged(error.to_string()),
        }
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ReplayError::NotAReplay => formatter.write_str("it is not a Pillbox replay"),
            ReplayError::Newer(version) => {
                write!(
                    formatter,
                    "it has format version {version}, and this Pillbox reads up to {VERSION}: get a newer Pillbox"
                )
            }
            ReplayError::CutShort => formatter.write_str("it is cut short"),
            ReplayError::Damaged(what) => write!(formatter, "it is damaged: {what}"),
            ReplayError::PastLimit(why) | ReplayError::Unreadable(why) => formatter.write_str(why),
        }
    }
}

impl std::error::Error for ReplayError {}
