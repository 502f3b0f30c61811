//! The editor's breakpoints, and the lines of the running scripts that they stand for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::sources::{Source, Sources, read_text};
use super::wire::Request;
use crate::lua::{CompiledScript, Line, Observer, Sandbox, ScriptKey, observe};

/// How far back a breakpoint looks for a line that has not been edited.
const MAX_EDITED_LINES: usize = 50;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Breakpoint {
    line: u32,
    pub condition: Option<String>,
    /// A breakpoint with a message prints it, and does not stop.
    pub log_message: Option<String>,
    #[serde(skip)]
    pub id: u64,
}

#[derive(Deserialize)]
struct SetBreakpoints {
    source: RequestedSource,
    #[serde(default)]
    breakpoints: Vec<Breakpoint>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RequestedSource {
    path: Option<PathBuf>,
    source_reference: Option<usize>,
}

#[derive(PartialEq, Eq)]
enum Document {
    File(PathBuf),
    /// A script that the editor has asked for the text of.
    Script(ScriptKey),
}

struct DocumentBreakpoints {
    document: Document,
    /// The text that the line numbers refer to.
    text: String,
    breakpoints: Vec<Breakpoint>,
}

#[derive(Default)]
pub struct Breakpoints {
    documents: Vec<DocumentBreakpoints>,
    placed: BTreeMap<Line, Breakpoint>,
    last_id: u64,
}

impl Breakpoints {
    pub fn at(&self, line: Line) -> Option<&Breakpoint> {
        self.placed.get(&line)
    }

    pub fn files(&self) -> Vec<&Path> {
        let documents = self.documents.iter().map(|it| &it.document);
        documents.filter_map(|it| if let Document::File(path) = it { Some(path.as_path()) } else { None }).collect()
    }

    /// Replaces a document's breakpoints. One on a line with no code moves to the next line that has some.
    pub fn set(&mut self, request: &Request, sources: &Sources, line_offset: u32) -> Result<Json, String> {
        let SetBreakpoints { source, mut breakpoints } = request.read()?;
        let (document, text) = match (source.source_reference, source.path) {
            (Some(reference @ 1..), _) => {
                sources.by_reference(reference).map(|it| (Document::Script(it.key), Ok(it.text.clone())))?
            }
            (_, Some(path)) => (Document::File(path.clone()), read_text(&path)),
            _ => return Err("the source has neither a path nor a reference".into()),
        };
        let lines = text.clone().and_then(|text| lines_with_code(&text));
        let mut replies = Vec::new();
        for breakpoint in &mut breakpoints {
            self.last_id += 1;
            breakpoint.id = self.last_id;
            breakpoint.line = breakpoint.line.saturating_add(line_offset);
            breakpoint.condition.take_if(|condition| condition.trim().is_empty());
            breakpoint.log_message.take_if(|message| message.is_empty());
            let line = lines.as_ref().map_err(Clone::clone).and_then(|lines| {
                lines.range(breakpoint.line..).next().copied().ok_or_else(|| "no code follows this line".to_owned())
            });
            breakpoint.line = line.clone().unwrap_or(breakpoint.line);
            replies.push(match line {
                Ok(line) => json!({ "id": breakpoint.id, "verified": true, "line": line - line_offset }),
                Err(why) => json!({ "id": breakpoint.id, "verified": false, "message": why }),
            });
        }
        self.documents.retain(|known| known.document != document);
        self.documents.push(DocumentBreakpoints { document, text: text.unwrap_or_default(), breakpoints });
        self.place(sources);
        Ok(json!({ "breakpoints": replies }))
    }

    /// Call this when a script has been added.
    pub fn place(&mut self, sources: &Sources) {
        self.placed.clear();
        for DocumentBreakpoints { document, text, breakpoints } in &self.documents {
            let is_meant = |source: &&Source| match document {
                Document::File(path) => source.stands_for(path, text),
                Document::Script(key) => source.key == *key,
            };
            for source in sources.iter().filter(is_meant) {
                for breakpoint in breakpoints {
                    if let Some(number) = matching_line(source, text, breakpoint.line) {
                        self.placed.insert(Line { script: source.key, number }, breakpoint.clone());
                    }
                }
            }
        }
    }
}

/// Returns the line of a script that stands for a line of `text`, which may be another version of it. That is the
/// nearest line that reads the same. A line that has been edited keeps its distance from the unedited line before it.
fn matching_line(source: &Source, text: &str, number: u32) -> Option<u32> {
    let lines_so_far = Vec::from_iter((1..=number).zip(text.lines().map(str::trim)));
    let counterpart = |&(own, wanted): &(u32, &str)| {
        let same = (1..).zip(source.text.lines()).filter(|(_, line)| line.trim() == wanted).map(|(number, _)| number);
        Some(same.min_by_key(|other: &u32| other.abs_diff(own))? + (number - own))
    };
    let matching = lines_so_far.iter().rev().take(MAX_EDITED_LINES).find_map(counterpart).unwrap_or(number);
    source.lines_with_code.range(matching..).next().copied()
}

/// Compiles a script without running it. The error is that of its syntax.
fn lines_with_code(text: &str) -> Result<BTreeSet<u32>, String> {
    struct Lines(RefCell<BTreeSet<u32>>);
    impl Observer for Lines {
        fn compiled(&self, script: &CompiledScript) {
            self.0.replace(script.lines.clone());
        }
    }
    let lines = Lines(RefCell::default());
    let compile = || {
        let sandbox = Sandbox::new()?;
        let chunk = sandbox.compile("the file", text.as_bytes(), &sandbox.lua().create_table()?)?;
        sandbox.announce(&chunk, "", None, &[])
    };
    observe(&lines, compile).map_err(|error| error.to_string())?;
    Ok(lines.0.into_inner())
}
