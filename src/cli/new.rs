//! `pillbox new`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Done, Stop, tell};
use crate::lua::printable;
use crate::mods::{SHIPPED, is_script};
use crate::store::read_within;

const TYPES: &str = "pillbox.d.lua";
const EDITOR_SETTINGS: &str = include_str!("../../assets/templates/luarc.json");

/// Write a working script to start from, with editor types beside it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox new mode my_mode && pillbox play my_mode.lua")]
pub struct New {
    /// What to write
    kind: Template,

    /// The file to make; .lua is added if it is missing. Nothing is ever overwritten
    name: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    Mode,
    Bot,
    Kick,
    Scenario,
}

impl Template {
    /// The file, and the command that uses it.
    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Template::Mode => (include_str!("../../assets/templates/mode.lua"), "play"),
            Template::Bot => (include_str!("../../assets/templates/bot.lua"), "play --player"),
            Template::Kick => (include_str!("../../assets/templates/kick.lua"), "play --kick"),
            Template::Scenario => (include_str!("../../assets/templates/scenario.lua"), "test"),
        }
    }
}

impl New {
    pub fn run(self) -> Done {
        let path = self.path()?;
        let (template, command) = self.kind.parts();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if !create(&path, template.replace("\"NAME\"", &lua_text(&name)).as_bytes())? {
            return Err(Stop::Usage(format!("'{}' already exists, and is left as it is", path.display())));
        }
        let types = SHIPPED.get_file(TYPES).map_or(&[][..], |file| file.contents());
        create(&path.with_file_name(".luarc.json"), EDITOR_SETTINGS.as_bytes())?;
        let beside = path.with_file_name(TYPES);
        if !create(&beside, types)? && !read_within(&beside, types.len() as u64).is_ok_and(|text| text == types) {
            tell(&format!("'{}' is not this version's; delete it, and the next `new` writes it", beside.display()));
        }
        writeln!(io::stdout(), "{}", printable(&path.to_string_lossy()))?;
        tell(&format!("Try it with: pillbox {command} {}", shell_word(&path.to_string_lossy())));
        Ok(())
    }

    fn path(&self) -> Result<PathBuf, Stop> {
        let mut name = self.name.clone().into_os_string();
        if !self.name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua")) {
            name.push(".lua");
        }
        let path = PathBuf::from(name);
        if is_script(&path) && !path.to_string_lossy().contains(char::is_control) {
            return Ok(path);
        }
        let why = "it cannot be empty, begin with a dot, end in .d or hold control characters";
        Err(Stop::Usage(format!("{:?} is no name for a script: {why}", self.name)))
    }
}

/// Writes a file unless there is one, and says whether it did.
fn create(path: &Path, content: &[u8]) -> Result<bool, Stop> {
    let failed = |error| Stop::unwritten(path, error);
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(failed(error)),
        // Half a file would be in the way of the next try.
        Ok(mut file) => {
            file.write_all(content).map(|()| true).inspect_err(|_| drop(fs::remove_file(path))).map_err(failed)
        }
    }
}

fn lua_text(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_string() };
    let plain = path.chars().all(|character| character.is_alphanumeric() || "._-/".contains(character));
    if plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
