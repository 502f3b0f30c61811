//! `pillbox list`.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::CommandResult;
use crate::lua::printable;
use crate::mods::{Kind, Library};
use crate::script::describe;

/// Show the modes, bots and kick policies that are installed, and where yours go
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox list")]
pub struct ListCommand;

impl ListCommand {
    pub fn run(self, library: &Library) -> CommandResult {
        let library = &library.snapshot();
        let mut out = anstream::stdout().lock();
        let bold = Style::new().bold();
        let red = AnsiColor::Red.on_default();
        for kind in Kind::ALL {
            writeln!(out, "{bold}{}{bold:#}", kind.folder())?;
            for entry in library.list(kind) {
                let yours = if entry.path.is_some() { "(yours) " } else { "" };
                let about = match describe(library, kind, &entry.name) {
                    Ok(description) => one_line(&description),
                    Err(failure) => format!("{red}broken:{red:#} {}", one_line(&failure.summary())),
                };
                writeln!(out, "{}", format!("  {:12} {yours}{about}", one_line(&entry.name)).trim_end())?;
            }
            writeln!(out)?;
        }
        match library.home() {
            Some(home) => writeln!(
                out,
                "Your folder: {}\nScripts go in its modes, bots and kicks folders.",
                one_line(&home.to_string_lossy())
            )?,
            None => writeln!(out, "You have no folder of your own: set PILLBOX_HOME.")?,
        }
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
