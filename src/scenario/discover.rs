//! Finds the files that hold scenarios.

use std::cell::Cell;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mlua::{Lua, Table, Value};

use super::suite::DECLARATIONS;
use crate::engine::sort_by_key;
use crate::lua::{Sandbox, fail};
use crate::mods::{Library, Loader, Location, Pack, is_script, shipped};
use crate::script::Program;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioFile {
    /// As reports show it.
    pub label: String,
    pub location: Location,
}

impl ScenarioFile {
    pub fn at(path: &Path) -> ScenarioFile {
        ScenarioFile { label: path.display().to_string(), location: Location::File(path.to_owned()) }
    }

    pub(super) fn stem(&self) -> String {
        Path::new(&self.label).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the way from the file's folder to its pack's, if the file is somewhere in that pack's `tests/`.
    pub(super) fn pack_folder(&self) -> Option<PathBuf> {
        let Location::File(_) = self.location else { return None };
        let own = self.folder().join(".").canonicalize().ok()?;
        let is_tests = |folder: &Path| folder.ends_with("tests") && folder.with_file_name(Pack::INIT).is_file();
        let depth = own.ancestors().position(is_tests)?;
        Some(self.folder().join(PathBuf::from_iter(std::iter::repeat_n("..", depth + 1))))
    }

    /// Where the paths in a scenario start.
    pub(super) fn folder(&self) -> &Path {
        match &self.location {
            Location::File(path) => path.parent().unwrap_or(path),
            Location::Shipped(_) | Location::Packed(..) => Path::new(""),
        }
    }
}

pub fn shipped_files() -> Vec<ScenarioFile> {
    let files = shipped().get_dir("scenarios").into_iter().flat_map(|folder| folder.files());
    let mut labels: Vec<_> = files.map(|file| file.path().to_string_lossy().replace('\\', "/")).collect();
    labels.sort();
    labels.into_iter().map(|label| ScenarioFile { location: Location::Shipped(label.clone()), label }).collect()
}

/// A file itself, or the scenario files under a folder.
pub fn files_in(path: &Path) -> io::Result<Vec<ScenarioFile>> {
    let chosen = scripts_under(path)?.into_iter().filter(|file| file == path || may_hold_scenarios(file));
    Ok(chosen.map(|file| ScenarioFile::at(&file)).collect())
}

/// A file itself, or every Lua file under a folder, in order. Hidden folders and links to folders are passed over.
pub fn scripts_under(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    sort_by_key(&mut entries, fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() && !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(scripts_under(&path)?);
        } else if is_script(&path) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

/// A folder also holds the modes, bots and helpers that its scenarios use, which return something and are not run by
/// themselves. Any other file is, so that a misspelt or unreadable one is reported.
fn may_hold_scenarios(path: &Path) -> bool {
    match try_loading(path) {
        TrialLoad::DeclaresScenario => true,
        TrialLoad::ReturnsValue => false,
        TrialLoad::Inconclusive => {
            let Some(text) = text_of(path) else { return true };
            calls_scenario(&text) || !text.lines().any(|line| line.starts_with("return"))
        }
    }
}

pub fn declares_scenarios(path: &Path) -> bool {
    match try_loading(path) {
        TrialLoad::DeclaresScenario => true,
        TrialLoad::ReturnsValue => false,
        TrialLoad::Inconclusive => text_of(path).is_some_and(|text| calls_scenario(&text)),
    }
}

enum TrialLoad {
    DeclaresScenario,
    ReturnsValue,
    /// The file fails or returns nothing. It may be a broken file of scenarios, which must be reported, or a module that
    /// loads only as part of its pack, which must not. Only its text can tell those apart.
    Inconclusive,
}

/// Runs a file silently, as far as its first declaration.
fn try_loading(path: &Path) -> TrialLoad {
    let declared = Rc::new(Cell::new(false));
    let flag = declared.clone();
    let globals = move |lua: &Lua, _: &Table| {
        let flag = flag.clone();
        let scenario = lua.create_function(move |_, ()| {
            flag.set(true);
            Err::<(), _>(fail("the trial load ends here"))
        })?;
        Ok(DECLARATIONS.map(|name| (name, Value::Function(scenario.clone()))).into())
    };
    let Ok(sandbox) = Sandbox::new() else { return TrialLoad::Inconclusive };
    sandbox.mute(true);
    let program = Program::new(&sandbox, Loader::new(&Library::default(), Path::new("")), 0, Some(Box::new(globals)));
    let Some(script) = program.add(Location::File(path.to_owned())) else { return TrialLoad::Inconclusive };
    match program.load(script, || program.evaluate(script)) {
        _ if declared.get() => TrialLoad::DeclaresScenario,
        Ok(value) if !value.is_nil() => TrialLoad::ReturnsValue,
        _ => TrialLoad::Inconclusive,
    }
}

/// Drops zero bytes and a byte order mark, so that a file in UTF-16 can be recognised too.
fn text_of(path: &Path) -> Option<String> {
    let bytes = Location::File(path.to_owned()).read().ok()?;
    Some(String::from_utf8_lossy(&bytes).replace(['\0', '\u{feff}'], ""))
}

fn calls_scenario(text: &str) -> bool {
    text.lines().any(|line| {
        let code = line.split("--").next().unwrap_or_default();
        let mut words = code.match_indices("scenario").chain(code.match_indices("explore"));
        words.any(|(at, word)| code[at + word.len()..].trim_start().starts_with('('))
    })
}
