use crate::app::window::viewport::Viewport;
use crate::render::{DisplaySize, PictureFormat};

#[test]
fn the_picture_is_centred_and_fills_the_window_unless_multiples_are_whole() {
    let place = |window: (u32, u32), whole_multiples| {
        let Viewport { left, top, width, height, .. } =
            Viewport::new(window.into(), PictureFormat::STANDARD, whole_multiples);
        [left, top, width, height]
    };
    assert_eq!(place((1919, 1200), false), [0, 60, 1919, 1079]);
    assert_eq!(place((1280, 700), false), [18, 0, 1244, 700]);
    assert_eq!(place((1919, 1200), true), [319, 240, 1280, 720]);
    assert_eq!(place((320, 1000), true), [0, 410, 320, 180]);
}

#[test]
fn a_tall_picture_fills_an_upright_window_and_the_mouse_reaches_its_corners() {
    let format = PictureFormat::for_display(DisplaySize { width: 600.0, height: 1000.0, touch: false }, false);
    let viewport = Viewport::new((600, 1000).into(), format, false);
    assert_eq!([viewport.left, viewport.top, viewport.width, viewport.height], [0, 0, 600, 1000]);
    assert_eq!(viewport.pixel_at(0.0, 0.0), Some((0, 0)));
    assert_eq!(viewport.pixel_at(599.0, 999.0), Some((format.width - 1, format.height - 1)));
}
