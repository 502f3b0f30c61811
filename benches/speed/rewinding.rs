//! Snapshots, and the viewer that seeks by them.

use std::time::{Duration, Instant};

use divan::Bencher;
use pillbox::internals::{
    Buttons, FRAMES_PER_SECOND, Input, InputEvent, Key, Launch, Library, Navigator, Playable, Player, Random, Replay,
    Rewindable, Round, Setup, Surface,
};

use crate::footprint::megabytes;

const TEN_HOURS: u32 = 10 * 3600 * FRAMES_PER_SECOND;
/// Where the viewer's timeline is on the screen.
const TIMELINE_Y: i32 = 343;
const TIMELINE_WIDTH: u64 = 640;

/// Each seat holds some buttons for a few frames at a time, as a person would.
fn press_at_random(round: &mut impl Playable, frames: u32) {
    let mut random = Random::new(1, 0);
    let mut inputs = [Input::default(); 4];
    for _ in 0..frames {
        for input in &mut inputs {
            if random.below(15) == 0 {
                input.buttons = Buttons((random.next_u64() & random.next_u64()) as u32 & 0x1f);
            }
        }
        round.step(&inputs).expect("a working mode");
    }
}

#[divan::bench(min_time = 1)]
fn save_and_restore_four_seats(bencher: Bencher) {
    let setup = Setup { players: vec![Player::Human; 4], ..Setup::new("versus", 1) };
    let mut round = Rewindable::start(&setup, &Library::default()).expect("a shipped mode");
    press_at_random(&mut round, 30 * FRAMES_PER_SECOND);
    bencher.bench_local(|| {
        let snapshot = round.save(None).expect("room to spare");
        round.restore(&snapshot);
    });
}

/// Returns a ten-hour replay of a mode that never ends, and that first runs `preamble`.
fn ten_hours(seats: usize, preamble: &str) -> Replay {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("endless.lua");
    let mode = format!(
        "local kept = {{}} {preamble}
        return {{ extends = 'default', rules = {{ max_players = 4 }},
          on_top_out = function(game) kept[1] = game.frame game:restart() end }}"
    );
    std::fs::write(&path, mode).expect("a temporary file");
    let setup = Setup { players: vec![Player::Human; seats], record: true, ..Setup::new(path.to_string_lossy(), 1) };
    let mut round = Round::start(&setup, &Library::default()).expect("a working mode");
    press_at_random(&mut round, TEN_HOURS);
    assert_eq!(round.frame(), TEN_HOURS);
    Replay::of(&round).expect("a recording")
}

/// Times seeks from the key or click to the finished picture, all over a replay that has been played through once.
fn seeking(replay: Replay) -> String {
    let launch = Launch::Replay(Box::new(replay), Some(0));
    let mut viewer = Navigator::new(Library::default(), launch).expect("a replay is never refused");
    let mut surface = Surface::new();
    let mut time = |event| {
        let began = Instant::now();
        viewer.handle(event);
        if let InputEvent::Press(key) = event {
            viewer.handle(InputEvent::Release(key));
        }
        while viewer.moving() {
            viewer.tick();
        }
        viewer.draw(&mut surface);
        began.elapsed()
    };
    let first_pass = time(InputEvent::Press(Key("End")));
    let mut random = Random::new(1, 0);
    let mut jumps = Vec::new();
    let mut steps = Vec::new();
    for _ in 0..200 {
        jumps.push(time(InputEvent::Click(random.below(TIMELINE_WIDTH) as i32, TIMELINE_Y)));
        steps.push(time(InputEvent::Press(Key(","))));
    }
    let median_and_max = |mut times: Vec<Duration>| {
        times.sort();
        format!("{:.1?} (at most {:.1?})", times[times.len() / 2], times[times.len() - 1])
    };
    format!(
        "first pass {first_pass:.1?}; a jump {}; a step back {}; the process has had at most {:.0} MB resident",
        median_and_max(jumps),
        median_and_max(steps),
        megabytes("self", "VmHWM").unwrap_or(f64::NAN),
    )
}

pub fn figures() {
    crate::figure("ten_hour_replay_of_one_seat", || seeking(ten_hours(1, "")));
    crate::figure("ten_hour_replay_of_four_seats", || seeking(ten_hours(4, "")));
    let large = "for index = 1, 150000 do kept[index] = { index } end";
    crate::figure("ten_hour_replay_of_a_large_mod", || seeking(ten_hours(1, large)));
}
