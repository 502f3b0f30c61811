//! TOML as people type and save it. What is forgiven here is written back as it was.

use std::collections::{HashMap, VecDeque};

use encoding_rs::{Encoding, UTF_8};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

/// A private character, which marks what was added to make a line parse.
const MARK: char = '\u{e000}';
/// A file with more lines to mend than this is something else.
const MOST_MENDS: usize = 200;

pub struct Text {
    pub document: Document<String>,
    /// The lines that set a key again, and are passed over.
    pub repeats: Vec<usize>,
    bytes: Vec<u8>,
    crlf: bool,
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Puts a value such as `True` or `loud` in quotes, so that it is judged alone and does not spoil the file.
fn quoted(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=').filter(|_| !line.contains(MARK))?;
    let (value, comment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
    let end = value.trim_end().len();
    let start = end - value.trim().len();
    Some(format!("{key}={}'''{MARK}{}{MARK}'''{}{comment}", &value[..start], &value[start..end], &value[end..]))
}

/// A value as plain text, whatever its type.
pub fn words(value: &Value) -> String {
    // A no-break space that was not saved as UTF-8 arrives as the replacement character.
    let blank = |character: char| character.is_whitespace() || character == char::REPLACEMENT_CHARACTER;
    match value {
        Value::String(text) if text.value().chars().all(blank) => text.value().trim().into(),
        Value::String(text) => text.value().trim_matches(blank).trim_matches(MARK).trim().into(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(on) => on.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(words).collect::<Vec<_>>().join(", ")),
        Value::InlineTable(_) => "{...}".into(),
    }
}

/// Whether the value was no TOML, and had to be put in quotes.
pub fn was_mended(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains(MARK))
}

impl Text {
    /// Fails with the line and the cause.
    pub fn parse(bytes: &[u8]) -> Result<Text, String> {
        let (text, ..) = UTF_8.decode(bytes);
        let crlf = text.contains("\r\n");
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
        let (mut repeats, last) = (Vec::new(), lines.len());
        for _ in 0..MOST_MENDS {
            let text = lines.join("\n");
            let error = match Document::parse(text.clone()) {
                Ok(document) => return Ok(Text { document, repeats, bytes: bytes.into(), crlf }),
                Err(error) => error,
            };
            let number = line_at(&text, error.span().map_or(0, |span| span.start));
            let line = &mut lines[number - 1];
            *line = if error.message().starts_with("duplicate key") && !line.trim_start().starts_with('[') {
                repeats.push(number);
                format!("#{MARK}#{line}")
            } else if let Some(whole) = line.strip_suffix(char::REPLACEMENT_CHARACTER).filter(|_| number == last) {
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

    /// The file with these values at these paths, and all else as it was.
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
        Ok([bom.as_bytes(), &spelt_as_before(&text, &self.bytes)].concat())
    }
}

/// Gives each unchanged line and comment its old bytes, so that what could not be decoded is not lost.
fn spelt_as_before(text: &str, before: &[u8]) -> Vec<u8> {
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

/// Changes the value wherever it stands, in any letter case. Says whether it stood anywhere.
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
    named.fold(false, |found, (_, item)| replace(item, rest, value) | found)
}

fn insert(item: &mut Item, path: &str, value: &Value) -> Option<()> {
    let inline = item.is_inline_table();
    let table = item.as_table_like_mut()?;
    let Some((first, rest)) = path.split_once('.') else {
        return (!table.contains_key(path)).then(|| drop(table.insert(path, value.clone().into())));
    };
    let spelt = table.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(first)).unwrap_or(first);
    let mut empty = Table::new();
    empty.set_implicit(true);
    let empty = if inline { empty.into_inline_table().into() } else { Item::Table(empty) };
    let spelt = spelt.to_owned();
    insert(table.entry(&spelt).or_insert(empty), rest, value)
}
