//! Animates attacks as they fly from one bottle to another.

use super::board::Board;
use super::rect::Rect;
use super::seats;
use super::surface::Surface;
use crate::engine::{Attack, Cell, Game, Shape};

const FRAMES: i32 = 32;
/// The frames between the departures of two halves.
const STAGGER: i32 = 3;
const MAX_HALVES: usize = 6;
const MAX_FLIGHTS: usize = 16;
const ARC_HEIGHT: i32 = 110;

struct Flight {
    sender: usize,
    attack: Attack,
    age: i32,
}

#[derive(Default)]
pub struct Flights {
    flying: Vec<Flight>,
    /// The frame of each seat's last attack.
    last_attack_frame: [Option<u32>; 4],
}

impl Flights {
    pub fn observe(&mut self, games: &[Game]) {
        self.advance();
        for (sender, (game, last_attack_frame)) in games.iter().zip(&mut self.last_attack_frame).enumerate() {
            let Some(attack) = game.garbage.last_sent.as_ref().filter(|sent| sent.frame == game.frame()) else {
                continue;
            };
            if last_attack_frame.replace(attack.frame) != Some(attack.frame) && self.flying.len() < MAX_FLIGHTS {
                self.flying.push(Flight { sender, attack: attack.clone(), age: 0 });
            }
        }
    }

    pub fn advance(&mut self) {
        self.flying.retain_mut(|Flight { age, .. }| {
            *age += 1;
            *age < FRAMES + STAGGER * MAX_HALVES as i32
        });
    }

    pub fn draw(&self, surface: &mut Surface, boards: &[Board]) {
        for Flight { sender, attack, age } in &self.flying {
            let Some((from, to)) = boards.get(*sender).zip(boards.get(attack.target)) else { continue };
            let start = from.seat.grid;
            let end = to.seat.neck();
            let area_at = |time: i32, side: i32| {
                let along = |from: i32, to: i32| from + (to - from) * time / FRAMES;
                let lift = 4 * ARC_HEIGHT * time * (FRAMES - time) / (FRAMES * FRAMES);
                let y = (along(start.center_y(), end.center_y()) - lift).max(8);
                Rect::new(along(start.center_x(), end.center_x()), y, 0, 0).centered(side, side)
            };
            for (half, &color) in (0..).zip(attack.colors.iter().take(MAX_HALVES)) {
                let time = age - half * STAGGER;
                for trail in (0..5).rev().filter(|trail| (0..=FRAMES).contains(&(time - trail))) {
                    let side = 22 - 4 * trail;
                    surface.fill_rounded(
                        area_at(time - trail, side),
                        side,
                        seats::color(from.scene.games, from.index).faded(170 - 28 * trail as u8),
                    );
                }
                if (0..=FRAMES).contains(&time) {
                    from.art.draw_cell(surface, Cell::new(color, Shape::Lone), area_at(time, 16), 0, 255);
                }
            }
        }
    }
}
