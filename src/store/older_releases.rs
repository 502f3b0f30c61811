//! What the files of earlier releases need in order to open whole. None of this may ever be removed.
//! `tests/released/` holds a player's folder as each release wrote it.
//!
//! Three smaller parts are elsewhere. Fields that a format has gained have `#[serde(default)]`, such as `history` in
//! `saved/`, which 0.2.0 did not write. `replay::format` reads the older versions of a replay. `mods::identity` keeps
//! the names under which packs already have progress.

use std::fs;
use std::path::Path;

use super::records::{self, RecordTable};
use super::{Binding, GameCount, GameMetadata, KeyLayout, KeyLayouts, Steered, file_word};
use crate::replay::Summary;

/// Needed for unfinished games from 0.2.0 and earlier, which have version 1 or 2 and no `count`. Those releases added a
/// game to the statistics when it was left, which is also when they set `kept_as`. Their campaign also had a bot for each
/// speed of hands, where it now has one.
pub fn upgrade_game_metadata(version: u64, metadata: &mut GameMetadata) {
    if version < 3 && metadata.kept_as.is_none() {
        // The process was killed during the game, so none of it has been counted.
        metadata.count = Some(GameCount::default());
    }
    for bot in metadata.players.iter_mut().flatten() {
        if let Some(file) = bot.strip_prefix("campaign:")
            && ["slow", "steady", "quick", "flying"].iter().any(|hands| file.ends_with(&format!("bots/{hands}.lua")))
        {
            *bot = "campaign:./bots/rival.lua".into();
        }
    }
}

/// Needed for the records of any release after which a mode gained an option, and whenever the player's own mode gains
/// one. A table's folder is named by a hash of all the options, so the new option would otherwise start an empty table.
///
/// Returns the existing table whose records all lack only options that `game` leaves at their defaults.
pub fn record_table_with_fewer_options(home: &Path, game: &Summary) -> Option<RecordTable> {
    let prefix = format!("{}-", file_word(&game.mode));
    let entries = fs::read_dir(home.join(records::FOLDER)).ok()?.flatten();
    let of_mode = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
    let accepts_game = |table: &RecordTable| {
        let files = table.replays().files();
        let mut records = files.iter().filter_map(|path| Summary::read_unabridged(path).ok()).peekable();
        records.peek().is_some() && records.all(|record| differs_only_in_new_options(game, &record))
    };
    of_mode.map(|entry| RecordTable::at(entry.path())).filter(accepts_game).min_by(|a, b| a.folder.cmp(&b.folder))
}

fn differs_only_in_new_options(game: &Summary, record: &Summary) -> bool {
    let ([now], [then]) = (&game.seats[..], &record.seats[..]) else { return false };
    records::key_without_options(game) == records::key_without_options(record)
        && then.options.iter().all(|(name, value)| now.options.get(name) == Some(value))
        && now.options.keys().all(|name| then.options.contains_key(name) || now.at_default.contains(name))
}

/// Needed for `settings.toml` from 0.2.0 and earlier, which may name a capsule's keys and none for the cursor. The
/// manual promises the same for a file that is written by hand.
///
/// Each cursor control that is not among `named` gets the keys of the capsule's control for the same button. If that
/// would give one key two jobs, the control keeps its default.
pub fn copy_capsule_keys_to_cursor(layouts: &mut KeyLayouts, named: &[Binding]) {
    let mut copied = Vec::new();
    for binding @ (layout, control) in KeyLayout::all().flat_map(KeyLayout::bindings) {
        if control.steers() == Some(Steered::Cursor)
            && !named.contains(&binding)
            && let Some(capsule_control) = control.counterpart()
        {
            layouts[binding] = layouts[(layout, capsule_control)].clone();
            copied.push(binding);
        }
    }
    let defaults = KeyLayouts::default();
    for binding in copied {
        if layouts[binding].iter().any(|key| layouts.conflicting(binding, key).is_some()) {
            layouts[binding] = defaults[binding].clone();
        }
    }
}
