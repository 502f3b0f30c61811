//! The protocol's messages: a `Content-Length` header, an empty line, and that many bytes of JSON.

use std::io::{BufRead, Read, Write};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

const MAX_MESSAGE_BYTES: usize = 16 << 20;
const MAX_HEADER_BYTES: u64 = 1024;

#[derive(Debug, Deserialize)]
pub struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    arguments: Json,
}

impl Request {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        let arguments = if self.arguments.is_null() { &json!({}) } else { &self.arguments };
        T::deserialize(arguments).map_err(|error| format!("bad arguments of '{}': {error}", self.command))
    }
}

/// Returns `None` at the end of the input.
pub fn read_request(input: &mut impl BufRead) -> Result<Option<Request>, String> {
    let unreadable = |why: &dyn std::fmt::Display| format!("cannot read the editor's message: {why}");
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.take(MAX_HEADER_BYTES).read_line(&mut header).map_err(|error| unreadable(&error))? == 0 {
            return Ok(None);
        }
        match header.trim_end().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) if header.ends_with('\n') => {}
            None if header.trim_end().is_empty() => break,
            _ => return Err(unreadable(&"it does not begin with a Content-Length header")),
        }
    }
    let length = length.filter(|&length| length <= MAX_MESSAGE_BYTES);
    let limit = || unreadable(&format_args!("it needs a Content-Length of at most {MAX_MESSAGE_BYTES}"));
    let mut body = vec![0; length.ok_or_else(limit)?];
    input.read_exact(&mut body).map_err(|error| unreadable(&error))?;
    serde_json::from_slice(&body).map(Some).map_err(|error| unreadable(&error))
}

pub struct Writer {
    output: Box<dyn Write>,
    sent: u64,
}

impl Writer {
    pub fn new(output: Box<dyn Write>) -> Writer {
        Writer { output, sent: 0 }
    }

    fn send(&mut self, mut message: Json) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let body = message.to_string();
        // If the editor has gone, its input ends too, and that ends the session.
        let _ = write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| self.output.flush());
    }

    pub fn respond(&mut self, request: &Request, result: Result<Json, String>) {
        let mut response = json!({ "type": "response", "request_seq": request.seq, "command": request.command, "success": result.is_ok() });
        match result {
            Ok(Json::Null) => {}
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response);
    }

    pub fn event(&mut self, event: &str, body: Json) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }
}
