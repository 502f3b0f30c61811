//! A lobby, and its matches one after another. It goes on whatever else the window shows.

mod drawing;
mod rows;

use std::path::PathBuf;
use std::time::Duration;

use super::host_menu::{HostMenu, List};
use super::match_screen::{MatchChoice, MatchScreen};
use super::sentence;
use crate::app::game::recorder::Recorder;
use crate::app::input::{InputEvent, Intent};
use crate::app::sound::Cue;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Screen, ScreenState, Update, legend};
use crate::app::warn;
use crate::mods::{Kind, Library, Task};
use crate::net::Online;
use crate::render::{Surface, widgets};
use crate::script::describe_mode;
use drawing::LIST;
use rows::Row;

pub struct LobbyScreen {
    /// `None` only as it closes.
    online: Option<Online>,
    menu: Menu<Row>,
    recorder: Recorder,
    /// The match on show.
    match_screen: Option<MatchScreen>,
    /// The last match that was shown, and the seats of the people here, which are learnt a little after it begins.
    last_match: Option<(u32, Vec<usize>)>,
    /// The menu's first row. When that becomes something to answer, it is selected.
    first: Option<Row>,
    /// How many play here when they do not just watch.
    people: usize,
    /// Lies over the lobby or the match.
    host_menu: Option<HostMenu>,
    /// The files of the game on offer, as they were last printed. `None` before the first game.
    listed_files: Option<Vec<String>>,
    /// For a host: the modes for several players, and the one that was last asked for.
    modes: Vec<String>,
    finding_modes: Task<Vec<String>>,
    request: String,
}

fn modes_for_several(library: &Library) -> Vec<String> {
    let library = library.unread().snapshot();
    let suits = |name: &String| describe_mode(&library, name).is_ok_and(|it| it.rules.max_players > 1 && it.free_play);
    library.list(Kind::Mode).into_iter().map(|entry| entry.name).filter(suits).collect()
}

impl LobbyScreen {
    /// `file` is for the latest match's replay.
    pub fn new(online: Online, file: Option<PathBuf>, context: &Context) -> LobbyScreen {
        let (mut finding_modes, library) = (Task::default(), context.library.clone());
        finding_modes.queue(move || modes_for_several(&library));
        LobbyScreen {
            people: online.people().len().max(1),
            online: Some(online),
            menu: Menu::new(LIST.inset(8, 8), Vec::new()),
            recorder: Recorder { file, notices: context.notices.clone() },
            match_screen: None,
            last_match: None,
            first: None,
            modes: Vec::new(),
            finding_modes,
            request: String::new(),
            host_menu: None,
            listed_files: None,
        }
    }

    pub(super) fn online(&self) -> &Online {
        self.online.as_ref().expect("it is there until the room is dropped")
    }

    fn online_mut(&mut self) -> &mut Online {
        self.online.as_mut().expect("it is there until the room is dropped")
    }

    /// Prints the files of each new game, and lets the first game's go: nobody can have the code before they are on show.
    fn list_files(&mut self) {
        let Some(online) = &mut self.online else { return };
        if !online.is_host() || online.offer().is_none() || self.listed_files.as_deref() == Some(online.file_names()) {
            return;
        }
        for name in online.file_names() {
            warn(format_args!("To send to guests: {name}"));
        }
        if self.listed_files.is_none() {
            self.request = online.setup().map(|setup| setup.mode).unwrap_or_default();
            let is_alone = online.lobby().is_some_and(|lobby| lobby.members.len() == 1);
            if is_alone && !online.is_open_nearby() {
                online.approve_files();
            }
        }
        self.listed_files = Some(online.file_names().into());
    }

