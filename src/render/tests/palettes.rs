//! Simulates each kind of colour blindness on the cells as they are drawn, and looks for the colours' marks.

use crate::engine::{Cell, Color, Palette, Shape};
use crate::render::cells::CellSprites;
use crate::render::sheets::{Bitmap, HUES, sprite_in_palette};
use crate::render::{Art, Rect};

type Matrix = [[f64; 3]; 3];

/// In CIEDE2000, where a difference of about 2 can just be seen.
const LEAST_DIFFERENCE: f64 = 25.0;

// Machado, Oliveira and Fernandes (2009), at severity 1. They apply to linear RGB.
const DEUTERANOPIA: Matrix =
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]];
const PROTANOPIA: Matrix =
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]];
const TRITANOPIA: Matrix =
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]];
/// Linear RGB to XYZ, as fractions of the white point D65.
const TO_XYZ: Matrix = [[0.43395, 0.37621, 0.18984], [0.21267, 0.71516, 0.07217], [0.01776, 0.10948, 0.87276]];

fn transform(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(weight, value)| weight * value).sum())
}

/// Returns the L*a*b* colour that a person with this vision sees.
fn seen_as(pixel: u32, vision: Matrix) -> [f64; 3] {
    let encoded = [16, 8, 0].map(|shift| f64::from(pixel >> shift & 255) / 255.0);
    let linear =
        encoded.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) });
    let seen = transform(vision, linear).map(|value| value.clamp(0.0, 1.0));
    let compress = |value: f64| if value > 0.008856 { value.cbrt() } else { 7.787 * value + 16.0 / 116.0 };
    let [x, y, z] = transform(TO_XYZ, seen).map(compress);
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

fn ciede2000(first: [f64; 3], second: [f64; 3]) -> f64 {
    let saturation_weight = |chroma: f64| (chroma.powi(7) / (chroma.powi(7) + 25f64.powi(7))).sqrt();
    let stretch = 1.5 - saturation_weight((first[1].hypot(first[2]) + second[1].hypot(second[2])) / 2.0) / 2.0;
    let chromas = [first, second].map(|[_, a, b]| (a * stretch).hypot(b));
    let hues = [first, second].map(|[_, a, b]| b.atan2(a * stretch).to_degrees());
    let turn = (hues[1] - hues[0] + 180.0).rem_euclid(360.0) - 180.0;
    let hue = (hues[0] + turn / 2.0).rem_euclid(360.0);
    let chroma = (chromas[0] + chromas[1]) / 2.0;
    let off_middle = ((first[0] + second[0]) / 2.0 - 50.0).powi(2);
    let waves = [(-0.17, hue - 30.0), (0.24, 2.0 * hue), (0.32, 3.0 * hue + 6.0), (-0.2, 4.0 * hue - 63.0)];
    let hue_weight = 1.0 + waves.iter().map(|&(size, angle)| size * angle.to_radians().cos()).sum::<f64>();
    let by_lightness = (second[0] - first[0]) / (1.0 + 0.015 * off_middle / (20.0 + off_middle).sqrt());
    let by_chroma = (chromas[1] - chromas[0]) / (1.0 + 0.045 * chroma);
    let chord = 2.0 * (chromas[0] * chromas[1]).sqrt() * (turn / 2.0).to_radians().sin();
    let by_hue = chord / (1.0 + 0.015 * chroma * hue_weight);
    let blue_angle = 60.0 * (-((hue - 275.0) / 25.0).powi(2)).exp();
    let rotation = -2.0 * saturation_weight(chroma) * blue_angle.to_radians().sin();
    (by_lightness.powi(2) + by_chroma.powi(2) + by_hue.powi(2) + rotation * by_chroma * by_hue).sqrt()
}

/// The outline does not count.
fn most_common_color(sprite: &Bitmap, outline: u32) -> u32 {
    let count = |color: &u32| sprite.pixels.iter().filter(|&pixel| pixel == color).count();
    sprite.pixels.iter().copied().filter(|&pixel| pixel != 0 && pixel != outline).max_by_key(count).unwrap()
}

