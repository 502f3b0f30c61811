//! A child process that is sent lines and answers with lines, and that never outlives Pillbox.
//!
//! Each child has a *watchdog*: a second copy of Pillbox, which only waits for its own stdin to end. That happens when the
//! [`Process`] is dropped, and also when Pillbox is killed. The watchdog then kills the child and all that it has started.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::round::protocol::read_start_of_line;

/// How long a child that has closed its output is given to exit, so that the error can have its status.
const EXIT_WAIT: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    watchdog: Child,
    /// Threads do the writing and the reading, since either can block. Dropping this ends the child's input.
    lines_to_send: Option<Sender<Vec<u8>>>,
    answers: Receiver<Vec<u8>>,
    /// How long the child may go on once it is dropped.
    pub grace: Duration,
}

/// On Unix, the watchdog leads a process group, which the child joins. `0` makes a new group.
#[cfg_attr(not(unix), allow(unused_variables))]
fn in_group(command: &mut Command, leader: u32) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, leader as i32);
    command
}

impl Process {
    /// `words` has at least the program's name.
    pub fn start(words: &[String]) -> Result<Process, String> {
        let own_program = std::env::current_exe().map_err(|error| error.to_string())?;
        let mut watchdog = Command::new(own_program);
        watchdog.arg("watch-program").stdin(Stdio::piped()).stdout(Stdio::null());
        let mut watchdog = in_group(&mut watchdog, 0).spawn().map_err(|error| error.to_string())?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = in_group(&mut command, watchdog.id()).spawn().map_err(|error| {
            // Waiting closes the watchdog's stdin first.
            let _ = watchdog.wait();
            match error.kind() {
                io::ErrorKind::NotFound if std::path::Path::new(&words[0]).is_file() => {
                    format!("'{}' cannot be run as it is: put ./ or its interpreter before it", words[0])
                }
                io::ErrorKind::NotFound => format!("there is no program '{}'", words[0]),
                _ => format!("'{}': {error}", words[0]),
            }
        })?;
        if let Some(stdin) = &mut watchdog.stdin {
            let _ = write!(stdin, "{}", child.id());
        }
        let mut stdin = child.stdin.take().expect("it is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let (lines_to_send, to_write) = mpsc::channel::<Vec<u8>>();
        // With no room in the queue, a child that prints without end fills its pipe and not our memory.
        let (was_read, answers) = mpsc::sync_channel(0);
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(&line)));
        thread::spawn(move || {
            while read_start_of_line(&mut stdout).ok().flatten().is_some_and(|line| was_read.send(line).is_ok()) {}
        });
        Ok(Process { child, watchdog, lines_to_send: Some(lines_to_send), answers, grace: Duration::ZERO })
    }

    /// If the child has gone, [`Process::receive`] says so.
    pub fn send(&self, mut line: Vec<u8>) {
        line.push(b'\n');
        if let Some(lines_to_send) = &self.lines_to_send {
            let _ = lines_to_send.send(line);
        }
    }

    /// Returns `None` if no line came within `patience`. The error says how the child ended.
    pub fn receive(&mut self, patience: Duration) -> Result<Option<Vec<u8>>, String> {
        match self.answers.recv_timeout(patience) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_for_exit(EXIT_WAIT) {
                Some(status) => format!("ended ({status})"),
                None => "closed its output".into(),
            }),
        }
    }

    fn wait_for_exit(&mut self, patience: Duration) -> Option<std::process::ExitStatus> {
        let began = Instant::now();
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || began.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.lines_to_send = None;
        self.wait_for_exit(self.grace);
        let _ = self.watchdog.wait();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The watchdog's whole work. Its input is the child's process id.
pub fn watch_program() {
    let Ok(child) = io::read_to_string(io::stdin()).unwrap_or_default().parse::<u32>() else { return };
    // Started from a shell's script, this would be in the script's group, and must not kill that.
    #[cfg(all(unix, not(target_family = "wasm")))]
    if rustix::process::getpgrp() == rustix::process::getpid() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
    }
    if cfg!(windows) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &child.to_string()]).stderr(Stdio::null()).status();
    }
}
