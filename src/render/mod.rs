//! Draws games and the parts of menus into a plain pixel buffer. Drawing needs no window and changes no game.
//!
//! Callers hold a [`GameView`], describe a frame with a [`Scene`], and get pixels in a [`Surface`]. Start reading at
//! `renderer` for the order in which a frame is drawn, and at `layout` for where things go.

mod announcement;
mod art;
#[cfg(test)]
mod audit;
mod backdrop;
mod board;
mod captions;
mod cards;
mod cells;
mod chart;
mod color;
mod commands;
mod cut_scene;
mod diagram;
mod dialogue;
mod effects;
pub mod export;
mod fitted_layout;
mod flights;
mod font;
mod format;
mod game_view;
mod glass;
pub mod icon;
mod keys;
mod layout;
mod menu_row;
mod motion;
mod overdraw;
mod page;
mod picture;
mod pointers;
mod portrait;
mod question;
mod rect;
mod renderer;
mod results;
mod results_table;
mod scene;
mod seats;
mod sheets;
mod sidebar;
mod slots;
mod strip;
mod surface;
#[cfg(test)]
mod tests;
mod text;
mod thumbnail;
mod tile_turn;
mod tiles;
mod touch_buttons;
pub mod widgets;

pub use art::Art;
pub use chart::line_chart;
pub use color::Argb;
pub use cut_scene::CutSceneClick;
pub use diagram::Diagram;
pub use font::has_glyph;
pub use format::{DisplaySize, PictureFormat, PictureShape, TOUCH_TARGET};
pub use game_view::{GameView, Look, copy_games};
pub use glass::empty_bottle;
pub use page::{Page, PageExtra, PageKind, PageLayout};
pub use portrait::draw_face;
pub use rect::Rect;
pub use results::clock;
pub use scene::Scene;
pub use strip::Strip;
#[cfg(test)]
pub use surface::SCREEN;
pub use surface::Surface;
#[cfg(any(test, feature = "desktop"))]
pub use surface::{HEIGHT, WIDTH};
pub use text::{LINE_HEIGHT, TextStyle, text_width, with_commas, wrap};
pub use thumbnail::Thumbnail;
pub use touch_buttons::{ButtonGroup, TouchButton};
