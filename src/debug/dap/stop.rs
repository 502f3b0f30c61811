//! Answers the editor's requests while the copy is stopped on a line.

use mlua::Value;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::goal::{StepKind, StopReason};
use super::session::{Session, THREAD};
use super::wire::Request;
use crate::debug::failure::function_name;
use crate::lua::{Detail, Level, Sandbox, Variable};

/// The values that can be opened during one stop. Each takes one of mlua's references, which are limited.
const MAX_CONTAINERS: usize = 100_000;

pub enum Resume {
    Continue,
    Step(StepKind),
    /// `None` goes back to the last breakpoint.
    Back(Option<StepKind>),
}

/// Something that the editor can open. Its `variablesReference` is its index plus one.
enum Container {
    Variables(Vec<Variable>),
    Value(Value),
}

pub struct Stop<'a> {
    sandbox: Sandbox,
    /// A level's `frameId` is its index plus one.
    levels: Vec<Level<'a>>,
    reason: StopReason,
    hook: Option<String>,
    frame: Option<u32>,
    containers: Vec<Container>,
    pub may_have_changed_copy: bool,
}

/// The arguments of all the requests here.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    frame_id: Option<usize>,
    #[serde(default)]
    variables_reference: usize,
    #[serde(default)]
    expression: String,
    context: Option<String>,
    #[serde(default)]
    start_frame: usize,
    #[serde(default)]
    levels: usize,
}

