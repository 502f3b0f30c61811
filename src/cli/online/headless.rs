//! One online match with no window.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::OnlineArgs;
use crate::app::signals;
use crate::cli::sim::GameResult;
use crate::cli::{CommandError, CommandResult, tell};
use crate::engine::FRAMES_PER_SECOND;
use crate::lua::printable;
use crate::net::{Ending, Figures, Match, Online, Reach};

pub fn play(mut online: Online, arguments: &OnlineArgs) -> CommandResult {
    signals::listen();
    let done = run(&mut online, arguments);
    online.close();
    let played = online.current().map_or(Ok(()), |current| report(current, arguments));
    let fault = match online.current() {
        Some(current) if current.ending() != Some(Ending::Left) => current.fault(),
        _ => online.fault().map(String::from),
    };
    done.and(played).and(fault.map_or(Ok(()), |fault| Err(CommandError::Failed(fault))))
}

fn run(online: &mut Online, arguments: &OnlineArgs) -> CommandResult {
    let frame = Duration::from_secs(1) / FRAMES_PER_SECOND;
    let (mut due, mut announced, mut playing, mut waiting) = (Instant::now(), false, false, false);
    while online.fault().is_none() && online.current().is_none_or(|current| current.ending().is_none()) {
        if signals::received() {
            tell("Leaving, as a signal asked.");
            break;
        }
        online.tick(|_| Default::default());
        let mut notices = online.take_notices();
        // A host that is no longer ready had its match refused, and nobody is here to change the game.
        let refused = announced && online.current().is_none() && online.me().is_some_and(|me| !me.ready);
        if online.is_host() && !online.is_preparing() && (online.offer().is_none() || refused) {
            return Err(CommandError::Failed(notices.pop().unwrap_or("the game cannot be played online".into())));
        }
        notices.iter().for_each(|notice| tell(notice));
        if let Some(offer) = online.offer().filter(|_| online.must_agree()) {
            tell(&format!("Receiving {}, {} bytes.", offer.title, offer.bytes));
            online.agree();
        }
        if !announced {
            online.set_ready(true);
        }
        if !announced && online.is_host() && online.offer().is_some() {
            for name in online.file_names() {
                tell(&format!("To send to guests: {name}"));
            }
            online.approve_files();
            announce(online, arguments.json)?;
            announced = true;
        }
        if !playing && online.current().is_some_and(|current| current.round().frame() > 0) {
            tell("The match has begun.");
            playing = true;
        }
        let awaited = online.waiting();
        if !std::mem::replace(&mut waiting, awaited.is_some()) {
            awaited.iter().for_each(|awaited| tell(awaited));
        }
        // After a long hold-up there is no making up for lost time.
        due = (due + frame).max(Instant::now() - 10 * frame);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}

fn announce(online: &Online, json: bool) -> io::Result<()> {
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
    match json {
        true => writeln!(io::stdout(), "{}", serde_json::json!({ "code": code })),
        false => writeln!(io::stdout(), "The code is {code}"),
    }
}

fn report(current: &Match, arguments: &OnlineArgs) -> CommandResult {
    let round = current.round();
    let Figures { frames, stalls, waits, sent } = current.figures();
    tell(&format!("Played {frames} frames, with {stalls} stalls and {waits} waits, and sent {sent} bytes of inputs."));
    if current.is_forfeited() {
        tell("The match is won by forfeit.");
    }
    if let Some((path, replay)) = arguments.record.as_ref().zip(current.replay()) {
        let written = replay.write(path);
        written.map_err(|error| CommandError::cannot_write(path, error))?;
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
