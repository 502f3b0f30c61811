//! Links whose other end has yet to show that it may come in.

use std::time::{Duration, Instant};

use crate::net::transport::Link;
use crate::net::wire::{Message, ToGuest, ToHost, VERSION, Wishes};

const MOST_STRANGERS: usize = 16;
const WAIT: Duration = Duration::from_secs(10);

pub struct Door {
    password: [u8; 16],
    strangers: Vec<Stranger>,
}

struct Stranger {
    link: Link,
    came: Instant,
    knocked: bool,
}

pub fn refuse(link: Link, why: String) {
    link.send(ToGuest::Refused(why).to_bytes());
}

impl Door {
    pub fn new(password: [u8; 16]) -> Door {
        Door { password, strangers: Vec::new() }
    }

    /// The one that has waited longest makes room, so that idle links cannot keep friends out.
    pub fn add(&mut self, link: Link) {
        if self.strangers.len() == MOST_STRANGERS {
            self.strangers.remove(0);
        }
        self.strangers.push(Stranger { link, came: Instant::now(), knocked: false });
    }

    /// Those that have given the password, and then said what they want.
    pub fn arrivals(&mut self) -> Vec<(Link, Wishes)> {
        let mut arrivals = Vec::new();
        for mut stranger in std::mem::take(&mut self.strangers) {
            match stranger.link.receive().map(|bytes| ToHost::from_bytes(&bytes)) {
                None if stranger.came.elapsed() < WAIT && !stranger.link.is_closed() => self.strangers.push(stranger),
                Some(Some(ToHost::Knock { version, password })) if !stranger.knocked => {
                    // Every byte is looked at, so that the time taken tells nothing.
                    if password.iter().zip(self.password).fold(0, |sum, (given, own)| sum | (given ^ own)) != 0 {
                        refuse(stranger.link, "the code is wrong".into());
                    } else if version != VERSION {
                        refuse(
                            stranger.link,
                            format!("the host has Pillbox {VERSION} and you have {version}: both need the same"),
                        );
                    } else {
                        self.strangers.push(Stranger { knocked: true, ..stranger });
                    }
                }
                Some(Some(ToHost::Wishes(wishes))) if stranger.knocked => arrivals.push((stranger.link, wishes)),
                _ => {}
            }
        }
        arrivals
    }
}
