//! `game:look_ahead`, which lets a bot judge placements at native speed.

use mlua::{Lua, Value};

use super::class::Members;
use super::game::GameHandle;
use super::{args, capsule, placements, records};
use crate::engine::{Bottle, Search, Weights};
use crate::lua::{Sandbox, fail, suggest};

pub const SEARCH_FIELDS: &[&str] = &["beam", "margin", "discount"];

const MOST_STEPS: usize = 7;
const WIDEST_BEAM: i32 = 1000;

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

fn read_search(value: &Value) -> mlua::Result<Search> {
    let (options, usual) = (args::table(value, "the options")?, Search::default());
    args::only_fields(&options, "look_ahead option", SEARCH_FIELDS)?;
    let width = |width: &Value| args::whole(width, "each width in 'beam'", 1..=WIDEST_BEAM).map(|width| width as usize);
    let beam = args::optional(&options.raw_get("beam")?, |beam| args::list(beam, "'beam'", MOST_STEPS, width))?;
    let margin = args::optional(&options.raw_get("margin")?, |given| number(given, "'margin'", 0.0, Weights::LARGEST))?;
    let discount = args::optional(&options.raw_get("discount")?, |given| number(given, "'discount'", 0.0, 1.0))?;
    Ok(Search {
        beam: beam.unwrap_or(usual.beam),
        margin: margin.unwrap_or(usual.margin),
        discount: discount.unwrap_or(usual.discount),
    })
}

fn look_ahead(lua: &Lua, this: &GameHandle, (weights, options): (Value, Value)) -> mlua::Result<Value> {
    let (weights, search) = (read_weights(&weights)?, args::optional(&options, read_search)?.unwrap_or_default());
    let rules = this.seat.game.borrow().rules.clone();
    // A capsule has about four placements for each column.
    let bottles = search.most_trials(&rules) as u64 * 4 * rules.width as u64;
    Sandbox::charge(lua, bottles * counting_cost(rules.width, rules.height, rules.colors))?;
    let routes = placements::charged_routes(lua, this)?;
    let ranked = this.seat.game.borrow().look_ahead(&routes, &weights, &search);
    records::list(lua, ranked, |judged| {
        let placement = capsule::to_placement(lua, &judged.placement, Some(judged.frames))?;
        placement.raw_set("value", judged.value).map(|()| placement)
    })
}

pub fn declare(members: &mut Members<GameHandle>) {
    members.method("look_ahead", 1500, look_ahead);
}
