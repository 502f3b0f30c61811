//! The online screens, in a window whose other players are on a simulated network.

mod lobby;
mod results;

use std::fs;

use tempfile::TempDir;

use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::navigator::Navigator;
use crate::app::screens::{JoinScreen, LobbyScreen};
use crate::app::ui::Route;
use crate::engine::Buttons;
use crate::mods::Library;
use crate::net::Online;
use crate::net::tests::{Party, game, person};
use crate::render::{Rect, Surface};
use crate::script::Setup;

/// Only a hang takes this many ticks.
const HANG: u32 = 20_000;

pub struct OnlineWindow {
    pub navigator: Navigator,
    /// The other machines.
    pub party: Party,
    pub home: TempDir,
}

/// A match of one round, which a player who holds Down soon loses.
pub fn short_match(seats: usize) -> Setup {
    game("versus", seats, &["rounds=1", "level=10"])
}

/// Returns a folder in which the real network is off. An empty name is none.
pub fn home_of(name: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    let settings = format!("[online]\nrelays = 'none'\nlocal_network = false\n[names]\n1 = '{name}'\n");
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    home
}

impl OnlineWindow {
    pub fn on_join_screen(party: Party, home: TempDir) -> OnlineWindow {
        let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap();
        let environments = party.environments();
        let screen = JoinScreen::with_environment(move |_| environments(), navigator.context());
        navigator.open(Route::screen(screen));
        OnlineWindow { navigator, party, home }
    }

    /// Bob's window, in the lobby of the party's host.
    pub fn guest_of(party: Party) -> OnlineWindow {
        let mut window = OnlineWindow::on_join_screen(party, home_of("Bob"));
        window.paste_code();
        window.until_shown("Ready");
        window
    }

    pub fn guest_of_ann() -> OnlineWindow {
        OnlineWindow::guest_of(Party::new(short_match(2), vec![person("Ann")]))
    }

    pub fn paste_code(&mut self) {
        self.navigator.paste(&self.party.machines[0].code().unwrap().to_string());
    }

    pub fn online(&mut self) -> &Online {
        self.navigator.screens_of::<LobbyScreen>().next().expect("the lobby is open").online()
    }

    pub fn tick(&mut self) {
        self.party.tick();
        self.navigator.tick();
    }

    pub fn run_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.tick();
        }
    }

    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut OnlineWindow) -> bool) {
        for _ in 0..HANG {
            self.tick();
            if is_done(self) {
                return;
            }
        }
        panic!("it never happened; the window shows {:?}", self.text());
    }

    fn lines(&self) -> Vec<(String, Rect)> {
        let mut surface = Surface::new();
        self.navigator.draw(&mut surface);
        surface.texts().map(|(text, area)| (text.to_owned(), area)).collect()
    }

    /// Every line on the screen, with spaces between.
    pub fn text(&self) -> String {
        Vec::from_iter(self.lines().into_iter().map(|(text, _)| text)).join(" ")
    }

    /// Returns where a whole line is drawn.
    pub fn find(&self, line: &str) -> Option<Rect> {
        self.lines().into_iter().rfind(|(text, _)| text == line).map(|(_, area)| area)
    }

    #[track_caller]
    pub fn until_shown(&mut self, words: &str) {
        for _ in 0..60 {
            self.run_frames(15);
            if self.text().contains(words) {
                return;
            }
        }
        panic!("{words:?} is not among {:?}", self.text());
    }

    #[track_caller]
    pub fn click(&mut self, line: &str) {
        let Some(area) = self.find(line) else { panic!("{line:?} is not among {:?}", self.text()) };
        self.navigator.handle(InputEvent::Click(area.x + 1, area.center_y()));
        self.navigator.handle(InputEvent::MouseUp);
        self.tick();
    }

    /// Makes the others ready, and returns once a new match is running. The window must be ready or watching.
    pub fn start(&mut self) {
        self.until(|window| {
            for machine in &mut window.party.machines {
                machine.set_ready(true);
            }
            window.online().current().is_some_and(|current| current.ending().is_none())
        });
    }

    pub fn play_to(&mut self, frame: u32) {
        self.until(|window| window.online().current().is_some_and(|current| current.round().frame() >= frame));
    }

    pub fn until_results(&mut self) {
        self.until(|window| window.online().current().is_some_and(|current| current.ending().is_some()));
        self.until_shown("Watch replay");
    }

    /// The others fill their bottles.
    pub fn win(&mut self) {
        self.party.buttons = Buttons::DOWN;
        self.until_results();
        self.party.buttons = Buttons::NONE;
    }
}
