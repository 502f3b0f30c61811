//! The one lookup for sprites by name, and for what a skin puts in place of the game's own.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::cells::{CellSprites, marked};
use super::color::Color;
use super::rect::Rect;
use super::sheets::{self, Sprite};
use super::strip::Strip;
use super::surface::{SCREEN, Surface};
use super::widgets;
use crate::engine::{self, Capsule, Cell, Display, Illustration, PlacedCell, Shape, SkinPart};

#[derive(Clone)]
pub struct Art {
    sprites: HashMap<String, Arc<Strip>>,
    /// The later wins.
    skin: Vec<(SkinPart, Arc<Strip>)>,
}

impl Art {
    pub fn standard() -> Arc<Art> {
        static STANDARD: LazyLock<Arc<Art>> = LazyLock::new(|| {
            let icon = |(name, _): (&str, _)| (name.into(), Arc::new(Strip::still(sheets::sprite(name, 0).clone())));
            Arc::new(Art { sprites: sheets::grids(sheets::ICONS).into_iter().map(icon).collect(), skin: Vec::new() })
        });
        STANDARD.clone()
    }

    /// With a mode's own over it. A part whose sprite is missing stays as it is.
    pub fn with(&self, sprites: impl IntoIterator<Item = (String, Strip)>, skin: &[(SkinPart, String)]) -> Arc<Art> {
        let mut art = self.clone();
        art.sprites.extend(sprites.into_iter().map(|(name, strip)| (name, Arc::new(strip))));
        let found = skin.iter().filter_map(|(part, name)| Some((part.clone(), art.sprites.get(name)?.clone())));
        art.skin.extend(found);
        Arc::new(art)
    }

    pub(super) fn sprite(&self, name: &str) -> Option<&Strip> {
        self.sprites.get(name).map(Arc::as_ref)
    }

    pub(super) fn part(&self, wanted: &SkinPart) -> Option<&Strip> {
        self.skin.iter().rfind(|(part, _)| part == wanted).map(|(_, strip)| &**strip)
    }

    pub(super) fn skin_of(&self, cell: Cell) -> Option<&Strip> {
        let covers = |part: &SkinPart| match *part {
            SkinPart::Cell(skinned) => skinned == Cell { tag: 0, ..cell },
            SkinPart::Halves(color) => color == cell.color && cell.shape != Shape::Virus,
            _ => false,
        };
        self.skin.iter().rfind(|(part, _)| covers(part)).map(|(_, strip)| &**strip)
    }

    /// Each `individual` virus blinks in its own time.
    pub(super) fn body(&self, cell: Cell, area: Rect, frame: u32, individual: i32) -> &Sprite {
        match self.skin_of(cell) {
            Some(strip) => strip.picture(strip.showing(frame), area),
            None => CellSprites::for_cell(area.width).body(cell, frame, individual),
        }
    }

    /// Covers the whole surface: with a sprite if one is named, and else with the skin's background or the shop.
    pub fn draw_background(&self, surface: &mut Surface, name: Option<&str>) {
        match name.and_then(|name| self.sprite(name)).or(self.part(&SkinPart::Background)) {
            Some(strip) => {
                surface.fill(SCREEN, Color::WELL);
                strip.cover(surface, SCREEN);
            }
            None => widgets::backdrop(surface),
        }
    }

    /// With the plain badge if it is tagged.
    pub fn draw_cell(&self, surface: &mut Surface, cell: Cell, area: Rect, frame: u32, alpha: u8) {
        let individual = (area.x / 8).wrapping_add((area.y / 8).wrapping_mul(37));
        surface.sprite_in(self.body(cell, area, frame, individual), area, alpha);
        if cell.tag != 0 {
            let tag = CellSprites::for_cell(area.width).tag;
            surface.sprite_in(tag, area.column(area.width - tag.width, tag.width).row(0, tag.height), alpha);
        }
    }

    /// With the badge that the mode has chosen for the cell's tag.
    pub(super) fn draw_badged(
        &self,
        surface: &mut Surface,
        display: &Display,
        cell: Cell,
        area: Rect,
        frame: u32,
        alpha: u8,
    ) {
        let Some(badge) = display.badges[usize::from(cell.tag)].as_ref().and_then(|name| self.sprite(name)) else {
            return self.draw_cell(surface, cell, area, frame, alpha);
        };
        let badge = badge.picture(badge.showing(frame), area);
        self.draw_cell(surface, Cell { tag: 0, ..cell }, area, frame, alpha);
        surface.sprite_in(badge, area, alpha);
        // A badge that hides the cell's middle hides the mark that tells colours apart without their hue.
        let hides_mark = badge.row(badge.height as usize / 2)[badge.width as usize / 2] != 0;
        if hides_mark && cell.color != engine::Color::NONE && self.skin_of(cell).is_none() {
            marked(surface, cell, area, alpha);
        }
    }

    /// As it stands, in the middle of `area`, with cells of this side.
    pub(super) fn draw_capsule(
        &self,
        surface: &mut Surface,
        display: &Display,
        capsule: &Capsule,
        area: Rect,
        side: i32,
    ) {
        let (columns, rows) = capsule.size();
        let area = area.centered(columns * side, rows * side);
        for PlacedCell { x, y, cell } in (Capsule { x: 0, y: rows - 1, ..*capsule }).cells() {
            self.draw_badged(surface, display, cell, area.column(x * side, side).row(y * side, side), 0, 255);
        }
    }

    /// In the middle of `area`, as large as fits.
    pub fn draw_illustration(&self, surface: &mut Surface, picture: &Illustration, area: Rect, frame: u32) {
        match picture {
            Illustration::Sprite(name) => self.sprite(name).iter().for_each(|it| it.fit(surface, area, frame, 255)),
            &Illustration::Cells((columns, rows), ref cells) => {
                let fitting = (area.width / columns.max(1)).min(area.height / rows.max(1));
                let side = [16, 8].into_iter().find(|&side| side <= fitting).unwrap_or(fitting);
                let grid = area.centered(columns * side, rows * side);
                surface.fill_rounded(grid.inset(-3, -3), 4, Color::WELL);
                for &PlacedCell { x, y, cell } in cells {
                    self.draw_cell(
                        surface,
                        cell,
                        grid.column((x - 1) * side, side).row((y - 1) * side, side),
                        frame,
                        255,
                    );
                }
            }
        }
    }

    /// Any sprite, for a screen's own use.
    pub fn draw_sprite(&self, surface: &mut Surface, name: &str, area: Rect, alpha: u8) {
        self.sprite(name).iter().for_each(|strip| strip.fit(surface, area, 0, alpha));
    }
}
