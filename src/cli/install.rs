//! `pillbox install`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::{CommandError, CommandResult, check, tell};
use crate::lua::printable;
use crate::mods::Library;
use crate::store::{StagedInstall, is_backup};

/// The percentage of `check`'s effort. A player should not have to wait, and the author has had the long check.
const CHECK_EFFORT: u64 = 5;

/// Check a pack or a script, and copy it to your folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox install gems.zip && pillbox play gems")]
pub struct InstallCommand {
    /// A pack's zip or folder, or the Lua file of a mode, a bot or a kick policy
    file: PathBuf,
    /// Replace what has the same name, without asking. Its saved data is kept
    #[arg(long)]
    replace: bool,
}

impl InstallCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        if is_backup(&self.file) {
            return Err(CommandError::Usage(format!("'{}' is a backup: use `pillbox restore`", self.file.display())));
        }
        let staged = StagedInstall::of(&self.file, library).map_err(|why| CommandError::bad_input(&self.file, why))?;
        check::quietly(&self.file, library, CHECK_EFFORT)?;
        if !self.replace
            && let Some(old) = &staged.replaces
        {
            confirm(&format!("'{}' is already installed: you have {old}, and this is {}", staged.name, staged.label))?;
        }
        super::pack::tell_left_out(&staged.left_out);
        let kind = staged.kind;
        let name = staged.name.clone();
        let path = staged.install(library).map_err(CommandError::Failed)?;
        if kind.shipped(&name).is_some() {
            tell(&format!("A shipped {} has the name '{name}', so commands need this one's path.", kind.name()));
        }
        Ok(writeln!(io::stdout(), "{}", printable(&path.to_string_lossy()))?)
    }
}

fn confirm(conflict: &str) -> CommandResult {
    if !io::stdin().is_terminal() {
        return Err(CommandError::Usage(format!("{conflict}; give --replace to replace it")));
    }
    tell(&format!("{conflict}.\nReplace it? Its saved data is kept. [y/N]"));
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    if answer.trim().to_lowercase().starts_with('y') {
        Ok(())
    } else {
        Err(CommandError::Failed("nothing was installed".into()))
    }
}
