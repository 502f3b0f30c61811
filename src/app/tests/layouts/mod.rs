//! Draws every screen in each shape and text size, and fails on text that is clipped or covered.
//!
//! With `PILLBOX_CONTACT_SHEET` set to a folder, each check also writes `NAME.png` there, with every format side by side.

use std::fs;
use std::path::Path;

use crate::app::navigator::Navigator;
use crate::render::{Argb, DisplaySize, PictureFormat, PictureShape, Surface, export};

const WINDOW: DisplaySize = DisplaySize { width: 1280.0, height: 720.0, touch: false };
const UPRIGHT_WINDOW: DisplaySize = DisplaySize { width: 600.0, height: 1000.0, touch: false };
pub const UPRIGHT_PHONE: DisplaySize = DisplaySize { width: 390.0, height: 720.0, touch: true };
pub const SIDEWAYS_PHONE: DisplaySize = DisplaySize { width: 844.0, height: 340.0, touch: true };

/// Each display, whether its text is large, and its place on the contact sheet.
const VIEWS: [(DisplaySize, bool, (i32, i32)); 6] = [
    (WINDOW, false, (0, 0)),
    (WINDOW, true, (0, 456)),
    (UPRIGHT_PHONE, false, (648, 0)),
    (UPRIGHT_PHONE, true, (896, 0)),
    (UPRIGHT_WINDOW, false, (1112, 0)),
    (SIDEWAYS_PHONE, false, (520, 456)),
];
const SHEET: PictureFormat = PictureFormat { shape: PictureShape::Wide, width: 1352, height: 744, touch_target: None };

/// Collects the faults of several pictures, so that one run shows them all. It fails the test when it is dropped.
#[derive(Default)]
pub struct LayoutCheck {
    faults: Vec<String>,
}

impl LayoutCheck {
    /// Checks what the navigator shows now. The navigator is left with the standard display and text size.
    pub fn check(&mut self, name: &str, navigator: &mut Navigator) {
        let mut sheet = std::env::var_os("PILLBOX_CONTACT_SHEET").map(|folder| (folder, Surface::with_format(SHEET)));
        if let Some((_, sheet)) = &mut sheet {
            sheet.fill(SHEET.bounds(), Argb::rgb(0x606060));
        }
        for (display, large_text, (x, y)) in VIEWS {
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
            if let Some((_, sheet)) = &mut sheet {
                sheet.paste(&surface, x, y);
            }
        }
        navigator.set_large_text(false);
        navigator.set_display(WINDOW);
        if let Some((folder, sheet)) = sheet {
            fs::create_dir_all(&folder).unwrap();
            fs::write(Path::new(&folder).join(format!("{name}.png")), export::png(&sheet, 1).unwrap()).unwrap();
        }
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
mod games;
mod menus;
#[cfg(feature = "online")]
mod online;
mod pages;
