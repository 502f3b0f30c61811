//! The runs that `find_matches` is given, and those that it returns.

use mlua::{Lua, Table, Value};

use super::{args, records};
use crate::engine::{Bottle, MatchWave, Run, RunDir};
use crate::lua::Sandbox;

/// Each is the number of cells in the largest bottle.
const MOST_RUNS: usize = 512;
const MOST_CELLS: usize = 512;

pub fn to_list(lua: &Lua, bottle: &Bottle, runs: Vec<Run>) -> mlua::Result<Table> {
    records::wave(lua, &MatchWave { cells: bottle.cells_of(&runs), runs, viruses: 0, chain: 0 })?.raw_get("runs")
}

/// Empty cells and walls are left out, and so is a run with nothing else.
pub fn read(lua: &Lua, answer: &Value, bottle: &Bottle) -> mlua::Result<Vec<Run>> {
    let position = |cell: &Value| {
        Sandbox::charge(lua, 20)?;
        let cell = args::table(cell, "each of a run's cells")?;
        args::inside(&cell.raw_get("x")?, &cell.raw_get("y")?, (bottle.width(), bottle.height()))
    };
    let run = |run: &Value| {
        let run = args::table(run, "each run")?;
        let mut cells = args::list(&run.raw_get("cells")?, "a run's cells", MOST_CELLS, position)?;
        cells.retain(|&(x, y)| bottle.get(x, y).is_some() && !bottle.has_wall(x, y));
        cells.sort_by_key(|&(x, y)| (y, x));
        cells.dedup();
        let names = RunDir::ALL.map(RunDir::name);
        let name = args::optional(&run.raw_get("dir")?, |dir| args::name_among(dir, "dir of a run", &names))?;
        let dir = RunDir::ALL.into_iter().find(|dir| Some(dir.name()) == name).unwrap_or(RunDir::Group);
        let first = cells.first().and_then(|&(x, y)| bottle.get(x, y));
        Ok(first.map(|first| Run { color: first.color, dir, cells }))
    };
    let runs = args::optional(answer, |runs| args::list(runs, "what find_matches returns", MOST_RUNS, run))?;
    Ok(runs.into_iter().flatten().flatten().collect())
}
