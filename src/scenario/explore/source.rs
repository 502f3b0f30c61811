//! Turns the values of a scenario's file back into Lua, so that a written scenario needs nothing from that file.
//!
//! A function's text is cut from its script. Lua only says on which lines it begins and ends, so the exact places are
//! found by compiling the possible cuts. Whoever uses the result runs it, which shows up any wrong guess.

use mlua::{Function, Table, Value};

use crate::lua::sorted_pairs;
use crate::scenario::literals::{self, indented, key};
use crate::script::{LuaBottle, LuaTiles, Program, args, lua_string};

const MAX_DEPTH: usize = 12;
const MAX_ENTRIES: usize = 2000;
const MAX_FUNCTION_LINES: usize = 300;
/// A longer table is written with one entry on each line.
const LINE_WIDTH: usize = 100;

pub struct FunctionText {
    pub parameters: String,
    /// Its lines, without their common indentation.
    pub body: Vec<String>,
}

impl FunctionText {
    fn written(&self, name: &str) -> String {
        match &self.body[..] {
            [] => format!("function{name}({}) end", self.parameters),
            [only] if !only.contains("--") => format!("function{name}({}) {only} end", self.parameters),
            all => format!("function{name}({})\n{}\nend", self.parameters, indented(&all.join("\n"))),
        }
    }
}

pub fn mentions(code: &str, word: &str) -> bool {
    code.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').any(|found| found == word)
}

pub struct SourceWriter<'a> {
    program: &'a Program,
    /// Expressions for the modules, the standard functions and their fields.
    named: Vec<(String, Value)>,
    /// The `local` statements that the written values need, in order.
    pub definitions: Vec<String>,
    defined: Vec<String>,
    entries_left: usize,
}

