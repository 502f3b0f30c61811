//! The rows of the lobby's menu: what each shows, says and does.

use super::{LobbyOverlay, LobbyScreen};
use crate::app::screens::online::host_menu::HostList;
use crate::app::screens::online::join;
use crate::app::screens::online::options::{hosts_value, place_option};
use crate::app::screens::online::sentences::{awaited_players, rematch_requests, sentence};
use crate::app::ui::menu::{Item, MenuAction, cycle};
use crate::app::ui::route::ChosenGame;
use crate::app::ui::values::stepped;
use crate::app::ui::{Context, Response, ReturnTo, Route};
use crate::mods::short_name;
use crate::net::{Reach, installable};
use crate::script::{OptionSpec, OptionValue, Player, Setting, Setup, random_seed};
use crate::store::ModeChoices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LobbyRow {
    Agree,
    Ready,
    /// A person at this machine, and a place among the mode's options.
    Option(usize, usize),
    Mode,
    Place,
    Options,
    Watch,
    Copy,
    Greet,
    Replay,
    Guests,
    Files,
    /// One of the modes that were received.
    Install(usize),
    Leave,
}

/// A game as the setup screen takes it.
fn chosen_of(setup: &Setup) -> ModeChoices {
    let option = |setting: &Setting| match setting.seat {
        Some(seat) => (format!("{}.{}", seat + 1, setting.key), setting.value.to_string()),
        None => (setting.key.clone(), setting.value.to_string()),
    };
    ModeChoices {
        with: setup.with.clone(),
        players: setup.players.iter().map(Player::request).collect(),
        options: setup.settings.iter().map(option).collect(),
        kick: setup.kick.clone(),
        seed: None,
    }
}

impl LobbyScreen {
    /// A person's own choice, or else the host's.
    fn value(&self, person: usize, spec: &OptionSpec) -> OptionValue {
        let own = self.online.people()[person].options.iter().find(|(name, _)| *name == spec.name);
        let own = own.and_then(|(_, text)| spec.accept(&OptionValue::Text(text.clone())).ok());
        own.unwrap_or_else(|| hosts_value(spec, &self.online))
    }

    pub(super) fn items(&self) -> Vec<Item<LobbyRow>> {
        let online = &self.online;
        let Some((lobby, me)) = online.lobby().zip(online.me()) else {
            return vec![Item::new("Leave", LobbyRow::Leave)];
        };
        let mut items = Vec::new();
        if online.must_agree() {
            items.push(Item::new("Receive the host's mode", LobbyRow::Agree));
        }
        if let Some((mode, _)) = online.mode() {
            let ready = if me.ready {
                "Not ready after all"
            } else if lobby.matches > 0 {
                "Ready for a rematch"
            } else {
                "Ready"
            };
            if lobby.is_seated(me.id) || online.is_host() {
                items.push(Item::new(ready, LobbyRow::Ready));
            }
            for person in 0..online.people().len() {
                let whose = if online.people().len() > 1 { format!(" {}", person + 1) } else { String::new() };
                for option in mode.options_in_order() {
                    let spec = &mode.options[option];
                    if spec.per_player {
                        let value = spec.shown(&self.value(person, spec));
                        items.push(Item::with_value(
                            format!("{}{whose}", spec.label),
                            value,
                            LobbyRow::Option(person, option),
                        ));
                    }
                }
            }
        }
        if online.is_host() {
            items.push(
                Item::with_value("Mode", online.offer().map_or("", |offer| &offer.title), LobbyRow::Mode).may_shorten(),
            );
            if let Some((spec, value)) = place_option(online) {
                items.push(Item::with_value(&spec.label, spec.shown(&value), LobbyRow::Place));
            }
            items.push(Item::new("Options, mixes and bots…", LobbyRow::Options));
        }
        items.push(Item::with_value("You", if online.people().is_empty() { "Watch" } else { "Play" }, LobbyRow::Watch));
        items.push(Item::new("Copy the code", LobbyRow::Copy));
        items.push(Item::new("Send a greeting…", LobbyRow::Greet));
        if online.current().is_some_and(|last| last.round().frame() > 0) {
            items.push(Item::new("Watch the last match", LobbyRow::Replay));
        }
        if online.is_host() {
            let state = if lobby.closed { "Closed" } else { "Open" };
            items.push(Item { note: Some(state.into()), ..Item::new("Guests…", LobbyRow::Guests) });
        }
        if !online.file_names().is_empty() {
            let note = if online.must_approve() { "Held back".into() } else { online.file_names().len().to_string() };
            items.push(Item {
                note: Some(note),
                flagged: online.must_approve(),
                ..Item::new("Files to send…", LobbyRow::Files)
            });
        }
        for (index, path) in online.received().iter().enumerate() {
            items.push(
                Item::new(format!("Install {}", short_name(&path.to_string_lossy())), LobbyRow::Install(index))
                    .may_shorten(),
            );
        }
        items.push(Item::new("Leave", LobbyRow::Leave));
        items
    }

