//! A restless player: random keys and clicks, leaving, continuing, restarting, kills, a second copy, a change of date, a
//! full disk and a held lock. After every step, `checker` checks that nothing was lost or counted twice.
//!
//! `PILLBOX_RESTLESS_SECONDS=600 cargo test restless` goes on through new seeds for that long, and
//! `PILLBOX_RESTLESS_SEED=N` starts at a seed.

mod checker;
mod storage;

use std::fs::File;
use std::time::{Duration, Instant};

use super::quest::COUNTDOWN;
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::engine::Random;
use crate::mods::Library;
use crate::render::{HEIGHT, Surface, WIDTH};
use crate::script::{Player, SEEDS, Setup};
use crate::store::DAYS_AHEAD;
use checker::Checker;
use storage::{COPIES, Platform, TestStorage};

const STEPS: usize = 100;
const KEYS: &[&str] = &["Enter", "Escape", "Up", "Down", "Left", "Right", "Space", "Z", "R", "H", "1", "2", "3", "4"];
/// The screens that the player stays on. Any other is left within a few steps.
const MAIN_SCREENS: [&str; 4] = ["Title", "Play", "Stages", "Continuing"];

struct RandomPlayer {
    random: Random,
    storage: TestStorage,
    copies: [Option<Navigator>; COPIES],
    checker: Checker,
    /// Without kills and full disks, the checker's bounds are exact.
    injects_failures: bool,
    held_lock: Option<File>,
    /// What was done, for the report of a failure.
    log: Vec<String>,
}

impl RandomPlayer {
    fn below(&mut self, limit: usize) -> usize {
        self.random.below(limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Does one thing to a copy, and lets the checker see what it did to the copy's game.
    fn act(&mut self, copy: usize, action: impl FnOnce(&mut Navigator)) {
        let Some(navigator) = &mut self.copies[copy] else { return };
        action(navigator);
        // The online screens would open sockets.
        if navigator.screen_name().contains("::online::") {
            super::tap(navigator, &["Escape"]);
        }
        self.checker.observe(copy, navigator, self.storage.has_room());
    }

    fn tap(&mut self, copy: usize, keys: &[&'static str]) {
        for &key in keys {
            self.act(copy, |navigator| navigator.handle(InputEvent::Press(Key(key))));
            self.act(copy, |navigator| navigator.handle(InputEvent::Release(Key(key))));
        }
    }

    fn wait(&mut self, copy: usize, frames: u32) {
        for frame in 0..frames {
            self.act(copy, |navigator| {
                if navigator.moving() {
                    navigator.tick();
                }
                if frame % 6 == 5 {
                    navigator.poll();
                }
            });
        }
    }

    /// A window is closed in good order. A tab is only told that it is hidden, and is then gone.
    fn close(&mut self, copy: usize) {
        match self.storage.platform {
            Platform::Window => self.act(copy, Navigator::close),
            Platform::Page => self.act(copy, |navigator| navigator.handle(InputEvent::Interrupt)),
        }
        if self.storage.platform == Platform::Window {
            self.copies[copy] = None;
        }
        self.kill(copy);
    }

    fn kill(&mut self, copy: usize) {
        self.storage.without_room(copy, || self.copies[copy] = None);
        self.checker.forget(copy);
        self.storage.synchronise(copy);
    }

    fn launch(&mut self, copy: usize, launch: Launch) {
        self.close(copy);
        let (home, claims) = self.storage.open(copy);
        // A stage may be locked.
        self.copies[copy] = Navigator::with_claims(Library::new(Some(home)), launch, claims).ok();
        self.act(copy, |_| {});
        self.storage.synchronise(copy);
        if self.copies[1 - copy].is_none() && self.storage.has_room() && self.held_lock.is_none() {
            self.checker.check_nothing_is_missing(self.storage.folder());
        }
    }

    fn random_game(&mut self) -> Launch {
        let seed = self.below(1_000_000) as u32;
        let setup = match self.below(10) {
            0 => Setup::new("default", seed),
            1 => Setup::new("daily", seed),
            2 => Setup { players: vec![Player::Human, Player::Bot("easy".into())], ..Setup::new("versus", seed) },
            3 | 4 => Setup { stage: Some(1 + self.below(2)), ..Setup::new("quest", seed) },
            _ => Setup::new("quest", seed),
        };
        Launch::Play(setup, None)
    }

    fn step(&mut self) {
        // The player mostly stays with one copy.
        let copy = usize::from(self.below(4) == 0);
        let screen = self.copies[copy].as_ref().filter(|it| !it.finished()).map(Navigator::screen_name);
        let is_astray = screen.is_some_and(|name| !MAIN_SCREENS.iter().any(|main| name.ends_with(main)));
        let action = match screen {
            None => self.pick(&["new game", "continue"]),
            Some(_) if is_astray => self.pick(&["back", "back", "key", "click", "wait"]),
            Some(name) if name.ends_with("Title") => self.pick(&["new game", "continue", "enter", "key", "click"]),
            Some(_) if self.injects_failures && self.below(6) == 0 => {
                self.pick(&["kill", "kill", "disk", "disk", "lock"])
            }
            Some(_) => self.pick(&[
                "step",
                "step",
                "step",
                "step",
                "step",
                "end",
                "end",
                "key",
                "key",
                "click",
                "wait",
                "wait",
                "pause",
                "enter",
                "leave",
                "leave",
                "restart",
                "new game",
                "continue",
                "close",
                "date",
                "interleave",
                "interleave",
            ]),
        };
        self.log.push(format!("copy {copy}, on {}: {action}", screen.unwrap_or("nothing")));
        self.perform(copy, action);
        if self.below(20) == 0 {
            self.act(copy, |navigator| navigator.draw(&mut Surface::new()));
        }
        self.storage.synchronise(copy);
        self.checker.check(self.storage.folder());
    }

    fn perform(&mut self, copy: usize, action: &str) {
        let press = |player: &mut RandomPlayer, keys: &[&'static str]| {
            let key = player.pick(keys);
            player.tap(copy, &[key]);
            player.wait(copy, 2);
        };
        match action {
            "step" => press(self, &["2"]),
            "end" => press(self, &["1", "1", "1", "3", "4"]),
            "key" => press(self, KEYS),
            "back" => self.tap(copy, &["Escape"]),
            "click" => {
                let (x, y) = (self.below(WIDTH) as i32, self.below(HEIGHT) as i32);
                for event in [InputEvent::Point(Some((x, y))), InputEvent::Click(x, y), InputEvent::MouseUp] {
                    self.act(copy, |navigator| navigator.handle(event));
                }
            }
            "wait" => {
                let frames = self.pick(&[5, 30, 70, 70, 610]);
                self.wait(copy, frames);
            }
            "pause" => self.act(copy, |navigator| navigator.handle(InputEvent::Interrupt)),
            "enter" => {
                self.tap(copy, &["Enter"]);
                self.wait(copy, COUNTDOWN + 2);
            }
            "leave" => self.tap(copy, &["Escape", "Up", "Up", "Enter"]),
            "restart" => self.tap(copy, &["Escape", "Down", "Enter", "Down", "Enter"]),
            "new game" => {
                let game = self.random_game();
                self.launch(copy, game);
            }
            "continue" => {
                self.launch(copy, Launch::Title);
                self.tap(copy, &["Enter"]);
                self.wait(copy, 2);
                self.perform(copy, "enter");
            }
            "interleave" => {
                // The other copy plays a whole game while this one's goes on, or is left and continued.
                let leaves = self.below(2) == 0;
                self.perform(copy, if leaves { "leave" } else { "step" });
                self.storage.synchronise(copy);
                let seed = self.below(3) as u32;
                self.launch(1 - copy, Launch::Play(Setup::new("quest", seed), None));
                self.perform(1 - copy, "step");
                self.perform(1 - copy, "end");
                self.storage.synchronise(1 - copy);
                self.checker.check(self.storage.folder());
                self.perform(copy, if leaves { "continue" } else { "step" });
            }
            "close" => self.close(copy),
            "date" => DAYS_AHEAD.set(self.below(6) as i64 - 2),
            "kill" => {
                // The kill comes between two of the writes that ending, leaving or pausing makes.
                let room = self.storage.room();
                let writes = self.below(5);
                self.storage.set_room(Some(writes));
                let last = self.pick(&["end", "leave", "pause", "step"]);
                self.perform(copy, last);
                self.kill(copy);
                self.storage.set_room(room);
            }
            "disk" => {
                let room = self.storage.has_room().then(|| self.below(3));
                self.storage.set_room(room);
            }
            "lock" if self.held_lock.is_some() => self.release_lock(),
            "lock" => {
                let name = self.pick(&["statistics.lock", "own-quest.lock"]);
                self.held_lock = self.storage.hold_lock(name);
            }
            _ => unreachable!("{action}"),
        }
    }

    fn release_lock(&mut self) {
        if let Some(lock) = self.held_lock.take() {
            lock.unlock().unwrap();
        }
    }

    /// Once the disk has room and the lock is free, everything that was played must be stored.
    fn finish(&mut self) {
        self.release_lock();
        self.storage.set_room(None);
        self.close(1);
        self.launch(0, Launch::Title);
        self.checker.check(self.storage.folder());
    }
}

impl Drop for RandomPlayer {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log.join("\n"));
        }
    }
}

