//! The conversation with the editor, apart from the requests that need a stopped script.

use std::io::{BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::breakpoints::Breakpoints;
use super::sources::Sources;
use super::wire::{Request, Writer, read_request};
use crate::debug::link::{LinkStatus, WindowNews};
use crate::lua::CompiledScript;
use crate::round::InputLog;
use crate::script::Setup;

/// The one thread that the editor is shown.
pub const THREAD: u32 = 1;
const ERROR_FILTER: &str = "error";

pub enum Message {
    Request(Request),
    InputEnded(Ending),
    Window(WindowNews),
    /// A line from the child process, with the name of its stream. `None` means that a stream has ended.
    ChildOutput(Option<(&'static str, String)>),
}

pub enum Ending {
    Disconnected,
    Unreadable(String),
}

/// What the window has sent.
#[derive(Default)]
pub struct WindowState {
    pub status: Arc<LinkStatus>,
    /// A game that the debugger has not begun to play.
    pub new_game: Option<Box<Setup>>,
    pub log: InputLog,
    received: u64,
    exit_status: Option<u8>,
}

pub struct Session {
    pub sender: Sender<Message>,
    messages: Receiver<Message>,
    writer: Writer,
    pub sources: Sources,
    pub breakpoints: Breakpoints,
    pub window: WindowState,
    /// 1 if the editor counts lines from 0.
    pub line_offset: u32,
    pub stops_on_errors: bool,
    pub is_configured: bool,
    pub wants_pause: bool,
    pub ending: Option<Ending>,
    /// How many of the child's streams have ended.
    pub ended_streams: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    lines_start_at1: Option<bool>,
}

#[derive(Deserialize)]
struct ErrorFilters {
    filters: Vec<String>,
}

impl Session {
    pub fn new(mut input: impl BufRead + Send + 'static, output: Box<dyn Write>) -> Session {
        let (sender, messages) = mpsc::channel();
        let requests = sender.clone();
        std::thread::spawn(move || {
            let ending = loop {
                match read_request(&mut input) {
                    Ok(Some(request)) => _ = requests.send(Message::Request(request)),
                    Ok(None) => break Ending::Disconnected,
                    Err(why) => break Ending::Unreadable(why),
                }
            };
            requests.send(Message::InputEnded(ending)).is_ok()
        });
        Session {
            sender,
            messages,
            writer: Writer::new(output),
            sources: Sources::default(),
            breakpoints: Breakpoints::default(),
            window: WindowState::default(),
            line_offset: 0,
            stops_on_errors: true,
            is_configured: false,
            wants_pause: false,
            ending: None,
            ended_streams: 0,
        }
    }

    pub fn respond(&mut self, request: &Request, result: Result<Json, String>) {
        self.writer.respond(request, result);
    }

    pub fn event(&mut self, event: &str, body: Json) {
        self.writer.event(event, body);
    }

    /// Shows a line in the editor's console. `category` is `stdout`, `stderr` or `console`.
    pub fn output(&mut self, category: &str, line: &str) {
        self.event("output", json!({ "category": category, "output": format!("{line}\n") }));
    }

    /// Waits for one message and handles it. Returns it if it is a request that the caller must answer.
    pub fn receive(&mut self) -> Option<Request> {
        let message = self.messages.recv().expect("the session has a sender of its own");
        self.handle(message)
    }

    pub fn receive_and_refuse(&mut self) {
        if let Some(request) = self.receive() {
            self.refuse(&request);
        }
    }

    /// Handles the messages that have arrived while the copy runs.
    pub fn poll(&mut self) {
        while let Ok(message) = self.messages.try_recv() {
            if let Some(request) = self.handle(message) {
                self.refuse(&request);
            }
        }
    }

    pub fn refuse(&mut self, request: &Request) {
        let why = format!("Pillbox does not take the request '{}' now", request.command);
        self.respond(request, Err(why));
    }

    /// Returns true if the copy that is being played is no longer wanted.
    pub fn is_interrupted(&self) -> bool {
        self.ending.is_some() || self.window.new_game.is_some() || self.window.exit_status.is_some()
    }

    /// Lets the window play on, and waits for one message.
    pub fn wait_for_window(&mut self) {
        self.window.status.handled.store(self.window.received, Ordering::Relaxed);
        self.receive_and_refuse();
    }

    pub fn wait_for_window_to_close(&mut self) -> i32 {
        while self.ending.is_none() && self.window.exit_status.is_none() {
            self.wait_for_window();
        }
        self.window.exit_status.map_or(0, i32::from)
    }

    pub fn add_script(&mut self, script: &CompiledScript) {
        if let Some(added) = self.sources.add(script) {
            let source = self.sources.to_json(added, &self.breakpoints.files());
            self.event("loadedSource", json!({ "reason": "new", "source": source }));
            self.breakpoints.place(&self.sources);
        }
    }

    fn handle(&mut self, message: Message) -> Option<Request> {
        match message {
            Message::Request(request) => return self.answer(request),
            Message::InputEnded(ending) => _ = self.ending.get_or_insert(ending),
            Message::Window(news) => self.take_news(news),
            Message::ChildOutput(Some((stream, line))) => self.output(stream, &line),
            Message::ChildOutput(None) => self.ended_streams += 1,
        }
        None
    }

    fn take_news(&mut self, news: WindowNews) {
        self.window.received += 1;
        match news {
            WindowNews::Game(setup, log) => (self.window.new_game, self.window.log) = (Some(setup), log),
            WindowNews::Inputs(log) => self.window.log = log,
            WindowNews::Closed(exit_status, message) => {
                self.window.exit_status = Some(exit_status);
                if let Some(message) = message {
                    self.output("stderr", &format!("error: {message}"));
                }
            }
        }
    }

    /// Answers a request that needs no stopped script, or else returns it.
    fn answer(&mut self, request: Request) -> Option<Request> {
        let mut event = None;
        let result = match request.command.as_str() {
            "initialize" => request.read().map(|Initialize { lines_start_at1 }| {
                self.line_offset = u32::from(lines_start_at1 == Some(false));
                event = Some("initialized");
                capabilities()
            }),
            "setBreakpoints" => self.breakpoints.set(&request, &self.sources, self.line_offset),
            "setExceptionBreakpoints" => request.read().map(|ErrorFilters { filters }| {
                self.stops_on_errors = filters.iter().any(|filter| filter == ERROR_FILTER);
                Json::Null
            }),
            "configurationDone" => {
                self.is_configured = true;
                Ok(Json::Null)
            }
            "threads" => Ok(json!({ "threads": [{ "id": THREAD, "name": "Scripts" }] })),
            "source" => self.sources.content(&request),
            "loadedSources" => Ok(json!({ "sources": self.sources.all_to_json(&self.breakpoints.files()) })),
            "pause" => {
                self.wants_pause = true;
                Ok(Json::Null)
            }
            "disconnect" => {
                self.ending = Some(Ending::Disconnected);
                Ok(Json::Null)
            }
            _ => return Some(request),
        };
        self.respond(&request, result);
        if let Some(event) = event {
            self.event(event, json!({}));
        }
        None
    }
}

fn capabilities() -> Json {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsStepBack": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsLoadedSourcesRequest": true,
        "exceptionBreakpointFilters": [{ "filter": ERROR_FILTER, "label": "Errors that no script catches", "default": true }],
    })
}
