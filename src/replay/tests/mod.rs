mod playback;
mod refusals;

use std::io::Read;

use super::{Divergence, Replay, ReplayCursor};
use crate::mods::Library;
use crate::round::tests::mash;
use crate::round::{Printing, Round};
use crate::script::Setup;

fn recorded(mode: &str) -> Setup {
    Setup { record: true, ..Setup::new(mode, 3) }
}

pub fn sample(frames: u32) -> Replay {
    let mut round = Round::start(&recorded("default"), &Library::default()).unwrap();
    mash(&mut round, 1, frames);
    as_stored(&round)
}

/// The round's replay, without the parts that a file does not store.
fn as_stored(round: &Round) -> Replay {
    let mut replay = Replay::of(round).unwrap();
    for seat in &mut replay.summary.seats {
        seat.at_default.clear();
    }
    replay
}

fn verify(replay: &Replay) -> Result<(), Divergence> {
    ReplayCursor::default().run_to(u32::MAX, replay, &mut replay.start(Printing::On).unwrap())
}

fn round_trip(round: &Round) -> Replay {
    let replay = as_stored(round);
    let read = Replay::decode(&replay.to_bytes().unwrap()[..]).unwrap();
    assert_eq!(read, replay);
    read
}

fn decompressed_body(replay: &Replay) -> String {
    let bytes = replay.to_bytes().unwrap();
    let mut body = String::new();
    flate2::read::GzDecoder::new(&bytes["pillbox replay 1\n".len()..]).read_to_string(&mut body).unwrap();
    body
}
