//! Draws what is in and over one seat's bottle or tray.

use super::art::Art;
use super::cells::CellSprites;
use super::color::Color;
use super::layout::{SeatLayout, WALL};
use super::motion::Motion;
use super::rect::Rect;
use super::scene::Scene;
use super::sheets::{Bitmap, sprite};
use super::surface::Surface;
use super::text::Style;
use super::{commands, glass, seats, tiles, widgets};
use crate::engine::{Capsule, Cell, Game, Hint, PlacedCell, Shape, Status, Teams, Tiles};

/// The opacity of a half that sticks out of the bottle.
const OUTSIDE_ALPHA: u8 = 128;
const GHOST_ALPHA: u8 = 56;
const SKINNED_GHOST_ALPHA: u8 = 90;
const UNFOLD_FRAMES: i32 = 6;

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
        self.motion.effects.draw_on_cells(surface, seat, self.scene.reduced_motion);
        if game.status() == Status::Playing && game.tiles.is_none() {
            self.draw_ghost(surface);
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
        self.motion.effects.draw_above(surface, self.seat, self.scene.reduced_motion);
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
    fn pulse(&self, peak: u8) -> u8 {
        ((self.frame % 48).abs_diff(24) * u32::from(peak) / 24) as u8
    }

    fn draw_bottle(&self, surface: &mut Surface) {
        for PlacedCell { x, y, cell } in self.game.bottle().cells().chain(self.motion.spilling()) {
            self.art.draw_badged(surface, &self.game.display, cell, self.place(x, y), self.frame, 255);
        }
        for &PlacedCell { x, y, .. } in self.game.matched() {
            if let Some(cell) = self.game.bottle().get(x, y) {
                let area = self.place(x, y);
                let glow = self.art.body(cell, area, self.frame, 0).silhouette(Color::WHITE);
                surface.sprite_in(&glow, area, 150);
            }
        }
    }

    fn draw_ghost(&self, surface: &mut Surface) {
        let game = self.game;
        let sprites = CellSprites::for_cell(self.seat.cell);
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
        let sprites = CellSprites::for_cell(self.seat.cell);
        let hint = match self.scene.hint {
            Some((seat, placement)) if seat == self.index => Some(Hint::Placement(placement)),
            _ => game.display.hint,
        };
        if let Some(Hint::Placement(hint)) = hint {
            for (area, cell, _) in self.cells_of(hint) {
                self.art.draw_badged(surface, &game.display, cell, area, 0, 60 + self.pulse(70));
                surface.sprite_in(&sprites.rim(cell).silhouette(Color::WHITE), area, 255);
            }
        }
        let Some(capsule) = game.capsule() else { return };
        for (area, cell, alpha) in self.cells_of(capsule) {
            self.art.draw_badged(surface, &game.display, cell, area, self.frame, alpha);
        }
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
        let red = Color::rgb(0xff3048);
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
        let sign = Rect::new(x, seat.grid.y - WALL - 13, 11, 11);
        surface.fill_rounded(sign.inset(-1, -1), 4, Color::INK);
        surface.fill_rounded(sign, 3, red);
        surface.label("!", sign, Style::new(Color::WHITE).centered());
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
            surface.fill_rounded(rack, 3, Color::INK);
            surface.outline(rack, Color::RED.faded(155 + self.pulse(100)));
            let grid = self.seat.grid;
            let depth = (pending.len() as i32 * grid.height / 12).min(grid.height);
            for wall in [-WALL, grid.width].map(|x| grid.column(x, WALL).row(0, depth)) {
                surface.fill_rounded(wall.inset(-1, -1), 3, Color::INK);
                surface.fill_rounded(wall, 2, Color::rgb(0xff3048));
                surface.fill_rounded(wall, 2, Color::WHITE.faded(110 - self.pulse(110)));
            }
        }
        for (slot, &color) in (0..).zip(&pending[..shown]) {
            self.art.draw_cell(surface, Cell::new(color, Shape::Lone), rack.column(2 + slot * 9, 8).row(3, 8), 0, 255);
        }
        if shown < pending.len() {
            surface.label(&format!("+{}", pending.len() - shown), rack.inset(2, 0), Style::new(Color::WHITE).right());
        }
    }

    /// Returns the area that a click on a cell moves: the block that starts there, or the tiles from there to the gap.
    fn moved_by(&self, (x, y): (i32, i32)) -> Option<Rect> {
        let size = self.game.cursor_size().max(1);
        let tiles = match &self.game.tiles {
            Some(tiles) if self.game.rules.blank_tile && size == 1 => tiles,
            _ => return self.seat.block(x, y, size),
        };
        let gap = tiles.list().iter().position(|&tile| usize::from(tile) == tiles.list().len())? as i32;
        let (gap_x, gap_y) = (gap % tiles.width() + 1, gap / tiles.width() + 1);
        let beside_gap = self.seat.cell_area(gap_x + (x - gap_x).signum(), gap_y + (y - gap_y).signum());
        ((x == gap_x) != (y == gap_y)).then(|| self.seat.cell_area(x, y).union(beside_gap))
    }

    /// Highlights the area that a click moves, with a pivot in the middle of a block.
    fn draw_highlight(&self, surface: &mut Surface, area: Rect) {
        surface.fill_rounded(area, 3, Color::WHITE.faded(44));
        surface.outline(area, Color::WHITE);
        if self.game.cursor_size() == 2 {
            let side = (self.seat.cell / 12 * 2).max(2);
            surface.fill_rounded(area.centered(side + 2, side + 2), side, Color::INK);
            surface.fill_rounded(area.centered(side, side), side, Color::GOLD);
        }
    }

    /// Draws the highlight under the mouse or the cursor, the hinted block, and the cursor.
    fn draw_pointers(&self, surface: &mut Surface) {
        let block = |(x, y)| self.seat.block(x, y, self.game.cursor_size().max(1));
        let hover = match self.scene.hover {
            Some((seat, x, y)) if seat == self.index => Some((x, y)),
            _ => None,
        };
        if let Some(area) = hover.or(self.game.cursor()).and_then(|cell| self.moved_by(cell)) {
            self.draw_highlight(surface, area);
        }
        if let Some(Hint::Cell(x, y)) = self.game.display.hint
            && let Some(area) = block((x, y))
        {
            // The other tiles are darkened, since an outline alone is hard to see among bright tiles.
            for index in 0..self.game.tiles.as_ref().map_or(0, |tiles| tiles.list().len() as i32) {
                let tile =
                    self.seat.cell_area(index % self.seat.needs.columns + 1, index / self.seat.needs.columns + 1);
                if !area.contains(tile.x, tile.y) {
                    surface.fill(tile, Color::INK.faded(100));
                }
            }
            let thickness = (self.seat.cell / 12).clamp(1, 4);
            for inset in 0..=thickness + 1 {
                let color = if (1..=thickness).contains(&inset) { Color::GREEN } else { Color::INK };
                surface.outline(area.inset(inset - 1, inset - 1), color);
            }
            surface.fill(area, Color::GREEN.faded(self.pulse(50)));
            // The arrow points at the one cell to click.
            let cell = self.seat.cell_area(x, y);
            let arrow = sprite("arrow_down", 0);
            let side = if cell.width > 48 { 32 } else { 16 };
            let above = cell.centered(side, cell.height).row(cell.height / 4 - side + i32::from(self.pulse(4)), side);
            surface.sprite_in(arrow, above, 255);
        }
        if let Some((x, y)) = self.game.cursor()
            && let Some(area) = block((x, y))
        {
            // If the mouse is where a click does nothing, brackets around a whole block would suggest a move.
            let click_does_nothing = hover.is_some_and(|cell| block(cell).is_none());
            let area = if click_does_nothing { self.seat.cell_area(x, y) } else { area };
            let margin = 1 + i32::from(self.frame / 24 % 2 == 1);
            draw_brackets(surface, area.inset(-margin, -margin));
        }
    }

    /// Draws the number with no ribbon, so that the player can study the game behind it.
    fn draw_countdown(&self, surface: &mut Surface, count: u32) {
        let style = Style::new(Color::GOLD).scale(3).centered().outline();
        let area = self.seat.verdict();
        let SeatLayout { grid, cell, .. } = self.seat;
        let is_behind =
            |capsule: Capsule| (area.y - cell..area.bottom() + 2 * cell).contains(&(grid.y + capsule.y * cell));
        let shift = if self.game.capsule().is_some_and(is_behind) { 4 * cell } else { 0 };
        surface.label(&count.to_string(), Rect { y: area.y + shift, ..area }, style);
    }

    /// Draws the ribbon that says "READY", "CLEAR!" or how the game ended.
    fn draw_announcement(&self, surface: &mut Surface) {
        let alone = self.scene.games.len() == 1;
        let since_end = self.motion.since_end();
        let (words, color, age) = match self.game.status() {
            Status::Playing => match (self.scene.ready, self.motion.since_clear()) {
                (Some(0), _) => ("READY", Color::GOLD, i32::MAX),
                (Some(count), _) => return self.draw_countdown(surface, count),
                (None, Some(age)) => ("CLEAR!", Color::GREEN, age),
                (None, None) => return,
            },
            _ if Teams::of(self.scene.games).plays_on(self.index) => ("OUT", Color::MUTED, since_end - 20),
            Status::Won if self.seat.needs.tiles => ("SOLVED!", Color::GOLD, since_end - 12),
            Status::Won if seats::rank(self).is_some() => ("1st!", Color::GOLD, since_end),
            Status::Won => (if alone { "YOU WIN!" } else { "WINNER!" }, Color::GOLD, since_end),
            Status::Lost if let Some(rank @ 1..=4) = seats::rank(self) => {
                (["1st", "2nd", "3rd", "4th"][rank - 1], seats::color(self), since_end - 20)
            }
            Status::Lost => (if alone { "GAME OVER" } else { "DEFEAT" }, Color::RED, since_end - 20),
            Status::Draw => ("DRAW", Color::SKY, since_end),
        };
        if age < 0 {
            return;
        }
        let ribbon = self.seat.verdict();
        let unfolded = if self.scene.reduced_motion { UNFOLD_FRAMES } else { age.min(UNFOLD_FRAMES) };
        let opening = ribbon.centered(ribbon.width, ribbon.height * unfolded / UNFOLD_FRAMES);
        surface.clipped(opening, |surface| widgets::banner(surface, ribbon, words, "", color));
    }
}

/// Draws an outline with four golden corners around `area`.
fn draw_brackets(surface: &mut Surface, area: Rect) {
    let arm = (area.width / 4).clamp(3, 16);
    let thickness = if area.width > 48 { 3 } else { 2 };
    surface.outline(area.inset(1, 1), Color::INK);
    surface.outline(area, Color::WHITE);
    for (grow, color) in [(-1, Color::INK), (0, Color::GOLD)] {
        for (right, bottom) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            for (width, height) in [(arm, thickness), (thickness, arm)] {
                let bar = area.column(right * (area.width - width), width).row(bottom * (area.height - height), height);
                surface.fill(bar.inset(grow, grow), color);
            }
        }
    }
}
