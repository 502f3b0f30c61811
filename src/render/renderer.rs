//! Draws a whole frame, and holds the animation state between frames.
//!
//! Only `observe`, `idle` and `cut_to` change that state, and `draw` only reads it. So the caller may draw a frame
//! twice or skip it, and a replay looks the same at any speed.
//!
//! A frame is drawn in four passes, from back to front. The first copies the [`StaticLayer`]: the background, the empty
//! bottles and the cards' frames, which are cached until the layout or the text changes. The second draws each seat's
//! card values and board. The third draws what may overlap other seats: scores, ribbons and flying attacks. The last
//! draws the table of a page that has several seats.

use std::cell::RefCell;
use std::sync::Arc;

use super::board::Board;
use super::cut_scene::CutSceneRenderer;
use super::flights::Flights;
use super::layout::{GameLayout, SeatLayout};
use super::motion::Motion;
use super::scene::Scene;
use super::sheets::Bitmap;
use super::surface::Surface;
use super::{
    Art, backdrop, captions, cards, dialogue, glass, picture, portrait, question, results, results_table, touch_buttons,
};
use crate::engine::{Game, Panel};

/// The part of the picture that stays the same from frame to frame, and what it was drawn from.
struct StaticLayer {
    art: Arc<Art>,
    layout: GameLayout,
    title: String,
    names: Vec<Option<String>>,
    keys: Vec<(String, String)>,
    background: Option<String>,
    /// Each seat's tile picture, if it has one.
    pictures: Vec<Option<Bitmap>>,
    surface: Surface,
}

fn names_in<'a>(scene: &'a Scene) -> impl Iterator<Item = Option<&'a str>> {
    (0..scene.games.len()).map(|seat| scene.name(seat))
}

impl StaticLayer {
    fn new(scene: &Scene, art: &Arc<Art>, layout: GameLayout) -> StaticLayer {
        let seats = &layout.seats;
        let paint =
            |seat: &SeatLayout| seat.needs.picture.then(|| picture::paint(art, seat.grid.width, seat.grid.height));
        let pictures: Vec<_> = seats.iter().map(paint).collect();
        let mut surface = Surface::with_format(layout.format);
        let background = scene.background(art).map(String::from);
        art.draw_background(&mut surface, background.as_deref());
        if layout.counter_y < layout.format.counter_y() {
            backdrop::counter(&mut surface, layout.counter_y);
        }
        cards::draw_heading(&mut surface, scene, &layout);
        for (index, seat) in seats.iter().enumerate() {
            match (seat.needs.panels.shows(Panel::Glass), seat.needs.tiles) {
                (false, _) => {}
                (true, true) => glass::tray(&mut surface, seat),
                (true, false) => glass::bottle(&mut surface, seat),
            }
            cards::draw_fixed(&mut surface, scene, index, seat, pictures[index].as_ref());
        }
        let names = names_in(scene).map(|name| name.map(String::from)).collect();
        StaticLayer {
            art: art.clone(),
            layout,
            title: scene.title.into(),
            names,
            keys: scene.keys.to_vec(),
            background,
            pictures,
            surface,
        }
    }

    fn is_valid_for(&self, scene: &Scene, art: &Arc<Art>, layout: &GameLayout) -> bool {
        Arc::ptr_eq(&self.art, art)
            && self.layout == *layout
            && self.title == scene.title
            && self.names.iter().map(Option::as_deref).eq(names_in(scene))
            && self.keys == scene.keys
            && self.background.as_deref() == scene.background(art)
    }
}

/// The picture depends only on the scene, the art, and the calls to `observe` and `idle` before it.
#[derive(Default)]
pub struct Renderer {
    frame: u32,
    motions: Vec<Motion>,
    flights: Flights,
    /// A cache that `draw` fills. The picture is the same without it.
    static_layer: RefCell<Option<StaticLayer>>,
    cut_scenes: CutSceneRenderer,
}

impl Renderer {
    pub fn new() -> Renderer {
        Renderer::default()
    }

    /// Call once after each stepped frame: starts the animations of its events, and advances the others.
    pub fn observe(&mut self, games: &[Game]) {
        self.frame = self.frame.wrapping_add(1);
        self.motions.resize_with(games.len(), Motion::default);
        for (motion, game) in self.motions.iter_mut().zip(games) {
            motion.observe(game);
        }
        self.flights.observe(games);
    }

    /// Ends every animation. Call this before observing a frame that does not follow the last one.
    pub fn cut_to(&mut self, frame: u32) {
        self.frame = frame;
        self.motions.clear();
        self.flights = Flights::default();
    }

    /// Advances the animations on a frame when the games did not step.
    pub fn idle(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        for motion in &mut self.motions {
            motion.advance();
        }
        self.flights.advance();
    }

    /// Covers the whole surface.
    pub fn draw(&self, scene: &Scene, art: &Arc<Art>, surface: &mut Surface) {
        let frame = if scene.reduced_motion { 0 } else { self.frame };
        if scene.shows_cut_scene() {
            return self.cut_scenes.draw(scene, art, surface, frame);
        }
        let layout = GameLayout::of(scene);
        let mut cache = self.static_layer.borrow_mut();
        cache.take_if(|static_layer| !static_layer.is_valid_for(scene, art, &layout));
        let static_layer = &*cache.get_or_insert_with(|| StaticLayer::new(scene, art, layout));
        surface.copy_from(&static_layer.surface);

        let at_rest = Motion::default();
        let boards = static_layer.layout.seats.iter().enumerate().map(|(index, seat)| Board {
            scene,
            art,
            index,
            game: &scene.games[index],
            seat,
            motion: self.motions.get(index).unwrap_or(&at_rest),
            frame,
        });
        let boards: Vec<_> = boards.collect();
        if scene.page.is_none() {
            captions::draw(surface, &boards);
        }
        // A single seat's sheet is drawn first, as its cards are, so that a mode may draw over it.
        if let (Some(page), [_]) = (&scene.page, scene.games) {
            results::draw_sheet(surface, scene, page, frame);
        }
        for (board, picture) in boards.iter().zip(&static_layer.pictures) {
            if scene.page.is_none() {
                cards::draw_values(surface, board);
            }
            board.draw(surface, picture.as_ref());
            portrait::draw(surface, board);
        }
        if let Some(line) = scene.dialogue()
            && scene.page.is_none()
        {
            dialogue::draw_box(surface, scene, art, line, static_layer.layout.dialogue, frame);
        }
        captions::draw_panels(surface, &boards);
        for board in &boards {
            board.draw_above(surface);
        }
        if !scene.reduced_motion && !scene.covered && scene.page.is_none() {
            self.flights.draw(surface, &boards);
        }
        question::draw(surface, scene, &static_layer.layout, art, frame);
        if !scene.covered {
            touch_buttons::draw(surface, scene.touch_buttons, &static_layer.layout.buttons);
        }
        if let (Some(page), [_, _, ..]) = (&scene.page, scene.games)
            && !page.layout.sheet.is_empty()
        {
            results_table::draw(surface, scene, page, art, frame);
        }
    }
}
