//! Takes from a file every setting that is right, and names each line that is not.

use toml_edit::{TableLike, Value};

use super::text::{Text, was_mended, words};
use super::{Field, Settings, networking};
use crate::lua::suggest;

const VERSION: u64 = 1;

pub struct Reading {
    pub settings: Settings,
    /// Lines and what is wrong on them, in order.
    pub faults: Vec<(usize, String)>,
    /// The file is from a later release.
    pub newer: bool,
    /// A line that could not be read may have been about networking.
    doubtful: bool,
    /// The networking fields that the file sets more than once, or names on a faulty line.
    disputed: Vec<Field>,
    known: Vec<(String, Field)>,
    /// The fields that the file sets, and their lines.
    set: Vec<(Field, usize)>,
}

/// Read as text, a missing value would mean the public relays, and a stray quote may have swallowed the next setting.
fn is_broken_relay_list(value: &Value) -> bool {
    let text = words(value);
    was_mended(value) && (text.is_empty() || text.contains(['"', '\'', '=']))
}

impl Reading {
    pub fn of(text: &Text) -> Reading {
        let mut reading = Reading {
            settings: Settings::default(),
            faults: text
                .repeats
                .iter()
                .map(|&line| (line, "this is set above, and that value counts".into()))
                .collect(),
            newer: false,
            doubtful: false,
            disputed: Vec::new(),
            known: Field::all().map(|field| (field.path(), field)).collect(),
            set: Vec::new(),
        };
        reading.table(text, text.document.as_table(), "");
        reading.conflicts();
        reading.faults.sort();
        for field in networking::FIELDS {
            let path = field.path();
            let key = path.trim_start_matches("online.");
            let names_it = |(line, _): &(usize, String)| text.line(*line).to_lowercase().contains(key);
            if reading.faults.iter().any(names_it) || reading.set.iter().filter(|(set, _)| *set == field).count() > 1 {
                reading.disputed.push(field);
            }
        }
        reading
    }

    /// Whether the file gives this field exactly one value that can be used.
    fn states(&self, field: Field) -> bool {
        self.set.iter().any(|(set, _)| *set == field) && !self.disputed.contains(&field)
    }

    /// The settings to use. A networking field that the file does not state is off if the file may have meant to state
    /// it, and otherwise as in `earlier`.
    pub fn settings_or(&self, earlier: &Settings) -> Settings {
        let mut settings = self.stated_over(earlier);
        for field in networking::FIELDS {
            if self.disputed.contains(&field) || (!self.states(field) && (self.doubtful || self.newer)) {
                field.copy(&mut Settings::offline(), &mut settings);
            }
        }
        settings
    }

    /// The file's settings, with those of `earlier` for the networking fields that it does not state.
    pub fn stated_over(&self, earlier: &Settings) -> Settings {
        let mut settings = self.settings.clone();
        for field in networking::FIELDS.into_iter().filter(|&field| !self.states(field)) {
            field.copy(&mut earlier.clone(), &mut settings);
        }
        settings
    }

    /// `prefix` is the table's path and a dot.
    fn table(&mut self, text: &Text, table: &dyn TableLike, prefix: &str) {
        for (key, item) in table.iter() {
            let (line, path) = (text.line_of(table, key), format!("{prefix}{}", key.to_lowercase()));
            let field = self.known.iter().find(|(known, _)| *known == path).map(|&(_, field)| field);
            let inner = format!("{path}.");
            let is_table = self.known.iter().any(|(known, _)| known.starts_with(&inner));
            let outcome = match (field, item.as_value(), item.as_table_like()) {
                _ if key.contains('.') => Err(self.unknown(prefix, key)),
                (Some(Field::Relays), Some(value), _) if is_broken_relay_list(value) => {
                    Err(format!("{key}: expected addresses or \"none\", or \"\" for the public ones"))
                }
                (Some(field), Some(value), _) => {
                    let read = field.slot(&mut self.settings).read(value);
                    read.map(|()| self.set.push((field, line))).map_err(|why| format!("{key}: {why}"))
                }
                (Some(_), None, _) => Err(format!("{key} takes a value, and is not a table")),
                (_, Some(value), _) if path == "version" => words(value)
                    .parse()
                    .map(|version: u64| self.newer |= version > VERSION)
                    .map_err(|_| format!("{key}: expected a whole number, such as {VERSION}")),
                (_, _, Some(table)) if is_table => {
                    self.table(text, table, &inner);
                    Ok(())
                }
                _ if is_table => Err(format!("{key} is a table, written [{path}]")),
                _ => Err(self.unknown(prefix, key)),
            };
            if let Err(fault) = outcome {
                self.faults.push((line, fault));
                self.doubtful |= prefix == "online." || networking::may_concern(key, item);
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

    fn conflicts(&mut self) {
        let binding = |&(field, line)| if let Field::Keys(binding) = field { Some((binding, line)) } else { None };
        let (set, layouts) = (self.set.iter().filter_map(binding), &mut self.settings.layouts);
        layouts.complete(&set.clone().map(|(binding, _)| binding).collect::<Vec<_>>());
        let mut named = Vec::new();
        for (binding, line) in set.rev() {
            let shared = layouts[binding].iter().find_map(|name| Some((name, layouts.rival(binding, name)?)));
            if let Some((name, rival)) = shared.filter(|_| !named.contains(&binding)) {
                let path = Field::Keys(rival).path();
                self.faults.push((line, format!("'{name}' is also {path}, so one of them gets a spare")));
                named.push(rival);
            }
        }
    }
}
