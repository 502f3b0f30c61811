//! Shows the values of a sandbox to a debugger.

use mlua::{Function, Value};

use super::describe::{Describer, Detail};
use super::stack::Stack;
use super::{Sandbox, object, printable, proxy, sorted_pairs};

/// The entries of one table that [`Sandbox::entries`] lists.
const MAX_ENTRIES: usize = 1000;

impl Sandbox {
    /// Writes a value without running any code. An object of the API is shown by the name of its type.
    pub fn describe(&self, value: &Value, detail: Detail) -> String {
        // SAFETY: the value is at this index, and a describer never raises.
        self.with_pushed(value, |stack, index| unsafe { Describer::new(stack, detail).describe(index) })
    }

    /// As [`Sandbox::describe`], but an object of the API is shown as `print` shows it.
    pub fn describe_object(&self, value: &Value, detail: Detail) -> String {
        let text = if value.is_userdata() { self.run_aside(|| value.to_string()).ok() } else { None };
        text.map_or_else(|| self.describe(value, detail), |text| printable(&text))
    }

    fn with_pushed(&self, value: &Value, describe: impl FnOnce(Stack, i32) -> String) -> String {
        let mut text = String::new();
        // SAFETY: mlua protects the call, and nothing in it raises.
        let _ = unsafe { self.lua().exec_raw::<()>(value, |state| text = describe(Stack(state), 1)) };
        text
    }

    /// Lists a table's entries in the order of `pairs`, without running any code. Other values have none.
    pub fn entries(&self, value: &Value) -> Vec<(String, Value)> {
        let Some(table) = value.as_table() else { return Vec::new() };
        let note = |text: String| ("...".into(), self.lua().create_string(text).map_or(Value::Nil, Value::String));
        let all = match proxy::contents(table).and_then(|table| sorted_pairs(&table)) {
            Ok(all) => all,
            Err(_) => return vec![note("too many entries to list".into())],
        };
        let left_out = all.len().saturating_sub(MAX_ENTRIES);
        // SAFETY: as in `describe`.
        let name =
            |key| self.with_pushed(&key, |stack, index| unsafe { Describer::new(stack, Detail::Summary).key(index) });
        let mut entries: Vec<_> = all.into_iter().take(MAX_ENTRIES).map(|(key, value)| (name(key), value)).collect();
        if left_out > 0 {
            entries.push(note(format!("{left_out} more")));
        }
        entries
    }

    /// Lists the fields of an object of the API that the script could read. Reading them runs the API's code.
    pub fn fields(&self, value: &Value) -> Vec<(String, Value)> {
        let Some(getters) = value.as_userdata().and_then(|it| object::getters(self.lua(), it)) else {
            return Vec::new();
        };
        let read = |(name, getter): (String, Value)| {
            let getter: &Function = getter.as_function()?;
            Some((name, self.run_aside(|| getter.call(value)).ok()?))
        };
        self.entries(&Value::Table(getters)).into_iter().filter_map(read).collect()
    }
}
