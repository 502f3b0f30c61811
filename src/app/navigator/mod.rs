//! The part of the application that needs no window. A shell passes events and time to the [`Navigator`], and asks it
//! for the picture and the sound.

mod fingers;
mod margin;
mod settings_sync;
mod sounds;
mod stack;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use super::input::{InputEvent, Key, Keycaps, Repeat};
use super::sound::Cue;
use super::ui::back_button::BackButton;
use super::ui::shortcuts::Shortcut;
use super::ui::{Context, Response, Route, ScreenState, Update, legend};
use super::{Launch, screens};
use crate::mods::Library;
use crate::render::{DisplaySize, Surface, widgets};
use crate::store::{Claims, Settings};
use fingers::Fingers;
use settings_sync::SettingsSync;
use stack::OpenScreen;

/// How much of each poll the coach gets. A screen that moves must still draw its frame in time.
const REVIEW_TIME_WHILE_MOVING: Duration = Duration::from_millis(6);
const REVIEW_TIME_WHILE_STILL: Duration = Duration::from_millis(30);

/// What the shell is to do with the system's clipboard.
#[derive(Debug, PartialEq, Eq)]
pub enum ClipboardRequest {
    /// Answered by [`Navigator::copied`].
    Copy(String),
    /// Answered by [`Navigator::paste`].
    Paste,
}

pub struct Navigator {
    context: Context,
    settings_sync: SettingsSync,
    display: DisplaySize,
    /// The last one is on top. Empty once the player has quit.
    screens: Vec<OpenScreen>,
    /// The menu sound for the last key or click.
    menu_cue: Option<Cue>,
    clipboard_request: Option<ClipboardRequest>,
    /// The notice to show when the text has reached the clipboard.
    copy_notice: &'static str,
    back_button: BackButton,
    repeat: Repeat,
    fingers: Fingers,
    /// Holds the standard picture while the surface also has a margin of buttons.
    inner_picture: RefCell<Surface>,
    /// A screen has asked the page to open its own menu.
    wants_page_menu: bool,
}

impl Navigator {
    /// Fails if the command line is wrong. A broken script is not such a failure: the window opens on its error, and
    /// reloads when the script is saved.
    pub fn new(library: Library, launch: Launch) -> Result<Navigator, String> {
        Navigator::with_claims(library, launch, Claims::default())
    }

    pub fn with_claims(library: Library, launch: Launch, claims: Claims) -> Result<Navigator, String> {
        let mut context = Context::with_claims(library, claims);
        let settings_sync = SettingsSync::open(&mut context);
        context.saves.catch_up();
        let first_screens = screens::at_launch(launch, &mut context)?;
        let mut navigator = Navigator {
            context,
            settings_sync,
            display: DisplaySize::default(),
            screens: Vec::new(),
            menu_cue: None,
            clipboard_request: None,
            copy_notice: "",
            back_button: BackButton::default(),
            repeat: Repeat::default(),
            fingers: Fingers::default(),
            inner_picture: RefCell::default(),
            wants_page_menu: false,
        };
        for screen in first_screens {
            navigator.open(Route::Screen(screen));
        }
        navigator.apply_settings();
        Ok(navigator)
    }

    /// Until this is called, the screens wait for scripts however long they take.
    pub fn set_time_budget(&mut self, time_budget: Duration) {
        self.context.set_time_budget(time_budget);
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// The page calls this, because the browser can enter or leave fullscreen by itself.
    #[cfg(any(test, feature = "web"))]
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.context.settings.fullscreen = fullscreen;
        self.apply_settings();
    }

    /// The shell calls this when the window's size changes, or the player turns to fingers or away from them.
    pub fn set_display(&mut self, display: DisplaySize) {
        if display != self.display {
            self.cancel_fingers();
        }
        self.display = display;
        if display.touch != self.context.devices.uses_touch {
            self.context.devices.uses_touch = display.touch;
            self.apply_settings();
        }
        self.apply_format();
    }

