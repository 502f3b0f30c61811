//! The background of every screen: a chemist's shop at night.

use std::sync::{Mutex, PoisonError};

use super::color::Argb;
use super::format::PictureFormat;
use super::rect::Rect;
use super::sheets::sprite;
use super::surface::Surface;

/// The top of the counter, on which bottles stand.
pub use crate::engine::standard_picture::COUNTER_Y;
const WOOD: Argb = Argb::rgb(0x8a5240);
const WOOD_LIGHT: Argb = Argb::rgb(0xc98a5a);
const WOOD_DARK: Argb = Argb::rgb(0x4f2c38);
const NIGHT: Argb = Argb::rgb(0x241a4d);

/// Covers the whole surface with the shop. The latest one is cached, since every menu draws it on every frame.
pub fn shop(surface: &mut Surface) {
    static LATEST: Mutex<Option<Surface>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|shop| shop.format() != surface.format());
    surface.copy_from(latest.get_or_insert_with(|| paint_shop(surface.format())));
}

fn paint_shop(format: PictureFormat) -> Surface {
    let mut surface = Surface::with_format(format);
    let middle = format.bounds().center_x();
    let counter_y = format.counter_y();
    wall(&mut surface);
    let shelf_width = (middle - 108).max(212);
    for (row, height) in (0..).zip([236, 162, 88]) {
        shelf(&mut surface, Rect::new(middle - 112 - shelf_width, counter_y - height, shelf_width, 5), row * 2);
        shelf(&mut surface, Rect::new(middle + 112, counter_y - height, shelf_width, 5), row * 2 + 1);
    }
    // The furniture is darkened, so that the sprites are the brightest things on screen.
    surface.fill(format.bounds(), NIGHT.faded(135));
    window(&mut surface, Rect::new(middle - 84, (counter_y - 294).max(8), 168, 208));
    counter(&mut surface, counter_y);
    surface
}

/// Returns a number below `bound` that looks random but depends only on the arguments.
pub fn scatter(index: i32, salt: i32, bound: i32) -> i32 {
    let mixed = (index as u32).wrapping_mul(0x9e37_79b1) ^ (salt as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13) % bound.max(1) as u32) as i32
}

fn wall(surface: &mut Surface) {
    let screen = surface.bounds();
    surface.fill(screen, Argb::rgb(0x43397f));
    for stripe in 0..=screen.width / 32 {
        surface.fill(screen.column(stripe * 32 + 8, 16), Argb::rgb(0x4b418c));
        for row in 0..screen.height / 24 {
            let dot = Rect::new(stripe * 32 + 15, row * 24 + stripe % 2 * 12, 2, 2);
            surface.fill(dot.inset(-2, 0), Argb::rgb(0x6357ad));
            surface.fill(dot.inset(0, -2), Argb::rgb(0x6357ad));
        }
    }
    let panelling = screen.row(surface.format().counter_y() - 58, 58);
    surface.fill(panelling, Argb::rgb(0x2c5a72));
    surface.fill(panelling.row(0, 4), Argb::rgb(0x4f8fa0));
    surface.fill(panelling.row(4, 2), Argb::rgb(0x1d3a55));
    for board in 0..=screen.width / 64 {
        let board = panelling.column(board * 64, 64).inset(6, 12).moved(0, 2);
        surface.fill(board, Argb::rgb(0x254c66));
        surface.outline(board, Argb::rgb(0x3d7588));
    }
}

fn shelf(surface: &mut Surface, board: Rect, salt: i32) {
    let mut x = board.x + 9;
    for index in 0.. {
        let jar = sprite(&format!("jar_{}", (index * 3 + salt * 2) % 5), scatter(index, salt, 6) as usize);
        if x + jar.width > board.right() - 6 {
            break;
        }
        surface.sprite(jar, x, board.y - jar.height);
        x += jar.width + 3 + scatter(index, salt + 9, 12);
    }
    surface.fill(board.row(5, 4), Argb::INK.faded(90));
    for x in [22, board.width - 26] {
        surface.fill_rounded(board.column(x, 5).row(2, 13), 2, WOOD_DARK);
    }
    surface.fill(board, WOOD);
    surface.fill(board.row(0, 1), WOOD_LIGHT);
}