/// The difference between the two cell colours that look most alike.
fn least_difference(palette: Palette, shape: Shape, vision: Matrix) -> f64 {
    let art = Art::in_palette(palette);
    let body = |color: Color| {
        let sprite = art.body(Cell::new(color, shape), Rect::new(0, 0, 16, 16), 0, 0);
        most_common_color(sprite, art.tones(color.number()).outline.0)
    };
    let colors = Vec::from_iter(Color::all().map(|color| seen_as(body(color), vision)));
    assert_eq!(colors.len(), 6);
    let mut least = f64::MAX;
    for (index, &first) in colors.iter().enumerate() {
        for &second in &colors[..index] {
            least = least.min(ciede2000(first, second));
        }
    }
    least
}

#[test]
fn the_colour_difference_agrees_with_published_pairs() {
    // From the test data of Sharma, Wu and Dalal (2005).
    let pairs = [
        ([50.0, 2.6772, -79.7751], [50.0, 0.0, -82.7485], 2.0425),
        ([50.0, 2.5, 0.0], [73.0, 25.0, -18.0], 27.1492),
        ([50.0, 2.5, 0.0], [56.0, -27.0, -3.0], 31.9030),
    ];
    for (first, second, difference) in pairs {
        assert!((ciede2000(first, second) - difference).abs() < 0.001, "{first:?} {second:?}");
    }
}

#[test]
fn each_palette_keeps_all_colours_apart_for_its_colour_blindness() {
    let visions =
        [(Palette::Deuteranopia, DEUTERANOPIA), (Palette::Protanopia, PROTANOPIA), (Palette::Tritanopia, TRITANOPIA)];
    for (palette, vision) in visions {
        for shape in [Shape::Virus, Shape::Lone, Shape::Left] {
            let least = least_difference(palette, shape, vision);
            assert!(least >= LEAST_DIFFERENCE, "{palette:?} {shape:?}: {least}");
        }
        println!("{palette:?}: the standard palette has {}", least_difference(Palette::Standard, Shape::Lone, vision));
    }
}

#[test]
fn the_standard_palette_fails_for_deuteranopia() {
    assert!(least_difference(Palette::Standard, Shape::Lone, DEUTERANOPIA) < LEAST_DIFFERENCE);
}

/// Returns true if `sprite` has the whole mark somewhere, with the body's colour in the mark's gaps.
fn has_mark(sprite: &Bitmap, mark: &Bitmap, body: u32) -> bool {
    let is_at = |left: usize, top: usize| {
        (0..mark.height as usize).all(|y| {
            let expected = mark.row(y).iter().map(|&pixel| if pixel == 0 { body } else { pixel });
            expected.zip(&sprite.row(top + y)[left..]).all(|(expected, &pixel)| expected == pixel)
        })
    };
    let last_left = (sprite.width - mark.width) as usize;
    let last_top = (sprite.height - mark.height) as usize;
    (0..=last_top).any(|top| (0..=last_left).any(|left| is_at(left, top)))
}

#[test]
fn every_pose_of_a_virus_has_the_mark_of_its_capsules() {
    for palette in Palette::ALL {
        for (size, prefix) in [(16, ""), (8, "small_")] {
            for (hue, letter) in HUES.into_iter().enumerate() {
                let sprites = CellSprites::of(palette, size);
                let mark = sprite_in_palette(palette, &format!("{prefix}mark_{letter}"), hue);
                let body = Art::in_palette(palette).tones(hue).body.0;
                assert!(has_mark(sprites.half(hue, Shape::Lone), mark, body), "{prefix}{letter}");
                // These frames are the still pose, a blink and the dance's second step.
                for frame in [0, 1, 20] {
                    assert!(has_mark(sprites.virus(hue, frame, 0), mark, body), "{prefix}{letter} on frame {frame}");
                }
            }
        }
    }
}
