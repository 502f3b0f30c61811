use crate::app::window::sizing::opening_size;
use crate::store::WindowSize;

#[test]
fn a_new_window_has_the_pictures_shape_and_most_of_the_monitor() {
    let monitors = [(1920, 1080), (1366, 768), (3440, 1440), (1080, 1920)];
    let sizes: [(u32, u32); 4] = monitors.map(|monitor| opening_size(monitor.into(), None).into());
    assert_eq!(sizes, [(1632, 918), (1161, 653), (2176, 1224), (918, 516)]);
}

#[test]
fn a_remembered_size_is_neither_larger_than_the_monitor_nor_tiny() {
    let sizes: [(u32, u32); 3] = [(700, 701), (u32::MAX, 500), (0, 5000)]
        .map(|(width, height)| opening_size((1366, 768).into(), Some(WindowSize { width, height })).into());
    assert_eq!(sizes, [(700, 701), (1366, 500), (320, 768)]);
}
