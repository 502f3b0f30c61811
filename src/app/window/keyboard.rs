//! Turns the window's key events into presses, releases and typed characters, and follows the keyboard's layout.

use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::keyboard_layouts::{self, Layout};
use crate::app::input::{Event, Key, Keycaps};

macro_rules! keys {
    ($($code:ident $name:literal,)*) => { pub(super) const KEYS: &[(KeyCode, Key)] = &[$((KeyCode::$code, Key($name))),*]; };
}

keys! {
    KeyA "A", KeyB "B", KeyC "C", KeyD "D", KeyE "E", KeyF "F", KeyG "G", KeyH "H", KeyI "I", KeyJ "J", KeyK "K",
    KeyL "L", KeyM "M", KeyN "N", KeyO "O", KeyP "P", KeyQ "Q", KeyR "R", KeyS "S", KeyT "T", KeyU "U", KeyV "V",
    KeyW "W", KeyX "X", KeyY "Y", KeyZ "Z", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4", Digit5 "5", Digit6 "6",
    Digit7 "7", Digit8 "8", Digit9 "9", Digit0 "0", Comma ",", Period ".", Slash "/", Semicolon ";", Quote "'",
    BracketLeft "[", BracketRight "]", Minus "-", Equal "=", Backquote "`", Backslash "\\", IntlBackslash "<",
    IntlRo "Ro", IntlYen "Yen", Space "Space", Enter "Enter", Tab "Tab", Backspace "Backspace", Delete "Delete",
    Insert "Insert", Home "Home", End "End", PageUp "PageUp", PageDown "PageDown", Escape "Escape",
    ArrowUp "Up", ArrowDown "Down", ArrowLeft "Left", ArrowRight "Right", ShiftLeft "Shift", ShiftRight "Shift",
    ControlLeft "Ctrl", ControlRight "Ctrl", AltLeft "Alt", AltRight "Alt", SuperLeft "Super", SuperRight "Super",
    CapsLock "CapsLock", ContextMenu "Menu", PrintScreen "Print", ScrollLock "Scroll", Pause "Pause",
    F1 "F1", F2 "F2", F3 "F3", F4 "F4", F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11", F12 "F12",
    F13 "F13", F14 "F14", F15 "F15", F16 "F16", F17 "F17", F18 "F18", F19 "F19", F20 "F20", F21 "F21", F22 "F22",
    F23 "F23", F24 "F24", Numpad0 "Num0", Numpad1 "Num1", Numpad2 "Num2", Numpad3 "Num3", Numpad4 "Num4",
    Numpad5 "Num5", Numpad6 "Num6", Numpad7 "Num7", Numpad8 "Num8", Numpad9 "Num9", NumpadDecimal "Num.",
    NumpadComma "Num,", NumpadAdd "Num+", NumpadSubtract "Num-", NumpadMultiply "Num*", NumpadDivide "Num/",
    NumpadEqual "Num=", NumpadEnter "NumEnter", NumLock "NumLock", Convert "Henkan", NonConvert "Muhenkan",
    KanaMode "Kana", Lang1 "Hangul", Lang2 "Hanja", MediaPlayPause "Play", MediaStop "Stop", MediaTrackNext "Next",
    MediaTrackPrevious "Previous", AudioVolumeUp "Louder", AudioVolumeDown "Quieter", AudioVolumeMute "Silence",
    BrowserBack "Back", BrowserForward "Forward",
}

fn key_at(place: PhysicalKey) -> Option<Key> {
    KEYS.iter().find(|&&(code, _)| place == code).map(|&(_, key)| key)
}

#[derive(Default)]
pub struct Keyboard {
    /// Two places may be one key, as the Shifts are.
    down: Vec<(PhysicalKey, Key)>,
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
            named.for_each(|(key, character)| self.caps.note(key, character));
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
                let events = changed.map(|key| self.change(event.physical_key, key, event.state.is_pressed()));
                return events.into_iter().flatten().chain(self.typed(event)).collect();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => self.down.clear(),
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
        self.caps.note(key, character);
        if self.caps.label(key) != before {
            self.last_press = Some((event.physical_key, character));
            self.read_layout(event_loop);
            self.caps.note(key, character);
        }
    }

    /// A key is down while any of its places is, and a press of either is a new press.
    pub(super) fn change(&mut self, place: PhysicalKey, key: Key, pressed: bool) -> Vec<Event> {
        self.down.retain(|&(other, _)| other != place);
        let held_elsewhere = self.down.iter().any(|&(_, other)| other == key);
        self.down.extend(pressed.then_some((place, key)));
        let release = (pressed == held_elsewhere).then_some(Event::Release(key));
        release.into_iter().chain(pressed.then_some(Event::Press(key))).collect()
    }

    fn typed(&self, event: &KeyEvent) -> Option<Event> {
        // Windows reports AltGr as Ctrl and Alt together.
        let command = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        let character = event.text.as_ref().filter(|_| event.state.is_pressed() && !command)?.chars().next()?;
        (!character.is_control()).then_some(Event::Type(character))
    }
}
