use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::navigator::Navigator;
use crate::app::ui::Route;
use crate::app::window::pointer::Pointer;
use crate::app::window::viewport::Viewport;
use crate::mods::Library;
use crate::render::{DisplaySize, PictureFormat, Surface};

#[test]
fn a_window_that_moves_or_is_resized_under_a_still_mouse_keeps_its_selection() {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Settings);
    let mut pointer = Pointer::default();
    // Reports the mouse as the window does, and returns the text on the screen, which describes the selected row.
    let mut text_after = |mouse: (i32, i32), origin: (i32, i32), size: (u32, u32)| {
        navigator.set_display(DisplaySize { width: size.0.into(), height: size.1.into(), touch: false });
        let (x, y) = (f64::from(mouse.0 - origin.0), f64::from(mouse.1 - origin.1));
        if pointer.report((x, y).into(), origin.into()) {
            let viewport = Viewport::new(size.into(), PictureFormat::STANDARD, false);
            navigator.handle(InputEvent::Point(viewport.pixel_at(x, y)));
        }
        let mut surface = Surface::new();
        navigator.draw(&mut surface);
        Vec::from_iter(surface.texts().map(|(text, _)| text.to_owned()))
    };
    let mouse = (600, 400);
    let first = text_after(mouse, (100, 100), (1280, 720));
    for (origin, size) in [((100, 20), (1280, 720)), ((100, 20), (1600, 900)), ((0, 0), (1700, 920))] {
        assert_eq!(text_after(mouse, origin, size), first, "{origin:?} {size:?}");
    }
    assert_ne!(text_after((601, 400), (0, 0), (1700, 920)), first, "a mouse that moves selects the row under it");
}
