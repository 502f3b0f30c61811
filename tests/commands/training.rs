//! `pillbox train`, and the networks that it writes.

use crate::support::TestDir;

const BOT: &str = "return require('lib.planner').bot { network = require('mine') }";

#[test]
fn training_repeats_exactly_on_any_number_of_threads_and_gives_a_network_that_plays() {
    let dir = TestDir::new();
    let train = |file: &str, jobs: u32| {
        dir.run(&format!("train --generations 1 --bottles 8 --out {file} --jobs {jobs}"))
            .gives(0, &["generation 1: won "]);
        std::fs::read(dir.path(file)).unwrap()
    };
    assert!(train("mine.lua", 1) == train("again.lua", 3));
    dir.write("bot.lua", BOT)
        .run("sim classic --player bot.lua --set level=3 --set levels=1 --seeds 1")
        .gives(0, &["won 1 of 1"]);
    dir.run("sim wide --player bot.lua --seeds 1")
        .gives(1, &["trained for a bottle of 8 by 16, 3 colours, lines of 4"]);
    dir.run("train wide --from mine.lua --out wide.lua")
        .gives(1, &["cannot start from 'mine.lua': the network was trained for"]);
    dir.write("mine.lua", "return 'pillbox network 1\\n0'")
        .run("sim classic --player bot.lua --seeds 1")
        .gives(1, &["bad network"]);
}

#[test]
fn a_modders_own_bottle_gets_a_network_and_weights_that_play_it() {
    let dir = TestDir::new();
    dir.write("slim.lua", "return { extends = 'default', rules = { width = 6, height = 12, run = 3 } }")
        .write("bot.lua", BOT);
    dir.run("train slim.lua --set level=3 --generations 1 --bottles 20 --out mine.lua --weights weights.lua")
        .gives(0, &[]);
    let weights = "{ features = require('weights'), events = { frames = -1, won = 2000, lost = -5000 }, versus = {} }";
    dir.write("plain.lua", format!("return require('lib.planner').bot {{ weights = {weights} }}"));
    for bot in ["bot.lua", "plain.lua"] {
        dir.run(&format!("sim slim.lua --player {bot} --set level=3 --set levels=1 --seeds 1..5"))
            .gives(0, &["won 5 of 5"]);
    }
    dir.run("train slim.lua --out slim.lua").gives(2, &["is one of the mode's scripts"]);
}

#[test]
fn a_game_that_a_network_cannot_learn_is_refused() {
    let dir = TestDir::new();
    dir.run("train elbows --out mine.lua").gives(2, &["deals pieces", "pillbox tune"]);
    dir.run("train twist --out mine.lua").gives(2, &["starts with no viruses"]);
    dir.run("train default --against easy --out mine.lua").gives(2, &["--against needs a mode for two"]);
}

/// The hashes are those that release 0.2.0 gives.
#[test]
fn a_released_network_plays_the_same_games() {
    let dir = TestDir::new();
    dir.write("network.lua", include_str!("../released/0.2.0/network/network.lua"));
    let search = "{ frames = -1, lost = -5000 }, { beam = { 4, 4 }, network = require('network') }";
    dir.write("bot.lua", format!("return {{ choose = function(game) return game:look_ahead({search})[1] end }}"));
    for (mode, hash) in [("classic", "27d47b938055ac5b"), ("default", "e4cef6bcc9338fd5")] {
        dir.run(&format!("sim {mode} --player bot.lua --set level=10 --set levels=1 --seeds 1 --json"))
            .gives(0, &[hash]);
    }
}
