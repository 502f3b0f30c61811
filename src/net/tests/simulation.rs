//! A network and a clock that exist only in a test.
//!
//! Time moves only in [`Simulation::advance`], which also delivers whatever has become due. Delays and losses come from
//! one seeded stream, so a test runs the same way each time. The links follow the real ones in `transport/quic`: a lost
//! message is sent again and holds up those behind it, a lost datagram is gone, and a silent link closes after ten
//! seconds. There is no relay and no local network, so guests join by the host's address.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::damaged;
use crate::engine::{FRAMES_PER_SECOND, Random};
use crate::net::NetworkSettings;
use crate::net::clock::TimeSource;
use crate::net::code::{PeerKey, public_key, random_bytes};
use crate::net::transport::{
    Announcement, EndpointRole, LastHeard, PeerAddress, PeerLink, RelayState, Transport, TransportEvent,
};

const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
const DIAL_TIMEOUT: Duration = Duration::from_secs(10);
/// A game counts as running for this long after it has read its link.
const RUNNING_FOR: Duration = Duration::from_millis(500);
/// A link has no room while this many of its messages are unread.
const CROWDED: usize = 64;
const MAX_DATAGRAM_BYTES: usize = 1100;
const MAX_UNREAD_DATAGRAMS: usize = 64;

/// An index into the machines, in the order in which they were added.
pub type MachineId = usize;

/// The quality of the connection between a guest and its host.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// In milliseconds. Each direction varies by up to a fifth.
    pub round_trip: u64,
    /// In percent.
    pub loss: u64,
    /// The percentage of datagrams whose bytes are changed. A real link cannot do that, but a faulty peer can.
    pub damage: u64,
}

impl Line {
    pub fn new(round_trip: u64, loss: u64) -> Line {
        Line { round_trip, loss, damage: 0 }
    }
}

#[derive(Clone)]
pub struct Simulation(Arc<Mutex<World>>);

struct World {
    now: Duration,
    random: Random,
    /// The line that each new machine gets.
    line: Line,
    /// The CPU time that the clock reports for any frame.
    frame_cost: Duration,
    machines: Vec<SimulatedMachine>,
    /// The two ends of a link are neighbours, so the other end of `index` is `index ^ 1`. The end that dialled is first.
    ends: Vec<LinkEnd>,
    dials: Vec<Dial>,
}

/// What one machine has done on the network.
#[derive(Clone, Default)]
pub struct Traffic {
    pub key: PeerKey,
    /// Every address that the machine has dialled or probed.
    pub contacted: Vec<SocketAddr>,
    /// Every message and datagram that has reached the machine.
    pub received: Vec<Vec<u8>>,
    pub datagrams_sent: usize,
}

#[derive(Default)]
struct SimulatedMachine {
    line: Line,
    is_cut_off: bool,
    accepts_links: bool,
    message_limit: usize,
    events: VecDeque<Pending>,
    traffic: Traffic,
}

/// A [`TransportEvent`] that has yet to be taken. A link is given as the index of its end.
enum Pending {
    Event(TransportEvent),
    Linked(usize),
}

struct Dial {
    from: MachineId,
    address: PeerAddress,
    began: Duration,
}

#[derive(Default)]
struct LinkEnd {
    machine: MachineId,
    /// The messages on their way to this end, each with its time of arrival. `None` is the other end closing.
    incoming: VecDeque<(Duration, Option<Vec<u8>>)>,
    incoming_datagrams: Vec<(Duration, Vec<u8>)>,
    unread: VecDeque<Vec<u8>>,
    unread_datagrams: VecDeque<Vec<u8>>,
    is_closed: bool,
    peer_heard: Duration,
    peer_game_ran: Duration,
    own_game_ran: Duration,
}

pub fn address_of(machine: MachineId) -> SocketAddr {
    ([10, 77, 0, machine as u8 + 1], 4000).into()
}

impl Simulation {
    pub fn new(line: Line, seed: u32) -> Simulation {
        Simulation(Arc::new(Mutex::new(World {
            now: Duration::ZERO,
            random: Random::new(seed, 0),
            line,
            frame_cost: Duration::from_micros(50),
            machines: Vec::new(),
            ends: Vec::new(),
            dials: Vec::new(),
        })))
    }

    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add_machine(&self) -> (MachineId, Box<dyn Transport>) {
        let mut world = self.world();
        let machine = world.machines.len();
        let line = world.line;
        world.machines.push(SimulatedMachine { line, ..SimulatedMachine::default() });
        (machine, Box::new(SimulatedTransport { simulation: self.clone(), machine }))
    }

    pub fn set_line(&self, guest: MachineId, line: Line) {
        self.world().machines[guest].line = line;
    }

