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
    "twist",
    "swap",
    "sound",
    "end",
];

/// Older events are forgotten.
const KEPT: usize = 100_000;
const EVENTS_A_LEASE: usize = 1000;
const EVENT_BYTES: usize = 200;

#[derive(Default)]
pub struct Log {
    /// Seat, frame and event.
    entries: VecDeque<(usize, u32, Event)>,
    /// The round's frame when last read, and how many events each seat had then.
    seen: (u32, [usize; MAX_SEATS]),
    memory: Vec<Lease>,
}

impl Log {
    pub fn catch_up(&mut self, lua: &Lua, round: &Round) -> mlua::Result<()> {
        if self.seen.0 != round.frame() {
            self.seen = (round.frame(), [0; MAX_SEATS]);
        }
        for seat in 0..round.seats() {
            let game = round.game(seat);
            for event in game.events.iter().skip(std::mem::replace(&mut self.seen.1[seat], game.events.len())) {
                if self.entries.len() == KEPT {
                    self.entries.pop_front();
                }
                self.entries.push_back((seat, round.frame(), event.clone()));
            }
        }
        if self.entries.len() > self.memory.len() * EVENTS_A_LEASE + EVENTS_A_LEASE {
            self.memory.push(Sandbox::lease(lua, EVENTS_A_LEASE * EVENT_BYTES)?);
        }
        Ok(())
    }

    /// One seat's events, all of them or those of one type.
    pub fn list(&mut self, lua: &Lua, round: &Round, seat: usize, wanted: &Value) -> mlua::Result<Value> {
        self.catch_up(lua, round)?;
        Sandbox::charge(lua, self.entries.len() as u64)?;
        let wanted = args::optional(wanted, |wanted| args::name_among(wanted, "event type", TYPES))?;
        let chosen =
            self.entries.iter().filter(|(of, _, event)| *of == seat && wanted.is_none_or(|name| name == event.name()));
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
    fn one(lua: &Lua, field: &str, value: impl IntoLua) -> mlua::Result<Table> {
        lua.create_table_from([(field, value)])
    }
    match event {
        Event::Capsule(capsule) | Event::Lock(capsule) => capsule::to_table(lua, capsule),
        Event::Turn(turn) => records::turn(lua, turn),
        Event::HardDrop { rows, .. } => one(lua, "rows", *rows),
        Event::Match(wave) => Sandbox::charge(lua, records::wave_cost(wave)).and_then(|()| records::wave(lua, wave)),
        Event::Pop(cells) => one(lua, "count", cells.len()),
        Event::Settle(outcome) => records::outcome(lua, outcome),
        Event::Attack(count) | Event::Garbage(count) => one(lua, "count", *count),
        Event::Score(points) => one(lua, "points", *points),
        Event::Action(index) => one(lua, "name", mode.actions.get(*index).map(|action| action.name.as_str())),
        &Event::Click(x, y) | &Event::Twist { x, y, .. } | &Event::Swap((x, y), _) => records::position(lua, (x, y)),
        Event::Sound(name) => one(lua, "name", name.as_str()),
        Event::End(status) => one(lua, "status", Status::name(*status)),
        Event::Setup | Event::Shift | Event::Fall | Event::Clear | Event::TopOut | Event::CursorMove => {
            lua.create_table()
        }
    }
}
