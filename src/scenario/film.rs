//! How a game looked on each frame, as the Lua tables that `film.lua` shows again.

use std::collections::VecDeque;
use std::fmt::Display;

use super::recorder::start_recorded;
use crate::engine::{self, Body, Capsule, Cell, Figure, Game, PlacedCell, Rules};
use crate::mods::{Bundle, Failure, Link, Script};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{OptionValue, Setting, Setup};

const PROJECTOR: &str = include_str!("film.lua");
/// Bytes of Lua, which must load as one script. Older shots make room.
const SIZE_LIMIT: usize = 4 << 20;

#[derive(Default)]
pub struct Film {
    /// The frames on which anything changed, each with a list of all the seats.
    shots: VecDeque<(u32, String)>,
    bytes: usize,
}

impl Film {
    pub fn shoot(&mut self, round: &Round) {
        let shot = list(round.games().iter().map(|game| seat(game)));
        if self.shots.back().is_some_and(|(_, last)| *last == shot) {
            return;
        }
        self.bytes += shot.len();
        self.shots.push_back((round.frame(), shot));
        while self.bytes > SIZE_LIMIT
            && let Some((_, oldest)) = self.shots.pop_front()
        {
            self.bytes -= oldest.len();
        }
    }

    pub fn replay(&self, round: &Round, name: &str, caption: &str) -> Result<Replay, Failure> {
        let first = self.shots.front().map_or(0, |&(frame, _)| frame);
        let frames = round.frame() - first;
        let shots = list(self.shots.iter().map(|(frame, shot)| format!("[{}]={shot}\n", frame - first)));
        let rules = list(round.games().iter().map(|game| looks(&game.rules, round.seats())));
        let (name, caption) = (text(name), text(caption));
        let reel = format!("return {{name={name},caption={caption},frames={frames},rules={rules},shots={shots}}}");

        let script = |name: &str, text: &str| Script { name: name.into(), text: text.into(), group: 1 };
        let link = |group, request: &str, script| Link { group, request: request.into(), script };
        let scripts = Bundle {
            scripts: vec![script("film.lua", PROJECTOR), script("reel.lua", &reel)],
            links: vec![link(0, "mode", 0), link(1, "require reel", 1)],
            ..Bundle::default()
        };
        let seat = |seat| Setting { seat: Some(seat), key: "seat".into(), value: OptionValue::Whole(seat as i64 + 1) };
        let settings = (0..round.seats()).map(seat).collect();
        let mut shown = start_recorded(Setup { settings, ..Setup::new("film", round.setup().seed) }, scripts)?;
        (0..frames).try_for_each(|_| shown.step(&[]))?;
        Ok(Replay::of(&shown).expect("the round keeps its inputs"))
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("{{{}}}", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

/// As much of it as can be shown. Lua reads Rust's escapes, but would join a digit to `\0`.
fn text(text: &str) -> String {
    let escaped = |letter: char| if letter == '\0' { r"\000".into() } else { letter.escape_debug().to_string() };
    format!("\"{}\"", text.chars().take(engine::Display::MAX_TEXT).map(escaped).collect::<String>())
}

fn maybe(value: Option<String>) -> String {
    value.unwrap_or_else(|| "nil".into())
}

/// The rules that decide how a game is drawn.
fn looks(rules: &Rules, seats: usize) -> String {
    let Rules { width, height, colors, spawn_x, preview, cursor, ghost, picture, blank_tile, .. } = rules;
    format!(
        "{{players={seats},width={width},height={height},colors={colors},spawn_x={spawn_x},preview={preview},\
         cursor={cursor},ghost={ghost},picture={picture},blank_tile={blank_tile}}}"
    )
}

fn capsule(capsule: &Capsule) -> String {
    let body = match capsule.body {
        Body::Pair(pair) => format!("dir={:?},colors={:?}", pair.dir.name(), capsule.letters()),
        Body::Piece(piece) => format!("shape={:?}", piece.to_string()),
    };
    format!("{{x={},y={},{body},tags={}}}", capsule.x, capsule.y, maybe(capsule.tags().map(list)))
}

fn seat(game: &Game) -> String {
    let cell = |PlacedCell { x, y, cell }| format!("{x} {y} {} {};", Cell::text(Some(cell)), cell.tag);
    let figure = |(label, figure): &(String, Figure)| match figure {
        Figure::Text(value) => list([text(label), text(value)]),
        Figure::Capsule(shown) => list([text(label), capsule(shown)]),
    };
    let tiles = game.tiles.as_ref().map(|tiles| {
        let facings = maybe(tiles.facings().map(list));
        list([tiles.width().to_string(), tiles.height().to_string(), list(tiles.list()), facings])
    });
    list([
        format!("cells={:?}", game.bottle().cells().map(cell).collect::<String>()),
        format!("capsule={}", maybe(game.capsule().as_ref().map(capsule))),
        format!("next={}", list(game.next().iter().take(game.rules.preview as usize).map(capsule))),
        format!("tiles={}", maybe(tiles)),
        format!("cursor={}", maybe(game.cursor().map(|(x, y)| format!("{{x={x},y={y}}}")))),
        format!("score={}", game.score()),
        format!("figures={}", list(game.display.figures.iter().map(figure))),
        format!("message={}", maybe(game.display.message_at(game.frame()).map(text))),
    ])
}
