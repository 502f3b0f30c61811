//! Draws games and the parts of menus into a plain pixel buffer. It needs no window and changes no game.

mod art;
mod backdrop;
mod color;
pub mod export;
mod font;
mod pieces;
mod rect;
mod surface;
mod text;
pub mod widgets;

pub use color::Color;
pub use rect::Rect;
pub use surface::{HEIGHT, SCREEN, Surface, WIDTH};
pub use text::{CAP_HEIGHT, LINE_HEIGHT, Style, text_width, wrap};
