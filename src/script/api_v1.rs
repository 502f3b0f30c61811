//! What `api = 1` keeps only because the scripts in a replay may depend on it.
//!
//! A replay carries its scripts but not the API, so whatever such a script can observe is stored data. Nothing here may
//! change while `api` is 1. The same holds for the cost of each call, the tile solver's answers and the meanings of the
//! features, which are defined beside the code that they belong to.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Table, Value};

use super::Program;
use super::api::{GameHandle, args, records, standard_hook};
use super::hooks::{ChainedHook, HookName, ModeHook};
use super::mode::MODE_FIELDS;
use crate::engine::{RuleValue, Rules};
use crate::lua::{Sandbox, fail};

/// The rules that came after Pillbox 0.1, which `pairs` skips at their standard values. Add each new rule here.
const LATER_RULES: &[&str] =
    &["lock_delay", "lock_resets", "garbage_rows", "cascade", "match", "ccw_arrows", "soft_drop_locks"];

/// Returns what `pairs(game.rules)` lists. A later rule is left out while it has its standard value.
pub fn listed_rules(rules: &Rules) -> impl Iterator<Item = (&'static str, RuleValue)> {
    let standard = Rules::default();
    let all = Rules::NAMES.iter().filter_map(|&name| Some((name, rules.get(name)?)));
    all.filter(move |&(name, value)| !LATER_RULES.contains(&name) || standard.get(name) != Some(value))
}

/// With `stages`, the fields of a required mode that `pairs` does not list. A new field must be added here.
const UNLISTED_MODE_FIELDS: &[&str] =
    &["author", "version", "help", "assets", "skin", "panels", "free_play", "records", "id", "category"];

/// The hooks that `pairs` lists only if the mode has them. A new hook must be added here.
const LATER_HOOKS: &[&str] = &["on_move"];

/// Seals the table that `require` gives for a mode. The unlisted fields can be read, but a script that copies the mode
/// with `pairs` does not get them. `own` is the table that the mode's file returned.
pub fn seal_mode_table(lua: &Lua, table: &Table, own: &Table, stages: Option<Function>) -> mlua::Result<()> {
    let unlisted = lua.create_table_from([("stages", stages)])?;
    for &field in UNLISTED_MODE_FIELDS {
        unlisted.raw_set(field, own.raw_get::<Value>(field)?)?;
    }
    for &hook in LATER_HOOKS {
        unlisted.raw_set(hook, standard_hook(lua, hook)?)?;
    }
    records::seal_with(lua, table, "hook or mode field", MODE_FIELDS, Some(unlisted))
}

/// Puts every hook into the table that `require` gives for a mode, so that `require("modes.NAME").setup(game)` works
/// even if that mode has no `setup`.
pub fn export_hooks(lua: &Lua, table: &Table, hooks: &[Option<ModeHook>]) -> mlua::Result<()> {
    for (&name, hook) in HookName::NAMES.iter().zip(hooks) {
        let function = match hook {
            Some(hook) => hook.exported.clone(),
            None if LATER_HOOKS.contains(&name) => continue,
            None => standard_hook(lua, name)?,
        };
        table.raw_set(name, function)?;
    }
    Ok(())
}

/// The scripts of a program that have the word `super` in their text.
///
/// A hook that is called through `require` needs a native wrapper, so that `game:super` knows which hook is running. But
/// a coroutine cannot yield through a wrapper, and an error value changes on its way through one. Scripts from before
/// `game:super` may rely on both, so only the hooks of scripts that mention it are wrapped.
#[derive(Default)]
pub struct SuperMentions(RefCell<Vec<usize>>);

impl SuperMentions {
    pub fn search(&self, script: usize, text: &[u8]) {
        if String::from_utf8_lossy(text).contains("super") {
            self.0.borrow_mut().push(script);
        }
    }

    /// Returns true if the word is in a script of this script's group, or in one that defines any of these hooks.
    pub fn may_call_super(&self, program: &Program, script: usize, hooks: &[Value]) -> bool {
        let group = program.script(script).group;
        let sources: Vec<_> = hooks.iter().filter_map(|hook| hook.as_function()?.info().source).collect();
        self.0.borrow().iter().any(|&mentioning| {
            let mentioning = program.script(mentioning);
            mentioning.group == group || sources.contains(&format!("@{}", mentioning.name))
        })
    }
}

/// Returns the function that `require` gives for a hook: see [`SuperMentions`]. `index` is its place in
/// [`HookName::NAMES`].
pub fn exported_hook(lua: &Lua, hook: &Rc<ChainedHook>, index: usize, may_call_super: bool) -> mlua::Result<Function> {
    // A kick is not given a game to call `super` on.
    if !may_call_super || index == HookName::Kick as usize {
        return Ok(hook.function.clone());
    }
    let hook = hook.clone();
    lua.create_function(move |_, given: MultiValue| {
        let game = given.front().cloned().unwrap_or_default();
        let seat = args::object::<GameHandle>(&game).map(|handle| handle.seat.clone());
        let call = || hook.function.call::<MultiValue>(given);
        match seat {
            Some(seat) => seat.run_as_hook(&hook, game, call),
            None => call(),
        }
    })
}

/// An argument too many is no error. `pillbox check` reports the remark that this makes.
#[cold]
pub fn ignore_extra_argument(lua: &Lua, function: impl Display, count: usize) {
    let plural = if count == 1 { "" } else { "s" };
    Sandbox::remark(lua, format_args!("{function} takes {count} argument{plural}, and ignores the one after"));
}

/// Assigning a piece's `facing` alone does not turn the piece, so that is an error. A mode only gets a remark.
#[cold]
pub fn assign_facing(lua: &Lua, is_mode: bool) -> mlua::Result<()> {
    let problem = "assigning 'facing' does not turn a piece: assign a whole piece, with its new 'shape' and 'facing'";
    if !is_mode {
        return Err(fail(problem));
    }
    Sandbox::remark(lua, format_args!("{problem}"));
    Ok(())
}
