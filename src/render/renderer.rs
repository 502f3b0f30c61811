//! Puts a whole frame together, and keeps the animations between frames.

use std::sync::Arc;

use super::board::Board;
use super::flights::Flights;
use super::layout::{self, SeatLayout};
use super::motion::Motion;
use super::scene::Scene;
use super::sheets::Sprite;
use super::surface::Surface;
use super::{Art, cards, glass, picture, results};
use crate::engine::{Game, Panel};

/// The part of the picture that stays the same from frame to frame, and what it was drawn from.
struct Scenery {
    seats: Vec<SeatLayout>,
    title: String,
    names: Vec<Option<String>>,
    keys: Vec<(String, String)>,
    background: Option<String>,
    /// Each seat's tile picture, if it has one.
    pictures: Vec<Option<Sprite>>,
    surface: Surface,
}

fn names_in<'a>(scene: &'a Scene) -> impl Iterator<Item = Option<&'a str>> {
    (0..scene.games.len()).map(|seat| scene.name(seat))
}

impl Scenery {
    fn new(scene: &Scene, art: &Art, seats: Vec<SeatLayout>) -> Scenery {
        let paint =
            |seat: &SeatLayout| seat.needs.picture.then(|| picture::paint(art, seat.grid.width, seat.grid.height));
        let pictures: Vec<_> = seats.iter().map(paint).collect();
        let mut surface = Surface::new();
        let background = scene.background().map(String::from);
        art.draw_background(&mut surface, background.as_deref());
        cards::draw_heading(&mut surface, scene, &seats);
        for (index, seat) in seats.iter().enumerate() {
            match (seat.needs.panels.shows(Panel::Glass), seat.needs.tiles) {
                (false, _) => {}
                (true, true) => glass::tray(&mut surface, seat),
                (true, false) => glass::bottle(&mut surface, seat),
            }
            cards::draw_fixed(&mut surface, scene, index, seat, pictures[index].as_ref());
        }
        let (title, names, keys) =
            (scene.title.into(), names_in(scene).map(|name| name.map(String::from)).collect(), scene.keys.to_vec());
        Scenery { seats, title, names, keys, background, pictures, surface }
    }

    fn suits(&self, scene: &Scene, seats: &[SeatLayout]) -> bool {
        self.seats == seats
            && self.title == scene.title
            && self.names.iter().map(Option::as_deref).eq(names_in(scene))
            && self.keys == scene.keys
            && self.background.as_deref() == scene.background()
    }
}

/// Draws one round. The picture depends only on the scene and on the calls to `observe` and `idle` before it.
pub struct Renderer {
    art: Arc<Art>,
    frame: u32,
    motions: Vec<Motion>,
    flights: Flights,
    scenery: Option<Scenery>,
}

impl Default for Renderer {
    fn default() -> Renderer {
        Renderer { art: Art::standard(), frame: 0, motions: Vec::new(), flights: Flights::default(), scenery: None }
    }
}

impl Renderer {
    pub fn new() -> Renderer {
        Renderer::default()
    }

    /// Cheap if it has this art already.
    pub fn use_art(&mut self, art: &Arc<Art>) {
        if !Arc::ptr_eq(&self.art, art) {
            (self.art, self.scenery) = (art.clone(), None);
        }
    }

    /// Call once after each stepped frame: starts the animations of its events, and advances the others.
    pub fn observe(&mut self, games: &[&Game]) {
        self.frame = self.frame.wrapping_add(1);
        self.motions.resize_with(games.len(), Motion::default);
        self.motions.iter_mut().zip(games).for_each(|(motion, game)| motion.observe(game));
        self.flights.observe(games);
    }

    /// Ends every animation, for when the frame to be observed next does not follow the last.
    pub fn cut_to(&mut self, frame: u32) {
        self.frame = frame;
        self.motions.clear();
        self.flights = Flights::default();
    }

    /// Advances the animations on a frame when the games did not step.
    pub fn idle(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        self.motions.iter_mut().for_each(Motion::advance);
        self.flights.advance();
    }

    /// Covers the whole surface.
    pub fn draw(&mut self, scene: &Scene, surface: &mut Surface) {
        let seats = layout::seats(scene);
        self.scenery.take_if(|scenery| !scenery.suits(scene, &seats));
        let scenery = &*self.scenery.get_or_insert_with(|| Scenery::new(scene, &self.art, seats));
        surface.copy_from(&scenery.surface);

        self.motions.resize_with(scene.games.len(), Motion::default);
        let frame = if scene.reduced_motion { 0 } else { self.frame };
        let boards = scenery.seats.iter().enumerate().map(|(index, seat)| Board {
            scene,
            art: &self.art,
            index,
            game: scene.games[index],
            seat,
            motion: &self.motions[index],
            frame,
        });
        let boards: Vec<_> = boards.collect();
        for (board, picture) in boards.iter().zip(&scenery.pictures) {
            cards::draw_values(surface, board);
            board.draw(surface, picture.as_ref());
        }
        boards.iter().for_each(|board| board.draw_above(surface));
        if !scene.reduced_motion && !scene.covered {
            self.flights.draw(surface, &boards);
        }
        if scene.results && boards.len() > 1 {
            results::draw_shared(surface, &boards, &scenery.seats);
        }
    }

    /// The line of `scene.keys`, and the key of that line, at a pixel of the surface.
    pub fn key_at(&self, scene: &Scene, x: i32, y: i32) -> Option<(usize, usize)> {
        cards::key_at(scene, &layout::seats(scene), x, y)
    }

    /// The seat (from 0) and the cell or tile (from 1) at a pixel of the surface.
    pub fn cell_at(&self, scene: &Scene, x: i32, y: i32) -> Option<(usize, i32, i32)> {
        let seats = layout::seats(scene);
        seats.iter().enumerate().find_map(|(index, seat)| seat.cell_at(x, y).map(|(x, y)| (index, x, y)))
    }
}
