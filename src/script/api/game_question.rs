//! `game:ask` and `game.question`.

use mlua::{Lua, Table, Value};

use super::args;
use super::class::Members;
use super::game::GameHandle;
use super::game_display::shown_text;
use crate::engine::{Choice, Illustration, ModeQuestion, Status, picture};
use crate::lua::{Sandbox, fail, suggest};
use crate::script::ModeInfo;
use crate::script::seat::Asked;

pub const QUESTION_FIELDS: &[&str] = &["title", "choices"];
pub const CHOICE_FIELDS: &[&str] = &["name", "text", "picture", "enabled"];
/// In instructions. It covers the largest picture.
const CHOICE_COST: u64 = 1000;

fn read_choice(mode: &ModeInfo, value: &Value) -> mlua::Result<Choice> {
    let name = |name: &Value| args::text(name, "its 'name'", ModeQuestion::MAX_NAME);
    if value.is_string() {
        return Ok(Choice { name: name(value)?, text: String::new(), picture: None, enabled: true });
    }
    let fields = args::table(value, "it").map_err(|_| args::wrong("it", "a name, or a table with a 'name'", value))?;
    // A choice may have fields of the mode's own, such as a price, so only a name that looks misspelt is an error.
    // A story's choice often has a `next`, which is no misspelt `text`.
    for (field, _) in args::named_fields(&fields, "each of its fields")? {
        if let Some(known) = suggest::nearest(&field, CHOICE_FIELDS.iter().copied())
            && field != "next"
            && !fields.contains_key(known)?
        {
            return Err(fail(suggest::unknown("field", &field, CHOICE_FIELDS.iter().copied())));
        }
    }
    let enabled = args::optional(&fields.raw_get("enabled")?, |enabled| args::boolean(enabled, "'enabled'"))?;
    Ok(Choice {
        name: name(&fields.raw_get("name")?)?,
        text: args::optional(&fields.raw_get("text")?, |text| shown_text(text, "its 'text'"))?.unwrap_or_default(),
        picture: args::optional(&fields.raw_get("picture")?, |picture| mode.presentation.illustration(picture))?,
        enabled: enabled.unwrap_or(true),
    })
}

fn read_question(lua: &Lua, mode: &ModeInfo, fields: &Table) -> mlua::Result<ModeQuestion> {
    args::only_fields(fields, "field of the question:", QUESTION_FIELDS)?;
    let title =
        args::optional(&fields.raw_get("title")?, |title| args::text(title, "'title'", ModeQuestion::MAX_TITLE));
    let mut number = 0;
    let choices = args::list(&fields.raw_get("choices")?, "'choices'", ModeQuestion::MAX_CHOICES, |choice| {
        number += 1;
        Sandbox::charge(lua, CHOICE_COST)?;
        read_choice(mode, choice).map_err(|error| args::explained(&format!("choice {number}"), error))
    })?;
    ModeQuestion::new(title?.unwrap_or_default(), choices)
        .ok_or_else(|| fail("a question needs a choice that is enabled, or it could never be answered"))
}

/// Returns what a player sees of a question, as a new table.
pub fn question_table(lua: &Lua, question: &ModeQuestion) -> mlua::Result<Table> {
    Sandbox::charge(lua, 100 * question.choices.len() as u64)?;
    let choices = lua.create_table()?;
    for Choice { name, text, picture, enabled } in &question.choices {
        let choice = lua.create_table_from([("name", name.as_str()), ("text", text.as_str())])?;
        choice.raw_set("picture", picture.as_ref().map(picture_text))?;
        choice.raw_set("enabled", *enabled)?;
        choices.raw_push(choice)?;
    }
    let table = lua.create_table_from([("title", question.title.as_str())])?;
    table.raw_set("choices", choices)?;
    Ok(table)
}

/// Returns a picture as a mode would write it.
pub fn picture_text(illustration: &Illustration) -> String {
    match illustration {
        Illustration::Sprite(name) => name.clone(),
        Illustration::Cells(size, cells) => {
            picture::write(*size, |x, y| cells.iter().find(|placed| placed.position() == (x, y)).map(|it| it.cell))
        }
    }
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.method("ask", 200, |lua, this, (question, call): (Value, Value)| {
        if this.edit()?.question().is_some() {
            return Err(fail("a question is already open: ask the next one from the function that takes its answer"));
        }
        let table = args::table(&question, "the question")?;
        let question = read_question(lua, &this.seat.mode, &table)?;
        let call = args::function(&call, "what to call with the answer")?;
        if this.edit()?.status() == Status::Playing {
            this.seat.with_values(|values| values.asked = Some(Asked { table, call }))?;
            this.edit()?.ask(question);
        }
        this.settle(lua)
    });
    members.field("question", |lua, this| {
        let Some(question) = this.seat.game.borrow().question().cloned() else { return Ok(None) };
        if this.writable() {
            this.seat.with_values(|values| values.asked.as_ref().map(|asked| asked.table.clone()))
        } else {
            question_table(lua, &question).map(Some)
        }
    });
}
