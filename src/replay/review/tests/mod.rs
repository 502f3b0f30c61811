mod picks;
mod reasons;
mod verdicts;

use std::fs;
use std::rc::Rc;
use std::time::Duration;

use tempfile::TempDir;

use super::{Fault, Pick, Reason, ReasonKind, Review, ReviewedMove, Reviewer};
use crate::engine::Game;
use crate::mods::Library;
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{Player, Setup};

/// Three mistakes with the game's capsule, each with the longest sentence that the coach has.
pub fn sample(game: &Game) -> Review {
    let capsule = game.capsule().unwrap();
    let sentence =
        "This move puts yellow on a stack of 3 purple cells, and the better move leaves no other colour on it.";
    let reason = Reason { kind: ReasonKind::MixedColours, sentence: sentence.into(), cells: vec![(1, 16)] };
    let mistake = |frame| ReviewedMove {
        capsule: 100,
        restarts: 0,
        frame,
        locked: frame + 90,
        bottle: game.bottle().clone(),
        dealt: capsule,
        played: capsule,
        better: capsule,
        seconds_lost: 12.4,
        steering_frames: 4000,
        hesitating_frames: 4000,
        fault: Some(Rc::new(Fault { reason: reason.clone(), game: game.clone() })),
    };
    let picks = [0, 1, 2].map(|index| Pick { index, led_to: Some(120) }).into();
    Review { moves: [30, 150, 270].map(mistake).into(), chains: vec![(120, 3)], picks, ..Review::default() }
}

/// Lets a bot play a mode, both given as Lua, and reviews the game. Also returns the lines that they printed.
fn review_of(mode: &str, bot: &str, seed: u32) -> (Replay, Review, Vec<String>) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("game.lua"), mode).unwrap();
    fs::create_dir(home.path().join("bots")).unwrap();
    fs::write(home.path().join("bots/player.lua"), bot).unwrap();
    let setup = Setup { players: vec![Player::Bot("player".into())], record: true, ..Setup::new("game", seed) };
    let (replay, printed) = crate::lua::capture_prints(|| {
        let mut round = Round::start(&setup, &Library::new(Some(home.path().into()))).unwrap();
        while !round.over() && round.frame() < 20_000 {
            round.step(&[]).unwrap();
        }
        Replay::of(&round).unwrap()
    });
    let mut reviewer = Reviewer::new(&replay, 0).unwrap();
    reviewer.work(&replay, Duration::MAX).unwrap();
    (replay, reviewer.finish(), printed)
}

fn one_level(level: u32, more: &str) -> String {
    format!("return {{ extends = 'default', options = {{ levels = 1, level = {level} }}, {more} }}")
}
