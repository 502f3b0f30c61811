//! `pillbox.start`, with which a scenario starts a game.

use std::path::PathBuf;
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::driver::{START_COST, ScenarioRound};
use super::suite::SuiteState;
use crate::engine::Handling;
use crate::lua::{During, Sandbox, fail};
use crate::mods::{Failure, Kind, Loader};
use crate::round::Round;
use crate::script::{BotRequest, MAX_MIXED_IN, MAX_SEATS, Opening, Player, Program, Saved, Setting, Setup, args};

pub const FIELDS: &[&str] = &[
    "mode", "with", "seed", "options", "kick", "players", "bottle", "tiles", "capsules", "saved", "today", "stage",
    "attended", "handling", "practice", "check",
];
pub const HANDLING_FIELDS: [&str; 3] = ["repeat_delay", "repeat_rate", "soft_drop"];

/// A game's `check`, and the script that its errors name if they have no place of their own.
pub type Check = (Function, String);

pub fn start(lua: &Lua, state: &SuiteState, request: &Value) -> mlua::Result<(Rc<ScenarioRound>, Option<Check>)> {
    Sandbox::charge(lua, START_COST)?;
    let request = args::table(request, "pillbox.start's argument")?;
    args::only_fields(&request, "pillbox.start field", FIELDS)?;
    let mode: Value = request.raw_get("mode")?;
    let setup = read_setup(&request, if mode.is_table() { String::new() } else { args::text(&mode, "mode", 4096)? })?;
    let opening = Opening {
        mode: if mode.is_table() { mode } else { Value::Nil },
        bottle: request.raw_get("bottle")?,
        tiles: request.raw_get("tiles")?,
        capsules: request.raw_get("capsules")?,
    };
    let check = args::optional(&request.raw_get("check")?, |check| args::function(check, "check"))?;
    let base = base_of(&setup, state);
    // A mode that is written in the scenario file uses that file's program, so that both get the same modules.
    let own_program = if opening.mode.is_nil() { None } else { state.program.borrow().upgrade() };
    let fresh_program = || Program::new(&Sandbox::of(lua), Loader::new(&state.library, &base), setup.seed, None);
    let loaded = Round::load_into(own_program.unwrap_or_else(fresh_program), &setup, opening).map_err(Failure::from);
    let mut round = loaded.and_then(|loaded| Ok(loaded.begin()?)).map_err(|failure| match failure {
        Failure::Script(error) if error.during == During::Opening => fail(error.message),
        failure => failure.into(),
    })?;
    Sandbox::charge(lua, START_COST * round.players().iter().filter_map(Player::bot_name).count() as u64)?;
    round.seat_bots(&state.library, &base)?;
    Ok((ScenarioRound::register(lua, state, round)?, check.map(|check| (check, state.file.label.clone()))))
}

/// Returns the folder in which the setup's paths start: the first of the file's own, its pack's and those above them that
/// has them all. So a scenario still runs when it is moved into a subfolder.
fn base_of(setup: &Setup, state: &SuiteState) -> PathBuf {
    let bots = Vec::from_iter(setup.players.iter().filter_map(Player::request));
    let has_all = |base: &PathBuf| {
        let modes = [&setup.mode].into_iter().chain(&setup.with).map(|mode| (Kind::Mode, mode.as_str()));
        let kick = setup.kick.as_deref().map(|kick| (Kind::Kick, kick));
        let mut requests = modes.chain(kick).chain(bots.iter().map(|bot| (Kind::Bot, BotRequest::of(bot).file)));
        requests.all(|(kind, request)| request.is_empty() || state.library.locate(kind, request, base).is_ok())
    };
    let own = state.file.folder().to_owned();
    if has_all(&own) {
        return own;
    }
    let pack = state.file.pack_folder();
    let above = pack.as_ref().unwrap_or(&own).join("..");
    pack.into_iter().chain([own.join(".."), above]).find(has_all).unwrap_or(own)
}

