//! Turns the table that a mode's file returns into a checked mode, with its parent's parts merged in.

use std::path::Path;
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::api::{API_VERSION, args, records, rules};
use super::options::values_for;
use super::{OptionSpec, OptionValue, Program};
use crate::engine::{Buttons, Rules};
use crate::lua::{Sandbox, ScriptError, fail, suggest};
use crate::mods::{Failure, Kind, Library, Loader, stem};

/// The keys that an action may name.
#[rustfmt::skip]
pub const KEY_NAMES: &[&str] = &[
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W",
    "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "Space", "Enter", "Tab", "Backspace", "Delete",
    "Insert", "Home", "End", "PageUp", "PageDown", "Up", "Down", "Left", "Right", "Shift", "Ctrl", "Alt", ",", ".",
    "/", ";", "'", "[", "]", "-", "=",
];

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

pub const MODE_FIELDS: &[&str] = &["api", "name", "description", "extends", "options", "rules", "actions"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub name: String,
    /// One of [`KEY_NAMES`].
    pub key: String,
}

/// What menus and lists show of a mode.
#[derive(Clone, Debug, PartialEq)]
pub struct ModeInfo {
    /// The file's name, without its ending.
    pub id: String,
    pub name: String,
    pub description: String,
    /// Both in the order of their names.
    pub options: Vec<OptionSpec>,
    pub actions: Vec<Action>,
    /// Under the default options.
    pub rules: Rules,
    /// It has an `on_click` hook.
    pub clicks: bool,
}

pub struct Mode {
    pub info: ModeInfo,
    pub script: String,
    /// What `require` gives.
    pub table: Table,
    hooks: Vec<Option<Function>>,
    /// Each option's `validate`.
    pub validators: Vec<Option<Function>>,
    /// Each ancestor's `rules`, the oldest first.
    rule_layers: Vec<Value>,
}

/// Loads a mode only to say what it is.
pub fn describe_mode(library: &Library, request: &str) -> Result<ModeInfo, Failure> {
    let program = Program::alone(Loader::new(&library.muted(), Path::new("")), 0)?;
    Ok(Mode::open(&program, request)?.info.clone())
}

/// Refuses a script written for a later release, before anything else in it can be misread.
pub fn check_api(table: &Table) -> mlua::Result<()> {
    match args::optional(&table.raw_get("api")?, |api| args::whole(api, "api", 1..=i32::MAX))? {
        Some(api) if i64::from(api) > API_VERSION => Err(fail(format!(
            "this script needs api {api}, and this Pillbox has api {API_VERSION}: get a newer Pillbox"
        ))),
        _ => Ok(()),
    }
}

impl Mode {
    /// The mode that a person asked for.
    pub fn open(program: &Rc<Program>, request: &str) -> Result<Rc<Mode>, Failure> {
        let script = program.loader.borrow_mut().open(Kind::Mode, request)?;
        Ok(program.load(script, || Mode::resolve(program, script))?)
    }

    /// A mode that is a table in the program's first script.
    pub fn inline(program: &Rc<Program>, table: &Value) -> Result<Rc<Mode>, Failure> {
        Ok(Rc::new(program.load(0, || program.blame(0, || Mode::build(program, 0, table)))?))
    }

    pub fn resolve(program: &Rc<Program>, script: usize) -> mlua::Result<Rc<Mode>> {
        if let Some(mode) = program.modes.borrow().get(&script) {
            return Ok(mode.clone());
        }
        let returned = program.evaluate(script)?;
        let mode =
            program.nested(script, "extends", || program.blame(script, || Mode::build(program, script, &returned)))?;
        let mode = Rc::new(mode);
        program.modes.borrow_mut().insert(script, mode.clone());
        Ok(mode)
    }

