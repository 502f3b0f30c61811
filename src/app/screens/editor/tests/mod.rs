mod painting;
mod sharing;

use tempfile::TempDir;

use super::button::{Button, EditorPage};
use super::layout::{EditorLayout, Target};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::engine::Bottle;
use crate::mods::Library;
use crate::render::{PictureFormat, Surface};
use crate::store::puzzles::{Puzzle, PuzzlePack};

/// A player in the editor, with a folder of their own.
struct EditorUser {
    game: Navigator,
    home: TempDir,
}

const TO_LIST: &str = "Up Enter Up Up Up Up Enter";

fn wide_layout() -> EditorLayout {
    EditorLayout::new(PictureFormat::STANDARD, EditorPage::Main, Puzzle::MAX_CAPSULES)
}

fn bottle(picture: &str) -> Bottle {
    Bottle::from_picture(picture, &Puzzle::rules()).unwrap()
}

impl EditorUser {
    fn at_title() -> EditorUser {
        let home = TempDir::new().unwrap();
        EditorUser { game: Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap(), home }
    }

    fn at_new_puzzle() -> EditorUser {
        let mut user = EditorUser::at_title();
        user.tap(TO_LIST).tap("Enter");
        user
    }

    /// Every screen that is reached is drawn too.
    fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &mut EditorUser {
        for event in events {
            self.game.handle(event);
        }
        self.game.draw(&mut Surface::new());
        self
    }

    /// In "Ctrl+Z", one is held for the other. A name after "#" is a pad's button.
    fn tap(&mut self, chords: &str) -> &mut EditorUser {
        let key = |name: &str| name.strip_prefix('#').map_or(Key::named(name), |name| Key::on_pad(0, name)).unwrap();
        for keys in chords.split(' ').map(|chord| chord.split('+').map(key)) {
            self.send(keys.clone().map(InputEvent::Press).chain(keys.rev().map(InputEvent::Release)));
        }
        self
    }

    fn pixel(target: Target) -> (i32, i32) {
        let area = wide_layout().area_of(target).unwrap();
        (area.center_x(), area.center_y())
    }

    fn click(&mut self, target: Target) -> &mut EditorUser {
        let (x, y) = EditorUser::pixel(target);
        self.send([InputEvent::Click(x, y), InputEvent::MouseUp])
    }

    fn press(&mut self, button: Button) -> &mut EditorUser {
        self.click(Target::Button(button))
    }

    fn pack(&self) -> PuzzlePack {
        PuzzlePack::in_home(self.home.path())
    }

    /// What is on the disk a tenth of a second later.
    fn saved(&mut self) -> Vec<Puzzle> {
        self.game.poll();
        let mut pack = self.pack();
        pack.read().unwrap();
        pack.puzzles().into()
    }

    fn names(&mut self) -> Vec<String> {
        self.saved().into_iter().map(|puzzle| puzzle.name).collect()
    }

    fn bottle(&mut self) -> Bottle {
        self.saved().remove(0).bottle
    }
}
