//! Runs every Lua example in the README and the docs, and follows their links.
//!
//! A block whose first line is `-- NAME.lua` is saved under that name, for the page's later blocks. A block that
//! declares scenarios goes to `pillbox test`. One that returns something goes to `pillbox check`, unless the page
//! requires it as a module. Any other runs inside a scenario, with a default `game` in scope.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::TestDir;

struct Page {
    path: PathBuf,
    /// The lines outside code blocks.
    prose: Vec<String>,
    examples: Vec<Example>,
}

struct Example {
    line: usize,
    code: String,
}

fn pages() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| Page::read(&path)).collect()
}

impl Page {
    fn read(path: &Path) -> Page {
        let mut page = Page { path: path.to_owned(), prose: Vec::new(), examples: Vec::new() };
        let text = fs::read_to_string(path).unwrap();
        let mut lines = text.lines().zip(1..);
        while let Some((text, line)) = lines.next() {
            let Some((indent, language)) = text.split_once("```") else {
                page.prose.push(text.to_owned());
                continue;
            };
            let block = lines.by_ref().map(|(text, _)| text).take_while(|text| !text.contains("```"));
            let code: Vec<_> = block.map(|text| text.strip_prefix(indent).unwrap_or(text)).collect();
            if language.trim().to_lowercase().starts_with("lua") {
                page.examples.push(Example { line, code: code.join("\n") });
            }
        }
        page
    }

    fn failing_examples(&self) -> Vec<String> {
        let dir = TestDir::new();
        let mut failures = Vec::new();
        for example in &self.examples {
            let run = dir.run_with(&self.prepare(example, &dir));
            if run.status != 0 {
                failures.push(format!("{}:{}:\n{}{}", self.path.display(), example.line, run.out, run.err));
            }
        }
        failures
    }

    /// Saves an example, and returns the arguments that run it.
    fn prepare<'a>(&self, Example { code, .. }: &'a Example, dir: &TestDir) -> [&'a str; 3] {
        let heading = code.lines().next().and_then(|first| first.strip_prefix("-- "));
        let file = heading.filter(|name| name.ends_with(".lua") && !name.contains(' ')).unwrap_or("example.lua");
        dir.write(file, code);
        let request = format!("require(\"{}\")", file.trim_end_matches(".lua").replace('/', "."));
        let is_module = self.examples.iter().any(|other| other.code.contains(&request));
        if code.lines().any(|line| line.trim_start().starts_with("scenario(")) {
            ["test", file, "--effort=10"]
        } else if code.lines().any(|line| line.starts_with("return ")) && !is_module {
            ["check", file, "--effort=10"]
        } else {
            let opening = "scenario('example', function() local game = pillbox.start { mode = 'default' }";
            dir.write("wrapped.lua", format!("{opening} {code}\nend)"));
            ["test", "wrapped.lua", "--effort=10"]
        }
    }

    /// Returns the anchors that GitHub makes from the headings.
    fn anchors(&self) -> Vec<String> {
        let headings = self.prose.iter().filter(|line| line.starts_with('#'));
        let kept = |letter: char| letter.is_alphanumeric() || "-_ ".contains(letter);
        let anchor = |line: &String| line.replace(|letter| !kept(letter), "").trim().replace(' ', "-").to_lowercase();
        headings.map(anchor).collect()
    }

    fn broken_links(&self) -> Vec<String> {
        let outside_code: String = self.prose.iter().flat_map(|line| line.split('`').step_by(2)).collect();
        let targets = outside_code.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
        let broken = targets.filter(|target| !target.contains("://") && !self.target_exists(target));
        broken.map(|target| format!("{}: {target} leads nowhere", self.path.display())).collect()
    }

    fn target_exists(&self, target: &str) -> bool {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = if file.is_empty() { self.path.clone() } else { self.path.with_file_name(file) };
        path.exists() && (anchor.is_empty() || Page::read(&path).anchors().iter().any(|known| known == anchor))
    }
}

fn page_of(dir: &TestDir, text: &str) -> Page {
    Page::read(&dir.write("page.md", text).path("page.md"))
}

#[test]
fn every_example_runs() {
    let pages = pages();
    assert!(pages.iter().any(|page| !page.examples.is_empty()));
    let problems: Vec<_> = pages.iter().flat_map(Page::failing_examples).collect();
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn every_link_has_a_target() {
    let problems: Vec<_> = pages().iter().flat_map(Page::broken_links).collect();
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn a_broken_example_of_any_kind_is_noticed() {
    for (code, problem) in [
        ("game:wim()", "'wim'"),
        ("scenario('sums', function() expect(1, 2) end)", "expected 2, got 1"),
        ("return { on_frame = function(game) game:wim() end }", "'wim'"),
        ("return function() return 5 end", "must be a list"),
    ] {
        let problems =
            page_of(&TestDir::new(), &format!("- Text\n  ```lua\n  {code}\n  ```\n")).failing_examples().concat();
        assert!(problems.contains("page.md:2:") && problems.contains(problem), "{code}\n{problems}");
    }
}

#[test]
fn a_broken_link_is_noticed() {
    let dir = TestDir::new();
    let page = page_of(&dir, "## The `top`, again\n[a](#the-top-again) [b](page.md#end) [c](gone.md) `[d](code)`");
    let problems = page.broken_links();
    assert!(matches!(&problems[..], [b, c] if b.contains("page.md#end") && c.contains("gone.md")), "{problems:?}");
}
