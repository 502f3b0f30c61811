//! Turns the window's key events into presses, releases and typed characters, and follows the keyboard's layout.

use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::keyboard_layouts::{self, Layout};
use crate::app::input::{self, Event, Key, Keycaps, PlacesDown};

/// winit names its variants by the W3C's codes.
fn code_of(place: PhysicalKey) -> String {
    if let PhysicalKey::Code(code) = place { format!("{code:?}") } else { String::new() }
}

fn key_at(place: PhysicalKey) -> Option<Key> {
    input::key_at(&code_of(place))
}

#[derive(Default)]
pub struct Keyboard {
    down: PlacesDown,
    modifiers: ModifiersState,
    /// The last press that showed the layout to be another.
    last_press: Option<(PhysicalKey, char)>,
    pub caps: Keycaps,
}

impl Keyboard {
    /// Takes up the system's layout. Of several that are installed, it is the first that agrees with `last_press`.
    pub fn read_layout(&mut self, event_loop: &ActiveEventLoop) {
        let layouts = keyboard_layouts::read(event_loop);
        let agrees = |layout: &&Layout| self.last_press.is_some_and(|press| layout.contains(&press));
        if let Some(layout) = layouts.iter().find(agrees).or(layouts.first()) {
            self.caps = Keycaps::default();
            let named = layout.iter().filter_map(|&(place, character)| Some((key_at(place)?, character)));
            named.for_each(|(key, character)| self.caps.learn(key, character));
        }
    }

    pub fn hear(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Vec<Event> {
        match event {
            // Synthetic presses are of keys that were already down when the focus came.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.learn(event_loop, event);
                // Some people have the system put Escape on another key.
                let escapes = event.logical_key == NamedKey::Escape;
                let key = if escapes { Some(Key::ESCAPE) } else { key_at(event.physical_key) };
                let changed = key.filter(|_| !event.repeat);
                let events =
                    changed.map(|key| self.down.change(&code_of(event.physical_key), key, event.state.is_pressed()));
                return events.into_iter().flatten().chain(self.typed(event)).collect();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => self.down = PlacesDown::default(),
            // The layout may have been changed in another window.
            WindowEvent::Focused(true) => self.read_layout(event_loop),
            _ => {}
        }
        Vec::new()
    }

    /// A press shows what its key writes, which is how a change of layout is noticed.
    fn learn(&mut self, event_loop: &ActiveEventLoop, event: &KeyEvent) {
        let character = match event.key_without_modifiers() {
            keyboard::Key::Character(text) => text.chars().next(),
            keyboard::Key::Dead(accent) => accent,
            _ => None,
        };
        let Some((key, character)) = key_at(event.physical_key).zip(character) else { return };
        let before = self.caps.label(key);
        self.caps.learn(key, character);
        if self.caps.label(key) != before {
            self.last_press = Some((event.physical_key, character));
            self.read_layout(event_loop);
            self.caps.learn(key, character);
        }
    }

    fn typed(&self, event: &KeyEvent) -> Option<Event> {
        // Windows reports AltGr as Ctrl and Alt together.
        let command = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        let character = event.text.as_ref().filter(|_| event.state.is_pressed() && !command)?.chars().next()?;
        (!character.is_control()).then_some(Event::Type(character))
    }
}
