//! An image of any size that a mode has brought: one picture, or several that are shown in turn.

use imgref::ImgRef;

use super::rect::Rect;
use super::sheets::Sprite;
use super::surface::Surface;

/// No cell is drawn smaller.
const SMALLEST: i32 = 8;

pub struct Strip {
    /// Each picture at its own size and at every half of that, so that shrinking skips no detail.
    frames: Vec<Vec<Sprite>>,
    /// Game frames for each picture.
    delay: u32,
}

impl Strip {
    /// The pixels are `0xAARRGGBB`, and their width is a multiple of `frames`.
    pub fn new(pixels: ImgRef<u32>, frames: u32, delay: u32) -> Strip {
        let (width, height) = (pixels.width() / frames as usize, pixels.height());
        let picture = |frame: usize| {
            let inks = pixels.sub_image(frame * width, 0, width, height).pixels();
            let pixels: Vec<_> = inks.map(|ink| if ink >> 24 == 0 { 0 } else { ink }).collect();
            let soft = pixels.iter().any(|ink| !matches!(ink >> 24, 0 | 255));
            let whole = Sprite { width: width as i32, height: height as i32, pixels, soft };
            std::iter::successors(Some(whole), halved).collect()
        };
        Strip { frames: (0..frames as usize).map(picture).collect(), delay }
    }

    pub(super) fn still(sprite: Sprite) -> Strip {
        Strip { frames: vec![vec![sprite]], delay: 1 }
    }

    /// Which picture shows on a frame of the game.
    pub(super) fn showing(&self, frame: u32) -> u32 {
        frame / self.delay
    }

    /// At the size that suits `area`. The pictures count round.
    pub(super) fn picture(&self, number: u32, area: Rect) -> &Sprite {
        let sizes = &self.frames[number as usize % self.frames.len()];
        sizes.iter().rfind(|size| size.width >= area.width && size.height >= area.height).unwrap_or(&sizes[0])
    }

    pub(super) fn height_at(&self, width: i32) -> i32 {
        let whole = &self.frames[0][0];
        (i64::from(width) * i64::from(whole.height) / i64::from(whole.width)).clamp(0, i32::MAX.into()) as i32
    }

    /// Its shape about the middle of `area`, as large as fits, or as small as `covers` it.
    fn placed(&self, area: Rect, covers: bool) -> Rect {
        let whole = &self.frames[0][0];
        if (self.height_at(area.width) >= area.height) == covers {
            area.centered(area.width, self.height_at(area.width))
        } else {
            area.centered(area.height * whole.width / whole.height, area.height)
        }
    }

    pub(super) fn cover(&self, surface: &mut Surface, area: Rect) {
        let place = self.placed(area, true);
        surface.clipped(area, |surface| surface.sprite_in(self.picture(0, place), place, 255));
    }

    /// Enlarged only by a whole number, which keeps its pixels even.
    pub(super) fn fit(&self, surface: &mut Surface, area: Rect, frame: u32, alpha: u8) {
        let (whole, mut place) = (&self.frames[0][0], self.placed(area, false));
        if let scale @ 1.. = place.width / whole.width {
            place = area.centered(whole.width * scale, whole.height * scale);
        }
        surface.sprite_in(self.picture(self.showing(frame), place), place, alpha);
    }
}

/// Colours are weighed by their opacity, so that no dark fringe comes of the clear pixels.
fn halved(sprite: &Sprite) -> Option<Sprite> {
    let (width, height) = (sprite.width / 2, sprite.height / 2);
    let mean = |(x, y): (usize, usize)| {
        let inks = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| sprite.row(2 * y + dy)[2 * x + dx]);
        let opacity: u32 = inks.iter().map(|ink| ink >> 24).sum();
        let channel = |shift: u32| inks.iter().map(|ink| (ink >> shift & 0xff) * (ink >> 24)).sum::<u32>() / opacity;
        if opacity < 4 { 0 } else { (opacity / 4) << 24 | channel(16) << 16 | channel(8) << 8 | channel(0) }
    };
    let places = (0..height as usize).flat_map(|y| (0..width as usize).map(move |x| (x, y)));
    (width.min(height) >= SMALLEST).then(|| Sprite { width, height, pixels: places.map(mean).collect(), soft: true })
}
