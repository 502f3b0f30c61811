//! Looks up sprites by name, and the sprites that a skin uses in place of the game's own.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::cells::CellSprites;
use super::color::Argb;
use super::rect::Rect;
use super::sheets::{self, Bitmap, Tones};
use super::strip::Strip;
use super::surface::Surface;
use super::widgets;
use crate::engine::{self, Capsule, Cell, Display, Illustration, Palette, PlacedCell, Shape, SkinPart};

#[derive(Clone)]
pub struct Art {
    sprites: HashMap<String, Arc<Strip>>,
    /// A later entry overrides an earlier one.
    skin: Vec<(SkinPart, Arc<Strip>)>,
    palette: Palette,
}

impl Art {
    pub fn standard() -> Arc<Art> {
        Art::in_palette(Palette::Standard)
    }

    /// Returns the shipped art with cells in these colours. Each call for one palette returns the same `Arc`.
    pub fn in_palette(palette: Palette) -> Arc<Art> {
        static SHIPPED: LazyLock<[Arc<Art>; Palette::ALL.len()]> = LazyLock::new(|| {
            let icon = |(name, _): (&str, _)| (name.into(), Arc::new(Strip::still(sheets::sprite(name, 0).clone())));
            let sprites: HashMap<_, _> = sheets::grids(sheets::ICONS).into_iter().map(icon).collect();
            Palette::ALL.map(|palette| Arc::new(Art { sprites: sprites.clone(), skin: Vec::new(), palette }))
        });
        SHIPPED[palette as usize].clone()
    }

    /// Returns the shipped sprites for cells of `size` pixels, in the player's palette.
    pub(super) fn cell_sprites(&self, size: i32) -> &'static CellSprites {
        CellSprites::of(self.palette, size)
    }

    /// Returns the tones of a capsule colour in the player's palette.
    pub(super) fn tones(&self, hue: usize) -> Tones {
        sheets::tones_in(self.palette, hue)
    }

    /// Returns this art with a mode's sprites and skin added. A part whose sprite is missing keeps its old look.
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
        self.skin_of_tag(cell).or_else(|| self.skin.iter().rfind(|(part, _)| covers(part)).map(|(_, strip)| &**strip))
    }

    /// Of the parts that name the cell's tag, the narrowest wins.
    fn skin_of_tag(&self, cell: Cell) -> Option<&Strip> {
        if cell.tag == 0 {
            return None;
        }
        let of_cell = SkinPart::Tagged(cell.tag, Some(cell.color), Some(cell.shape));
        let of_halves = || self.part(&SkinPart::Tagged(cell.tag, Some(cell.color), None));
        let narrow = self.part(&of_cell).or_else(|| of_halves().filter(|_| cell.shape != Shape::Virus));
        narrow.or_else(|| self.part(&SkinPart::Tagged(cell.tag, None, None)))
    }

    fn draw_body(&self, surface: &mut Surface, cell: Cell, area: Rect, frame: u32, alpha: u8) {
        let blink_seed = (area.x / 8).wrapping_add((area.y / 8).wrapping_mul(37));
        surface.sprite_in(self.body(cell, area, frame, blink_seed), area, alpha);
    }

    /// Returns a cell's sprite without its badge. Viruses with different `blink_seed`s blink at different times.
    pub(super) fn body(&self, cell: Cell, area: Rect, frame: u32, blink_seed: i32) -> &Bitmap {
        match self.skin_of(cell) {
            Some(strip) => strip.picture(strip.picture_number(frame), area),
            None => self.cell_sprites(area.width).body(cell, frame, blink_seed),
        }
    }

    /// Covers the whole surface with the named sprite, or else the skin's background, or else the shop.
    pub fn draw_background(&self, surface: &mut Surface, name: Option<&str>) {
        match name.and_then(|name| self.sprite(name)).or(self.part(&SkinPart::Background)) {
            Some(strip) => {
                surface.fill(surface.bounds(), Argb::WELL);
                strip.cover(surface, surface.bounds());
            }
            None => widgets::backdrop(surface),
        }
    }

    /// Draws a cell, with the default badge if the cell has a tag that the skin does not show.
    pub fn draw_cell(&self, surface: &mut Surface, cell: Cell, area: Rect, frame: u32, alpha: u8) {
        self.draw_body(surface, cell, area, frame, alpha);
        if cell.tag != 0 && self.skin_of_tag(cell).is_none() {
            let tag = self.cell_sprites(area.width).tag;
            surface.sprite_in(tag, area.column(area.width - tag.width, tag.width).row(0, tag.height), alpha);
        }
    }

    /// Draws a cell with the badge that the mode has chosen for its tag.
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
        let badge = badge.picture(badge.picture_number(frame), area);
        self.draw_body(surface, cell, area, frame, alpha);
        surface.sprite_in(badge, area, alpha);
        // A badge over the cell's middle would hide the mark that colour-blind players rely on, so the mark is redrawn.
        let hides_mark = badge.row(badge.height as usize / 2)[badge.width as usize / 2] != 0;
        if hides_mark && cell.color != engine::Color::NONE && self.skin_of(cell).is_none() {
            self.cell_sprites(area.width).draw_color_mark(surface, cell, area, alpha);
        }
    }

    /// Draws a capsule in its current orientation in the middle of `area`, with cells of `side` pixels.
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

    /// Draws an illustration in the middle of `area`, as large as fits.
    pub fn draw_illustration(&self, surface: &mut Surface, picture: &Illustration, area: Rect, frame: u32) {
        match picture {
            Illustration::Sprite(name) => {
                if let Some(strip) = self.sprite(name) {
                    strip.fit(surface, area, frame, 255);
                }
            }
            &Illustration::Cells((columns, rows), ref cells) => {
                let fitting = (area.width / columns.max(1)).min(area.height / rows.max(1));
                let side = [16, 8].into_iter().find(|&side| side <= fitting).unwrap_or(fitting);
                let grid = area.centered(columns * side, rows * side);
                surface.fill_rounded(grid.inset(-3, -3), 4, Argb::WELL);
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

    /// Draws a named sprite in `area`. An unknown name draws nothing.
    pub fn draw_sprite(&self, surface: &mut Surface, name: &str, area: Rect, alpha: u8) {
        if let Some(strip) = self.sprite(name) {
            strip.fit(surface, area, 0, alpha);
        }
    }
}
