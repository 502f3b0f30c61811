//! `pillbox.replay`, with which a scenario starts from a recorded game.

use mlua::{Lua, Value};

use super::driver::{START_COST, ScenarioRound};
use super::suite::SuiteState;
use crate::lua::{Sandbox, fail};
use crate::mods::{Failure, Loader};
use crate::replay::{Replay, ReplayCursor};
use crate::round::Round;
use crate::script::{Opening, Program, Setup, args};

/// Returns seat 1's game at a frame of a replay. If `mode` is given, the recorded inputs are played in that mode in
/// place of the recorded scripts, and the hashes are not checked.
pub fn replay(lua: &Lua, state: &SuiteState, (file, frame, mode): (Value, Value, Value)) -> mlua::Result<Value> {
    Sandbox::charge(lua, START_COST)?;
    let folder = state.file.folder();
    let sandbox = Sandbox::of(lua);
    let path = folder.join(args::text(&file, "the replay's path", 4096)?);
    // This makes `test --watch` watch the replay too.
    state.library.look_for(&path);
    let replay = Replay::read_regular(&path).map_err(fail)?;
    Sandbox::charge(lua, replay.load_cost() as u64)?;
    let end = replay.summary.frames;
    let frames = args::optional(&frame, |frame| args::whole(frame, "the frame", 0..=end as i32))?;
    let frames = frames.map_or(end, |frame| frame as u32);
    let start = |setup: &Setup, loader: Loader| -> mlua::Result<Round> {
        let program = Program::new(&sandbox, loader, setup.seed, None);
        Ok(Round::load_into(program, setup, Opening::default()).map_err(Failure::from)?.begin()?)
    };
    let play = |round, step: &mut dyn FnMut(&mut Round) -> mlua::Result<()>| {
        let driver = ScenarioRound::register(lua, state, round)?;
        for _ in 0..frames {
            driver.driven()?.advance(lua, &mut *step)?;
        }
        driver.first_seat(lua, None)
    };
    let mut cursor = ReplayCursor::default();
    let Some(mode) = args::optional(&mode, |mode| args::text(mode, "the mode", 4096))? else {
        let round = start(&replay.setup(), Loader::recorded(replay.bundle().clone()))?;
        return play(round, &mut |round| {
            cursor.step(&replay, round).map_err(|divergence| fail(divergence.to_string()))?;
            if let Some(error) = replay.summary.machine_dependent_error()
                && cursor.frame() == end
            {
                return Err(fail(error));
            }
            match round.mode_error() {
                Some(error) => Err(error.clone().into()),
                None => Ok(()),
            }
        });
    };
    let round = start(&Setup { mode, ..replay.setup() }, Loader::new(&state.library, folder))?;
    play(round, &mut |round| Ok(cursor.step_unchecked(&replay, round)?))
}