impl<'a> SourceWriter<'a> {
    pub fn new(program: &'a Program, globals: Option<Table>) -> SourceWriter<'a> {
        let fields = |table: &Table| args::named_fields(table, "").unwrap_or_default();
        let modules =
            program.required().into_iter().map(|(name, module)| (format!("require({})", lua_string(&name)), module));
        let mut named = Vec::from_iter(modules.chain(globals.iter().flat_map(fields).filter(|(name, _)| name != "_G")));
        for (path, value) in named.clone() {
            let inner = value.as_table().map(fields).unwrap_or_default().into_iter();
            named.extend(
                inner.filter(|(name, _)| key(name) == *name).map(|(name, field)| (format!("{path}.{name}"), field)),
            );
        }
        named.retain(|(_, value)| value.is_table() || value.is_function());
        SourceWriter { program, named, definitions: Vec::new(), defined: Vec::new(), entries_left: MAX_ENTRIES }
    }

    fn name_of(&self, value: &Value) -> Option<String> {
        self.named.iter().find(|(_, known)| known.to_pointer() == value.to_pointer()).map(|(path, _)| path.clone())
    }

    /// `name` is the field or the variable that holds the value. Returns `None` for a value that cannot be written.
    pub fn expression(&mut self, value: &Value, name: &str, depth: usize) -> Option<String> {
        if let Some(path) = self.name_of(value) {
            return Some(path);
        }
        match value {
            Value::Integer(whole) => Some(literals::integer(*whole)),
            Value::Number(number) if number.is_infinite() => {
                Some(if *number < 0.0 { "-math.huge" } else { "math.huge" }.into())
            }
            Value::Nil | Value::Boolean(_) | Value::Number(_) => Some(args::describe(value)),
            Value::String(text) if name == "bottle" => Some(picture(&text.to_str().ok()?)),
            Value::String(text) => Some(lua_string(&text.to_str().ok()?)),
            _ if depth == MAX_DEPTH => None,
            Value::Function(function) => Some(self.function(function, name, depth)?.written("")),
            Value::Table(table) if table.metatable().is_none() => self.table(sorted_pairs(table).ok()?, depth),
            _ if let Some(bottle) = args::object::<LuaBottle>(value) => {
                let bottle = bottle.get();
                let size = format!("{{ width = {}, height = {} }}", bottle.width(), bottle.height());
                Some(format!("pillbox.bottle({}, {size})", picture(&bottle.to_string())))
            }
            _ => {
                let tiles = args::object::<LuaTiles>(value)?.copy().ok()?;
                let list = literals::table(tiles.list().iter().map(ToString::to_string));
                Some(format!("pillbox.tiles({}, {}, {list})", tiles.width(), tiles.height()))
            }
        }
    }

    pub fn table(&mut self, entries: Vec<(Value, Value)>, depth: usize) -> Option<String> {
        self.entries_left = self.entries_left.checked_sub(entries.len())?;
        let mut written = Vec::new();
        for ((entry_key, value), position) in entries.iter().zip(1..) {
            let name = args::short_text(entry_key, "").ok();
            let value = self.expression(value, name.as_deref().unwrap_or_default(), depth + 1)?;
            written.push(match name {
                Some(name) => format!("{} = {value}", key(&name)),
                None if entry_key.as_integer() == Some(position) => value,
                None => format!("[{}] = {value}", self.expression(entry_key, "", depth + 1)?),
            });
        }
        let one_line = literals::table(written.iter().cloned());
        let has_code = written.iter().any(|entry| entry.contains('\n') || mentions(entry, "function"));
        if one_line.len() <= LINE_WIDTH && !one_line.contains('\n') || !has_code {
            return Some(one_line);
        }
        Some(format!("{{\n{},\n}}", indented(&written.join(",\n"))))
    }

    fn function(&mut self, function: &Function, name: &str, depth: usize) -> Option<FunctionText> {
        let text = self.function_text(function, name)?;
        self.define_locals(function, &text.body.join("\n"), depth);
        Some(text)
    }

    /// Defines those of a function's upvalues that some of its code mentions. One that cannot be written is left out.
    pub fn define_locals(&mut self, function: &Function, code: &str, depth: usize) {
        for upvalue in self.program.sandbox.upvalues(function) {
            let name = upvalue.name;
            if !mentions(code, &name) || self.defined.contains(&name) {
                continue;
            }
            self.defined.push(name.clone());
            let definition = match &upvalue.value {
                Value::Function(inner) if self.name_of(&upvalue.value).is_none() && depth < MAX_DEPTH => self
                    .function(inner, &name, depth + 1)
                    .map(|text| format!("local {}", text.written(&format!(" {name}")))),
                Value::Nil => Some(format!("local {name}")),
                value => self.expression(value, &name, depth + 1).map(|value| format!("local {name} = {value}")),
            };
            self.definitions.extend(definition);
        }
    }

    /// Returns the text of a function that is written in Lua, and is not a module's field.
    pub fn own_function_text(&self, function: &Function, name: &str) -> Option<FunctionText> {
        if self.name_of(&Value::Function(function.clone())).is_some() {
            None
        } else {
            self.function_text(function, name)
        }
    }

    fn function_text(&self, function: &Function, name: &str) -> Option<FunctionText> {
        let info = function.info();
        let (first, last) = (info.line_defined?.checked_sub(1)?, info.last_line_defined?);
        let script = self.program.text_of(&self.program.sandbox.script_of(function)?)?;
        let lines = Vec::from_iter(script.lines().take(last).skip(first).take(MAX_FUNCTION_LINES));
        let span = lines.join("\n");
        let last_line_start = span.len() - lines.last()?.len();
        let mut starts = Vec::from_iter(lines[0].match_indices("function").map(|(at, _)| at));
        // Of several functions on one line, the one that follows the name is tried first.
        let follows_name = |&at: &usize| span[..at].trim_end_matches([' ', '=']).ends_with(name);
        if let Some(place) = starts.iter().position(follows_name) {
            starts.swap(0, place);
        }
        starts.into_iter().find_map(|start| {
            let open = start + span[start..].find('(')?;
            let close = open + span[open..].find(')')?;
            let parameters = &span[open + 1..close];
            let mut ends =
                span.match_indices("end").map(|(at, _)| at).filter(|&at| at > close && at >= last_line_start);
            let end = ends.find(|&end| self.compiles(&span[close + 1..end]))?;
            Some(FunctionText { parameters: parameters.into(), body: unindented(&span[close + 1..end]) })
        })
    }

    fn compiles(&self, block: &str) -> bool {
        let sandbox = &self.program.sandbox;
        sandbox.lua().create_table().is_ok_and(|globals| sandbox.compile("=[cut]", block.as_bytes(), &globals).is_ok())
    }

    /// Groups a body's lines into whole statements. Comments and empty lines are dropped.
    pub fn statements(&self, body: &[String]) -> Vec<String> {
        let mut statements = Vec::new();
        let mut start = 0;
        for end in 1..=body.len() {
            let statement = body[start..end].join("\n");
            if end == body.len() || (self.compiles(&statement) && self.compiles(&body[end..].join("\n"))) {
                statements.push(statement);
                start = end;
            }
        }
        statements.retain(|statement| !statement.lines().all(|line| line.is_empty() || line.starts_with("--")));
        statements
    }
}

fn unindented(code: &str) -> Vec<String> {
    let (first, rest) = code.split_once('\n').unwrap_or((code, ""));
    let rest = Vec::from_iter(rest.trim_end().lines());
    let indentation = |line: &&str| line.bytes().take_while(|byte| b" \t".contains(byte)).count();
    let common = rest.iter().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    let rest = rest.iter().map(|line| line.get(common..).unwrap_or_default().trim_end());
    [first.trim()].into_iter().chain(rest).skip_while(|line| line.is_empty()).map(String::from).collect()
}

/// Writes a picture as one string, without its indentation and its empty rows at the top.
fn picture(text: &str) -> String {
    let rows = text.lines().map(str::trim).filter(|row| !row.is_empty());
    let rows = rows.skip_while(|row| row.chars().all(|it| it == '.' || it == ' '));
    lua_string(&Vec::from_iter(rows).join("\n"))
}
