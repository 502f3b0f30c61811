//! Declares an object's fields and methods once, for Lua, for spelling suggestions and for the check of the editor types.

use std::ffi::{CStr, c_int};

use mlua::{FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, Table, Value, Variadic};

use super::args;
use crate::lua::{Held, Native, Sandbox, Stack, build, drop_object, fail, keep, native_function, suggest};

/// What reading a field costs.
pub const FIELD_COST: u64 = 5;

pub trait Class: Sized + 'static {
    /// As scripts usually name such an object.
    const NAME: &'static str;
    /// What its metatable is kept under.
    const KEY: &'static CStr;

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Call,
    Read,
    Assign,
    Meta,
}

pub struct Members<'a, T> {
    /// `None` when only the names are wanted.
    lua: Option<&'a Lua>,
    all: Vec<(Use, &'static str, Option<mlua::Result<Function>>)>,
    class: std::marker::PhantomData<T>,
}

fn own<T: Class>(value: &Value, method: &str) -> mlua::Result<Held<T>> {
    let how = || format!("'{method}' is a method: call it on its {} with a colon, as in {0}:{method}()", T::NAME);
    args::object(value).ok_or_else(|| fail(how()))
}

impl<T: Class> Members<'_, T> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        (how, name, cost): (Use, &'static str, u64),
        call: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) {
        let function = move |lua: &Lua, (this, arguments): (Value, A)| {
            Sandbox::charge(lua, cost)?;
            call(lua, &*own::<T>(&this, name)?, arguments)
        };
        self.all.push((how, name, self.lua.map(|lua| lua.create_function(function))));
    }

    pub fn field<R: IntoLua>(&mut self, name: &'static str, get: impl Fn(&Lua, &T) -> mlua::Result<R> + 'static) {
        self.add((Use::Read, name, FIELD_COST), move |lua, this, ()| get(lua, this));
    }

    /// Makes a field assignable.
    pub fn setter(
        &mut self,
        name: &'static str,
        cost: u64,
        set: impl Fn(&Lua, &T, Value) -> mlua::Result<()> + 'static,
    ) {
        self.add((Use::Assign, name, cost), set);
    }

    pub fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        name: &'static str,
        cost: u64,
        call: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) {
        self.add((Use::Call, name, cost), call);
    }

    /// Gives the class `==`.
    pub fn equality(&mut self, cost: u64, equal: impl Fn(&T, &T) -> bool + 'static) {
        let function = move |lua: &Lua, (left, right): (Value, Value)| {
            Sandbox::charge(lua, cost)?;
            Ok(args::object(&left).zip(args::object(&right)).is_some_and(|(left, right)| equal(&left, &right)))
        };
        self.all.push((Use::Meta, "__eq", self.lua.map(|lua| lua.create_function(function))));
    }

    /// Puts a native before a member that is already declared, which it captures for whatever it does not handle.
    pub fn hasten(&mut self, how: Use, name: &str, native: Native) {
        self.hasten_with(how, name, &[], native);
    }

    /// The native also captures these texts, from its second place on.
    pub fn hasten_with(&mut self, how: Use, name: &str, texts: &[&CStr], native: Native) {
        let texts = || texts.iter().copied().collect::<Variadic<_>>();
        let Some(lua) = self.lua else { return };
        for (.., function) in self.all.iter_mut().filter(|member| (member.0, member.1) == (how, name)) {
            *function = function.take().map(|general| native_function(lua, native, (general?, texts())));
        }
    }
}

fn members<T: Class>(lua: Option<&Lua>) -> Members<'_, T> {
    let mut members = Members { lua, all: Vec::new(), class: std::marker::PhantomData };
    T::declare(&mut members);
    members
}

pub fn names<T: Class>() -> Vec<&'static str> {
    members::<T>(None)
        .all
        .iter()
        .filter(|(how, ..)| matches!(how, Use::Call | Use::Read))
        .map(|member| member.1)
        .collect()
}

