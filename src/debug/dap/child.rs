//! Runs the real command as a child process, and shows its output in the editor.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use super::session::{Message, Session};

/// Returns the exit status. If `is_muted`, the scripts print nothing.
pub fn run(session: &mut Session, arguments: &[String], is_muted: bool) -> i32 {
    try_run(session, arguments, is_muted).unwrap_or_else(|error| {
        session.output("stderr", &format!("error: cannot run the command: {error}"));
        1
    })
}

fn try_run(session: &mut Session, arguments: &[String], is_muted: bool) -> io::Result<i32> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(is_muted.then_some("--mute-scripts")).args(arguments);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    forward(session, "stdout", Box::new(child.stdout.take().expect("stdout is piped")));
    forward(session, "stderr", Box::new(child.stderr.take().expect("stderr is piped")));
    while session.ended_streams < 2 && session.ending.is_none() {
        session.receive_and_refuse();
    }
    if session.ending.is_some() {
        child.kill()?;
    }
    Ok(child.wait()?.code().unwrap_or(1))
}

fn forward(session: &Session, name: &'static str, stream: Box<dyn Read + Send>) {
    let sender = session.sender.clone();
    std::thread::spawn(move || {
        for line in BufReader::new(stream).split(b'\n').map_while(Result::ok) {
            let _ = sender.send(Message::ChildOutput(Some((name, String::from_utf8_lossy(&line).into()))));
        }
        sender.send(Message::ChildOutput(None)).is_ok()
    });
}
