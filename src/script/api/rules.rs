//! `game.rules`, and the `rules` tables of modes.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{IntoLua, Lua, Table, Value};

use super::args::{self, at_function, key_name};
use super::class::{Class, Members, expose};
use crate::engine::{Matching, RuleValue, Rules};
use crate::lua::{Sandbox, fail, suggest};
use crate::script::{Seat, api_v1};

/// A live view of a game's rules.
pub struct LuaRules {
    pub seat: Rc<Seat>,
    pub writable: bool,
}

impl IntoLua for RuleValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            RuleValue::Number(number) => Ok(Value::Integer(number)),
            RuleValue::Switch(on) => Ok(Value::Boolean(on)),
            RuleValue::Match(matching) => matching.name().into_lua(lua),
        }
    }
}

fn unknown(name: &str) -> mlua::Error {
    fail(suggest::unknown("rule", name, Rules::NAMES.iter().copied()))
}

fn read(name: &str, value: &Value) -> mlua::Result<RuleValue> {
    let what = || format!("rule '{name}'");
    match Rules::default().get(name).ok_or_else(|| unknown(name))? {
        RuleValue::Number(_) => args::integer(value, &what()).map(RuleValue::Number),
        RuleValue::Switch(_) => args::boolean(value, &what()).map(RuleValue::Switch),
        RuleValue::Match(_) => {
            let named = |matching: &Matching| value.as_string().is_some_and(|text| *text == matching.name());
            let wanted = r#""lines", "diagonals", "groups" or "none""#;
            Matching::ALL
                .into_iter()
                .find(named)
                .map(RuleValue::Match)
                .ok_or_else(|| args::wrong(&what(), wanted, value))
        }
    }
}

expose!(LuaRules);

impl Class for LuaRules {
    const NAME: &'static str = "rules";

    fn declare(members: &mut Members<Self>) {
        members.metamethod("__tostring", |_, _, ()| Ok(Self::NAME));
        members.metamethod("__index", |lua, this, key: Value| {
            let name = key_name(lua, &key)?;
            let value = this.seat.game.borrow().rules.get(&name);
            value.map_or_else(|| Sandbox::charge(lua, 1000).and(Err(unknown(&name))), Ok)
        });
        members.metamethod("__newindex", |lua, this, (key, value): (Value, Value)| {
            let name = key_name(lua, &key)?;
            let value = read(&name, &value).inspect_err(|_| drop(Sandbox::charge(lua, 1000)))?;
            if !this.writable {
                return Err(fail("the rules cannot be changed from here"));
            }
            if Rules::FIXED.contains(&name.as_str()) {
                return Err(fail(format!("rule '{name}' cannot change during play; set it in the mode's rules")));
            }
            let mut game = this.seat.game.borrow_mut();
            let mut rules = game.rules.clone();
            rules.set(&name, value).and_then(|()| rules.check()).map_err(fail)?;
            game.set_rules(rules);
            Ok(())
        });
        members.metamethod("__pairs", |lua, this, ()| {
            Sandbox::charge(lua, 500)?;
            let rules = this.seat.game.borrow().rules.clone();
            let all: BTreeMap<_, _> = api_v1::listed_rules(&rules).collect();
            let entries = all.into_iter().map(|(name, value)| Ok((name.into_lua(lua)?, value.into_lua(lua)?)));
            crate::lua::iterator(lua, entries.collect::<mlua::Result<Vec<_>>>()?)
        });
    }
}

/// A table of rules over the defaults, or a game's rules.
pub fn from_value(value: &Value) -> mlua::Result<Rules> {
    if let Some(live) = args::object::<LuaRules>(value) {
        return Ok(live.seat.game.borrow().rules.clone());
    }
    let mut changes = BTreeMap::new();
    add_layer(&mut changes, value)?;
    build(&changes)
}

fn build(changes: &BTreeMap<String, RuleValue>) -> mlua::Result<Rules> {
    Rules::with(changes.iter().map(|(name, &value)| (name.as_str(), value))).map_err(fail)
}

fn add_layer(changes: &mut BTreeMap<String, RuleValue>, layer: &Value) -> mlua::Result<()> {
    for (name, value) in args::named_fields(&args::table(layer, "'rules'")?, "each rule")? {
        if value == Value::Boolean(false)
            && matches!(Rules::default().get(&name), Some(RuleValue::Number(_) | RuleValue::Match(_)))
        {
            changes.remove(&name);
        } else {
            let value = read(&name, &value)?;
            Rules::default().set(&name, value).map_err(fail)?;
            changes.insert(name, value);
        }
    }
    Ok(())
}

fn merge(layers: &[Value], options: &Value) -> mlua::Result<BTreeMap<String, RuleValue>> {
    let mut changes = BTreeMap::new();
    for layer in layers {
        match layer {
            Value::Nil => {}
            Value::Function(make) => {
                add_layer(&mut changes, &make.call(options)?).map_err(|error| at_function(make, error))?;
            }
            table => add_layer(&mut changes, table)?,
        }
    }
    Ok(changes)
}

/// The rules of a mode and its ancestors, the oldest first, under these options.
pub fn from_layers(layers: &[Value], options: Table) -> mlua::Result<Rules> {
    build(&merge(layers, &Value::Table(options))?)
}

/// The `rules` field of a resolved mode: a table, or a function if any of its ancestors' is one.
pub fn for_children(lua: &Lua, layers: &[Value]) -> mlua::Result<Value> {
    let kept = layers.to_vec();
    let cost = 1000 * layers.len() as u64;
    let merged = move |lua: &Lua, options: Value| {
        Sandbox::charge(lua, cost)?;
        lua.create_table_from(merge(&kept, &options)?)
    };
    if layers.iter().any(Value::is_function) {
        lua.create_function(merged).map(Value::Function)
    } else {
        merged(lua, Value::Nil).map(Value::Table)
    }
}
