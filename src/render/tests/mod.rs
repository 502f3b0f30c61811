//! The renderer's tests, and the games and pictures that they share.

mod drawing;
mod files;
mod fitted;
mod formats;
mod game_view;
mod icon;
mod layouts;
mod palettes;
mod pointers;
mod scenes;
mod skins;
mod versus;

use std::slice::from_ref;

use super::layout::{self, SeatLayout};
use super::renderer::Renderer;
use super::{Art, Rect, SCREEN, Scene, Surface};
use crate::engine::{Bottle, Color, Game, Kicks, Rules, Tiles};

fn color(letter: char) -> Color {
    Color::from_letter(letter).unwrap()
}

/// A game with this bottle and no capsule, idle at frame 0.
fn game(rules: Rules, picture: &str) -> Game {
    let mut game = Game::new(rules.clone(), Kicks::standard(&rules).into());
    while let Some(hook) = game.resume() {
        if hook == crate::engine::Hook::Spawn {
            game.supply(None);
        }
    }
    *game.bottle_mut() = Bottle::from_picture(picture, &rules).unwrap();
    game
}

fn tile_game(rules: Rules, width: i64, height: i64) -> Game {
    let mut game = game(rules, "");
    game.tiles = Some(Tiles::new(width, height, None).unwrap());
    game
}

fn seat(game: &Game) -> SeatLayout {
    layout::seats(&Scene::new(from_ref(game), "")).remove(0)
}

fn drawn(renderer: &Renderer, scene: &Scene) -> Surface {
    let mut surface = Surface::new();
    renderer.draw(scene, &Art::standard(), &mut surface);
    surface
}

/// Draws the game with a renderer that has observed none of it.
fn still(game: &Game) -> Surface {
    drawn(&Renderer::new(), &Scene::new(from_ref(game), ""))
}

fn pixels(surface: &Surface, area: Rect) -> Vec<u32> {
    surface.cut(area).pixels.iter().map(|pixel| pixel & 0xff_ffff).collect()
}

/// The smallest rectangle that holds every difference between two pictures.
fn changed(before: &Surface, after: &Surface) -> Option<Rect> {
    let pairs = (0..).zip(before.pixels().iter().zip(after.pixels()));
    let places = pairs.filter(|(_, (old, new))| old != new).map(|(at, _)| (at % SCREEN.width, at / SCREEN.width));
    let (xs, ys): (Vec<i32>, Vec<i32>) = places.unzip();
    let (x, y) = (*xs.iter().min()?, *ys.iter().min()?);
    Some(Rect::new(x, y, xs.iter().max()? + 1 - x, ys.iter().max()? + 1 - y))
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    outer.intersection(inner) == inner
}
