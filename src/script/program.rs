//! The globals and loaded modules of one mode, bot or scenario file. Several programs may share a sandbox.

use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use mlua::{Function, Lua, Table, Value};

use super::api::{self, args};
use super::api_v1::SuperMentions;
use super::mode::Mode;
use crate::lua::{During, HOOK_BUDGET, Lease, RunSpec, Sandbox, ScriptError, Stream, fail};
use crate::mods::{Failure, Kind, Loader, Script, ScriptLink};

/// Adds a program's own globals, given the `pillbox` table.
type Extras = Box<dyn Fn(&Lua, &Table) -> mlua::Result<Vec<(&'static str, Value)>>>;

/// Loading is recursive, and a chain of thousands of files must not use up the native stack.
const MAX_DEPTH: usize = 32;

pub struct Program {
    pub sandbox: Sandbox,
    pub loader: RefCell<Loader>,
    /// What `math.random` draws from while a script loads.
    pub stream: Stream,
    extras: Option<Extras>,
    environments: RefCell<HashMap<usize, Table>>,
    modules: RefCell<HashMap<usize, Value>>,
    pub(super) modes: RefCell<HashMap<usize, Rc<Mode>>>,
    /// The scripts whose loading has begun and not ended, outermost first.
    loading: RefCell<Vec<usize>>,
    pub(super) super_mentions: SuperMentions,
    /// Counts each script's text against the memory limit, since the text is kept for the replay.
    memory: RefCell<HashMap<usize, Lease>>,
}

impl Program {
    pub fn new(sandbox: &Sandbox, loader: Loader, seed: u32, extras: Option<Extras>) -> Rc<Program> {
        Rc::new(Program {
            sandbox: sandbox.clone(),
            loader: RefCell::new(loader),
            stream: super::streams::loading_stream(seed),
            extras,
            environments: RefCell::default(),
            modules: RefCell::default(),
            modes: RefCell::default(),
            loading: RefCell::default(),
            super_mentions: SuperMentions::default(),
            memory: RefCell::default(),
        })
    }

    /// A program in a sandbox of its own.
    pub fn alone(loader: Loader, seed: u32) -> Result<Rc<Program>, ScriptError> {
        let sandbox = Sandbox::new().map_err(|error| ScriptError::new("Lua", error.to_string()))?;
        sandbox.mute(loader.muted());
        if loader.profiled() {
            sandbox.keep_profile();
        }
        Ok(Program::new(&sandbox, loader, seed, None))
    }

    pub(super) fn reseed(&self, seed: u32) {
        self.stream.swap(&super::streams::loading_stream(seed));
    }

    pub fn script(&self, script: usize) -> Ref<'_, Script> {
        Ref::map(self.loader.borrow(), |loader| &loader.bundle().scripts[script])
    }

    /// Returns what the scripts have returned, in the order in which they were first asked for.
    pub(super) fn modules(&self) -> Vec<Value> {
        let modules = self.modules.borrow();
        (0..self.loader.borrow().bundle().scripts.len()).filter_map(|script| modules.get(&script).cloned()).collect()
    }

    /// Returns the modules that the first script's group has required, each with the name that it was asked for by.
    pub fn required(&self) -> Vec<(String, Value)> {
        let loader = self.loader.borrow();
        let links = loader.bundle().links.iter().filter(|link| link.group == 1);
        let module = |link: &ScriptLink| {
            let name = link.request.strip_prefix("require ")?;
            let mode = self.modes.borrow().get(&link.script).map(|mode| Value::Table(mode.table.clone()));
            let module =
                mode.filter(|_| name.starts_with("modes.")).or(self.modules.borrow().get(&link.script).cloned());
            Some((name.into(), module?))
        };
        links.filter_map(module).collect()
    }

    /// Returns the globals of the first script's group.
    pub fn first_globals(&self) -> Option<Table> {
        self.environments.borrow().get(&1).cloned()
    }

    pub fn text_of(&self, name: &str) -> Option<String> {
        let loader = self.loader.borrow();
        let script = loader.bundle().scripts.iter().find(|script| script.name == name)?;
        Some(String::from_utf8_lossy(&script.text).into())
    }

    /// Runs `body` as part of loading a script. Errors are attributed to that script.
    pub fn load<T>(&self, script: usize, body: impl FnOnce() -> mlua::Result<T>) -> Result<T, ScriptError> {
        let name = self.script(script).name.clone();
        self.sandbox.run(RunSpec { script: &name, during: &During::Load, budget: HOOK_BUDGET }, &self.stream, body)
    }

    /// The policy in a kick's file, and the file's name.
    pub fn open_kick(self: &Rc<Self>, request: &str) -> Result<(String, Function), Failure> {
        let script = self.loader.borrow_mut().open(Kind::Kick, request)?;
        let policy = self.load(script, || args::function(&self.evaluate(script)?, "what a kick's file returns"))?;
        Ok((self.script(script).name.clone(), policy))
    }

    /// The error to raise in a script whose `require` or `extends` has failed.
    pub(super) fn refusal(&self, failure: Failure) -> mlua::Error {
        let message = failure.summary();
        if let Some(hint) = self.loader.borrow().hint(&message) {
            self.sandbox.set_hint(&message, hint);
        }
        failure.into()
    }

    /// Returns the value that a script returns. Each script runs only once.
    pub fn evaluate(self: &Rc<Self>, script: usize) -> mlua::Result<Value> {
        if let Some(value) = self.modules.borrow().get(&script) {
            return Ok(value.clone());
        }
        let environment = self.environment(self.script(script).group)?;
        let lease = Sandbox::lease(self.sandbox.lua(), self.script(script).text.len())?;
        self.memory.borrow_mut().insert(script, lease);
        let chunk = {
            let source = self.script(script);
            self.super_mentions.search(script, &source.text);
            let chunk = self.sandbox.compile(&source.name, &source.text, &environment)?;
            let path = self.loader.borrow().path(script);
            self.sandbox.announce(&chunk, &source.name, path.as_deref(), &source.text)?;
            chunk
        };
        let value: Value = self.nested(script, "require", || chunk.call(()))?;
        self.modules.borrow_mut().insert(script, value.clone());
        Ok(value)
    }

    /// Runs a step of loading `script`. Fails if the script is already being loaded, which means a cycle.
    pub(super) fn nested<T>(
        &self,
        script: usize,
        how: &str,
        body: impl FnOnce() -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let chain = self.loading.borrow().clone();
        if let Some(start) = chain.iter().position(|&loading| loading == script) {
            let names: Vec<_> =
                chain[start..].iter().chain([&script]).map(|&link| self.script(link).name.clone()).collect();
            return Err(fail(format!("{how} cycle: {}", names.join(" -> "))));
        }
        if chain.len() >= MAX_DEPTH {
            return Err(fail(format!("scripts load each other more than {MAX_DEPTH} deep")));
        }
        self.loading.borrow_mut().push(script);
        let result = body();
        self.loading.borrow_mut().pop();
        result
    }

    fn environment(self: &Rc<Self>, group: usize) -> mlua::Result<Table> {
        if let Some(environment) = self.environments.borrow().get(&group) {
            return Ok(environment.clone());
        }
        let lua = self.sandbox.lua();
        let program = Rc::downgrade(self);
        let require = lua.create_function(move |lua, name: Value| require(lua, &program, group, &name))?;
        let pillbox = api::pillbox_table(lua)?;
        let mut globals = self.extras.as_ref().map_or(Ok(Vec::new()), |extras| extras(lua, &pillbox))?;
        api::records::seal(lua, &pillbox, "pillbox field")?;
        globals.extend([("pillbox", Value::Table(pillbox)), ("require", Value::Function(require))]);
        let environment = self.sandbox.environment(globals)?;
        self.environments.borrow_mut().insert(group, environment.clone());
        Ok(environment)
    }
}

