//! Short animations over a board. Each depends only on its age, so a replay always looks the same.

use super::art::Art;
use super::backdrop::scatter;
use super::cells::POP_STEPS;
use super::color::Argb;
use super::layout::{SeatLayout, WALL};
use super::rect::Rect;
use super::sheets::tones;
use super::surface::Surface;
use super::text::{CAP_HEIGHT, TextStyle, text_width, with_commas};

/// Enough for the largest bottle to burst at once.
const MAX_ACTIVE: usize = 640;
const POP_FRAMES: i32 = 16;
const CONFETTI_PIECES: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A cell bursts into drops.
    Pop {
        hue: usize,
    },
    /// A half glints as it locks.
    Glint,
    /// The streak above a half that fell this many rows at once.
    Streak {
        hue: usize,
        rows: i32,
    },
    Points(i64),
    Chain(u32),
    Confetti,
}

impl Effect {
    fn frames(self) -> i32 {
        match self {
            Effect::Pop { .. } => 28,
            Effect::Glint => 6,
            Effect::Streak { .. } => 9,
            Effect::Points(_) | Effect::Chain(_) => 54,
            Effect::Confetti => 130,
        }
    }
}

struct ActiveEffect {
    effect: Effect,
    x: i32,
    y: i32,
    age: i32,
}

#[derive(Default)]
pub struct Effects(Vec<ActiveEffect>);

impl Effects {
    /// Starts an effect at a cell.
    pub fn start(&mut self, effect: Effect, x: i32, y: i32) {
        if matches!(effect, Effect::Chain(_)) {
            self.0.retain(|active| !matches!(active.effect, Effect::Chain(_)));
        }
        if self.0.len() < MAX_ACTIVE {
            self.0.push(ActiveEffect { effect, x, y, age: 0 });
        }
    }

    pub fn advance(&mut self) {
        self.0.retain_mut(|active| {
            active.age += 1;
            active.age < active.effect.frames()
        });
    }

    /// Draws the effects that belong to the cells, and that a mode's own drawing may therefore cover.
    pub fn draw_on_cells(&self, surface: &mut Surface, art: &Art, seat: &SeatLayout, reduced_motion: bool) {
        for &ActiveEffect { effect, x, y, age } in &self.0 {
            let cell = seat.cell_area(x, y);
            let fade = (255 - 255 * age / effect.frames()) as u8;
            match effect {
                Effect::Pop { hue } => draw_pop(surface, art, cell, hue, age, reduced_motion),
                Effect::Glint if !reduced_motion => {
                    surface.fill_rounded(cell, seat.cell / 4, Argb::WHITE.faded(fade / 2))
                }
                Effect::Streak { hue, rows } if !reduced_motion => {
                    for row in 1..=rows.min(8) {
                        let color = art.tones(hue).light.faded(fade / (2 + row as u8));
                        surface.fill(seat.cell_area(x, y - row).inset(seat.cell / 8, 0), color);
                    }
                }
                _ => {}
            }
        }
    }

    /// Draws the effects that float above everything else.
    pub fn draw_above(&self, surface: &mut Surface, seat: &SeatLayout, reduced_motion: bool) {
        for &ActiveEffect { effect, x, y, age } in &self.0 {
            let cell = seat.cell_area(x, y);
            let rise = if reduced_motion { 8 } else { 18 - (36 - age).max(0).pow(2) / 72 };
            match effect {
                Effect::Points(points) => {
                    let scale = 1 + i32::from(points >= 1000) + i32::from(points >= 5000);
                    let place = Rect { y: cell.y - rise + 4, ..cell };
                    draw_callout(surface, seat, place, &format!("+{}", with_commas(points)), scale, Argb::WHITE);
                }
                Effect::Chain(chain) => {
                    let color = tones([3, 2, 4, 1, 0][(chain as usize).saturating_sub(2).min(4)]).light;
                    draw_chain_glow(surface, seat, chain, color, if reduced_motion { 0 } else { age });
                    // The number is one size larger for its first few frames.
                    let scale = (chain.min(5) as i32 + 1) + i32::from(age < 4 && !reduced_motion);
                    let number = Rect {
                        y: (cell.y - 30 - 4 * scale).max(seat.grid.y + 4 * scale) - rise,
                        ..seat.grid.row(0, 0)
                    };
                    let plate = draw_callout(surface, seat, number, &format!("×{chain}"), scale, color);
                    draw_callout(
                        surface,
                        seat,
                        plate.row(plate.height + 5, 0),
                        "CHAIN",
                        1 + i32::from(chain > 3),
                        color,
                    );
                }
                Effect::Confetti if !reduced_motion => draw_confetti(surface, seat.board(), age),
                _ => {}
            }
        }
    }
}

