//! Draws what is in and over one seat's bottle or tray.

use super::art::Art;
use super::color::Argb;
use super::layout::{Card, SeatLayout, WALL};
use super::motion::Motion;
use super::page::PageKind;
use super::rect::Rect;
use super::scene::Scene;
use super::sheets::Bitmap;
use super::surface::Surface;
use super::text::TextStyle;
use super::{commands, glass, pointers, seats, tiles};
use crate::engine::{Capsule, Cell, Game, Hint, PlacedCell, Shape, Status, Tiles};

/// The opacity of a half that sticks out of the bottle.
const OUTSIDE_ALPHA: u8 = 128;
const GHOST_ALPHA: u8 = 56;
const TARGET_ALPHA: u8 = 150;
const SKINNED_GHOST_ALPHA: u8 = 90;

/// One seat on one frame.
pub struct Board<'a> {
    pub scene: &'a Scene<'a>,
    pub art: &'a Art,
    pub index: usize,
    pub game: &'a Game,
    pub seat: &'a SeatLayout,
    pub motion: &'a Motion,
    /// The frame count for looping animations. It stays at 0 under reduced motion.
    pub frame: u32,
}

impl Board<'_> {
    pub fn draw(&self, surface: &mut Surface, picture: Option<&Bitmap>) {
        let Board { game, seat, .. } = *self;
        seats::draw(surface, self);
        if self.scene.covered {
            return glass::frost(surface, seat);
        }
        match &game.tiles {
            Some(grid) => self.draw_tray(surface, grid, picture),
            // The cells are clipped, so that a shake cannot move them out from under a mode's drawing.
            None => surface.clipped(seat.grid, |surface| self.draw_bottle(surface)),
        }
        // Drops must not fall on the text below the board.
        let above_counter = surface.bounds().row(0, seat.grid.bottom());
        surface.clipped(above_counter, |surface| {
            self.motion.effects.draw_on_cells(surface, self.art, seat, self.scene.reduced_motion)
        });
        if game.status() == Status::Playing && game.tiles.is_none() {
            match self.scene.target {
                Some((seat, placement)) if seat == self.index => self.draw_target(surface, placement),
                _ => self.draw_ghost(surface),
            }
        }
        commands::draw(surface, self);
        if game.status() == Status::Playing {
            if game.tiles.is_none() {
                self.draw_warning(surface);
                self.draw_garbage(surface);
                self.draw_capsule(surface);
            }
            self.draw_pointers(surface);
        }
    }

    fn draw_tray(&self, surface: &mut Surface, grid: &Tiles, picture: Option<&Bitmap>) {
        let finished = grid.solved() && self.game.status() == Status::Won && self.motion.since_end() > 8;
        match picture {
            Some(whole) if finished => surface.sprite(whole, self.seat.grid.x, self.seat.grid.y),
            _ => tiles::draw(surface, self, grid, picture),
        }
    }

    /// Draws the parts that may overlap the cards and the other seats.
    pub fn draw_above(&self, surface: &mut Surface) {
        if self.scene.covered {
            return;
        }
        // On a page, several boards stand so close that confetti would cover their names.
        let is_crowded = self.scene.page.is_some() && self.scene.games.len() > 1;
        let room = if is_crowded { self.seat.grid } else { surface.bounds() };
        surface.clipped(room, |surface| self.motion.effects.draw_above(surface, self.seat, self.scene.reduced_motion));
        self.draw_announcement(surface);
    }

    /// Returns where the cell or tile at `(x, y)` is drawn on this frame, with any slide or shake.
    pub fn place(&self, x: i32, y: i32) -> Rect {
        let area = self.seat.cell_area(x, y);
        if self.scene.reduced_motion {
            return area;
        }
        let (dx, dy) = self.motion.offset(x, y, self.seat.cell);
        area.moved(dx + self.motion.shake(), dy)
    }

    /// Rises from 0 to `peak` and falls again about once a second; `peak` under reduced motion.
    pub(super) fn pulse(&self, peak: u8) -> u8 {
        ((self.frame % 48).abs_diff(24) * u32::from(peak) / 24) as u8
    }

    fn draw_bottle(&self, surface: &mut Surface) {
        // A mode may replace a level on the frame that clears it. Its page then has the frame before, with the last match.
        let is_cleared = self.scene.page.is_some_and(|page| page.kind == PageKind::ClearedLevel);
        let gone = if is_cleared { self.game.matched() } else { &[] };
        let cells = self.game.spilled().unwrap_or(self.game.bottle()).cells();
        for PlacedCell { x, y, cell } in cells.filter(|placed| !gone.contains(placed)) {
            self.art.draw_badged(surface, &self.game.display, cell, self.place(x, y), self.frame, 255);
        }
        if is_cleared {
            return;
        }
        for &PlacedCell { x, y, .. } in self.game.matched() {
            if let Some(cell) = self.game.bottle().get(x, y) {
                let area = self.place(x, y);
                let glow = self.art.body(cell, area, self.frame, 0).silhouette(Argb::WHITE);
                surface.sprite_in(&glow, area, 150);
            }
        }
    }

    /// Draws the pointed placement inside a cursor's brackets. Like the ghost, it is left out where it would give away
    /// hidden cells.
    fn draw_target(&self, surface: &mut Surface, placement: Capsule) {
        if placement.cells().any(|placed| self.game.display.hides(placed.x, placed.y)) {
            return;
        }
        for (area, cell, _) in self.cells_of(placement) {
            self.art.draw_badged(surface, &self.game.display, cell, area, 0, TARGET_ALPHA);
        }
        pointers::draw_brackets(surface, self.area_of(placement).inset(-2, -2));
    }

    fn draw_ghost(&self, surface: &mut Surface) {
        let game = self.game;
        let sprites = self.art.cell_sprites(self.seat.cell);
        if !self.scene.ghost || !game.rules.ghost {
            return;
        }
        let Some(ghost) = game.ghost() else { return };
        // If the mode hides any half, the whole ghost is left out. A half above the top row would otherwise stick out.
        if ghost.cells().any(|placed| game.display.hides(placed.x, placed.y)) {
            return;
        }
        for (area, cell, alpha) in self.cells_of(ghost) {
            // A skin has its own shape, which the standard rim would not follow.
            let skinned = self.art.skin_of(cell).is_some();
            self.art.draw_badged(
                surface,
                &game.display,
                cell,
                area,
                0,
                if skinned { SKINNED_GHOST_ALPHA } else { GHOST_ALPHA },
            );
            if !skinned {
                surface.sprite_in(sprites.rim(cell), area, alpha / 3 * 2);
            }
        }
    }

    fn draw_capsule(&self, surface: &mut Surface) {
        let game = self.game;
        let sprites = self.art.cell_sprites(self.seat.cell);
        let hint = match self.scene.hint {
            Some((seat, placement)) if seat == self.index => Some(Hint::Placement(placement)),
            _ => game.display.hint,
        };
        if let Some(Hint::Placement(hint)) = hint {
            for (area, cell, _) in self.cells_of(hint) {
                self.art.draw_badged(surface, &game.display, cell, area, 0, 60 + self.pulse(70));
                surface.sprite_in(&sprites.rim(cell).silhouette(Argb::WHITE), area, 255);
            }
            self.draw_hint_arrow(surface, self.area_of(hint).moved(0, -self.seat.cell / 2));
        }
        let Some(capsule) = game.capsule() else { return };
        for (area, cell, alpha) in self.cells_of(capsule) {
            self.art.draw_badged(surface, &game.display, cell, area, self.frame, alpha);
        }
    }

    fn area_of(&self, capsule: Capsule) -> Rect {
        self.cells_of(capsule).map(|(area, ..)| area).reduce(Rect::union).unwrap_or_default()
    }

    /// Returns each cell of a capsule, with its area and opacity.
    fn cells_of(&self, capsule: Capsule) -> impl Iterator<Item = (Rect, Cell, u8)> {
        capsule.cells().map(move |PlacedCell { x, y, cell }| {
            let sticks_out = y < 1 && !capsule.in_neck();
            (self.seat.cell_area(x, y), cell, if sticks_out { OUTSIDE_ALPHA } else { 255 })
        })
    }

    /// Draws a red glow and a warning sign while the stack is close under the neck.
    fn draw_warning(&self, surface: &mut Surface) {
        if !self.game.near_neck() {
            return;
        }
        let seat = self.seat;
        let red = Argb::rgb(0xff3048);
        let strength = 130 + self.pulse(125);
        for band in 0..6 {
            let strip = seat.grid.row(band * seat.cell / 4, seat.cell / 4);
            surface.fill(strip, red.faded(strength).faded(72 - band as u8 * 12));
        }
        let neck = seat.neck();
        surface.fill(neck, red.faded(strength).faded(80));
        surface.fill(neck.inset(-WALL - 2, 0).row(1 - WALL, WALL - 2), red.faded(strength));
        // The sign takes the narrower shoulder if there is room, and else the far end of the wider one.
        let left = neck.x - WALL - 15;
        let right = neck.right() + WALL + 4;
        let x = match self.right_shoulder_is_wider() {
            true if left <= seat.lane.x => seat.grid.right() - 11,
            true => left,
            false if right + 11 >= seat.lane.right() => seat.grid.x,
            false => right,
        };
        // A tag would be in the sign's way.
        if seat.card(Card::Tag).is_some() {
            return;
        }
        let sign = Rect::new(x, seat.grid.y - WALL - 13, 11, 11);
        surface.fill_rounded(sign.inset(-1, -1), 4, Argb::INK);
        surface.fill_rounded(sign, 3, red);
        surface.label("!", sign, TextStyle::new(Argb::WHITE).centered());
    }

    /// Returns true if the bottle's wider shoulder is its right one.
    fn right_shoulder_is_wider(&self) -> bool {
        self.seat.neck().center_x() <= self.seat.grid.center_x()
    }

    /// Draws the pending garbage in a row on the shoulder, with a count if it does not fit, and as a gauge on both
    /// walls.
    fn draw_garbage(&self, surface: &mut Surface) {
        const MAX_SHOWN: usize = 4;
        let pending = &self.game.garbage.pending;
        let neck = self.seat.neck();
        let shown = if pending.len() > MAX_SHOWN { MAX_SHOWN - 2 } else { pending.len() };
        let width = pending.len().min(MAX_SHOWN) as i32 * 9 + 3;
        let x = if self.right_shoulder_is_wider() { neck.right() + WALL + 4 } else { neck.x - WALL - 4 - width };
        let rack = Rect::new(x, self.seat.grid.y - WALL - 14, width, 13);
        if shown > 0 {
            let grid = self.seat.grid;
            let depth = (pending.len() as i32 * grid.height / 12).min(grid.height);
            for wall in [-WALL, grid.width].map(|x| grid.column(x, WALL).row(0, depth)) {
                surface.fill_rounded(wall.inset(-1, -1), 3, Argb::INK);
                surface.fill_rounded(wall, 2, Argb::rgb(0xff3048));
                surface.fill_rounded(wall, 2, Argb::WHITE.faded(110 - self.pulse(110)));
            }
        }
        // A tag would be in the rack's way.
        if shown == 0 || self.seat.card(Card::Tag).is_some() {
            return;
        }
        surface.fill_rounded(rack, 3, Argb::INK);
        surface.outline(rack, Argb::RED.faded(155 + self.pulse(100)));
        for (slot, &color) in (0..).zip(&pending[..shown]) {
            self.art.draw_cell(surface, Cell::new(color, Shape::Lone), rack.column(2 + slot * 9, 8).row(3, 8), 0, 255);
        }
        if shown < pending.len() {
            surface.label(
                &format!("+{}", pending.len() - shown),
                rack.inset(2, 0),
                TextStyle::new(Argb::WHITE).right(),
            );
        }
    }
}
