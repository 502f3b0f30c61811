use crate::app::window::scaler::paint;
use crate::app::window::viewport::Viewport;
use crate::render::{DisplaySize, HEIGHT, PictureFormat, WIDTH};

fn painted(viewport: Viewport, color: impl Fn(usize, usize) -> u32) -> Vec<u32> {
    let (width, height) = viewport.picture;
    let picture: Vec<_> = (0..width * height).map(|at| color(at % width, at / width)).collect();
    let mut window = vec![u32::MAX; (viewport.window.width * viewport.window.height) as usize];
    paint(viewport, &picture, &mut window);
    window
}

#[test]
fn the_mouse_points_at_the_pixel_that_shows_most_under_it_at_any_size() {
    let stripes = |x: usize, y: usize| [0x000100, 0xff0100][x % 2] | [0, 0xff][y % 2];
    let sizes = [(0, 0), (0, 9), (9, 0), (1, 1), (1, 500), (333, 77), (639, 360), (640, 360), (1301, 777), (500, 901)];
    for (size, whole_multiples) in sizes.into_iter().flat_map(|size: (u32, u32)| [(size, false), (size, true)]) {
        let display = DisplaySize { width: size.0.into(), height: size.1.into(), touch: false };
        let viewport = Viewport::new(size.into(), PictureFormat::for_display(display, false), whole_multiples);
        for (at, shown) in (0..).zip(painted(viewport, stripes)) {
            let pixel = viewport.pixel_at(f64::from(at % size.0) + 0.5, f64::from(at / size.0));
            let pointed = pixel.map_or(0, |(x, y)| stripes(x as usize, y as usize));
            let tolerance = if pixel.is_none() || viewport.whole_scale().is_some() { 0 } else { 129 };
            let mut channels = shown.to_be_bytes().into_iter().zip(pointed.to_be_bytes());
            assert!(channels.all(|(shown, pointed)| shown.abs_diff(pointed) <= tolerance), "{size:?} at {at}");
        }
        assert_eq!(viewport.pixel_at(-0.5, 0.0), None);
    }
}

#[test]
fn thin_lines_have_equal_weight_and_are_blurred_by_one_pixel_at_most() {
    for (width, height) in [(704_usize, 396_u32), (960, 540), (1632, 918)] {
        let viewport = Viewport::new((width as u32, height).into(), PictureFormat::STANDARD, false);
        let lines = |x: usize, y: usize| if x % 3 == 1 { 0xff0000 } else { 0 } | if y % 3 == 1 { 0xff } else { 0 };
        let window = painted(viewport, lines);
        let across: Vec<_> = window[..width].iter().map(|pixel| pixel >> 16).collect();
        let down: Vec<_> = window.iter().step_by(width).map(|pixel| pixel & 0xff).collect();
        for (levels, count) in [(across, WIDTH / 3), (down, HEIGHT / 3)] {
            let lines: Vec<_> = levels.split(|&level| level == 0).filter(|line| !line.is_empty()).collect();
            assert_eq!(lines.len(), count);
            for line in lines {
                assert!(line.iter().sum::<u32>().abs_diff((255 * width / WIDTH) as u32) <= 3, "{line:?}");
                assert!(line.iter().filter(|&&level| level < 255).count() <= 2, "{line:?}");
            }
        }
    }
}
