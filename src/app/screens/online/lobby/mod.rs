//! A lobby, and its matches one after another. The lobby goes on whatever else the window shows.

mod drawing;
mod rows;

use std::path::PathBuf;
use std::time::Duration;

use super::host_menu::{HostList, HostMenu};
use super::match_screen::{MatchChoice, MatchScreen};
use super::{delay_warning, sentence};
use crate::app::game::recorder::Recorder;
use crate::app::input::{InputEvent, Intent};
use crate::app::sound::Cue;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Screen, ScreenState, Update, legend};
use crate::app::warn;
use crate::mods::{Kind, Library, Task};
use crate::net::{Online, OnlineError, OnlineEvent};
use crate::render::{Surface, widgets};
use crate::script::describe_mode;
use drawing::LIST;
use rows::LobbyRow;

pub struct LobbyScreen {
    online: Online,
    /// Why this machine is out of the lobby, once it is.
    error: Option<OnlineError>,
    menu: Menu<LobbyRow>,
    recorder: Recorder,
    /// The match on show.
    match_screen: Option<MatchScreen>,
    /// The menu's first row. When that becomes something to answer, it is selected.
    first: Option<LobbyRow>,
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
        let library = context.library.clone();
        let mut finding_modes = Task::default();
        finding_modes.queue(move || modes_for_several(&library));
        LobbyScreen {
            people: online.people().len().max(1),
            online,
            error: None,
            menu: Menu::new(LIST.inset(8, 8), Vec::new()),
            recorder: Recorder { file, notices: context.notices.clone() },
            match_screen: None,
            first: None,
            modes: Vec::new(),
            finding_modes,
            request: String::new(),
            host_menu: None,
            listed_files: None,
        }
    }

    #[cfg(test)]
    pub(super) fn online(&self) -> &Online {
        &self.online
    }

    /// Prints a new game's files. The first game's are approved at once, since nobody can have the code before the host
    /// has seen them.
    fn list_files(&mut self) {
        let online = &mut self.online;
        if self.listed_files.as_deref() == Some(online.file_names()) {
            return;
        }
        for name in online.file_names() {
            warn(format_args!("To send to guests: {name}"));
        }
        if self.listed_files.is_none() {
            self.request = online.setup().map(|setup| setup.mode.clone()).unwrap_or_default();
            let is_alone = online.lobby().is_some_and(|lobby| lobby.members.len() == 1);
            if is_alone && !online.is_open_nearby() {
                online.approve_files();
            }
        }
        self.listed_files = Some(online.file_names().into());
    }

    fn show_match(&mut self, context: &Context) {
        let Some(current) = self.online.current() else { return };
        self.match_screen = Some(MatchScreen::new(current, self.recorder.clone(), self.online.is_host(), context));
        self.host_menu = None;
    }

    fn advance(&mut self, context: &Context) {
        let events =
            self.online.update(&mut |_| self.match_screen.as_mut().map(MatchScreen::inputs).unwrap_or_default());
        let mut views = Vec::new();
        for event in events {
            match event {
                OnlineEvent::GameOffered => self.list_files(),
                OnlineEvent::MatchStarted => self.show_match(context),
                OnlineEvent::View(games) => views.push(games),
                OnlineEvent::DelayStarted(frames) => context.notify(delay_warning(frames)),
                OnlineEvent::DelayEnded => context.notify(sentence("keys act at once again")),
                OnlineEvent::GameRefused(text) | OnlineEvent::MatchRefused(text) | OnlineEvent::Notice(text) => {
                    context.notify(sentence(&text));
                }
                OnlineEvent::Disconnected(error) => {
                    if let (Some(match_screen), Some(current)) = (&mut self.match_screen, self.online.current()) {
                        match_screen.lose_lobby(current);
                    }
                    self.error = Some(error);
                }
                // The menu and the match's screen read these from `Online` on each frame.
                OnlineEvent::Joined
                | OnlineEvent::ReadinessReset
                | OnlineEvent::AgreementNeeded(_)
                | OnlineEvent::PlayBegan
                | OnlineEvent::Waiting(_)
                | OnlineEvent::MatchEnded(_) => {}
            }
        }
        if let Some(host_menu) = &mut self.host_menu {
            host_menu.refresh(&self.online);
        }
        match (&mut self.match_screen, self.online.current()) {
            (Some(match_screen), Some(current)) => match_screen.follow(current, views, context),
            _ => self.rebuild_menu(),
        }
    }

    fn rebuild_menu(&mut self) {
        let selected = self.menu.selected().map(|item| item.choice);
        let items = self.items();
        let first = items.first().map(|item| item.choice);
        let needs_answer = matches!(first, Some(LobbyRow::Agree | LobbyRow::Ready));
        let selects_first = first != self.first && (needs_answer || selected == Some(LobbyRow::Leave));
        let wanted = if selects_first { first } else { selected };
        self.first = first;
        self.menu.replace(items);
        self.menu.select_where(|&row| Some(row) == wanted);
    }
}

impl Screen for LobbyScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if let Some(host_menu) = &mut self.host_menu {
            if host_menu.handle(event, &mut self.online) {
                self.host_menu = None;
            }
            return None;
        }
        let Some(match_screen) = &mut self.match_screen else {
            if event.intent() == Some(Intent::Back) {
                return Some(Response::Back);
            }
            let (&row, act) = self.menu.act(event)?;
            return self.act(row, act, context);
        };
        match match_screen.handle(event, context)? {
            MatchChoice::KeepPlaying => {}
            MatchChoice::Leave => return Some(Response::Back),
            MatchChoice::Guests => self.host_menu = Some(HostMenu::new(HostList::Guests, &self.online)),
            choice @ (MatchChoice::Rematch | MatchChoice::Lobby) => {
                self.online.set_ready(choice == MatchChoice::Rematch);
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
                    self.online.set_ready(false);
                }
                self.advance(context);
            }
            Update::Poll if self.online.is_host() => self.modes = self.finding_modes.poll(Duration::ZERO)?,
            Update::SettingsChanged => self.match_screen.as_mut()?.follow_settings(context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let online = &self.online;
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
            None if self.error.is_some() => ScreenState::menu(vec![(legend::BACK, "Leave")]),
            None => {
                let is_on_option = matches!(self.menu.selected(), Some(Item { choice: LobbyRow::Option(..), .. }));
                let repeats = if is_on_option { Repeats::Directions } else { Repeats::Nothing };
                ScreenState { back_button: Some("Leave"), repeats, ..ScreenState::menu(legend::menu(Some("Leave"))) }
            }
        };
        if self.host_menu.is_some() {
            state.legend = legend::menu(Some("Back"));
            state.back_button = Some("Back");
            state.repeats = Repeats::UpAndDown;
        }
        ScreenState { moving: true, is_connected: self.error.is_none(), ..state }
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.match_screen.as_mut().map(MatchScreen::take_cues).unwrap_or_default()
    }
}

impl Drop for LobbyScreen {
    fn drop(&mut self) {
        // A host plays its last confirmed frames as it closes, so the replay is saved after that.
        self.online.close();
        if let (Some(match_screen), Some(current)) = (&mut self.match_screen, self.online.current()) {
            match_screen.save_replay(current);
        }
    }
}
