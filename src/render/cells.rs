//! The sprites of viruses, capsule halves, stones and walls at both cell sizes, ready to draw with no lookup by name.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use super::rect::Rect;
use super::sheets::{Bitmap, HUES, sprite, sprite_in_palette, tones_in};
use super::surface::Surface;
use crate::engine::{Cell, Color, Palette, Shape};

/// The large sprites in the standard palette, for decoration.
pub static LARGE: LazyLock<&CellSprites> = LazyLock::new(|| CellSprites::of(Palette::Standard, 16));

pub const POP_STEPS: usize = 4;
const DANCE_STEP_FRAMES: u32 = 20;
const BLINK_PERIOD: u32 = 256;
const BLINK_FRAMES: u32 = 9;

/// In the order of `Shape`, after the virus.
const END_NAMES: [&str; 5] = ["lone", "left", "right", "top", "bottom"];

struct HueSprites {
    halves: [Bitmap; 5],
    rims: [Bitmap; 5],
    light_mark: Bitmap,
    viruses: [&'static Bitmap; 3],
    pops: [&'static Bitmap; POP_STEPS],
}

pub struct CellSprites {
    hues: [HueSprites; HUES.len()],
    stone: &'static Bitmap,
    wall: &'static Bitmap,
    pub tag: &'static Bitmap,
}

impl CellSprites {
    /// Returns the sprites for cells of `size` pixels.
    pub fn of(palette: Palette, size: i32) -> &'static CellSprites {
        type ByPalette = [OnceLock<CellSprites>; Palette::ALL.len()];
        static SMALL_SETS: ByPalette = [const { OnceLock::new() }; Palette::ALL.len()];
        static LARGE_SETS: ByPalette = [const { OnceLock::new() }; Palette::ALL.len()];
        if size <= 10 {
            SMALL_SETS[palette as usize].get_or_init(|| CellSprites::load(palette, "small_", ["a", "b", "a"]))
        } else {
            LARGE_SETS[palette as usize].get_or_init(|| CellSprites::load(palette, "", ["a", "b", "blink"]))
        }
    }

    fn load(palette: Palette, prefix: &str, poses: [&str; 3]) -> CellSprites {
        let hues = from_fn(|hue| {
            let letter = HUES[hue];
            let named = |name: &str| sprite_in_palette(palette, &format!("{prefix}{name}"), hue);
            let mark = named(&format!("mark_{letter}"));
            HueSprites {
                halves: END_NAMES.map(|end| named(end).clone().stamped(mark)),
                rims: END_NAMES.map(|end| named(&format!("rim_{end}")).clone()),
                light_mark: mark.silhouette(tones_in(palette, hue).body),
                viruses: poses.map(|pose| named(&format!("virus_{letter}_{pose}"))),
                pops: from_fn(|step| named(&format!("pop_{step}"))),
            }
        });
        let [stone, wall, tag] = ["stone", "wall", "tag"].map(|name| sprite(&format!("{prefix}{name}"), 0));
        CellSprites { hues, stone, wall, tag }
    }

    fn hue(&self, hue: usize) -> &HueSprites {
        &self.hues[hue % HUES.len()]
    }

    pub fn half(&self, hue: usize, shape: Shape) -> &Bitmap {
        &self.hue(hue).halves[(shape as usize).saturating_sub(1)]
    }

    pub fn rim(&self, cell: Cell) -> &Bitmap {
        &self.hue(hue_of(cell)).rims[(cell.shape as usize).saturating_sub(1)]
    }

    pub fn body(&self, cell: Cell, frame: u32, blink_seed: i32) -> &Bitmap {
        match cell.shape {
            Shape::Virus => self.virus(cell.color.number(), frame, blink_seed),
            Shape::Wall => self.wall,
            _ if cell.color == Color::NONE => self.stone,
            shape => self.half(cell.color.number(), shape),
        }
    }

    /// Draws the mark of a cell's colour, in that colour, over its middle.
    pub fn draw_color_mark(&self, surface: &mut Surface, cell: Cell, area: Rect, alpha: u8) {
        let mark = &self.hue(cell.color.number()).light_mark;
        surface.sprite_in(mark, area.centered(mark.width, mark.height), alpha);
    }

    pub fn pop(&self, hue: usize, step: usize) -> &Bitmap {
        self.hue(hue).pops[step.min(POP_STEPS - 1)]
    }

    /// Viruses of one colour dance in step, and each `blink_seed` blinks at its own time. Frame 0 is the still pose.
    pub fn virus(&self, hue: usize, frame: u32, blink_seed: i32) -> &Bitmap {
        let blinks =
            frame != 0 && frame.wrapping_add((blink_seed as u32).wrapping_mul(89)) % BLINK_PERIOD < BLINK_FRAMES;
        let step = frame.wrapping_add(hue as u32 * 3) / DANCE_STEP_FRAMES % 2;
        self.hue(hue).viruses[if blinks { 2 } else { step as usize }]
    }
}

/// Stones burst and glow in the greyest hue.
pub fn hue_of(cell: Cell) -> usize {
    cell.color.number().min(HUES.len() - 1)
}
