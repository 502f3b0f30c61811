//! The physical keys of a keyboard, by their W3C codes, and which of them are down.

use super::{InputEvent, Key};

macro_rules! keys {
    ($($code:ident $name:literal,)*) => { pub(super) const KEYS: &[(&str, Key)] = &[$((stringify!($code), Key($name))),*]; };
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
    BrowserBack "Back", BrowserForward "Forward", MetaLeft "Super", MetaRight "Super",
}

pub fn key_at(code: &str) -> Option<Key> {
    KEYS.iter().find(|(known, _)| *known == code).map(|&(_, key)| key)
}

/// The physical keys that are down. Two of them may be one [`Key`], as the two Shift keys are.
#[derive(Default)]
pub struct PlacesDown(Vec<(String, Key)>);

impl PlacesDown {
    /// Returns the events for a press or release. A [`Key`] is down while any of its physical keys is, and a press of
    /// another of them counts as a new press.
    pub fn change(&mut self, code: &str, key: Key, pressed: bool) -> Vec<InputEvent> {
        self.0.retain(|(other, _)| other != code);
        let held_elsewhere = self.0.iter().any(|&(_, other)| other == key);
        if pressed {
            self.0.push((code.into(), key));
        }
        match (pressed, held_elsewhere) {
            (true, true) => vec![InputEvent::Release(key), InputEvent::Press(key)],
            (true, false) => vec![InputEvent::Press(key)],
            (false, true) => vec![],
            (false, false) => vec![InputEvent::Release(key)],
        }
    }
}
