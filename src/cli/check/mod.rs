//! `pillbox check`.

mod letters;
mod pack_scripts;
mod rehearsal;
mod rollback;

use std::io::Write;
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;

use super::search_args::SearchArgs;
use super::{CommandError, CommandResult, tell};
use crate::lua::{encoding_problem, printable};
use crate::mods::{Kind, Library, Location, Pack, is_script};
use crate::scenario::{Finished, Runner, ScenarioFile, SearchSettings, Verdict, declares_scenarios, scripts_under};
use crate::script::identify;
use rehearsal::{Findings, Rehearsal};

/// Find a script's faults: load it, search its games for an error, draw it, and check that two runs are the same
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox check my_mode.lua my_bots/")]
pub struct CheckCommand {
    /// Packs, modes, bots, kick policies or scenario files, folders of them, or installed names
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

/// A script or a pack to check.
struct Subject {
    /// The name or path by which a game loads it. It is also shown in the results.
    request: String,
    location: Location,
    /// `None` if its location does not show the kind. The script is then loaded to find out.
    kind: Option<Kind>,
}

/// The result for a script that has no fault.
struct CheckPassed {
    /// What was checked.
    summary: String,
    warnings: Vec<String>,
}

impl CheckPassed {
    fn without_warnings(summary: String) -> CheckPassed {
        CheckPassed { summary, warnings: Vec::new() }
    }
}

/// Checks one path for another command. Faults and warnings go to stderr, and nothing goes to stdout.
/// `effort` is a percentage of the usual.
pub fn quietly(path: &Path, library: &Library, effort: u64) -> CommandResult {
    CheckCommand { paths: vec![path.to_owned()], search: SearchArgs::with_effort(effort) }
        .report(library, &mut std::io::sink())
}

impl CheckCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        self.report(library, &mut anstream::stdout().lock())
    }

    fn report(self, library: &Library, out: &mut dyn Write) -> CommandResult {
        let library = &library.snapshot();
        let mut subjects = Vec::new();
        for path in &self.paths {
            subjects.extend(subjects_at(path, library)?);
        }
        let mut used = Vec::new();
        let search = self.search.settings();
        let results: Vec<_> = subjects.iter().map(|subject| subject.check(library, search, &mut used)).collect();
        let green = AnsiColor::Green.on_default();
        let red = AnsiColor::Red.on_default();
        let mut faults = 0;
        for (subject, verdict) in subjects.iter().zip(results) {
            let name = printable(&subject.request);
            // A module fails when it is checked as a mode or a bot. That is no fault if another script requires it.
            let is_module = subject.file().is_some_and(|file| used.contains(&file));
            let module = || CheckPassed::without_warnings("a module that another uses".into());
            match verdict.or_else(|fault| is_module.then(module).ok_or(fault)) {
                Ok(CheckPassed { summary, warnings }) => {
                    writeln!(out, "{green}ok{green:#}    {name}: {summary}")?;
                    for warning in warnings {
                        tell(&format!("warning: {warning}"));
                    }
                }
                Err(fault) => {
                    faults += 1;
                    writeln!(out, "{red}FAULT{red:#} {name}")?;
                    tell(&fault);
                }
            }
        }
        if faults == 0 { Ok(()) } else { Err(CommandError::Reported) }
    }
}

