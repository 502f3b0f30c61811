//! `pillbox backup` and `pillbox restore`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Done, Stop, tell};
use crate::lua::printable;
use crate::mods::Library;
use crate::mods::steps::finish;
use crate::store::{Claims, backup_name, check_destination, is_backup, restore_backup, write_backup};

/// Write your progress, records, replays, settings and scripts to one file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox backup mine.pillbox")]
pub struct Backup {
    /// Where to write it [default: backup-DATE.pillbox]
    file: Option<PathBuf>,
    /// Write over an earlier backup of that name
    #[arg(long)]
    replace: bool,
}

/// Merge a backup into your folder. Nothing that is newer or better is replaced
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox restore mine.pillbox")]
pub struct Restore {
    /// A backup from this program, or from the game in a browser
    file: PathBuf,
}

impl Backup {
    pub fn run(self, library: &Library) -> Done {
        let home = library.home().ok_or(Stop::Usage("you have no folder of your own: set PILLBOX_HOME".into()))?;
        let file = self.file.unwrap_or_else(|| backup_name("".as_ref()));
        check_destination(&file).map_err(Stop::Usage)?;
        if file.is_file() && !is_backup(&file) {
            return Err(Stop::Usage(format!("'{}' exists and is not a backup: give another name", file.display())));
        }
        if file.is_file() && !self.replace {
            let advice = "give another name, or --replace to write over it; to read it, use `pillbox restore`";
            return Err(Stop::Usage(format!("the backup '{}' exists: {advice}", file.display())));
        }
        write_backup(home, &file).map_err(Stop::Failed)?;
        Ok(writeln!(io::stdout(), "{}", printable(&file.to_string_lossy()))?)
    }
}

impl Restore {
    pub fn run(self, library: &Library) -> Done {
        let stop = if self.file.exists() { Stop::Failed } else { Stop::Usage };
        let restored = finish(restore_backup(&self.file, library, &Claims::default())).map_err(stop)?;
        for note in &restored.notes {
            tell(note);
        }
        if restored.is_incomplete {
            return Err(Stop::Failed("only a part of the backup was restored".into()));
        }
        Ok(writeln!(io::stdout(), "{}", restored.headline())?)
    }
}
