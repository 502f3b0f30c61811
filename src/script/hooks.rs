//! A mode's hooks, each linked to the one that it replaced, which is what `game:super` runs.

use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Value};

use super::api::{GameHandle, args, standard_hook};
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
    Draw "draw", GarbageColumns "garbage_columns", FindMatches "find_matches"
}

pub struct Link {
    pub function: Function,
    replaced: Option<Rc<Link>>,
}

#[derive(Clone)]
pub struct Hook {
    pub link: Rc<Link>,
    /// What `require` gives for it.
    pub exported: Function,
}

/// The hook that a seat is in, and the `game` that it was given.
pub struct Running {
    link: Rc<Link>,
    game: Value,
}

impl Hook {
    /// The hook at `index` of [`HookName::NAMES`], once `layer` has been put over `below`.
    pub fn over(lua: &Lua, below: Option<Hook>, layer: &Layer, index: usize) -> mlua::Result<Option<Hook>> {
        let name = HookName::NAMES[index];
        let function = match &layer.hooks[index] {
            Value::Nil => return Ok(below),
            Value::Boolean(false) => return Ok(None),
            hook => args::function(hook, &format!("hook '{name}'"))?,
        };
        let replaced = match below {
            Some(below) => Some(below.link),
            // These run on every frame, and the engine does nothing in their place.
            None if [HookName::Frame as usize, HookName::Draw as usize].contains(&index) => None,
            None => Some(Rc::new(Link { function: standard_hook(lua, name)?, replaced: None })),
        };
        let link = Rc::new(Link { function: function.clone(), replaced });
        // Any other hook stays a plain function, which can yield and raise any value.
        let needs_link = layer.may_call_super && index != HookName::Kick as usize;
        Ok(Some(Hook { exported: if needs_link { bound(lua, link.clone())? } else { function }, link }))
    }
}

/// A function that runs a hook as its own mode would, whoever calls it.
fn bound(lua: &Lua, link: Rc<Link>) -> mlua::Result<Function> {
    lua.create_function(move |_, given: MultiValue| {
        let game = given.front().cloned().unwrap_or_default();
        let seat = args::object::<GameHandle>(&game).map(|handle| handle.seat.clone());
        let call = || link.function.call::<MultiValue>(given);
        match seat {
            Some(seat) => seat.within(&link, game, call),
            None => call(),
        }
    })
}

impl Seat {
    /// Runs `body` as a call of this hook. Nothing can yield through it, so calls always end in order.
    #[inline]
    pub(super) fn within<T>(&self, link: &Rc<Link>, game: Value, body: impl FnOnce() -> T) -> T {
        let outer = self.running.replace(Some(Running { link: link.clone(), game }));
        let result = body();
        self.running.replace(outer);
        result
    }

    /// `game:super`.
    pub(super) fn call_super(&self, arguments: MultiValue) -> mlua::Result<MultiValue> {
        let (replaced, game) = match &*self.running.borrow() {
            Some(Running { link: current, game }) => (current.replaced.clone(), game.clone()),
            None => {
                let others = "not in a scenario, a bot, a kick or a function given to game:later";
                return Err(fail(format!("game:super works only in a hook, on the game that it was given: {others}")));
            }
        };
        let Some(link) = replaced else { return Ok(MultiValue::new()) };
        self.within(&link, game.clone(), || link.function.call((game, arguments)))
    }
}