fn read_setup(request: &Table, mode: String) -> mlua::Result<Setup> {
    let seed = args::optional(&request.raw_get("seed")?, |seed| {
        let whole = args::integer(seed, "seed").ok().and_then(|whole| u32::try_from(whole).ok());
        whole.ok_or_else(|| args::wrong("seed", "a whole number from 0 to 4294967295", seed))
    })?;
    let mut setup = Setup::new(mode, seed.unwrap_or(1));
    setup.with = args::optional(&request.raw_get("with")?, read_with)?.unwrap_or_default();
    setup.kick = args::optional(&request.raw_get("kick")?, |kick| args::text(kick, "kick", 4096))?;
    setup.players = args::optional(&request.raw_get("players")?, read_players)?.unwrap_or_default();
    setup.settings = Setting::list_from_lua(&request.raw_get("options")?)?;
    setup.stage = args::optional(&request.raw_get("stage")?, |stage| args::whole(stage, "stage", 1..=i32::MAX))?
        .map(|stage| stage as usize);
    setup.saved =
        args::optional(&request.raw_get("saved")?, |saved| Saved::from_lua(saved, "saved"))?.unwrap_or_default();
    setup.today = args::optional(&request.raw_get("today")?, read_date)?.unwrap_or(setup.today);
    let attended = args::optional(&request.raw_get("attended")?, |attended| args::boolean(attended, "attended"))?;
    setup.attended.fill(attended.unwrap_or(false));
    let practice = args::optional(&request.raw_get("practice")?, |practice| args::boolean(practice, "practice"))?;
    setup.practice = practice.unwrap_or(false);
    setup.handling = args::optional(&request.raw_get("handling")?, read_handling)?.unwrap_or_default();
    Ok(setup)
}

/// Reads one table for every seat, or a list with a table for each.
fn read_handling(handling: &Value) -> mlua::Result<[Handling; MAX_SEATS]> {
    let read_one = |handling: &Value| {
        let fields = args::table(handling, "handling")?;
        args::only_fields(&fields, "handling field", &HANDLING_FIELDS)?;
        let [repeat_delay, repeat_rate, soft_drop] = HANDLING_FIELDS.map(|field| {
            args::optional(&fields.raw_get(field)?, |frames| Ok(args::whole(frames, field, 1..=60)? as u8))
        });
        Ok(Handling { repeat_delay: repeat_delay?, repeat_rate: repeat_rate?, soft_drop: soft_drop? })
    };
    if args::table(handling, "handling")?.raw_len() == 0 {
        return Ok([read_one(handling)?; MAX_SEATS]);
    }
    let seats = args::list(handling, "handling", MAX_SEATS, read_one)?;
    Ok(std::array::from_fn(|seat| seats.get(seat).copied().unwrap_or_default()))
}

fn read_date(today: &Value) -> mlua::Result<String> {
    let date = args::short_text(today, "today").ok().filter(|date| is_date(date));
    date.ok_or_else(|| args::wrong("today", "a date from 1970 on, such as \"2026-12-25\"", today))
}

/// `humantime` refuses dates after 2038 on 32-bit platforms, so the day is checked in an early year of the same length.
fn is_date(date: &str) -> bool {
    let Some((Ok(year @ 1970..), rest)) = date.split_at_checked(4).map(|(year, rest)| (year.parse::<u16>(), rest))
    else {
        return false;
    };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    humantime::parse_rfc3339(&format!("{}{rest}T00:00:00Z", if is_leap { 1972 } else { 1971 })).is_ok()
}

/// Reads a mode, or a list of them.
fn read_with(with: &Value) -> mlua::Result<Vec<String>> {
    let name = |mode: &Value| args::text(mode, "a mode in 'with'", 4096);
    if with.is_table() { args::list(with, "with", MAX_MIXED_IN, name) } else { Ok(vec![name(with)?]) }
}

/// Reads a number of seats, or a list of `"human"` and bots.
fn read_players(players: &Value) -> mlua::Result<Vec<Player>> {
    if players.is_table() {
        return args::list(players, "players", MAX_SEATS, |player| {
            args::text(player, "a player", 4096).map(Player::from)
        });
    }
    Ok(vec![Player::Human; args::whole(players, "players", 1..=MAX_SEATS as i32)? as usize])
}
