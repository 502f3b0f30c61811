//! `pillbox test`.

use std::path::PathBuf;

use super::{Done, Stop};
use crate::mods::Library;
use crate::scenario::{Format, Report, files_in, run_files, shipped_files};

/// Run scenarios, with no display
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox test my_scenarios --filter kick --format junit")]
pub struct Test {
    /// Scenario files, or folders of them [default: the shipped scenarios]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Run only the scenarios with this in their name, or those in the file of this name
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,

    /// How to write the results
    #[arg(long, default_value = "pretty")]
    format: Format,
}

impl Test {
    pub fn run(self, library: &Library) -> Done {
        let mut files = if self.paths.is_empty() { shipped_files() } else { Vec::new() };
        for path in &self.paths {
            files.extend(
                files_in(path).map_err(|error| Stop::Usage(format!("cannot read '{}': {error}", path.display())))?,
            );
        }
        let mut report = Report::begin(anstream::stdout().lock(), self.format)?;
        run_files(&files, library, self.filter.as_deref().unwrap_or_default(), |verdict| report.add(verdict))?;
        match (report.end()?, self.filter) {
            ((0, _), Some(filter)) => Err(Stop::Failed(format!("no scenario matches '{filter}'"))),
            ((0, _), None) => {
                Err(Stop::Failed("no scenario was found; declare one with scenario(name, function)".into()))
            }
            ((_, 0), _) => Ok(()),
            _ => Err(Stop::Reported),
        }
    }
}
