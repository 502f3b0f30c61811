//! A headless `pillbox host` or `join`, running beside the test.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use flate2::read::GzDecoder;

use crate::support::{Run, TestDir};

/// Only a hang takes this long.
pub const HANG: Duration = Duration::from_secs(240);
pub const DIRECT: &str = "--no-relay --bind 127.0.0.1:0";

pub struct Machine {
    pub dir: TestDir,
    pub child: Child,
    lines: Receiver<String>,
    /// The lines of stdout and stderr so far.
    output: Vec<String>,
}

impl Machine {
    /// `launch` may wrap the command in another.
    pub fn start_by(dir: TestDir, line: &str, launch: impl FnOnce(Command) -> Command) -> Machine {
        assert!(line.contains("--no-relay") || line.contains("--relay "), "the public relays must never be used");
        let line = format!("{line} --headless --json --record match.replay");
        let mut command = launch(dir.command(&Vec::from_iter(line.split_whitespace())));
        // A killed process cannot clear up after itself.
        command.env("TMPDIR", dir.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
        for proxy in ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy"] {
            if command.get_envs().all(|(name, _)| name != proxy) {
                command.env_remove(proxy);
            }
        }
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for stream in streams {
            let sender = sender.clone();
            std::thread::spawn(move || {
                BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
            });
        }
        Machine { dir, child, lines, output: Vec::new() }
    }

    pub fn start(line: &str) -> Machine {
        Machine::start_by(TestDir::new(), line, |command| command)
    }

    /// Waits for a line that begins with `opening`, and returns the rest of that line.
    #[track_caller]
    pub fn says(&mut self, opening: &str) -> String {
        loop {
            if let Some(rest) = self.output.iter().find_map(|line| line.strip_prefix(opening)) {
                return rest.into();
            }
            let Ok(line) = self.lines.recv_timeout(HANG) else { panic!("no {opening:?} in {:#?}", self.output) };
            self.output.push(line);
        }
    }

    pub fn code(&mut self) -> String {
        self.says(r#"{"code":""#).trim_end_matches(r#""}"#).into()
    }

    /// A guest of this host, with no relay.
    pub fn guest(&mut self, flags: &str) -> Machine {
        Machine::start(&format!("join {} --address {} --no-relay {flags}", self.code(), self.says("Listening at ")))
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// The recorded replay as text: its summary, and all that follows it.
    pub fn replay(&self) -> (serde_json::Value, Vec<u8>) {
        let file = std::fs::read(self.dir.path("match.replay")).unwrap();
        let mut body = BufReader::new(GzDecoder::new(file.splitn(2, |&byte| byte == b'\n').nth(1).unwrap()));
        let mut summary = String::new();
        let mut rest = Vec::new();
        body.read_line(&mut summary).and_then(|_| body.read_to_end(&mut rest)).unwrap();
        (serde_json::from_str(&summary).unwrap(), rest)
    }

    #[track_caller]
    pub fn finish(&mut self) -> Run {
        self.output.extend(std::iter::from_fn(|| self.lines.recv_timeout(HANG).ok()));
        assert_eq!(self.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected), "it hangs after {:#?}", self.output);
        let out = self.output.iter().find(|line| line.starts_with(r#"{"seed""#)).cloned().unwrap_or_default();
        Run { status: self.child.wait().unwrap().code().unwrap_or(-1), out, err: self.output.join("\n") }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Checks that all machines succeed with the same result, and returns it. Their replays must verify, and may differ only in
/// their own seats.
#[track_caller]
pub fn agree(machines: &mut [Machine]) -> serde_json::Value {
    let mut ends = Vec::new();
    for machine in machines.iter_mut() {
        let result = machine.finish().gives(0, &[]).out;
        let (mut summary, rest) = machine.replay();
        summary.as_object_mut().unwrap().shift_remove("own_seat");
        ends.push((result, (summary, rest)));
    }
    assert!(ends.iter().all(|end| *end == ends[0]), "{:#?}", Vec::from_iter(ends.iter().map(|(result, _)| result)));
    machines[machines.len() - 1].dir.run("replay match.replay --verify").gives(0, &[]);
    serde_json::from_str(&ends[0].0).unwrap()
}
