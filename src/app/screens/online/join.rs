//! Hosting a game, or finding one. Nothing touches the network before this screen opens.

use super::LobbyScreen;
use super::sentences::sentence;
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::legend::{self, PASTE};
use crate::app::ui::menu::{Item, Menu, cycle};
use crate::app::ui::overlays::TextPrompt;
use crate::app::ui::{Context, Response, ReturnTo, Route, Screen, ScreenState, Update};
use crate::mods::catalogue;
use crate::net::{Code, Environment, Hosting, Nearby, NearbyGame, NetworkSettings, Online, Participant};
use crate::render::{Argb, PictureFormat, Rect, Surface, TextStyle, widgets};
use crate::script::{Setup, random_seed};
use crate::store::Settings;

const RELAY_ADVICE: &str = "Addresses with spaces between, or 'none'. Leave it empty for the public ones.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum JoinRow {
    Host,
    Join,
    Paste,
    People,
    Open,
    Relays,
    LocalNetwork,
    /// An index into the games on the local network.
    Nearby(usize),
    /// Takes the place of an empty list of those games.
    NoneNearby,
}

pub struct JoinScreen {
    menu: Menu<JoinRow>,
    /// How many will play at this keyboard.
    people: usize,
    /// Anyone on the local network may join without the code.
    open: bool,
    nearby: Option<Nearby>,
    games: Vec<NearbyGame>,
    /// Makes the clock and the network for a lobby.
    environment: Box<dyn Fn(&Settings) -> Environment>,
}

/// The first `count` people at this keyboard.
pub fn people(count: usize, settings: &Settings) -> Vec<Participant> {
    let person =
        |name: &String| Participant { name: name.clone(), handling: settings.handling, ..Participant::default() };
    settings.names.iter().take(count).map(person).collect()
}

/// Returns the areas of the list and of the selected row's description.
fn panels(format: PictureFormat) -> [Rect; 2] {
    format.main_and_side(300, 220, 84)
}

fn look_nearby(context: &Context) -> Option<Nearby> {
    if !context.settings.local_network {
        return None;
    }
    Nearby::start(None).map_err(|why| context.notify(sentence(&why))).ok()
}

fn parse_code(text: &str) -> Result<Code, String> {
    text.parse::<Code>().map_err(|why| sentence(&why.to_string()))
}

fn ask_code() -> Response {
    let entry = TextEntry::text("The host's code", String::new(), "Case and spaces do not matter.".into());
    let join = ReturnTo::screen(|screen: &mut JoinScreen, code, context| Some(screen.join(code, context)));
    let mut prompt = TextPrompt::new(entry, parse_code, join);
    prompt.offers_paste = true;
    prompt.submits_paste = true;
    prompt.open()
}

fn ask_relays(settings: &Settings) -> Response {
    let entry = TextEntry::text("Relays", settings.relays.clone(), RELAY_ADVICE.into());
    let set_relays = ReturnTo::any_screen(|relays, context| {
        context.settings.relays = relays;
        None
    });
    let mut prompt = TextPrompt::new(entry, |text| Ok(text.trim().to_owned()), set_relays);
    prompt.offers_paste = true;
    prompt.open()
}

impl JoinScreen {
    pub fn new(context: &Context) -> JoinScreen {
        JoinScreen::with_environment(|settings| Environment::real(NetworkSettings::of(settings)), context)
    }

    pub fn with_environment(environment: impl Fn(&Settings) -> Environment + 'static, context: &Context) -> JoinScreen {
        let mut screen = JoinScreen {
            menu: Menu::new(Rect::default(), Vec::new()).with_descriptions(),
            people: 1,
            open: false,
            nearby: look_nearby(context),
            games: Vec::new(),
            environment: Box::new(environment),
        };
        screen.rebuild_menu(context);
        screen
    }

    #[cfg(test)]
    pub fn show_games(&mut self, games: Vec<NearbyGame>) {
        self.games = games;
    }

