//! The fixed greetings that players send each other.

use serde::{Deserialize, Serialize};

/// A greeting travels as the number of its variant, so no player's own words reach another. A message with any other
/// number cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Greeting {
    Hello,
    GoodLuck,
    GoodGame,
    OneMore,
    OneMoment,
    Goodbye,
}

impl Greeting {
    pub const ALL: [Greeting; 6] = [
        Greeting::Hello,
        Greeting::GoodLuck,
        Greeting::GoodGame,
        Greeting::OneMore,
        Greeting::OneMoment,
        Greeting::Goodbye,
    ];

    pub fn text(self) -> &'static str {
        match self {
            Greeting::Hello => "Hello!",
            Greeting::GoodLuck => "Good luck!",
            Greeting::GoodGame => "Good game!",
            Greeting::OneMore => "One more?",
            Greeting::OneMoment => "One moment!",
            Greeting::Goodbye => "Thanks, bye!",
        }
    }
}