fn subjects_at(path: &Path, library: &Library) -> Result<Vec<Subject>, CommandError> {
    let request = path.to_string_lossy().into_owned();
    let installed = |kind| Some((kind, library.locate(kind, &request, Path::new("")).ok()?));
    if !path.exists()
        && let Some((kind, location)) = Kind::ALL.into_iter().find_map(installed)
    {
        let beside = location == Location::File(format!("{request}.lua").into());
        return Ok(vec![Subject { request, location, kind: (!beside).then_some(kind) }]);
    }
    let unreadable = |error| CommandError::Usage(format!("cannot read '{request}': {error}"));
    let files = if matches!(Pack::at(path), Some(Pack::Zip(_))) {
        vec![path.into()]
    } else {
        scripts_under(path).map_err(unreadable)?
    };
    if files.is_empty() {
        return Err(CommandError::Usage(format!("there is no Lua script in '{request}'")));
    }
    // A pack is checked as a whole, and by its scenarios.
    let is_mode =
        |init: &&PathBuf| !matches!(identify(library, Location::File(init.into())), Ok(Kind::Bot | Kind::Kick));
    let inits = files.iter().filter(|file| file.ends_with(Pack::INIT) && path.is_dir()).filter(is_mode);
    let mut packs: Vec<_> = inits.filter_map(|init| init.parent().map(Path::to_owned)).collect();
    let all = packs.clone();
    packs.retain(|pack| !all.iter().any(|outer| outer != pack && pack.starts_with(outer)));
    let stands_alone = |file: &PathBuf| !packs.iter().any(|pack| file.starts_with(pack)) || declares_scenarios(file);
    let subject = |file: PathBuf| {
        // A bare name would be taken for an installed script's.
        let is_bare = file.is_dir() || file.extension().is_none();
        let asked = if is_bare && !file.starts_with(".") { Path::new(".").join(&file) } else { file.clone() };
        let asked = if asked == Path::new(".") { "./".into() } else { asked.to_string_lossy().into_owned() };
        Subject { request: asked, kind: Pack::at(&file).map(|_| Kind::Mode), location: Location::at(&file) }
    };
    Ok(packs.iter().cloned().chain(files.into_iter().filter(stands_alone)).map(subject).collect())
}

impl Subject {
    fn file(&self) -> Option<PathBuf> {
        match &self.location {
            Location::File(path) => path.canonicalize().ok(),
            Location::Shipped(_) | Location::Packed(..) => None,
        }
    }

    /// An error describes the fault. If the script passes, the other files that it required are added to `used`.
    fn check(&self, library: &Library, search: SearchSettings, used: &mut Vec<PathBuf>) -> Result<CheckPassed, String> {
        let library = library.unread();
        if let Location::File(path) = &self.location
            && declares_scenarios(path)
        {
            return check_scenarios(path, &library, search);
        }
        let kind = self.kind.map_or_else(|| identify(&library, self.location.clone()), Ok);
        let kind = kind.map_err(|failure| failure.to_string())?;
        let bots = match &self.location {
            Location::Packed(pack, _) if kind == Kind::Mode => pack_scripts::read_all(pack, &library)?,
            _ => Vec::new(),
        };
        let mut rehearsal = Rehearsal { library: &library, search, usual_mode: None, found: Findings::default() };
        let mut summary = format!("a {}; {}", kind.name(), rehearsal.run(kind, &self.request)?);
        rehearsal.usual_mode = Some(&self.request);
        for file in bots {
            let played = rehearsal.run(Kind::Bot, &format!("{}:./{file}", self.request))?;
            summary += &format!("\n      {}: a bot; {played}", printable(&file));
        }
        let found = rehearsal.found;
        let read = library.files_read().into_iter().filter_map(|file| file.canonicalize().ok());
        used.extend(read.filter(|file| Some(file) != self.file().as_ref()));
        let mut warnings: Vec<_> = library.files_read().into_iter().filter_map(encoding_warning).collect();
        warnings.extend(found.missing.warnings().map(|warning| format!("{}: {warning}", self.request)));
        warnings.extend(found.remarks);
        Ok(CheckPassed { summary, warnings })
    }
}

fn encoding_warning(file: PathBuf) -> Option<String> {
    if !is_script(&file) || !file.is_file() {
        return None;
    }
    let source = Location::File(file.clone()).read().ok()?;
    encoding_problem(&source).map(|(line, fault)| format!("{}:{line}: {fault}", file.display()))
}

fn check_scenarios(path: &Path, library: &Library, search: SearchSettings) -> Result<CheckPassed, String> {
    let mut results = Vec::new();
    let mut warnings = Vec::new();
    Runner { search, ..Runner::default() }.run(
        &[ScenarioFile::at(path)],
        library,
        |Finished { result, remarks, .. }| {
            if let Some(failure) = result.failure() {
                return Err(format!("scenario '{}' fails: {failure}", result.name));
            }
            warnings.extend(Vec::from_iter(remarks.into_iter().filter(|remark| !warnings.contains(remark))));
            results.push(result.verdict);
            Ok(())
        },
    )?;
    if results.is_empty() {
        return Err("the file declares no scenario".into());
    }
    let passed = results.iter().filter(|verdict| **verdict != Verdict::Skipped).count();
    Ok(CheckPassed { summary: format!("scenarios; {passed} passed"), warnings })
}
