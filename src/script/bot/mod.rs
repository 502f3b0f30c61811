//! A bot at a seat, and what it can be asked.

mod file;
mod request;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use mlua::{AnyUserData, Function, IntoLuaMulti, Value, Variadic};

use super::api::{Canvas, GameHandle, RouteCache, args, buttons, capsule, question_table, read_spin};
use super::{Program, Seat};
use crate::engine::{Buttons, Capsule, Click, ModeQuestion, Pace, Random, Routes};
use crate::lua::{DECISION_BUDGET, During, RunSpec, ScriptError, Stream, fail, suggest};
use crate::mods::{Failure, Library, catalogue};
pub use file::BotScript;
#[cfg(test)]
pub use file::{BOT_FIELDS, PACE_FIELDS};
pub use request::BotRequest;

/// Far from the streams of the game, which a bot must not be able to foresee.
const FIRST_STREAM: u64 = 1 << 62;

const LONGEST_WAIT: i32 = 3600;

pub enum Decision {
    /// A placement, and the buttons that lead to it.
    Place(Capsule, Vec<Buttons>),
    Click(Click),
    /// One of the mode's actions.
    Act(Buttons),
    /// Presses nothing for this many frames.
    Wait(u16),
}

pub struct Bot {
    pub script: BotScript,
    /// True if the bot only advises, so that no cell is hidden from it.
    pub sees_all: bool,
    /// For the current capsule, click or question.
    pub pace: Pace,
    seat: Rc<Seat>,
    route_cache: Rc<RouteCache>,
    game: AnyUserData,
    canvas: Option<AnyUserData>,
    stream: Stream,
}

/// Returns the seed for loading a bot, and the random stream for its decisions.
fn bot_randomness(seed: u32, seat: &Seat) -> (u32, Random) {
    let mut random = Random::new(seed, FIRST_STREAM + seat.index as u64);
    (random.next_u64() as u32, random)
}

impl Bot {
    /// `base` is where a path starts, and `seed` is the game's.
    pub fn seated(library: &Library, base: &Path, request: &str, seat: &Rc<Seat>, seed: u32) -> Result<Bot, Failure> {
        let (seed, random) = bot_randomness(seed, seat);
        let script = BotScript::open(library, base, request, seed)?;
        let route_cache = Rc::new(RouteCache::default());
        route_cache.pace.set(script.pace);
        let (game, canvas) = script.program.load(0, || {
            let lua = script.program.sandbox.lua();
            let canvas = || lua.convert(Canvas { seat: seat.clone(), list: |display| &mut display.bot_commands });
            let game = lua.convert(GameHandle::for_bot(seat.clone(), route_cache.clone()))?;
            Ok((game, script.draw.is_some().then(canvas).transpose()?))
        })?;
        let stream = Rc::new(RefCell::new(random));
        Ok(Bot { pace: script.pace, script, sees_all: false, seat: seat.clone(), route_cache, game, canvas, stream })
    }

    /// The shipped bot that gives hints and reviews.
    pub fn adviser(seat: &Rc<Seat>) -> Result<Bot, Failure> {
        Ok(Bot { sees_all: true, ..Bot::seated(&Library::default(), Path::new(""), &catalogue().hint_bot, seat, 0)? })
    }

    /// As [`ModeHost::reseed`](super::ModeHost::reseed).
    pub fn reseed(&self, seed: u32) {
        let (seed, random) = bot_randomness(seed, &self.seat);
        self.script.program.reseed(seed);
        self.stream.replace(random);
    }

    pub fn program(&self) -> &Program {
        &self.script.program
    }

    pub fn seat(&self) -> &Seat {
        &self.seat
    }

    /// Asks the bot for its pace, if that is a function.
    pub fn update_pace(&mut self) -> Result<(), ScriptError> {
        let Some(function) = &self.script.pace_function else { return Ok(()) };
        let read = |pace: Value| file::read_pace(&pace);
        self.pace = self.call(("pace", function, &self.stream), || Ok(Variadic::<Value>::new()), read)?;
        self.route_cache.pace.set(self.pace);
        Ok(())
    }

    /// What `game:placements()` offers this bot now. A bot reacts to a capsule once, however often it is asked about it.
    pub fn routes(&self, has_reacted: bool) -> Rc<Routes> {
        let pace = self.pace;
        self.route_cache.pace.set(if has_reacted { Pace { reaction: 0, ..pace } } else { pace });
        self.route_cache.routes(&self.seat.game.borrow())
    }

    /// Makes `game:placements()` offer only these routes, until the game changes.
    pub fn offer(&self, routes: Routes) -> Rc<Routes> {
        let routes = Rc::new(routes);
        self.route_cache.set(&self.seat.game.borrow(), routes.clone());
        routes
    }