/// Lights the bottle's walls from the bottom up. A longer chain reaches higher and glows further into the bottle.
fn draw_chain_glow(surface: &mut Surface, seat: &SeatLayout, chain: u32, color: Argb, age: i32) {
    let steps = chain.clamp(2, 6) as i32 - 1;
    let height = seat.grid.height * steps / 5;
    let lit = seat.grid.row(seat.grid.height - height, height);
    let strength = (255 - 255 * age / Effect::Chain(chain).frames()) as u8;
    for (wall, inwards) in [(lit.column(-WALL + 1, WALL - 1), 1), (lit.column(lit.width, WALL - 1), -1)] {
        surface.fill(wall, color.faded(strength));
        for step in 1..steps.min(seat.cell / 4) {
            surface.fill(wall.moved(inwards * step * wall.width, 0), color.faded(strength / (2 + 2 * step as u8)));
        }
    }
}

/// Draws text on a dark plate centred on `place`, so that it can be read over any cells. Returns the plate's area.
fn draw_callout(surface: &mut Surface, seat: &SeatLayout, place: Rect, text: &str, scale: i32, color: Argb) -> Rect {
    let scale = scale.min(seat.board().width.max(64) / (text_width(text) + 3)).max(1);
    let plate = place.centered((text_width(text) + 2) * scale + 6, (CAP_HEIGHT + 1) * scale + 6);
    let plate = Rect { x: plate.x.min(seat.board().right() - plate.width).max(seat.board().x), ..plate };
    surface.fill_rounded(plate, 5, color);
    surface.fill_rounded(plate.inset(1, 1), 4, Argb::INK);
    surface.label(text, plate, TextStyle::new(color).scale(scale).centered());
    plate
}

fn draw_pop(surface: &mut Surface, art: &Art, cell: Rect, hue: usize, age: i32, reduced_motion: bool) {
    if age < POP_FRAMES {
        let step = if reduced_motion { 1 } else { (age * POP_STEPS as i32 / POP_FRAMES) as usize };
        surface.sprite_in(art.cell_sprites(cell.width).pop(hue, step), cell, 255);
    }
    if reduced_motion || age < 4 {
        return;
    }
    let time = age - 3;
    let tones = art.tones(hue);
    let size = if age < 18 && cell.width > 8 { 2 } else { 1 };
    for drop in 0..4 {
        let sideways = scatter(cell.x + drop, cell.y, 33) - 16;
        let upwards = 10 + scatter(cell.y + drop, cell.x, 22);
        let dx = sideways * time;
        let dy = time * time * 3 / 2 - upwards * time;
        let at = cell.centered(size, size).moved(dx * cell.width / 220, dy * cell.width / 220);
        surface.fill(at, if drop % 2 == 0 { tones.light } else { tones.body });
    }
}

fn draw_confetti(surface: &mut Surface, board: Rect, age: i32) {
    for piece in 0..CONFETTI_PIECES {
        let time = age - scatter(piece, 1, 40);
        if !(0..90).contains(&time) {
            continue;
        }
        // Thrown up from the neck, slowed by the air, then drifting down.
        let thrown = 100 - (30 - time).max(0).pow(2) / 9;
        let x = board.center_x() + (scatter(piece, 2, board.width + 60) - board.width / 2 - 30) * thrown / 100;
        let y = board.y - scatter(piece, 3, 60) * thrown / 100 + time * time * (2 + scatter(piece, 4, 4)) / 180;
        let (width, height) = [(3, 3), (4, 2), (3, 1), (2, 3)][((time / 5 + piece) % 4) as usize];
        surface.fill(Rect::new(x, y, width, height), tones(piece as usize).body);
    }
}
