//! Counts how often each line of the scripts runs, for `test --coverage`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::lua::{CompiledScript, Flow, Line, Observer, Paused, Sandbox, ScriptKey, Tracing, observe, printable};
use crate::mods::{Literals, shipped};

/// Several threads may add to one.
#[derive(Default)]
pub struct Coverage(Mutex<LineCounts>);

#[derive(Default)]
struct LineCounts {
    scripts: HashMap<ScriptKey, KnownScript>,
    hits: FxHashMap<Line, u64>,
}

#[derive(Clone)]
struct KnownScript {
    place: ScriptPlace,
    text: Vec<u8>,
    lines: BTreeSet<u32>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScriptPlace {
    File(PathBuf),
    /// A shipped, zipped or recorded script, by its name. A shipped script's name is its path in `scripts/`.
    Embedded(String),
}

pub struct FileCoverage {
    pub place: ScriptPlace,
    pub text: Vec<u8>,
    /// How often each line that has code has run.
    hits: BTreeMap<u32, u64>,
}

#[derive(Default)]
struct LineCounter(RefCell<LineCounts>);

impl Observer for LineCounter {
    fn compiled(&self, script: &CompiledScript) {
        let place = || match script.path {
            Some(path) => ScriptPlace::File(path.canonicalize().unwrap_or(path.to_owned())),
            // The scripts of a shipped pack are named after the pack alone.
            None if shipped().contains(Path::new("modes").join(script.name)) => {
                ScriptPlace::Embedded(format!("modes/{}", script.name))
            }
            None => ScriptPlace::Embedded(script.name.into()),
        };
        let known = || KnownScript { place: place(), text: script.text.into(), lines: script.lines.clone() };
        self.0.borrow_mut().scripts.entry(script.key).or_insert_with(known);
    }

    fn line(&self, line: Line, _: &Paused) -> Flow {
        *self.0.borrow_mut().hits.entry(line).or_default() += 1;
        Flow::Continue
    }
}

impl Coverage {
    fn counts(&self) -> MutexGuard<'_, LineCounts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the lines that `body` runs on this thread.
    pub fn measure<T>(&self, body: impl FnOnce() -> T) -> T {
        let counter = LineCounter::default();
        let tracing = Tracing::begin();
        let result = observe(&counter, body);
        drop(tracing);
        let LineCounts { scripts, hits } = counter.0.into_inner();
        let mut counts = self.counts();
        counts.scripts.extend(scripts);
        for (line, count) in hits {
            *counts.hits.entry(line).or_default() += count;
        }
        result
    }

    /// Includes a script even if nothing has loaded it. One that does not compile is left out.
    pub fn include(&self, name: &str, path: Option<&Path>, text: &[u8]) {
        let compile = || {
            let sandbox = Sandbox::new()?;
            sandbox.announce(&sandbox.compile(name, text, &sandbox.lua().create_table()?)?, name, path, text)
        };
        let _ = self.measure(compile);
    }

    /// Returns every script but the files of scenarios, in order.
    pub fn files(&self) -> Vec<FileCoverage> {
        let counts = self.counts();
        let mut files = BTreeMap::new();
        for (&key, script) in &counts.scripts {
            let KnownScript { place, text, lines } = script;
            let new = || FileCoverage { place: place.clone(), text: text.clone(), hits: BTreeMap::new() };
            // A replay may carry another script of the same name.
            let file = files.entry((place, text)).or_insert_with(new);
            for &number in lines {
                *file.hits.entry(number).or_default() += counts.hits.get(&Line { script: key, number }).unwrap_or(&0);
            }
        }
        files.into_values().filter(|file| !Literals::of(&file.text).has_scenarios).collect()
    }
}

impl FileCoverage {
    fn lines_run(&self) -> usize {
        self.hits.values().filter(|&&hits| hits > 0).count()
    }

    /// Returns the file's record in LCOV's format. `source` is where a tool will find the file's text.
    pub fn lcov(&self, source: &Path) -> String {
        let mut record = format!("TN:\nSF:{}\n", source.display().to_string().replace(['\n', '\r'], "?"));
        for (line, hits) in &self.hits {
            let _ = writeln!(record, "DA:{line},{hits}");
        }
        record + &format!("LF:{}\nLH:{}\nend_of_record\n", self.hits.len(), self.lines_run())
    }

    /// Lists the lines that have never run, as in "4, 9-12". A range may span lines that have no code.
    fn never_run(&self) -> String {
        let lines = Vec::from_iter(&self.hits);
        let runs = lines.chunk_by(|first, second| (*first.1 == 0) == (*second.1 == 0)).filter(|run| *run[0].1 == 0);
        let ranges = runs.map(|run| match run {
            [(first, _), .., (last, _)] => format!("{first}-{last}"),
            _ => run[0].0.to_string(),
        });
        Vec::from_iter(ranges).join(", ")
    }
}

/// Returns a table with a row for each named file, and the total.
pub fn coverage_summary(files: &[(String, &FileCoverage)]) -> String {
    // The share is rounded down, so that 100% means every line.
    let share = |run: usize, all: usize| {
        let tenths = (1000 * run).checked_div(all).unwrap_or(1000);
        format!("{:3}.{}%  {:>9}", tenths / 10, tenths % 10, format!("{run}/{all}"))
    };
    let mut text = String::from("Lines run:\n");
    for (name, file) in files {
        let missed = file.never_run();
        let missed = if missed.is_empty() { missed } else { format!("  never run: {missed}") };
        let _ = writeln!(text, "  {}  {}{missed}", share(file.lines_run(), file.hits.len()), printable(name));
    }
    let run = files.iter().map(|(_, file)| file.lines_run()).sum();
    text + &format!("  {}  in all\n", share(run, files.iter().map(|(_, file)| file.hits.len()).sum()))
}
