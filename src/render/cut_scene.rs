//! Draws a cut scene, which takes the place of the bottles.
//!
//! From the top, a scene has a title, the actors, a box of text and a row of buttons. The box and the buttons have the
//! same place on every line of a scene, and the actors stand on the box, as large as the remaining room allows.

use std::cell::RefCell;
use std::sync::Arc;

use super::color::Argb;
use super::dialogue::draw_text;
use super::format::PictureShape;
use super::portrait::draw_face;
use super::rect::Rect;
use super::scene::Scene;
use super::surface::Surface;
use super::text::{LINE_HEIGHT, TextStyle, text_width, wrap};
use super::{Art, widgets};
use crate::engine::{Buttons, CutScene, Dialogue, SceneButton, StarGoal};

const MARGIN: i32 = 4;
const MAX_BOX_WIDTH: i32 = 592;
const MAX_BUTTON_WIDTH: i32 = 112;
const ACTOR_SIDES: [i32; 5] = [192, 96, 64, 48, 32];
/// An actor who is not speaking stands this much lower, behind the box.
const LISTENER_DROP: i32 = 6;
const SHELF_HEIGHT: i32 = 6;
const STAR_ROW: i32 = 22;

/// What a click or a tap on a cut scene does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutSceneClick {
    Press(Buttons),
    Pause,
}

struct CutSceneLayout {
    /// The scale of the title, the name and the text.
    scale: i32,
    title: Rect,
    stage: Rect,
    text_box: Rect,
    /// Only a touch screen has this button.
    pause: Option<Rect>,
    skip: Rect,
    next: Rect,
}

impl CutSceneLayout {
    fn of(scene: &Scene) -> CutSceneLayout {
        let format = scene.format;
        let area = scene.area.unwrap_or(format.bounds());
        let (scale, box_height) = match format.shape {
            PictureShape::Wide => (2, 72),
            PictureShape::Low => (2, 68),
            PictureShape::Tall => (1, 104),
        };
        let column = area.centered(MAX_BOX_WIDTH.min(area.width - 2 * MARGIN), area.height);
        let button_height = format.row_height().max(18);
        let buttons = column.row(area.height - button_height - 2, button_height);
        let text_box = column.row(buttons.y - area.y - box_height - 3, box_height);
        let title = column.row(MARGIN, 12 + 7 * scale);
        let count = if format.touch_target.is_some() { 3 } else { 2 };
        let width = MAX_BUTTON_WIDTH.min((buttons.width - (count - 1) * MARGIN) / count);
        let next = buttons.column(buttons.width - width, width);
        CutSceneLayout {
            scale,
            title,
            stage: column.row(title.bottom() - area.y, text_box.y - title.bottom()),
            text_box,
            pause: format.touch_target.map(|_| buttons.column(0, width)),
            skip: next.moved(-width - MARGIN, 0),
            next,
        }
    }
}

impl<'a> Scene<'a> {
    /// Returns the line of the first seat that has one.
    pub(super) fn dialogue(&self) -> Option<&'a Dialogue> {
        self.games.iter().find_map(|game| game.display.dialogue.as_ref())
    }

    /// Returns true if a cut scene is drawn in place of the bottles. None is ever drawn over a page.
    pub fn shows_cut_scene(&self) -> bool {
        self.page.is_none()
            && self.showcase.is_none()
            && self.dialogue().is_some_and(|dialogue| dialogue.scene.is_some())
    }

    pub fn cut_scene_click(&self, x: i32, y: i32) -> Option<CutSceneClick> {
        let cut_scene = self.dialogue()?.scene.as_ref()?;
        let layout = CutSceneLayout::of(self);
        if layout.pause.is_some_and(|pause| pause.contains(x, y)) {
            return Some(CutSceneClick::Pause);
        }
        let pressed = match &cut_scene.skip {
            Some(skip) if layout.skip.contains(x, y) => skip,
            _ => cut_scene.next.as_ref()?,
        };
        Some(CutSceneClick::Press(pressed.button))
    }
}

struct CachedBackground {
    art: Arc<Art>,
    name: Option<String>,
    surface: Surface,
}

/// Caches the background, because scaling it to the format would take most of a frame's time.
#[derive(Default)]
pub(super) struct CutSceneRenderer {
    background: RefCell<Option<CachedBackground>>,
}

impl CutSceneRenderer {
    /// Covers the whole surface, if the scene has a cut scene.
    pub(super) fn draw(&self, scene: &Scene, art: &Arc<Art>, surface: &mut Surface, frame: u32) {
        let Some(dialogue @ Dialogue { scene: Some(cut_scene), .. }) = scene.dialogue() else { return };
        self.draw_background(scene, art, surface);
        let layout = CutSceneLayout::of(scene);
        let speaker = draw_actors(surface, art, cut_scene, layout.stage, frame);
        let inside = widgets::panel(surface, layout.text_box);
        if scene.covered {
            return;
        }
        if let Some(title) = &cut_scene.title {
            draw_tag(surface, title, layout.title, layout.title.center_x(), Argb::CREAM, layout.scale);
        }
        draw_stars(surface, art, &cut_scene.stars, layout.stage);
        if let Some(name) = &dialogue.name {
            let height = layout.title.height - 2;
            let strip = layout.text_box.inset(6, 0).row(8 - height, height);
            draw_tag(surface, name, strip, speaker.map_or(strip.x, Rect::center_x), Argb::GOLD, layout.scale);
        }
        let text = scene.with_key_labels(&dialogue.text);
        let area = inside.inset(2, 0).row(5, inside.height - 5);
        let is_large =
            wrap(&text, area.width / layout.scale).count() as i32 * LINE_HEIGHT * layout.scale <= area.height;
        draw_text(surface, &text, dialogue.letters, area, if is_large { layout.scale } else { 1 });
        draw_buttons(surface, scene, cut_scene, &layout);
    }

