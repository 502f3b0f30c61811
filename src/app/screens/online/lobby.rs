//! A lobby, and its matches one after another. It goes on whatever else the window shows.

use std::path::PathBuf;

use super::host_menu::{HostMenu, List};
use super::match_screen::{MatchScreen, Wish};
use super::{join, members, sentence};
use crate::app::game::recorder::Recorder;
use crate::app::input::{Event, Intent, Key};
use crate::app::screens::{dropped, setup};
use crate::app::sound::{Cue, Music, TITLE_TUNE};
use crate::app::ui::legend::{self, Legend};
use crate::app::ui::media::Media;
use crate::app::ui::menu::{self, Act, Item, Menu, cycle};
use crate::app::ui::values::stepped;
use crate::app::ui::{Context, Go, Screen};
use crate::app::warn;
use crate::mods::{Kind, Library, Task, short_name};
use crate::net::{Online, Reach, installable};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, Style, Surface};
use crate::script::{OptionSpec, OptionValue, Player, Setting, Setup, describe_mode, random_seed};
use crate::store::Chosen;

const CODE: Rect = Rect::new(48, 28, 264, 62);
const ROWS: i32 = 10;
const LIST: Rect = Rect::new(CODE.x, CODE.y + CODE.height + 6, CODE.width, ROWS * ROW_HEIGHT + 16);
const NOTE: Rect = Rect::new(CODE.x, LIST.y + LIST.height + 6, CODE.width, 50);
const MEMBERS: Rect = Rect::new(CODE.x + CODE.width + 8, CODE.y, 272, NOTE.y + NOTE.height - CODE.y);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Agree,
    Ready,
    /// A person at this machine, and a place among the mode's options.
    Option(usize, usize),
    Mode,
    Options,
    Watch,
    Copy,
    Guests,
    Files,
    /// One of the modes that were received.
    Install(usize),
    Leave,
}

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

