//! The log of a round's events, for scenarios to assert on.

use std::collections::VecDeque;

use mlua::{IntoLua, Lua, Table, Value};

use crate::engine::{Event, Status};
use crate::lua::{Lease, Sandbox};
use crate::round::Round;
use crate::script::{MAX_SEATS, ModeInfo, args, capsule, records};

pub const TYPES: &[&str] = &[
    "setup",
    "capsule",
    "shift",
    "turn",
    "hard_drop",
    "lock",
    "match",
    "pop",
    "fall",
    "settle",
    "clear",
    "top_out",
    "attack",
    "garbage",
    "score",
    "action",
    "click",
    "cursor",
    "ask",
    "answer",
    "twist",
    "swap",
    "sound",
    "end",
];

/// The oldest events are dropped beyond this.
const MAX_EVENTS: usize = 100_000;
/// The log counts towards the scenario's memory limit, in steps of this many events.
const EVENTS_PER_LEASE: usize = 1000;
const EVENT_BYTES: usize = 200;

#[derive(Default)]
pub struct EventLog {
    /// Seat, frame and event.
    entries: VecDeque<(usize, u32, Event)>,
    /// The round's frame when events were last collected.
    frame: u32,
    /// How many of that frame's events have been collected from each seat. An edit can add more.
    collected: [usize; MAX_SEATS],
    memory_leases: Vec<Lease>,
}

impl EventLog {
    pub fn collect_new_events(&mut self, lua: &Lua, round: &Round) -> mlua::Result<()> {
        if self.frame != round.frame() {
            self.frame = round.frame();
            self.collected = [0; MAX_SEATS];
        }
        for seat in 0..round.seats() {
            let game = round.game(seat);
            for event in game.events.iter().skip(self.collected[seat]) {
                if self.entries.len() == MAX_EVENTS {
                    self.entries.pop_front();
                }
                self.entries.push_back((seat, round.frame(), event.clone()));
            }
            self.collected[seat] = game.events.len();
        }
        if self.entries.len() > self.memory_leases.len() * EVENTS_PER_LEASE + EVENTS_PER_LEASE {
            self.memory_leases.push(Sandbox::lease(lua, EVENTS_PER_LEASE * EVENT_BYTES)?);
        }
        Ok(())
    }

    /// Returns a seat's events of the type `wanted`, or all of them if that is nil.
    pub fn list(&mut self, lua: &Lua, round: &Round, seat: usize, wanted: &Value) -> mlua::Result<Value> {
        self.collect_new_events(lua, round)?;
        Sandbox::charge(lua, self.entries.len() as u64)?;
        let wanted = args::optional(wanted, |wanted| args::name_among(wanted, "event type", TYPES))?;
        let chosen = self
            .entries
            .iter()
            .filter(|(event_seat, _, event)| *event_seat == seat && wanted.is_none_or(|name| name == event.name()));
        records::list(lua, chosen, |(_, frame, event)| {
            Sandbox::charge(lua, 40)?;
            let table = details(lua, event, round.mode())?;
            table.raw_set("type", event.name())?;
            table.raw_set("frame", *frame)?;
            Ok(table)
        })
    }
}

fn details(lua: &Lua, event: &Event, mode: &ModeInfo) -> mlua::Result<Table> {
    fn single_field(lua: &Lua, field: &str, value: impl IntoLua) -> mlua::Result<Table> {
        lua.create_table_from([(field, value)])
    }
    match event {
        Event::Capsule(capsule) | Event::Lock(capsule) => capsule::to_table(lua, capsule),
        Event::Turn(turn) => records::turn(lua, turn),
        Event::HardDrop { rows, .. } => single_field(lua, "rows", *rows),
        Event::Match(wave) => {
            Sandbox::charge(lua, records::wave_cost(wave))?;
            records::wave(lua, wave)
        }
        Event::Pop(cells) => single_field(lua, "count", cells.len()),
        Event::Settle(outcome) => records::outcome(lua, outcome),
        Event::Attack(count) | Event::Garbage(count) => single_field(lua, "count", *count),
        Event::Score(points) => single_field(lua, "points", *points),
        Event::Action(index) => single_field(lua, "name", mode.actions.get(*index).map(|action| action.name.as_str())),
        &Event::Click(x, y) | &Event::Twist { x, y, .. } | &Event::Swap((x, y), _) => records::position(lua, (x, y)),
        Event::Answer(index) => single_field(lua, "choice", index + 1),
        Event::Sound(name) => single_field(lua, "name", name.as_str()),
        Event::End(status) => single_field(lua, "status", Status::name(*status)),
        Event::Setup | Event::Shift | Event::Fall | Event::Clear | Event::TopOut | Event::CursorMove | Event::Ask => {
            lua.create_table()
        }
    }
}
