//! Writes a game's setup and inputs as the Lua text of a scenario.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use super::edit_check::foreign_name;
use super::literals::{self, key, table};
use super::moves::{Move, MoveWriter, SeatInputs};
use crate::engine::{Handling, Input};
use crate::round::{InputCursor, InputLog};
use crate::script::{Action, OptionValue, Player, Setup, lua_string};

pub struct ScenarioWriter<'a> {
    pub name: &'a str,
    /// Its paths must be relative to the scenario's file.
    pub setup: &'a Setup,
    /// Who plays each seat, including the bots that a stage brings. A bot's inputs are left out, since it decides again.
    pub players: &'a [Player],
    pub actions: &'a [Action],
    pub log: &'a InputLog,
    /// The lines that end the scenario's body.
    pub ending: &'a [String],
}

impl ScenarioWriter<'_> {
    /// Returns a whole `scenario(...)` call. Fails if a console made an edit that a scenario cannot repeat.
    pub fn text(&self) -> Result<String, String> {
        let mut lines = vec!["local game = pillbox.start {".to_owned()];
        lines.extend(
            start_fields(self.setup, self.players.len())
                .into_iter()
                .map(|(field, value)| format!("  {field} = {value},")),
        );
        lines.push("}".into());
        lines.extend(self.moves()?);
        lines.extend_from_slice(self.ending);
        Ok(literals::scenario(self.name, &lines))
    }

    fn moves(&self) -> Result<Vec<String>, String> {
        let mut lines = self.changes_after(0)?;
        let mut cursor = InputCursor::default();
        let writer = MoveWriter { game: "game", actions: self.actions };
        let mut unwritten = Vec::<SeatInputs>::new();
        let frames = self.log.frames();
        for frame in 1..=frames {
            let inputs = cursor.inputs(self.log);
            let own =
                |seat| if self.players.get(seat) == Some(&Player::Human) { inputs[seat] } else { Input::default() };
            unwritten.push(std::array::from_fn(own));
            let changes = self.changes_after(frame)?;
            if !changes.is_empty() || frame == frames {
                lines.extend(Move::holds(unwritten.drain(..)).iter().map(|held| writer.call(held)));
                lines.extend(changes);
            }
        }
        Ok(lines)
    }

    fn changes_after(&self, frame: u32) -> Result<Vec<String>, String> {
        let mut lines = Vec::new();
        for (_, saved) in self.log.saved_updates.iter().filter(|(after, _)| *after == frame) {
            lines.push(format!("game:update_saved({})", saved_table(saved.entries())));
        }
        for edit in self.log.edits.iter().filter(|edit| edit.frame == frame) {
            if edit.seat != 0 {
                return Err(format!("the console's edit on frame {frame} is for seat {}, not seat 1", edit.seat + 1));
            }
            if let Some(name) = foreign_name(&edit.code) {
                return Err(format!("the console's edit on frame {frame} uses '{name}', and only 'game' can be used"));
            }
            lines.extend(["do".into(), format!("  {}", edit.code), "end".into()]);
        }
        Ok(lines)
    }
}

/// Returns the fields of `pillbox.start` that give this setup, each with its value in Lua.
pub(super) fn start_fields(setup: &Setup, seats: usize) -> Vec<(&'static str, String)> {
    let mut fields = vec![("mode", lua_string(&setup.mode)), ("seed", setup.seed.to_string())];
    if !setup.with.is_empty() {
        fields.push(("with", table(setup.with.iter().map(|mode| lua_string(mode)))));
    }
    fields.extend(setup.kick.as_ref().map(|kick| ("kick", lua_string(kick))));
    fields.extend(setup.stage.map(|stage| ("stage", stage.to_string())));
    if !setup.players.is_empty() {
        let request = |player: &Player| lua_string(&player.request().unwrap_or("human".into()));
        fields.push(("players", table(setup.players.iter().map(request))));
    }
    // Of two settings for one option, the later wins.
    let mut options = BTreeMap::new();
    for setting in &setup.settings {
        let seat = setting.seat.map_or(String::new(), |seat| format!("{}.", seat + 1));
        options.insert(seat + &setting.key, &setting.value);
    }
    if !options.is_empty() {
        let entry = |(name, value): (String, &OptionValue)| match value {
            OptionValue::Text(text) => format!("{} = {}", key(&name), lua_string(text)),
            OptionValue::Number(number) => format!("{} = {number:?}", key(&name)),
            plain => format!("{} = {plain}", key(&name)),
        };
        fields.push(("options", table(options.into_iter().map(entry))));
    }
    match &setup.handling[..seats] {
        all if all.iter().all(|handling| *handling == Handling::default()) => {}
        [only] => fields.push(("handling", handling_table(only))),
        all => fields.push(("handling", table(all.iter().map(handling_table)))),
    }
    if !setup.saved.is_empty() {
        fields.push(("saved", saved_table(setup.saved.entries())));
    }
    if setup.today != Setup::NO_DATE {
        fields.push(("today", lua_string(&setup.today)));
    }
    for (field, is_set) in [("attended", setup.attended.contains(&true)), ("practice", setup.practice)] {
        if is_set {
            fields.push((field, "true".into()));
        }
    }
    fields
}

fn handling_table(handling: &Handling) -> String {
    let Handling { repeat_delay, repeat_rate, soft_drop } = *handling;
    let fields = super::start::HANDLING_FIELDS.into_iter().zip([repeat_delay, repeat_rate, soft_drop]);
    table(fields.filter_map(|(field, frames)| Some(format!("{field} = {}", frames?))))
}

/// The keys have the form that [`Saved`](crate::script::Saved) describes.
fn saved_table(entries: &Map<String, Json>) -> String {
    table(entries.iter().map(|(stored_key, value)| {
        let written_key = match stored_key.strip_prefix('[') {
            Some(text) if text.starts_with('[') => key(text),
            Some(_) => stored_key.clone(),
            None => key(stored_key),
        };
        let value = match value {
            Json::Object(inner) => saved_table(inner),
            Json::String(text) => lua_string(text),
            Json::Number(number) if let Some(whole) = number.as_i64() => literals::integer(whole),
            plain => plain.to_string(),
        };
        format!("{written_key} = {value}")
    }))
}
