//! Merges a mode's options, actions and hooks into those of the modes before it.

use mlua::{Lua, Table, Value};

use super::api::args;
use super::api_v1;
use super::hooks::{HookName, ModeHook};
use super::lineage::Layer;
use super::mode::Mode;
use super::options::written_out;

pub struct Parts {
    /// A table of fields for each name.
    pub options: Table,
    pub actions: Table,
    pub hooks: Vec<Option<ModeHook>>,
}

impl Parts {
    /// Returns a copy of a mode's parts, or empty parts.
    pub fn of(lua: &Lua, mode: Option<&Mode>) -> mlua::Result<Parts> {
        let hooks = mode.map_or_else(|| vec![None; HookName::NAMES.len()], |mode| mode.hooks.clone());
        let parts = Parts { options: lua.create_table()?, actions: lua.create_table()?, hooks };
        let Some(Mode { table, .. }) = mode else { return Ok(parts) };
        for (name, declared) in args::entries(&table.raw_get("options")?, "options")? {
            if declared != Value::Boolean(false) {
                parts.declare(lua, &name, declared)?;
            }
        }
        parts.add_actions(&table.raw_get("actions")?)?;
        Ok(parts)
    }

    pub fn add(&mut self, lua: &Lua, layer: &Layer) -> mlua::Result<()> {
        for (name, declared) in args::entries(&layer.options, "options")? {
            if !layer.inherited_options.contains(&name) {
                // This replaces any option of the same name from another parent. Here `false` is a default value, since
                // the layer has no inherited option to remove.
                self.options.raw_set(name.as_str(), Value::Nil)?;
                self.declare(lua, &name, declared)?;
            } else if declared == Value::Boolean(false) {
                self.options.raw_set(name, Value::Nil)?;
            } else if self.options.contains_key(name.as_str())? {
                // A new default does not bring back an option that another parent has removed.
                self.declare(lua, &name, declared)?;
            }
        }
        self.add_actions(&layer.actions)?;
        for (index, hook) in self.hooks.iter_mut().enumerate() {
            *hook = ModeHook::over(lua, hook.take(), layer, index)?;
        }
        Ok(())
    }

    /// A child may change one field, such as the default, and keep the rest, as long as the kind stays the same.
    fn declare(&self, lua: &Lua, name: &str, declared: Value) -> mlua::Result<()> {
        let fields = Value::Table(written_out(lua, declared)?);
        let base = self.options.raw_get(name)?;
        let declaration = lua.create_table()?;
        let layers = if same_kind(&base, &fields)? { [base, fields] } else { [Value::Nil, fields] };
        for layer in layers.iter().filter_map(Value::as_table) {
            layer.for_each(|field: Value, value: Value| declaration.raw_set(field, value))?;
        }
        self.options.raw_set(name, declaration)
    }

    fn add_actions(&self, actions: &Value) -> mlua::Result<()> {
        for (name, key) in args::entries(actions, "actions")? {
            self.actions.raw_set(name, if key == Value::Boolean(false) { Value::Nil } else { key })?;
        }
        Ok(())
    }

    /// Returns the parts as `require` gives them.
    pub fn table(&self, lua: &Lua) -> mlua::Result<Table> {
        let table = lua.create_table_from([("options", &self.options), ("actions", &self.actions)])?;
        api_v1::export_hooks(lua, &table, &self.hooks)?;
        Ok(table)
    }
}

fn same_kind(base: &Value, child: &Value) -> mlua::Result<bool> {
    let (Some(base), Some(child)) = (base.as_table(), child.as_table()) else { return Ok(false) };
    let kind =
        |table: &Table| table.raw_get::<Value>("default").map(|value| value.type_name().replace("integer", "number"));
    let ranged = child.contains_key("min")? || child.contains_key("max")?;
    Ok((kind(child)? == "nil" || kind(child)? == kind(base)?) && !(ranged && base.contains_key("choices")?))
}