fn unknown<T: Class>(this: &T, name: &str) -> mlua::Error {
    let known = names::<T>().into_iter().chain(this.extra_names().iter().copied());
    fail(suggest::unknown(&format!("{} field", T::NAME), name, known))
}

pub fn key_name(lua: &Lua, key: &Value) -> mlua::Result<String> {
    Sandbox::charge(lua, 30)?;
    Ok(args::short_text(key, "").unwrap_or_else(|_| args::describe(key)))
}

fn read_other<T: Class>(lua: &Lua, (this, key): (Value, Value)) -> mlua::Result<Value> {
    let name = key_name(lua, &key)?;
    let this = own::<T>(&this, &name)?;
    this.extra(lua, &name)?.map_or_else(|| Sandbox::charge(lua, 1000).and(Err(unknown(&*this, &name))), Ok)
}

fn assign_other<T: Class>(lua: &Lua, (this, key): (Value, Value)) -> mlua::Result<()> {
    let name = key_name(lua, &key)?;
    let this = own::<T>(&this, &name)?;
    Sandbox::charge(lua, 1000)?;
    if names::<T>().contains(&name.as_str()) || this.extra_names().contains(&name.as_str()) {
        return Err(fail(format!("{}.{name} cannot be assigned", T::NAME)));
    }
    Err(unknown(&*this, &name))
}

/// `__index`. It captures the getters, the function for other keys, and the methods.
fn index(stack: Stack) -> c_int {
    stack.charge(2);
    stack.push_copy(2);
    if stack.raw_get_by_key(Stack::captured(3)) {
        return 1;
    }
    stack.pop(1);
    access(stack)
}

/// `__newindex`, and the rest of `__index`: calls the key's own function without the key, or the other one with it.
fn access(stack: Stack) -> c_int {
    let arguments = stack.top();
    stack.push_copy(2);
    let known = stack.raw_get_by_key(Stack::captured(1));
    if !known {
        stack.push_copy(Stack::captured(2));
    }
    (1..=arguments).filter(|&argument| argument != 2 || !known).for_each(|argument| stack.push_copy(argument));
    stack.call(arguments - c_int::from(known), 1);
    1
}

fn metatable<T: Class>(lua: &Lua) -> mlua::Result<Table> {
    let mut members = members::<T>(Some(lua));
    members.add((Use::Meta, "__tostring", 0), |lua, this, ()| {
        let text = this.text();
        Sandbox::charge(lua, 3 * text.len() as u64).map(|()| text)
    });
    let tables = [lua.create_table()?, lua.create_table()?, lua.create_table()?, lua.create_table()?];
    for (how, name, function) in members.all {
        tables[how as usize].raw_set(name, function.transpose()?)?;
    }
    let [methods, getters, setters, metatable] = tables;
    let others = (lua.create_function(read_other::<T>)?, lua.create_function(assign_other::<T>)?);
    metatable.raw_set("__index", native_function(lua, index, (getters, others.0, methods))?)?;
    metatable.raw_set("__newindex", native_function(lua, access, (setters, others.1))?)?;
    metatable.raw_set("__gc", native_function(lua, drop_object::<T>, ())?)?;
    metatable.raw_set("__name", T::NAME)?;
    metatable.raw_set("__metatable", false)?;
    Ok(metatable)
}

pub fn instance<T: Class>(lua: &Lua, object: T) -> mlua::Result<Value> {
    let mut object = Some(object);
    loop {
        let made: Value = build(lua, |stack| _ = stack.push_object(T::KEY, || object.take()))?;
        if object.is_none() {
            return Ok(made);
        }
        // It is the first of its class.
        keep(lua, T::KEY, metatable::<T>(lua)?)?;
    }
}

/// Gives Lua a [`Class`].
macro_rules! expose {
    ($class:ty) => {
        impl mlua::IntoLua for $class {
            fn into_lua(self, lua: &mlua::Lua) -> mlua::Result<mlua::Value> {
                $crate::script::api::class::instance(lua, self)
            }
        }
    };
}
pub(super) use expose;
