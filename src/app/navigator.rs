//! The stack of open screens: all of the application that needs no window.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Launch;
use super::input::{Event, Intent, Key, Keycaps, Repeat};
use super::screens::{self, Title, Viewer};
use super::sound::{Ambience, Cue, Music};
use super::ui::back_button::BackButton;
use super::ui::media::{AssetLoader, AssetSource, Media};
use super::ui::{Clipping, Context, Go, Screen, legend};
use crate::engine::Part;
use crate::mods::Library;
use crate::render::Surface;
use crate::store::{Choices, Claims, Settings, SettingsFile};

pub struct Navigator {
    context: Context,
    settings_file: SettingsFile,
    skin: AssetLoader,
    /// The one that the context's media have.
    tune: String,
    /// The last one is shown. Empty once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    /// A menu's answer to the last key or click.
    cue: Option<Cue>,
    back_button: BackButton,
    repeat: Repeat,
}

impl Navigator {
    /// Fails on a wrong request. A broken script opens on its error instead, where a save can mend it.
    pub fn new(library: Library, launch: Launch) -> Result<Navigator, String> {
        Navigator::with_claims(library, launch, Claims::default())
    }

    pub fn with_claims(library: Library, launch: Launch, claims: Claims) -> Result<Navigator, String> {
        let (settings_file, settings) = SettingsFile::open(library.home());
        let context = Context { settings, ..Context::with_claims(library, claims) };
        context.saves.catch_up();
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new(&context))];
        match launch {
            Launch::Title => {}
            Launch::Play(setup, file) => screens.push(screens::requested(setup, file, &context)?),
            #[cfg(feature = "online")]
            Launch::Online(online, file) => {
                screens.push(Box::new(screens::online::LobbyScreen::new(*online, file, &context)))
            }
            Launch::Replay(replay, frame) => screens = vec![Box::new(Viewer::new(*replay, frame))],
        }
        let mut navigator = Navigator {
            context,
            settings_file,
            skin: AssetLoader::default(),
            tune: String::new(),
            screens,
            cue: None,
            back_button: BackButton::default(),
            repeat: Repeat::default(),
        };
        navigator.spread_settings();
        Ok(navigator)
    }

    /// Until this is called, the screens wait for scripts however long they take.
    pub fn set_time_budget(&mut self, time_budget: Duration) {
        self.context.time_budget = time_budget;
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// For a browser, which has the last word on it.
    #[cfg(any(test, feature = "web"))]
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.context.settings.fullscreen = fullscreen;
        self.spread_settings();
    }

    /// Says whether they have changed.
    pub fn set_keycaps(&mut self, caps: &Keycaps) -> bool {
        let changed = self.context.caps != *caps;
        if changed {
            self.context.caps = caps.clone();
            self.spread_settings();
        }
        changed
    }

    /// Takes any change of the settings to the disk and to the screen.
    fn spread_settings(&mut self) {
        self.settings_file.save(&self.context.settings);
        self.settings_file.warnings().into_iter().for_each(|warning| self.context.notify(warning));
        let Context { settings, library, notices, time_budget, .. } = &self.context;
        self.skin.choose(AssetSource::Skin(settings.skin.clone()), &Media::default(), library);
        self.skin.fetch(*time_budget, notices);
        let Media { art, sounds } = &self.skin.media;
        if !Arc::ptr_eq(art, &self.context.media.art) || self.tune != settings.tune {
            self.tune.clone_from(&settings.tune);
            let sounds = sounds.with(Vec::new(), &[(Part::Music, self.tune.clone())]);
            self.context.media = Media { art: art.clone(), sounds };
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.adopt(&self.context);
        }
    }

    /// Notes which device is in hand, and says whether the screen is not to have the key.
    fn shortcut(&mut self, key: Key) -> bool {
        let Context { settings, notices, pads_in_hand, held, caps, .. } = &mut self.context;
        match key.pad() {
            Some((pad, _)) => pads_in_hand[pad] = true,
            None => *pads_in_hand = Default::default(),
        }
        match key {
            _ if self.screens.last().is_some_and(|screen| screen.claims(key)) => return false,
            _ if key.writes() && held.iter().any(|key| key.makes_chords()) => {}
            Key::FULLSCREEN => settings.fullscreen ^= true,
            _ if Some(key) == caps.mute() => {
                settings.muted ^= true;
                let texts = ["Sound on", &format!("Muted. {} brings the sound back.", caps.mute_label())];
                notices.flash(texts[usize::from(settings.muted)], texts[usize::from(!settings.muted)]);
            }
            _ => return false,
        }
        true
    }

    /// The key that is shown at a pixel.
    pub(super) fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        let screen = self.screens.last()?;
        legend::key_at(&screen.legend(), &self.context, x, y).or_else(|| screen.key_at(x, y))
    }

    pub fn handle(&mut self, event: Event) {
        if let Event::Click(x, y) = event
            && let Some(key) = self.key_at(x, y).filter(|key| !self.context.held.contains(key))
        {
            self.handle(Event::Press(key));
            return self.handle(Event::Release(key));
        }
        let held = &mut self.context.held;
        match event {
            // The system's key repeat.
            Event::Press(key) if held.contains(&key) => return,
            Event::Press(key) => held.push(key),
            Event::Release(key) => held.retain(|&other| other != key),
            Event::Interrupt => held.clear(),
            _ => {}
        }
        if matches!(event, Event::Press(key) if self.shortcut(key)) {
            return self.spread_settings();
        }
        self.repeat.note(event);
        let event = self.back_button.filter(event, self.screens.last().and_then(|screen| screen.back_button()));
        self.deliver(event);
    }

    fn deliver(&mut self, event: Event) {
        let before = self.place();
        let go = self.screens.last_mut().and_then(|screen| screen.handle(event, &mut self.context));
        self.go(go);
        self.cue = menu_cue(event, before, self.place()).or(self.cue.take());
    }

    /// A pack or a script to install, a replay to watch or a backup to restore. A game that is on is paused.
    pub fn drop_file(&mut self, path: &Path) {
        self.handle(Event::Interrupt);
        self.go(screens::dropped(path, &self.context));
    }

    pub fn take_clipping(&mut self) -> Option<Clipping> {
        self.context.clipping.take()
    }

    /// The system has taken the text that a screen asked to copy.
    pub fn copied(&self) {
        self.context.notices.flash(self.context.copy_notice, "");
    }

    pub fn paste(&mut self, text: &str) {
        let go = self.screens.last_mut().and_then(|screen| screen.paste(text, &mut self.context));
        self.go(go);
    }

    pub fn notify(&self, text: String) {
        self.context.notify(text);
    }

    fn go(&mut self, go: Option<Go>) {
        match go {
            Some(Go::To(screen)) => self.screens.push(screen),
            Some(Go::Instead(screen, events)) => {
                self.screens.pop();
                self.screens.push(screen);
                self.spread_settings();
                events.into_iter().for_each(|event| self.deliver(event));
            }
            Some(Go::Back) => {
                self.screens.pop();
                if let Some(screen) = self.screens.last_mut() {
                    screen.uncovered(&mut self.context);
                }
            }
            Some(Go::BackToRereadSettings) => {
                let Context { library, notices, settings, choices, .. } = &mut self.context;
                let fullscreen = settings.fullscreen;
                (self.settings_file, *settings) = SettingsFile::open(library.home());
                settings.fullscreen = fullscreen;
                *choices = Choices::load(library.home(), &|text| notices.add(text));
                return self.go(Some(Go::Back));
            }
            Some(Go::Quit) => self.close(),
            None => {}
        }
        self.spread_settings();
    }

    fn place(&self) -> Place {
        Place { depth: self.screens.len(), menu: self.screens.last().is_some_and(|screen| screen.is_menu()) }
    }

    /// There is no music unless the window is `attended`.
    pub fn ambience(&self, attended: bool) -> Ambience {
        let settings = &self.context.settings;
        let volume = |volume| if settings.muted { 0 } else { volume };
        Ambience {
            music: self.screens.last().filter(|_| attended).map_or(Music::Held, |screen| screen.music()),
            music_volume: volume(settings.music_volume),
            effects_volume: volume(settings.effects_volume),
            sounds: self.screens.last().and_then(|screen| screen.media()).unwrap_or(&self.context.media).sounds.clone(),
        }
    }

    /// Takes the effects that are due.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.screens.last_mut().into_iter().flat_map(|screen| screen.cues()).chain(self.cue.take()).collect()
    }

    fn repeating(&self) -> bool {
        self.repeat.held().zip(self.screens.last()).is_some_and(|(press, screen)| screen.repeats(press))
    }

    pub fn tick(&mut self) {
        self.screens.iter_mut().rev().skip(1).for_each(|screen| screen.tick_covered(&mut self.context));
        if self.repeating()
            && let Some(event) = self.repeat.tick()
        {
            self.deliver(event);
        }
        if let go @ Some(_) = self.screens.last_mut().and_then(|screen| screen.tick(&mut self.context)) {
            self.go(go);
        }
    }

    /// Says whether the picture changed.
    pub fn poll(&mut self) -> bool {
        let reskinned = self.skin.poll(&self.context.library, &self.context.notices);
        if reskinned {
            self.spread_settings();
        }
        if self.place().menu && !self.is_connected() {
            self.context.saves.poll();
        }
        let changed = self.screens.last_mut().is_some_and(|screen| screen.poll(&mut self.context));
        self.context.notices.poll() || changed || reskinned
    }

    pub fn draw(&mut self, surface: &mut Surface) {
        if let Some(screen) = self.screens.last_mut() {
            screen.draw(surface);
            legend::draw(surface, &screen.legend(), &self.context);
            self.back_button.draw(surface, screen.back_button());
        }
        self.context.notices.draw(surface);
    }

    /// Whether it needs its ticks though nobody is looking.
    pub fn is_connected(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_connected())
    }

    pub fn moving(&self) -> bool {
        self.repeating() || self.screens.last().is_some_and(|screen| screen.moving())
    }

    /// Closes every screen, which keeps the game that is being played.
    pub fn close(&mut self) {
        self.screens.clear();
    }

    #[cfg(test)]
    pub fn context(&self) -> &Context {
        &self.context
    }

    #[cfg(test)]
    pub fn screen_name(&self) -> &'static str {
        self.screens.last().map_or("", |screen| screen.type_name())
    }

    /// The games on all screens, each with the name of its file unless it has stopped.
    #[cfg(test)]
    pub fn games(&mut self) -> Vec<(&crate::round::Round, Option<String>)> {
        self.screens.iter_mut().filter_map(|screen| screen.game()).collect()
    }

    pub fn finished(&self) -> bool {
        self.screens.is_empty()
    }
}

/// Enough to tell whether an event led somewhere.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    depth: usize,
    menu: bool,
}

fn menu_cue(event: Event, before: Place, after: Place) -> Option<Cue> {
    Some(Cue::new(match (event, event.intent()) {
        (_, Some(Intent::Back)) if after != before => "back",
        (Event::Click(..), _) if after.depth < before.depth => "back",
        _ if !before.menu => return None,
        (Event::Click(..), _) if after != before => "choose",
        (_, Some(Intent::Confirm)) => "choose",
        (_, Some(Intent::Back)) => return None,
        (_, Some(_)) | (Event::Click(..), _) => "menu",
        _ => return None,
    }))
}
