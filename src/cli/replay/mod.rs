//! `pillbox replay`.

mod export;

use std::io::{self, Write};
use std::path::PathBuf;

use super::{CommandError, CommandResult, play, tell};
use crate::app::Launch;
use crate::lua::printable;
use crate::mods::Library;
use crate::replay::{Divergence, Replay, ReplayCursor};
use crate::round::Printing;
use crate::store::check_destination;

/// Watch, check or export a replay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox replay game.replay --gif chain.gif --from 600 --to 900")]
pub struct ReplayCommand {
    /// A file from --record, or from the replays folder in your Pillbox folder
    file: PathBuf,

    /// Play it with no display, and check that it gives the recorded game
    #[arg(long)]
    verify: bool,

    /// Write a picture of one frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// The frame for --png [default: the last], or to open the window at
    #[arg(long, value_name = "N")]
    frame: Option<u32>,

    /// Whose game to coach in the window [default: your own seat]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    #[arg(conflicts_with_all = ["verify", "png", "gif"])]
    seat: Option<u8>,

    /// Write an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// The animation's first frame
    #[arg(long, value_name = "N", requires = "gif")]
    from: Option<u32>,

    /// The animation's last frame
    #[arg(long, value_name = "N", requires = "gif")]
    to: Option<u32>,
}

impl From<Divergence> for CommandError {
    fn from(divergence: Divergence) -> CommandError {
        CommandError::Failed(divergence.to_string())
    }
}

impl ReplayCommand {
    pub fn read(&self) -> Result<Replay, CommandError> {
        Replay::read(&self.file).map_err(|why| CommandError::bad_input(&self.file, why))
    }

    pub fn opens_window(&self) -> bool {
        !self.verify && self.png.is_none() && self.gif.is_none()
    }

    pub fn run(self, library: Library) -> CommandResult {
        let mut replay = self.read()?;
        let end = replay.summary.frames;
        if let Some(late) = [self.frame, self.from, self.to].into_iter().flatten().find(|&frame| frame > end) {
            return Err(CommandError::Usage(format!("there is no frame {late}: the replay ends at frame {end}")));
        }
        let from = self.from.unwrap_or(0);
        let to = self.to.unwrap_or(end);
        if from > to {
            return Err(CommandError::Usage(format!("--from {from} is after --to {to}")));
        }
        for path in self.png.iter().chain(&self.gif) {
            if path.canonicalize().is_ok_and(|path| self.file.canonicalize().is_ok_and(|file| file == path)) {
                return Err(CommandError::Usage(format!("'{}' is the replay itself", path.display())));
            }
            check_destination(path).map_err(CommandError::Usage)?;
        }
        if self.opens_window() {
            if self.seat.is_some() {
                replay.summary.own_seat = Some(chosen_seat(&replay, self.seat)?);
            }
            return play::open(library, Launch::Replay(Box::new(replay), self.frame));
        }
        if self.verify {
            verify(&replay, &library)?;
        }
        if let Some(path) = &self.png {
            export::png(&replay, self.frame.unwrap_or(end), path, &library)?;
        }
        if let Some(path) = &self.gif {
            export::gif(&replay, from, to, path, &library)?;
        }
        Ok(())
    }
}

/// The seat, from 0, that `--seat` names, or else the replay's own.
pub fn chosen_seat(replay: &Replay, flag: Option<u8>) -> Result<usize, CommandError> {
    let seats = replay.summary.seats.len();
    match flag.map(usize::from) {
        None => Ok(replay.own_seat()),
        Some(seat) if seat > seats => {
            Err(CommandError::Usage(format!("there is no seat {seat}: the game had {seats}")))
        }
        Some(seat) => Ok(seat - 1),
    }
}

fn start(replay: &Replay, library: &Library) -> Result<crate::round::Round, CommandError> {
    replay
        .start(if library.is_muted() { Printing::Muted } else { Printing::On })
        .map_err(|failure| CommandError::Failed(format!("the replay cannot start: {failure}")))
}

fn verify(replay: &Replay, library: &Library) -> CommandResult {
    let summary = &replay.summary;
    let mut round = start(replay, library)?;
    ReplayCursor::default().run_to(summary.frames, replay, &mut round)?;
    if let Some(error) = round.mode_error().map(ToString::to_string).or(summary.unplayed_error().cloned()) {
        tell(&format!("The game ended in an error: {error}"));
    }
    if summary.machine_dependent_error().is_some() {
        tell(&format!("That stop depends on the machine, so frame {} was not played.", summary.frames));
    }
    let seat = |seat| format!("{} with {}", round.status(seat).name(), round.game(seat).score());
    let seats: Vec<_> = (0..round.seats()).map(seat).collect();
    let modes: Vec<_> = [&summary.mode].into_iter().chain(summary.with.iter().map(|it| &it.mode)).cloned().collect();
    let mode = printable(&modes.join(" + "));
    let seed = summary.seed;
    let frames = round.frame();
    let line = format!("ok: {mode}, seed {seed}, {frames} frames, hash {}; {}", round.hash_text(), seats.join(", "));
    Ok(writeln!(io::stdout(), "{line}")?)
}
