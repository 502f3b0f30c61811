//! A mode's hooks, each linked to the one that it replaced, which is what `game:super` runs.

use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Value};

use super::api::{args, standard_hook};
use super::api_v1;
use super::lineage::Layer;
use super::seat::Seat;
use crate::lua::fail;

macro_rules! hooks {
    ($($variant:ident $name:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum HookName { $($variant),* }

        impl HookName {
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

hooks! {
    Setup "setup", Spawn "spawn", Kick "kick", Capsule "on_capsule", Turn "on_turn", Lock "on_lock", Match "on_match",
    Settle "on_settle", Clear "on_clear", TopOut "on_top_out", Frame "on_frame", Action "on_action", Click "on_click",
    Draw "draw", GarbageColumns "garbage_columns", FindMatches "find_matches", Move "on_move"
}

/// A hook's function, and the hook that it replaced.
pub struct ChainedHook {
    pub function: Function,
    replaced: Option<Rc<ChainedHook>>,
}

#[derive(Clone)]
pub struct ModeHook {
    pub chain: Rc<ChainedHook>,
    /// The function that `require` gives for this hook.
    pub exported: Function,
}

/// The hook that a seat is running, and the `game` that the hook was given.
pub struct RunningHook {
    chain: Rc<ChainedHook>,
    game: Value,
}

impl ModeHook {
    /// Returns the hook at `index` of [`HookName::NAMES`], once `layer` has been put over `below`.
    pub fn over(lua: &Lua, below: Option<ModeHook>, layer: &Layer, index: usize) -> mlua::Result<Option<ModeHook>> {
        let name = HookName::NAMES[index];
        let function = match &layer.hooks[index] {
            Value::Nil => return Ok(below),
            Value::Boolean(false) => return Ok(None),
            hook => args::function(hook, &format!("hook '{name}'"))?,
        };
        let replaced = match below {
            Some(below) => Some(below.chain),
            // These run on every frame, and the engine does nothing in their place.
            None if [HookName::Frame as usize, HookName::Draw as usize].contains(&index) => None,
            None => Some(Rc::new(ChainedHook { function: standard_hook(lua, name)?, replaced: None })),
        };
        let chain = Rc::new(ChainedHook { function, replaced });
        Ok(Some(ModeHook { exported: api_v1::exported_hook(lua, &chain, index, layer.may_call_super)?, chain }))
    }
}

impl Seat {
    /// Runs `body` as a call of this hook. No coroutine can yield through `body`, so calls always end in order.
    #[inline]
    pub(super) fn run_as_hook<T>(&self, chain: &Rc<ChainedHook>, game: Value, body: impl FnOnce() -> T) -> T {
        let outer = self.running.replace(Some(RunningHook { chain: chain.clone(), game }));
        let result = body();
        self.running.replace(outer);
        result
    }

    /// `game:super`.
    pub(super) fn call_super(&self, arguments: MultiValue) -> mlua::Result<MultiValue> {
        let (replaced, game) = match &*self.running.borrow() {
            Some(RunningHook { chain: current, game }) => (current.replaced.clone(), game.clone()),
            None => {
                let others = "not in a scenario, a bot, a kick or a function given to game:later";
                return Err(fail(format!("game:super works only in a hook, on the game that it was given: {others}")));
            }
        };
        let Some(chain) = replaced else { return Ok(MultiValue::new()) };
        self.run_as_hook(&chain, game.clone(), || chain.function.call((game, arguments)))
    }
}