/// Returns the script of this group whose code has called `require`, directly or through a function such as `pcall`.
fn calling_script(lua: &Lua, program: &Program, group: usize) -> Option<usize> {
    const LEVELS: usize = 4;
    let loader = program.loader.borrow();
    (1..=LEVELS).find_map(|level| {
        let source = lua.inspect_stack(level, |frame| frame.source().source.map(|source| source.into_owned()))??;
        let name = source.strip_prefix('@')?;
        loader.bundle().scripts.iter().position(|script| script.group == group && script.name == name)
    })
}

fn require(lua: &Lua, program: &Weak<Program>, group: usize, name: &Value) -> mlua::Result<Value> {
    // The cost is the same whether or not the module is found, so that a replay, which has no disk, counts the same.
    Sandbox::charge(lua, 5_000)?;
    let program = program.upgrade().ok_or_else(|| fail("the game that this script belongs to has ended"))?;
    let name = args::short_text(name, "the module's name")?;
    let asker = if name.starts_with("modes") { calling_script(lua, &program, group) } else { None };
    let script = program.loader.borrow_mut().module(group, asker, &name);
    let script = script.map_err(|failure| program.refusal(failure))?;
    if name.starts_with("modes.") {
        return Ok(Value::Table(Mode::resolve(&program, script)?.table.clone()));
    }
    let value = program.evaluate(script)?;
    Ok(if value.is_nil() { Value::Boolean(true) } else { value })
}
