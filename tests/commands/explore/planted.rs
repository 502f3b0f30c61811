//! Measures `explore` on the faults in `planted.toml`. Run it with `--nocapture` to see each result.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, Item};

use super::printed_scenario;
use crate::support::TestDir;

struct Fault<'a>(&'a Item);

impl Fault<'_> {
    fn text(&self, field: &str) -> &str {
        self.0.get(field).and_then(Item::as_str).unwrap_or_default()
    }

    fn explore(&self) -> String {
        let vary = self.0.get("vary").map_or(String::new(), |names| names.to_string().replace(['[', ']'], ""));
        let (mode, start, check) = (self.text("mode"), self.text("start"), self.text("check"));
        format!(
            "explore('it holds', {{\n  start = {{ mode = 'my_{mode}.lua', {start} }},\n  vary = {{ {vary} }},\n  \
             check = function(game)\n{check}\n  end,\n}})"
        )
    }

    /// Writes the copies, with the fault or without it.
    fn write(&self, dir: &TestDir, is_planted: bool) {
        let shipped =
            |file: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(file)).unwrap();
        let mode = self.text("mode");
        let mut files = vec![(format!("my_{mode}.lua"), shipped(&format!("modes/{mode}.lua")))];
        if !self.text("file").is_empty() {
            files.push((self.text("file").into(), shipped(self.text("file"))));
        }
        let more = self.0.get("more").and_then(Item::as_array).into_iter().flatten();
        let more = more.map(|pair| [0, 1].map(|side| pair.as_array().unwrap().get(side).unwrap().as_str().unwrap()));
        for [old, new] in [[self.text("old"), self.text("new")]].into_iter().chain(more).filter(|_| is_planted) {
            let (file, text) = files.last_mut().unwrap();
            assert!(text.contains(old), "{file} no longer has {old:?}");
            *text = text.replacen(old, new, 1);
        }
        for (file, text) in files {
            dir.write(&file, text);
        }
    }
}

#[test]
fn nearly_every_planted_fault_is_found_and_its_scenario_is_short() {
    let faults: DocumentMut = include_str!("planted.toml").parse().unwrap();
    let mut lengths = Vec::new();
    let mut tried_unchanged = BTreeSet::new();
    for (name, fault) in faults.iter().map(|(name, fault)| (name, Fault(fault))) {
        let dir = TestDir::new();
        fault.write(dir.write("explore_test.lua", fault.explore()), true);
        let run = dir.run("test explore_test.lua");
        println!("{name}\n{}", run.out);
        if run.status != 0 {
            let scenario = printed_scenario(&run.out);
            lengths.push(scenario.lines().count());
            dir.write("found_test.lua", scenario).run("test found_test.lua").gives(1, &["0 passed, 1 failed"]);
            fault.write(&dir, false);
            dir.run("test found_test.lua").gives(0, &["1 passed"]);
        }
        if tried_unchanged.insert(fault.explore()) {
            fault.write(&dir, false);
            dir.run("test explore_test.lua").gives(0, &["1 passed"]);
        }
    }
    lengths.sort();
    println!("found {} of {}, in scenarios of {lengths:?} lines", lengths.len(), faults.len());
    assert!(faults.len() >= 20 && lengths.len() * 10 >= faults.len() * 9);
    assert!(lengths[lengths.len() / 2] <= 10);
}
