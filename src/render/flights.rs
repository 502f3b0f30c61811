//! Attacks on their way from one bottle to another.

use super::board::Board;
use super::rect::Rect;
use super::seats;
use super::surface::Surface;
use crate::engine::{Attack, Cell, Game, Shape};

const FRAMES: i32 = 32;
/// Frames from one half's leaving to the next one's.
const STAGGER: i32 = 3;
const MOST_HALVES: usize = 6;
const MOST_FLIGHTS: usize = 16;
const ARC_HEIGHT: i32 = 110;

#[derive(Default)]
pub struct Flights {
    /// Each with its sender and its age.
    flying: Vec<(usize, Attack, i32)>,
    /// The frame of each seat's last attack.
    seen: [Option<u32>; 4],
}

impl Flights {
    pub fn observe(&mut self, games: &[Game]) {
        self.advance();
        for (sender, (game, seen)) in games.iter().zip(&mut self.seen).enumerate() {
            let Some(attack) = game.garbage.last_sent.as_ref().filter(|it| it.frame == game.frame()) else { continue };
            if seen.replace(attack.frame) != Some(attack.frame) && self.flying.len() < MOST_FLIGHTS {
                self.flying.push((sender, attack.clone(), 0));
            }
        }
    }

    pub fn advance(&mut self) {
        self.flying.retain_mut(|(.., age)| {
            *age += 1;
            *age < FRAMES + STAGGER * MOST_HALVES as i32
        });
    }

    pub fn draw(&self, surface: &mut Surface, boards: &[Board]) {
        for (sender, attack, age) in &self.flying {
            let Some((from, to)) = boards.get(*sender).zip(boards.get(attack.target)) else { continue };
            let (start, end) = (from.seat.grid, to.seat.neck());
            let at = |time: i32, side: i32| {
                let along = |from: i32, to: i32| from + (to - from) * time / FRAMES;
                let lift = 4 * ARC_HEIGHT * time * (FRAMES - time) / (FRAMES * FRAMES);
                let y = (along(start.center_y(), end.center_y()) - lift).max(8);
                Rect::new(along(start.center_x(), end.center_x()), y, 0, 0).centered(side, side)
            };
            for (half, &color) in (0..).zip(attack.colors.iter().take(MOST_HALVES)) {
                let time = age - half * STAGGER;
                for back in (0..5).rev().filter(|back| (0..=FRAMES).contains(&(time - back))) {
                    let side = 22 - 4 * back;
                    surface.fill_rounded(at(time - back, side), side, seats::color(from).faded(170 - 28 * back as u8));
                }
                if (0..=FRAMES).contains(&time) {
                    from.art.draw_cell(surface, Cell::new(color, Shape::Lone), at(time, 16), 0, 255);
                }
            }
        }
    }
}
