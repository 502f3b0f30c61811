//! Whole games, and calls from Lua.

use std::hint::black_box;
use std::path::Path;

use crate::bottles::positions;
use crate::engine::Input;
use crate::measure::{Bench, best_seconds};
use crate::mods::Library;
use crate::round::{Player, Round, Setup};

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
        round.step(&[]).expect("a sound bot");
    }
    round.tape().expect("a recording").inputs(0).collect()
}

/// Only the frames are timed, and not the loading of each game.
fn frame_step() -> String {
    let games: Vec<_> = (1..=GAMES).map(experts_buttons).collect();
    let pass = |_| {
        let mut rounds: Vec<_> = (1..=GAMES).map(|seed| start(&level_twenty(seed))).collect();
        let began = std::time::Instant::now();
        for (round, inputs) in rounds.iter_mut().zip(&games) {
            inputs.chunks(1).for_each(|input| round.step(input).expect("a sound mode"));
        }
        black_box(&rounds);
        began.elapsed().as_secs_f64()
    };
    let frames: usize = games.iter().map(Vec::len).sum();
    format!("{:.1} M/s", frames as f64 / (0..40).map(pass).fold(f64::MAX, f64::min) / 1e6)
}

/// A mode that tries every placement in some bottles on each frame, and counts them in its score.
fn after_from_lua(folder: &Path) -> String {
    let entry = |(bottle, colors): &crate::bottles::Position| {
        format!("{{ [[{bottle}]], '{}' }},", crate::engine::Color::spell(colors))
    };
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
    let path = folder.join("after.lua");
    std::fs::write(&path, mode).expect("a temporary file");
    let mut round = start(&Setup::new(path.to_string_lossy(), 1));
    // Enough frames in a pass that it pays for its own garbage.
    let seconds = best_seconds(|| (0..20).for_each(|_| round.step(&[]).expect("a sound mode")));
    let calls = round.game(0).score();
    format!("{:.2} M/s", 20.0 * calls as f64 / seconds / 1e6)
}

pub fn run(bench: &Bench) {
    bench.figure("frame step in classic, with hooks", frame_step);
    bench.figure("bottle:after from Lua", || after_from_lua(tempfile::tempdir().expect("a temporary folder").path()));
}