    fn draw_background(&self, scene: &Scene, art: &Arc<Art>, surface: &mut Surface) {
        let mut cache = self.background.borrow_mut();
        cache.take_if(|cached| {
            !Arc::ptr_eq(&cached.art, art)
                || cached.name.as_deref() != scene.background(art)
                || cached.surface.format() != scene.format
        });
        let cached = cache.get_or_insert_with(|| {
            let mut surface = Surface::with_format(scene.format);
            art.draw_background(&mut surface, scene.background(art));
            CachedBackground { art: art.clone(), name: scene.background(art).map(String::from), surface }
        });
        surface.copy_from(&cached.surface);
    }
}

/// Draws a small panel around one line, within `strip` and as near to `center_x` as it can be.
fn draw_tag(surface: &mut Surface, text: &str, strip: Rect, center_x: i32, color: Argb, scale: i32) {
    let width = (text_width(text) * scale + 24).min(strip.width);
    let tag = strip.column((center_x - width / 2 - strip.x).clamp(0, strip.width - width), width);
    let inside = widgets::panel(surface, tag);
    surface.label(text, inside, TextStyle::new(color).scale(scale).centered().shrunk_to(text, inside.width));
}

/// Draws the actors in rows, the first of which stands on the bottom of `stage`. Returns where the speaker is.
fn draw_actors(surface: &mut Surface, art: &Art, cut_scene: &CutScene, stage: Rect, frame: u32) -> Option<Rect> {
    let count = cut_scene.actors.len() as i32;
    // A picture has empty margins, so neighbours may overlap by a third, and the title may overlap the top row.
    let per_row = |side: i32| 1 + (stage.width - side).max(0) / (side * 2 / 3);
    let rows_for = |side: i32| (count + per_row(side) - 1) / per_row(side);
    let fits = |&side: &i32| rows_for(side) * side * 3 / 4 <= stage.height && (count > 2 || rows_for(side) == 1);
    let side = ACTOR_SIDES.into_iter().find(fits).unwrap_or(ACTOR_SIDES[ACTOR_SIDES.len() - 1]);
    let rows = rows_for(side);
    let mut speaker = None;
    for row in (0..rows).rev() {
        let floor = stage.bottom() + 2 - row * side.min(stage.height / rows);
        let in_row = count * row / rows..count * (row + 1) / rows;
        let places = in_row.len() as i32;
        // Two actors face each other from the sides, which leaves the middle for the stars.
        let margin = ((stage.width - places * side) / (2 * places)).clamp(0, if places == 2 { 16 } else { side });
        for (column, index) in (0..).zip(in_row) {
            let spread = stage.width - side - 2 * margin;
            let x = stage.x + margin + if places == 1 { spread / 2 } else { spread * column / (places - 1) };
            let is_speaker = cut_scene.speaker == Some(index as usize);
            let drop = if is_speaker || rows > 1 { 0 } else { LISTENER_DROP };
            let area = Rect::new(x, floor - side + drop, side, side);
            draw_face(surface, art, &cut_scene.actors[index as usize], area, frame);
            if is_speaker {
                speaker = Some(area);
            }
        }
        if row > 0 {
            let shelf = Rect::new(stage.x, floor - 2, stage.width, SHELF_HEIGHT);
            surface.fill_rounded(shelf, 2, Argb::INK);
            surface.fill_rounded(shelf.inset(1, 1), 2, Argb::PANEL_EDGE);
        }
    }
    speaker
}

fn draw_stars(surface: &mut Surface, art: &Art, stars: &[StarGoal], stage: Rect) {
    let Some(widest) = stars.iter().map(|star| text_width(&star.text)).max() else { return };
    let height = stars.len() as i32 * STAR_ROW + 12;
    let upper_part = stage.row(0, (stage.height * 2 / 3).max(height + MARGIN));
    let inside = widgets::panel(surface, upper_part.centered(widest + STAR_ROW + 18, height));
    for (row, star) in (0..).zip(stars) {
        let row = inside.row(row * STAR_ROW, STAR_ROW);
        let (alpha, color) = if star.earned { (255, Argb::CREAM) } else { (50, Argb::MUTED) };
        art.draw_sprite(surface, "star", row.column(0, 16), alpha);
        surface.label(&star.text, row.column(STAR_ROW, row.width - STAR_ROW), TextStyle::new(color));
    }
}

fn draw_buttons(surface: &mut Surface, scene: &Scene, cut_scene: &CutScene, layout: &CutSceneLayout) {
    // Nobody has keys in a replay, or while only bots play.
    if scene.buttons.is_empty() {
        return;
    }
    if let Some(pause) = layout.pause {
        widgets::button(surface, pause, "Pause", false);
    }
    for (label, button, area) in [("Skip", &cut_scene.skip, layout.skip), ("Next", &cut_scene.next, layout.next)] {
        let Some(SceneButton { name, .. }) = button else { continue };
        match scene.buttons.iter().find(|(button, _)| button == name) {
            Some((_, key)) if scene.format.touch_target.is_none() => {
                widgets::button(surface, area, &format!("{label} ({key})"), false);
            }
            _ => widgets::button(surface, area, label, false),
        }
    }
}
