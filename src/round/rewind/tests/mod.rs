mod boundary;
mod compile_errors;
#[cfg(debug_assertions)]
mod mistakes;
mod restoring;

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

use super::*;
use crate::engine::{Buttons, Click, Random};
use crate::mods::{Kind, Pack};
use crate::script::{MAX_SEATS, Player};

/// A mode with state in locals, coroutines, timers and a module. All of it affects the score, and so the hash.
const STATEFUL: &str = "
local presses, trail = 0, {}
local counter = coroutine.wrap(function()
  for round = 1, math.huge do
    local inner = coroutine.wrap(function() for step = 1, 3 do coroutine.yield(step * round + presses) end end)
    for _ = 1, 3 do coroutine.yield(inner()) end
  end
end)
return {
  extends = 'default',
  rules = { players = 2, max_players = 2 },
  on_turn = function(game)
    presses = presses + 1
    local then_presses = presses
    game:later(1 + presses % 20, function() game.score = game.score + then_presses end)
    if presses > 5 then game.score = game.score + require('late')() end
  end,
  on_frame = function(game)
    trail[#trail % 50 + 1] = ('x'):rep(math.random(200))
    game.score = (game.score + counter() + #trail[math.random(#trail)]) % 100000
  end,
}";
const LATE_MODULE: &str = "local calls = 0 return function() calls = calls + 1 return calls end";

/// Runs the calling test again in a process of its own. Returns `None` in that process.
fn output_of_own_process() -> Option<Output> {
    const ALONE: &str = "PILLBOX_TEST_ALONE";
    if std::env::var_os(ALONE).is_some() {
        return None;
    }
    // A process that aborts may leave a core file in its folder.
    let folder = TempDir::new().unwrap();
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", std::thread::current().name().unwrap()]).env(ALONE, "1").current_dir(folder.path());
    Some(test.output().unwrap())
}

/// A player's folder with these scripts in it.
fn library_of(scripts: &[(&str, &str)]) -> (TempDir, Library) {
    let home = TempDir::new().unwrap();
    for (name, text) in scripts {
        fs::write(home.path().join(name), text).unwrap();
    }
    let library = Library::new(Some(home.path().into()));
    (home, library)
}

/// Every shipped mode, the stateful one, and some with bots.
fn setups(seed: u32) -> Vec<Setup> {
    let names = Library::default().list(Kind::Mode).into_iter().map(|entry| entry.name).chain(["stateful".into()]);
    let with = |mode, players: &[&str]| Setup {
        players: players.iter().map(|&name| name.to_owned().into()).collect(),
        record: true,
        ..Setup::new(mode, seed)
    };
    let with_bots = [with("versus", &["human", "normal", "random", "human"]), with("twist", &["solver"])];
    names.map(|name| Setup::new(name, seed)).chain(with_bots).collect()
}

fn random_inputs(random: &mut Random) -> [Input; MAX_SEATS] {
    std::array::from_fn(|_| {
        let buttons = Buttons((random.next_u64() & random.next_u64()) as u32 & 0x3ff);
        let click = if random.below(20) == 0 {
            Some(Click::left(1 + random.below(2) as u8, 1 + random.below(2) as u8))
        } else {
            None
        };
        Input { buttons, click }
    })
}

fn play(round: &mut impl Playable, random: &mut Random, frames: u64) {
    for _ in 0..frames {
        round.step(&random_inputs(random)).unwrap();
    }
}
