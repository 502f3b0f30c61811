//! Decides which greeting the lobby shows beside each member, and limits how often that changes.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::net::greeting::Greeting;
use crate::net::lobby::MemberId;

const SHOWN_FOR: Duration = Duration::from_secs(6);
/// A member's next greeting waits until the last one is this old.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(2);

/// Greetings are stored by member and not by link, so connecting again does not get around the limit.
#[derive(Default)]
pub struct Greetings {
    /// Only a member's latest greeting waits.
    waiting: BTreeMap<MemberId, Greeting>,
    shown: BTreeMap<MemberId, ShownGreeting>,
}

struct ShownGreeting {
    greeting: Greeting,
    since: Duration,
}

impl Greetings {
    pub fn add(&mut self, sender: MemberId, greeting: Greeting) {
        self.waiting.insert(sender, greeting);
    }

    /// While a match is in play, new greetings are dropped, so that none distracts a player.
    pub fn update(&mut self, is_in_play: bool, now: Duration) {
        self.shown.retain(|_, shown| now - shown.since < SHOWN_FOR);
        if is_in_play {
            self.waiting.clear();
        }
        self.waiting.retain(|&sender, &mut greeting| {
            let must_wait = self.shown.get(&sender).is_some_and(|shown| now - shown.since < SHORTEST_INTERVAL);
            if !must_wait {
                self.shown.insert(sender, ShownGreeting { greeting, since: now });
            }
            must_wait
        });
    }

    pub fn of(&self, member: MemberId) -> Option<Greeting> {
        self.shown.get(&member).map(|shown| shown.greeting)
    }
}
