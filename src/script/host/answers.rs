//! Calls the mode for each hook that a game stops at, and applies the result.

use std::collections::VecDeque;

use mlua::{IntoLuaMulti, Lua, Value};

use super::{HostedSeat, ModeHost, Opening};
use crate::engine::{Color, Hook, MoveKind, Run};
use crate::lua::{During, HOOK_BUDGET, RunSpec, ScriptError};
use crate::script::api::{self, args, capsule, kick, records, runs};
use crate::script::hooks::HookName;
use crate::script::streams::{self, loading_stream};

impl ModeHost {
    /// Calls a hook whose result is not used.
    fn notify<A: IntoLuaMulti>(
        &self,
        hosted: &HostedSeat,
        name: HookName,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<(), ScriptError> {
        self.call(hosted, name, arguments, |_| Ok(())).map(drop)
    }

    pub(super) fn answer(&self, hosted: &HostedSeat, hook: Hook) -> Result<(), ScriptError> {
        match hook {
            Hook::Setup => self.set_up(hosted),
            Hook::Spawn => self.spawn(hosted),
            Hook::Garbage(colors) => self.drop_garbage(hosted, &colors),
            Hook::NewShape => self.ask_kick_again(hosted),
            Hook::Answer(index) => self.take_answer(hosted, index),
            Hook::Move(kind, cells) => {
                self.notify(hosted, HookName::Move, |_| Ok((MoveKind::NAMES[kind as usize], cells)))
            }
            Hook::FindMatches(runs) => self.find_matches(hosted, runs),
            Hook::Capsule => self.notify(hosted, HookName::Capsule, |_| Ok(())),
            Hook::Turn(turn) => self.notify(hosted, HookName::Turn, |lua| records::turn(lua, &turn)),
            Hook::Lock(locked) => self.notify(hosted, HookName::Lock, |lua| capsule::to_table(lua, &locked)),
            Hook::Match(wave) => self.notify(hosted, HookName::Match, |lua| records::wave(lua, &wave)),
            Hook::Settle(outcome) => self.notify(hosted, HookName::Settle, |lua| records::outcome(lua, &outcome)),
            Hook::Clear => self.notify(hosted, HookName::Clear, |_| Ok(())),
            Hook::TopOut => self.notify(hosted, HookName::TopOut, |_| Ok(())),
            Hook::Action(index) => match self.info.actions.get(index) {
                Some(action) => self.notify(hosted, HookName::Action, |_| Ok(action.name.as_str())),
                None => Ok(()),
            },
            Hook::Click(x, y, spin) => self.notify(hosted, HookName::Click, |_| Ok((x, y, spin.name()))),
        }
    }

    fn set_up(&self, hosted: &HostedSeat) -> Result<(), ScriptError> {
        hosted.seat.streams.deal();
        hosted.seat.game.borrow_mut().asks_for_matches = self.mode.hook(HookName::FindMatches).is_some();
        hosted.seat.timers.borrow_mut().clear();
        hosted.forced.borrow_mut().clear();
        self.notify(hosted, HookName::Setup, |_| Ok(()))?;
        let is_restart = hosted.opened.replace(true);
        if is_restart { Ok(()) } else { self.apply_opening(hosted) }
    }

    fn apply_opening(&self, hosted: &HostedSeat) -> Result<(), ScriptError> {
        let Opening { bottle, tiles, capsules, .. } = &self.opening;
        let spec = RunSpec { script: &self.mode.script, during: &During::Opening, budget: HOOK_BUDGET };
        self.program.sandbox.run_in_frame(spec, &self.program.stream, || {
            args::optional(bottle, |bottle| api::assign_bottle(self.lua(), &hosted.seat, bottle))?;
            args::optional(tiles, |tiles| api::assign_tiles(&hosted.seat, tiles))?;
            let rules = hosted.seat.game.borrow().rules.clone();
            let read = |list: &Value| args::list(list, "capsules", 100_000, |item| capsule::read_new(item, &rules));
            let mut forced = VecDeque::from(args::optional(capsules, read)?.unwrap_or_default());
            let mut game = hosted.seat.game.borrow_mut();
            if game.capsule().is_some()
                && let Some(first) = forced.pop_front()
            {
                game.set_capsule(Some(first));
            }
            let queue = game.next().iter().map(|&queued| forced.pop_front().unwrap_or(queued)).collect();
            game.set_next(queue);
            hosted.forced.replace(forced);
            Ok(())
        })
    }

    fn spawn(&self, hosted: &HostedSeat) -> Result<(), ScriptError> {
        let read = |answer: Value| {
            args::optional(&answer, |answer| capsule::read_new(answer, &hosted.seat.game.borrow().rules))
                .map_err(|error| args::explained("spawn returned a bad capsule", error))
        };
        let dealt =
            self.call(hosted, HookName::Spawn, |_| Ok(()), read)?.unwrap_or_else(|| hosted.seat.random_capsule());
        hosted.seat.game.borrow_mut().supply(hosted.forced.borrow_mut().pop_front().or(dealt));
        Ok(())
    }

    fn ask_kick_again(&self, hosted: &HostedSeat) -> Result<(), ScriptError> {
        self.run("kick", &loading_stream(self.seed), || {
            let policy = hosted.seat.with_values(|values| values.kick.clone())?;
            policy.map_or(Ok(()), |policy| kick::ask_about_new_shapes(self.lua(), &hosted.seat, &policy))
        })
    }

    fn take_answer(&self, hosted: &HostedSeat, index: usize) -> Result<(), ScriptError> {
        self.log_call(hosted, "ask");
        self.run("ask", &hosted.seat.streams.each[streams::OTHER], || {
            if let Some(asked) = hosted.seat.with_values(|values| values.asked.take())? {
                asked.call.call::<()>((&hosted.handle, index + 1))?;
            }
            self.memory.check(|| hosted.seat.game.borrow().frame())
        })
    }

    fn find_matches(&self, hosted: &HostedSeat, native: Vec<Run>) -> Result<(), ScriptError> {
        let game = &hosted.seat.game;
        let given = |lua: &Lua| runs::to_list(lua, game.borrow().bottle(), native);
        let read = |answer| runs::read(self.lua(), &answer, game.borrow().bottle());
        let found = self.call(hosted, HookName::FindMatches, given, read)?;
        game.borrow_mut().match_runs(found.unwrap_or_default());
        Ok(())
    }

    fn drop_garbage(&self, hosted: &HostedSeat, colors: &[Color]) -> Result<(), ScriptError> {
        let width = hosted.seat.game.borrow().rules.width;
        let read = |answer: Value| {
            args::list(&answer, "what garbage_columns returns", 64, |x| args::whole(x, "a garbage column", 1..=width))
        };
        let columns = self.call(hosted, HookName::GarbageColumns, |_| Ok(Color::spell(colors)), read)?;
        let mut game = hosted.seat.game.borrow_mut();
        let columns = columns.unwrap_or_else(|| game.spread_garbage(colors.len()));
        game.drop_garbage(colors, &columns);
        Ok(())
    }
}
