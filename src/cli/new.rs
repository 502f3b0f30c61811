//! `pillbox new`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::{CommandError, CommandResult, tell};
use crate::lua::{printable, suggest};
use crate::mods::{Kind, inner_path, is_script, shipped, short_name, stem};
use crate::script::lua_string;
use crate::store::{folder_of, read_within};

const TYPES: &str = "pillbox.d.lua";
const EDITOR_SETTINGS: &str = include_str!("../../assets/templates/luarc.json");
const MODE_TEST: &str = include_str!("../../assets/templates/mode_test.lua");
static PACK: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/templates/pack");

/// Write a working script or pack to start from, with editor types beside it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox new mode my_mode && pillbox play my_mode.lua")]
pub struct NewCommand {
    /// What to write
    kind: Template,

    /// The pack's folder, or the script's file, to which .lua is added if it is missing. Nothing is ever overwritten
    name: PathBuf,

    /// Start from a copy of this shipped mode, bot or kick policy
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    Mode,
    Bot,
    Kick,
    Scenario,
    Pack,
}

impl NewCommand {
    pub fn run(self) -> CommandResult {
        let (template, kind, command) = match self.kind {
            Template::Mode => (include_str!("../../assets/templates/mode.lua"), Some(Kind::Mode), "play"),
            Template::Bot => (include_str!("../../assets/templates/bot.lua"), Some(Kind::Bot), "play --player"),
            Template::Kick => (include_str!("../../assets/templates/kick.lua"), Some(Kind::Kick), "play --kick"),
            Template::Scenario => (include_str!("../../assets/templates/scenario.lua"), None, "test"),
            Template::Pack if self.from.is_none() => return self.make_pack(&PACK),
            Template::Pack => ("", None, ""),
        };
        let template = match self.from.as_deref().map(|name| find_shipped(kind, name)).transpose()? {
            Some(DirEntry::Dir(pack)) => return self.make_pack(pack),
            Some(DirEntry::File(script)) => script.contents_utf8().unwrap_or_default(),
            None => template,
        };
        let path = self.path()?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if !create(&path, template.replace("\"NAME\"", &lua_string(&name)).as_bytes())? {
            return Err(exists(&path));
        }
        if matches!(self.kind, Template::Mode) {
            let file = lua_string(&format!("./{}", path.file_name().unwrap_or_default().to_string_lossy()));
            let tests = path.with_file_name(format!("{name}_test.lua"));
            if create(&tests, MODE_TEST.replace("\"./NAME.lua\"", &file).as_bytes())? {
                tell(&format!("Test it with: pillbox test {}", shell_word(&tests.to_string_lossy())));
            }
        }
        add_editor_types(&path.with_file_name(""))?;
        announce(&path, command, &path)
    }

    fn make_pack(&self, example: &Dir) -> CommandResult {
        let folder: PathBuf = self.name.components().collect();
        let name = folder.file_name().and_then(|name| name.to_str());
        let Some(name) =
            name.filter(|&name| inner_path(name).is_some_and(|plain| plain == name) && short_name(name) == name)
        else {
            let why = "it cannot be empty, begin with a dot, end in .lua or .zip, or hold \\, : or control characters";
            return Err(CommandError::Usage(format!("{:?} is no name for a pack: {why}", self.name)));
        };
        match fs::create_dir_all(folder_of(&folder)).and_then(|()| fs::create_dir(&folder)) {
            Err(_) if folder.symlink_metadata().is_ok() => return Err(exists(&folder)),
            made => made.map_err(|error| CommandError::cannot_write(&folder, error))?,
        }
        // A pack that is only partly written is removed, since the next try would refuse to overwrite it.
        copy(example, &folder, name)
            .and_then(|()| add_editor_types(&folder))
            .inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
        if example.files().any(|file| stem(file.path()).ends_with("_test")) {
            tell(&format!("Test it with: pillbox test {}", shell_word(&folder.to_string_lossy())));
        }
        // A bare name would mean the shipped or installed mode, if there were one.
        announce(&folder, "play", &Path::new(".").join(&folder))
    }

    fn path(&self) -> Result<PathBuf, CommandError> {
        let mut name = self.name.clone().into_os_string();
        if !self.name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua")) {
            name.push(".lua");
        }
        let path = PathBuf::from(name);
        if is_script(&path) && !path.to_string_lossy().contains(char::is_control) {
            return Ok(path);
        }
        let why = "it cannot be empty, begin with a dot, end in .d or hold control characters";
        Err(CommandError::Usage(format!("{:?} is no name for a script: {why}", self.name)))
    }
}

fn find_shipped(kind: Option<Kind>, name: &str) -> Result<&'static DirEntry<'static>, CommandError> {
    let kind = kind.ok_or(CommandError::Usage("--from goes with `new mode`, `new bot` or `new kick`".into()))?;
    let entries = shipped().get_dir(kind.folder()).map_or(&[][..], Dir::entries);
    entries.iter().find(|entry| stem(entry.path()) == name).ok_or_else(|| {
        let names: Vec<_> = entries.iter().map(|entry| stem(entry.path())).collect();
        CommandError::Usage(suggest::unknown(
            &format!("shipped {}", kind.name()),
            name,
            names.iter().map(AsRef::as_ref),
        ))
    })
}

fn exists(path: &Path) -> CommandError {
    CommandError::Usage(format!("'{}' already exists, and is left as it is", path.display()))
}

/// Copies a folder of the example pack, with the new pack's name in place of the example's.
fn copy(example: &Dir, folder: &Path, name: &str) -> CommandResult {
    let place = |path: &Path| folder.join(path.file_name().unwrap_or_default());
    for file in example.files() {
        let script = if is_script(file.path()) { file.contents_utf8() } else { None };
        let renamed = script.map(|text| text.replace("\"Rockpool\"", &lua_string(name)));
        create(&place(file.path()), renamed.as_ref().map_or(file.contents(), String::as_bytes))?;
    }
    example.dirs().try_for_each(|inner| copy(inner, &place(inner.path()), name))
}

fn add_editor_types(folder: &Path) -> CommandResult {
    let types = shipped().get_file(TYPES).map_or(&[][..], |file| file.contents());
    create(&folder.join(".luarc.json"), EDITOR_SETTINGS.as_bytes())?;
    let path = folder.join(TYPES);
    if !create(&path, types)? && !read_within(&path, types.len() as u64).is_ok_and(|text| text == types) {
        tell(&format!("'{}' is not this version's; delete it, and the next `new` writes it", path.display()));
    }
    Ok(())
}

fn announce(made: &Path, command: &str, argument: &Path) -> CommandResult {
    writeln!(io::stdout(), "{}", printable(&made.to_string_lossy()))?;
    tell(&format!("Try it with: pillbox {command} {}", shell_word(&argument.to_string_lossy())));
    Ok(())
}

/// Writes a new file. Returns false, and writes nothing, if the file exists.
fn create(path: &Path, content: &[u8]) -> Result<bool, CommandError> {
    let failed = |error| CommandError::cannot_write(path, error);
    fs::create_dir_all(folder_of(path)).map_err(failed)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(failed(error)),
        // A file that is only partly written is removed, since the next try would refuse to overwrite it.
        Ok(mut file) => {
            file.write_all(content).map(|()| true).inspect_err(|_| drop(fs::remove_file(path))).map_err(failed)
        }
    }
}

/// Quotes a path for a shell, if it needs that.
fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_string() };
    let plain = path.chars().all(|character| character.is_alphanumeric() || "._-/".contains(character));
    if plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
