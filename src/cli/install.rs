//! `pillbox install`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::{Done, Stop, check, tell};
use crate::lua::printable;
use crate::mods::Library;
use crate::store::{Delivery, is_backup};

/// Check a pack or a script, and copy it to your folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox install gems.zip && pillbox play gems")]
pub struct Install {
    /// A pack's zip or folder, or the Lua file of a mode, a bot or a kick policy
    file: PathBuf,
    /// Replace what has the same name, without asking. Its saved data is kept
    #[arg(long)]
    replace: bool,
}

impl Install {
    pub fn run(self, library: &Library) -> Done {
        if is_backup(&self.file) {
            return Err(Stop::Usage(format!("'{}' is a backup: use `pillbox restore`", self.file.display())));
        }
        let delivery =
            Delivery::of(&self.file, library).map_err(if self.file.exists() { Stop::Failed } else { Stop::Usage })?;
        check::quietly(&self.file, library)?;
        if let Some(old) = delivery.replaces.as_ref().filter(|_| !self.replace) {
            confirm(&format!(
                "'{}' is already installed: you have {old}, and this is {}",
                delivery.name, delivery.label
            ))?;
        }
        super::pack::tell_left_out(&delivery.left_out);
        let (kind, name) = (delivery.kind, delivery.name.clone());
        let path = delivery.install(library).map_err(Stop::Failed)?;
        if kind.shipped(&name).is_some() {
            tell(&format!("A shipped {} has the name '{name}', so commands need this one's path.", kind.name()));
        }
        Ok(writeln!(io::stdout(), "{}", printable(&path.to_string_lossy()))?)
    }
}

fn confirm(clash: &str) -> Done {
    if !io::stdin().is_terminal() {
        return Err(Stop::Usage(format!("{clash}; give --replace to replace it")));
    }
    tell(&format!("{clash}.\nReplace it? Its saved data is kept. [y/N]"));
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    if answer.trim().to_lowercase().starts_with('y') {
        Ok(())
    } else {
        Err(Stop::Failed("nothing was installed".into()))
    }
}
