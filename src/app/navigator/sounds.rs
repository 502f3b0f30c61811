//! What is heard: the top screen's music and effects, and the sounds with which menus answer.

use super::Navigator;
use crate::app::input::{Event, Intent};
use crate::app::sound::{AudioState, Cue, Music};
use crate::app::ui::Context;

/// Enough to tell whether an event has led somewhere. Opening or closing an overlay leads nowhere.
#[derive(Clone, Copy, PartialEq)]
pub struct MenuPlace {
    depth: usize,
    is_menu: bool,
}

impl Navigator {
    /// There is no music unless the window is `attended`.
    pub fn audio_state(&self, attended: bool) -> AudioState {
        let settings = &self.context.settings;
        let volume = |volume| if settings.muted { 0 } else { volume };
        let state = self.top_state();
        let media = state.as_ref().and_then(|state| state.media).unwrap_or(self.context.media());
        AudioState {
            sounds: media.sounds.clone(),
            music: match state {
                Some(state) if attended => state.music,
                _ => Music::Paused,
            },
            music_volume: volume(settings.music_volume),
            effects_volume: volume(settings.effects_volume),
        }
    }

    /// Takes the effects that are due.
    pub fn cues(&mut self) -> Vec<Cue> {
        let mut cues = self.screens.last_mut().map(|top| top.screen.take_cues()).unwrap_or_default();
        cues.extend(self.cue.take());
        cues
    }

    pub(super) fn toggle_mute(&mut self) {
        let Context { settings, devices, notices, .. } = &mut self.context;
        settings.muted ^= true;
        let muted = format!("Muted. {} brings the sound back.", devices.caps.mute_label());
        if settings.muted {
            notices.flash(&muted, "Sound on");
        } else {
            notices.flash("Sound on", &muted);
        }
    }

    pub(super) fn place(&self) -> MenuPlace {
        let depth = if self.screens.is_empty() { 0 } else { self.first_visible() + 1 };
        MenuPlace { depth, is_menu: self.top_state().is_some_and(|state| state.is_menu) }
    }

    /// `before` is the place where the event arrived.
    pub(super) fn play_menu_sound(&mut self, event: Event, before: MenuPlace) {
        let after = self.place();
        let name = match (event, event.intent()) {
            (_, Some(Intent::Back)) if after != before => "back",
            (Event::Click(..), _) if after.depth < before.depth => "back",
            _ if !before.is_menu => return,
            (Event::Click(..), _) if after != before => "choose",
            (_, Some(Intent::Confirm)) => "choose",
            (_, Some(Intent::Back)) => return,
            (_, Some(_)) | (Event::Click(..), _) => "menu",
            _ => return,
        };
        self.cue = Some(Cue::new(name));
    }
}
