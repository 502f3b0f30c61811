//! The picture's size on each display, and the audit of what is drawn.

use crate::render::text::CAP_HEIGHT;
use crate::render::{Argb, DisplaySize, PictureFormat, Rect, Surface, TextStyle, widgets};

fn phone(width: f64, height: f64) -> DisplaySize {
    DisplaySize { width, height, touch: true }
}

#[test]
fn a_phone_gets_readable_capitals_and_buttons_of_40_pixels() {
    for (display, least_capital) in [(phone(390.0, 720.0), 9.0), (phone(844.0, 340.0), 8.0)] {
        for large_text in [false, true] {
            let format = PictureFormat::for_display(display, large_text);
            let scale = (display.width / f64::from(format.width)).min(display.height / f64::from(format.height));
            assert!(f64::from(CAP_HEIGHT) * scale >= least_capital, "{format:?}");
            assert!(f64::from(format.row_height()) * scale >= 40.0, "{format:?}");
        }
    }
}

#[test]
fn any_display_gets_a_picture_of_a_usable_size() {
    let lengths = [f64::NAN, -1.0, 0.0, 1.0, 300.0, 1e9, f64::INFINITY];
    for (width, height) in lengths.into_iter().flat_map(|width| lengths.map(|height| (width, height))) {
        let format = PictureFormat::for_display(phone(width, height), false);
        assert!((208..=720).contains(&format.width) && (288..=560).contains(&format.height), "{format:?}");
    }
}

#[test]
fn the_audit_finds_clipped_and_covered_text_and_small_buttons() {
    let style = TextStyle::new(Argb::CREAM);
    let faults_after = |draw: &dyn Fn(&mut Surface)| {
        let mut surface = Surface::with_format(PictureFormat::for_display(phone(390.0, 720.0), false));
        surface.text("First", 10, 10, style);
        draw(&mut surface);
        surface.layout_faults().len()
    };
    let narrow = Rect::new(10, 50, 30, 12);
    assert_eq!(faults_after(&|_| {}), 0);
    assert_eq!(faults_after(&|surface| _ = surface.text("Past the edge", 220, 50, style)), 1);
    assert_eq!(faults_after(&|surface| _ = surface.label("Far too long", narrow, style)), 1);
    assert_eq!(faults_after(&|surface| _ = surface.label("Far too long", narrow, style.may_shorten())), 0);
    assert_eq!(faults_after(&|surface| _ = surface.paragraph("A B C D E F G H", narrow, style)), 1);
    assert_eq!(faults_after(&|surface| _ = surface.text("Second", 20, 12, style)), 1);
    assert_eq!(faults_after(&|surface| surface.fill(Rect::new(0, 0, 20, 20), Argb::INK)), 1);
    assert_eq!(faults_after(&widgets::dim), 0);
    assert_eq!(faults_after(&|surface| surface.mark_target(narrow)), 1);
}
