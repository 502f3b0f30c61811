//! The table that a script gives to `explore`.

use mlua::{Function, Table, Value};

use crate::engine::FRAME_LIMIT;
use crate::lua::fail;
use crate::scenario::start;
use crate::script::{OptionSpec, args};

pub const FIELDS: &[&str] = &["start", "check", "games", "frames", "vary"];
/// Five minutes.
const DEFAULT_FRAMES: u32 = 18_000;
const MAX_GAMES: i32 = 1_000_000;

#[derive(Clone)]
pub struct ExploreRequest {
    pub(super) start: Table,
    pub(super) check: Option<Function>,
    pub(super) games: Option<u32>,
    /// The most frames in one game.
    pub(super) frames: u32,
    pub(super) vary: Vary,
}

#[derive(Clone)]
pub enum Vary {
    Everything,
    Named(Vec<String>),
}

impl ExploreRequest {
    pub fn read(request: &Value) -> mlua::Result<ExploreRequest> {
        let request = args::table(request, "explore's second argument")?;
        args::only_fields(&request, "explore field", FIELDS)?;
        let start = args::table(&request.raw_get("start")?, "explore's 'start'")?;
        args::only_fields(&start, "pillbox.start field", start::FIELDS)?;
        if start.contains_key("check")? {
            return Err(fail("explore's 'check' goes beside 'start', and not inside it"));
        }
        let count = |field: &str, most| {
            args::optional(&request.raw_get(field)?, |count| {
                Ok(args::whole(count, &format!("'{field}'"), 1..=most)? as u32)
            })
        };
        let name = |name: &Value| args::short_text(name, "a name in 'vary'");
        let vary = match request.raw_get("vary")? {
            Value::Boolean(true) => Vary::Everything,
            Value::Nil | Value::Boolean(false) => Vary::Named(Vec::new()),
            names => Vary::Named(args::list(&names, "'vary'", OptionSpec::MAX_COUNT + 2, name)?),
        };
        Ok(ExploreRequest {
            start,
            check: args::optional(&request.raw_get("check")?, |check| args::function(check, "explore's 'check'"))?,
            games: count("games", MAX_GAMES)?,
            frames: count("frames", FRAME_LIMIT as i32)?.unwrap_or(DEFAULT_FRAMES),
            vary,
        })
    }
}