    fn build(program: &Rc<Program>, script: usize, returned: &Value) -> mlua::Result<Mode> {
        let lua = program.sandbox.lua();
        let own = args::table(returned, "what a mode's file returns")?;
        check_api(&own)?;
        args::only_fields(&own, "hook or mode field", &[HookName::NAMES, MODE_FIELDS].concat())?;
        let (file, group) = (program.script(script).name.clone(), program.script(script).group);
        let parent = args::optional(&own.raw_get("extends")?, |name| {
            let parent = program.loader.borrow_mut().parent(group, &args::short_text(name, "extends")?);
            Mode::resolve(program, parent?)
        })?;

        let table = lua.create_table()?;
        let inherited = |field: &str| parent.as_ref().map(|parent| parent.table.raw_get::<Value>(field)).transpose();
        let (options, validators) = read_options(lua, &table, inherited("options")?, own.raw_get("options")?)?;
        let actions = merged(lua, "actions", [inherited("actions")?.unwrap_or_default(), own.raw_get("actions")?])?;
        table.raw_set("actions", &actions)?;
        let hooks = read_hooks(lua, &table, &own, parent.as_deref())?;
        let mut rule_layers = parent.as_ref().map(|parent| parent.rule_layers.clone()).unwrap_or_default();
        rule_layers.push(own.raw_get("rules")?);
        table.raw_set("rules", rules::for_children(lua, &rule_layers)?)?;

        let text = |field: &str| args::optional(&own.raw_get(field)?, |text| args::text(text, field, 1000));
        let id = stem(Path::new(&file));
        let defaults = records::options(lua, &options, &values_for(&options, &[], None).map_err(fail)?, true)?;
        let info = ModeInfo {
            name: text("name")?.unwrap_or_else(|| id.clone()),
            description: text("description")?.unwrap_or_default(),
            actions: read_actions(&actions)?,
            rules: rules::from_layers(&rule_layers, defaults)?,
            clicks: hooks[HookName::Click as usize].is_some(),
            options,
            id,
        };
        table.raw_set("api", API_VERSION)?;
        table.raw_set("name", info.name.as_str())?;
        table.raw_set("description", info.description.as_str())?;
        table.raw_set("extends", own.raw_get::<Value>("extends")?)?;
        records::seal_with(lua, &table, "hook or mode field", &["extends"])?;
        Ok(Mode { info, script: file, table, hooks, validators, rule_layers })
    }

    #[inline(always)]
    pub fn hook(&self, name: HookName) -> Option<&Function> {
        self.hooks[name as usize].as_ref()
    }

    pub fn rules(&self, lua: &Lua, options: &[OptionValue]) -> mlua::Result<Rules> {
        rules::from_layers(&self.rule_layers, records::options(lua, &self.info.options, options, true)?)
    }
}

impl Program {
    /// A program in a sandbox of its own.
    pub fn alone(loader: Loader, seed: u32) -> Result<Rc<Program>, ScriptError> {
        let sandbox = Sandbox::new().map_err(|error| ScriptError::new("Lua", error.to_string()))?;
        sandbox.mute(loader.muted());
        Ok(Program::new(&sandbox, loader, seed, None))
    }

    /// Lays a fault in a script's table at that script's door, and at the line of the name that it quotes.
    fn blame<T>(&self, script: usize, body: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        self.load(script, body).map_err(|error| self.with_line(script, error).into())
    }

    pub fn with_line(&self, script: usize, mut error: ScriptError) -> ScriptError {
        let source = self.script(script);
        let located = error.line.is_some()
            && self.loader.borrow().bundle().scripts.iter().any(|known| known.name == error.script);
        if !located && error.script == source.name {
            error.line = line_naming(&String::from_utf8_lossy(&source.text), &error.message);
        }
        error
    }
}

/// A table holds no line numbers, so this looks for where the name that a message is about is given a value.
fn line_naming(source: &str, message: &str) -> Option<u32> {
    let quoted = message.split('\'').skip(1).step_by(2).take(2);
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    quoted.chain(["api", "extends"].into_iter().filter(|word| message.contains(word))).find_map(|name| {
        let names = |line: &str| {
            let code = line.split("--").next().unwrap_or_default();
            code.match_indices(name).any(|(at, _)| {
                let after = code[at + name.len()..].trim_start();
                !code[..at].ends_with(is_word) && (after.starts_with(['=', '(', '"', '\'']) && !after.starts_with("=="))
            })
        };
        source.lines().zip(1..).find(|(line, _)| !name.is_empty() && names(line)).map(|(_, number)| number)
    })
}

/// The tables merged by key, the last winning. `false` removes a key.
fn merged(lua: &Lua, what: &str, layers: [Value; 2]) -> mlua::Result<Table> {
    let merged = lua.create_table()?;
    for layer in layers.iter().filter(|layer| !layer.is_nil()) {
        for (name, value) in args::named_fields(&args::table(layer, &format!("'{what}'"))?, what)? {
            merged.raw_set(name, if value == Value::Boolean(false) { Value::Nil } else { value })?;
        }
    }
    Ok(merged)
}

