//! A film records how a game looked on each frame, as Lua tables. Its replay has two scripts: `reel.lua`, which is
//! those tables, and the mode `film.lua`, which shows them. So any replay viewer can play a film.

use std::collections::VecDeque;
use std::fmt::Display;

use super::recorder::start_recorded;
use crate::engine::{self, Body, Capsule, Cell, Figure, Game, PlacedCell, Rules};
use crate::mods::{Bundle, Failure, Script, ScriptLink};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{OptionValue, Setting, Setup};

const PLAYBACK_MODE: &str = include_str!("film.lua");
/// In bytes of Lua source, which must load as one script. The oldest frames are dropped to stay within it.
const SIZE_LIMIT: usize = 4 << 20;

#[derive(Default)]
pub struct Film {
    /// The frames on which anything changed, each with a Lua list of the seats' tables.
    changes: VecDeque<(u32, String)>,
    bytes: usize,
}

impl Film {
    pub fn capture(&mut self, round: &Round) {
        let frame_table = lua_list(round.games().iter().map(|game| seat_table(game)));
        if self.changes.back().is_some_and(|(_, last)| *last == frame_table) {
            return;
        }
        self.bytes += frame_table.len();
        self.changes.push_back((round.frame(), frame_table));
        while self.bytes > SIZE_LIMIT
            && let Some((_, oldest)) = self.changes.pop_front()
        {
            self.bytes -= oldest.len();
        }
    }

    pub fn replay(&self, round: &Round, name: &str, caption: &str) -> Result<Replay, Failure> {
        let first = self.changes.front().map_or(0, |&(frame, _)| frame);
        let frames = round.frame() - first;
        let changes =
            lua_list(self.changes.iter().map(|(frame, frame_table)| format!("[{}]={frame_table}\n", frame - first)));
        let rules = lua_list(round.games().iter().map(|game| drawing_rules(&game.rules, round.seats())));
        let name = lua_string(name);
        let caption = lua_string(caption);
        let reel = format!("return {{name={name},caption={caption},frames={frames},rules={rules},changes={changes}}}");

        let script = |name: &str, text: &str| Script { name: name.into(), text: text.into(), group: 1 };
        let link = |group, request: &str, script| ScriptLink { group, request: request.into(), script };
        let scripts = Bundle {
            scripts: vec![script("film.lua", PLAYBACK_MODE), script("reel.lua", &reel)],
            links: vec![link(0, "mode", 0), link(1, "require reel", 1)],
            ..Bundle::default()
        };
        let seat = |seat| Setting { seat: Some(seat), key: "seat".into(), value: OptionValue::Whole(seat as i64 + 1) };
        let settings = (0..round.seats()).map(seat).collect();
        let mut shown = start_recorded(Setup { settings, ..Setup::new("film", round.setup().seed) }, scripts)?;
        for _ in 0..frames {
            shown.step(&[])?;
        }
        Ok(Replay::of(&shown).expect("the round records its inputs"))
    }
}

fn lua_list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("{{{}}}", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

/// Quotes text for Lua, cut to the length that can be shown. Lua understands Rust's escapes, except that it would read
/// a digit after `\0` as part of the escape.
fn lua_string(text: &str) -> String {
    let escaped = |letter: char| if letter == '\0' { r"\000".into() } else { letter.escape_debug().to_string() };
    format!("\"{}\"", text.chars().take(engine::Display::MAX_TEXT).map(escaped).collect::<String>())
}

fn or_nil(value: Option<String>) -> String {
    value.unwrap_or_else(|| "nil".into())
}

/// The rules that decide how a game is drawn.
fn drawing_rules(rules: &Rules, seats: usize) -> String {
    let Rules { width, height, colors, spawn_x, preview, cursor, ghost, picture, blank_tile, ccw_arrows, .. } = rules;
    format!(
        "{{players={seats},width={width},height={height},colors={colors},spawn_x={spawn_x},preview={preview},\
         cursor={cursor},ghost={ghost},picture={picture},blank_tile={blank_tile},ccw_arrows={ccw_arrows}}}"
    )
}

fn capsule_table(capsule: &Capsule) -> String {
    let body = match capsule.body {
        Body::Pair(pair) => format!("dir={:?},colors={:?}", pair.dir.name(), capsule.letters()),
        Body::Piece(piece) => format!("shape={:?}", piece.to_string()),
    };
    format!("{{x={},y={},{body},tags={}}}", capsule.x, capsule.y, or_nil(capsule.tags().map(lua_list)))
}

fn seat_table(game: &Game) -> String {
    let cell = |PlacedCell { x, y, cell }| format!("{x} {y} {} {};", Cell::text(Some(cell)), cell.tag);
    let figure = |(label, figure): &(String, Figure)| match figure {
        Figure::Text(value) => lua_list([lua_string(label), lua_string(value)]),
        Figure::Capsule(shown) => lua_list([lua_string(label), capsule_table(shown)]),
    };
    let tiles = game.tiles.as_ref().map(|tiles| {
        let facings = or_nil(tiles.facings().map(lua_list));
        lua_list([tiles.width().to_string(), tiles.height().to_string(), lua_list(tiles.list()), facings])
    });
    lua_list([
        format!("cells={:?}", game.bottle().cells().map(cell).collect::<String>()),
        format!("capsule={}", or_nil(game.capsule().as_ref().map(capsule_table))),
        format!("next={}", lua_list(game.next().iter().take(game.rules.preview as usize).map(capsule_table))),
        format!("tiles={}", or_nil(tiles)),
        format!("cursor={}", or_nil(game.cursor().map(|(x, y)| format!("{{x={x},y={y}}}")))),
        format!("score={}", game.score()),
        format!("figures={}", lua_list(game.display.figures.iter().map(figure))),
        format!("message={}", or_nil(game.display.message_at(game.frame()).map(lua_string))),
    ])
}
