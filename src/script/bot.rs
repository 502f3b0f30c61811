//! A bot's script, in a Lua state of its own.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use mlua::{AnyUserData, Function, Table, Value};

use super::api::{GameHandle, Sight, args, buttons, capsule, read_spin};
use super::mode::check_api;
use super::weights::{self, Weight};
use super::{Program, Seat};
use crate::engine::{Buttons, Capsule, Click, Pace, Random, Routes};
use crate::lua::{DECISION_BUDGET, ScriptError, Stream, Task, fail};
use crate::mods::{Failure, Kind, Library, Loader, short_name};

pub const BOT_FIELDS: &[&str] = &["api", "name", "description", "mode", "choose", "input", "pace", "weights"];
pub const PACE_FIELDS: &[&str] = &["reaction", "tap"];

/// Far from the streams of the game, which a bot must not be able to foresee.
const FIRST_STREAM: u64 = 1 << 62;

/// A bot's file, loaded and checked.
pub struct BotScript {
    program: Rc<Program>,
    script: String,
    /// What an error in the bot is said to be in.
    during: String,
    decide: Function,
    weights: Value,
    /// It has `input`, and not `choose`.
    pub presses_buttons: bool,
    pub pace: Pace,
    pub description: String,
    /// The mode that it is made for.
    pub mode: String,
}

pub enum Decision {
    /// With the buttons that lead there.
    Place(Capsule, Vec<Buttons>),
    Click(Click),
}

/// A bot at a seat.
pub struct Bot {
    pub script: BotScript,
    seat: Rc<Seat>,
    sight: Rc<Sight>,
    game: AnyUserData,
    stream: Stream,
}

impl BotScript {
    pub fn open(library: &Library, base: &Path, request: &str, seed: u32) -> Result<BotScript, Failure> {
        let program = Program::alone(Loader::new(library, base), seed)?;
        let script = program.loader.borrow_mut().open(Kind::Bot, request)?;
        let read = || {
            BotScript::read(
                &program,
                script,
                request,
                &args::table(&program.evaluate(script)?, "what a bot's file returns")?,
            )
        };
        Ok(program.load(script, read).map_err(|error| program.with_line(script, error))?)
    }

    fn read(program: &Rc<Program>, script: usize, request: &str, table: &Table) -> mlua::Result<BotScript> {
        check_api(table)?;
        args::only_fields(table, "bot field", BOT_FIELDS)?;
        let function =
            |name: &str| args::optional(&table.raw_get(name)?, |given| args::function(given, &format!("'{name}'")));
        let text =
            |name: &str| args::optional(&table.raw_get(name)?, |given| args::text(given, &format!("'{name}'"), 1000));
        let (hook, decide) = match (function("choose")?, function("input")?) {
            (Some(choose), None) => ("choose", choose),
            (None, Some(input)) => ("input", input),
            _ => return Err(fail("a bot needs either a 'choose' function or an 'input' function, and not both")),
        };
        Ok(BotScript {
            program: program.clone(),
            script: program.script(script).name.clone(),
            during: format!("{hook} of bot '{}'", short_name(request)),
            decide,
            weights: table.raw_get("weights")?,
            presses_buttons: hook == "input",
            pace: args::optional(&table.raw_get("pace")?, read_pace)?.unwrap_or_default(),
            description: text("description")?.or(text("name")?).unwrap_or_default(),
            mode: text("mode")?.unwrap_or_else(|| "default".into()),
        })
    }

    /// The numbers in its `weights` table, if it has one.
    pub fn weights(&self) -> Result<Vec<Weight>, ScriptError> {
        self.program.load(0, || Ok(args::optional(&self.weights, weights::read)?.unwrap_or_default()))
    }

    pub fn set_weights(&self, changed: &[Weight]) -> Result<(), ScriptError> {
        self.program.load(0, || weights::write(&self.weights, changed))
    }
}

