//! Turns the window's key events into presses, releases and typed characters, and follows the keyboard's layout.

use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::keyboard_layouts::{self, SystemLayout};
use crate::app::input::{self, InputEvent, Key, Keycaps, PlacesDown};

/// winit names its variants by the W3C's codes.
fn code_of(physical_key: PhysicalKey) -> String {
    if let PhysicalKey::Code(code) = physical_key { format!("{code:?}") } else { String::new() }
}

fn key_at(physical_key: PhysicalKey) -> Option<Key> {
    input::key_at(&code_of(physical_key))
}

#[derive(Default)]
pub struct Keyboard {
    down: PlacesDown,
    modifiers: ModifiersState,
    /// The last press that revealed a change of layout.
    last_press: Option<(PhysicalKey, char)>,
    pub caps: Keycaps,
}

impl Keyboard {
    /// Reads the key labels from the system. Of several installed layouts, the first that matches `last_press` is used.
    pub fn read_layout(&mut self, event_loop: &ActiveEventLoop) {
        let layouts = keyboard_layouts::read(event_loop);
        let matches_press = |layout: &&SystemLayout| self.last_press.is_some_and(|press| layout.contains(&press));
        if let Some(layout) = layouts.iter().find(matches_press).or(layouts.first()) {
            self.caps = Keycaps::default();
            for &(physical_key, character) in layout {
                if let Some(key) = key_at(physical_key) {
                    self.caps.learn(key, character);
                }
            }
        }
    }

    pub fn translate(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Vec<InputEvent> {
        match event {
            // Synthetic presses are of keys that were already down when the focus came.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.learn(event_loop, event);
                // Some people have the system put Escape on another key.
                let is_escape = event.logical_key == NamedKey::Escape;
                let key = if is_escape { Some(Key::ESCAPE) } else { key_at(event.physical_key) };
                let mut events = match key {
                    Some(key) if !event.repeat => {
                        self.down.change(&code_of(event.physical_key), key, event.state.is_pressed())
                    }
                    _ => Vec::new(),
                };
                events.extend(self.typed(event));
                return events;
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => self.down = PlacesDown::default(),
            // The layout may have been changed in another window.
            WindowEvent::Focused(true) => self.read_layout(event_loop),
            _ => {}
        }
        Vec::new()
    }

    /// Records the character that a pressed key types, which is how a change of layout is noticed.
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

    fn typed(&self, event: &KeyEvent) -> Option<InputEvent> {
        // Windows reports AltGr as Ctrl and Alt together.
        let command = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        if command || !event.state.is_pressed() {
            return None;
        }
        let character = event.text.as_ref()?.chars().next()?;
        (!character.is_control()).then_some(InputEvent::Type(character))
    }
}
