//! Parses a line of input, and checks whatever can be checked without a game.
//!
//! This is written by hand, and not derived with serde, so that an error can suggest the field that was meant. Each
//! function that reads a value also takes `what`, the value's description for an error.

use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::ActionKind;
use crate::engine::{Body, Buttons, Capsule, Cell, Click, Color, Dir, FRAME_LIMIT, Pair, Piece, Spin, Turning};
use crate::lua::suggest;
use crate::round::AgentAction;
use crate::script::{OptionValue, Setting};

const LINE_LIMIT: usize = 1 << 20;
/// Each command, with the other fields that it takes.
const COMMANDS: [(&str, &[&str]); 12] = [
    ("reset", &["seed", "options", "bottle", "capsules"]),
    ("state", &[]),
    ("place", &["placement"]),
    ("hold", &["buttons", "frames"]),
    ("click", &["x", "y", "spin"]),
    ("answer", &["choice"]),
    ("act", &["action"]),
    ("step", &["actions", "buttons", "all_seats"]),
    ("last", &[]),
    ("save", &[]),
    ("load", &["id"]),
    ("forget", &["id"]),
];
/// `frames` is here so that a placement can be sent back as it came.
const PLACEMENT_FIELDS: &[&str] = &["x", "y", "dir", "colors", "tags", "frames"];
const PIECE_FIELDS: &[&str] = &["x", "y", "shape", "turns", "facing", "tags", "frames"];

pub struct PipeRequest {
    pub command: Operation,
    /// The index of the game that it is for.
    pub game: usize,
    /// True if the reply should list the placements.
    pub placements: bool,
}

pub enum Operation {
    Reset(ResetRequest),
    State,
    Act(AgentAction),
    Batch(BatchRequest),
    /// As `State`, with the changes since the last action, and the numbers of the placements.
    Last,
    Save,
    Load(u32),
    Forget(u32),
}

/// A request for every game at once, which is answered with arrays.
pub struct BatchRequest {
    /// One for each game.
    pub entries: Vec<BatchEntry>,
    pub kind: ActionKind,
    /// Each of the program's seats gets an observation, and not only the one that acts next.
    pub all_seats: bool,
}

pub enum BatchEntry {
    /// The game is left alone, and gets no observation.
    Skip,
    Observe,
    Act(AgentAction),
    Reset(ResetRequest),
}

pub struct ResetRequest {
    pub seed: Option<u32>,
    pub options: Vec<Setting>,
    /// These two are null unless given. They are checked later, against the game's rules.
    pub bottle: Value,
    pub capsules: Value,
}

/// Returns the next line, or `None` at the end of the input. A line that is too long is cut to one byte over the limit,
/// and its rest is left unread.
pub fn read_start_of_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let length = input.take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut line)?;
    line.pop_if(|last| *last == b'\n');
    Ok((length > 0).then_some(line))
}

/// As [`read_start_of_line`], but skips the rest of a line that is too long.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let line = read_start_of_line(input)?;
    if line.as_ref().is_some_and(|line| line.len() > LINE_LIMIT) {
        input.skip_until(b'\n')?;
    }
    Ok(line)
}

impl PipeRequest {
    pub fn parse(line: &[u8]) -> Result<PipeRequest, String> {
        if line.len() > LINE_LIMIT {
            return Err(format!("the line is too long: the limit is {LINE_LIMIT} bytes"));
        }
        let text = str::from_utf8(line).map_err(|error| format!("the line is not UTF-8: {error}"))?;
        let value = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        let value: Value = value.map_err(|error| format!("the line is not JSON: {error}"))?;
        let fields = JsonFields::of(&value, "a request")?;
        let command = match fields.command()? {
            "reset" => Operation::Reset(reset_request(&fields)?),
            "place" => Operation::Act(fields.required("placement", placement)?),
            "hold" => Operation::Act(AgentAction::Hold {
                buttons: fields.optional("buttons", names)?.unwrap_or_default(),
                frames: fields
                    .optional("frames", |frames, what| whole_number(frames, what, 1..=FRAME_LIMIT))?
                    .unwrap_or(1),
            }),
            "click" => Operation::Act(AgentAction::Click(Click {
                x: fields.required("x", coordinate)?,
                y: fields.required("y", coordinate)?,
                spin: fields.optional("spin", spin)?.unwrap_or(Spin::CounterClockwise),
            })),
            "answer" => Operation::Act(AgentAction::Answer(fields.required("choice", any)?)),
            "act" => Operation::Act(AgentAction::Numbered(fields.required("action", action_number)?)),
            "step" => Operation::Batch(batch_request(&fields)?),
            "last" => Operation::Last,
            "save" => Operation::Save,
            "load" => Operation::Load(fields.required("id", any)?),
            "forget" => Operation::Forget(fields.required("id", any)?),
            _ => Operation::State,
        };
        let game = fields.optional("game", any)?.unwrap_or(0) as usize;
        Ok(PipeRequest { command, game, placements: fields.optional("placements", switch)?.unwrap_or(true) })
    }
}

