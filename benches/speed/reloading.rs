//! Reloading a script in the middle of a game.

use std::fs;
use std::time::Instant;

use pillbox::internals::{FRAMES_PER_SECOND, InputEvent, Key, Launch, Library, Navigator, Random, Setup, Surface};

const TEN_MINUTES: u32 = 600 * FRAMES_PER_SECOND;
const KEYS: [&str; 5] = ["Left", "Right", "X", "Z", "Down"];

/// Times a reload from the poll that notices the save to the finished picture. The mode never ends, and it has a hook
/// that runs on every frame.
fn reloading() -> String {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("endless.lua");
    let mode = |last_line: &str| {
        format!(
            "return {{ extends = 'default', rules = {{ ready_delay = 0 }},
              on_top_out = function(game) game:restart() end,
              on_frame = function(game) game.state.frames = game.frame {last_line} end }}"
        )
    };
    fs::write(&path, mode("")).expect("a temporary file");
    let launch = Launch::Play(Setup::new(path.to_string_lossy(), 1), None);
    let mut window = Navigator::new(Library::default(), launch).expect("a working mode");
    let mut random = Random::new(1, 0);
    for _ in 0..TEN_MINUTES / 10 {
        let key = Key(KEYS[random.below(KEYS.len() as u64) as usize]);
        for event in [InputEvent::Press(key), InputEvent::Release(key)] {
            window.handle(event);
            for _ in 0..5 {
                window.tick();
            }
        }
    }
    assert!(window.moving(), "the game is still running");
    let mut surface = Surface::new();
    let mut times = Vec::new();
    for save in 0..9 {
        fs::write(&path, mode(&format!("local save = {save}"))).expect("a temporary file");
        window.poll();
        let began = Instant::now();
        window.poll();
        window.draw(&mut surface);
        times.push(began.elapsed());
        assert!(!window.moving(), "the game waits after a reload");
    }
    times.sort();
    format!("{:.1?} (at most {:.1?})", times[times.len() / 2], times[times.len() - 1])
}

pub fn figures() {
    crate::figure("reload_ten_minutes_of_play", reloading);
}
