//! The files and the summary of `test --coverage`.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry};

use crate::cli::CommandError;
use crate::mods::{Location, inner_path, is_script, shipped};
use crate::scenario::{Coverage, FileCoverage, ScriptPlace, coverage_summary};
use crate::store::{check_destination, folder_of, write_atomically};

/// Refuses to replace any file but an earlier report, since `--coverage *.lua` would name a script.
pub fn check_file(path: &Path) -> Result<(), String> {
    check_destination(path)?;
    let mut start = Vec::new();
    if path.is_file() {
        let _ = fs::File::open(path).and_then(|file| file.take(3).read_to_end(&mut start));
    }
    if is_script(path) || !matches!(&start[..], b"" | b"TN:" | b"SF:") {
        return Err(format!(
            "'{}' is not a file of coverage: give --coverage a name such as coverage.info",
            path.display()
        ));
    }
    Ok(())
}

/// Writes the LCOV file, and returns the summary. `scripts` are those under the command's paths.
///
/// It covers the user's files. If the scenarios have run none, it covers the scripts that they have run instead.
pub fn write(path: &Path, coverage: &Coverage, scripts: &[PathBuf]) -> Result<String, CommandError> {
    for script in scripts {
        if let Ok(text) = Location::File(script.clone()).read() {
            coverage.include(&script.to_string_lossy(), Some(script), &text);
        }
    }
    if scripts.is_empty() {
        include_shipped(coverage, shipped());
    }
    let mut files = coverage.files();
    let is_own = |file: &FileCoverage| matches!(file.place, ScriptPlace::File(_));
    if files.iter().any(is_own) {
        files.retain(is_own);
    }
    files.dedup_by(|second, first| first.place == second.place);

    let working_folder = Path::new(".").canonicalize().unwrap_or_default();
    let mut lcov = String::new();
    let mut named = Vec::new();
    for file in &files {
        let (name, source) = match &file.place {
            ScriptPlace::File(own) => {
                (own.strip_prefix(&working_folder).unwrap_or(own).display().to_string(), own.clone())
            }
            ScriptPlace::Embedded(name) => {
                let Some(name) = inner_path(name) else { continue };
                // Tools that read LCOV need each script's text in a file.
                let copy = path.with_added_extension("sources").join("scripts").join(&name);
                write_file(&copy, &file.text)?;
                (format!("scripts/{name}"), std::path::absolute(&copy).unwrap_or(copy))
            }
        };
        lcov += &file.lcov(&source);
        named.push((name, file));
    }
    write_file(path, lcov.as_bytes())?;
    Ok(coverage_summary(&named))
}

fn include_shipped(coverage: &Coverage, folder: &Dir) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => include_shipped(coverage, inner),
            DirEntry::File(file) if is_script(file.path()) => {
                coverage.include(&file.path().to_string_lossy().replace('\\', "/"), None, file.contents());
            }
            DirEntry::File(_) => {}
        }
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), CommandError> {
    fs::create_dir_all(folder_of(path))
        .and_then(|()| write_atomically(path, |file| file.write_all(bytes)))
        .map_err(|error| CommandError::cannot_write(path, error))
}