/// A game as the setup screen takes it.
fn chosen_of(setup: &Setup) -> Chosen {
    let option = |setting: &Setting| match setting.seat {
        Some(seat) => (format!("{}.{}", seat + 1, setting.key), setting.value.to_string()),
        None => (setting.key.clone(), setting.value.to_string()),
    };
    Chosen {
        with: setup.with.clone(),
        players: setup.players.iter().map(Player::request).collect(),
        options: setup.settings.iter().map(option).collect(),
        kick: setup.kick.clone(),
        seed: None,
    }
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

    /// A person's own choice, or else the host's.
    fn value(&self, person: usize, spec: &OptionSpec) -> OptionValue {
        let own = self.online().people()[person].options.iter().find(|(name, _)| *name == spec.name);
        let settings = self.online().mode().map_or(&[][..], |(_, settings)| settings);
        let hosts = settings.iter().find(|setting| setting.key == spec.name && setting.seat.is_none());
        let value = own.map(|(_, text)| OptionValue::Text(text.clone())).or(hosts.map(|setting| setting.value.clone()));
        value.and_then(|value| spec.accept(&value).ok()).unwrap_or(spec.default.clone())
    }

    fn items(&self) -> Vec<Item<Row>> {
        let online = self.online();
        let Some((lobby, me)) = online.lobby().zip(online.me()).filter(|_| online.fault().is_none()) else {
            return vec![Item::new("Leave", Row::Leave)];
        };
        let mut items = Vec::from_iter(online.must_agree().then(|| Item::new("Receive the host's mode", Row::Agree)));
        if let Some((mode, _)) = online.mode() {
            let ready = if me.ready {
                "Not ready after all"
            } else if lobby.matches > 0 {
                "Ready for a rematch"
            } else {
                "Ready"
            };
            items.extend((lobby.is_seated(me.id) || online.is_host()).then(|| Item::new(ready, Row::Ready)));
            for person in 0..online.people().len() {
                let own =
                    mode.options_in_order().into_iter().map(|it| (it, &mode.options[it])).filter(|it| it.1.per_player);
                items.extend(own.map(|(option, spec)| {
                    let whose = if online.people().len() > 1 { format!(" {}", person + 1) } else { String::new() };
                    Item::with_value(
                        format!("{}{whose}", spec.label),
                        spec.shown(&self.value(person, spec)),
                        Row::Option(person, option),
                    )
                }));
            }
        }
        if online.is_host() {
            items.push(Item::with_value("Mode", online.offer().map_or("", |offer| &offer.title), Row::Mode));
            items.push(Item::new("Options, mixes and bots…", Row::Options));
        }
        items.push(Item::with_value("You", if online.people().is_empty() { "Watch" } else { "Play" }, Row::Watch));
        items.push(Item::new("Copy the code", Row::Copy));
        if online.is_host() {
            let state = if lobby.closed { "Closed" } else { "Open" };
            items.push(Item { note: Some(state.into()), ..Item::new("Guests…", Row::Guests) });
        }
        if !online.file_names().is_empty() {
            let note = if online.must_approve() { "Held back".into() } else { online.file_names().len().to_string() };
            items.push(Item {
                note: Some(note),
                flagged: online.must_approve(),
                ..Item::new("Files to send…", Row::Files)
            });
        }
        for (index, path) in online.received().iter().enumerate() {
            items.push(Item::new(format!("Install {}", short_name(&path.to_string_lossy())), Row::Install(index)));
        }
        items.push(Item::new("Leave", Row::Leave));
        items
    }

    /// What the code is good for.
    fn invitation(&self) -> &'static str {
        let online = self.online();
        match online.reach() {
            _ if online.lobby().is_some_and(|lobby| lobby.closed) => {
                "The lobby is closed: the code lets nobody new in."
            }
            Some(Reach::Relay) => "Send your friends the code. The match starts when everyone is ready.",
            Some(Reach::LocalNetwork) => "With no relay, the code works only for friends on your own network.",
            Some(Reach::AddressOnly) => {
                "With no relay and no local network, the code alone cannot work. Friends add the address to pillbox join."
            }
            None => "Anyone who has the code can come in.",
        }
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

    fn note(&self) -> String {
        let online = self.online();
        match self.menu.selected().map(|item| item.choice) {
            Some(Row::Agree) => {
                let size = online.offer().map_or(0, |offer| offer.bytes.div_ceil(1024));
                format!(
                    "It is the host's own, of {size} KiB. It runs in the sandbox, and is not installed unless you ask."
                )
            }
            Some(Row::Ready | Row::Files) if online.must_approve() => {
                "This game needs files of yours. Look through them first: no guest gets them until you send them."
                    .into()
            }
            Some(Row::Ready) if online.lobby().is_some_and(|lobby| lobby.members.len() < 2) => self.invitation().into(),
            Some(Row::Ready) => "The match starts when everyone is ready. Open seats are left out.".into(),
            Some(Row::Option(_, option)) => {
                online.mode().and_then(|it| it.0.options.get(option)).map_or(String::new(), |it| it.description.clone())
            }
            Some(Row::Mode) => "Any of your modes for several players. Guests who lack it are sent it.".into(),
            Some(Row::Options) => "There, a person's seat is for whoever comes.".into(),
            Some(Row::Watch) => "Whoever has no seat watches.".into(),
            Some(Row::Copy) => self.invitation().into(),
            Some(Row::Guests) => "Remove a guest, or close the lobby to new ones.".into(),
            Some(Row::Files) => "Lists every file that guests are sent.".into(),
            Some(Row::Install(_)) => "Keeps it among your own modes.".into(),
            Some(Row::Leave) if online.is_host() => "That ends the lobby for everyone.".into(),
            Some(Row::Leave) | None => String::new(),
        }
    }

    fn act(&mut self, row: Row, act: Act, context: &mut Context) -> Option<Go> {
        let by = if let Act::Step(by) = act { by } else { 1 };
        match row {
            Row::Agree => self.online_mut().agree(),
            Row::Ready if self.online().must_approve() => {
                self.host_menu = Some(HostMenu::new(List::Files, self.online()))
            }
            Row::Files => self.host_menu = Some(HostMenu::new(List::Files, self.online())),
            Row::Guests => self.host_menu = Some(HostMenu::new(List::Guests, self.online())),
            Row::Ready => {
                let ready = self.online().me()?.ready;
                self.online_mut().set_ready(!ready);
            }
            Row::Option(person, option) => {
                let (spec, mut people) =
                    (self.online().mode()?.0.options.get(option)?, self.online().people().to_vec());
                let options = &mut people.get_mut(person)?.options;
                options.retain(|(name, _)| *name != spec.name);
                options.push((spec.name.clone(), stepped(&spec.kind, &self.value(person, spec), by).to_string()));
                self.online_mut().set_people(people);
            }
            Row::Mode if !self.modes.is_empty() => {
                // A mode that was hosted by its path is in no list, and must stay within reach.
                if !self.request.is_empty() && !self.modes.contains(&self.request) {
                    self.modes.insert(0, self.request.clone());
                }
                self.request = cycle(&self.modes, &self.request, by);
                let setup = Setup::new(&self.request, random_seed());
                self.online_mut().set_game(setup);
            }
            Row::Mode => {}
            Row::Options => {
                let offered = self.online().setup()?;
                return Some(setup::for_lobby(&offered.mode, chosen_of(&offered), context));
            }
            Row::Watch => {
                let count = if self.online().people().is_empty() { self.people } else { 0 };
                self.online_mut().set_people(join::people(count, &context.settings));
            }
            Row::Copy => {
                let notice = match self.online().reach() {
                    Some(Reach::AddressOnly) => "Copied. Friends need your address too.",
                    _ => "Copied. Paste it to your friends.",
                };
                context.copy(self.online().code()?.to_string(), notice);
            }
            Row::Install(index) => match installable(self.online().received().get(index)?) {
                Ok(path) => return dropped(&path, context),
                Err(why) => context.notify(sentence(&why)),
            },
            Row::Leave => return Some(Go::Back),
        }
        None
    }

    fn advance(&mut self, context: &mut Context) {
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

    fn draw_lobby(&self, surface: &mut Surface) {
        widgets::backdrop(surface);
        let online = self.online();
        let Some(lobby) = online.lobby().filter(|_| online.fault().is_none()) else {
            return match online.fault() {
                Some(fault) => widgets::error_panel(surface, "Online", &sentence(fault)),
                None => menu::nothing_yet(surface, "Online", "Looking for the game…"),
            };
        };
        let mut inside = widgets::titled_panel(surface, CODE, if lobby.closed { "Code (closed)" } else { "Code" });
        if online.reach() == Some(Reach::AddressOnly)
            && let Some(address) = online.addresses().first()
        {
            let line = inside.row(inside.height - LINE_HEIGHT, LINE_HEIGHT);
            surface.label(&format!("--address {address}"), line, Style::new(Color::SKY).centered());
            inside = inside.row(0, inside.height - LINE_HEIGHT);
        }
        let code = online.code().map_or("One moment…".into(), |code| code.to_string());
        surface.label(
            &code,
            inside,
            Style::new(Color::GOLD).scale(2).centered().shadow().shrunk_to(&code, inside.width),
        );
        widgets::panel(surface, LIST);
        self.menu.draw(surface);
        let inside = widgets::panel(surface, NOTE).inset(2, 0);
        surface.paragraph(&self.note(), inside, Style::new(Color::CREAM));
        members::draw(surface, MEMBERS, lobby, online.offer(), online.file_names());
    }
}

impl Screen for LobbyScreen {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if let Some((host_menu, online)) = self.host_menu.as_mut().zip(self.online.as_mut()) {
            if host_menu.handle(event, online) {
                self.host_menu = None;
            }
            return None;
        }
        let Some((match_screen, online)) = self.match_screen.as_mut().zip(self.online.as_mut()) else {
            if event.intent() == Some(Intent::Back) {
                return Some(Go::Back);
            }
            let (&row, act) = self.menu.act(event)?;
            return self.act(row, act, context);
        };
        match match_screen.handle(event, online.current()?, context)? {
            Wish::Leave => return Some(Go::Back),
            Wish::Guests => {
                self.host_menu = Some(HostMenu::new(List::Guests, online));
                return None;
            }
            wish => online.set_ready(wish == Wish::Rematch),
        }
        self.match_screen = None;
        None
    }

    fn draw(&mut self, surface: &mut Surface) {
        let online = self.online.as_ref();
        match self.match_screen.as_mut().zip(online.and_then(Online::current)) {
            Some((match_screen, current)) => match_screen.draw(surface, current, online.and_then(Online::waiting)),
            None if self.host_menu.is_some() => widgets::backdrop(surface),
            None => self.draw_lobby(surface),
        }
        if let Some(host_menu) = &self.host_menu {
            if self.match_screen.is_some() {
                widgets::dim(surface);
            }
            host_menu.draw(surface, self.online());
        }
    }

    fn legend(&self) -> Legend {
        match &self.match_screen {
            _ if self.host_menu.is_some() => legend::menu(Some("Back")),
            Some(match_screen) if !match_screen.has_menu() => Vec::new(),
            Some(_) => legend::menu(Some("Back")),
            None => legend::menu(Some("Leave")),
        }
    }

    fn back_button(&self) -> Option<&'static str> {
        Some(match self.match_screen {
            _ if self.host_menu.is_some() => "Back",
            Some(_) => "Menu",
            None => "Leave",
        })
    }

    fn claims(&self, key: Key) -> bool {
        self.match_screen
            .as_ref()
            .zip(self.online().current())
            .is_some_and(|(match_screen, current)| match_screen.uses(key, current))
    }

    fn repeats(&self, press: Event) -> bool {
        if self.host_menu.is_some() {
            return matches!(press.intent(), Some(Intent::Up | Intent::Down));
        }
        self.match_screen.is_none() && matches!(self.menu.selected().map(|item| item.choice), Some(Row::Option(..)))
    }

    fn music(&self) -> Music {
        self.match_screen.as_ref().map_or(Music::Playing(TITLE_TUNE.into()), MatchScreen::music)
    }

    fn media(&self) -> Option<&Media> {
        self.match_screen.as_ref().map(MatchScreen::media)
    }

    fn cues(&mut self) -> Vec<Cue> {
        self.match_screen.as_mut().map(MatchScreen::cues).unwrap_or_default()
    }

    fn is_menu(&self) -> bool {
        self.match_screen.as_ref().is_none_or(MatchScreen::has_menu)
    }

    fn uncovered(&mut self, context: &mut Context) {
        if let Some((chosen, setup)) = context.picked.take()
            && let Some(offered) = self.online().setup()
        {
            // The setup screen has no row for a stage, and shows no seed unless one is typed there.
            let seed = chosen.seed.unwrap_or(offered.seed);
            self.request.clone_from(&setup.mode);
            self.online_mut().set_game(Setup { stage: offered.stage, seed, ..setup });
        }
    }

    fn moving(&self) -> bool {
        true
    }

    fn is_connected(&self) -> bool {
        self.online().fault().is_none()
    }

    fn tick(&mut self, context: &mut Context) -> Option<Go> {
        self.advance(context);
        None
    }

    /// No match is to start while its player is looking at something else.
    fn tick_covered(&mut self, context: &mut Context) {
        if self.match_screen.is_none() {
            self.online_mut().set_ready(false);
        }
        self.advance(context);
    }

    fn poll(&mut self, _: &mut Context) -> bool {
        if self.online().is_host()
            && let Some(modes) = self.finding_modes.poll(std::time::Duration::ZERO)
        {
            self.modes = modes;
        }
        false
    }
}

impl Drop for LobbyScreen {
    fn drop(&mut self) {
        let Some(mut online) = self.online.take() else { return };
        self.match_screen
            .iter_mut()
            .zip(online.current())
            .for_each(|(match_screen, current)| match_screen.keep(current));
        online.close();
    }
}
