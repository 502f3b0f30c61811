//! No machine here uses a public relay. Each keeps to loopback, or lives in a network namespace of its own.

mod codes;
mod faults;
mod lobbies;
mod matches;
mod messages;
#[cfg(target_os = "linux")]
mod nearby;
#[path = "mod_files.rs"]
mod parcels;
#[cfg(feature = "all-tests")]
mod relayed;
mod seats;
mod trust;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::{Hosting, Match, Network, Online, Person};
use crate::engine::{Buttons, Input};
use crate::mods::Library;
use crate::replay::{Replay, ReplayCursor};
use crate::round::Printing;
use crate::script::{Player, Setup};

fn loopback() -> Network {
    Network { bind: Some(([127, 0, 0, 1], 0).into()), ..Network::new(Vec::new(), false) }
}

fn person(name: &str) -> Person {
    Person { name: name.into(), ..Person::default() }
}

fn bot(request: &str) -> Person {
    Person { bot: Some(request.into()), ..Person::default() }
}

fn game(mode: &str, seats: usize, settings: &[&str]) -> Setup {
    let settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    Setup { players: vec![Player::Human; seats], settings, ..Setup::new(mode, 7) }
}

fn write(folder: &Path, file: &str, text: &str) -> String {
    let path = folder.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path.to_string_lossy().into()
}

/// Only a hang takes this long.
fn until(mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < Duration::from_secs(180), "it never happened");
        std::thread::sleep(Duration::from_millis(3));
    }
}

/// A host, which is first, and its guests.
struct Party {
    machines: Vec<Online>,
    network: Network,
    /// What every person holds down.
    buttons: Buttons,
}

impl Party {
    fn on(network: Network, setup: Setup, people: Vec<Person>) -> Party {
        let mut host = Online::host(network.clone(), Hosting::default(), people, &Library::default());
        host.set_game(setup);
        let mut party = Party { machines: vec![host], network, buttons: Buttons::NONE };
        party.until(|all| all[0].code().is_some() && !all[0].is_preparing());
        party.machines[0].approve_files();
        party
    }

    fn new(setup: Setup, people: Vec<Person>) -> Party {
        Party::on(loopback(), setup, people)
    }

    fn join(&mut self, people: Vec<Person>) -> &mut Online {
        self.join_from(&Library::default(), people)
    }

    /// The library's folder keeps the guest's ticket.
    fn join_from(&mut self, library: &Library, people: Vec<Person>) -> &mut Online {
        let network = Network { address: self.machines[0].addresses().first().copied(), ..self.network.clone() };
        self.machines.push(Online::join(network, self.machines[0].code().unwrap(), people, library));
        self.until(|all| all.last().is_some_and(|last| last.me().is_some() || last.fault().is_some()));
        self.machines.last_mut().unwrap()
    }

    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&mut [Online]) -> bool) {
        until(|| {
            self.machines.iter_mut().for_each(|machine| drop(machine.tick(|_| [Input::from(self.buttons); 4])));
            done(&mut self.machines)
        });
    }

    /// Until everyone has a new match.
    fn start(&mut self) {
        let before = self.machines[0].current().map(Match::number);
        self.until(|all| {
            for machine in all.iter_mut() {
                assert_eq!(machine.fault(), None);
                machine.agree();
                machine.set_ready(true);
            }
            all.iter().all(|machine| machine.current().is_some_and(|current| Some(current.number()) != before))
        });
    }

    fn play_to(&mut self, frame: u32) {
        self.until(|all| all.iter().all(|machine| machine.current().is_some_and(|it| it.round().frame() >= frame)));
    }

    fn play_out(&mut self) {
        self.until(|all| all.iter().all(|machine| machine.current().and_then(Match::ending).is_some()));
    }

    /// The game that everyone has recorded, and that verifies.
    fn replay(&self) -> Replay {
        let replays = Vec::from_iter(self.machines.iter().map(|it| Replay::of(it.current().unwrap().round()).unwrap()));
        let replay = &replays[0];
        assert!(
            replays.iter().all(|other| other == replay),
            "{:?}",
            Vec::from_iter(replays.iter().map(|it| &it.summary))
        );
        ReplayCursor::default().run_to(u32::MAX, replay, &mut replay.start(Printing::On).unwrap()).unwrap();
        replay.clone()
    }
}