    fn advance(&mut self, context: &Context) {
        self.list_files();
        let Some(online) = &mut self.online else { return };
        let views = online.tick(|_| self.match_screen.as_mut().map(MatchScreen::inputs).unwrap_or_default());
        online.take_notices().iter().for_each(|notice| context.notify(sentence(notice)));
        if let Some(current) = online.current() {
            let now = (current.number(), current.people().to_vec());
            if self.last_match.replace(now.clone()) != Some(now) {
                self.match_screen = Some(MatchScreen::new(current, self.recorder.clone(), online.is_host(), context));
                self.host_menu = None;
            }
            if let Some(match_screen) = &mut self.match_screen {
                match_screen.follow(current, views, context);
            }
        }
        if let Some(host_menu) = &mut self.host_menu {
            host_menu.refresh(online);
        }
        if self.match_screen.is_none() {
            let selected = self.menu.selected().map(|item| item.choice);
            let items = self.items();
            let first = items.first().map(|item| item.choice);
            let is_new = std::mem::replace(&mut self.first, first) != first;
            let wanted = if is_new && (selected == Some(Row::Leave) || matches!(first, Some(Row::Agree | Row::Ready))) {
                first
            } else {
                selected
            };
            self.menu.replace(items);
            self.menu.select_where(|&row| Some(row) == wanted);
        }
    }
}

impl Screen for LobbyScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if let Some((host_menu, online)) = self.host_menu.as_mut().zip(self.online.as_mut()) {
            if host_menu.handle(event, online) {
                self.host_menu = None;
            }
            return None;
        }
        let Some((match_screen, online)) = self.match_screen.as_mut().zip(self.online.as_mut()) else {
            if event.intent() == Some(Intent::Back) {
                return Some(Response::Back);
            }
            let (&row, act) = self.menu.act(event)?;
            return self.act(row, act, context);
        };
        match match_screen.handle(event, context)? {
            MatchChoice::KeepPlaying => {}
            MatchChoice::Leave => return Some(Response::Back),
            MatchChoice::Guests => self.host_menu = Some(HostMenu::new(List::Guests, online)),
            choice @ (MatchChoice::Rematch | MatchChoice::Lobby) => {
                online.set_ready(choice == MatchChoice::Rematch);
                self.match_screen = None;
            }
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame => self.advance(context),
            Update::FrameWhileCovered => {
                // No match is to start while its player is looking at something else.
                if self.match_screen.is_none() {
                    self.online_mut().set_ready(false);
                }
                self.advance(context);
            }
            Update::Poll if self.online().is_host() => self.modes = self.finding_modes.poll(Duration::ZERO)?,
            Update::SettingsChanged => self.match_screen.as_mut()?.follow_settings(context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let online = self.online();
        match self.match_screen.as_ref().zip(online.current()) {
            Some((match_screen, current)) => match_screen.draw(surface, current, online.waiting(), context.look()),
            None if self.host_menu.is_some() => widgets::backdrop(surface),
            None => self.draw_lobby(surface),
        }
        if let Some(host_menu) = &self.host_menu {
            if self.match_screen.is_some() {
                widgets::dim(surface);
            }
            host_menu.draw(surface, online);
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let mut state = match &self.match_screen {
            Some(match_screen) => match_screen.state(),
            None => {
                let is_on_option = matches!(self.menu.selected(), Some(Item { choice: Row::Option(..), .. }));
                let repeats = if is_on_option { Repeats::Directions } else { Repeats::Nothing };
                ScreenState { back_button: Some("Leave"), repeats, ..ScreenState::menu(legend::menu(Some("Leave"))) }
            }
        };
        if self.host_menu.is_some() {
            state.legend = legend::menu(Some("Back"));
            state.back_button = Some("Back");
            state.repeats = Repeats::UpAndDown;
        }
        ScreenState { moving: true, is_connected: self.online().fault().is_none(), ..state }
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.match_screen.as_mut().map(MatchScreen::take_cues).unwrap_or_default()
    }
}

impl Drop for LobbyScreen {
    fn drop(&mut self) {
        let Some(mut online) = self.online.take() else { return };
        if let (Some(match_screen), Some(current)) = (&mut self.match_screen, online.current()) {
            match_screen.keep(current);
        }
        online.close();
    }
}
