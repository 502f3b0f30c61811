//! Parses TOML as people type and save it, and writes it back with their mistakes, comments and encoding unchanged.
//!
//! A TOML parser refuses a whole file for one bad line. So when parsing fails, the line that it names is repaired and
//! the file is parsed again. A bad value is put in quotes, and a repeated key is made a comment. Each repair is wrapped
//! in [`MARK`], a character that no person types, so that writing can find the repairs and take them out again.

use std::collections::{HashMap, VecDeque};

use encoding_rs::{Encoding, UTF_8};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

/// A character from Unicode's private use area.
const MARK: char = '\u{e000}';
/// Each repair parses the file again. A file that needs more than this counts as damaged.
const MAX_REPAIRS: usize = 200;

pub struct TomlText {
    pub document: Document<String>,
    /// The lines that set a key again, and are ignored.
    pub repeats: Vec<usize>,
    /// The file as it was read.
    bytes: Vec<u8>,
    crlf: bool,
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Puts a value such as `True` or `loud` in quotes, so that only that setting can be wrong, and not the whole file.
fn quoted(line: &str) -> Option<String> {
    if line.contains(MARK) {
        return None;
    }
    let (key, rest) = line.split_once('=')?;
    let (value, comment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
    let end = value.trim_end().len();
    let start = end - value.trim().len();
    Some(format!("{key}={}'''{MARK}{}{MARK}'''{}{comment}", &value[..start], &value[start..end], &value[end..]))
}

/// A value as plain text, whatever its type.
pub fn plain_text(value: &Value) -> String {
    // A no-break space that was not saved as UTF-8 arrives as the replacement character.
    let blank = |character: char| character.is_whitespace() || character == char::REPLACEMENT_CHARACTER;
    match value {
        Value::String(text) if text.value().chars().all(blank) => text.value().trim().into(),
        Value::String(text) => text.value().trim_matches(blank).trim_matches(MARK).trim().into(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(on) => on.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(plain_text).collect::<Vec<_>>().join(", ")),
        Value::InlineTable(_) => "{...}".into(),
    }
}

/// Returns true if the value was not valid TOML, and had to be put in quotes.
pub fn was_repaired(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains(MARK))
}

impl TomlText {
    /// Fails with the line and the cause.
    pub fn parse(bytes: &[u8]) -> Result<TomlText, String> {
        let (text, ..) = UTF_8.decode(bytes);
        let crlf = text.contains("\r\n");
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
        let mut repeats = Vec::new();
        let last = lines.len();
        for _ in 0..MAX_REPAIRS {
            let text = lines.join("\n");
            let error = match Document::parse(text.clone()) {
                Ok(document) => return Ok(TomlText { document, repeats, bytes: bytes.into(), crlf }),
                Err(error) => error,
            };
            let number = line_at(&text, error.span().map_or(0, |span| span.start));
            let line = &mut lines[number - 1];
            *line = if error.message().starts_with("duplicate key") && !line.trim_start().starts_with('[') {
                repeats.push(number);
                format!("#{MARK}#{line}")
            } else if number == last
                && let Some(whole) = line.strip_suffix(char::REPLACEMENT_CHARACTER)
            {
                // The file ends in half a character, as when a shell adds a line end to UTF-16.
                whole.into()
            } else {
                quoted(line).ok_or_else(|| format!("line {number}: {}", error.message()))?
            };
        }
        Err("too many lines are not TOML".into())
    }

    /// `number` is from 1.
    pub fn line(&self, number: usize) -> &str {
        self.document.raw().lines().nth(number - 1).unwrap_or_default()
    }

    pub fn line_of(&self, table: &dyn TableLike, key: &str) -> usize {
        line_at(self.document.raw(), table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start))
    }

    /// Returns the file with these values at these paths, and everything else as it was.
    pub fn with(self, changes: &[(String, Value)]) -> Result<Vec<u8>, String> {
        let mut document: DocumentMut = self.document.into_mut();
        for (path, value) in changes {
            if !replace(document.as_item_mut(), path, value) {
                insert(document.as_item_mut(), path, value).ok_or_else(|| format!("it has no place for {path}"))?;
            }
        }
        let added = [format!("'''{MARK}"), format!("{MARK}'''"), format!("#{MARK}#")];
        let text = added.iter().fold(document.to_string(), |text, added| text.replace(added, ""));
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
        let bom = if Encoding::for_bom(&self.bytes).is_some() { "\u{feff}" } else { "" };
        Ok([bom.as_bytes(), &with_original_bytes(&text, &self.bytes)].concat())
    }
}

/// Gives each unchanged line and comment its old bytes, so that what could not be decoded is not lost.
fn with_original_bytes(text: &str, before: &[u8]) -> Vec<u8> {
    const EDGES: [char; 3] = ['#', '\r', '\n'];
    let mut old: HashMap<_, VecDeque<_>> = HashMap::new();
    for piece in before.split(|&byte| EDGES.contains(&byte.into())) {
        old.entry(String::from_utf8_lossy(piece)).or_default().push_back(piece);
    }
    let mut bytes = Vec::new();
    for piece in text.split_inclusive(EDGES) {
        let (body, edge) = piece.split_at(piece.trim_end_matches(EDGES).len());
        bytes.extend(old.get_mut(body).and_then(VecDeque::pop_front).unwrap_or(body.as_bytes()));
        bytes.extend(edge.as_bytes());
    }
    bytes
}

/// Changes the value at `path`, under every spelling of it in upper and lower case. Returns true if there was any.
fn replace(item: &mut Item, path: &str, value: &Value) -> bool {
    if let (Some(old), "") = (item.as_value_mut(), path) {
        let decor = old.decor().clone();
        *old = value.clone();
        *old.decor_mut() = decor;
        return true;
    }
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let entries = item.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut());
    let named = entries.filter(|(key, _)| key.get().eq_ignore_ascii_case(first));
    let mut found = false;
    for (_, item) in named {
        found |= replace(item, rest, value);
    }
    found
}

/// Adds a value, and any tables on its path. Returns `None` if something else is in the way.
fn insert(item: &mut Item, path: &str, value: &Value) -> Option<()> {
    let inline = item.is_inline_table();
    let table = item.as_table_like_mut()?;
    let Some((first, rest)) = path.split_once('.') else {
        if table.contains_key(path) {
            return None;
        }
        table.insert(path, value.clone().into());
        return Some(());
    };
    let spelling = table.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(first)).unwrap_or(first);
    let mut empty = Table::new();
    empty.set_implicit(true);
    let empty = if inline { empty.into_inline_table().into() } else { Item::Table(empty) };
    let spelling = spelling.to_owned();
    insert(table.entry(&spelling).or_insert(empty), rest, value)
}
