//! The stack of open screens: all of the application that needs no window.

use super::Launch;
use super::input::{Event, Key};
use super::screens::{Context, Go, Play, Screen, Title, Viewer};
use crate::render::Surface;
use crate::script::Library;

pub struct Navigator {
    context: Context,
    /// The last one is shown. Empty once the player has quit.
    screens: Vec<Box<dyn Screen>>,
}

impl Navigator {
    /// Fails on a wrong request. A broken script opens on its error instead, where a save can mend it.
    pub fn new(library: Library, launch: Launch) -> Result<Navigator, String> {
        let context = Context::new(library);
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new())];
        match launch {
            Launch::Title => {}
            Launch::Play(setup, file) => screens.push(Box::new(Play::requested(setup, file, &context)?)),
            Launch::Replay(replay, frame) => screens = vec![Box::new(Viewer::new(*replay, frame))],
        }
        Ok(Navigator { context, screens })
    }

    pub fn handle(&mut self, event: Event) {
        let held = &mut self.context.held;
        match event {
            // The system's key repeat.
            Event::Press(key) if held.contains(&key) => return,
            Event::Press(key) => held.push(key),
            Event::Release(key) => held.retain(|&other| other != key),
            Event::Interrupt => held.clear(),
            _ => {}
        }
        if event == Event::Press(Key("M")) && !self.screens.last().is_some_and(|screen| screen.claims(Key("M"))) {
            self.context.settings.muted ^= true;
            return;
        }
        match self.screens.last_mut().and_then(|screen| screen.handle(event, &mut self.context)) {
            Some(Go::To(screen)) => self.screens.push(screen),
            Some(Go::Back) => drop(self.screens.pop()),
            Some(Go::Quit) => self.screens.clear(),
            None => {}
        }
    }

    pub fn tick(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.tick(&mut self.context);
        }
    }

    /// Says whether the picture changed.
    pub fn poll(&mut self) -> bool {
        self.screens.last_mut().is_some_and(|screen| screen.poll(&mut self.context)) | self.context.notices.poll()
    }

    pub fn draw(&mut self, surface: &mut Surface) {
        if let Some(screen) = self.screens.last_mut() {
            screen.draw(surface);
        }
        self.context.notices.draw(surface);
    }

    pub fn moving(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.moving())
    }

    pub fn finished(&self) -> bool {
        self.screens.is_empty()
    }
}
