//! Turns the table that a mode's file returns into a checked mode, with its parents' parts merged in.

use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::api::{API_VERSION, args, records, rules, shown_text};
use super::hooks::{HookName, ModeHook};
use super::lineage::{Layer, join_lineages};
use super::options::{values_for, written_out};
use super::parts::Parts;
use super::{Action, Category, KEY_NAMES, ModeInfo, OptionSpec, OptionValue, Presentation, Program, api_v1};
use crate::engine::{Buttons, Rules};
use crate::lua::{fail, suggest};
use crate::mods::{Failure, id_problem};

pub const MODE_FIELDS: &[&str] = &[
    "api",
    "name",
    "description",
    "extends",
    "options",
    "rules",
    "actions",
    "mixin",
    "decides",
    "author",
    "version",
    "help",
    "assets",
    "skin",
    "panels",
    "stages",
    "free_play",
    "records",
    "id",
    "category",
];
/// Characters in a name or a description.
pub const MAX_TEXT: usize = 1000;
const MAX_PARENTS: usize = 8;

pub struct Mode {
    pub info: ModeInfo,
    pub script: String,
    /// The index of the mode's script in the program.
    pub source: usize,
    /// The table that `require` gives for this mode.
    pub table: Table,
    pub hooks: Vec<Option<ModeHook>>,
    /// Each option's `validate`.
    pub validators: Vec<Option<Function>>,
    /// The layers of the mode's ancestors, the oldest first, and then its own.
    pub lineage: Vec<Rc<Layer>>,
    /// The `stages` function, with the script that declared it.
    pub stages: Option<(usize, Function)>,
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

/// Reads an `id`.
pub fn read_id(table: &Table) -> mlua::Result<Option<String>> {
    args::optional(&table.raw_get("id")?, |id| {
        let id = args::text(id, "'id'", MAX_TEXT)?;
        match id_problem(&id) {
            Some(problem) => Err(fail(format!("'id' cannot be used: {problem}"))),
            None => Ok(id),
        }
    })
}

/// Reads an `extends`.
pub fn parents_named(extends: &Value) -> mlua::Result<Vec<String>> {
    let name = |name: &Value| args::short_text(name, "extends");
    match extends {
        Value::Nil => Ok(Vec::new()),
        Value::Table(_) => args::list(extends, "extends", MAX_PARENTS, name),
        _ => Ok(vec![name(extends)?]),
    }
}

impl Mode {
    /// A mode that is a table in the program's first script.
    pub fn inline(program: &Rc<Program>, table: &Value) -> Result<Rc<Mode>, Failure> {
        Ok(Rc::new(program.load(0, || program.with_error_line(0, || Mode::build(program, 0, table)))?))
    }

    pub fn resolve(program: &Rc<Program>, script: usize) -> mlua::Result<Rc<Mode>> {
        if let Some(mode) = program.modes.borrow().get(&script) {
            return Ok(mode.clone());
        }
        let returned = program.evaluate(script)?;
        let mode = program.nested(script, "extends", || {
            program.with_error_line(script, || Mode::build(program, script, &returned))
        })?;
        let mode = Rc::new(mode);
        program.modes.borrow_mut().insert(script, mode.clone());
        Ok(mode)
    }

    /// The mode that a script means by a name in `extends`.
    pub fn parent(program: &Rc<Program>, script: usize, name: &str) -> mlua::Result<Rc<Mode>> {
        let parent = program.loader.borrow_mut().parent(script, name);
        Mode::resolve(program, parent.map_err(|failure| program.refusal(failure))?)
    }

    pub fn parents(program: &Rc<Program>, script: usize, names: &[String]) -> mlua::Result<Vec<Rc<Mode>>> {
        names.iter().map(|name| Mode::parent(program, script, name)).collect()
    }

    fn build(program: &Rc<Program>, script: usize, returned: &Value) -> mlua::Result<Mode> {
        let own = args::table(returned, "what a mode's file returns")?;
        check_api(&own)?;
        args::only_fields(&own, "hook or mode field", &[HookName::NAMES, MODE_FIELDS].concat())?;
        let parents = Mode::parents(program, script, &parents_named(&own.raw_get("extends")?)?)?;
        let ancestors = join_lineages(program, parents.iter().map(|parent| &parent.lineage[..])).map_err(fail)?;
        Mode::merge(program, script, &own, parents.first().map(Rc::as_ref), ancestors)
    }

