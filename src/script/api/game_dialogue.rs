//! The members of `game` that show characters and what they say. The layout places them, and they change nothing else.

use mlua::{Table, Value};

use super::class::Members;
use super::game::GameHandle;
use super::{args, buttons};
use crate::engine::{CutScene, Dialogue, Display, Face, Portrait, SceneButton, StarGoal};
use crate::lua::{Sandbox, fail};
use crate::mods::assets::Medium;
use crate::script::ModeInfo;

pub const DIALOGUE_FIELDS: &[&str] = &["name", "text", "letters", "picture", "frame", "scene"];
pub const SCENE_FIELDS: &[&str] = &["title", "actors", "speaker", "stars", "next", "skip"];
pub const ACTOR_FIELDS: &[&str] = &["picture", "frame"];
pub const STAR_FIELDS: &[&str] = &["text", "earned"];
/// In instructions. It covers the largest scene.
const SCENE_COST: u64 = 2500;

fn read_face(mode: &ModeInfo, sprite: &Value, frame: &Value) -> mlua::Result<Face> {
    let frame = args::optional(frame, |frame| args::whole(frame, "the frame", 1..=i32::MAX))?;
    Ok(Face { sprite: mode.presentation.name(Medium::Sprite, sprite)?, frame: frame.map(|frame| frame as u32 - 1) })
}

/// Reads a table that may have only these fields.
fn read_fields(value: &Value, what: &str, known: &[&str]) -> mlua::Result<Table> {
    let fields = args::table(value, what)?;
    args::only_fields(&fields, &format!("field of {what}:"), known)?;
    Ok(fields)
}

fn read_actor(mode: &ModeInfo, value: &Value) -> mlua::Result<Face> {
    let fields = read_fields(value, "an actor", ACTOR_FIELDS)?;
    read_face(mode, &fields.raw_get("picture")?, &fields.raw_get("frame")?)
}

fn read_star(value: &Value) -> mlua::Result<StarGoal> {
    let fields = read_fields(value, "a star", STAR_FIELDS)?;
    let earned = args::optional(&fields.raw_get("earned")?, |earned| args::boolean(earned, "'earned'"))?;
    let text = args::text(&fields.raw_get("text")?, "the text of a star", StarGoal::MAX_TEXT)?;
    Ok(StarGoal { text, earned: earned.unwrap_or(false) })
}

fn read_button(mode: &ModeInfo, value: &Value) -> mlua::Result<SceneButton> {
    let name = args::short_text(value, "the button")?;
    let button = buttons::named(&name, mode).map_err(fail)?;
    Ok(SceneButton { name, button })
}

fn read_scene(mode: &ModeInfo, value: &Value) -> mlua::Result<CutScene> {
    let fields = read_fields(value, "the scene", SCENE_FIELDS)?;
    let actors = args::optional(&fields.raw_get("actors")?, |actors| {
        args::list(actors, "'actors'", CutScene::MAX_ACTORS, |actor| read_actor(mode, actor))
    })?;
    let actors = actors.unwrap_or_default();
    let speaker = args::optional(&fields.raw_get("speaker")?, |speaker| {
        if actors.is_empty() {
            return Err(fail("'speaker' is the number of an actor, but the scene has no 'actors'"));
        }
        args::whole(speaker, "'speaker'", 1..=actors.len() as i32)
    })?;
    let stars = args::optional(&fields.raw_get("stars")?, |stars| {
        args::list(stars, "'stars'", CutScene::MAX_STARS, read_star)
    })?;
    Ok(CutScene {
        title: args::optional(&fields.raw_get("title")?, |title| args::text(title, "'title'", Dialogue::MAX_NAME))?,
        actors,
        speaker: speaker.map(|number| number as usize - 1),
        stars: stars.unwrap_or_default(),
        next: args::optional(&fields.raw_get("next")?, |name| read_button(mode, name))?,
        skip: args::optional(&fields.raw_get("skip")?, |name| read_button(mode, name))?,
    })
}

fn read_dialogue(lua: &mlua::Lua, mode: &ModeInfo, value: &Value) -> mlua::Result<Dialogue> {
    let fields = read_fields(value, "the dialogue", DIALOGUE_FIELDS)?;
    let letters =
        args::optional(&fields.raw_get("letters")?, |letters| args::whole(letters, "'letters'", 0..=i32::MAX))?;
    let frame = fields.raw_get("frame")?;
    Ok(Dialogue {
        name: args::optional(&fields.raw_get("name")?, |name| args::text(name, "'name'", Dialogue::MAX_NAME))?,
        text: args::text(&fields.raw_get("text")?, "'text'", Display::MAX_TEXT)?,
        letters: letters.map(|letters| letters as usize),
        face: args::optional(&fields.raw_get("picture")?, |picture| read_face(mode, picture, &frame))?,
        scene: args::optional(&fields.raw_get("scene")?, |scene| {
            Sandbox::charge(lua, SCENE_COST)?;
            read_scene(mode, scene)
        })?,
    })
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.method("portrait", 40, |_, this, (sprite, frame, text): (Value, Value, Value)| {
        let face = args::optional(&sprite, |sprite| read_face(&this.seat.mode, sprite, &frame))?;
        let text = args::optional(&text, |text| args::text(text, "the text", Portrait::MAX_TEXT))?;
        this.edit()?.display.portrait = face.map(|face| Portrait { face, text });
        Ok(())
    });
    members.field("face", |lua, this| {
        Sandbox::charge(lua, 40)?;
        let Some(portrait) = this.seat.game.borrow().display.portrait.clone() else { return Ok(None) };
        let table = lua.create_table()?;
        table.raw_set("picture", portrait.face.sprite)?;
        table.raw_set("frame", portrait.face.frame.map(|frame| frame + 1))?;
        table.raw_set("text", portrait.text)?;
        Ok(Some(table))
    });
    members.method("say", 300, |lua, this, line: Value| {
        let dialogue = args::optional(&line, |line| read_dialogue(lua, &this.seat.mode, line))?;
        this.edit()?.display.dialogue = dialogue;
        Ok(())
    });
    members.field("dialogue", |_, this| {
        let game = this.seat.game.borrow();
        Ok(game.display.dialogue.as_ref().map(|dialogue| dialogue.text.clone()))
    });
}
