//! `game:look_ahead`, which lets a bot judge placements at native speed.

use std::rc::Rc;

use mlua::{Lua, Table, Value};

use super::bottle::LuaBottle;
use super::class::Members;
use super::game::GameHandle;
use super::{args, capsule, placements, records};
use crate::ai::{BeamSettings, ValueNetwork, Weights};
use crate::engine::{Bottle, Rules};
use crate::lua::{Sandbox, fail, suggest};

pub const SEARCH_FIELDS: &[&str] =
    &["beam", "margin", "discount", "plan", "only", "bottle", "network", "adaptive", "prune"];

const MAX_STEPS: usize = 7;
const WIDEST_BEAM: i32 = 1000;
const CACHED_NETWORKS: usize = 4;
const NETWORK_READ_COST: u64 = 5000;
const NETWORK_COST_PER_BOTTLE: u64 = 40;

/// What counting one bottle's features costs.
fn counting_cost(width: i32, height: i32, colors: i32) -> u64 {
    if Bottle::is_small(width, height, colors as usize) { 20 } else { 150 }
}

fn number(value: &Value, what: &str, least: f64, most: f64) -> mlua::Result<f64> {
    let within = args::number(value, what).ok().filter(|number| (least..=most).contains(number));
    let bound = |bound: f64| if bound.abs() > 1e6 { format!("{bound:e}") } else { bound.to_string() };
    within.ok_or_else(|| args::wrong(what, &format!("a number from {} to {}", bound(least), bound(most)), value))
}

fn read_weights(value: &Value) -> mlua::Result<Weights> {
    let mut weights = Weights::default();
    for (name, given) in args::named_fields(&args::table(value, "the weights")?, "each weight")? {
        let weight = weights.named(&name).ok_or_else(|| fail(suggest::unknown("weight", &name, Weights::names())))?;
        *weight = number(&given, &format!("weight '{name}'"), -Weights::LARGEST, Weights::LARGEST)?;
    }
    Ok(weights)
}

/// The networks that a Lua state has used last, the latest first, so that each text is parsed once.
#[derive(Default)]
struct NetworkCache(Vec<(mlua::LuaString, Rc<ValueNetwork>)>);

/// The charge does not depend on the cache, so a limit is reached at the same point in every run.
fn read_network(lua: &Lua, value: &Value, rules: &Rules) -> mlua::Result<Rc<ValueNetwork>> {
    Sandbox::charge(lua, NETWORK_READ_COST)?;
    let text = value.as_string().ok_or_else(|| args::wrong("'network'", "text from `pillbox train`", value))?;
    let NetworkCache(mut cache) = lua.remove_app_data().unwrap_or_default();
    let known = cache.iter().position(|(known, _)| known.to_pointer() == text.to_pointer());
    let network = match known {
        Some(index) => cache.remove(index).1,
        None => Rc::new(
            ValueNetwork::from_text(&text.to_string_lossy()).map_err(|why| fail(format!("bad network: {why}")))?,
        ),
    };
    cache.insert(0, (text.clone(), network.clone()));
    cache.truncate(CACHED_NETWORKS);
    lua.set_app_data(NetworkCache(cache));
    network.check_suits(rules).map_err(fail)?;
    Ok(network)
}

fn read_search(options: &Table) -> mlua::Result<BeamSettings> {
    let usual = BeamSettings::default();
    args::only_fields(options, "look_ahead option", SEARCH_FIELDS)?;
    let width = |width: &Value| args::whole(width, "each width in 'beam'", 1..=WIDEST_BEAM).map(|width| width as usize);
    let beam = args::optional(&options.raw_get("beam")?, |beam| args::list(beam, "'beam'", MAX_STEPS, width))?;
    let margin = args::optional(&options.raw_get("margin")?, |given| number(given, "'margin'", 0.0, Weights::LARGEST))?;
    let discount = args::optional(&options.raw_get("discount")?, |given| number(given, "'discount'", 0.0, 1.0))?;
    let adaptive = args::optional(&options.raw_get("adaptive")?, |on| args::boolean(on, "'adaptive'"))?;
    let prune = args::optional(&options.raw_get("prune")?, |given| number(given, "'prune'", 0.0, Weights::LARGEST))?;
    Ok(BeamSettings {
        adaptive: adaptive.unwrap_or(usual.adaptive),
        prune: prune.unwrap_or(usual.prune),
        beam: beam.unwrap_or(usual.beam),
        margin: margin.unwrap_or(usual.margin),
        discount: discount.unwrap_or(usual.discount),
    })
}

fn look_ahead(lua: &Lua, this: &GameHandle, (weights, options): (Value, Value)) -> mlua::Result<Value> {
    let mut weights = read_weights(&weights)?;
    let options = args::optional(&options, |options| args::table(options, "the options"))?;
    let search = options.as_ref().map(read_search).transpose()?.unwrap_or_default();
    let field = |name: &str| options.as_ref().map_or(Ok(Value::Nil), |options| options.raw_get(name));
    let rules = this.seat.game.borrow().rules.clone();
    weights.network = args::optional(&field("network")?, |text| read_network(lua, text, &rules))?;
    let with_plans = args::optional(&field("plan")?, |on| args::boolean(on, "'plan'"))?.unwrap_or(false);
    let only = args::optional(&field("only")?, |only| capsule::read_placement(only, rules.colors))?;
    let given = args::optional(&field("bottle")?, |bottle| LuaBottle::read(bottle, "'bottle'"))?;
    if let Some(bottle) = &given {
        bottle.check_size(&rules)?;
    }

    // A capsule has about four placements for each column.
    let bottles = search.most_trials(&rules) as u64 * 4 * rules.width as u64;
    let network_cost = if weights.network.is_some() { NETWORK_COST_PER_BOTTLE } else { 0 };
    Sandbox::charge(lua, bottles * (counting_cost(rules.width, rules.height, rules.colors) + network_cost))?;
    let routes = placements::charged_routes(lua, this)?;
    let mut firsts = Vec::from_iter(routes.placements());
    if let Some(only) = only {
        let reachable = routes.way_to(only).map(|(placement, _)| placement);
        firsts.retain(|(placement, _)| reachable == Some(*placement));
    }
    let bottle = given.map_or_else(|| this.seat.bottle(this.writable()).clone(), |given| given.get().clone());
    let ranked = crate::ai::look_ahead(&this.seat.game.borrow(), &bottle, &firsts, &weights, &search);
    records::list(lua, ranked, |judged| {
        let placement = capsule::to_placement(lua, &judged.placement, Some(judged.frames))?;
        if with_plans {
            placement.raw_set("plan", records::list(lua, &judged.plan, |later| capsule::to_table(lua, later))?)?;
        }
        placement.raw_set("value", judged.value)?;
        Ok(placement)
    })
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.method("look_ahead", 1500, look_ahead);
}
