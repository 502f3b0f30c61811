//! Tests of the sandbox, from a script's point of view.

mod determinism;
mod errors;
mod library;
mod limits;
mod observing;
mod soundness;
mod suggestions;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Lua, Value, Variadic};

use super::*;
use crate::engine::Random;

fn stream() -> Stream {
    Rc::new(RefCell::new(Random::new(1, 0)))
}

fn spec(during: &During, budget: u64) -> RunSpec<'_> {
    RunSpec { script: "test.lua", during, budget }
}

struct Holder(#[expect(dead_code, reason = "held until the object is collected")] Lease);

impl mlua::UserData for Holder {
    fn add_methods<M: mlua::UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("take", |_, _, count: u8| Ok(count));
    }
}

/// A small API with each kind of function that the game's has.
fn api(lua: &Lua) -> mlua::Result<[(&'static str, Value); 5]> {
    let hook = |lua: &Lua, body: Function| {
        let stack_filler = std::hint::black_box([0u8; 16 << 10]);
        Sandbox::of(lua).run(spec(&During::Call("on_match"), 100_000), &stream(), || body.call::<()>(()))?;
        Ok(std::hint::black_box(&stack_filler).len())
    };
    Ok([
        ("hook", lua.create_function(hook)?),
        ("call", lua.create_function(|_, body: Function| body.call::<Value>(()))?),
        ("refuse", lua.create_function(|_, ()| Err::<(), _>(fail("no such column")))?),
        ("work", lua.create_function(Sandbox::charge)?),
        ("hold", lua.create_function(|lua, bytes| Sandbox::lease(lua, bytes).map(Holder))?),
    ]
    .map(|(name, function)| (name, Value::Function(function))))
}

/// Runs a script in a fresh environment, and joins its results with spaces.
fn run_in(sandbox: &Sandbox, name: &str, source: &[u8], budget: u64) -> Result<String, ScriptError> {
    sandbox.mute(true);
    let environment = sandbox.environment(api(sandbox.lua()).unwrap()).unwrap();
    let chunk = sandbox.compile(name, source, &environment)?;
    sandbox.run(spec(&During::Load, budget), &stream(), || {
        let results = chunk.call::<Variadic<Value>>(())?;
        Ok(results.iter().map(Value::to_string).collect::<mlua::Result<Vec<_>>>()?.join(" "))
    })
}

fn run(source: &str) -> Result<String, ScriptError> {
    run_in(&Sandbox::new().unwrap(), "test.lua", source.as_bytes(), HOOK_BUDGET)
}

#[track_caller]
fn returns(source: &str, expected: &str) {
    assert_eq!(run(source).as_deref(), Ok(expected), "{source}");
}

#[track_caller]
fn fails(source: &str, expected: &str) {
    let summary = run(source).expect_err(source).summary();
    assert!(summary.contains(expected), "{source}\n{summary}");
}
