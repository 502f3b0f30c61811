//! One online match with no window.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::OnlineArgs;
use crate::app::signals;
use crate::cli::sim::GameResult;
use crate::cli::{CommandError, CommandResult, tell};
use crate::engine::FRAMES_PER_SECOND;
use crate::lua::printable;
use crate::net::{MatchEnding, MatchStats, Online, OnlineError, OnlineEvent, OnlineMatch, Reach};

/// After a pause of this process, at most this many ticks are made up for.
const MAX_LATE_TICKS: u32 = 10;

/// Why the loop has stopped.
enum RunEnd {
    MatchEnded,
    Disconnected(OnlineError),
    Signal,
}

pub fn play(mut online: Online, arguments: &OnlineArgs) -> CommandResult {
    signals::listen();
    let end = run(&mut online, arguments);
    online.close();
    let reported = online.current().map_or(Ok(()), |current| report(current, arguments));
    let error = match end? {
        RunEnd::MatchEnded => online.current().and_then(OnlineMatch::error_message),
        RunEnd::Disconnected(error) => Some(error.to_string()),
        RunEnd::Signal => None,
    };
    reported?;
    error.map_or(Ok(()), |message| Err(CommandError::Failed(message)))
}

fn run(online: &mut Online, arguments: &OnlineArgs) -> Result<RunEnd, CommandError> {
    let tick = Duration::from_secs(1) / FRAMES_PER_SECOND;
    let mut due = Instant::now();
    while !signals::received() {
        for event in online.update(&mut |_| Default::default()) {
            if let Some(end) = handle(event, online, arguments)? {
                return Ok(end);
            }
        }
        due = (due + tick).max(Instant::now() - MAX_LATE_TICKS * tick);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    tell("Leaving, as a signal asked.");
    Ok(RunEnd::Signal)
}

fn handle(event: OnlineEvent, online: &mut Online, arguments: &OnlineArgs) -> Result<Option<RunEnd>, CommandError> {
    match event {
        OnlineEvent::ReadinessReset => online.set_ready(true),
        OnlineEvent::GameOffered => {
            for name in online.file_names() {
                tell(&format!("To send to guests: {name}"));
            }
            online.approve_files();
            announce(online, arguments)?;
        }
        // Nobody is here to choose another game.
        OnlineEvent::GameRefused(why) | OnlineEvent::MatchRefused(why) => return Err(CommandError::Failed(why)),
        OnlineEvent::AgreementNeeded(offer) => {
            tell(&format!("Receiving {}, {} bytes.", offer.title, offer.bytes));
            online.agree();
        }
        OnlineEvent::PlayBegan => {
            tell("The match has begun.");
            if let Some(frames @ 1..) = online.lobby().map(|lobby| lobby.delay) {
                tell(&format!("The mode is too heavy to roll back, so inputs act {frames} frames late."));
            }
        }
        OnlineEvent::DelayStarted(frames) => {
            tell(&format!("The mode has become too heavy to roll back, so inputs act {frames} frames late."));
        }
        OnlineEvent::DelayEnded => tell("The mode is light enough to roll back again."),
        OnlineEvent::Waiting(text) | OnlineEvent::Notice(text) => tell(&text),
        // This machine has left because of an error, which the next event gives.
        OnlineEvent::MatchEnded(MatchEnding::Left) => {}
        OnlineEvent::MatchEnded(_) => return Ok(Some(RunEnd::MatchEnded)),
        OnlineEvent::Disconnected(error) => return Ok(Some(RunEnd::Disconnected(error))),
        OnlineEvent::Joined | OnlineEvent::MatchStarted | OnlineEvent::View(_) | OnlineEvent::Greeted(..) => {}
    }
    Ok(None)
}

fn announce(online: &Online, arguments: &OnlineArgs) -> io::Result<()> {
    let code = online.code().map(|code| code.to_string()).unwrap_or_default();
    let addresses: Vec<_> = online.addresses().iter().map(ToString::to_string).collect();
    tell(&format!("Listening at {}", if addresses.is_empty() { "the relay".into() } else { addresses.join(" ") }));
    match online.reach() {
        Some(Reach::AddressOnly) => {
            tell("With no relay and no local network, guests must give --address with the code.")
        }
        Some(Reach::LocalNetwork) => tell("With no relay, the code alone works only on your own network."),
        Some(Reach::Relay) | None => {}
    }
    if arguments.json {
        writeln!(io::stdout(), "{}", serde_json::json!({ "code": code }))
    } else {
        writeln!(io::stdout(), "The code is {code}")
    }
}

fn report(current: &OnlineMatch, arguments: &OnlineArgs) -> CommandResult {
    let round = current.round();
    let MatchStats { frames, stalls, waits, sent } = current.stats();
    tell(&format!("Played {frames} frames, with {stalls} stalls and {waits} waits, and sent {sent} bytes of inputs."));
    if let Some(limit) = current.frame_limit_reached() {
        tell(&format!("The match has reached its limit of {limit} frames."));
    }
    if current.is_forfeited() {
        tell("The match is won by forfeit.");
    }
    if let Some((path, replay)) = arguments.record.as_ref().zip(current.replay()) {
        replay.write(path).map_err(|error| CommandError::cannot_write(path, error))?;
    }
    let result =
        GameResult::of(round.setup().seed, round.players(), Some(round), round.error().map(ToString::to_string));
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&result).map_err(io::Error::from)?)?);
    }
    for (name, seat) in current.names().iter().zip(&result.players) {
        writeln!(io::stdout(), "{}: {}, score {}", printable(name), seat.status, seat.score)?;
    }
    Ok(writeln!(io::stdout(), "{} frames, hash {}", result.frames, result.hash)?)
}
