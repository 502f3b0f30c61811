use crate::app::window::viewport::Viewport;

#[test]
fn the_picture_is_centred_and_fills_the_window_unless_multiples_are_whole() {
    let place = |window: (u32, u32), whole_multiples| {
        let Viewport { left, top, width, height, .. } = Viewport::new(window.into(), whole_multiples);
        [left, top, width, height]
    };
    assert_eq!(place((1919, 1200), false), [0, 60, 1919, 1079]);
    assert_eq!(place((1280, 700), false), [18, 0, 1244, 700]);
    assert_eq!(place((1919, 1200), true), [319, 240, 1280, 720]);
    assert_eq!(place((320, 1000), true), [0, 410, 320, 180]);
}