    /// Nothing reaches a machine that is cut off, and nothing leaves it.
    pub fn set_cut_off(&self, machine: MachineId, is_cut_off: bool) {
        self.world().machines[machine].is_cut_off = is_cut_off;
    }

    pub fn set_frame_cost(&self, cost: Duration) {
        self.world().frame_cost = cost;
    }

    pub fn traffic(&self, machine: MachineId) -> Traffic {
        self.world().machines[machine].traffic.clone()
    }

    /// Lets one frame's time pass.
    pub fn advance(&self) {
        let mut world = self.world();
        world.now += Duration::from_secs(1) / FRAMES_PER_SECOND;
        for dial in std::mem::take(&mut world.dials) {
            world.continue_dial(dial);
        }
        for end in 0..world.ends.len() {
            world.deliver(end);
        }
    }
}

impl TimeSource for Simulation {
    fn now(&self) -> Duration {
        self.world().now
    }

    fn measure(&self, work: &mut dyn FnMut()) -> Duration {
        work();
        self.world().frame_cost
    }

    fn task_timeout(&self) -> Duration {
        Duration::MAX
    }
}

impl World {
    fn can_talk(&self, one: MachineId, other: MachineId) -> bool {
        !self.machines[one].is_cut_off && !self.machines[other].is_cut_off
    }

    /// The machine that answers `from` at this address.
    fn listener_at(&self, address: SocketAddr, from: MachineId) -> Option<MachineId> {
        let machine = (0..self.machines.len()).find(|&machine| address_of(machine) == address)?;
        (self.machines[machine].accepts_links && self.can_talk(from, machine)).then_some(machine)
    }

    fn line_of(&self, end: usize) -> Line {
        self.machines[self.ends[end & !1].machine].line
    }

    fn one_way_delay(&mut self, line: Line) -> Duration {
        Duration::from_millis(line.round_trip).mul_f64(0.4 + 0.2 * self.random.unit())
    }

    fn continue_dial(&mut self, dial: Dial) {
        let mut listeners = dial.address.direct.iter().filter_map(|&address| self.listener_at(address, dial.from));
        let host = listeners.find(|&host| self.machines[host].traffic.key == dial.address.key);
        let waited = self.now - dial.began;
        match host {
            Some(host) if waited >= Duration::from_millis(self.machines[dial.from].line.round_trip) => {
                for machine in [dial.from, host] {
                    self.machines[machine].events.push_back(Pending::Linked(self.ends.len()));
                    let now = self.now;
                    self.ends.push(LinkEnd {
                        machine,
                        peer_heard: now,
                        peer_game_ran: now,
                        own_game_ran: now,
                        ..LinkEnd::default()
                    });
                }
            }
            _ if waited > DIAL_TIMEOUT => {
                self.machines[dial.from].events.push_back(Pending::Event(TransportEvent::DialFailed(dial.address.key)));
            }
            _ => self.dials.push(dial),
        }
    }

    /// `None` closes the link.
    fn send(&mut self, from: usize, message: Option<Vec<u8>>) {
        if self.ends[from].is_closed {
            return;
        }
        let line = self.line_of(from);
        let mut due = self.now + self.one_way_delay(line);
        if self.random.below(100) < line.loss {
            due += Duration::from_millis(line.round_trip);
        }
        self.ends[from ^ 1].incoming.push_back((due, message));
    }

    fn deliver(&mut self, index: usize) {
        let now = self.now;
        let other = &self.ends[index ^ 1];
        let can_talk = self.can_talk(self.ends[index].machine, other.machine);
        let has_heartbeat = can_talk && !other.is_closed;
        let is_other_running = now - other.own_game_ran < RUNNING_FOR;
        let end = &mut self.ends[index];
        let machine = &mut self.machines[end.machine];
        end.is_closed |= now - end.peer_heard > IDLE_TIMEOUT;
        if end.is_closed || !can_talk {
            end.incoming_datagrams.clear();
            return;
        }
        if has_heartbeat {
            end.peer_heard = now;
            if is_other_running {
                end.peer_game_ran = now;
            }
        }
        for (_, datagram) in end.incoming_datagrams.extract_if(.., |(due, _)| *due <= now) {
            if end.unread_datagrams.len() < MAX_UNREAD_DATAGRAMS {
                machine.traffic.received.push(datagram.clone());
                end.unread_datagrams.push_back(datagram);
            }
        }
        while let Some((_, message)) = end.incoming.pop_front_if(|(due, _)| *due <= now) {
            match message {
                Some(message) if message.len() <= machine.message_limit => {
                    machine.traffic.received.push(message.clone());
                    end.unread.push_back(message);
                }
                _ => return self.close(index),
            }
        }
    }