    /// Calls one of the bot's functions with the game, `more`, and its options if it has any.
    fn call<A: IntoLuaMulti, T>(
        &self,
        (hook, function, stream): (&str, &Function, &Stream),
        more: impl FnOnce() -> mlua::Result<A>,
        read: impl FnOnce(Value) -> mlua::Result<T>,
    ) -> Result<T, ScriptError> {
        let BotScript { program, script, name, options, .. } = &self.script;
        for seat in self.seat.everyone() {
            seat.visible_bottle.replace(if self.sees_all { None } else { seat.game.borrow().visible_bottle() });
        }
        let during = During::BotCall([hook, " of bot '", name, "'"].concat().into());
        let spec = RunSpec { script, during: &during, budget: DECISION_BUDGET };
        program.sandbox.run(spec, stream, || {
            let mut arguments = (&self.game, more()?).into_lua_multi(program.sandbox.lua())?;
            arguments.extend(options.clone().map(Value::Table));
            read(function.call(arguments)?).map_err(|error| args::at_function(function, error))
        })
    }

    /// Asks for a decision. The bot's `draw` then runs whether or not anyone watches, and with another random stream, so
    /// that drawing changes no game.
    fn ask<T>(&self, read: impl FnOnce(Value) -> mlua::Result<T>) -> Result<T, ScriptError> {
        let hook = if self.script.presses_buttons { "input" } else { "choose" };
        let answer = self.call((hook, &self.script.decide, &self.stream), || Ok(Variadic::<Value>::new()), read)?;
        if !self.sees_all
            && let Some(draw) = &self.script.draw
        {
            self.wipe();
            self.seat.drawing.set(true);
            let drawn = self.call(("draw", draw, &self.script.program.stream), || Ok(self.canvas.clone()), |_| Ok(()));
            self.seat.drawing.set(false);
            drawn?;
        }
        Ok(answer)
    }

    /// Clears what the bot has drawn.
    pub fn wipe(&self) {
        self.seat.game.borrow_mut().display.bot_commands.clear();
    }

    /// Returns the placement that the bot prefers to `played`, and by how many frames. `None` if the bot cannot tell.
    pub fn review(&self, played: &Capsule) -> Result<Option<(Capsule, f64)>, ScriptError> {
        let Some(review) = &self.script.review else { return Ok(None) };
        let lua = self.script.program.sandbox.lua();
        let colors = self.seat.game.borrow().rules.colors;
        let verdict = |answer: &Value| {
            let answer = args::table(answer, "what review returns")?;
            let frames = args::number(&answer.raw_get("frames")?, "the verdict's 'frames'")?;
            Ok((capsule::read_placement(&answer.raw_get("better")?, colors)?, frames.clamp(0.0, 1e6)))
        };
        let given = || capsule::to_table(lua, played);
        self.call(("review", review, &self.stream), given, |answer| args::optional(&answer, verdict))
    }

    /// Returns the index of the bot's choice. That is the first enabled one, unless the bot has an `answer`.
    pub fn answer(&self, question: &ModeQuestion) -> Result<usize, ScriptError> {
        let Some(answer) = &self.script.answer else { return Ok(question.first_enabled()) };
        let given = || question_table(self.script.program.sandbox.lua(), question);
        let index = |number: &Value| {
            let number = args::integer(number, "what answer returns")?;
            question.index_of(number, 1).map_err(|why| fail(format!("bad answer: {why}")))
        };
        let chosen = self.call(("answer", answer, &self.stream), given, |number| args::optional(&number, index))?;
        Ok(chosen.unwrap_or(question.first_enabled()))
    }

    fn action(&self, name: &Value) -> mlua::Result<Decision> {
        let name = args::short_text(name, "'action'")?;
        let actions = &self.seat.mode.actions;
        let unknown = || match actions[..] {
            [] => fail(format!("unknown action '{name}'; this mode has no actions")),
            _ => fail(suggest::unknown("action", &name, actions.iter().map(|action| action.name.as_str()))),
        };
        let index = actions.iter().position(|action| action.name == name).ok_or_else(unknown)?;
        Ok(Decision::Act(Buttons::action(index)))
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
            if let (Value::Nil, Some(action)) = (table.raw_get("x")?, table.raw_get("action")?) {
                return self.action(&action);
            }
            if let (Value::Nil, Some(frames)) = (table.raw_get("x")?, table.raw_get("wait")?) {
                return Ok(Decision::Wait(args::whole(&frames, "'wait'", 1..=LONGEST_WAIT)? as u16));
            }
            if table.raw_len() > 0 && !table.contains_key("x")? {
                return Err(fail(format!("what choose returns must be {wanted}, not a list")));
            }
            let size = self.seat.game.borrow().field_size();
            let colors = self.seat.game.borrow().rules.colors;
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
