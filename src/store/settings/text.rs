//! TOML as people type and save it. What is forgiven here is written back as it was.

use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

/// A private character, which marks what was added to make a line parse.
const MARK: char = '\u{e000}';
/// A file with more lines to mend than this is something else.
const MOST_MENDS: usize = 200;

pub struct Text {
    pub document: Document<String>,
    /// The lines that set a key again, and are passed over.
    pub repeats: Vec<usize>,
    bom: bool,
    crlf: bool,
}

fn decode(bytes: &[u8]) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    match bytes {
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
        // Only comments have letters beyond ASCII, so Latin-1 is a safe guess.
        _ => String::from_utf8(bytes.into()).unwrap_or_else(|_| bytes.iter().copied().map(char::from).collect()),
    }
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
    match value {
        Value::String(text) => text.value().trim_matches(MARK).trim().into(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(on) => on.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(words).collect::<Vec<_>>().join(", ")),
        Value::InlineTable(_) => "{...}".into(),
    }
}

impl Text {
    /// Fails with the line and the cause.
    pub fn parse(bytes: &[u8]) -> Result<Text, String> {
        let text = decode(bytes);
        let (bom, crlf) = (text.starts_with('\u{feff}'), text.contains("\r\n"));
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
        let mut repeats = Vec::new();
        for _ in 0..MOST_MENDS {
            let text = lines.join("\n");
            let error = match Document::parse(text.clone()) {
                Ok(document) => return Ok(Text { document, repeats, bom, crlf }),
                Err(error) => error,
            };
            let number = line_at(&text, error.span().map_or(0, |span| span.start));
            let line = &mut lines[number - 1];
            *line = if error.message().starts_with("duplicate key") && !line.trim_start().starts_with('[') {
                repeats.push(number);
                format!("#{MARK}#{line}")
            } else {
                quoted(line).ok_or_else(|| format!("line {number}: {}", error.message()))?
            };
        }
        Err("too many lines are not TOML".into())
    }

    pub fn line_of(&self, table: &dyn TableLike, key: &str) -> usize {
        line_at(self.document.raw(), table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start))
    }

    /// The file with these values at these paths, and all else as it was.
    pub fn with(self, changes: &[(String, Value)]) -> Result<String, String> {
        let mut document: DocumentMut = self.document.into_mut();
        for (path, value) in changes {
            if !replace(document.as_item_mut(), path, value) {
                insert(document.as_item_mut(), path, value).ok_or_else(|| format!("it has no place for {path}"))?;
            }
        }
        let added = [format!("'''{MARK}"), format!("{MARK}'''"), format!("#{MARK}#")];
        let text = added.iter().fold(document.to_string(), |text, added| text.replace(added, ""));
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
        Ok(if self.bom { format!("\u{feff}{text}") } else { text })
    }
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
