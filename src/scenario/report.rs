//! Prints the results of scenarios as text for people, as TAP, and as JUnit XML.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::lua::printable;
use crate::render::with_commas;

/// How one scenario went. A file that does not load is one failed scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioResult {
    pub file: String,
    pub name: String,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    /// An `explore` has passed.
    Explored {
        games: u32,
        frames: u64,
    },
    Skipped,
    Failed(String),
}

impl ScenarioResult {
    pub fn failure(&self) -> Option<&str> {
        if let Verdict::Failed(failure) = &self.verdict { Some(failure) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    Pretty,
    Tap,
    Junit,
}

const PASS_STYLE: Style = AnsiColor::Green.on_default();
const FAIL_STYLE: Style = AnsiColor::Red.on_default().bold();
const SKIP_STYLE: Style = AnsiColor::Yellow.on_default();
const FILE_STYLE: Style = Style::new().bold();

pub struct Reporter<W> {
    out: W,
    format: ReportFormat,
    results: Vec<ScenarioResult>,
}

impl<W: Write> Reporter<W> {
    pub fn begin(mut out: W, format: ReportFormat) -> io::Result<Reporter<W>> {
        if format == ReportFormat::Tap {
            writeln!(out, "TAP version 13")?;
        }
        Ok(Reporter { out, format, results: Vec::new() })
    }

    pub fn add(&mut self, result: ScenarioResult) -> io::Result<()> {
        match self.format {
            ReportFormat::Pretty => self.pretty(&result)?,
            ReportFormat::Tap => self.tap(&result)?,
            ReportFormat::Junit => {}
        }
        self.results.push(result);
        Ok(())
    }

    /// Returns how many scenarios there were, and how many of them failed.
    pub fn end(mut self) -> io::Result<(usize, usize)> {
        let ran = self.results.len();
        let failed = count_failures(&self.results);
        match self.format {
            ReportFormat::Pretty if ran == 0 => {}
            ReportFormat::Pretty => {
                let style = if failed == 0 { PASS_STYLE } else { FAIL_STYLE };
                let skipped = count_skipped(&self.results);
                let passed = ran - failed - skipped;
                let skipped = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
                writeln!(self.out, "\n{style}{passed} passed, {failed} failed{skipped}{style:#}")?;
            }
            ReportFormat::Tap => writeln!(self.out, "1..{ran}")?,
            ReportFormat::Junit => self.junit()?,
        }
        self.out.flush()?;
        Ok((ran, failed))
    }

    fn pretty(&mut self, result: &ScenarioResult) -> io::Result<()> {
        if self.results.last().is_none_or(|last| last.file != result.file) {
            writeln!(self.out, "{FILE_STYLE}{}{FILE_STYLE:#}", one_line(&result.file))?;
        }
        let (style, word) = match result.verdict {
            Verdict::Passed | Verdict::Explored { .. } => (PASS_STYLE, "pass"),
            Verdict::Skipped => (SKIP_STYLE, "skip"),
            Verdict::Failed(_) => (FAIL_STYLE, "FAIL"),
        };
        write!(self.out, "  {style}{word}{style:#}  {}", one_line(&result.name))?;
        if let Verdict::Explored { games, frames } = result.verdict {
            write!(self.out, " (games: {}, frames: {})", with_commas(games.into()), with_commas(frames as i64))?;
        }
        writeln!(self.out)?;
        self.failure_lines(result, "        ")
    }

    fn tap(&mut self, result: &ScenarioResult) -> io::Result<()> {
        // An unescaped # would begin a directive, and "# TODO" turns a failure into a pass.
        let name = one_line(&result.name).replace('\\', "\\\\").replace('#', "\\#");
        let not = if result.failure().is_some() { "not " } else { "" };
        let skip = if result.verdict == Verdict::Skipped { " # SKIP" } else { "" };
        writeln!(self.out, "{not}ok {} - {name}{skip}", self.results.len() + 1)?;
        self.failure_lines(result, "# ")
    }

    fn failure_lines(&mut self, result: &ScenarioResult, prefix: &str) -> io::Result<()> {
        let failure = printable(result.failure().unwrap_or_default());
        for line in failure.lines() {
            writeln!(self.out, "{prefix}{line}")?;
        }
        Ok(())
    }

    fn junit(&mut self) -> io::Result<()> {
        let out = &mut self.out;
        let counts = |results: &[ScenarioResult]| {
            format!(r#"tests="{}" failures="{}" errors="0""#, results.len(), count_failures(results))
        };
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<testsuites name="pillbox" {}>"#, counts(&self.results))?;
        for suite in self.results.chunk_by(|first, second| first.file == second.file) {
            let file = escape_attribute(&suite[0].file);
            writeln!(out, r#"  <testsuite name="{file}" {} skipped="{}">"#, counts(suite), count_skipped(suite))?;
            for result in suite {
                write!(out, r#"    <testcase classname="{file}" name="{}""#, escape_attribute(&result.name))?;
                match &result.verdict {
                    Verdict::Passed | Verdict::Explored { .. } => writeln!(out, "/>")?,
                    Verdict::Skipped => writeln!(out, ">\n      <skipped/>\n    </testcase>")?,
                    Verdict::Failed(failure) => {
                        let message = escape_attribute(failure.lines().next().unwrap_or_default());
                        writeln!(
                            out,
                            ">\n      <failure message=\"{message}\">{}</failure>\n    </testcase>",
                            escape_xml(failure)
                        )?;
                    }
                }
            }
            writeln!(out, "  </testsuite>")?;
        }
        writeln!(out, "</testsuites>")
    }
}

fn count_failures(results: &[ScenarioResult]) -> usize {
    results.iter().filter(|result| result.failure().is_some()).count()
}

fn count_skipped(results: &[ScenarioResult]) -> usize {
    results.iter().filter(|result| result.verdict == Verdict::Skipped).count()
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// XML has no way to write control characters, or the non-characters U+FFFE and U+FFFF.
fn escape_xml(text: &str) -> String {
    let escaped = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn escape_attribute(text: &str) -> String {
    escape_xml(text).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;")
}
