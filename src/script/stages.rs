//! What a mode's `stages` returns.

use std::path::Path;

use mlua::Value;

use super::api::{args, records};
use super::mode::{MAX_TEXT, Mode, parents_named};
use super::options::values_for;
use super::{ModeInfo, OptionSpec, Player, Program, Saved, Setting, mix};
use crate::engine::{Illustration, unshared};
use crate::lua::{During, HOOK_BUDGET, RunSpec, fail};
use crate::mods::{Failure, Library, Loader};

const MAX_STAGES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub description: String,
    pub picture: Option<Illustration>,
    pub options: Vec<Setting>,
    /// The modes that the stage's mode extends during this stage.
    pub(super) extends: Vec<String>,
    /// The script whose `stages` listed this stage. The names in `extends` are looked for from there.
    pub(super) declared_in: usize,
    /// If this is empty, the stage has as many people as the mode needs.
    pub players: Vec<Player>,
    pub locked: bool,
    pub stars: Option<u8>,
    /// False if a win does not lead on to the following stage.
    pub has_next: bool,
}

unshared!(struct Stage { number, name, description, picture, options, extends, declared_in, players, locked, stars, has_next });

impl Stage {
    pub const FIELDS: &[&str] =
        &["name", "description", "picture", "extends", "options", "players", "locked", "stars", "next"];
    pub const MOST_STARS: u8 = 3;

    /// Returns the stage's options followed by the player's, which win.
    pub(super) fn settings(&self, chosen: &[Setting]) -> Vec<Setting> {
        let is_kept = |own: &&Setting| !chosen.iter().any(|it| it.key == own.key && it.seat.is_none());
        self.options.iter().filter(is_kept).chain(chosen).cloned().collect()
    }

    /// The `given` players take the people's seats if they are as many as those, and otherwise they take all the seats.
    pub(super) fn seating(&self, given: &[Player]) -> Vec<Player> {
        if !given.is_empty() && given.len() != self.players.iter().filter(|player| **player == Player::Human).count() {
            return given.to_vec();
        }
        let mut given = given.iter().cloned();
        let seated = |player: &Player| match player {
            Player::Human => given.next().unwrap_or(Player::Human),
            bot => bot.clone(),
        };
        self.players.iter().map(seated).collect()
    }
}

/// Loads a mode only to describe it and its stages. Of `settings`, only the options `for_stages` count.
pub fn describe_stages(
    library: &Library,
    request: &str,
    saved: &Saved,
    today: &str,
    settings: &[Setting],
) -> Result<(ModeInfo, Vec<Stage>), Failure> {
    let program = Program::alone(Loader::new(&library.muted(), Path::new("")), 0)?;
    let mode = mix::open(&program, request, &Value::Nil, &[], None)?;
    Ok((mode.info.clone(), mode.stages(&program, saved, today, settings)?))
}

impl Mode {
    /// Returns an empty list if the mode has no `stages`.
    pub(super) fn stages(
        &self,
        program: &Program,
        saved: &Saved,
        today: &str,
        chosen: &[Setting],
    ) -> Result<Vec<Stage>, Failure> {
        let Some((script, function)) = &self.stages else { return Ok(Vec::new()) };
        let specs: Vec<OptionSpec> = self.info.options.iter().filter(|spec| spec.for_stages).cloned().collect();
        let chosen = chosen.iter().filter(|setting| specs.iter().any(|spec| spec.name == setting.key));
        let values = values_for(&specs, &Vec::from_iter(chosen.cloned()), Some(0)).map_err(Failure::Usage)?;
        let lua = program.sandbox.lua();
        let name = program.script(*script).name.clone();
        let list = || {
            let listed = function.call((saved.to_lua(lua)?, records::options(lua, &specs, &values, true)?, today))?;
            let mut numbers = 1..;
            let read = |stage: &Value| {
                let number = numbers.next().unwrap_or_default();
                let stage = self.read_stage(program, *script, number, stage);
                stage.map_err(|error| args::explained(&format!("stage {number}"), error))
            };
            args::list(&listed, "what stages returns", MAX_STAGES, read).map_err(|it| args::at_function(function, it))
        };
        Ok(program.sandbox.run(
            RunSpec { script: &name, during: &During::Stages, budget: HOOK_BUDGET },
            &program.stream,
            list,
        )?)
    }

    fn read_stage(&self, program: &Program, script: usize, number: usize, stage: &Value) -> mlua::Result<Stage> {
        let stage = args::table(stage, "it")?;
        args::only_fields(&stage, "stage field", Stage::FIELDS)?;
        let field = |name: &str| stage.raw_get::<Value>(name);
        let options = Setting::list_from_lua(&field("options")?)?;
        let extends = parents_named(&field("extends")?)?;
        for setting in &options {
            // Other modes' options are known only when the stage starts.
            if extends.is_empty() {
                values_for(&self.info.options, std::slice::from_ref(setting), setting.seat).map_err(fail)?;
            }
            if self.info.options.iter().any(|spec| spec.for_stages && spec.name == setting.key) {
                return Err(fail(format!("option '{}' is for_stages, so the player chooses it", setting.key)));
            }
        }
        let player = |player: &Value| match &*args::short_text(player, "a player")? {
            "human" => Ok(Player::Human),
            bot => program.loader.borrow_mut().bot_request(script, bot).map(Player::Bot).map_err(fail),
        };
        let stars =
            |stars: &Value| args::whole(stars, "'stars'", 0..=Stage::MOST_STARS.into()).map(|stars| stars as u8);
        let description = args::optional(&field("description")?, |text| args::text(text, "'description'", MAX_TEXT))?;
        Ok(Stage {
            number,
            name: args::short_text(&field("name")?, "'name'")?,
            description: description.unwrap_or_default(),
            picture: args::optional(&field("picture")?, |picture| self.info.presentation.illustration(picture))?,
            options,
            extends,
            declared_in: script,
            players: args::optional(&field("players")?, |it| args::list(it, "'players'", 4, player))?
                .unwrap_or_default(),
            locked: args::optional(&field("locked")?, |locked| args::boolean(locked, "'locked'"))?.unwrap_or(false),
            stars: args::optional(&field("stars")?, stars)?,
            has_next: args::optional(&field("next")?, |next| args::boolean(next, "'next'"))?.unwrap_or(true),
        })
    }

    /// Returns the stage to play. A mode with no free play begins at its first stage.
    pub(super) fn stage(
        &self,
        program: &Program,
        number: Option<usize>,
        saved: &Saved,
        today: &str,
        chosen: &[Setting],
    ) -> Result<Option<Stage>, Failure> {
        let Some(number) = number.or((!self.info.free_play).then_some(1)) else { return Ok(None) };
        let stages = self.stages(program, saved, today, chosen)?;
        let id = &self.info.id;
        match (stages.len(), stages.into_iter().find(|stage| stage.number == number)) {
            (_, found @ Some(_)) => Ok(found),
            (0, _) => Err(Failure::Usage(format!("mode '{id}' has no stages"))),
            (last, _) => Err(Failure::Usage(format!("there is no stage {number}: mode '{id}' has 1 to {last}"))),
        }
    }
}
