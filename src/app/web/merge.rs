//! Merges two tabs' versions of a file, when both have changed it at the same moment.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::store::merge_tab_conflict;
use crate::store::puzzles::merge_listings;

/// Merges the file at `path` in the player's folder with `theirs` in `folder`, and writes `merged` there if it can.
/// `base` in `folder` is the version that both tabs changed, and is empty if both made the file.
pub fn merge_files(home: &Path, path: &str, folder: &Path) -> Result<(), Box<dyn Error>> {
    let base = fs::read_to_string(folder.join("base"))?;
    let theirs = fs::read_to_string(folder.join("theirs"))?;
    let merged = if path.starts_with("saved/") {
        merge_tab_conflict(home, path, Some(base.as_bytes()).filter(|base| !base.is_empty()), theirs.as_bytes())?;
        fs::read_to_string(home.join(path))?
    } else {
        merge(path, &base, &fs::read_to_string(home.join(path))?, &theirs).ok_or("the versions do not fit together")?
    };
    Ok(fs::write(folder.join("merged"), merged)?)
}

pub(super) fn merge(path: &str, base: &str, ours: &str, theirs: &str) -> Option<String> {
    match Path::new(path).extension()?.to_str()? {
        "lua" => merge_listings(base, ours, theirs),
        "toml" => {
            let parse = |text: &str| text.parse::<DocumentMut>().ok();
            let mut merged = parse(theirs)?;
            merge_toml(merged.as_table_mut(), Some(parse(base)?.as_table()), parse(ours)?.as_table());
            Some(merged.to_string())
        }
        "json" => {
            let parse = |text| serde_json::from_str::<Value>(text).ok();
            let base = parse(base).unwrap_or_default();
            let ours = parse(ours)?;
            let mut merged = parse(theirs)?;
            if merged["version"] != ours["version"] {
                return None;
            }
            merge_json(&mut merged, &base, &ours, path == "assisted.json");
            Some(format!("{merged}\n"))
        }
        _ => None,
    }
}

/// Applies the changes from `base` to `ours` to `theirs`. Our value wins where both have changed the same key.
fn merge_toml(theirs: &mut dyn TableLike, base: Option<&dyn TableLike>, ours: &dyn TableLike) {
    for (key, _) in base.iter().flat_map(|base| base.iter()).filter(|(key, _)| !ours.contains_key(key)) {
        theirs.remove(key);
    }
    for (key, new) in ours.iter() {
        let old = base.and_then(|base| base.get(key));
        if let (Some(inner), Some(new)) = (theirs.get_mut(key).and_then(Item::as_table_like_mut), new.as_table_like()) {
            merge_toml(inner, old.and_then(Item::as_table_like), new);
        } else if old.map(Item::to_string) != Some(new.to_string()) {
            // Unlike `insert`, this keeps the comment above the key.
            *theirs.entry(key).or_insert(Item::None) = new.clone();
        }
    }
}

/// Works like [`merge_toml`]. With `append_lists`, a list gains our new items and is not replaced.
fn merge_json(theirs: &mut Value, base: &Value, ours: &Value, append_lists: bool) {
    match (theirs, ours) {
        _ if base == ours => {}
        (Value::Object(theirs), Value::Object(ours)) => {
            let empty = Map::new();
            let base = base.as_object().unwrap_or(&empty);
            theirs.retain(|key, _| ours.contains_key(key) || !base.contains_key(key));
            for (key, new) in ours.iter().filter(|&(key, new)| base.get(key) != Some(new)) {
                let old = base.get(key).unwrap_or(&Value::Null);
                merge_json(theirs.entry(key).or_insert(Value::Null), old, new, append_lists);
            }
        }
        (Value::Array(theirs), Value::Array(ours)) if append_lists => {
            let added = Vec::from_iter(ours.iter().filter(|item| !theirs.contains(item)).cloned());
            theirs.extend(added);
        }
        (theirs, _) => theirs.clone_from(ours),
    }
}
