//! Declares an object's fields and methods once, for Lua, for spelling suggestions and for the check of the editor types.

use std::marker::PhantomData;

use mlua::{FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, MultiValue, Value};

use super::args::{self, key_name};
use crate::lua::object::{self, Behaviour};
use crate::lua::{self, FastPath, Held, Sandbox, Slot, fail, suggest};
use crate::script::api_v1;

/// What reading a field costs.
const FIELD_COST: u64 = 5;

pub trait Class: Sized + 'static {
    /// The name that scripts usually give such an object.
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum MemberKind {
    Call,
    Read,
    Assign,
    Meta,
}

type MemberFunction<T, A, R> = Box<dyn Fn(&Lua, &T, A) -> mlua::Result<R>>;

pub struct Members<'a, T> {
    /// `None` when only the names are wanted.
    lua: Option<&'a Lua>,
    all: Vec<(MemberKind, &'static str, Option<mlua::Result<Function>>)>,
    class: PhantomData<T>,
}

/// The values that a function of the API takes.
pub trait Arguments: Sized {
    const COUNT: usize;
    /// The arguments and one more value, which is `nil` unless the script passed too many.
    type Given: FromLuaMulti + 'static;

    fn split(given: Self::Given) -> (Self, Value);
}

macro_rules! arguments {
    ($($count:literal: $($name:ident)*;)*) => {$(
        #[allow(unused_parens)]
        impl Arguments for ($(value!($name)),*) {
            const COUNT: usize = $count;
            type Given = ($(value!($name),)* Value,);

            fn split(($($name,)* extra,): Self::Given) -> (Self, Value) {
                (($($name),*), extra)
            }
        }
    )*};
}
macro_rules! value {
    ($name:ident) => {
        Value
    };
}
arguments! { 0: ; 1: a; 2: a b; 3: a b c; 4: a b c d; 5: a b c d e; 6: a b c d e f; }

impl Arguments for MultiValue {
    const COUNT: usize = usize::MAX;
    type Given = MultiValue;

    fn split(given: MultiValue) -> (MultiValue, Value) {
        (given, Value::Nil)
    }
}

/// Returns the arguments that a function takes. The parts of its name, such as `game`, `:` and `win`, are for a remark.
pub fn take_arguments<A: Arguments>(lua: &Lua, given: A::Given, [owner, separator, name]: [&str; 3]) -> A {
    let (arguments, extra) = A::split(given);
    if !extra.is_nil() {
        api_v1::ignore_extra_argument(lua, format_args!("{owner}{separator}{name}"), A::COUNT);
    }
    arguments
}

/// Reads the `self` of a method call.
fn receiver<T: Class>(value: &Value, method: &str) -> mlua::Result<Held<T>> {
    let how = || format!("'{method}' is a method: call it on its {} with a colon, as in {0}:{method}()", T::NAME);
    args::object(value).ok_or_else(|| fail(how()))
}

