//! Reads every script of a pack, including those that its mode has no need of.

use std::path::Path;

use crate::mods::{Kind, Library, Literals, Location, Pack, is_script};
use crate::script::{check_syntax, identify};
use crate::store::io_reason;

/// Returns the files that are bots, or the first script's error.
pub fn read_all(pack: &Pack, library: &Library) -> Result<Vec<String>, String> {
    let files = pack
        .open()
        .and_then(|files| files.list())
        .map_err(|error| format!("{}: {}", pack.name(), io_reason(&error)))?;
    let location = |file: &String| Location::Packed(pack.clone(), file.clone());
    let scripts = files.into_iter().filter(|file| is_script(Path::new(file)));
    let scripts = Vec::from_iter(scripts.map(|file| (Literals::of(&location(&file).read().unwrap_or_default()), file)));
    let is_required = |file: &str| {
        let mut names = scripts.iter().flat_map(|(literals, _)| literals.modules.iter().chain(&literals.parents));
        names.any(|name| Path::new(file).with_extension("") == Path::new(&name.replace('.', "/")))
    };
    let mut bots = Vec::new();
    for (literals, file) in &scripts {
        check_syntax(library, location(file)).map_err(|failure| failure.to_string())?;
        // A module may load only after another has, and scenarios need their own globals.
        let loads_alone = file != Pack::INIT && !literals.has_scenarios && !is_required(file);
        if loads_alone && identify(library, location(file)).map_err(|failure| failure.to_string())? == Kind::Bot {
            bots.push(file.clone());
        }
    }
    Ok(bots)
}
