//! Opens what a person asked to play: a mode, and the modes to mix into it.
//!
//! The table that one mode's file returns is a *layer*. A mode's *lineage* is the list of its layers: every mode that it
//! extends, the oldest first, and then its own. A mode is made by applying those layers in order. Rules, options and
//! actions merge by key, and a hook replaces the one before it, which `game:super` can still call.
//!
//! To mix two modes is to join their lineages, keeping a shared ancestor only once, and apply the result. So there is
//! one mechanism behind an `extends` list, `--with`, a stage's `extends`, and the base that a mix-in names for when it is
//! played alone.
//!
//! A *whole game* is a mode that declares `mixin = false`, or that extends nothing, has a `setup` and is no mix-in. Any
//! mix is refused if two unrelated layers `decide` the same word, or are both whole games and one of them declares it:
//! see `Layer::clash`. `--with` also refuses a mode that is already in the mix, one that brings a whole game whose hooks
//! would hide the base mode's, and two actions on one key.

use std::path::Path;
use std::rc::Rc;

use mlua::Value;

use super::lineage::{Layer, MixinRole, join_lineages};
use super::mode::{MAX_TEXT, Mode};
use super::{HINT_ACTION, MixedIn, ModeInfo, Program, Stage};
use crate::mods::{Failure, Kind, Library, Loader};

pub const MAX_MIXED_IN: usize = 8;

/// Loads a mode only to describe it.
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
    if let Some(stage) = stage {
        let script = stage.declared_in;
        let beneath = program.load(script, || Mode::parents(program, script, &stage.extends))?;
        for base in beneath.into_iter().rev() {
            mode = Rc::new(mix_two(program, &mode, [base, mode.clone()])?);
        }
    }
    if let Some(base) = base_for_mixin(program, &mode)? {
        mode = Rc::new(mix_two(program, &mode, [base, mode.clone()])?);
    }
    for (place, request) in with.iter().enumerate() {
        let script = program.loader.borrow_mut().open_mixed_in(place, request)?;
        mode = Rc::new(add_requested(program, &mode, &load(program, script)?)?);
    }
    Ok(mode)
}

fn load(program: &Rc<Program>, script: usize) -> Result<Rc<Mode>, Failure> {
    Ok(program.load(script, || Mode::resolve(program, script))?)
}

/// Returns the base mode to mix a mode into, if the mode is made only of mix-ins.
fn base_for_mixin(program: &Rc<Program>, mode: &Mode) -> Result<Option<Rc<Mode>>, Failure> {
    let has_base = mode.lineage.iter().any(|layer| layer.ancestors.is_empty() && !layer.is_mixin());
    if has_base {
        return Ok(None);
    }
    for layer in mode.lineage.iter().rev() {
        if let MixinRole::Mixin(Some(name)) = &layer.role {
            return Ok(Some(program.load(layer.script, || Mode::parent(program, layer.script, name))?));
        }
    }
    Ok(None)
}

/// Mixes in a mode that `--with` names.
fn add_requested(program: &Rc<Program>, base: &Rc<Mode>, added: &Rc<Mode>) -> Result<Mode, Failure> {
    let refuse = |why| Failure::Usage(format!("'{}' and '{}' cannot mix: {why}", base.info.id, added.info.id));
    let Some((own, ancestors)) = added.lineage.split_last() else { unreachable!("a mode is last in its own lineage") };
    if own.is_among(&base.lineage, program) {
        return Err(Failure::Usage(format!("'{}' is already part of this game", added.info.id)));
    }
    let mut mode = mix_two(program, base, [base.clone(), added.clone()])?;
    let mut brought = ancestors.iter().filter(|it| it.is_whole_game() && !it.is_among(&base.lineage, program));
    // A whole game does not call `game:super`, so it would hide the base mode's hooks.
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

/// Mixes two modes into one, which takes its name from `named`. Each has loaded by itself, so an error here is a
/// mistake in the request and not in a script.
fn mix_two(program: &Rc<Program>, named: &Mode, parents: [Rc<Mode>; 2]) -> Result<Mode, Failure> {
    let script = named.source;
    let ancestors = join_lineages(program, parents.iter().map(|it| &it.lineage[..])).map_err(Failure::Usage)?;
    let merge = || Mode::merge(program, script, &program.sandbox.lua().create_table()?, Some(&parents[0]), ancestors);
    let mut mode = program.load(script, merge).map_err(|error| {
        let why = if error.line.is_some() { error.summary() } else { error.message };
        Failure::Usage(format!("'{}' and '{}' cannot mix: {why}", parents[0].info.id, parents[1].info.id))
    })?;
    // A mix has no file, so `merge` was given an empty table. Its layer must not count as an ancestor.
    mode.lineage.pop();
    let ModeInfo { name, description, author, version, category, mixin, declares_mixin, is_skin, with, .. } =
        named.info.clone();
    mode.info =
        ModeInfo { name, description, author, version, category, mixin, declares_mixin, is_skin, with, ..mode.info };
    Ok(mode)
}
