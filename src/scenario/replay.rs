//! `pillbox.replay`.

use mlua::{Lua, Value};

use super::driver::{Context, START_COST, ScenarioRound};
use crate::lua::{Sandbox, fail};
use crate::mods::{Failure, Loader};
use crate::replay::{Replay, ReplayCursor};
use crate::round::Round;
use crate::script::{GameHandle, Opening, Program, Setup, args};

/// Gives seat 1's game at a frame of a replay. With a mode, the recorded inputs play that in place of the recorded
/// scripts, and the hashes no longer apply.
pub fn replay(lua: &Lua, context: &Context, (file, frame, mode): (Value, Value, Value)) -> mlua::Result<GameHandle> {
    Sandbox::charge(lua, START_COST)?;
    let (folder, sandbox) = (context.file.folder(), Sandbox::of(lua));
    let path = folder.join(args::text(&file, "the replay's path", 4096)?);
    // So that `test --watch` follows it.
    context.library.look_for(&path);
    let replay = Replay::read_regular(&path).map_err(fail)?;
    Sandbox::charge(lua, replay.load_cost() as u64)?;
    let end = replay.summary.frames;
    let frames = args::optional(&frame, |frame| args::whole(frame, "the frame", 0..=end as i32))?;
    let frames = frames.map_or(end, |frame| frame as u32);
    let start = |setup: &Setup, loader: Loader| -> mlua::Result<Round> {
        let program = Program::new(&sandbox, loader, setup.seed, None);
        Ok(Round::load_into(program, setup, Opening::default()).map_err(Failure::from)?.begin()?)
    };
    let mut cursor = ReplayCursor::default();
    let Some(mode) = args::optional(&mode, |mode| args::text(mode, "the mode", 4096))? else {
        let round = start(&replay.setup(), Loader::recorded(replay.bundle().clone()))?;
        return ScenarioRound::adopt(lua, context, round, frames, |round| {
            cursor.step(&replay, round).map_err(|divergence| fail(divergence.to_string()))?;
            if let Some(stop) = replay.summary.machine_dependent_error().filter(|_| cursor.frame() == end) {
                return Err(fail(stop));
            }
            round.mode_error().map_or(Ok(()), |error| Err(error.clone().into()))
        });
    };
    let round = start(&Setup { mode, ..replay.setup() }, Loader::new(&context.library, folder))?;
    ScenarioRound::adopt(lua, context, round, frames, |round| Ok(cursor.step_unchecked(&replay, round)?))
}
