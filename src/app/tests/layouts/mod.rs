//! Draws every screen in each shape and text size, and fails on text that is clipped or covered.
//!
//! With `PILLBOX_CONTACT_SHEET` set to a folder, each check also writes `NAME.png` there, with every format side by side.

use std::fs;
use std::path::Path;

use crate::app::navigator::Navigator;
use crate::render::{Argb, DisplaySize, PictureFormat, PictureShape, Surface, TOUCH_TARGET, export};

const WINDOW: DisplaySize = DisplaySize { width: 1280.0, height: 720.0, touch: false };
const UPRIGHT_WINDOW: DisplaySize = DisplaySize { width: 600.0, height: 1000.0, touch: false };
pub const UPRIGHT_PHONE: DisplaySize = DisplaySize { width: 390.0, height: 720.0, touch: true };
pub const SIDEWAYS_PHONE: DisplaySize = DisplaySize { width: 844.0, height: 340.0, touch: true };

/// A display, whether its text is large, and its place on the contact sheet.
type View = (DisplaySize, bool, (i32, i32));

const VIEWS: [View; 6] = [
    (WINDOW, false, (0, 0)),
    (WINDOW, true, (0, 456)),
    (UPRIGHT_PHONE, false, (648, 0)),
    (UPRIGHT_PHONE, true, (896, 0)),
    (UPRIGHT_WINDOW, false, (1112, 0)),
    (SIDEWAYS_PHONE, false, (520, 456)),
];
const SHEET_FOLDER: &str = "PILLBOX_CONTACT_SHEET";
const SHEET: PictureFormat = PictureFormat { shape: PictureShape::Wide, width: 1352, height: 744, touch_target: None };

/// Collects the faults of several pictures, so that one run shows them all. It fails the test when it is dropped.
#[derive(Default)]
pub struct LayoutCheck {
    faults: Vec<String>,
}

impl LayoutCheck {
    /// Checks what the navigator shows now. The navigator is left with the standard display and text size.
    pub fn check(&mut self, name: &str, navigator: &mut Navigator) {
        self.check_views(name, navigator, &VIEWS);
    }

    /// As [`LayoutCheck::check`], for a screen that takes the display's shape only on a touch screen.
    pub fn check_on_phones(&mut self, name: &str, navigator: &mut Navigator) {
        self.check_views(name, navigator, &Vec::from_iter(VIEWS.into_iter().filter(|(display, ..)| display.touch)));
    }

    fn check_views(&mut self, name: &str, navigator: &mut Navigator, views: &[View]) {
        let mut sheet = std::env::var_os(SHEET_FOLDER).map(|_| Surface::with_format(SHEET));
        if let Some(sheet) = &mut sheet {
            sheet.fill(SHEET.bounds(), Argb::rgb(0x606060));
        }
        for &(display, large_text, (x, y)) in views {
            navigator.set_large_text(large_text);
            navigator.set_display(display);
            let mut surface = Surface::new();
            navigator.draw(&mut surface);
            let wanted = PictureFormat::for_display(display, large_text);
            let mut faults = surface.layout_faults();
            if surface.format() != wanted {
                faults.push("the screen has no layout for this shape".into());
            }
            let PictureFormat { width, height, .. } = wanted;
            self.faults.extend(faults.iter().map(|fault| format!("{name}, {width} by {height}: {fault}")));
            if let Some(sheet) = &mut sheet {
                sheet.paste(&surface, x, y);
            }
        }
        navigator.set_large_text(false);
        navigator.set_display(WINDOW);
        if let Some(sheet) = sheet {
            write_sheet(name, &sheet);
        }
    }

    /// Checks a screen that keeps the standard picture on a phone, and the buttons beside that picture.
    pub fn check_with_margin(&mut self, name: &str, navigator: &mut Navigator) {
        for (side, display) in [("upright", UPRIGHT_PHONE), ("sideways", SIDEWAYS_PHONE)] {
            navigator.set_display(display);
            let name = format!("{name}_{side}");
            let parts = navigator.picture_and_margin().expect("the screen has a margin");
            let mut faults = Vec::from_iter(parts.iter().flat_map(Surface::layout_faults));
            let margin = navigator.button_margin().unwrap();
            let PictureFormat { width, height, .. } = margin.format;
            let scale = (display.width / f64::from(width)).min(display.height / f64::from(height));
            for (button, area) in margin.buttons() {
                if f64::from(area.width.min(area.height)) * scale < TOUCH_TARGET {
                    faults.push(format!("{button:?} is too small"));
                }
            }
            self.faults.extend(faults.iter().map(|fault| format!("{name}: {fault}")));
            let mut surface = Surface::new();
            navigator.draw(&mut surface);
            write_sheet(&name, &surface);
        }
        navigator.set_display(WINDOW);
    }
}

fn write_sheet(name: &str, sheet: &Surface) {
    if let Some(folder) = std::env::var_os(SHEET_FOLDER) {
        fs::create_dir_all(&folder).unwrap();
        fs::write(Path::new(&folder).join(format!("{name}.png")), export::png(sheet, 1).unwrap()).unwrap();
    }
}

impl Drop for LayoutCheck {
    fn drop(&mut self) {
        assert!(self.faults.is_empty() || std::thread::panicking(), "\n{}", self.faults.join("\n"));
    }
}

mod access;
mod browsing;
mod cast;
mod coaching;
mod debugger;
mod games;
mod menus;
#[cfg(feature = "online")]
mod online;
mod pages;
mod standard_picture;
