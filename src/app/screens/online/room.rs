//! A lobby, and its matches one after another. It goes on whatever else the window shows.

use std::path::PathBuf;

use super::bout::{Bout, Wish};
use super::{door, members, sentence};
use crate::app::errand::Errand;
use crate::app::input::{Event, Intent, Key};
use crate::app::media::Media;
use crate::app::screens::legend::{self, Legend};
use crate::app::screens::menu::{self, Act, Item, Menu, cycle};
use crate::app::screens::play::recorder::Recorder;
use crate::app::screens::setup::values::stepped;
use crate::app::screens::{Clipping, Context, Go, Screen, dropped, setup};
use crate::app::sound::{Cue, Music, TITLE_TUNE};
use crate::mods::{Kind, Library, short_name};
use crate::net::Online;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, Style, Surface};
use crate::round::{Setup, random_seed};
use crate::script::{OptionSpec, OptionValue, describe_mode};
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
    /// One of the modes that were received.
    Install(usize),
    Leave,
}

pub struct Room {
    /// `None` only as it closes.
    online: Option<Online>,
    menu: Menu<Row>,
    recorder: Recorder,
    /// The match on show.
    bout: Option<Bout>,
    /// The last match that was shown, and the seats of the people here, which are learnt a little after it begins.
    last_match: Option<(u32, Vec<usize>)>,
    /// The menu's first row. When that becomes something to answer, it is selected.
    first: Option<Row>,
    /// How many play here when they do not just watch.
    people: usize,
    /// For a host: the modes for several players, the one on offer, and how it is set up.
    modes: Vec<String>,
    finding_modes: Errand<Vec<String>>,
    request: String,
    chosen: Option<Chosen>,
}

fn modes_for_several(library: &Library) -> Vec<String> {
    let library = library.unread().snapshot();
    let suits = |name: &String| describe_mode(&library, name).is_ok_and(|it| it.rules.max_players > 1 && it.free_play);
    library.list(Kind::Mode).into_iter().map(|entry| entry.name).filter(suits).collect()
}

impl Room {
    /// `file` is for the latest match's replay.
    pub fn new(online: Online, file: Option<PathBuf>, context: &Context) -> Room {
        let (mut finding_modes, library) = (Errand::default(), context.library.clone());
        finding_modes.ask(move || modes_for_several(&library));
        Room {
            people: online.people().len().max(1),
            online: Some(online),
            menu: Menu::new(LIST.inset(8, 8), Vec::new()),
            recorder: Recorder {
                home: context.library.home().map(PathBuf::from),
                file,
                notices: context.notices.clone(),
            },
            bout: None,
            last_match: None,
            first: None,
            modes: Vec::new(),
            finding_modes,
            request: "versus".into(),
            chosen: None,
        }
    }

    fn online(&self) -> &Online {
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
        for (index, path) in online.received().iter().enumerate() {
            items.push(Item::new(format!("Install {}", short_name(&path.to_string_lossy())), Row::Install(index)));
        }
        items.push(Item::new("Leave", Row::Leave));
        items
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
            Some(Row::Ready) if online.lobby().is_some_and(|lobby| lobby.members.len() < 2) => {
                "Send your friends the code. The match starts when everyone is ready.".into()
            }
            Some(Row::Ready) => "The match starts when everyone is ready. Open seats are left out.".into(),
            Some(Row::Option(_, option)) => {
                online.mode().and_then(|it| it.0.options.get(option)).map_or(String::new(), |it| it.description.clone())
            }
            Some(Row::Mode) => "Any of your modes for several players. Guests who lack it are sent it.".into(),
            Some(Row::Options) => "There, a person's seat is for whoever comes.".into(),
            Some(Row::Watch) => "Whoever has no seat watches.".into(),
            Some(Row::Copy) => "Anyone who has the code can come in.".into(),
            Some(Row::Install(_)) => "Keeps it among your own modes.".into(),
            Some(Row::Leave) if online.is_host() => "That closes the lobby for everyone.".into(),
            Some(Row::Leave) | None => String::new(),
        }
    }

    fn act(&mut self, row: Row, act: Act, context: &mut Context) -> Option<Go> {
        let by = if let Act::Step(by) = act { by } else { 1 };
        match row {
            Row::Agree => self.online_mut().agree(),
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
                (self.request, self.chosen) = (cycle(&self.modes, &self.request, by), None);
                let setup = Setup::new(&self.request, random_seed());
                self.online_mut().set_game(setup);
            }
            Row::Mode => {}
            Row::Options => {
                let seats = self.online().lobby()?.seats.len();
                let chosen = self.chosen.clone().unwrap_or(Chosen { players: vec![None; seats], ..Chosen::default() });
                return Some(setup::for_lobby(&self.request, chosen, context));
            }
            Row::Watch => {
                let count = if self.online().people().is_empty() { self.people } else { 0 };
                self.online_mut().set_people(door::people(count, &context.settings));
            }
            Row::Copy => {
                context.clipping = Some(Clipping::Copy(self.online().code()?.to_string()));
                context.notices.flash("Copied. Paste it to your friends.", "");
            }
            Row::Install(index) => return dropped(self.online().received().get(index)?, context),
            Row::Leave => return Some(Go::Back),
        }
        None
    }

    fn advance(&mut self, context: &mut Context) {
        let Some(online) = &mut self.online else { return };
        let views = online.tick(|_| self.bout.as_mut().map(Bout::inputs).unwrap_or_default());
        online.take_notices().iter().for_each(|notice| context.notify(sentence(notice)));
        if let Some(current) = online.current() {
            let now = (current.number(), current.people().to_vec());
            if self.last_match.replace(now.clone()) != Some(now) {
                self.bout = Some(Bout::new(current, self.recorder.clone(), context));
            }
            if let Some(bout) = &mut self.bout {
                bout.follow(current, views, context);
            }
        }
        if self.bout.is_none() {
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
        let inside = widgets::titled_panel(surface, CODE, "Code");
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
        members::draw(surface, MEMBERS, lobby, online.offer());
    }
}

