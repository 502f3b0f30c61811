mod access;
mod backups;
mod clock;
mod coaching;
mod continuing;
mod layouts;
mod navigation;
mod overlays;
mod packs;
mod progress;
mod quest;
mod restless;
mod results;
mod settings;
mod touch;

use crate::app::input::{InputEvent, Key};
use crate::app::navigator::Navigator;
use crate::render::Surface;

fn tap(navigator: &mut Navigator, keys: &[&'static str]) {
    for &key in keys {
        navigator.handle(InputEvent::Press(Key(key)));
        navigator.handle(InputEvent::Release(Key(key)));
    }
}

fn picture(navigator: &mut Navigator) -> Vec<u32> {
    let mut surface = Surface::new();
    navigator.draw(&mut surface);
    surface.pixels().to_vec()
}
