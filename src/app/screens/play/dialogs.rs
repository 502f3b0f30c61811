//! The dialogs of a game that is paused or has failed.

use crate::app::game::on_screen::GameOnScreen;
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::render::{Argb, DialogLayout, PictureFormat, Rect, SCREEN, Surface, TextStyle, copy_games, widgets};
use crate::round::Round;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogItem {
    Resume,
    /// Restarts with the same seed.
    Restart,
    /// Confirms a restart that ends the game in progress.
    RestartAnyway,
    NewGame,
    NextStage,
    Share,
    Watch,
    Scores,
    Settings,
    Help,
    Leave,
    Quit,
}

pub const EXIT_CHOICES: [(&str, DialogItem); 2] = [("Menu", DialogItem::Leave), ("Quit", DialogItem::Quit)];

pub fn layout(round: &Round) -> DialogLayout {
    DialogLayout::of(&copy_games(&round.games()))
}

/// Each of a game's dialogs has the round's seed below its menu.
pub fn with_seed(
    title: &str,
    room: Rect,
    choices: Vec<(&'static str, DialogItem)>,
    round: &Round,
) -> Dialog<DialogItem> {
    let mut dialog = Dialog::titled(title, Item::list(choices)).with_footer(format!("Seed {}", round.setup().seed));
    dialog.place(room, PictureFormat::STANDARD);
    dialog
}

pub fn pause(round: &Round) -> Dialog<DialogItem> {
    let mut choices = vec![
        ("Resume", DialogItem::Resume),
        ("Restart", DialogItem::Restart),
        ("Settings", DialogItem::Settings),
        ("Help", DialogItem::Help),
    ];
    choices.extend(EXIT_CHOICES);
    with_seed("Paused", layout(round).pause, choices, round)
}

/// This dialog replaces the pause menu.
pub fn confirm_restart(round: &Round) -> Dialog<DialogItem> {
    let choices = vec![("Keep playing", DialogItem::Resume), ("Restart", DialogItem::RestartAnyway)];
    let mut dialog = Dialog::titled("Restart?", Item::list(choices)).with_text("This game ends here.");
    dialog.place(layout(round).pause, PictureFormat::STANDARD);
    dialog
}

/// Draws a card of keys for each person if there are several, since the game itself has no room for them.
pub fn draw_keys(surface: &mut Surface, game: &GameOnScreen) {
    let people = &game.help().people;
    if people.len() < 2 {
        return;
    }
    let rooms = DialogLayout::of(game.games()).keys;
    for (seat, lines) in people {
        widgets::key_card(surface, rooms[*seat], &format!("Player {}", seat + 1), lines);
    }
}

/// `beside` is a panel that has to stay clear of the message.
pub fn draw_error(surface: &mut Surface, message: &str, beside: Option<Rect>) {
    let title = "The script failed. Save it to try again.";
    let message = message.replace('\t', "    ");
    widgets::dim(surface);
    if let Some(panel) = beside {
        let area = panel.column(panel.width + 4, SCREEN.width - panel.right() - 8);
        let inside = widgets::titled_panel(surface, area, title);
        surface.paragraph(&message, inside, TextStyle::new(Argb::CREAM));
    } else {
        widgets::error_panel(surface, title, &message);
    }
}
