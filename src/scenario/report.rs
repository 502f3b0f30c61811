//! Verdicts as text for people, as TAP, and as JUnit XML.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::lua::printable;

/// How one scenario went. A file that does not load is one failed scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub file: String,
    pub name: String,
    pub failure: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Pretty,
    Tap,
    Junit,
}

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();
const FILE: Style = Style::new().bold();

pub struct Report<W> {
    out: W,
    format: Format,
    verdicts: Vec<Verdict>,
}

impl<W: Write> Report<W> {
    pub fn begin(mut out: W, format: Format) -> io::Result<Report<W>> {
        if format == Format::Tap {
            writeln!(out, "TAP version 13")?;
        }
        Ok(Report { out, format, verdicts: Vec::new() })
    }

    pub fn add(&mut self, verdict: Verdict) -> io::Result<()> {
        match self.format {
            Format::Pretty => self.pretty(&verdict)?,
            Format::Tap => self.tap(&verdict)?,
            Format::Junit => {}
        }
        self.verdicts.push(verdict);
        Ok(())
    }

    /// Gives how many ran, and how many of them failed.
    pub fn end(mut self) -> io::Result<(usize, usize)> {
        let (ran, failed) = (self.verdicts.len(), failures(&self.verdicts));
        match self.format {
            Format::Pretty if ran == 0 => {}
            Format::Pretty => {
                let style = if failed == 0 { GOOD } else { BAD };
                writeln!(self.out, "\n{style}{} passed, {failed} failed{style:#}", ran - failed)?;
            }
            Format::Tap => writeln!(self.out, "1..{ran}")?,
            Format::Junit => self.junit()?,
        }
        self.out.flush().map(|()| (ran, failed))
    }

    fn pretty(&mut self, verdict: &Verdict) -> io::Result<()> {
        if self.verdicts.last().is_none_or(|last| last.file != verdict.file) {
            writeln!(self.out, "{FILE}{}{FILE:#}", one_line(&verdict.file))?;
        }
        let (style, word) = if verdict.failure.is_none() { (GOOD, "pass") } else { (BAD, "FAIL") };
        writeln!(self.out, "  {style}{word}{style:#}  {}", one_line(&verdict.name))?;
        self.failure_lines(verdict, "        ")
    }

    fn tap(&mut self, verdict: &Verdict) -> io::Result<()> {
        // An unescaped # would begin a directive, and "# TODO" turns a failure into a pass.
        let name = one_line(&verdict.name).replace('\\', "\\\\").replace('#', "\\#");
        let not = if verdict.failure.is_some() { "not " } else { "" };
        writeln!(self.out, "{not}ok {} - {name}", self.verdicts.len() + 1)?;
        self.failure_lines(verdict, "# ")
    }

    fn failure_lines(&mut self, verdict: &Verdict, prefix: &str) -> io::Result<()> {
        let failure = printable(verdict.failure.as_deref().unwrap_or_default());
        failure.lines().try_for_each(|line| writeln!(self.out, "{prefix}{line}"))
    }

    fn junit(&mut self) -> io::Result<()> {
        let out = &mut self.out;
        let counts = |verdicts: &[Verdict]| {
            format!(r#"tests="{}" failures="{}" errors="0""#, verdicts.len(), failures(verdicts))
        };
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<testsuites name="pillbox" {}>"#, counts(&self.verdicts))?;
        for suite in self.verdicts.chunk_by(|first, second| first.file == second.file) {
            let file = attribute(&suite[0].file);
            writeln!(out, r#"  <testsuite name="{file}" {}>"#, counts(suite))?;
            for verdict in suite {
                write!(out, r#"    <testcase classname="{file}" name="{}""#, attribute(&verdict.name))?;
                match &verdict.failure {
                    None => writeln!(out, "/>")?,
                    Some(failure) => {
                        let message = attribute(failure.lines().next().unwrap_or_default());
                        writeln!(
                            out,
                            ">\n      <failure message=\"{message}\">{}</failure>\n    </testcase>",
                            xml(failure)
                        )?;
                    }
                }
            }
            writeln!(out, "  </testsuite>")?;
        }
        writeln!(out, "</testsuites>")
    }
}

fn failures(verdicts: &[Verdict]) -> usize {
    verdicts.iter().filter(|verdict| verdict.failure.is_some()).count()
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// XML has no way to write control characters, or the two that are not characters at all.
fn xml(text: &str) -> String {
    let escaped = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn attribute(text: &str) -> String {
    xml(text).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;")
}