    fn close(&mut self, end: usize) {
        self.send(end, None);
        self.ends[end].is_closed = true;
    }
}

struct SimulatedTransport {
    simulation: Simulation,
    machine: MachineId,
}

impl Transport for SimulatedTransport {
    fn open(&mut self, _: &NetworkSettings, role: EndpointRole, message_limit: usize) {
        let machine = &mut self.simulation.world().machines[self.machine];
        machine.message_limit = message_limit;
        machine.accepts_links = matches!(role, EndpointRole::Host { .. });
        machine.traffic.key = match role {
            EndpointRole::Guest => random_bytes().unwrap(),
            EndpointRole::Host { key, .. } => public_key(&key),
        };
        let addresses = vec![address_of(self.machine)];
        let opened = TransportEvent::Opened { addresses, port: None, relay: RelayState::NotWanted };
        machine.events.push_back(Pending::Event(opened));
    }

    fn next_event(&mut self) -> Option<TransportEvent> {
        let pending = self.simulation.world().machines[self.machine].events.pop_front()?;
        Some(match pending {
            Pending::Event(event) => event,
            Pending::Linked(end) => {
                TransportEvent::Linked(Box::new(SimulatedLink { simulation: self.simulation.clone(), end }))
            }
        })
    }

    fn dial(&mut self, address: PeerAddress) {
        let mut world = self.simulation.world();
        world.machines[self.machine].traffic.contacted.extend(&address.direct);
        let began = world.now;
        world.dials.push(Dial { from: self.machine, address, began });
    }

    fn probe(&mut self, address: SocketAddr) {
        let mut world = self.simulation.world();
        let key = world.listener_at(address, self.machine).map(|host| world.machines[host].traffic.key);
        let machine = &mut world.machines[self.machine];
        machine.traffic.contacted.push(address);
        machine.events.push_back(Pending::Event(TransportEvent::Probed(address, key)));
    }

    fn keep_relay(&mut self, _: String) {}

    fn announce(&mut self, _: Announcement) -> Result<(), String> {
        Err("a simulation has no local network".into())
    }

    fn find_nearby(&mut self, _: PeerKey) -> Vec<PeerAddress> {
        Vec::new()
    }

    fn stop_looking_nearby(&mut self) {}

    fn close(&mut self) {
        self.simulation.world().machines[self.machine].accepts_links = false;
    }

    fn wait_until_closed(&mut self) {}
}

struct SimulatedLink {
    simulation: Simulation,
    end: usize,
}

impl PeerLink for SimulatedLink {
    fn key(&self) -> PeerKey {
        let world = self.simulation.world();
        world.machines[world.ends[self.end ^ 1].machine].traffic.key
    }

    fn send(&self, message: Vec<u8>) {
        self.simulation.world().send(self.end, Some(message));
    }

    fn has_room(&self) -> bool {
        let other = &self.simulation.world().ends[self.end ^ 1];
        other.incoming.len() + other.unread.len() < CROWDED
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        let mut world = self.simulation.world();
        world.ends[self.end].own_game_ran = world.now;
        world.ends[self.end].unread.pop_front()
    }

    fn send_datagram(&self, mut datagram: Vec<u8>) {
        assert!((2..=MAX_DATAGRAM_BYTES).contains(&datagram.len()), "a datagram of {} bytes", datagram.len());
        let mut world = self.simulation.world();
        let sender = world.ends[self.end].machine;
        world.machines[sender].traffic.datagrams_sent += 1;
        let line = world.line_of(self.end);
        if world.ends[self.end].is_closed || world.random.below(100) < line.loss {
            return;
        }
        if world.random.below(100) < line.damage {
            datagram = damaged(&datagram, &mut world.random);
        }
        let due = world.now + world.one_way_delay(line);
        world.ends[self.end ^ 1].incoming_datagrams.push((due, datagram));
    }

    fn receive_datagram(&mut self) -> Option<Vec<u8>> {
        self.simulation.world().ends[self.end].unread_datagrams.pop_front()
    }

    fn is_closed(&self) -> bool {
        let end = &self.simulation.world().ends[self.end];
        end.is_closed && end.unread.is_empty()
    }

    fn round_trip(&self) -> Duration {
        Duration::from_millis(self.simulation.world().line_of(self.end).round_trip)
    }

    fn last_heard(&self) -> LastHeard {
        let world = self.simulation.world();
        let end = &world.ends[self.end];
        LastHeard { anything: world.now - end.peer_heard, game_running: world.now - end.peer_game_ran }
    }
}

impl Drop for SimulatedLink {
    fn drop(&mut self) {
        self.simulation.world().close(self.end);
    }
}