    /// Says who can join by the code.
    fn invitation(&self) -> &'static str {
        let online = &self.online;
        match online.reach() {
            _ if online.lobby().is_some_and(|lobby| lobby.closed) => {
                "The lobby is closed: the code lets nobody new in."
            }
            Some(Reach::Relay) => "Send your friends the code. The match starts when everyone is ready.",
            Some(Reach::LocalNetwork) => "With no relay, the code works only for friends on your own network.",
            Some(Reach::AddressOnly) => {
                "With no relay and no local network, friends must add the address to pillbox join."
            }
            None => "Anyone who has the code can come in.",
        }
    }

    pub(super) fn note(&self) -> String {
        let online = &self.online;
        match self.menu.selected().map(|item| item.choice) {
            Some(LobbyRow::Agree) => {
                let size = online.offer().map_or(0, |offer| offer.bytes.div_ceil(1024));
                format!("The host's mode is {size} KiB. It cannot reach your files, and is installed only if you ask.")
            }
            Some(LobbyRow::Ready | LobbyRow::Files) if online.must_approve() => {
                "This game needs files of yours. No guest gets them until you have seen the list and sent them.".into()
            }
            Some(LobbyRow::Ready) if online.lobby().is_some_and(|lobby| lobby.members.len() < 2) => {
                self.invitation().into()
            }
            Some(LobbyRow::Ready) if online.me().is_some_and(|me| me.ready) => {
                awaited_players(online).unwrap_or("Waiting for more players.".into())
            }
            Some(LobbyRow::Ready)
                if online.current().is_some()
                    && let Some(requests) = rematch_requests(online) =>
            {
                requests
            }
            Some(LobbyRow::Ready) => "The match starts when everyone is ready. Open seats are left out.".into(),
            Some(LobbyRow::Greet) => "Everyone sees your greeting beside your name.".into(),
            Some(LobbyRow::Replay) => "Shows the replay, with the coach's advice. You stay in the lobby.".into(),
            Some(LobbyRow::Option(_, option)) => {
                online.mode().and_then(|it| it.0.options.get(option)).map_or(String::new(), |it| it.description.clone())
            }
            Some(LobbyRow::Mode) => "Any of your modes for several players. Guests who lack it are sent it.".into(),
            Some(LobbyRow::Place) => "Chooses the scenery and the music for everyone.".into(),
            Some(LobbyRow::Options) => {
                "Set the number of players, and give any seat to a bot. Friends take the other seats.".into()
            }
            Some(LobbyRow::Watch) => "Whoever has no seat watches.".into(),
            Some(LobbyRow::Copy) => self.invitation().into(),
            Some(LobbyRow::Guests) => "Remove a guest, or close the lobby to new ones.".into(),
            Some(LobbyRow::Files) => "Lists every file that guests are sent.".into(),
            Some(LobbyRow::Install(_)) => "Keeps it among your own modes.".into(),
            Some(LobbyRow::Leave) if online.is_host() => "That ends the lobby for everyone.".into(),
            Some(LobbyRow::Leave) | None => String::new(),
        }
    }

    pub(super) fn act(&mut self, row: LobbyRow, act: MenuAction, context: &Context) -> Option<Response> {
        let by = act.direction();
        match row {
            LobbyRow::Agree => self.online.agree(),
            LobbyRow::Ready if self.online.must_approve() => self.open_list(HostList::Files, context),
            LobbyRow::Files => self.open_list(HostList::Files, context),
            LobbyRow::Guests => self.open_list(HostList::Guests, context),
            LobbyRow::Greet => self.overlay = Some(LobbyOverlay::greetings(context.format)),
            LobbyRow::Replay => return Some(Response::Open(Route::watch(self.online.current()?.replay()?))),
            LobbyRow::Ready => {
                let ready = self.online.me()?.ready;
                self.online.set_ready(!ready);
            }
            LobbyRow::Option(person, option) => {
                let (mode, _) = self.online.mode()?;
                let spec = mode.options.get(option)?;
                let mut people = self.online.people().to_vec();
                let options = &mut people.get_mut(person)?.options;
                options.retain(|(name, _)| *name != spec.name);
                options.push((spec.name.clone(), stepped(&spec.kind, &self.value(person, spec), by).to_string()));
                self.online.set_people(people);
            }
            LobbyRow::Mode if !self.modes.is_empty() => {
                // A mode that was hosted by its path is in no list, and must stay within reach.
                if !self.request.is_empty() && !self.modes.contains(&self.request) {
                    self.modes.insert(0, self.request.clone());
                }
                self.request = cycle(&self.modes, &self.request, by);
                let setup = Setup::new(&self.request, random_seed());
                self.online.set_game(setup);
            }
            LobbyRow::Mode => {}
            LobbyRow::Place => {
                let (spec, value) = place_option(&self.online)?;
                let mut setup = self.online.setup()?.clone();
                setup.settings.retain(|setting| setting.key != spec.name);
                setup.settings.push(Setting {
                    seat: None,
                    key: spec.name.clone(),
                    value: stepped(&spec.kind, &value, by),
                });
                self.online.set_game(setup);
            }
            LobbyRow::Options => {
                let offered = self.online.setup()?;
                let return_to = ReturnTo::screen(|lobby: &mut LobbyScreen, game, _| {
                    lobby.offer(game);
                    None
                });
                return Some(Response::Open(Route::ChooseGame {
                    chosen: chosen_of(offered),
                    mode: offered.mode.clone(),
                    return_to,
                }));
            }
            LobbyRow::Watch => {
                let count = if self.online.people().is_empty() { self.people } else { 0 };
                self.online.set_people(join::people(count, &context.settings));
            }
            LobbyRow::Copy => {
                let notice = match self.online.reach() {
                    Some(Reach::AddressOnly) => "Copied. Friends need your address too.",
                    _ => "Copied. Paste it to your friends.",
                };
                return Some(Response::Copy { text: self.online.code()?.to_string(), notice });
            }
            LobbyRow::Install(index) => match installable(self.online.received().get(index)?) {
                Ok(path) => return Some(Response::Open(Route::File(path))),
                Err(why) => self.news.add(&sentence(&why)),
            },
            LobbyRow::Leave => return Some(Response::Back),
        }
        None
    }

    /// Takes the game that the setup screen has returned.
    pub(in crate::app::screens::online) fn offer(&mut self, ChosenGame { setup, has_own_seed }: ChosenGame) {
        let Some(offered) = self.online.setup() else { return };
        // The setup screen has no row for a stage, and shows no seed unless one is typed there.
        let seed = if has_own_seed { setup.seed } else { offered.seed };
        let stage = offered.stage;
        self.request.clone_from(&setup.mode);
        self.online.set_game(Setup { stage, seed, ..setup });
    }
}
