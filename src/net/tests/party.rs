//! A host and its guests, all updated from the test's own thread.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::simulation::{Line, MachineId, Simulation};
use crate::engine::{Buttons, FRAMES_PER_SECOND, Game, Input};
use crate::mods::Library;
use crate::net::clock::{SystemClock, TimeSource};
use crate::net::transport::{QuicTransport, Transport};
use crate::net::{
    Code, Environment, Hosting, NetworkSettings, Online, OnlineError, OnlineEvent, OnlineMatch, Participant,
};
use crate::replay::{Replay, ReplayCursor};
use crate::round::Printing;
use crate::script::{MAX_SEATS, Setup};

/// Only a hang takes this long, in real or in simulated time.
const HANG: Duration = Duration::from_secs(300);

/// An [`Online`], and the events that it has returned.
pub struct Machine {
    online: Online,
    /// The machine's id in the simulation. It is 0 on a real network.
    pub id: MachineId,
    /// All events but the views.
    pub events: Vec<OnlineEvent>,
    /// The views of the latest tick.
    pub views: Vec<Vec<Game>>,
    /// A frozen machine is not updated, but its links still answer.
    pub is_frozen: bool,
}

impl Deref for Machine {
    type Target = Online;

    fn deref(&self) -> &Online {
        &self.online
    }
}

impl DerefMut for Machine {
    fn deref_mut(&mut self) -> &mut Online {
        &mut self.online
    }
}

impl Machine {
    fn update(&mut self, buttons: Buttons) {
        self.views.clear();
        for event in self.online.update(&mut |_| [Input::from(buttons); MAX_SEATS]) {
            match event {
                OnlineEvent::View(games) => self.views.push(games),
                other => self.events.push(other),
            }
        }
    }

    #[track_caller]
    pub fn last_match(&self) -> &OnlineMatch {
        self.current().expect("the machine has a match")
    }

    pub fn error(&self) -> Option<&OnlineError> {
        if let Some(OnlineEvent::Disconnected(error)) = self.events.last() { Some(error) } else { None }
    }

    pub fn error_message(&self) -> Option<String> {
        self.error().map(ToString::to_string)
    }

    /// The text of each event that has some for the player.
    pub fn notices(&self) -> Vec<&str> {
        let mut notices = Vec::new();
        for event in &self.events {
            if let OnlineEvent::Notice(text) | OnlineEvent::Waiting(text) | OnlineEvent::GameRefused(text) = event {
                notices.push(text.as_str());
            }
        }
        notices
    }

    pub fn has_waited_for(&self, name: &str) -> bool {
        self.notices().iter().any(|notice| notice.starts_with(&format!("Waiting for {name}:")))
    }

    pub fn matches_started(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, OnlineEvent::MatchStarted)).count()
    }
}

pub struct Party {
    /// The host is first.
    pub machines: Vec<Machine>,
    /// The settings of the next machine to be added.
    pub settings: NetworkSettings,
    /// What every person holds down.
    pub buttons: Buttons,
    /// `None` on a real network.
    simulation: Option<Simulation>,
}

impl Party {
    /// A simulated network with no machine yet.
    pub fn simulated(line: Line, seed: u32) -> Party {
        Party { simulation: Some(Simulation::new(line, seed)), ..Party::real(NetworkSettings::default()) }
    }

    /// A real network with no machine yet.
    pub fn real(settings: NetworkSettings) -> Party {
        Party { machines: Vec::new(), settings, buttons: Buttons::NONE, simulation: None }
    }

    /// A host on a good simulated line.
    pub fn new(setup: Setup, people: Vec<Participant>) -> Party {
        Party::empty().with_host(setup, people)
    }

    pub fn with_host(mut self, setup: Setup, people: Vec<Participant>) -> Party {
        self.add_host(Hosting::default(), setup, people).approve_files();
        self
    }

    #[track_caller]
    pub fn simulation(&self) -> &Simulation {
        self.simulation.as_ref().expect("the network is simulated")
    }

    pub fn new_transport(&self) -> (MachineId, Box<dyn Transport>) {
        match &self.simulation {
            Some(simulation) => simulation.add_machine(),
            None => (0, Box::<QuicTransport>::default()),
        }
    }

    /// Returns a maker of environments on the simulated network, for machines that a screen updates. They know the
    /// address of the party's host, if it has one.
    pub fn environments(&self) -> impl Fn() -> Environment + use<> {
        let simulation = self.simulation().clone();
        let address = self.machines.first().and_then(|host| host.addresses().first().copied());
        let network = NetworkSettings { address, ..self.settings.clone() };
        move || Environment {
            clock: Arc::new(simulation.clone()),
            transport: simulation.add_machine().1,
            network: network.clone(),
        }
    }

    /// A good simulated line with no machine yet.
    pub fn empty() -> Party {
        Party::simulated(Line::new(20, 0), 1)
    }

