//! What each of a game's hooks asks of the mode, and what becomes of the answer.

use std::collections::VecDeque;

use mlua::{IntoLuaMulti, Lua, Value};

use super::{Chair, Host, Opening, stream};
use crate::engine::{Color, Hook, Random};
use crate::lua::{HOOK_BUDGET, ScriptError, Task};
use crate::script::api::{self, args, capsule, records};
use crate::script::mode::HookName;

impl Host {
    fn tell<A: IntoLuaMulti>(
        &self,
        chair: &Chair,
        name: HookName,
        arguments: impl FnOnce(&Lua) -> mlua::Result<A>,
    ) -> Result<(), ScriptError> {
        self.call(chair, name, arguments, |_| Ok(())).map(drop)
    }

    pub(super) fn answer(&self, chair: &Chair, hook: Hook) -> Result<(), ScriptError> {
        match hook {
            Hook::Setup => self.set_up(chair),
            Hook::Spawn => self.spawn(chair),
            Hook::Garbage(colors) => self.drop_garbage(chair, &colors),
            Hook::Capsule => self.tell(chair, HookName::Capsule, |_| Ok(())),
            Hook::Turn(turn) => self.tell(chair, HookName::Turn, |lua| records::turn(lua, &turn)),
            Hook::Lock(locked) => self.tell(chair, HookName::Lock, |lua| capsule::to_table(lua, &locked)),
            Hook::Match(wave) => self.tell(chair, HookName::Match, |lua| api::wave::deferred(lua, &wave)),
            Hook::Settle(outcome) => self.tell(chair, HookName::Settle, |lua| records::outcome(lua, &outcome)),
            Hook::Clear => self.tell(chair, HookName::Clear, |_| Ok(())),
            Hook::TopOut => self.tell(chair, HookName::TopOut, |_| Ok(())),
            Hook::Action(index) => match self.info.actions.get(index) {
                Some(action) => self.tell(chair, HookName::Action, |_| Ok(action.name.as_str())),
                None => Ok(()),
            },
            Hook::Click(x, y) => self.tell(chair, HookName::Click, |_| Ok((x, y))),
        }
    }

    fn set_up(&self, chair: &Chair) -> Result<(), ScriptError> {
        let earlier = chair.setups.replace(chair.setups.get() + 1);
        for (number, stream) in (0..).zip(&chair.streams) {
            stream.replace(Random::new(self.seed, earlier * stream::COUNT + number));
        }
        chair.seat.timers.borrow_mut().clear();
        chair.forced.borrow_mut().clear();
        self.tell(chair, HookName::Setup, |_| Ok(()))?;
        if earlier == 0 { self.open_with(chair) } else { Ok(()) }
    }

    fn open_with(&self, chair: &Chair) -> Result<(), ScriptError> {
        let Opening { bottle, tiles, capsules, .. } = &self.opening;
        let task = Task { script: &self.mode.script, during: Opening::DURING, budget: HOOK_BUDGET };
        self.realm.sandbox.run(task, &self.realm.stream, || {
            args::optional(bottle, |bottle| api::assign_bottle(self.lua(), &chair.seat, bottle))?;
            args::optional(tiles, |tiles| api::assign_tiles(&chair.seat, tiles))?;
            let rules = chair.seat.game.borrow().rules.clone();
            let read = |list: &Value| args::list(list, "capsules", 100_000, |item| capsule::read_new(item, &rules));
            let mut forced = VecDeque::from(args::optional(capsules, read)?.unwrap_or_default());
            let mut game = chair.seat.game.borrow_mut();
            if let Some(first) = game.capsule().and_then(|_| forced.pop_front()) {
                game.set_capsule(Some(first));
            }
            game.next.iter_mut().for_each(|queued| *queued = forced.pop_front().unwrap_or(*queued));
            chair.forced.replace(forced);
            Ok(())
        })
    }

    fn spawn(&self, chair: &Chair) -> Result<(), ScriptError> {
        let read = |answer: Value| {
            args::optional(&answer, |answer| capsule::read_new(answer, &chair.seat.game.borrow().rules))
                .map_err(|error| api::explained("spawn returned a bad capsule", error))
        };
        let dealt = self.call(chair, HookName::Spawn, |_| Ok(()), read)?.unwrap_or_else(|| chair.seat.random_capsule());
        chair.seat.game.borrow_mut().supply(chair.forced.borrow_mut().pop_front().or(dealt));
        Ok(())
    }

    fn drop_garbage(&self, chair: &Chair, colors: &[Color]) -> Result<(), ScriptError> {
        let width = chair.seat.game.borrow().rules.width;
        let read = |answer: Value| {
            args::list(&answer, "what garbage_columns returns", 64, |x| args::whole(x, "a garbage column", 1..=width))
        };
        let columns = self.call(chair, HookName::GarbageColumns, |_| Ok(Color::spell(colors)), read)?;
        let mut game = chair.seat.game.borrow_mut();
        let columns = columns.unwrap_or_else(|| game.spread_garbage(colors.len()));
        game.drop_garbage(colors, &columns);
        Ok(())
    }
}