fn reset_request(fields: &JsonFields) -> Result<ResetRequest, String> {
    Ok(ResetRequest {
        seed: fields.optional("seed", any)?,
        options: fields.optional("options", settings)?.unwrap_or_default(),
        bottle: fields.optional("bottle", picture)?.into(),
        capsules: fields.optional("capsules", |list, _| Ok(list.clone()))?.into(),
    })
}

fn batch_request(fields: &JsonFields) -> Result<BatchRequest, String> {
    let kind =
        if fields.optional("buttons", switch)? == Some(true) { ActionKind::Buttons } else { ActionKind::Numbered };
    let entry = |value: &Value| match value {
        Value::Null => Ok(BatchEntry::Skip),
        Value::Object(fields) => match JsonFields(fields).command()? {
            "reset" => reset_request(&JsonFields(fields)).map(BatchEntry::Reset),
            "state" => Ok(BatchEntry::Observe),
            other => Err(format!("a request in 'actions' must be reset or state, not {other}")),
        },
        _ if kind == ActionKind::Buttons => {
            Ok(BatchEntry::Act(AgentAction::Press(Buttons(any(value, "the buttons")?))))
        }
        _ => Ok(BatchEntry::Act(AgentAction::Numbered(action_number(value, "an action")?))),
    };
    let actions = fields.0.get("actions").unwrap_or(&Value::Null);
    let list = actions.as_array().ok_or_else(|| wrong("'actions'", "a list with an entry for each game", actions))?;
    let entries = list.iter().map(entry).collect::<Result<_, _>>()?;
    Ok(BatchRequest { entries, kind, all_seats: fields.optional("all_seats", switch)?.unwrap_or(false) })
}

fn any(value: &Value, what: &str) -> Result<u32, String> {
    whole_number(value, what, 0..=u32::MAX)
}

fn action_number(value: &Value, what: &str) -> Result<i64, String> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0);
    number.map(|number| number as i64).ok_or_else(|| wrong(what, "a whole number", value))
}

fn switch(value: &Value, what: &str) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| wrong(what, "true or false", value))
}

/// A JSON object. A field that is `null` counts as absent.
struct JsonFields<'a>(&'a Map<String, Value>);

impl<'a> JsonFields<'a> {
    fn of(value: &'a Value, what: &str) -> Result<JsonFields<'a>, String> {
        value.as_object().map(JsonFields).ok_or_else(|| wrong(what, "an object", value))
    }

    fn only(&self, kind: &str, known: &[&str]) -> Result<(), String> {
        let unknown = self.0.keys().find(|name| !known.contains(&name.as_str()));
        unknown.map_or(Ok(()), |name| Err(suggest::unknown(kind, name, known.iter().copied())))
    }

    /// Returns the request's command. Fails if the request has a field that this command does not take.
    fn command(&self) -> Result<&'static str, String> {
        let Some(name) = self.optional("command", text)? else {
            let typo = self.0.keys().find(|name| *name != "command" && suggest::nearest(name, ["command"]).is_some());
            let missing = format!("a request needs a 'command': one of {}", COMMANDS.map(|(name, _)| name).join(", "));
            return Err(typo.map_or(missing, |name| suggest::unknown("field", name, ["command"])));
        };
        let found = COMMANDS.into_iter().find(|(known, _)| *known == name);
        let (command, fields) =
            found.ok_or_else(|| suggest::unknown("command", &name, COMMANDS.map(|(name, _)| name)))?;
        self.only(&format!("{command} field"), &[&["command", "placements", "game"], fields].concat())?;
        Ok(command)
    }

    fn optional<T>(&self, name: &str, read: fn(&Value, &str) -> Result<T, String>) -> Result<Option<T>, String> {
        self.0.get(name).filter(|value| !value.is_null()).map(|value| read(value, &format!("'{name}'"))).transpose()
    }

    fn required<T>(&self, name: &str, read: fn(&Value, &str) -> Result<T, String>) -> Result<T, String> {
        self.optional(name, read)?.ok_or_else(|| format!("the field '{name}' is missing"))
    }
}

fn wrong(what: &str, wanted: &str, value: &Value) -> String {
    format!("{what} must be {wanted}, not {:.40}", value.to_string())
}

/// Some languages write every number with a point, so 3.0 is taken for 3.
fn whole_number(value: &Value, what: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let (least, most) = range.into_inner();
    let fits = |number: &f64| number.fract() == 0.0 && (least.into()..=most.into()).contains(number);
    let number = value.as_f64().filter(fits).map(|number| number as u32);
    number.ok_or_else(|| wrong(what, &format!("a whole number from {least} to {most}"), value))
}

