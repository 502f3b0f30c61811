//! Whole games, and calls from Lua.

use divan::Bencher;
use pillbox::internals::{Color, Input, Library, Player, Round, Setup};

use crate::bottles::positions;

const GAMES: u32 = 20;

fn level_twenty(seed: u32) -> Setup {
    let settings = ["level=20", "speed=hi", "levels=1"].map(|text| text.parse().expect("a setting")).into();
    Setup { settings, ..Setup::new("classic", seed) }
}

fn start(setup: &Setup) -> Round {
    Round::start(setup, &Library::default()).unwrap_or_else(|failure| panic!("{failure}"))
}

fn experts_buttons(seed: u32) -> Vec<Input> {
    let mut round = start(&Setup { players: vec![Player::Bot("expert".into())], record: true, ..level_twenty(seed) });
    while !round.over() && round.frame() < 60_000 {
        round.step(&[]).expect("a working bot");
    }
    let runs = &round.input_log().expect("a recording").tracks[0];
    runs.iter().flat_map(|&(input, frames)| std::iter::repeat_n(input, frames as usize)).collect()
}

/// Only the frames are timed, and not the loading of each game.
#[divan::bench(sample_count = 40, sample_size = 1)]
fn frame_step(bencher: Bencher) {
    let games: Vec<_> = (1..=GAMES).map(experts_buttons).collect();
    let frames: usize = games.iter().map(Vec::len).sum();
    let load = || (1..=GAMES).map(|seed| start(&level_twenty(seed))).collect::<Vec<_>>();
    bencher.counter(frames).with_inputs(load).bench_local_refs(|rounds| {
        for (round, inputs) in rounds.iter_mut().zip(&games) {
            for input in inputs.chunks(1) {
                round.step(input).expect("a working mode");
            }
        }
    });
}

/// A mode that tries every placement in some bottles on each frame, and counts them in its score.
#[divan::bench(min_time = 2, sample_size = 1)]
fn after_from_lua(bencher: Bencher) {
    let entry =
        |(bottle, colors): &crate::bottles::Position| format!("{{ [[{bottle}]], '{}' }},", Color::spell(colors));
    let mode = format!(
        "local positions = {{ {} }}
        return {{ rules = {{ gravity = 0 }},
          setup = function(game)
            for _, position in ipairs(positions) do
              position[1] = pillbox.bottle(position[1])
              position[2] = game:placements(position[1], position[2])
            end
          end,
          on_frame = function(game)
            local calls = 0
            for _, position in ipairs(positions) do
              local bottle, placements = position[1], position[2]
              for index = 1, #placements do bottle:after(placements[index]) end
              calls = calls + #placements
            end
            game.score = calls
          end }}",
        positions().iter().step_by(10).map(entry).collect::<String>()
    );
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("after.lua");
    std::fs::write(&path, mode).expect("a temporary file");
    let mut round = start(&Setup::new(path.to_string_lossy(), 1));
    round.step(&[]).expect("a working mode");
    let calls = round.game(0).score() as usize;
    // A pass has enough frames to include the collection of its own garbage.
    bencher.counter(20 * calls).bench_local(|| {
        for _ in 0..20 {
            round.step(&[]).expect("a working mode");
        }
    });
}
