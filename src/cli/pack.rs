//! `pillbox pack`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{CommandError, CommandResult, check, tell};
use crate::lua::printable;
use crate::mods::{Library, Pack};
use crate::store::{check_destination, write_atomically, zip_pack};

/// The percentage of `check`'s effort. An author packs often, and can run the whole `check` before a release.
const CHECK_EFFORT: u64 = 25;

/// Check a pack's folder, and zip it to share
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox new pack gems && pillbox pack gems")]
pub struct PackCommand {
    /// A folder with an init.lua
    dir: PathBuf,
    /// The zip to write [default: the folder's name and .zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl PackCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        let Some(pack @ Pack::Folder(_)) = Pack::at(&self.dir) else {
            return Err(CommandError::Usage(format!("'{}' is not a folder with an init.lua", self.dir.display())));
        };
        let out = self.out.unwrap_or_else(|| format!("{}.zip", pack.name()).into());
        if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            return Err(CommandError::Usage(format!("'{}' is no name for a pack: it must end in .zip", out.display())));
        }
        check_destination(&out).map_err(CommandError::Usage)?;
        check::quietly(&self.dir, library, CHECK_EFFORT)?;
        let cannot_read = |why| CommandError::Failed(format!("cannot read '{}': {why}", self.dir.display()));
        let zip = zip_pack(&pack, library).map_err(cannot_read)?;
        write_atomically(&out, |file| file.write_all(&zip.bytes))
            .map_err(|error| CommandError::cannot_write(&out, error))?;
        tell_left_out(&zip.left_out);
        Ok(writeln!(io::stdout(), "{}", printable(&out.to_string_lossy()))?)
    }
}

pub fn tell_left_out(files: &[String]) {
    if !files.is_empty() {
        tell(&format!(
            "Left out, because they are not scripts, declared assets, licences or a README:\n  {}",
            files.join("\n  ")
        ));
    }
}
