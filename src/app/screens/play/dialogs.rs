//! The dialogs of a game that is paused.

use crate::app::game::on_screen::GameOnScreen;
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::app::ui::overlays::Question;
use crate::app::ui::{Context, Response, ReturnTo, Route};
use crate::render::{Rect, Surface, widgets};
use crate::round::Round;

const MAX_KEY_CARD_WIDTH: i32 = 184;
const MIN_KEY_CARD_WIDTH: i32 = 100;
const MIN_KEY_CARD_HEIGHT: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogItem {
    Resume,
    /// Restarts with the same seed.
    Restart,
    /// Confirms a restart that ends the game in progress.
    RestartAnyway,
    NewGame,
    NextStage,
    /// Opens the mode that follows the tutorial.
    AfterTutorial,
    Share,
    Watch,
    Scores,
    Settings,
    Help,
    /// Shows the seed.
    More,
    Leave,
    Quit,
}

pub fn exit_choices(context: &Context) -> Vec<(&'static str, DialogItem)> {
    let mut choices = vec![("Menu", DialogItem::Leave)];
    if !context.in_browser {
        choices.push(("Quit", DialogItem::Quit));
    }
    choices
}

pub fn pause(round: &Round, context: &Context) -> Dialog<DialogItem> {
    let mut choices = vec![
        ("Resume", DialogItem::Resume),
        ("Restart", DialogItem::Restart),
        ("Settings", DialogItem::Settings),
        ("Help", DialogItem::Help),
    ];
    if round.setup().stage.is_none() {
        choices.push(("More…", DialogItem::More));
    }
    choices.extend(exit_choices(context));
    Dialog::titled("Paused", Item::list(choices))
}

/// This dialog replaces the pause menu.
pub fn confirm_restart() -> Dialog<DialogItem> {
    let choices = [("Keep playing", DialogItem::Resume), ("Restart", DialogItem::RestartAnyway)];
    Dialog::titled("Restart?", Item::list(choices)).with_text("This game ends here.")
}

pub fn show_seed(round: &Round) -> Route {
    let seed = round.setup().seed.to_string();
    let title = format!("Seed {seed}");
    let text = "This number decides the viruses and the capsules. To play the same game again, enter it under More when \
                you set a game up.";
    let copy = ReturnTo::any_screen(|(), _| Some(Response::Copy { text: seed, notice: "Copied the seed." }));
    Question { title: &title, text, no: "Back", yes: "Copy the seed" }.over_screen(copy)
}

/// Draws a card of keys for each of several people, side by side, if `room` is large enough.
pub fn draw_keys(surface: &mut Surface, game: &GameOnScreen, room: Rect) {
    let people = &game.help().people;
    let count = people.len() as i32;
    let columns = count.min(room.width / MIN_KEY_CARD_WIDTH).max(1);
    let width = (room.width / columns).min(MAX_KEY_CARD_WIDTH);
    let height = room.height / ((count + columns - 1) / columns).max(1);
    if height < MIN_KEY_CARD_HEIGHT {
        return;
    }
    let all = room.centered(columns * width, room.height);
    for (index, (seat, lines)) in (0..).zip(people) {
        let card = all.column(index % columns * width, width).row(index / columns * height, height - 1);
        widgets::key_card(surface, card.inset(1, 0), &format!("P{} keys", seat + 1), lines);
    }
}