fn read_hooks(lua: &Lua, table: &Table, own: &Table, parent: Option<&Mode>) -> mlua::Result<Vec<Option<Function>>> {
    let read = |(index, &name): (usize, &&str)| {
        let hook = match own.raw_get(name)? {
            Value::Nil => parent.and_then(|parent| parent.hooks[index].clone()),
            Value::Boolean(false) => None,
            hook => Some(args::function(&hook, &format!("hook '{name}'"))?),
        };
        table.raw_set(name, hook.clone().map_or_else(|| super::api::standard_hook(lua, name), Ok)?)?;
        Ok(hook)
    };
    HookName::NAMES.iter().enumerate().map(read).collect()
}

fn read_options(
    lua: &Lua,
    table: &Table,
    inherited: Option<Value>,
    own: Value,
) -> mlua::Result<(Vec<OptionSpec>, Vec<Option<Function>>)> {
    let inherited = inherited.unwrap_or_default();
    let declarations = merged(lua, "options", [inherited.clone(), own.clone()])?;
    // With nothing to remove, `false` is the default of a switch.
    for (name, declared) in own.as_table().map_or(Ok(Vec::new()), |own| args::named_fields(own, "options"))? {
        let is_inherited = inherited.as_table().map_or(Ok(false), |inherited| inherited.contains_key(name.as_str()))?;
        if declared == Value::Boolean(false) && !is_inherited {
            declarations.raw_set(name, false)?;
        }
    }
    let mut read = Vec::new();
    for (name, declared) in args::named_fields(&declarations, "options")? {
        let fields = match declared {
            Value::Table(_) => declared,
            default => Value::Table(lua.create_table_from([("default", default)])?),
        };
        // A child may change one field, such as the default, and keep the rest, as long as the kind stays the same.
        let base =
            inherited.as_table().map(|inherited| inherited.raw_get(name.as_str())).transpose()?.unwrap_or_default();
        let declaration = lua.create_table()?;
        let layers = if same_kind(&base, &fields)? { [base, fields] } else { [Value::Nil, fields] };
        for layer in layers.iter().filter_map(Value::as_table) {
            layer.for_each(|field: Value, value: Value| declaration.raw_set(field, value))?;
        }
        read.push(OptionSpec::read(&name, &declaration)?);
        declarations.raw_set(name, declaration)?;
    }
    if read.len() > OptionSpec::MAX_COUNT {
        return Err(fail(format!("a mode may have at most {} 'options'", OptionSpec::MAX_COUNT)));
    }
    table.raw_set("options", declarations)?;
    Ok(read.into_iter().unzip())
}

fn same_kind(base: &Value, child: &Value) -> mlua::Result<bool> {
    let (Some(base), Some(child)) = (base.as_table(), child.as_table()) else { return Ok(false) };
    let kind =
        |table: &Table| table.raw_get::<Value>("default").map(|value| value.type_name().replace("integer", "number"));
    let ranged = child.contains_key("min")? || child.contains_key("max")?;
    Ok((kind(child)? == "nil" || kind(child)? == kind(base)?) && !(ranged && base.contains_key("choices")?))
}

fn read_actions(actions: &Table) -> mlua::Result<Vec<Action>> {
    let named = args::named_fields(actions, "actions")?;
    if named.len() > Buttons::MAX_ACTIONS {
        return Err(fail(format!("a mode may have at most {} 'actions'", Buttons::MAX_ACTIONS)));
    }
    let read = |(name, key): (String, Value)| {
        if Buttons::NAMES.contains(&name.as_str()) {
            return Err(fail(format!("action '{name}' has the name of a standard button")));
        }
        let key = args::short_text(&key, &format!("the key of action '{name}'"))?;
        let known = KEY_NAMES.iter().find(|known| known.eq_ignore_ascii_case(&key));
        let unknown = || fail(format!("action '{name}': {}", suggest::unknown("key", &key, KEY_NAMES.iter().copied())));
        Ok(Action { key: known.ok_or_else(unknown)?.to_string(), name })
    };
    named.into_iter().map(read).collect()
}
