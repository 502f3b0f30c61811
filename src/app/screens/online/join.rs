//! Hosting a game, or finding one. Nothing touches the network before this screen opens.

use super::{LobbyScreen, sentence};
use crate::app::input::{Event, Intent, Key};
use crate::app::ui::entry::{self, Entry, Outcome};
use crate::app::ui::legend::{self, Legend, Press};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::shortcuts::Commands;
use crate::app::ui::{Clipping, Context, Go, Screen};
use crate::net::{Code, Hosting, Nearby, NearbyGame, Network, Online, Person};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, Style, Surface};
use crate::script::{Setup, random_seed};
use crate::store::Settings;

const ROWS: i32 = 12;
const PANEL: Rect = Rect::new(150, 28, 340, ROWS * ROW_HEIGHT + 34);
const NOTE: Rect = Rect::new(PANEL.x, PANEL.y + PANEL.height + 6, PANEL.width, 62);
const RELAY_ADVICE: &str = "Addresses with spaces between, or 'none'. Leave it empty for the public ones.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Host,
    Join,
    Paste,
    People,
    Open,
    Relays,
    LocalNetwork,
    /// Its place among the games on the local network.
    Nearby(usize),
}

pub struct JoinScreen {
    menu: Menu<Row>,
    /// With the row that it is for.
    entry: Option<(Row, Entry)>,
    /// How many will play at this keyboard.
    people: usize,
    /// Anyone on the local network may join without the code.
    open: bool,
    /// The settings allow neither relays nor the local network.
    is_cut_off: bool,
    nearby: Option<Nearby>,
    games: Vec<NearbyGame>,
    paste: Commands,
}

/// The first `count` people at this keyboard.
pub fn people(count: usize, settings: &Settings) -> Vec<Person> {
    let person = |name: &String| Person { name: name.clone(), handling: settings.handling, ..Person::default() };
    settings.names.iter().take(count).map(person).collect()
}

fn look_nearby(context: &Context) -> Option<Nearby> {
    if !context.settings.local_network {
        return None;
    }
    Nearby::start(None).map_err(|why| context.notify(sentence(&why))).ok()
}

impl JoinScreen {
    pub fn new(context: &Context) -> JoinScreen {
        let nearby = look_nearby(context);
        let menu = Menu::new(PANEL.inset(8, 0).row(24, ROWS * ROW_HEIGHT), Vec::new());
        JoinScreen {
            menu,
            entry: None,
            people: 1,
            open: false,
            is_cut_off: false,
            nearby,
            games: Vec::new(),
            paste: Commands::default(),
        }
    }

    fn join(&self, code: Code, context: &Context) -> Go {
        let settings = &context.settings;
        let online = Online::join(Network::of(settings), code, people(self.people, settings), &context.library);
        Go::to(LobbyScreen::new(online, None, context))
    }

    fn host(&self, context: &Context) -> Go {
        let (settings, hosting) = (&context.settings, Hosting { open: self.open, when_full: false });
        let mut online = Online::host(Network::of(settings), hosting, people(self.people, settings), &context.library);
        online.set_game(Setup::new("versus", random_seed()));
        Go::to(LobbyScreen::new(online, None, context))
    }

    fn act(&mut self, row: Row, context: &mut Context) -> Option<Go> {
        let code_entry =
            || Entry::new("The host's code", String::new(), "Case and spaces do not matter.".into(), false);
        match row {
            Row::Host => return Some(self.host(context)),
            Row::Nearby(place) if let Some(code) = self.games[place].code => return Some(self.join(code, context)),
            Row::Join | Row::Nearby(_) => self.entry = Some((Row::Join, code_entry())),
            Row::Paste => context.clipping = Some(Clipping::Paste),
            Row::People => self.people = 3 - self.people,
            Row::Open => self.open ^= true,
            Row::LocalNetwork => {
                context.settings.local_network ^= true;
                self.nearby = look_nearby(context);
            }
            Row::Relays => {
                self.entry =
                    Some((row, Entry::new("Relays", context.settings.relays.clone(), RELAY_ADVICE.into(), false)));
            }
        }
        None
    }

