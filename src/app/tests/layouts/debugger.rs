//! The debugger's overlay, the error screen and a game that waits after a save.

use super::{LayoutCheck, write_sheet};
use crate::app::tests::debugging::{COUNTER, Desk, checking};
use crate::render::Surface;

#[test]
fn every_pane_fits_beside_the_bottles() {
    for seats in [1, 2, 4] {
        let mut desk = Desk::seating(&checking("assert(frame < 40, 'too late')"), &["human"; 4][..seats]);
        desk.score_points(5);
        desk.tap(&["F8"]);
        for pane in ["variables", "output", "hooks", "console", "error"] {
            desk.tap(&["Tab"]);
            if pane == "console" {
                desk.enter("limits");
                desk.enter("nothing()");
            }
            let mut surface = Surface::new();
            desk.navigator.draw(&mut surface);
            write_sheet(&format!("debugger_{seats}_{pane}"), &surface);
            assert_eq!(surface.layout_faults(), [""; 0], "{seats} seats, {pane}");
        }
        desk.tap(&["Escape"]);
        LayoutCheck::default().check_with_margin(&format!("debugger_{seats}"), &mut desk.navigator);
    }
}

#[test]
fn the_wait_after_a_save_and_the_error_screen_fit() {
    let mut layouts = LayoutCheck::default();
    let mut desk = Desk::new(COUNTER);
    desk.score_points(3);
    desk.save(&checking("-- Nothing changes."));
    layouts.check("debugger_reloaded", &mut desk.navigator);
    desk.save(&checking("assert(frame < 20, 'too late')"));
    layouts.check("debugger_error", &mut desk.navigator);
}