impl Screen for Room {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        let Some((bout, online)) = self.bout.as_mut().zip(self.online.as_mut()) else {
            if event.intent() == Some(Intent::Back) {
                return Some(Go::Back);
            }
            let (&row, act) = self.menu.act(event)?;
            return self.act(row, act, context);
        };
        match bout.handle(event, online.current()?, context)? {
            Wish::Leave => return Some(Go::Back),
            wish => online.set_ready(wish == Wish::Rematch),
        }
        self.bout = None;
        None
    }

    fn draw(&mut self, surface: &mut Surface) {
        let online = self.online.as_ref();
        match self.bout.as_mut().zip(online.and_then(Online::current)) {
            Some((bout, current)) => bout.draw(surface, current, online.and_then(Online::waiting)),
            None => self.draw_lobby(surface),
        }
    }

    fn legend(&self) -> Legend {
        match &self.bout {
            Some(bout) if !bout.has_menu() => Vec::new(),
            Some(_) => legend::menu(Some("Back")),
            None => legend::menu(Some("Leave")),
        }
    }

    fn back_button(&self) -> Option<&'static str> {
        Some(if self.bout.is_some() { "Menu" } else { "Leave" })
    }

    fn claims(&self, key: Key) -> bool {
        self.bout.as_ref().zip(self.online().current()).is_some_and(|(bout, current)| bout.uses(key, current))
    }

    fn repeats(&self, _press: Event) -> bool {
        self.bout.is_none() && matches!(self.menu.selected().map(|item| item.choice), Some(Row::Option(..)))
    }

    fn music(&self) -> Music {
        self.bout.as_ref().map_or(Music::Playing(TITLE_TUNE.into()), Bout::music)
    }

    fn media(&self) -> Option<&Media> {
        self.bout.as_ref().map(Bout::media)
    }

    fn cues(&mut self) -> Vec<Cue> {
        self.bout.as_mut().map(Bout::cues).unwrap_or_default()
    }

    fn is_menu(&self) -> bool {
        self.bout.as_ref().is_none_or(Bout::has_menu)
    }

    fn uncovered(&mut self, context: &mut Context) {
        if let Some((chosen, setup)) = context.picked.take() {
            self.chosen = Some(chosen);
            self.online_mut().set_game(setup);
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
        if self.bout.is_none() {
            self.online_mut().set_ready(false);
        }
        self.advance(context);
    }

    fn poll(&mut self, _: &mut Context) -> bool {
        if self.online().is_host()
            && let Some(modes) = self.finding_modes.answer(std::time::Duration::ZERO)
        {
            self.modes = modes;
        }
        false
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let Some(mut online) = self.online.take() else { return };
        self.bout.iter_mut().zip(online.current()).for_each(|(bout, current)| bout.keep(current));
        online.close();
    }
}
