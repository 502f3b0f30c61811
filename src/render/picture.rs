//! The picture that tile puzzles are cut from: viruses on a hill at sunrise, painted to fit any grid.

use super::art::Art;
use super::backdrop::scatter;
use super::color::Argb;
use super::rect::Rect;
use super::sheets::{Bitmap, sprite};
use super::surface::Surface;
use crate::engine::{self, Cell, Shape, SkinPart};

const SKY: [u32; 8] = [0x3b3a9e, 0x5548b5, 0x7a55c2, 0xa862c0, 0xd873ad, 0xf78f97, 0xffb388, 0xffd98f];

pub fn paint(art: &Art, width: i32, height: i32) -> Bitmap {
    let mut surface = Surface::new();
    let area = Rect::new(0, 0, width, height);
    if let Some(skinned) = art.part(&SkinPart::Picture) {
        surface.fill(area, Argb::WELL);
        skinned.cover(&mut surface, area);
        return surface.cut(area);
    }
    let across = |percent: i32| width * percent / 100;
    let down = |percent: i32| height * percent / 100;
    let short_side = width.min(height);

    for (band, sky) in (0..).zip(SKY) {
        surface.fill(area.row(down(band * 9), height), Argb::rgb(sky));
    }
    for star in 0..40 {
        let at = Rect::new(scatter(star, 11, width), scatter(star, 12, down(34)), 1, 1);
        surface.fill(at.inset(-(star % 2), 0), Argb::CREAM);
        surface.fill(at.inset(0, -(star % 2)), Argb::CREAM);
    }
    let sun = Rect::new(across(68), down(52), 0, 0);
    for (percent, color) in
        [(44, Argb::CREAM.faded(36)), (33, Argb::CREAM.faded(56)), (22, Argb::GOLD), (18, Argb::rgb(0xffe985))]
    {
        let radius = short_side * percent / 100;
        surface.fill_rounded(sun.inset(-radius, -radius), radius, color);
    }
    for (x, y) in [(6, 36), (70, 22)] {
        let cloud = Rect::new(across(x), down(y), short_side / 4, short_side / 16);
        surface.fill_rounded(cloud, short_side, Argb::rgb(0xffe3ea));
        surface.fill_rounded(
            cloud.inset(short_side / 18, 0).row(-short_side / 24, short_side / 11),
            short_side,
            Argb::rgb(0xffe3ea),
        );
    }
    for (top, phase, color) in [(62, 3.6, 0x4a6fb0), (72, 0.4, 0x2f9a58), (84, 2.6, 0x58cf5a)] {
        for x in 0..width {
            let swell = libm::sinf(phase + x as f32 * 5.5 / width as f32) * down(6) as f32;
            let ground = area.column(x, 1).moved(0, down(top) + swell as i32);
            surface.fill(ground, Argb::rgb(color));
            surface.fill(ground.row(0, 2), Argb::CREAM.faded(70));
        }
    }
    for flower in 0..30 {
        let at = Rect::new(scatter(flower, 13, width), down(88) + scatter(flower, 14, down(12)), 2, 2);
        surface.fill(at, [Argb::WHITE, Argb::GOLD, Argb::RED][flower as usize % 3]);
    }

    let scale = (short_side / 80).max(1);
    let square = |x: i32, y: i32, scale: i32| Rect::new(x, y, 0, 0).centered(16 * scale, 16 * scale);
    let small = (scale - 1).max(1);
    surface.sprite_in(sprite("star", 0), square(across(88), down(10), small), 255);
    for (hue, shape, place) in [
        (1, Shape::Left, square(across(38) - 8 * scale, down(18), scale)),
        (2, Shape::Right, square(across(38) + 8 * scale, down(18), scale)),
        (4, Shape::Virus, square(across(11), down(13), small)),
        (2, Shape::Virus, square(across(16), down(66), scale)),
        (1, Shape::Virus, square(across(48), down(72), scale + 1)),
        (0, Shape::Virus, square(across(84), down(82), scale)),
    ] {
        if let Some(color) = engine::Color::new(hue) {
            art.draw_cell(&mut surface, Cell::new(color, shape), place, 0, 255);
        }
    }
    surface.cut(area)
}
