//! Reloading in place, the overlay and the editor's debugger, with a mode that counts frames and presses.

mod editor;
mod overlay;
mod reloading;
mod scenarios;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::quest::wait;
use super::{shows, tap, texts};
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::round::Round;
use crate::script::{Player, Setup};

pub const COUNTER: &str = r#"local step = 1
local limits = { low = 1, deep = { high = 99 } }
local function check(game, frame)
  local doubled = frame * 2
  --CHECK
  return limits
end
return {
  extends = "default",
  rules = { gravity = 0, spawn_y = 2, ready_delay = 0, max_players = 4 },
  actions = { point = "1", win = "2" },
  on_frame = function(game)
    game.state.ticks = (game.state.ticks or 0) + 1
    check(game, game.frame)
  end,
  on_action = function(game, name)
    if name == "win" then return game:win() end
    game.score = game.score + step
    game.saved.points = (game.saved.points or 0) + 1
    print("point", game.score)
  end,
  on_click = function(game, x, y) game.score = game.score + 100 * x + y end,
}"#;

/// The counter, with a line that runs on each frame.
pub fn checking(line: &str) -> String {
    COUNTER.replace("--CHECK", line)
}

pub struct Desk {
    // Dropped first, since a game that is left writes to the folder.
    pub navigator: Navigator,
    pub home: TempDir,
}

impl Desk {
    pub fn new(source: &str) -> Desk {
        Desk::seating(source, &["human"])
    }

    pub fn seating(source: &str, players: &[&str]) -> Desk {
        let players = players.iter().map(|player| Player::from(player.to_string())).collect();
        Desk::launching(source, |setup| Launch::Play(Setup { players, ..setup }, None))
    }

    fn launching(source: &str, launch: impl FnOnce(Setup) -> Launch) -> Desk {
        let home = TempDir::new().unwrap();
        let path = home.path().join("counter.lua");
        fs::write(&path, source).unwrap();
        let launch = launch(Setup::new(path.to_str().unwrap(), 7));
        Desk { navigator: Navigator::new(Library::new(Some(home.path().into())), launch).unwrap(), home }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn save(&mut self, source: &str) {
        fs::write(self.path("counter.lua"), source).unwrap();
        self.navigator.poll();
        self.navigator.poll();
    }

    pub fn tap(&mut self, keys: &[&'static str]) {
        tap(&mut self.navigator, keys);
    }

    pub fn wait(&mut self, frames: u32) {
        wait(&mut self.navigator, frames);
    }

    /// Each point takes ten frames, and is scored on the first of them.
    pub fn score_points(&mut self, points: u32) {
        for _ in 0..points {
            self.tap(&["1"]);
            self.wait(10);
        }
    }

    /// The console must have the keys.
    pub fn enter(&mut self, code: &str) {
        for character in code.chars() {
            self.navigator.handle(InputEvent::Type(character));
        }
        self.tap(&["Enter"]);
    }

    fn open_console(&mut self) {
        super::click(&mut self.navigator, "Console");
    }

    pub fn round(&mut self) -> &Round {
        self.navigator.games().remove(0).0
    }

    fn frame_and_score(&mut self) -> (u32, i64) {
        let round = self.round();
        (round.frame(), round.game(0).score())
    }

    fn shows(&self, words: &str) -> bool {
        shows(&self.navigator, words)
    }

    /// Lines are joined, so the words may be wrapped.
    #[track_caller]
    fn assert_shows(&self, words: &str) {
        let text = Vec::from_iter(texts(&self.navigator).into_iter().map(|(text, _)| text)).join(" ");
        assert!(text.contains(words), "{words:?} is not in {text:?}");
    }
}