    fn rebuild_menu(&mut self, context: &Context) {
        let [list, _] = panels(context.format);
        self.menu.place(widgets::menu_area(list), context.format);
        let relays = if context.settings.relays.is_empty() { "Public" } else { &context.settings.relays };
        let mut items = vec![
            Item::new("Host a game", JoinRow::Host),
            Item::new("Join by code", JoinRow::Join),
            Item::new("Paste a code", JoinRow::Paste),
            Item::with_value("Players here", self.people, JoinRow::People),
            Item::with_value("Local guests", if self.open { "No code" } else { "Need code" }, JoinRow::Open),
            Item { note: Some(relays.into()), ..Item::new("Relays", JoinRow::Relays).may_shorten() },
            Item::with_value(
                "Local network",
                if context.settings.local_network { "On" } else { "Off" },
                JoinRow::LocalNetwork,
            ),
        ];
        if self.nearby.is_some() || !self.games.is_empty() {
            items.push(Item { heading: true, ..Item::new("On your network", JoinRow::Nearby(0)) });
            if self.games.is_empty() {
                items.push(Item { disabled: true, ..Item::new("No games yet", JoinRow::NoneNearby) });
            }
        }
        let game = |(place, game): (usize, &NearbyGame)| Item {
            note: Some(game.title.clone()),
            ..Item::new(&game.host, JoinRow::Nearby(place)).may_shorten()
        };
        items.extend(self.games.iter().enumerate().map(game));
        self.menu.replace(items);
    }

    fn join(&self, code: Code, context: &Context) -> Response {
        let settings = &context.settings;
        let online = Online::join((self.environment)(settings), code, people(self.people, settings), &context.library);
        Response::Open(Route::screen(LobbyScreen::new(online, None, context)))
    }

    fn host(&self, context: &Context) -> Response {
        let settings = &context.settings;
        let hosting = Hosting { open: self.open, when_full: false };
        let mut online =
            Online::host((self.environment)(settings), hosting, people(self.people, settings), &context.library);
        online.set_game(Setup::new(&catalogue().multiplayer_mode, random_seed()));
        Response::Open(Route::screen(LobbyScreen::new(online, None, context)))
    }

    fn act(&mut self, row: JoinRow, by: i32, context: &mut Context) -> Option<Response> {
        match row {
            JoinRow::Host => return Some(self.host(context)),
            JoinRow::Nearby(place) if let Some(code) = self.games[place].code => return Some(self.join(code, context)),
            JoinRow::Join | JoinRow::Nearby(_) => return Some(ask_code()),
            JoinRow::Paste => return Some(Response::Paste),
            JoinRow::Relays => return Some(ask_relays(&context.settings)),
            JoinRow::People => self.people = cycle(&[0, 1, 2], &self.people, by),
            JoinRow::Open => self.open ^= true,
            JoinRow::NoneNearby => {}
            JoinRow::LocalNetwork => {
                context.settings.local_network ^= true;
                self.nearby = look_nearby(context);
            }
        }
        self.rebuild_menu(context);
        None
    }

    fn advice(&self, settings: &Settings) -> &'static str {
        match self.menu.selected().map_or(JoinRow::Host, |item| item.choice) {
            JoinRow::Host | JoinRow::Join | JoinRow::Paste if !settings.has_relays() && !settings.local_network => {
                "Relays and the local network are both off, so a code alone cannot find a game. Turn one of them on below."
            }
            JoinRow::LocalNetwork => {
                "Whether your game is announced on your own network, and others are looked for there."
            }
            JoinRow::Host => "You get a short code. Send it to up to three friends, and to anyone who wants to watch.",
            JoinRow::Join => "Type the code that the host has sent you.",
            JoinRow::Paste => "Joins by the code that you have copied.",
            JoinRow::People => {
                "One or two can play on this machine. Their names are in Settings. With 0 you only watch."
            }
            JoinRow::Open => "Whether those on your own network can join your game from their list, with no code.",
            JoinRow::Relays => {
                "A relay is a server that connects players. It cannot read their game. Most players can leave this as it is."
            }
            JoinRow::Nearby(_) => "A game on your own network.",
            JoinRow::NoneNearby => "Games on your own network will appear here.",
        }
    }
}

impl Screen for JoinScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let (&row, action) = self.menu.act(event)?;
        self.act(row, action.direction(), context)
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll => {
                let games = self.nearby.as_mut().map(Nearby::games).unwrap_or_default();
                if games != self.games {
                    self.games = games;
                    self.rebuild_menu(context);
                    return Some(Response::Redraw);
                }
            }
            Update::Pasted(text) => match parse_code(text) {
                Ok(code) => return Some(self.join(code, context)),
                Err(why) => context.notices.flash(&why, ""),
            },
            Update::SettingsChanged | Update::Resized => self.rebuild_menu(context),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        let [list, note] = panels(surface.format());
        widgets::titled_panel(surface, list, "Online");
        self.menu.draw(surface);
        let inside = widgets::panel(surface, note);
        surface.paragraph(self.advice(&context.settings), inside, TextStyle::new(Argb::CREAM));
    }

    fn state(&self) -> ScreenState<'_> {
        let mut legend = legend::menu(Some("Back"));
        legend.push((PASTE, "Paste"));
        ScreenState { takes_paste: true, ..ScreenState::menu(legend) }
    }
}
