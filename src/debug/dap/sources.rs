//! The scripts that have run, and how the editor is to show each one.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::wire::Request;
use crate::lua::{CompiledScript, Line, ScriptKey};
use crate::mods::Location;

pub struct Source {
    pub key: ScriptKey,
    pub name: String,
    /// Absolute. A shipped, zipped or recorded script has none.
    pub path: Option<PathBuf>,
    pub text: String,
    pub lines_with_code: BTreeSet<u32>,
    pub is_shipped: bool,
}

/// A script's `sourceReference` is its index plus one.
#[derive(Default)]
pub struct Sources(Vec<Source>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceRequest {
    source_reference: usize,
}

pub fn read_text(path: &Path) -> Result<String, String> {
    let bytes = Location::File(path.to_owned()).read();
    Ok(String::from_utf8_lossy(&bytes.map_err(|error| format!("cannot read '{}': {error}", path.display()))?).into())
}

pub fn is_same_text(one: &str, other: &str) -> bool {
    one.lines().eq(other.lines())
}

impl Source {
    /// Returns true if a file of the user's is this script, or may be another version of it.
    pub fn stands_for(&self, file: &Path, text: &str) -> bool {
        match &self.path {
            Some(path) => {
                path == file || path.canonicalize().is_ok_and(|real| file.canonicalize().is_ok_and(|it| it == real))
            }
            None => file.ends_with(&self.name) || is_same_text(&self.text, text),
        }
    }
}

impl Sources {
    /// Returns the script's index, unless it was already known.
    pub fn add(&mut self, script: &CompiledScript) -> Option<usize> {
        if self.index_of(script.key).is_some() {
            return None;
        }
        // A script of a shipped pack is named without its folder.
        let has_shipped_name =
            ["", "modes/"].iter().any(|it| Location::shipped(format!("{it}{}", script.name)).is_some());
        self.0.push(Source {
            key: script.key,
            name: script.name.into(),
            path: script.path.and_then(|path| path::absolute(path).ok()),
            text: String::from_utf8_lossy(script.text).into(),
            lines_with_code: script.lines.clone(),
            is_shipped: script.path.is_none() && has_shipped_name,
        });
        Some(self.0.len() - 1)
    }

    pub fn index_of(&self, key: ScriptKey) -> Option<usize> {
        self.0.iter().position(|source| source.key == key)
    }

    pub fn is_shipped(&self, key: ScriptKey) -> bool {
        self.index_of(key).is_some_and(|index| self.0[index].is_shipped)
    }

    pub fn text_of(&self, line: Line) -> Option<&str> {
        self.0[self.index_of(line.script)?].text.lines().nth((line.number as usize).checked_sub(1)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter()
    }

    pub fn by_reference(&self, reference: usize) -> Result<&Source, String> {
        self.0.get(reference.wrapping_sub(1)).ok_or_else(|| format!("there is no source {reference}"))
    }

    /// Names a file that has the script's text, if there is one. Otherwise the editor has to ask for the text.
    /// `known_files` are the paths that the editor has used. They come first, since it knows its files by their spelling.
    pub fn to_json(&self, index: usize, known_files: &[&Path]) -> Json {
        let source = &self.0[index];
        let by_name = path::absolute(&source.name).ok();
        let mut files = known_files.iter().copied().chain(source.path.as_deref()).chain(by_name.as_deref());
        let is_this = |file: &&Path| {
            read_text(file).is_ok_and(|text| is_same_text(&text, &source.text) && source.stands_for(file, &text))
        };
        match files.find(is_this) {
            Some(file) => json!({ "name": source.name, "path": file.to_string_lossy() }),
            None => {
                let origin = if source.is_shipped { "shipped" } else { "as it was loaded" };
                json!({ "name": source.name, "sourceReference": index + 1, "origin": origin })
            }
        }
    }

    pub fn all_to_json(&self, known_files: &[&Path]) -> Vec<Json> {
        (0..self.0.len()).map(|index| self.to_json(index, known_files)).collect()
    }

    pub fn content(&self, request: &Request) -> Result<Json, String> {
        let SourceRequest { source_reference } = request.read()?;
        Ok(json!({ "content": self.by_reference(source_reference)?.text, "mimeType": "text/x-lua" }))
    }
}
