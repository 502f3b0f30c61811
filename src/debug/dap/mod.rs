//! A server of the Debug Adapter Protocol.
//!
//! The debugger never stops the real command. It traces a *copy* of the command's games, on its own thread. A window
//! sends it each frame's inputs. Any other command is run as a child process once the copy has ended, to give its
//! report, its files and its exit status. So no breakpoint or evaluation can change a result.
//!
//! To go back, the copy is aborted and played again from its start, up to an earlier `Position`. That is quick, because
//! lines are traced only near that position.
//!
//! | File | Job |
//! |---|---|
//! | `wire` | Reads and writes messages. |
//! | `session` | Answers the requests that need no stopped script, and collects the window's inputs. |
//! | `sources`, `breakpoints` | The scripts that have run, and where to stop in them. |
//! | `goal`, `tracer` | Follow the copy line by line, and decide where it stops. |
//! | `stop` | Answers requests about a stopped script. |
//! | `target`, `child` | Play the copy, and run the real command. |

mod breakpoints;
mod child;
mod goal;
mod session;
mod sources;
mod stop;
mod target;
mod tracer;
mod wire;

use std::io::{BufRead, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::GameLink;
use crate::mods::Library;
use session::{Ending, Message, Session};
pub use target::Target;
use tracer::Tracer;
use wire::Request;

/// What a `launch` request's command line means.
pub struct Launched {
    pub target: Target,
    /// The command line that gives the real result. A window needs none.
    pub arguments: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LaunchArguments {
    args: Vec<String>,
    cwd: Option<String>,
    #[serde(default)]
    stop_on_entry: bool,
    #[serde(default)]
    no_debug: bool,
}

/// Serves one session. `launch` reads a command line. The error says why the editor's messages could not be read.
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + 'static,
    library: &Library,
    launch: impl Fn(Vec<String>) -> Result<Launched, String>,
) -> Result<(), String> {
    let mut session = Session::new(input, Box::new(output));
    let mut launched = None;
    while session.ending.is_none() && !(session.is_configured && launched.is_some()) {
        let Some(request) = session.receive() else { continue };
        if request.command == "launch" && launched.is_none() {
            let result = read_launch(&request, &launch);
            session.respond(&request, result.as_ref().map(|_| Json::Null).map_err(Clone::clone));
            launched = result.ok();
        } else {
            session.refuse(&request);
        }
    }
    if let (Some((launched, arguments)), None) = (launched, &session.ending) {
        session = run(session, launched, &arguments, library);
    }
    // The editor may still ask for a source, and ends the session itself.
    loop {
        match &session.ending {
            Some(Ending::Disconnected) => return Ok(()),
            Some(Ending::Unreadable(why)) => return Err(why.clone()),
            None => session.receive_and_refuse(),
        }
    }
}

fn read_launch(
    request: &Request,
    launch: impl Fn(Vec<String>) -> Result<Launched, String>,
) -> Result<(Launched, LaunchArguments), String> {
    let example = r#"'args' is a Pillbox command line, such as ["play", "mine.lua"]"#;
    let arguments: LaunchArguments = request.read().map_err(|why| format!("{why}; {example}"))?;
    if let Some(folder) = &arguments.cwd {
        std::env::set_current_dir(folder).map_err(|error| format!("cannot use 'cwd', '{folder}': {error}"))?;
    }
    Ok((launch(arguments.args.clone())?, arguments))
}

fn run(mut session: Session, launched: Launched, options: &LaunchArguments, library: &Library) -> Session {
    let Launched { target, arguments } = launched;
    if let Target::Window(open) = &target {
        let sender = session.sender.clone();
        open(GameLink::new(Arc::clone(&session.window.status), move |news| _ = sender.send(Message::Window(news))));
    }
    // Helix selects a thread only if it has been told of it.
    session.event("thread", json!({ "reason": "started", "threadId": session::THREAD }));
    if !options.no_debug {
        let tracer = Tracer::new(session, options.stop_on_entry);
        target.debug(&tracer, library);
        session = tracer.into_session();
    }
    let exit_status = match target {
        _ if session.ending.is_some() => return session,
        Target::Window(_) => session.wait_for_window_to_close(),
        _ => child::run(&mut session, &arguments, !options.no_debug),
    };
    session.event("exited", json!({ "exitCode": exit_status }));
    session.event("terminated", json!({}));
    session
}