impl<'a> Stop<'a> {
    pub fn new(
        sandbox: Sandbox,
        levels: Vec<Level<'a>>,
        reason: StopReason,
        hook: Option<&str>,
        frame: Option<u32>,
    ) -> Stop<'a> {
        let hook = hook.map(String::from);
        Stop { sandbox, levels, reason, hook, frame, containers: Vec::new(), may_have_changed_copy: false }
    }

    /// Tells the editor of the stop, and returns once it asks to go on or the copy is no longer wanted.
    pub fn serve(&mut self, session: &mut Session) -> Resume {
        session.event("stopped", self.stopped_event());
        session.window.status.set_stopped_at(self.frame);
        let resume = loop {
            if session.is_interrupted() {
                session.event("continued", json!({ "threadId": THREAD, "allThreadsContinued": true }));
                break Resume::Continue;
            }
            let Some(request) = session.receive() else { continue };
            let resume = match request.command.as_str() {
                "continue" => Resume::Continue,
                "next" => Resume::Step(StepKind::Over),
                "stepIn" => Resume::Step(StepKind::In),
                "stepOut" => Resume::Step(StepKind::Out),
                "stepBack" => Resume::Back(Some(StepKind::Over)),
                "reverseContinue" => Resume::Back(None),
                _ => {
                    self.answer(&request, session);
                    continue;
                }
            };
            session.respond(&request, Ok(json!({ "allThreadsContinued": true })));
            break resume;
        };
        session.wants_pause = false;
        session.window.status.set_stopped_at(None);
        // The time spent here must not count against the script's limit.
        self.sandbox.begin_frame();
        resume
    }

    fn stopped_event(&self) -> Json {
        let mut event = match &self.reason {
            StopReason::Entry => json!({ "reason": "entry" }),
            StopReason::Step => json!({ "reason": "step" }),
            StopReason::Pause => json!({ "reason": "pause" }),
            StopReason::Breakpoint(id) => json!({ "reason": "breakpoint", "hitBreakpointIds": [id] }),
            StopReason::Error(error) => json!({ "reason": "exception", "text": error }),
        };
        event["threadId"] = THREAD.into();
        event["allThreadsStopped"] = true.into();
        if let Some(frame) = self.frame {
            event["description"] = format!("Stopped in frame {frame}").into();
        }
        event
    }

    fn answer(&mut self, request: &Request, session: &mut Session) {
        let arguments = request.read::<Arguments>();
        let result = match (request.command.as_str(), &self.reason) {
            ("stackTrace", _) => arguments.map(|arguments| self.stack_trace(&arguments, session)),
            ("scopes", _) => arguments.and_then(|arguments| self.scopes(arguments.frame_id)),
            ("variables", _) => arguments.and_then(|arguments| self.variables(arguments.variables_reference)),
            ("evaluate", _) => arguments.and_then(|arguments| self.evaluate(&arguments, session)),
            ("exceptionInfo", StopReason::Error(error)) => {
                Ok(json!({ "exceptionId": "error", "description": error, "breakMode": "unhandled" }))
            }
            _ => return session.refuse(request),
        };
        session.respond(request, result);
    }

    fn stack_trace(&self, arguments: &Arguments, session: &Session) -> Json {
        let files = session.breakpoints.files();
        let to_json = |(index, level): (usize, &Level)| {
            let hook = self.hook.as_deref().filter(|_| index + 1 == self.levels.len());
            json!({
                "id": index + 1,
                "name": function_name(level, hook),
                "source": session.sources.index_of(level.line.script).map(|it| session.sources.to_json(it, &files)),
                "line": level.line.number - session.line_offset,
                "column": 1,
            })
        };
        let count = if arguments.levels == 0 { usize::MAX } else { arguments.levels };
        let frames: Vec<_> =
            self.levels.iter().enumerate().skip(arguments.start_frame).take(count).map(to_json).collect();
        json!({ "stackFrames": frames, "totalFrames": self.levels.len() })
    }

    fn level(&self, frame_id: Option<usize>) -> Result<&Level<'a>, String> {
        let id = frame_id.unwrap_or(1);
        self.levels.get(id.wrapping_sub(1)).ok_or_else(|| format!("there is no stack frame {id}"))
    }

    /// Returns the container's reference, or 0 if there is no room for it.
    fn add(&mut self, container: Container) -> usize {
        if self.containers.len() == MAX_CONTAINERS {
            return 0;
        }
        self.containers.push(container);
        self.containers.len()
    }

    fn scopes(&mut self, frame_id: Option<usize>) -> Result<Json, String> {
        let level = self.level(frame_id)?;
        let scopes = [("Locals", level.locals()), ("Upvalues", level.upvalues())].map(|(name, variables)| {
            json!({ "name": name, "variablesReference": self.add(Container::Variables(variables)), "expensive": false })
        });
        Ok(json!({ "scopes": scopes }))
    }

    fn reference_to(&mut self, value: &Value) -> usize {
        if value.is_table() || value.is_userdata() { self.add(Container::Value(value.clone())) } else { 0 }
    }

    fn variables(&mut self, reference: usize) -> Result<Json, String> {
        let mut rows = Vec::new();
        let children = match self.containers.get(reference.wrapping_sub(1)) {
            None => return Err(format!("there is no variable {reference}")),
            Some(Container::Variables(variables)) => {
                variables.iter().map(|it| (it.name.clone(), it.value.clone())).collect()
            }
            Some(Container::Value(table)) if table.is_table() => self.sandbox.entries(table),
            Some(Container::Value(object)) => {
                // An editor shows a value on one line, so each row of a bottle's picture is a child.
                let picture = self.sandbox.describe_object(object, Detail::Full);
                let row = |(y, line)| json!({ "name": format!("row {y:2}"), "value": line, "variablesReference": 0 });
                rows.extend((1..).zip(picture.lines()).map(row).filter(|_| picture.contains('\n')));
                self.sandbox.fields(object)
            }
        };
        for (name, value) in children {
            let summary = self.sandbox.describe(&value, Detail::Summary);
            rows.push(json!({ "name": name, "value": summary, "variablesReference": self.reference_to(&value) }));
        }
        Ok(json!({ "variables": rows }))
    }

    fn evaluate(&mut self, arguments: &Arguments, session: &mut Session) -> Result<Json, String> {
        let code = &arguments.expression;
        let evaluation = self.level(arguments.frame_id)?.evaluate(code);
        // Only an assignment or a call can change anything. Most watches have neither, and need no new copy.
        self.may_have_changed_copy |= code.contains(['=', '(', '{', '"', '\'']) || code.contains("[[");
        for line in &evaluation.printed {
            session.output("stdout", line);
        }
        let values = evaluation.result?;
        let detail = if arguments.context.as_deref() == Some("watch") { Detail::Summary } else { Detail::Full };
        let texts: Vec<_> = values.iter().map(|value| self.sandbox.describe_object(value, detail)).collect();
        let reference = if let [value] = &values[..] { self.reference_to(value) } else { 0 };
        Ok(json!({ "result": texts.join(", "), "variablesReference": reference }))
    }
}

/// Returns a log point's message, with the value of each expression in braces.
pub fn log_message(template: &str, level: &Level, sandbox: &Sandbox) -> String {
    let show = |value: &Value| match value {
        Value::String(text) => crate::lua::printable(&text.to_string_lossy()),
        _ => sandbox.describe_object(value, Detail::Full),
    };
    let mut message = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{')
        && let Some((code, after)) = after.split_once('}')
    {
        message += before;
        message += &match level.evaluate(code).result {
            Ok(values) => values.iter().map(show).collect::<Vec<_>>().join(", "),
            Err(error) => format!("<{error}>"),
        };
        rest = after;
    }
    message + rest
}
