//! The navigator's sound: the top screen's music and effects, and the menu sounds.

use super::Navigator;
use crate::app::input::{InputEvent, Intent};
use crate::app::sound::{AudioState, Cue, Music};
use crate::app::ui::Context;

/// The navigator compares this before and after an event to choose a menu sound. Overlays do not change it.
#[derive(Clone, Copy, PartialEq)]
pub struct MenuPosition {
    depth: usize,
    is_menu: bool,
}

impl Navigator {
    /// The music is paused unless the window is in front.
    pub fn audio_state(&self, is_in_front: bool) -> AudioState {
        let settings = &self.context.settings;
        let volume = |volume| if settings.muted { 0 } else { volume };
        let state = self.top_state();
        let media = state.as_ref().and_then(|state| state.media).unwrap_or(self.context.media());
        AudioState {
            sounds: media.sounds.clone(),
            music: match state {
                Some(state) if is_in_front => state.music,
                _ => Music::Paused,
            },
            music_volume: volume(settings.music_volume),
            effects_volume: volume(settings.effects_volume),
        }
    }

    /// Takes the sound effects that are waiting to be played.
    pub fn cues(&mut self) -> Vec<Cue> {
        let mut cues = self.screens.last_mut().map(|top| top.screen.take_cues()).unwrap_or_default();
        cues.extend(self.menu_cue.take());
        cues
    }

    pub(super) fn toggle_mute(&mut self) {
        let Context { settings, devices, notices, .. } = &mut self.context;
        settings.muted = !settings.muted;
        let muted = format!("Muted. {} brings the sound back.", devices.caps.mute_label());
        if settings.muted {
            notices.flash(&muted, "Sound on");
        } else {
            notices.flash("Sound on", &muted);
        }
    }

    pub(super) fn menu_position(&self) -> MenuPosition {
        let depth = if self.screens.is_empty() { 0 } else { self.first_visible() + 1 };
        MenuPosition { depth, is_menu: self.top_state().is_some_and(|state| state.is_menu) }
    }

    /// `before` is the position at which the event arrived.
    pub(super) fn play_menu_sound(&mut self, event: InputEvent, before: MenuPosition) {
        let after = self.menu_position();
        let name = match (event, event.intent()) {
            (_, Some(Intent::Back)) if after != before => "back",
            (InputEvent::Click(..), _) if after.depth < before.depth => "back",
            _ if !before.is_menu => return,
            (InputEvent::Click(..), _) if after != before => "choose",
            (_, Some(Intent::Confirm)) => "choose",
            (_, Some(Intent::Back)) => return,
            (_, Some(_)) | (InputEvent::Click(..), _) => "menu",
            _ => return,
        };
        self.menu_cue = Some(Cue::new(name));
    }
}
