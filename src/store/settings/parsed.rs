//! Reads every valid setting from a file, and lists the lines that have a fault.

use toml_edit::{TableLike, Value};

use super::text::{TomlText, plain_text, was_repaired};
use super::{SettingId, Settings, networking};
use crate::lua::suggest;

pub const VERSION: u64 = 1;

pub struct ParsedSettings {
    pub settings: Settings,
    /// Line numbers, in order, each with what is wrong there.
    pub faults: Vec<(usize, String)>,
    /// True if the file is from a newer Pillbox.
    pub is_newer: bool,
    /// True if a line that could not be read may have been about networking.
    has_networking_fault: bool,
    /// The networking settings that the file sets more than once, or names on a faulty line.
    unclear: Vec<SettingId>,
    /// Every setting, with its path in the file.
    known: Vec<(String, SettingId)>,
    /// The settings that the file sets, and their lines.
    set: Vec<(SettingId, usize)>,
}

/// A list of relays that had to be repaired is not trusted in two cases. A missing value would be read as empty text,
/// which means the public relays. A quote or `=` in it suggests that it has run into the next setting.
fn is_broken_relay_list(value: &Value) -> bool {
    let text = plain_text(value);
    was_repaired(value) && (text.is_empty() || text.contains(['"', '\'', '=']))
}

impl ParsedSettings {
    pub fn of(text: &TomlText) -> ParsedSettings {
        let mut parsed = ParsedSettings {
            settings: Settings::default(),
            faults: text
                .repeats
                .iter()
                .map(|&line| (line, "this is already set above, and that value is used".into()))
                .collect(),
            is_newer: false,
            has_networking_fault: false,
            unclear: Vec::new(),
            known: SettingId::all().map(|id| (id.path(), id)).collect(),
            set: Vec::new(),
        };
        parsed.read_table(text, text.document.as_table(), "");
        parsed.check_keys();
        parsed.faults.sort();
        for id in networking::SETTINGS {
            let path = id.path();
            let key = path.trim_start_matches("online.");
            let names_it = |(line, _): &(usize, String)| text.line(*line).to_lowercase().contains(key);
            if parsed.faults.iter().any(names_it) || parsed.set.iter().filter(|(set, _)| *set == id).count() > 1 {
                parsed.unclear.push(id);
            }
        }
        parsed
    }

    /// Returns true if the file gives this setting exactly one value that can be used.
    fn states(&self, id: SettingId) -> bool {
        self.set.iter().any(|(set, _)| *set == id) && !self.unclear.contains(&id)
    }

    /// Returns the settings to use. A networking setting that the file does not state is off if the file may have meant
    /// to state it. Otherwise it is as in `earlier`.
    pub fn safe_settings(&self, earlier: &Settings) -> Settings {
        let mut settings = self.stated_or(earlier);
        for id in networking::SETTINGS {
            if self.unclear.contains(&id) || (!self.states(id) && (self.has_networking_fault || self.is_newer)) {
                id.copy(&Settings::offline(), &mut settings);
            }
        }
        settings
    }

    /// Returns the file's settings, with those of `earlier` for the networking settings that it does not state.
    pub fn stated_or(&self, earlier: &Settings) -> Settings {
        let mut settings = self.settings.clone();
        for id in networking::SETTINGS.into_iter().filter(|&id| !self.states(id)) {
            id.copy(earlier, &mut settings);
        }
        settings
    }

    /// Reads a table and the tables inside it. `prefix` is the table's path and a dot.
    fn read_table(&mut self, text: &TomlText, table: &dyn TableLike, prefix: &str) {
        for (key, item) in table.iter() {
            let line = text.line_of(table, key);
            let path = format!("{prefix}{}", key.to_lowercase());
            let id = self.known.iter().find(|(known, _)| *known == path).map(|&(_, id)| id);
            let inner = format!("{path}.");
            let is_table = self.known.iter().any(|(known, _)| known.starts_with(&inner));
            let outcome = match (id, item.as_value(), item.as_table_like()) {
                _ if key.contains('.') => Err(self.unknown(prefix, key)),
                (Some(SettingId::Relays), Some(value), _) if is_broken_relay_list(value) => {
                    Err(format!("{key}: expected addresses or \"none\", or \"\" for the public ones"))
                }
                (Some(id), Some(value), _) => {
                    let read = id.value_mut(&mut self.settings).read(value);
                    read.map(|()| self.set.push((id, line))).map_err(|why| format!("{key}: {why}"))
                }
                (Some(_), None, _) => Err(format!("{key} takes a value, and is not a table")),
                (_, Some(value), _) if path == "version" => plain_text(value)
                    .parse()
                    .map(|version: u64| self.is_newer |= version > VERSION)
                    .map_err(|_| format!("{key}: expected a whole number, such as {VERSION}")),
                (_, _, Some(table)) if is_table => {
                    self.read_table(text, table, &inner);
                    Ok(())
                }
                _ if is_table => Err(format!("{key} is a table, written [{path}]")),
                _ => Err(self.unknown(prefix, key)),
            };
            if let Err(fault) = outcome {
                self.faults.push((line, fault));
                self.has_networking_fault |= prefix == "online." || networking::may_be_about_networking(key, item);
            }
        }
    }

    fn unknown(&self, prefix: &str, key: &str) -> String {
        let paths = || self.known.iter().map(|(path, _)| path.as_str());
        match paths().filter_map(|path| path.rsplit_once('.')).find(|(_, name)| name.eq_ignore_ascii_case(key)) {
            Some((table, _)) => format!("{key} belongs under [{table}]"),
            None => {
                let here = paths().chain(["version"]).filter_map(|path| path.strip_prefix(prefix)?.split('.').next());
                suggest::unknown("setting", key, here)
            }
        }
    }

    /// Fills in the keys that the file leaves out, and reports each pair of controls that share a key once.
    fn check_keys(&mut self) {
        let binding = |&(id, line)| if let SettingId::Keys(binding) = id { Some((binding, line)) } else { None };
        let set = self.set.iter().filter_map(binding);
        let layouts = &mut self.settings.layouts;
        layouts.fill_in_unnamed(&set.clone().map(|(binding, _)| binding).collect::<Vec<_>>());
        let mut reported = Vec::new();
        for (binding, line) in set.rev() {
            let shared = layouts[binding].iter().find_map(|name| Some((name, layouts.conflicting(binding, name)?)));
            if let Some((name, rival)) = shared
                && !reported.contains(&binding)
            {
                let path = SettingId::Keys(rival).path();
                self.faults.push((line, format!("'{name}' is also {path}, so one of them gets a spare key")));
                reported.push(rival);
            }
        }
    }
}
