//! The files that make up a mode: their order, and which of them cannot go together. `mix.rs` explains layers and lineages.

use crate::mods::catalogue;
use std::rc::Rc;

use mlua::{Table, Value};

use super::Program;
use super::api::args;
use super::hooks::HookName;
use super::mode::read_id;
use super::presentation::DeclaredPresentation;

/// Each `game:super` is a nested call, and Lua allows only so many.
const MAX_ANCESTORS: usize = 40;
const MAX_DECIDED: usize = 16;

/// A mode's `mixin` field.
#[derive(PartialEq)]
pub enum MixinRole {
    Unstated,
    /// A mix-in, with the name of the mode that it is mixed into when it is played by itself.
    Mixin(Option<String>),
    WholeGame,
}

/// What one mode's own table says, without its parents'.
pub struct Layer {
    pub id: String,
    pub script: usize,
    /// Every mode that this one extends, directly or not. The oldest comes first, and each comes once.
    pub ancestors: Vec<Rc<Layer>>,
    pub role: MixinRole,
    /// True if its own `mixin` field makes it a mix-in. A skin can be one without that field.
    pub declares_mixin: bool,
    decides: Vec<String>,
    /// In the order of [`HookName::NAMES`].
    pub hooks: Vec<Value>,
    pub may_call_super: bool,
    pub rules: Value,
    pub actions: Value,
    pub options: Value,
    pub presentation: DeclaredPresentation,
    pub stages: Value,
    pub free_play: Option<bool>,
    pub records: Option<bool>,
    /// The names of its parents' options.
    pub inherited_options: Vec<String>,
}

impl Layer {
    pub fn read(
        program: &Program,
        script: usize,
        own: &Table,
        ancestors: Vec<Rc<Layer>>,
        inherited_options: Vec<String>,
    ) -> mlua::Result<Layer> {
        let role = match own.raw_get("mixin")? {
            Value::Nil => MixinRole::Unstated,
            Value::Boolean(true) => MixinRole::Mixin(None),
            Value::Boolean(false) => MixinRole::WholeGame,
            name @ Value::String(_) => MixinRole::Mixin(Some(args::short_text(&name, "'mixin'")?)),
            other => return Err(args::wrong("'mixin'", "true, false or a mode's name", &other)),
        };
        let decides = args::optional(&own.raw_get("decides")?, |words| {
            args::list(words, "'decides'", MAX_DECIDED, |word| args::short_text(word, "each word in 'decides'"))
        })?;
        let hooks: Vec<Value> = HookName::NAMES.iter().map(|&name| own.raw_get(name)).collect::<mlua::Result<_>>()?;
        let switch = |field: &str| args::optional(&own.raw_get(field)?, |on| args::boolean(on, &format!("'{field}'")));
        let declared_id = read_id(own)?;
        let id = program.loader.borrow_mut().mode_id(script, declared_id);
        let mut layer = Layer {
            declares_mixin: matches!(role, MixinRole::Mixin(_)),
            presentation: DeclaredPresentation::read(program, script, &id, own)?,
            id,
            stages: own.raw_get("stages")?,
            free_play: switch("free_play")?,
            records: switch("records")?,
            may_call_super: program.super_mentions.may_call_super(program, script, &hooks),
            decides: decides.unwrap_or_default(),
            rules: own.raw_get("rules")?,
            actions: own.raw_get("actions")?,
            options: own.raw_get("options")?,
            script,
            ancestors,
            role,
            hooks,
            inherited_options,
        };
        if layer.is_skin() && layer.role == MixinRole::Unstated && layer.ancestors.is_empty() {
            layer.role = MixinRole::Mixin(Some(catalogue().default_mode.clone()));
        }
        Ok(layer)
    }

    /// A file that is reached by two paths is loaded twice, and is still one mode.
    pub fn is_among(&self, layers: &[Rc<Layer>], program: &Program) -> bool {
        let same_text = |other: &Layer| program.script(self.script).text == program.script(other.script).text;
        layers.iter().any(|other| self.id == other.id && (self.script == other.script || same_text(other)))
    }

    /// Returns true if the layer has a skin, and nothing that changes a game.
    pub fn is_skin(&self) -> bool {
        let mut rules = self.hooks.iter().chain([&self.rules, &self.actions, &self.options, &self.stages]);
        self.presentation.has_skin() && rules.all(Value::is_nil)
    }

    pub fn is_mixin(&self) -> bool {
        matches!(self.role, MixinRole::Mixin(_))
    }

    /// Returns true if the layer makes a game by itself, and does not just change another.
    pub fn is_whole_game(&self) -> bool {
        let sets_up = self.ancestors.is_empty() && self.hooks[HookName::Setup as usize].is_function();
        self.role == MixinRole::WholeGame || (sets_up && !self.is_mixin())
    }

    /// Returns the reason that two modes cannot mix, if there is one. Neither may extend the other.
    fn clash(&self, other: &Layer) -> Option<String> {
        let either_is_declared_whole = self.role == MixinRole::WholeGame || other.role == MixinRole::WholeGame;
        let why = if either_is_declared_whole && self.is_whole_game() && other.is_whole_game() {
            "each is a whole game".into()
        } else {
            let shared = self.decides.iter().find(|word| other.decides.contains(word))?;
            format!("both decide the {shared}")
        };
        Some(format!("'{}' and '{}' cannot mix: {why}", self.id, other.id))
    }
}

/// Joins lineages into one, in which each mode comes once, after every mode that it extends.
pub fn join_lineages<'a>(
    program: &Program,
    lineages: impl Iterator<Item = &'a [Rc<Layer>]>,
) -> Result<Vec<Rc<Layer>>, String> {
    let mut joined: Vec<Rc<Layer>> = Vec::new();
    for lineage in lineages {
        let unrelated: Vec<_> = joined.iter().filter(|layer| !layer.is_among(lineage, program)).collect();
        let new: Vec<_> = lineage.iter().filter(|layer| !layer.is_among(&joined, program)).cloned().collect();
        if let Some(clash) = new.iter().find_map(|new| unrelated.iter().find_map(|old| old.clash(new))) {
            return Err(clash);
        }
        joined.extend(new);
    }
    if joined.len() > MAX_ANCESTORS {
        return Err(format!("a mode may be made of at most {MAX_ANCESTORS} others, through all that it extends"));
    }
    Ok(joined)
}
