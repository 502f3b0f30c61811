//! Describes everything that one frame shows.

use super::art::Art;
use super::format::PictureFormat;
use super::layout::GameLayout;
use super::page::Page;
use super::rect::Rect;
use super::touch_buttons::TouchButton;
use super::{cards, commands, layout};
use crate::engine::{Buttons, Capsule, Command, Game, SkinPart};

/// One frame's games and the words around them. Start from `GameView::scene` and set what applies.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// One to four games, in seat order.
    pub games: &'a [Game],
    /// The picture to draw. Use the standard format unless `GameView::fits_any_format` is true.
    pub format: PictureFormat,
    /// The part of the picture that the game may use, if not all of it.
    pub area: Option<Rect>,
    /// The seats that are played on this machine. In a tall picture the first of them is the large one.
    pub own_seats: &'a [usize],
    /// The seat that is large in a tall picture, in place of the first own seat.
    pub main_seat: Option<usize>,
    /// These are shown only on a touch screen.
    pub touch_buttons: &'a [TouchButton],
    /// The mode's name.
    pub title: &'a str,
    /// A name for each seat. A seat without one is "Player 1" and so on.
    pub names: &'a [String],
    /// News from outside the game. It replaces the message of the player's seat, so it covers nothing else.
    pub notice: Option<&'a str>,
    /// Help, as (keys, meaning).
    pub keys: &'a [(String, String)],
    /// A seat, and a line to show while its mode has no message.
    pub advice: Option<(usize, &'a str)>,
    pub best: Option<&'a str>,
    /// Rows for the results card that come from outside the game.
    pub standings: &'a [(String, String)],
    /// The name of each button or action, and the label of the player's key for it.
    pub buttons: &'a [(String, String)],
    /// Replaces the key help with the level's statistics.
    pub knows_keys: bool,
    /// The cell under the mouse, as [`Scene::cell_at`] gives it.
    pub hover: Option<(usize, i32, i32)>,
    /// The card under the mouse, or the one that a finger has tapped once, as [`Scene::choice_at`] gives it.
    pub pointed_choice: Option<(usize, usize)>,
    /// The mode has drawn where only cells of half the full size leave room.
    pub halves_cells: bool,
    /// The player's setting; a mode's rules may still forbid the ghost.
    pub ghost: bool,
    pub reduced_motion: bool,
    /// The number of a countdown before play, or 0 for the word "READY".
    pub ready: Option<u32>,
    /// Hides everything that would help the player to plan.
    pub covered: bool,
    /// Shows a sheet of figures and the bare boards in place of the running game.
    pub page: Option<Page<'a>>,
    /// Words on a ribbon over a board that is in play.
    pub announcement: Option<&'a str>,
    /// The player has seen each cleared level's figures on a page, so they are not repeated beside the next level.
    pub waits_after_level: bool,
    /// A seat, and a placement to suggest to it from outside its game.
    pub hint: Option<(usize, Capsule)>,
    /// A seat, and the placement that its player is pointing at. It replaces the ghost.
    pub target: Option<(usize, Capsule)>,
    /// A seat, and marks to draw over its bottle in place of its bot's thoughts.
    pub marks: Option<(usize, &'a [Command])>,
    /// Shows the first seat's bottle alone, in these columns of the screen.
    pub showcase: Option<Rect>,
}

impl<'a> Scene<'a> {
    /// Returns the area of a seat's board, with its glass and neck.
    pub fn board_outline(&self, seat: usize) -> Rect {
        layout::seats(self)[seat].outline()
    }

    /// Returns the index in `touch_buttons` of the button at a pixel.
    pub fn touch_button_at(&self, x: i32, y: i32) -> Option<usize> {
        if self.shows_cut_scene() {
            return None;
        }
        GameLayout::of(self).buttons.iter().position(|button| button.contains(x, y))
    }

    /// Returns a seat's name: the one that the mode gave, or else the player's.
    pub(super) fn name(&self, seat: usize) -> Option<&str> {
        self.games[seat].display.name.as_ref().or(self.names.get(seat)).map(String::as_str)
    }

    /// Returns `text` with the player's key in place of each `{left}` and the like.
    pub(super) fn with_key_labels(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if !text.contains('{') {
            return text;
        }
        let standard = Buttons::NAMES.iter().map(|&name| (name, name));
        for (name, key) in self.buttons.iter().map(|(name, key)| (name.as_str(), key.as_str())).chain(standard) {
            text = text.replace(&format!("{{{name}}}"), key);
        }
        text
    }

    /// The sprite that the mode has put behind the game. A mere suggestion gives way to a skin.
    pub(super) fn background(&self, art: &Art) -> Option<&str> {
        let display = &self.games.first()?.display;
        if display.background.is_some() || art.part(&SkinPart::Background).is_some() {
            display.background.as_deref()
        } else {
            display.suggested_background.as_deref()
        }
    }

    /// Returns the line of `keys`, and the index in that line, of the key that is drawn at a pixel.
    pub fn key_at(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        cards::key_at(self, &GameLayout::of(self), x, y)
    }

    /// Returns the seat and the button of the last `canvas:button` that covers a pixel.
    pub fn drawn_button_at(&self, x: i32, y: i32) -> Option<(usize, Buttons)> {
        let seats = layout::seats(self);
        let (seat, placed) = seats.iter().enumerate().find(|(_, placed)| placed.lane.contains(x, y))?;
        let covering = |command: &Command| match *command {
            Command::Button { x: left, y: top, width, height, button } => {
                commands::area_of(placed, [left, top, width, height]).contains(x, y).then_some((seat, button))
            }
            _ => None,
        };
        self.games[seat].display.commands.iter().rev().find_map(covering)
    }

    /// Returns the seat (from 0) and the cell or tile (from 1) that is drawn at a pixel.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<(usize, i32, i32)> {
        let seats = layout::seats(self);
        seats.iter().enumerate().find_map(|(index, seat)| seat.cell_at(x, y).map(|(x, y)| (index, x, y)))
    }

    pub(super) fn new(games: &'a [Game], title: &'a str) -> Scene<'a> {
        Scene {
            games,
            format: PictureFormat::STANDARD,
            area: None,
            own_seats: &[],
            main_seat: None,
            touch_buttons: &[],
            title,
            names: &[],
            notice: None,
            keys: &[],
            advice: None,
            best: None,
            standings: &[],
            buttons: &[],
            knows_keys: false,
            hover: None,
            pointed_choice: None,
            halves_cells: false,
            ghost: true,
            reduced_motion: false,
            ready: None,
            covered: false,
            page: None,
            announcement: None,
            waits_after_level: false,
            hint: None,
            target: None,
            marks: None,
            showcase: None,
        }
    }
}