fn read_pace(pace: &Value) -> mlua::Result<Pace> {
    let pace = args::table(pace, "'pace'")?;
    args::only_fields(&pace, "pace field", PACE_FIELDS)?;
    let frames = |name: &str, least, most| {
        let given =
            args::optional(&pace.raw_get(name)?, |given| args::whole(given, &format!("'{name}'"), least..=most));
        given.map(|frames| frames.unwrap_or(least))
    };
    Ok(Pace { reaction: frames("reaction", 0, 600)? as u16, tap: frames("tap", 1, 60)? as u8 })
}

impl Bot {
    /// `base` is where a path starts, and `seed` is the game's.
    pub fn seated(library: &Library, base: &Path, request: &str, seat: &Rc<Seat>, seed: u32) -> Result<Bot, Failure> {
        let mut random = Random::new(seed, FIRST_STREAM + seat.index as u64);
        let script = BotScript::open(library, base, request, random.next_u64() as u32)?;
        let sight = Rc::new(Sight::default());
        sight.pace.set(script.pace);
        let handle = GameHandle::for_bot(seat.clone(), sight.clone());
        let game = script.program.load(0, || script.program.sandbox.lua().convert(handle))?;
        Ok(Bot { script, seat: seat.clone(), sight, game, stream: Rc::new(RefCell::new(random)) })
    }

    pub fn remarks(&self) -> Vec<String> {
        self.script.program.sandbox.remarks()
    }

    pub fn seat(&self) -> &Seat {
        &self.seat
    }

    /// What `game:placements()` offers this bot now. A bot reacts to a capsule once, however often it is asked about it.
    pub fn routes(&self, has_reacted: bool) -> Rc<Routes> {
        let pace = self.script.pace;
        self.sight.pace.set(if has_reacted { Pace { reaction: 0, ..pace } } else { pace });
        self.sight.routes(&self.seat.game.borrow())
    }

    fn ask<T>(&self, read: impl FnOnce(Value) -> mlua::Result<T>) -> Result<T, ScriptError> {
        let BotScript { program, script, during, decide, .. } = &self.script;
        program.sandbox.run(Task { script, during, budget: DECISION_BUDGET }, &self.stream, || {
            read(decide.call(&self.game)?).map_err(|error| args::at_function(decide, error))
        })
    }

    pub fn input(&self) -> Result<Buttons, ScriptError> {
        self.ask(|held| Ok(args::optional(&held, |held| buttons::read(held, &self.seat.mode))?.unwrap_or_default()))
    }

    /// `routes` is `None` where there is only a cell to choose.
    pub fn choose(&self, routes: Option<&Routes>) -> Result<Decision, ScriptError> {
        self.ask(|answer| {
            let wanted = if routes.is_some() {
                "one of game:placements()"
            } else {
                "the cell to click, as { x = 1, y = 1 }, since this mode is played by clicks"
            };
            let table = args::table(&answer, "").map_err(|_| args::wrong("what choose returns", wanted, &answer))?;
            if table.raw_len() > 0 && !table.contains_key("x")? {
                return Err(fail(format!("what choose returns must be {wanted}, not a list")));
            }
            let (size, colors) = {
                let game = self.seat.game.borrow();
                (game.field_size(), game.rules.colors)
            };
            match routes {
                Some(routes) if !self.seat.mode.clicks || capsule::is_placement(&table)? => {
                    route_to(capsule::read_placement(&answer, colors)?, routes)
                }
                _ => args::inside(&table.raw_get("x")?, &table.raw_get("y")?, size).and_then(|(x, y)| {
                    Ok(Decision::Click(Click { x: x as u8, y: y as u8, spin: read_spin(&table.raw_get("spin")?)? }))
                }),
            }
            .map_err(|error| args::explained("bad choice", error))
        })
    }
}

fn route_to(wanted: Capsule, routes: &Routes) -> mlua::Result<Decision> {
    routes.way_to(wanted).map(|(placement, buttons)| Decision::Place(placement, buttons)).ok_or_else(|| {
        fail(format!("{} is unreachable: it is not among game:placements()", capsule::describe(&wanted)))
    })
}
