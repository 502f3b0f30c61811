//! An image of any size from a mode: one picture, or several that are shown in turn as an animation.

use imgref::ImgRef;

use super::rect::Rect;
use super::sheets::Bitmap;
use super::surface::Surface;

/// No cell is drawn smaller.
const MIN_SIDE: i32 = 8;

pub struct Strip {
    /// Each picture at full size and repeatedly halved (mipmaps), so that shrinking skips no detail.
    frames: Vec<Vec<Bitmap>>,
    /// Game frames for each picture.
    delay: u32,
}

impl Strip {
    /// The pixels are `0xAARRGGBB`, and their width is a multiple of `frames`.
    pub fn new(pixels: ImgRef<u32>, frames: u32, delay: u32) -> Strip {
        let (width, height) = (pixels.width() / frames as usize, pixels.height());
        let picture = |frame: usize| {
            let colors = pixels.sub_image(frame * width, 0, width, height).pixels();
            let pixels: Vec<_> = colors.map(|argb| if argb >> 24 == 0 { 0 } else { argb }).collect();
            let translucent = pixels.iter().any(|argb| !matches!(argb >> 24, 0 | 255));
            let full_size = Bitmap { width: width as i32, height: height as i32, pixels, translucent };
            std::iter::successors(Some(full_size), halved).collect()
        };
        Strip { frames: (0..frames as usize).map(picture).collect(), delay }
    }

    pub(super) fn still(sprite: Bitmap) -> Strip {
        Strip { frames: vec![vec![sprite]], delay: 1 }
    }

    /// Returns the number of the picture that is shown on a frame of the game.
    pub(super) fn picture_number(&self, frame: u32) -> u32 {
        frame / self.delay
    }

    /// Returns a picture at the smallest size that is at least as large as `area`. The number wraps around.
    pub(super) fn picture(&self, number: u32, area: Rect) -> &Bitmap {
        let sizes = &self.frames[number as usize % self.frames.len()];
        sizes.iter().rfind(|size| size.width >= area.width && size.height >= area.height).unwrap_or(&sizes[0])
    }

    pub(super) fn height_at(&self, width: i32) -> i32 {
        let full_size = &self.frames[0][0];
        (i64::from(width) * i64::from(full_size.height) / i64::from(full_size.width)).clamp(0, i32::MAX.into()) as i32
    }

    /// Returns a rectangle of the image's shape, centred on `area`: the smallest that covers `area` if `covers` is
    /// true, and otherwise the largest that fits in it.
    fn placed(&self, area: Rect, covers: bool) -> Rect {
        let full_size = &self.frames[0][0];
        if (self.height_at(area.width) >= area.height) == covers {
            area.centered(area.width, self.height_at(area.width))
        } else {
            area.centered(area.height * full_size.width / full_size.height, area.height)
        }
    }

    pub(super) fn cover(&self, surface: &mut Surface, area: Rect) {
        let place = self.placed(area, true);
        surface.clipped(area, |surface| surface.sprite_in(self.picture(0, place), place, 255));
    }

    /// Returns the image's place inside `area`. It is enlarged only by a whole number, which keeps its pixels even.
    pub(super) fn fitted(&self, area: Rect) -> Rect {
        let full_size = &self.frames[0][0];
        let mut place = self.placed(area, false);
        if let scale @ 1.. = place.width / full_size.width {
            place = area.centered(full_size.width * scale, full_size.height * scale);
        }
        place
    }

    pub(super) fn fit(&self, surface: &mut Surface, area: Rect, frame: u32, alpha: u8) {
        let place = self.fitted(area);
        surface.sprite_in(self.picture(self.picture_number(frame), place), place, alpha);
    }
}

/// Returns the sprite at half size. Colours are weighted by opacity, so that transparent pixels leave no dark fringe.
fn halved(sprite: &Bitmap) -> Option<Bitmap> {
    let (width, height) = (sprite.width / 2, sprite.height / 2);
    let mean = |(x, y): (usize, usize)| {
        let colors = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| sprite.row(2 * y + dy)[2 * x + dx]);
        let opacity: u32 = colors.iter().map(|argb| argb >> 24).sum();
        let channel =
            |shift: u32| colors.iter().map(|argb| (argb >> shift & 0xff) * (argb >> 24)).sum::<u32>() / opacity;
        if opacity < 4 { 0 } else { (opacity / 4) << 24 | channel(16) << 16 | channel(8) << 8 | channel(0) }
    };
    let positions = (0..height as usize).flat_map(|y| (0..width as usize).map(move |x| (x, y)));
    (width.min(height) >= MIN_SIDE).then(|| Bitmap {
        width,
        height,
        pixels: positions.map(mean).collect(),
        translucent: true,
    })
}