/// Reads the number of a column or a row.
fn coordinate(value: &Value, what: &str) -> Result<u8, String> {
    let number = whole_number(value, what, 0..=u8::MAX.into()).map(|number| number as u8);
    number.map_err(|_| wrong(what, "the number of a column or row, from 1", value))
}

fn text(value: &Value, what: &str) -> Result<String, String> {
    value.as_str().map(String::from).ok_or_else(|| wrong(what, "text", value))
}

/// Reads a bottle, as one string or as the list of rows that a reply has.
fn picture(value: &Value, what: &str) -> Result<String, String> {
    let Some(rows) = value.as_array() else { return text(value, what) };
    Ok(rows.iter().map(|row| text(row, "a row of 'bottle'")).collect::<Result<Vec<_>, _>>()?.join("\n"))
}

fn names(value: &Value, what: &str) -> Result<Vec<String>, String> {
    let list = value.as_array().ok_or_else(|| wrong(what, "a list of names", value))?;
    list.iter().map(|name| text(name, "a button")).collect()
}

fn settings(value: &Value, what: &str) -> Result<Vec<Setting>, String> {
    let setting = |(key, value): (&String, &Value)| {
        let value = match (value, value.as_i64(), value.as_f64()) {
            (_, Some(whole_number), _) => OptionValue::Whole(whole_number),
            (_, _, Some(number)) => OptionValue::Number(number),
            (Value::Bool(on), ..) => OptionValue::Switch(*on),
            (Value::String(text), ..) => OptionValue::Text(text.clone()),
            _ => return Err(wrong(&format!("option '{key:.40}'"), "a number, a boolean or text", value)),
        };
        Setting::new(key, value)
    };
    JsonFields::of(value, what)?.0.iter().map(setting).collect()
}

fn placement(value: &Value, what: &str) -> Result<AgentAction, String> {
    let Ok(fields) = JsonFields::of(value, what) else {
        let index = whole_number(value, what, 0..=u32::MAX).map(|index| AgentAction::PlaceNth(index as usize));
        return index.map_err(|_| wrong(what, "one of the placements, or its index from 0", value));
    };
    let body = match fields.optional("shape", text)? {
        Some(shape) => Body::Piece(piece(&shape, &fields)?),
        None => Body::Pair(pair(&fields)?),
    };
    Ok(AgentAction::Place(Capsule {
        x: fields.required("x", coordinate)?.into(),
        y: fields.required("y", coordinate)?.into(),
        body,
    }))
}

fn pair(fields: &JsonFields) -> Result<Pair, String> {
    fields.only("placement field", PLACEMENT_FIELDS)?;
    let two_tags =
        |value: &Value, what: &str| tags(value, what)?.try_into().map_err(|_| wrong(what, "a list of two tags", value));
    Ok(Pair {
        dir: fields.required("dir", dir)?,
        colors: fields.required("colors", colors)?,
        tags: fields.optional("tags", two_tags)?.unwrap_or_default(),
    })
}

/// A placement is known by its cells, so `turns` and `facing` are not read.
fn piece(shape: &str, fields: &JsonFields) -> Result<Piece, String> {
    fields.only("placement field", PIECE_FIELDS)?;
    let tags = fields.optional("tags", tags)?.unwrap_or_default();
    Piece::from_picture(shape, Turning::Rotate, 0, &tags).map_err(|why| format!("bad shape: {why}"))
}

fn dir(value: &Value, what: &str) -> Result<Dir, String> {
    Dir::BOTH.into_iter().find(|dir| value == dir.name()).ok_or_else(|| wrong(what, r#""h" or "v""#, value))
}

fn spin(value: &Value, what: &str) -> Result<Spin, String> {
    Spin::BOTH.into_iter().find(|spin| value == spin.name()).ok_or_else(|| wrong(what, r#""cw" or "ccw""#, value))
}

fn colors(value: &Value, what: &str) -> Result<[Color; 2], String> {
    let colors = value.as_str().and_then(|letters| letters.chars().map(Color::from_letter).collect::<Option<Vec<_>>>());
    let pair = colors.and_then(|colors| colors.try_into().ok());
    pair.ok_or_else(|| wrong(what, &format!("two of the letters {}", Color::LETTERS), value))
}

fn tags(value: &Value, what: &str) -> Result<Vec<u8>, String> {
    let list = value.as_array().filter(|list| list.len() <= Piece::MAX_CELLS);
    let list = list.ok_or_else(|| wrong(what, "a list with a tag for each cell", value))?;
    list.iter().map(|tag| whole_number(tag, "a tag", 0..=Cell::MAX_TAG.into()).map(|tag| tag as u8)).collect()
}
