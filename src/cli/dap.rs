//! `pillbox dap`.

use std::cell::Cell;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::{fs, thread};

use clap::Parser;
use serde_json::Value as Json;

use super::{CliCommand, CommandError, CommandLine, CommandResult, play, tell};
use crate::app::Launch;
use crate::debug::{self, GameLink, Launched, Target};
use crate::lua::THREAD_STACK_BYTES;
use crate::mods::Library;

const VSCODE_MANIFEST: &str = include_str!("../../assets/editors/vscode.json");

/// Debug scripts from an editor, by the Debug Adapter Protocol on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "\
Your editor starts this. Its launch request has `args`, a command line for play, test, sim or replay.

Example:
  pillbox dap --vscode pillbox-debug")]
pub struct DapCommand {
    /// Write an extension for VS Code into this folder, in place of debugging
    #[arg(long, value_name = "DIR")]
    vscode: Option<PathBuf>,
}

/// Asks the main thread to open the window. `None` opens the title screen.
type WindowRequest = (Option<play::PlayCommand>, GameLink);

impl DapCommand {
    pub fn run(self, library: Library) -> CommandResult {
        if let Some(folder) = &self.vscode {
            return write_vscode_extension(folder);
        }
        // Some systems allow a window only on the main thread, so the debugger gets another.
        let (windows, window_requests) = mpsc::channel::<WindowRequest>();
        let scripts = library.clone();
        let serve = move || {
            let served =
                debug::serve(BufReader::new(io::stdin()), io::stdout(), &scripts, |args| launch(args, &windows));
            #[cfg(feature = "desktop")]
            crate::app::signals::ask_to_close();
            served
        };
        let debugger = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(serve);
        let debugger = debugger.map_err(|error| CommandError::Failed(format!("cannot start the debugger: {error}")))?;
        if let Ok((command, link)) = window_requests.recv() {
            let opened = command.map_or(Ok(Launch::Title), play::PlayCommand::launch);
            let played =
                opened.and_then(|launch| play::open(library, Launch::Debugged(Box::new(launch), link.clone())));
            let (exit_status, message) = played.map_or_else(CommandError::status_and_message, |()| (0, None));
            link.close(exit_status, message);
        }
        debugger.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(CommandError::Failed)
    }
}

/// The extension is only a manifest. It names this very program, which need not be on the `PATH`.
fn write_vscode_extension(folder: &Path) -> CommandResult {
    let mut manifest: Json = serde_json::from_str(VSCODE_MANIFEST).expect("the manifest is JSON");
    let program =
        std::env::current_exe().map_err(|error| CommandError::Failed(format!("cannot find this program: {error}")))?;
    manifest["contributes"]["debuggers"][0]["program"] = program.to_string_lossy().into();
    let path = folder.join("package.json");
    let is_ours =
        |text: Vec<u8>| serde_json::from_slice::<Json>(&text).is_ok_and(|old| old["name"] == manifest["name"]);
    if fs::read(&path).is_ok_and(|text| !is_ours(text)) {
        return Err(CommandError::Usage(format!("'{}' belongs to something else: name a new folder", path.display())));
    }
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, format!("{manifest:#}\n")));
    written.map_err(|error| CommandError::cannot_write(&path, error))?;
    tell(&format!("In VS Code, run \"Developer: Install Extension from Location\" and choose '{}'.", folder.display()));
    Ok(())
}

fn launch(mut arguments: Vec<String>, windows: &Sender<WindowRequest>) -> Result<Launched, String> {
    let line = CommandLine::try_parse_from(["pillbox"].into_iter().chain(arguments.iter().map(String::as_str)));
    let window = |command| {
        let (windows, command) = (windows.clone(), Cell::new(command));
        Ok(Target::Window(Box::new(move |link| _ = windows.send((command.take(), link)))))
    };
    let target = match line.map_err(|error| error.to_string())?.command {
        None => window(None),
        Some(CliCommand::Play(command)) => window(Some(command)),
        Some(CliCommand::Test(command)) => command.debug_target(),
        Some(CliCommand::Sim(command)) => Ok(command.debug_target()),
        Some(CliCommand::Replay(command)) => {
            if command.opens_window() {
                arguments.insert(1, "--verify".into());
            }
            command.read().map(|replay| Target::Replay(Box::new(replay)))
        }
        Some(_) => return Err(format!("the debugger runs play, test, sim and replay, and not {}", arguments[0])),
    };
    let target = target.map_err(|error| error.status_and_message().1.unwrap_or_default())?;
    Ok(Launched { target, arguments })
}