    /// Returns true if the key labels have changed.
    pub fn set_keycaps(&mut self, caps: &Keycaps) -> bool {
        let changed = self.context.devices.caps != *caps;
        if changed {
            self.context.devices.caps = caps.clone();
            self.apply_settings();
        }
        changed
    }

    /// Returns the key that is shown at a pixel.
    pub(super) fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        let screen = self.top()?;
        legend::key_at(&screen.state().legend, &self.context, x, y).or_else(|| screen.key_at(x, y))
    }

    pub fn handle(&mut self, event: InputEvent) {
        if let InputEvent::Click(x, y) = event
            && let Some(key) = self.key_at(x, y)
            && !self.context.devices.is_held(key)
        {
            self.handle(InputEvent::Press(key));
            return self.handle(InputEvent::Release(key));
        }
        let is_system_repeat = matches!(event, InputEvent::Press(key) if self.context.devices.is_held(key));
        if is_system_repeat {
            return;
        }
        if event == InputEvent::Interrupt {
            self.cancel_fingers();
        }
        self.context.devices.observe(event);
        let Some(state) = self.top_state() else { return };
        let back_button = self.corner_button(&state);
        let shortcut = match event {
            InputEvent::Press(key) => Shortcut::of(key, &state, &self.context.devices),
            InputEvent::Click(x, y) if legend::is_paste_at(&state.legend, self.context.format, x, y) => {
                Some(Shortcut::Paste)
            }
            _ => None,
        };
        if let Some(shortcut) = shortcut {
            return self.run_shortcut(shortcut);
        }
        self.repeat.observe(event);
        let event = self.back_button.filter(event, back_button);
        self.deliver(event);
    }

    /// The label of the Back button in the corner. A touch screen has that button in its legend instead.
    fn corner_button(&self, state: &ScreenState) -> Option<&'static str> {
        if self.display.touch { None } else { state.back_button }
    }

    fn run_shortcut(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Paste => self.clipboard_request = Some(ClipboardRequest::Paste),
            Shortcut::Letter(letter) => self.deliver(InputEvent::Shortcut(letter)),
            Shortcut::Foreign => {}
            Shortcut::Fullscreen => self.context.settings.fullscreen = !self.context.settings.fullscreen,
            Shortcut::Mute => self.toggle_mute(),
        }
        self.apply_settings();
    }

    /// Opens a pack or a script to install, a replay to watch or a backup to restore. A running game is paused.
    pub fn drop_file(&mut self, path: &Path) {
        self.handle(InputEvent::Interrupt);
        self.apply_response(Some(Response::Open(Route::File(path.into()))));
    }

    pub fn take_clipboard_request(&mut self) -> Option<ClipboardRequest> {
        self.clipboard_request.take()
    }

    /// The shell calls this when the text that a screen asked to copy is on the clipboard.
    pub fn copied(&self) {
        self.context.notices.flash(self.copy_notice, "");
    }

    /// Returns the present code of the puzzle on the top screen, if it shows one.
    #[cfg(any(test, feature = "web"))]
    pub fn puzzle_code(&self) -> Option<String> {
        self.top_state()?.puzzle.map(crate::store::puzzles::code::write)
    }

    pub fn paste(&mut self, text: &str) {
        let response = self.update_top(Update::Pasted(text));
        self.apply_response(response);
    }

    /// Returns true once after a screen has asked the page to open its own menu.
    #[cfg(any(test, feature = "web"))]
    pub fn take_page_menu_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_page_menu)
    }

    /// The text that the top screen is asking for.
    #[cfg(any(test, feature = "web"))]
    pub fn text_field(&self) -> Option<super::ui::TextField<'_>> {
        self.top_state()?.text_field
    }

    /// The page calls this with the whole text whenever the phone's keyboard changes it.
    #[cfg(any(test, feature = "web"))]
    pub fn edit_text(&mut self, text: &str) {
        let response = self.update_top(Update::TextEdited(text));
        self.apply_response(response);
    }

    pub fn notify(&self, text: String) {
        self.context.notify(text);
    }

    fn is_repeating(&self) -> bool {
        self.repeat.held().is_some_and(|press| self.top_state().is_some_and(|state| state.repeats.includes(press)))
    }

    pub fn tick(&mut self) {
        for covered in self.screens.iter_mut().rev().skip(1) {
            covered.screen.update(Update::FrameWhileCovered, &mut self.context);
        }
        if self.is_repeating()
            && let Some(event) = self.repeat.tick()
        {
            self.deliver(event);
        }
        self.play_gestures();
        let response = self.update_top(Update::Frame);
        if response.is_some() {
            self.apply_response(response);
        }
        self.end_stale_drags();
        self.apply_format();
    }

    /// The shell calls this ten times a second. Returns true if the picture has changed.
    pub fn poll(&mut self) -> bool {
        let has_new_skin = self.settings_sync.poll_skin(&self.context);
        if has_new_skin {
            self.apply_settings();
        }
        if self.top_state().is_some_and(|state| state.is_menu) && !self.is_connected() {
            self.context.saves.poll();
            self.review_recent_games();
        }
        let has_changed = self.poll_screens();
        self.context.notices.poll() || has_changed || has_new_skin
    }

    /// A game of its own has no Progress screen, and so no use for the reviews.
    fn review_recent_games(&mut self) {
        let time = if self.moving() { REVIEW_TIME_WHILE_MOVING } else { REVIEW_TIME_WHILE_STILL };
        let Context { backlog, library, saves, .. } = &mut self.context;
        if library.own_game().is_none() {
            backlog.poll(time, library, saves);
        }
    }

    /// Gives the surface the picture's format, and draws on it.
    pub fn draw(&self, surface: &mut Surface) {
        let Some(margin) = self.button_margin() else { return self.draw_screens(surface) };
        if surface.format() != margin.format {
            *surface = Surface::with_format(margin.format);
        }
        let mut picture = self.inner_picture.borrow_mut();
        self.draw_screens(&mut picture);
        margin.draw(surface, &picture, &self.context.devices.held);
    }

    fn draw_screens(&self, surface: &mut Surface) {
        if surface.format() != self.context.format {
            *surface = Surface::with_format(self.context.format);
        }
        for visible in &self.screens[self.first_visible()..] {
            visible.screen.draw(surface, &self.context);
        }
        if let Some(state) = self.top_state() {
            legend::draw(surface, &state.legend, &self.context);
            self.back_button.draw(surface, self.corner_button(&state));
        }
        if let Some(notice) = self.context.notices.shown() {
            widgets::toast(surface, &self.context.without_page_paths(&notice));
        }
    }

    /// Returns true if other machines wait for this one, so that `tick` must be called even in the background.
    pub fn is_connected(&self) -> bool {
        self.screens.iter().any(|open| open.screen.state().is_connected)
    }

    pub fn moving(&self) -> bool {
        self.is_repeating() || self.fingers.is_busy() || self.top_state().is_some_and(|state| state.moving)
    }

    /// Closes every screen. A game in progress is saved.
    pub fn close(&mut self) {
        self.screens.clear();
    }

    pub fn finished(&self) -> bool {
        self.screens.is_empty()
    }
}

#[cfg(test)]
impl Navigator {
    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn set_in_browser(&mut self) {
        self.context.in_browser = true;
    }

    pub fn set_large_text(&mut self, large_text: bool) {
        self.context.settings.large_text = large_text;
        self.apply_settings();
    }

    pub fn screen_name(&self) -> &'static str {
        self.top().map_or("", |screen| screen.type_name())
    }

    /// The open screens of a type, from the bottom up.
    pub fn screens_of<S: super::ui::Screen>(&mut self) -> impl Iterator<Item = &mut S> {
        self.screens.iter_mut().filter_map(|open| (&mut *open.screen as &mut dyn std::any::Any).downcast_mut())
    }

    /// The games on all screens, each with the name of its file unless it has stopped.
    pub fn games(&mut self) -> Vec<(&crate::round::Round, Option<String>)> {
        self.screens_of().filter_map(screens::Play::game).collect()
    }
}
