//! Declares an object's fields and methods once, for Lua, for spelling suggestions and for the check of the editor types.

use mlua::{
    FromLuaMulti, IntoLua, IntoLuaMulti, Lua, MetaMethod, UserDataFields, UserDataMethods, UserDataRegistry, Value,
};

use super::args;
use crate::script::{Sandbox, fail, suggest};

/// What reading a field costs.
const FIELD_COST: u64 = 5;

pub trait Class: Sized + 'static {
    /// As scripts usually name such an object.
    const NAME: &'static str;

    fn declare(members: &mut Members<Self>);

    fn text(&self) -> String {
        Self::NAME.to_string()
    }

    /// A member that only some objects of the class have.
    fn extra(&self, _lua: &Lua, _name: &str) -> mlua::Result<Option<Value>> {
        Ok(None)
    }

    fn extra_names(&self) -> &'static [&'static str] {
        &[]
    }
}

pub struct Members<'a, T> {
    /// `None` when only the names are wanted.
    pub registry: Option<&'a mut UserDataRegistry<T>>,
    pub names: Vec<&'static str>,
}

impl<T: Class> Members<'_, T> {
    pub fn field<R: IntoLua>(&mut self, name: &'static str, get: impl Fn(&Lua, &T) -> mlua::Result<R> + 'static) {
        self.names.push(name);
        if let Some(registry) = &mut self.registry {
            registry.add_field_method_get(name, move |lua, this| {
                Sandbox::charge(lua, FIELD_COST).and_then(|()| get(lua, this))
            });
        }
    }

    /// Makes a field assignable.
    pub fn setter(
        &mut self,
        name: &'static str,
        cost: u64,
        set: impl Fn(&Lua, &T, Value) -> mlua::Result<()> + 'static,
    ) {
        if let Some(registry) = &mut self.registry {
            registry.add_field_function_set(name, move |lua, this, value: Value| {
                Sandbox::charge(lua, cost)?;
                set(lua, &*this.borrow::<T>()?, value)
            });
        }
    }

    pub fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        name: &'static str,
        cost: u64,
        call: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) {
        self.names.push(name);
        if let Some(registry) = &mut self.registry {
            registry.add_method(name, move |lua, this, arguments| {
                Sandbox::charge(lua, cost)?;
                call(lua, this, arguments)
            });
        }
    }

    /// Gives the class `==`.
    pub fn equality(&mut self, cost: u64, equal: impl Fn(&T, &T) -> bool + 'static) {
        if let Some(registry) = &mut self.registry {
            registry.add_meta_function(MetaMethod::Eq, move |lua, (left, right): (Value, Value)| {
                Sandbox::charge(lua, cost)?;
                Ok(args::object(&left).zip(args::object(&right)).is_some_and(|(left, right)| equal(&left, &right)))
            });
        }
    }
}

pub fn names<T: Class>() -> Vec<&'static str> {
    let mut members = Members { registry: None, names: Vec::new() };
    T::declare(&mut members);
    members.names
}

fn unknown<T: Class>(this: &T, name: &str) -> mlua::Error {
    let known = names::<T>().into_iter().chain(this.extra_names().iter().copied());
    fail(suggest::unknown(&format!("{} field", T::NAME), name, known))
}

pub fn key_name(lua: &Lua, key: &Value) -> mlua::Result<String> {
    Sandbox::charge(lua, 20)?;
    Ok(args::short_text(key, "").unwrap_or_else(|_| args::describe(key)))
}

pub fn register<T: Class>(registry: &mut UserDataRegistry<T>) {
    T::declare(&mut Members { registry: Some(registry), names: Vec::new() });
    registry.add_meta_field(MetaMethod::Type, T::NAME);
    registry.add_meta_method(MetaMethod::ToString, |lua, this, ()| {
        let text = this.text();
        Sandbox::charge(lua, 3 * text.len() as u64).map(|()| text)
    });
    registry.add_meta_method(MetaMethod::Index, |lua, this, key: Value| {
        let name = key_name(lua, &key)?;
        match this.extra(lua, &name)? {
            Some(value) => Ok(value),
            None => Sandbox::charge(lua, 1000).and(Err(unknown(this, &name))),
        }
    });
    registry.add_meta_method(MetaMethod::NewIndex, |lua, this, (key, _): (Value, Value)| -> mlua::Result<()> {
        let name = key_name(lua, &key)?;
        Sandbox::charge(lua, 1000)?;
        if names::<T>().contains(&name.as_str()) || this.extra_names().contains(&name.as_str()) {
            return Err(fail(format!("{}.{name} cannot be assigned", T::NAME)));
        }
        Err(unknown(this, &name))
    });
}

/// Gives Lua a [`Class`].
macro_rules! expose {
    ($class:ty) => {
        impl mlua::UserData for $class {
            fn register(registry: &mut mlua::UserDataRegistry<Self>) {
                $crate::script::api::class::register(registry);
            }
        }
    };
}
pub(super) use expose;