/// Returns how many games were played.
fn play(platform: Platform, seed: u32) -> usize {
    SEEDS.replace(Some(Random::new(seed, 1)));
    DAYS_AHEAD.set(0);
    let mut player = RandomPlayer {
        random: Random::new(seed, 0),
        storage: TestStorage::new(platform),
        copies: Default::default(),
        checker: Checker::default(),
        injects_failures: seed.is_multiple_of(2),
        held_lock: None,
        log: vec![format!("{platform:?}, seed {seed}")],
    };
    for _ in 0..STEPS {
        player.step();
    }
    player.finish();
    player.checker.games_played()
}

fn play_seeds(platform: Platform) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u32>().expect(name));
    let first = number("PILLBOX_RESTLESS_SEED").unwrap_or(0);
    let time = Duration::from_secs(number("PILLBOX_RESTLESS_SECONDS").unwrap_or(0).into());
    let began = Instant::now();
    let seeds = (first..).take_while(|seed| seed - first < 4 || began.elapsed() < time);
    let games = Vec::from_iter(seeds.map(|seed| play(platform, seed)));
    let total: usize = games.iter().sum();
    eprintln!("{platform:?}: {} seeds of {STEPS} steps, {total} games", games.len());
    assert!(total >= 5 * games.len(), "the player has hardly played");
}

#[test]
fn a_restless_player_loses_nothing_in_the_window() {
    play_seeds(Platform::Window);
}

#[test]
fn a_restless_player_loses_nothing_in_the_page() {
    play_seeds(Platform::Page);
}
