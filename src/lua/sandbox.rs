//! The sandbox's public interface: compiling scripts, and running them under the meter.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use mlua::chunk::ChunkMode;
use mlua::state::GcMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use super::error::{ChunkNames, During, ScriptError, ScriptErrorKind, fail};
use super::limits::MEMORY_LIMIT;
use super::meter::{Lease, Meter, Stop, Stream};
use super::profile::{Profile, Runs};
use super::state::{MeteredLua, StateData};
use super::{backstop, environment, observer, source, stdlib};

const MAX_REMARKS: usize = 20;

/// What a run is for, and how many instructions it may take.
#[derive(Clone, Copy)]
pub struct RunSpec<'a> {
    /// The script that is named in errors that have no location of their own.
    pub script: &'a str,
    pub during: &'a During,
    pub budget: u64,
}

/// A handle to a guarded Lua state. A callback that captured one would keep the state alive: use [`Sandbox::of`].
#[derive(Clone)]
pub struct Sandbox(Rc<SandboxState>);

struct SandboxState {
    lua: MeteredLua,
    names: RefCell<ChunkNames>,
    remarks: RefCell<BTreeSet<String>>,
    /// The end of an error's message, and the hint that goes with it.
    hint: RefCell<Option<(String, String)>>,
}

impl Sandbox {
    pub fn new() -> mlua::Result<Sandbox> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::COROUTINE;
        backstop::start_pulse_thread();
        let lua = MeteredLua::new(Lua::new_with(libraries, LuaOptions::new())?)?;
        let sandbox = Sandbox(Rc::new(SandboxState {
            lua,
            names: RefCell::default(),
            remarks: RefCell::default(),
            hint: RefCell::default(),
        }));
        sandbox.lua().set_app_data(Rc::downgrade(&sandbox.0));
        stdlib::install(sandbox.lua())?;
        // Most garbage is short-lived. Under the incremental collector, objects with finalisers also make the heap
        // grow.
        sandbox.lua().gc_set_mode(GcMode::Generational(Default::default()));
        Ok(sandbox)
    }

    /// The sandbox that a callback is running in.
    pub fn of(lua: &Lua) -> Sandbox {
        Sandbox::try_of(lua).expect("Lua code only runs inside a live sandbox")
    }

    pub(super) fn try_of(lua: &Lua) -> Option<Sandbox> {
        lua.app_data_ref::<Weak<SandboxState>>()?.upgrade().map(Sandbox)
    }

    pub fn lua(&self) -> &Lua {
        &self.0.lua.lua
    }

    pub(super) fn meter(&self) -> &Rc<Meter> {
        self.0.lua.meter()
    }

    /// A fresh, strict table of globals: its own copy of the standard library, and `extra`.
    pub fn environment(&self, extra: impl IntoIterator<Item = (&'static str, Value)>) -> mlua::Result<Table> {
        environment::create(self.lua(), extra)
    }

    /// Compiles Lua source without running it. A name of the form `=[name]` marks an internal chunk.
    pub fn compile(&self, name: &str, source: &[u8], environment: &Table) -> Result<Function, ScriptError> {
        let text = source::text(source).map_err(|problem| ScriptError::new(name, problem).during(During::Load))?;
        let chunk_name = if name.starts_with("=[") {
            name.to_owned()
        } else {
            format!("@{}", self.0.names.borrow_mut().label(name))
        };
        let chunk = self.lua().load(text).set_name(&chunk_name).set_mode(ChunkMode::Text);
        let compiled = stdlib::note_environment(self.lua(), &chunk_name, environment)
            .and_then(|()| chunk.set_environment(environment.clone()).into_function());
        compiled.map_err(|error| {
            let error = self.report(&error, name, &During::Load);
            let explained = error.line.and_then(|line| source::explain(text, line, &error.message));
            ScriptError { message: explained.unwrap_or(error.message), ..error }
        })
    }

    /// Calls `body` with a fresh budget, and with `stream` as the source of `math.random`. All Lua code runs inside
    /// this function or [`Sandbox::run_in_frame`].
    ///
    /// Runs nest. An inner run does not spend the outer run's budget, or stop it by failing, but they share the time
    /// limit.
    pub fn run<T>(
        &self,
        spec: RunSpec,
        stream: &Stream,
        body: impl FnOnce() -> mlua::Result<T>,
    ) -> Result<T, ScriptError> {
        if !self.meter().is_running() {
            self.begin_frame();
        }
        // A timeout stops the outer run too. A script that caught it would continue in a way that depends on the
        // machine.
        self.enter(spec, stream, body, |meter| _ = meter.halt(Stop::Time))
    }

    #[cfg(test)]
    pub fn set_time_limit(&self, limit: std::time::Duration) {
        self.meter().stopwatch.limit.set(limit);
    }

    /// Collects all garbage. Call it between runs.
    pub fn collect_garbage(&self) {
        // Only a finaliser could fail, and a script cannot set one.
        let _ = self.lua().gc_collect();
    }

    /// Restarts the time limit, which all the runs of a frame share.
    #[inline]
    pub fn begin_frame(&self) {
        self.meter().stopwatch.reset();
    }

    /// Like [`Sandbox::run`], but within the frame's time limit. A timeout ends only the game, so that a scenario that
    /// is running the game can continue.
    #[inline]
    pub fn run_in_frame<T>(
        &self,
        spec: RunSpec,
        stream: &Stream,
        body: impl FnOnce() -> mlua::Result<T>,
    ) -> Result<T, ScriptError> {
        self.enter(spec, stream, body, |meter| meter.stopwatch.reset())
    }

    #[inline]
    fn enter<T>(
        &self,
        spec: RunSpec,
        stream: &Stream,
        body: impl FnOnce() -> mlua::Result<T>,
        when_out_of_time: fn(&Meter),
    ) -> Result<T, ScriptError> {
        let is_observed = observer::is_present();
        if is_observed {
            observer::report_run_start(spec.during);
        }
        let meter = self.meter();
        let run = meter.begin(spec.budget, stream);
        // A stop fails the run even if `body` ignored the error that carried it.
        let result = meter
            .check_stack()
            .map_err(|stop| meter.error(stop))
            .and_then(|()| body())
            .and_then(|value| meter.stopped().map_or(Ok(value), |stop| Err(meter.error(stop))));
        if meter.profile.get().is_some() {
            self.add_to_profile(spec);
        }
        let spent = if is_observed { meter.spent() } else { 0 };
        let result = result.map_err(|error| {
            let stop = meter.stopped();
            // The allocator's only way to stop a run is to refuse memory.
            let error = match stop {
                Some(stop) if matches!(error, mlua::Error::MemoryError(_)) => meter.error(stop),
                _ => error,
            };
            drop(run);
            if stop == Some(Stop::Time) {
                when_out_of_time(meter);
            }
            let report = self.report(&error, spec.script, spec.during);
            ScriptError { kind: stop.map_or(report.kind, Stop::kind), ..report }
        });
        if is_observed {
            observer::report_run_end(result.as_ref().err(), spent);
        }
        result
    }

    #[cold]
    fn add_to_profile(&self, spec: RunSpec) {
        let meter = self.meter();
        if let Some(profile) = meter.profile.get() {
            let runs = Runs { count: 1, instructions: meter.spent(), most: meter.spent(), budget: spec.budget };
            profile.borrow_mut().add_runs((spec.script.into(), spec.during.label().into()), runs);
        }
    }

    #[cold]
    fn report(&self, error: &mlua::Error, script: &str, during: &During) -> ScriptError {
        let mut report = ScriptError::from_lua(error, script, during, &self.0.names.borrow());
        if let Some((message, hint)) = &*self.0.hint.borrow()
            && report.message.ends_with(message)
        {
            report.hint = hint.as_str().into();
        }
        report
    }

    /// If the error that is being raised with `message` is not caught, its report has this [hint](ScriptError::hint).
    pub fn set_hint(&self, message: &str, hint: &str) {
        self.0.hint.replace(Some((message.into(), hint.into())));
    }

    /// Returns the name of the script whose chunk has this name.
    pub(super) fn script_of_chunk(&self, chunk_name: &str) -> Option<String> {
        self.0.names.borrow().script(chunk_name.strip_prefix('@')?).map(String::from)
    }

    /// The text that `pcall` would give a script for this error.
    pub fn caught_text(&self, error: &mlua::Error) -> String {
        self.0.names.borrow().caught_text(error)
    }

    /// Pays for native work from the current run's budget.
    #[inline]
    pub fn charge(lua: &Lua, instructions: u64) -> mlua::Result<()> {
        let meter = &StateData::of(lua).meter;
        meter.charge(instructions).map_err(|stop| meter.error(stop))
    }

    /// Counts `bytes` of native memory against the limit until the lease is dropped.
    pub fn lease(lua: &Lua, bytes: usize) -> mlua::Result<Lease> {
        let meter = &StateData::of(lua).meter;
        if bytes > MEMORY_LIMIT {
            return Err(meter.error(meter.halt(Stop::Memory)));
        }
        let lease = Lease::new(meter, bytes);
        meter.collect_if_needed().map_err(|stop| meter.error(stop))?;
        Ok(lease)
    }

    /// Records a warning for the script's author, with the calling line.
    #[cold]
    pub fn remark(lua: &Lua, remark: std::fmt::Arguments) {
        let sandbox = Sandbox::of(lua);
        let state = &sandbox.0;
        let place = |frame: &mlua::debug::Debug| {
            let script = sandbox.script_of_chunk(&frame.source().source?)?;
            Some(format!("{script}:{}: {remark}", frame.current_line()?))
        };
        if state.remarks.borrow().len() < MAX_REMARKS {
            state.remarks.borrow_mut().extend((1..4).find_map(|level| lua.inspect_stack(level, place)?));
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        self.0.remarks.borrow().iter().cloned().collect()
    }

    pub fn keep_profile(&self) {
        self.meter().profile.get_or_init(RefCell::default);
    }

    pub fn profile(&self) -> Profile {
        let Some(profile) = self.meter().profile.get() else { return Profile::default() };
        let Profile { runs, lines } = profile.borrow().clone();
        let names = self.0.names.borrow();
        let named = |((chunk, line), spent): ((String, u32), u64)| Some(((names.script(&chunk)?.into(), line), spent));
        Profile { runs, lines: lines.into_iter().filter_map(named).collect() }
    }

    /// Returns true if any script in this sandbox has drawn a random number.
    pub fn has_drawn(&self) -> bool {
        self.meter().used_random.get()
    }

    /// Silences `print`, which costs the same either way.
    pub fn mute(&self, muted: bool) {
        self.meter().muted.set(muted);
    }
}

impl Stop {
    fn kind(self) -> ScriptErrorKind {
        match self {
            Stop::Instructions => ScriptErrorKind::OutOfInstructions,
            Stop::Memory => ScriptErrorKind::OutOfMemory,
            Stop::Depth => ScriptErrorKind::OutOfStack,
            Stop::Time => ScriptErrorKind::OutOfTime,
        }
    }
}

impl Meter {
    fn error(&self, stop: Stop) -> mlua::Error {
        fail(self.explain(stop))
    }
}