    fn advice(&self) -> &'static str {
        match self.menu.selected().map_or(Row::Host, |item| item.choice) {
            Row::Host | Row::Join | Row::Paste if self.is_cut_off => {
                "Relays and the local network are both off, so a code alone cannot find a game. Turn one of them on below."
            }
            Row::LocalNetwork => "Whether your game is announced on your own network, and others are looked for there.",
            Row::Host => "You get a short code. Send it to up to three friends, and to anyone who wants to watch.",
            Row::Join => "Type the code that the host has sent you.",
            Row::Paste => "Joins by the code that you have copied.",
            Row::People => "Two can play at one keyboard, or with pads. Their names are in Settings.",
            Row::Open => "Whether those on your own network can join your game from their list, with no code.",
            Row::Relays => {
                "A relay puts players in touch, and cannot read their game. The public ones are run by the makers of iroh."
            }
            Row::Nearby(_) => "A game on your own network.",
        }
    }
}

impl Screen for JoinScreen {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if self.paste.letter(event).is_some() {
            context.clipping = Some(Clipping::Paste);
            return None;
        }
        let Some((row, entry)) = &mut self.entry else {
            if event.intent() == Some(Intent::Back) {
                return Some(Go::Back);
            }
            let (&row, _) = self.menu.act(event)?;
            return self.act(row, context);
        };
        match (*row, entry.handle(event)?) {
            (Row::Relays, Outcome::Done(text)) => context.settings.relays = text.trim().into(),
            (_, Outcome::Done(text)) => return self.paste(&text, context),
            (_, Outcome::Cancelled) => {}
        }
        self.entry = None;
        None
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Go> {
        match (text.parse::<Code>(), &mut self.entry) {
            (_, Some((Row::Relays, entry))) => {
                text.chars().take(4096).for_each(|letter| _ = entry.handle(Event::Type(letter)))
            }
            (Ok(code), _) => {
                self.entry = None;
                return Some(self.join(code, context));
            }
            (Err(why), Some((_, entry))) => entry.complaint = Some(sentence(&why.to_string())),
            (Err(why), None) => context.notices.flash(&sentence(&why.to_string()), ""),
        }
        None
    }

    fn adopt(&mut self, context: &Context) {
        self.paste = Commands::among(&["V"], context);
        self.is_cut_off = !context.settings.has_relays() && !context.settings.local_network;
        let relays = Some(context.settings.relays.clone()).filter(|relays| !relays.is_empty());
        let mut items = vec![
            Item::new("Host a game", Row::Host),
            Item::new("Join by code", Row::Join),
            Item::new("Paste a code", Row::Paste),
            Item::with_value("Players here", self.people, Row::People),
            Item::with_value("Local guests", if self.open { "Need no code" } else { "Need the code" }, Row::Open),
            Item { note: relays.or(Some("Public".into())), ..Item::new("Relays", Row::Relays) },
            Item::with_value(
                "Local network",
                if context.settings.local_network { "On" } else { "Off" },
                Row::LocalNetwork,
            ),
        ];
        let heading = || Item { heading: true, ..Item::new("On your network", Row::Nearby(0)) };
        items.extend((!self.games.is_empty()).then(heading));
        let game = |(place, game): (usize, &NearbyGame)| Item {
            note: Some(game.title.clone()),
            ..Item::new(&game.host, Row::Nearby(place))
        };
        items.extend(self.games.iter().enumerate().map(game));
        self.menu.replace(items);
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        widgets::titled_panel(surface, PANEL, "Online");
        self.menu.draw(surface);
        if self.nearby.is_some() && self.games.is_empty() {
            let words = "Games on your own network will appear here.";
            surface.label(words, PANEL.row(PANEL.height - 64, 12), Style::new(Color::MUTED).centered());
        }
        let inside = widgets::panel(surface, NOTE).inset(2, 1);
        surface.paragraph(self.advice(), inside, Style::new(Color::CREAM));
        self.entry.iter().for_each(|(_, entry)| entry.draw(surface));
    }

    fn legend(&self) -> Legend {
        let mut legend = if self.entry.is_some() { entry::legend() } else { legend::menu(Some("Back")) };
        legend.push((Press("Ctrl+V", None), "Paste"));
        legend
    }

    fn claims(&self, key: Key) -> bool {
        self.entry.is_some() || self.paste.claims(key)
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let games = self.nearby.as_mut().map(Nearby::games).unwrap_or_default();
        let changed = std::mem::replace(&mut self.games, games) != self.games;
        if changed {
            self.adopt(context);
        }
        changed
    }
}
