//! The stack of open screens, and how their responses change it.

use super::{ClipboardRequest, Navigator};
use crate::app::input::InputEvent;
use crate::app::screens;
use crate::app::ui::{Response, Route, Screen, ScreenState, Update};
use crate::render::PictureFormat;

pub struct OpenScreen {
    pub screen: Box<dyn Screen>,
    /// The version of the settings that the screen last saw. A hidden screen is updated when it is shown again.
    settings_version: u64,
    /// The format that the screen last saw.
    format: PictureFormat,
}

impl Navigator {
    pub(super) fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(|open| &*open.screen)
    }

    pub(super) fn top_state(&self) -> Option<ScreenState<'_>> {
        self.top().map(Screen::state)
    }

    /// Returns the index of the highest screen that is not an overlay.
    pub(super) fn first_visible(&self) -> usize {
        self.screens.iter().rposition(|open| !open.screen.state().is_overlay).unwrap_or(0)
    }

    pub(super) fn update_top(&mut self, update: Update) -> Option<Response> {
        self.screens.last_mut()?.screen.update(update, &mut self.context)
    }

    pub(super) fn deliver(&mut self, event: InputEvent) {
        let before = self.menu_position();
        let response = self.screens.last_mut().and_then(|top| top.screen.handle(event, &mut self.context));
        self.apply_response(response);
        self.play_menu_sound(event, before);
    }

    /// Returns true if the picture has changed.
    pub(super) fn poll_screens(&mut self) -> bool {
        let mut has_changed = false;
        for index in self.first_visible()..self.screens.len() {
            match self.screens[index].screen.update(Update::Poll, &mut self.context) {
                None => {}
                Some(Response::CloseOverlay) => {
                    self.screens.truncate(index + 1);
                    return true;
                }
                // Only the top screen may open or close screens.
                Some(_) if index + 1 < self.screens.len() => has_changed = true,
                response => {
                    self.apply_response(response);
                    return true;
                }
            }
        }
        has_changed
    }

    /// If the route cannot be opened, the stack stays as it is, and `screens::open` shows the reason.
    pub(in crate::app) fn open(&mut self, route: Route) {
        if let Some(mut screen) = screens::open(route, &self.context) {
            screen.update(Update::Resized, &mut self.context);
            let settings_version = self.settings_sync.version();
            self.screens.push(OpenScreen { screen, settings_version, format: self.context.format });
            self.apply_format();
        }
    }

    pub(super) fn apply_response(&mut self, response: Option<Response>) {
        match response {
            None | Some(Response::Redraw | Response::CloseOverlay) => {}
            Some(Response::Open(route)) => self.open(route),
            Some(Response::Replace(route, events)) => {
                self.screens.pop();
                self.open(route);
                for event in events {
                    self.deliver(event);
                }
            }
            Some(Response::Back) => self.go_back(),
            Some(Response::BackToRereadSettings) => {
                self.settings_sync.reread(&mut self.context);
                self.context.reread_choices();
                self.go_back();
            }
            Some(Response::Return(hand_over)) => {
                self.screens.pop();
                let response = self.screens.last_mut().and_then(|top| hand_over(&mut *top.screen, &mut self.context));
                self.apply_response(response);
            }
            Some(Response::OpenPageMenu) => self.wants_page_menu = true,
            Some(Response::Quit) => self.close(),
            Some(Response::Copy { text, notice }) => {
                self.clipboard_request = Some(ClipboardRequest::Copy(text));
                self.copy_notice = notice;
            }
            Some(Response::Paste) => self.clipboard_request = Some(ClipboardRequest::Paste),
        }
        self.end_stale_drags();
        self.apply_settings();
    }

    fn go_back(&mut self) {
        let was_overlay = self.screens.pop().is_some_and(|closed| closed.screen.state().is_overlay);
        if was_overlay {
            return;
        }
        // A dropped file can open a screen over an overlay. The screen beneath that overlay is then uncovered too.
        let first_visible = self.first_visible();
        for beneath in self.screens[first_visible..].iter_mut().rev().skip(1) {
            beneath.screen.update(Update::Uncovered, &mut self.context);
        }
        let response = self.update_top(Update::Uncovered);
        self.apply_response(response);
    }

    /// Saves any change of the settings, and tells the visible screens about it.
    pub(super) fn apply_settings(&mut self) {
        self.settings_sync.apply(&mut self.context);
        let version = self.settings_sync.version();
        let first_visible = self.first_visible();
        for visible in &mut self.screens[first_visible..] {
            if visible.settings_version != version {
                visible.settings_version = version;
                visible.screen.update(Update::SettingsChanged, &mut self.context);
            }
        }
        self.apply_format();
    }

    /// Chooses the picture's format, and tells the visible screens if it has changed.
    pub(super) fn apply_format(&mut self) {
        let first_visible = self.first_visible();
        let visible = &mut self.screens[first_visible..];
        self.context.format = if visible.iter().all(|open| open.screen.state().fits_any_format) {
            PictureFormat::for_display(self.display, self.context.settings.large_text)
        } else {
            PictureFormat::STANDARD
        };
        for open in visible {
            if open.format != self.context.format {
                open.format = self.context.format;
                open.screen.update(Update::Resized, &mut self.context);
            }
        }
    }
}
