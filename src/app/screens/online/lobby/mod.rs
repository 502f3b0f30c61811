//! A lobby, and its matches one after another. The lobby goes on whatever else the window shows.

mod drawing;
mod naming;
mod overlay;
mod rows;

use std::path::PathBuf;
use std::time::Duration;

use super::host_menu::{HostList, HostMenu};
use super::match_menus::MatchChoice;
use super::match_screen::MatchScreen;
use super::news::News;
use super::sentences::{brief_name, delay_warning, rematch_requests, sentence};
use crate::app::game::recorder::Recorder;
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::sound::Cue;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, legend};
use crate::app::warn;
use crate::mods::{Kind, Library, Task};
use crate::net::{Online, OnlineError, OnlineEvent};
use crate::render::{PictureFormat, Rect, Surface, widgets};
use crate::script::describe_mode;
use drawing::LobbyLayout;
use naming::Naming;
use overlay::LobbyOverlay;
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
    overlay: Option<LobbyOverlay>,
    naming: Naming,
    news: News,
    /// The sentence that named those who wanted a rematch on the last frame.
    rematch_requests: Option<String>,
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
            menu: Menu::new(Rect::default(), Vec::new()).with_descriptions(),
            recorder: Recorder { file, notices: context.notices.clone() },
            match_screen: None,
            first: None,
            modes: Vec::new(),
            finding_modes,
            request: String::new(),
            overlay: None,
            naming: Naming::NotStarted,
            news: News::default(),
            rematch_requests: None,
            listed_files: None,
        }
    }

    #[cfg(test)]
    pub fn online(&self) -> &Online {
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
        self.match_screen = Some(MatchScreen::new(current, self.recorder.clone(), context));
        self.overlay = None;
    }

    fn open_list(&mut self, list: HostList, context: &Context) {
        self.overlay = Some(LobbyOverlay::List(HostMenu::new(list, &self.online, context.format)));
    }

    /// Updates the network by one tick. Returns the news for the player.
    fn advance(&mut self, context: &Context) -> Vec<String> {
        let events =
            self.online.update(&mut |_| self.match_screen.as_mut().map(MatchScreen::inputs).unwrap_or_default());
        let mut views = Vec::new();
        let mut news = Vec::new();
        for event in events {
            match event {
                OnlineEvent::GameOffered => self.list_files(),
                OnlineEvent::MatchStarted => self.show_match(context),
                OnlineEvent::View(games) => views.push(games),
                OnlineEvent::DelayStarted(frames) => news.push(delay_warning(frames)),
                OnlineEvent::DelayEnded => news.push("Moves act at once again.".into()),
                OnlineEvent::GameRefused(text) | OnlineEvent::MatchRefused(text) | OnlineEvent::Notice(text) => {
                    news.push(sentence(&text));
                }
                OnlineEvent::Greeted(sender, greeting) => {
                    news.push(format!("{}: {}", brief_name(&sender.name), greeting.text()));
                }
                OnlineEvent::Disconnected(error) => {
                    self.overlay = None;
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
        if let Some(LobbyOverlay::List(list)) = &mut self.overlay {
            list.refresh(&self.online);
        }
        match &mut self.match_screen {
            Some(match_screen) => match_screen.follow(&self.online, views, context),
            None => self.rebuild_menu(),
        }
        self.rematch_requests = self.online.current().and_then(|_| rematch_requests(&self.online));
        news
    }

    fn advance_on_top(&mut self, context: &mut Context) -> Option<Response> {
        if let Some(prompt) = self.settle_names(context) {
            return Some(prompt);
        }
        self.news.tick();
        for message in self.advance(context) {
            warn(format_args!("pillbox: {message}"));
            self.news.add(&message);
        }
        if let Some(match_screen) = &mut self.match_screen {
            match_screen.run_coach();
            match_screen.refresh_menu(&self.online, self.error.as_ref(), self.news.shown());
        }
        self.place(context.format);
        None
    }

    /// The lobby is out of sight, as during a replay, so whatever the player must not miss becomes a notice.
    fn advance_while_covered(&mut self, context: &Context) {
        // No match is to start while its player is looking at something else.
        self.online.set_ready(false);
        let requests_before = self.rematch_requests.clone();
        let was_connected = self.error.is_none();
        let was_playing = self.is_playing();
        let mut news = self.advance(context);
        if self.rematch_requests != requests_before {
            news.extend(self.rematch_requests.clone());
        }
        if self.is_playing() && !was_playing {
            news.push("The next match has begun.".into());
        }
        if was_connected && let Some(error) = &self.error {
            news.push(sentence(&error.to_string()));
        }
        for message in news {
            context.notify(message);
        }
        // Nobody hears a match that is out of sight.
        self.take_cues();
    }

    fn is_playing(&self) -> bool {
        self.online.current().is_some_and(|current| current.ending().is_none())
    }

    fn is_on_option(&self) -> bool {
        matches!(self.menu.selected(), Some(Item { choice: LobbyRow::Option(..), .. }))
    }

    fn place(&mut self, format: PictureFormat) {
        match &mut self.match_screen {
            Some(match_screen) => match_screen.place(format),
            None => self.menu.place(LobbyLayout::new(&self.online, format).menu_area(), format),
        }
        if let Some(overlay) = &mut self.overlay {
            overlay.place(format);
        }
    }

    fn return_to_lobby(&mut self, wants_rematch: bool, format: PictureFormat) {
        self.online.set_ready(wants_rematch);
        self.match_screen = None;
        self.rebuild_menu();
        self.place(format);
        self.menu.select_where(|&row| row == LobbyRow::Ready);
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
        if let Some(overlay) = &mut self.overlay {
            let is_greeting = matches!(overlay, LobbyOverlay::Greetings(_));
            if overlay.handle(event, &mut self.online) {
                self.overlay = None;
                // Play is about to begin, so the match's menu closes too.
                if is_greeting && let Some(match_screen) = &mut self.match_screen {
                    match_screen.close_menu(context);
                }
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
        if let Some(route) = match_screen.route_to_coach(event) {
            return Some(Response::Open(route));
        }
        match match_screen.handle(event, &self.online, context)? {
            MatchChoice::KeepPlaying => {}
            MatchChoice::Leave => return Some(Response::Back),
            MatchChoice::Guests => self.open_list(HostList::Guests, context),
            MatchChoice::Greet => self.overlay = Some(LobbyOverlay::greetings(context.format)),
            MatchChoice::Replay => return Some(Response::Open(Route::watch(self.online.current()?.replay()?))),
            MatchChoice::Rematch => self.return_to_lobby(true, context.format),
            MatchChoice::Lobby => self.return_to_lobby(false, context.format),
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame => return self.advance_on_top(context),
            Update::FrameWhileCovered if self.naming == Naming::Done => self.advance_while_covered(context),
            Update::Poll if self.online.is_host() => self.modes = self.finding_modes.poll(Duration::ZERO)?,
            Update::SettingsChanged => self.match_screen.as_mut()?.follow_settings(context),
            Update::Resized => self.place(context.format),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let online = &self.online;
        let is_list_open = matches!(self.overlay, Some(LobbyOverlay::List(_)));
        match &self.match_screen {
            Some(match_screen) => {
                let waiting = online.waiting();
                match_screen.draw(surface, online, waiting.as_deref().or(self.news.shown()), context.look());
            }
            None if is_list_open || self.naming != Naming::Done => widgets::backdrop(surface),
            None => self.draw_lobby(surface),
        }
        if let Some(overlay) = &self.overlay {
            if self.match_screen.is_some() || !is_list_open {
                widgets::dim(surface);
            }
            overlay.draw(surface, online);
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let mut state = match &self.match_screen {
            Some(match_screen) => match_screen.state(),
            None if self.online.lobby().is_none() => ScreenState::menu(vec![(legend::BACK, "Leave")]),
            None => {
                let repeats = if self.is_on_option() { Repeats::Directions } else { Repeats::Nothing };
                ScreenState { back_button: Some("Leave"), repeats, ..ScreenState::menu(legend::menu(Some("Leave"))) }
            }
        };
        if self.overlay.is_some() {
            state.legend = legend::menu(Some("Back"));
            state.back_button = Some("Back");
            state.repeats = Repeats::UpAndDown;
        }
        ScreenState { moving: true, is_connected: self.error.is_none(), ..state }
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        if self.overlay.is_some() { None } else { self.match_screen.as_ref()?.key_at(x, y) }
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