    fn add(&mut self, open: impl FnOnce(Environment) -> Online) -> &mut Machine {
        let (id, transport) = self.new_transport();
        let clock: Arc<dyn TimeSource> = match &self.simulation {
            Some(simulation) => Arc::new(simulation.clone()),
            None => Arc::new(SystemClock::start()),
        };
        let online = open(Environment { clock, transport, network: self.settings.clone() });
        self.machines.push(Machine { online, id, events: Vec::new(), views: Vec::new(), is_frozen: false });
        self.machines.last_mut().unwrap()
    }

    /// Returns once the game has been offered or refused.
    pub fn add_host(&mut self, hosting: Hosting, setup: Setup, people: Vec<Participant>) -> &mut Machine {
        self.add(|environment| Online::host(environment, hosting, people, &Library::default())).set_game(setup);
        self.until(|all| all.last().is_some_and(|host| host.code().is_some() && !host.is_loading_game()));
        self.machines.last_mut().unwrap()
    }

    /// Returns at once. The library's folder holds the guest's ticket.
    pub fn add_guest(&mut self, code: Code, library: &Library, people: Vec<Participant>) {
        self.add(|environment| Online::join(environment, code, people, library));
    }

    pub fn join(&mut self, people: Vec<Participant>) -> &mut Machine {
        self.join_from(&Library::default(), people)
    }

    /// Returns once the guest is in the lobby, or has failed to get in.
    pub fn join_from(&mut self, library: &Library, people: Vec<Participant>) -> &mut Machine {
        self.settings.address = self.machines[0].addresses().first().copied();
        self.add_guest(self.machines[0].code().unwrap(), library, people);
        self.until(|all| all.last().is_some_and(|last| last.me().is_some() || last.error().is_some()));
        self.machines.last_mut().unwrap()
    }

    pub fn set_cut_off(&self, index: usize, is_cut_off: bool) {
        self.simulation().set_cut_off(self.machines[index].id, is_cut_off);
    }

    /// Removes a machine, with no goodbye.
    pub fn kill(&mut self, index: usize) {
        self.set_cut_off(index, true);
        self.machines.remove(index);
    }

    pub fn tick(&mut self) {
        match &self.simulation {
            Some(simulation) => simulation.advance(),
            None => std::thread::sleep(Duration::from_millis(3)),
        }
        for machine in self.machines.iter_mut().filter(|machine| !machine.is_frozen) {
            machine.update(self.buttons);
        }
    }

    pub fn run_seconds(&mut self, seconds: u32) {
        for _ in 0..seconds * FRAMES_PER_SECOND {
            self.tick();
        }
    }

    /// Ticks at least once. Returns how many ticks it took.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut [Machine]) -> bool) -> u32 {
        let began = Instant::now();
        let mut ticks = 0;
        loop {
            self.tick();
            ticks += 1;
            if is_done(&mut self.machines) {
                return ticks;
            }
            let is_simulated = self.simulation.is_some();
            let waited =
                if is_simulated { Duration::from_secs(1) * ticks / FRAMES_PER_SECOND } else { began.elapsed() };
            let errors: Vec<_> = self.machines.iter().map(Machine::error).collect();
            assert!(waited < HANG, "it never happened; the machines' errors are {errors:?}");
        }
    }

    /// Makes everyone ready, and returns once everyone has a new match.
    #[track_caller]
    pub fn start(&mut self) {
        let before: Vec<_> = self.machines.iter().map(Machine::matches_started).collect();
        self.until(|all| {
            for machine in all.iter_mut() {
                assert_eq!(machine.error(), None);
                machine.agree();
                machine.set_ready(true);
            }
            all.iter().zip(&before).all(|(machine, &before)| machine.matches_started() > before)
        });
    }

    #[track_caller]
    pub fn play_to(&mut self, frame: u32) -> u32 {
        self.until(|all| all.iter().all(|machine| machine.current().is_some_and(|it| it.round().frame() >= frame)))
    }

    #[track_caller]
    pub fn play_out(&mut self) -> u32 {
        self.until(|all| all.iter().all(|machine| machine.current().and_then(OnlineMatch::ending).is_some()))
    }

    /// Checks that everyone has recorded the same game and that it verifies, and returns it.
    #[track_caller]
    pub fn replay(&self) -> Replay {
        let replays: Vec<_> =
            self.machines.iter().map(|machine| Replay::of(machine.last_match().round()).unwrap()).collect();
        let replay = &replays[0];
        let summaries: Vec<_> = replays.iter().map(|replay| &replay.summary).collect();
        assert!(replays.iter().all(|other| other == replay), "{summaries:?}");
        ReplayCursor::default().run_to(u32::MAX, replay, &mut replay.start(Printing::On).unwrap()).unwrap();
        replay.clone()
    }
}