    /// Puts `own` over its `ancestors`, which begin with the lineage of its `first` parent.
    pub fn merge(
        program: &Program,
        script: usize,
        own: &Table,
        first: Option<&Mode>,
        ancestors: Vec<Rc<Layer>>,
    ) -> mlua::Result<Mode> {
        let lua = program.sandbox.lua();
        let mut parts = Parts::of(lua, first)?;
        for layer in &ancestors[first.map_or(0, |first| first.lineage.len())..] {
            parts.add(lua, layer)?;
        }
        let inherited = args::named_fields(&parts.options, "options")?.into_iter().map(|(name, _)| name).collect();
        let layer = Rc::new(Layer::read(program, script, own, ancestors.clone(), inherited)?);
        parts.add(lua, &layer)?;
        let lineage = [ancestors, vec![layer.clone()]].concat();
        let rule_layers = rule_layers(&lineage);
        let table = parts.table(lua)?;
        let (options, validators) = read_options(lua, &parts.options)?;
        let Parts { actions, hooks, .. } = parts;
        table.raw_set("rules", rules::for_children(lua, &rule_layers)?)?;

        let text = |field: &str| args::optional(&own.raw_get(field)?, |text| args::text(text, field, MAX_TEXT));
        let defaults = records::options(lua, &options, &values_for(&options, &[], None).map_err(fail)?, true)?;
        let stages = match lineage.iter().rfind(|layer| !layer.stages.is_nil()) {
            Some(layer) if layer.stages != Value::Boolean(false) => {
                Some((layer.script, args::function(&layer.stages, "'stages'")?))
            }
            _ => None,
        };
        let credit = |field: &str| args::optional(&own.raw_get(field)?, |text| shown_text(text, &format!("'{field}'")));
        let mut info = ModeInfo {
            name: text("name")?.unwrap_or_else(|| layer.id.clone()),
            description: text("description")?.unwrap_or_default(),
            author: credit("author")?.unwrap_or_default(),
            version: credit("version")?.unwrap_or_default(),
            presentation: Presentation::of(&lineage)?,
            free_play: stages.is_none() || lineage.iter().rev().find_map(|layer| layer.free_play).unwrap_or(true),
            records: lineage.iter().rev().find_map(|layer| layer.records).unwrap_or(true),
            stage: None,
            category: Category::Solo,
            declares_mixin: layer.declares_mixin,
            is_skin: layer.is_skin(),
            actions: read_actions(&actions)?,
            rules: rules::from_layers(&rule_layers, defaults)?,
            clicks: hooks[HookName::Click as usize].is_some(),
            with: Vec::new(),
            options,
            mixin: layer.is_mixin(),
            id: layer.id.clone(),
        };
        info.category = read_category(own, &info.rules)?;
        table.raw_set("api", API_VERSION)?;
        table.raw_set("name", info.name.as_str())?;
        table.raw_set("description", info.description.as_str())?;
        for field in ["extends", "mixin", "decides"] {
            table.raw_set(field, own.raw_get::<Value>(field)?)?;
        }
        api_v1::seal_mode_table(lua, &table, own, stages.clone().map(|(_, function)| function))?;
        Ok(Mode {
            info,
            source: script,
            script: program.script(script).name.clone(),
            table,
            hooks,
            validators,
            lineage,
            stages,
        })
    }

    #[inline(always)]
    pub fn hook(&self, name: HookName) -> Option<&ModeHook> {
        self.hooks[name as usize].as_ref()
    }

    pub fn rules(&self, lua: &Lua, options: &[OptionValue]) -> mlua::Result<Rules> {
        rules::from_layers(&rule_layers(&self.lineage), records::options(lua, &self.info.options, options, true)?)
    }
}

/// Reads a mode's own `category`. Without one, the number of players decides.
fn read_category(own: &Table, rules: &Rules) -> mlua::Result<Category> {
    let names = Category::ALL.map(Category::name);
    let name = args::optional(&own.raw_get("category")?, |name| args::name_among(name, "category", &names))?;
    let declared = Category::ALL.into_iter().find(|category| Some(category.name()) == name);
    Ok(declared.unwrap_or(if rules.max_players > 1 { Category::Versus } else { Category::Solo }))
}

fn rule_layers(lineage: &[Rc<Layer>]) -> Vec<Value> {
    lineage.iter().map(|layer| layer.rules.clone()).collect()
}

pub(super) fn read_options(lua: &Lua, declarations: &Table) -> mlua::Result<(Vec<OptionSpec>, Vec<Option<Function>>)> {
    let declarations = args::named_fields(declarations, "options")?;
    if declarations.len() > OptionSpec::MAX_COUNT {
        return Err(fail(format!("a mode may have at most {} 'options'", OptionSpec::MAX_COUNT)));
    }
    declarations.into_iter().map(|(name, declared)| OptionSpec::read(&name, &written_out(lua, declared)?)).collect()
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