fn window(surface: &mut Surface, frame: Rect) {
    let arch = |surface: &mut Surface, inset: i32, color: Argb| {
        let area = frame.inset(inset, inset);
        surface.fill_rounded(area, area.width / 2, color);
        surface.fill(area.row(area.height / 2, area.height / 2), color);
    };
    arch(surface, -1, Argb::INK);
    arch(surface, 0, Argb::rgb(0x5a3a50));
    arch(surface, 5, Argb::INK);
    let glass = frame.inset(6, 6);
    for (band, sky) in (0..).zip([0x171a4a, 0x1b2156, 0x212a63, 0x2a3370, 0x373c7c, 0x484585]) {
        surface.clipped(glass.row(band * 33, 33), |surface| arch(surface, 6, Argb::rgb(sky)));
    }
    for star in 0..46 {
        let (x, y) = (scatter(star, 1, glass.width), scatter(star, 2, 140));
        if (x - 78).pow(2) + (y - 78).min(0).pow(2) < 74 * 74 {
            surface.fill(
                Rect::new(glass.x + x, glass.y + y, 1, 1),
                Argb::CREAM.faded(90 + scatter(star, 3, 3) as u8 * 60),
            );
        }
    }
    let moon = Rect::new(glass.x + 98, glass.y + 34, 24, 24);
    surface.fill_rounded(moon.inset(-5, -5), 17, Argb::CREAM.faded(18));
    surface.fill_rounded(moon, 12, Argb::rgb(0xe6dcb8));
    for (x, y, size) in [(5, 6, 5), (14, 12, 6), (7, 16, 3)] {
        surface.fill_rounded(Rect::new(moon.x + x, moon.y + y, size, size), size / 2, Argb::rgb(0xc9bfa3));
    }
    surface.clipped(glass, |surface| rooftops(surface, glass));
    for bar in [glass.column(glass.width / 2 - 1, 3), glass.row(78, 3), glass.row(138, 3)] {
        surface.fill(bar, Argb::rgb(0x4a3048));
    }
    let sill = frame.inset(-6, 0).row(frame.height - 2, 5);
    surface.fill(sill, Argb::rgb(0x5a3a50));
    surface.fill(sill.row(0, 1), Argb::rgb(0x7d5560));
}

fn rooftops(surface: &mut Surface, glass: Rect) {
    for house in 0..7 {
        let height = 18 + scatter(house, 5, 24);
        let walls = Rect::new(glass.x + house * 24 - 4, glass.bottom() - height, 24, height);
        surface.fill(walls, Argb::INK);
        for step in 1..12 {
            surface.fill(walls.inset(step, 0).row(-step, 1), Argb::INK);
        }
        for pane in (0..6).filter(|&pane| scatter(house, pane + 20, 3) == 0) {
            surface.fill(Rect::new(walls.x + 6 + pane % 2 * 9, walls.y + 3 + pane / 2 * 10, 3, 4), Argb::rgb(0xc9963f));
        }
    }
}

pub fn counter(surface: &mut Surface, top: i32) {
    let front = surface.bounds().row(top, surface.bounds().height - top);
    surface.fill(front, WOOD_DARK);
    for grain in 0..60 {
        let line = Rect::new(scatter(grain, 7, 660) - 20, front.y + 7 + scatter(grain, 8, 33), 12 + grain % 5 * 8, 1);
        surface.fill(line, Argb::INK.faded(45));
    }
    surface.fill(front.row(-1, 1), Argb::INK);
    surface.fill(front.row(0, 4), WOOD);
    surface.fill(front.row(0, 1), WOOD_LIGHT);
    surface.fill(front.row(4, 2), Argb::INK.faded(130));
}

/// Draws the cat and the plant, for screens with room at the ends of the counter.
pub fn ornaments(surface: &mut Surface) {
    for (name, x) in [("plant", 22), ("cat", surface.bounds().width - 54)] {
        let ornament = sprite(name, 0);
        surface.sprite(ornament, x, surface.format().counter_y() - ornament.height);
    }
}
