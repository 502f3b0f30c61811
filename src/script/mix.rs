//! Opens what a person asked to play: a mode, and the modes to mix into it.

use std::path::Path;
use std::rc::Rc;

use mlua::Value;

use super::lineage::{Layer, Role, joined};
use super::mode::{MAX_TEXT, Mode};
use super::{HINT_ACTION, MixedIn, ModeInfo, Program, Stage};
use crate::mods::{Failure, Kind, Library, Loader};

pub const MAX_MIXED_IN: usize = 8;

/// Loads a mode only to say what it is.
pub fn describe_mode(library: &Library, request: &str) -> Result<ModeInfo, Failure> {
    describe_mix(library, request, &[])
}

pub fn describe_mix(library: &Library, request: &str, with: &[String]) -> Result<ModeInfo, Failure> {
    let program = Program::alone(Loader::new(&library.muted(), Path::new("")), 0)?;
    Ok(open(&program, request, &Value::Nil, with, None)?.info.clone())
}

/// `inline` is a table in the program's first script, to be played in place of `request`.
pub fn open(
    program: &Rc<Program>,
    request: &str,
    inline: &Value,
    with: &[String],
    stage: Option<&Stage>,
) -> Result<Rc<Mode>, Failure> {
    if with.len() > MAX_MIXED_IN {
        return Err(Failure::Usage(format!("at most {MAX_MIXED_IN} modes can be mixed in, not {}", with.len())));
    }
    let mut mode = if inline.is_nil() {
        let script = program.loader.borrow_mut().open(Kind::Mode, request)?;
        load(program, script)?
    } else {
        Mode::inline(program, inline)?
    };
    if let Some(&(ref names, script)) = stage.map(|stage| &stage.extends) {
        let beneath = program.load(script, || Mode::parents(program, script, names))?;
        for game in beneath.into_iter().rev() {
            mode = Rc::new(mixed(program, &mode, [game, mode.clone()])?);
        }
    }
    if let Some(game) = game_for_mixin(program, &mode)? {
        mode = Rc::new(mixed(program, &mode, [game, mode.clone()])?);
    }
    for (place, request) in with.iter().enumerate() {
        let script = program.loader.borrow_mut().open_mixed_in(place, request)?;
        mode = Rc::new(mix_in(program, &mode, &load(program, script)?)?);
    }
    Ok(mode)
}

fn load(program: &Rc<Program>, script: usize) -> Result<Rc<Mode>, Failure> {
    Ok(program.load(script, || Mode::resolve(program, script))?)
}

/// What a mode is played in, if it is made of mix-ins that have no game of their own.
fn game_for_mixin(program: &Rc<Program>, mode: &Mode) -> Result<Option<Rc<Mode>>, Failure> {
    let has_game = mode.lineage.iter().any(|layer| layer.ancestors.is_empty() && !layer.is_mixin());
    let named = mode.lineage.iter().rev().find_map(|layer| match &layer.role {
        Role::Mixin(Some(name)) if !has_game => Some((layer.script, name)),
        _ => None,
    });
    let open = |(script, name): (usize, &String)| program.load(script, || Mode::parent(program, script, name));
    Ok(named.map(open).transpose()?)
}

fn mix_in(program: &Rc<Program>, base: &Rc<Mode>, added: &Rc<Mode>) -> Result<Mode, Failure> {
    let refuse = |why| Failure::Usage(format!("'{}' and '{}' cannot mix: {why}", base.info.id, added.info.id));
    let Some((own, ancestors)) = added.lineage.split_last() else { unreachable!("a mode is last in its own lineage") };
    if own.is_among(&base.lineage, program) {
        return Err(Failure::Usage(format!("'{}' is already part of this game", added.info.id)));
    }
    let mut mode = mixed(program, base, [base.clone(), added.clone()])?;
    let mut brought = ancestors.iter().filter(|it| it.founds_game() && !it.is_among(&base.lineage, program));
    // A whole game does not call `game:super`, so it would silence these.
    let covers_hooks =
        |game: &Layer| game.hooks.iter().zip(&base.hooks).any(|(new, old)| !new.is_nil() && old.is_some());
    if let Some(game) = brought.find(|game| covers_hooks(game)) {
        return Err(refuse(format!("'{}' is made for modes that extend '{}'", added.info.id, game.id)));
    }
    for new in mode.info.actions.iter().filter(|action| !base.info.actions.contains(action)) {
        let mut kept = mode.info.actions.iter().filter(|action| !added.info.actions.contains(action));
        if let Some(old) = kept.find(|old| old.key == new.key && old.name != new.name && old.name != HINT_ACTION) {
            return Err(refuse(format!("'{}' and '{}' both use the key {}", old.name, new.name, new.key)));
        }
    }
    mode.info.name = format!("{} + {}", base.info.name, added.info.name).chars().take(MAX_TEXT).collect();
    mode.info.with.push(MixedIn { id: added.info.id.clone(), name: added.info.name.clone() });
    Ok(mode)
}

/// Two modes as one that goes by the name of `named`. Each loads by itself, so a fault here is the request's.
fn mixed(program: &Rc<Program>, named: &Mode, parents: [Rc<Mode>; 2]) -> Result<Mode, Failure> {
    let script = named.source;
    let ancestors = joined(program, parents.iter().map(|it| &it.lineage[..])).map_err(Failure::Usage)?;
    let merge = || Mode::merge(program, script, &program.sandbox.lua().create_table()?, Some(&parents[0]), ancestors);
    let mut mode = program.load(script, merge).map_err(|error| {
        let why = if error.line.is_some() { error.summary() } else { error.message };
        Failure::Usage(format!("'{}' and '{}' cannot mix: {why}", parents[0].info.id, parents[1].info.id))
    })?;
    // The empty table is no mode of its own.
    mode.lineage.pop();
    let ModeInfo { name, description, author, version, category, mixin, declares_mixin, is_skin, with, .. } =
        named.info.clone();
    mode.info =
        ModeInfo { name, description, author, version, category, mixin, declares_mixin, is_skin, with, ..mode.info };
    Ok(mode)
}