impl<T: Class> Members<'_, T> {
    fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &mut self,
        (kind, name, cost): (MemberKind, &'static str, u64),
        call: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) {
        self.add_boxed((kind, name, cost), Box::new(call));
    }

    /// The box lets members of the same types share one copy of mlua's wrapper.
    fn add_boxed<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &mut self,
        (kind, name, cost): (MemberKind, &'static str, u64),
        call: MemberFunction<T, A, R>,
    ) {
        let function = move |lua: &Lua, (this, arguments): (Value, A)| {
            Sandbox::charge(lua, cost)?;
            call(lua, &*receiver::<T>(&this, name)?, arguments)
        };
        self.all.push((kind, name, self.lua.map(|lua| lua.create_function(function))));
    }

    pub fn field<R: IntoLua + 'static>(
        &mut self,
        name: &'static str,
        get: impl Fn(&Lua, &T) -> mlua::Result<R> + 'static,
    ) {
        self.add((MemberKind::Read, name, FIELD_COST), move |lua, this, ()| get(lua, this));
    }

    /// Makes a field assignable.
    pub fn setter(
        &mut self,
        name: &'static str,
        cost: u64,
        set: impl Fn(&Lua, &T, Value) -> mlua::Result<()> + 'static,
    ) {
        self.add((MemberKind::Assign, name, cost), set);
    }

    pub fn method<A: Arguments, R: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        cost: u64,
        call: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) {
        self.add((MemberKind::Call, name, cost), move |lua, this, given| {
            call(lua, this, take_arguments(lua, given, [T::NAME, ":", name]))
        });
    }

    /// Gives the class `==`.
    pub fn equality(&mut self, cost: u64, equal: impl Fn(&T, &T) -> bool + 'static) {
        let function = move |lua: &Lua, (left, right): (Value, Value)| {
            Sandbox::charge(lua, cost)?;
            Ok(args::object(&left).zip(args::object(&right)).is_some_and(|(left, right)| equal(&left, &right)))
        };
        self.all.push((MemberKind::Meta, "__eq", self.lua.map(|lua| lua.create_function(function))));
    }

    /// `__index` and `__newindex` replace the fields and methods.
    pub fn metamethod<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &mut self,
        event: &'static str,
        call: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) {
        self.add((MemberKind::Meta, event, 0), call);
    }

    /// Gives the method that was declared last a fast path, which is tried first.
    pub fn with_fast_path<W: FastPath>(&mut self) {
        if let Some(lua) = self.lua
            && let Some((.., function)) = self.all.last_mut()
        {
            *function = function.take().map(|general| lua::with_fast_path::<W>(lua, general?));
        }
    }
}

pub fn names<T: Class>() -> Vec<&'static str> {
    let mut members = Members { lua: None, all: Vec::new(), class: PhantomData };
    T::declare(&mut members);
    members
        .all
        .iter()
        .filter(|(kind, ..)| matches!(kind, MemberKind::Call | MemberKind::Read))
        .map(|member| member.1)
        .collect()
}

fn unknown<T: Class>(this: &T, name: &str) -> mlua::Error {
    let known = names::<T>().into_iter().chain(this.extra_names().iter().copied());
    fail(suggest::unknown(&format!("{} field", T::NAME), name, known))
}

fn read_other<T: Class>(lua: &Lua, (this, key): (Value, Value)) -> mlua::Result<Value> {
    let name = key_name(lua, &key)?;
    let this = receiver::<T>(&this, &name)?;
    if let Some(value) = this.extra(lua, &name)? {
        return Ok(value);
    }
    Sandbox::charge(lua, 1000)?;
    Err(unknown(&*this, &name))
}

fn assign_other<T: Class>(lua: &Lua, (this, key): (Value, Value)) -> mlua::Result<()> {
    let name = key_name(lua, &key)?;
    let this = receiver::<T>(&this, &name)?;
    Sandbox::charge(lua, 1000)?;
    if names::<T>().contains(&name.as_str()) || this.extra_names().contains(&name.as_str()) {
        return Err(fail(format!("{}.{name} cannot be assigned", T::NAME)));
    }
    Err(unknown(&*this, &name))
}

fn define<T: Class>(lua: &Lua) -> mlua::Result<()> {
    let mut members = Members { lua: Some(lua), all: Vec::new(), class: PhantomData };
    members.metamethod("__tostring", |lua, this: &T, ()| {
        let text = this.text();
        Sandbox::charge(lua, 3 * text.len() as u64).map(|()| text)
    });
    T::declare(&mut members);
    let tables = [lua.create_table()?, lua.create_table()?, lua.create_table()?, lua.create_table()?];
    for (kind, name, function) in members.all {
        tables[kind as usize].raw_set(name, function.transpose()?)?;
    }
    let [methods, getters, setters, metamethods] = tables;
    let get_other = lua.create_function(read_other::<T>)?;
    let set_other = lua.create_function(assign_other::<T>)?;
    object::define::<T>(lua, Behaviour { name: T::NAME, methods, getters, setters, get_other, set_other, metamethods })
}

pub fn instance<T: Class>(lua: &Lua, object: T) -> mlua::Result<Value> {
    if !object::is_defined::<T>(lua) {
        define::<T>(lua)?;
    }
    lua::make(lua, |slot: Slot| slot.object(object))
}

/// Lets a [`Class`] be passed to Lua.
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
