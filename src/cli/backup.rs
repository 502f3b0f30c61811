//! `pillbox backup` and `pillbox restore`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{CommandError, CommandResult, tell};
use crate::lua::printable;
use crate::mods::Library;
use crate::mods::steps::finish;
use crate::store::{Claims, backup_name, check_destination, is_backup, restore_backup, write_backup};

/// Write your progress, records, replays, settings and scripts to one file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox backup mine.pillbox")]
pub struct BackupCommand {
    /// Where to write it [default: backup-DATE.pillbox]
    file: Option<PathBuf>,
    /// Write over an earlier backup of that name
    #[arg(long)]
    replace: bool,
}

/// Merge a backup into your folder. Nothing that is newer or better is replaced
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox restore mine.pillbox")]
pub struct RestoreCommand {
    /// A backup from this program, or from the game in a browser
    file: PathBuf,
}

impl BackupCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        let home = library.require_home().map_err(CommandError::Usage)?;
        let file = self.file.unwrap_or_else(|| backup_name("".as_ref()));
        check_destination(&file).map_err(CommandError::Usage)?;
        if file.is_file() && !is_backup(&file) {
            return Err(CommandError::Usage(format!(
                "'{}' exists and is not a backup: give another name",
                file.display()
            )));
        }
        if file.is_file() && !self.replace {
            let advice = "give another name, or --replace to write over it; to read it, use `pillbox restore`";
            return Err(CommandError::Usage(format!("the backup '{}' exists: {advice}", file.display())));
        }
        write_backup(home, &file).map_err(CommandError::Failed)?;
        Ok(writeln!(io::stdout(), "{}", printable(&file.to_string_lossy()))?)
    }
}

impl RestoreCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        let restored = finish(restore_backup(&self.file, library, &Claims::default()));
        let restored = restored.map_err(|why| CommandError::bad_input(&self.file, why))?;
        for note in &restored.notes {
            tell(note);
        }
        if restored.is_incomplete {
            return Err(CommandError::Failed("only a part of the backup was restored".into()));
        }
        Ok(writeln!(io::stdout(), "{}", restored.headline())?)
    }
}
