//! The screens that are only menus.

use super::LayoutCheck;
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::app::screens::settings_row;
use crate::app::tests::tap;
use crate::app::ui::Route;
use crate::mods::Library;

#[test]
fn the_settings_fit() {
    let mut navigator = Navigator::new(Library::new(None), Launch::Title).unwrap();
    navigator.open(Route::Settings);
    let mut layouts = LayoutCheck::default();
    for row in 0..=settings_row("Reset to defaults") {
        layouts.check(&format!("settings_{row}"), &mut navigator);
        tap(&mut navigator, &["Down"]);
    }
}
