//! One seat's animation state. The engine moves things at once, so this file remembers what the events started and lets
//! the picture catch up over a few frames.

use super::cells::hue_of;
use super::effects::{Effect, Effects};
use super::tile_turn::TileTurn;
use crate::engine::{Event, Game, PlacedCell, Status};

/// A slide always starts from the previous position, so the picture is never more than this far behind the game.
const SLIDE_FRAMES: i32 = 8;
const CLEAR_FRAMES: i32 = 100;
const SHAKE: [i32; 10] = [3, -3, 2, -2, 2, -1, 1, -1, 1, 0];

/// Cells or tiles on their way to where the game already has them.
#[derive(Default)]
struct Slide {
    /// Each move as (to, from).
    moves: Vec<((i32, i32), (i32, i32))>,
    frames_left: i32,
}

#[derive(Default)]
pub struct Motion {
    pub effects: Effects,
    pub turning: TileTurn,
    last_observed: Option<(u32, Status)>,
    tiles: Vec<u8>,
    slide: Slide,
    clear_frames_left: i32,
    shake_frames_left: usize,
    /// How strong the shake is, in thirds of `SHAKE`.
    shake_strength: i32,
    /// The frames since the game ended. `None` if the end was not observed, and then its animation is shown complete.
    since_end: Option<i32>,
}

impl Motion {
    pub fn observe(&mut self, game: &Game) {
        let now = (game.frame(), game.status());
        if self.last_observed.is_some_and(|(frame, _)| game.frame() < frame) {
            *self = Motion::default();
        }
        self.advance();
        // A game that has ended no longer steps, and may keep its last events.
        if self.last_observed.replace(now) == Some(now) {
            return;
        }
        self.observe_tiles(game);
        self.turning.observe(game.tiles.as_ref());
        let mut focus = None;
        let mut points = 0i64;
        for event in &game.events {
            match event {
                Event::Match(wave) => focus = wave.cells.get(wave.cells.len() / 2).map(PlacedCell::position),
                Event::Click(x, y) => focus = Some((*x, *y)),
                Event::Score(change) => points = points.saturating_add(*change),
                _ => {}
            }
            self.start_animation(event, game, focus);
        }
        if let Some((x, y)) = focus
            && points > 0
        {
            self.effects.start(Effect::Points(points), x, y);
        }
    }

    fn start_animation(&mut self, event: &Event, game: &Game, focus: Option<(i32, i32)>) {
        match *event {
            Event::Capsule(_) | Event::Click(..) => self.clear_frames_left = 0,
            // "CLEAR!" leaves with its bottle, unless the mode replaces that bottle at once.
            Event::Setup if self.clear_frames_left < CLEAR_FRAMES => self.clear_frames_left = 0,
            Event::HardDrop { capsule, rows } => {
                let is_top = |top: &PlacedCell| capsule.cells().all(|other| other.x != top.x || other.y >= top.y);
                for PlacedCell { x, y, cell } in capsule.cells().filter(is_top) {
                    self.effects.start(Effect::Streak { hue: hue_of(cell), rows: rows.min(y - 1) }, x, y);
                }
            }
            Event::Lock(capsule) => {
                for half in capsule.cells().filter(|half| half.y >= 1) {
                    self.effects.start(Effect::Glint, half.x, half.y);
                }
            }
            Event::Match(ref wave) if wave.chain > 1 => {
                let (x, y) = focus.unwrap_or_default();
                self.effects.start(Effect::Chain(wave.chain), x, y);
                self.start_shake(wave.chain.min(7) as i32 - 1);
            }
            Event::Pop(ref cells) => {
                for &cell in cells {
                    self.burst(cell);
                }
            }
            Event::Fall => self.slide = Slide::default(),
            Event::Twist { x, y, clockwise } if game.tiles.is_none() => {
                let ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                let moves = (0..4).map(|to| (ring[to], ring[(to + if clockwise { 3 } else { 1 }) % 4])).collect();
                self.slide = Slide { moves, frames_left: SLIDE_FRAMES };
            }
            Event::Garbage(1..) | Event::TopOut => self.start_shake(3),
            Event::Clear => self.celebrate(),
            Event::End(status) => {
                self.since_end = Some(0);
                if status == Status::Won && self.clear_frames_left == 0 {
                    self.celebrate();
                }
            }
            _ => {}
        }
    }

    fn burst(&mut self, PlacedCell { x, y, cell }: PlacedCell) {
        self.effects.start(Effect::Pop { hue: hue_of(cell) }, x, y);
    }

    fn start_shake(&mut self, strength: i32) {
        self.shake_frames_left = SHAKE.len();
        self.shake_strength = strength;
    }

    fn celebrate(&mut self) {
        self.clear_frames_left = CLEAR_FRAMES;
        self.effects.start(Effect::Confetti, 1, 1);
    }

    /// Compares the tiles with the last frame's, so that twists, swaps, undo and a mode's own edits all slide.
    fn observe_tiles(&mut self, game: &Game) {
        let Some(tiles) = game.tiles.as_ref().filter(|tiles| tiles.list() != self.tiles) else { return };
        let before = std::mem::replace(&mut self.tiles, tiles.list().to_vec());
        let position_of = |index: usize| (index as i32 % tiles.width() + 1, index as i32 / tiles.width() + 1);
        let moves = self.tiles.iter().enumerate().filter_map(|(to, tile)| {
            let from = before.iter().position(|earlier| earlier == tile)?;
            (from != to && before.len() == self.tiles.len()).then(|| (position_of(to), position_of(from)))
        });
        self.slide = Slide { moves: moves.collect(), frames_left: SLIDE_FRAMES };
    }

    pub fn advance(&mut self) {
        self.effects.advance();
        self.turning.advance();
        self.slide.frames_left = (self.slide.frames_left - 1).max(0);
        self.clear_frames_left = (self.clear_frames_left - 1).max(0);
        self.shake_frames_left = self.shake_frames_left.saturating_sub(1);
        self.since_end = self.since_end.map(|age| age.saturating_add(1));
    }

    /// Returns how many pixels from its resting position the cell or tile at `(x, y)` is drawn.
    pub fn offset(&self, x: i32, y: i32, cell_size: i32) -> (i32, i32) {
        let left = self.slide.frames_left;
        let moves = if left == 0 { &[][..] } else { &self.slide.moves };
        let Some((_, from)) = moves.iter().find(|(to, _)| *to == (x, y)) else { return (0, 0) };
        // The slide has already begun on the frame of the click, and slows towards its end.
        let eased = |cells: i32| cells * cell_size * left.pow(2) / (SLIDE_FRAMES + 1).pow(2);
        (eased(from.0 - x), eased(from.1 - y))
    }

    pub fn shake(&self) -> i32 {
        SHAKE.get(SHAKE.len() - self.shake_frames_left).map_or(0, |offset| offset * self.shake_strength / 3)
    }

    /// Returns the age of the "CLEAR!" ribbon, while it is shown.
    pub fn since_clear(&self) -> Option<i32> {
        (self.clear_frames_left > 0).then_some(CLEAR_FRAMES - self.clear_frames_left)
    }

    pub fn since_end(&self) -> i32 {
        self.since_end.unwrap_or(i32::MAX)
    }
}
