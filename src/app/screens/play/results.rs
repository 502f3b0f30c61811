//! What the player can do after a game: the menu of the results, and the buttons for the costliest moves.

use super::dialogs::{self, DialogItem};
use crate::app::game::costliest::CostliestMoves;
use crate::app::game::on_screen::seats_of_people;
use crate::app::game::standings;
use crate::app::ui::Context;
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::app::ui::stars::draw_stars;
use crate::engine::Status;
use crate::mods::catalogue;
use crate::render::{PageExtra, PageLayout, Surface};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::Stage;

/// How many frames the results stay animated.
pub const ANIMATED_FRAMES: u32 = 540;
const MAX_CHOICES: usize = 6;

pub struct ResultsMenu {
    pub dialog: Dialog<DialogItem>,
    /// `None` if the game was not recorded.
    pub costliest: Option<CostliestMoves>,
    /// The stars of a stage that was won. They are drawn in place of the dialog's title.
    stars: Option<u8>,
    /// Frames since the results appeared.
    age: u32,
}

/// Returns a menu of `choices`, followed by those that every game's results have.
fn menu(
    title: &str,
    mut choices: Vec<(&'static str, DialogItem)>,
    round: &Round,
    context: &Context,
) -> Dialog<DialogItem> {
    let share = round.game(0).display.share.as_ref().map(|_| ("Copy result", DialogItem::Share));
    let watch = round.input_log().map(|_| ("Watch replay", DialogItem::Watch));
    let scores = standings::table_of(round, context).map(|_| ("High scores", DialogItem::Scores));
    for further in [share, watch, scores].into_iter().flatten().chain(dialogs::exit_choices(context)) {
        if choices.len() < MAX_CHOICES && choices.iter().all(|choice| choice.1 != further.1) {
            choices.push(further);
        }
    }
    Dialog::titled(title, Item::list(choices))
}

fn free_play_dialog(round: &Round, again: DialogItem, context: &Context) -> Dialog<DialogItem> {
    let choices = vec![("New game", DialogItem::NewGame), ("Retry this game", DialogItem::Restart)];
    let mut dialog = menu("Another game?", choices, round, context);
    dialog.menu.select_where(|&choice| choice == again);
    dialog
}

/// Returns the name of the mode that follows this one, if this one is the tutorial.
fn after_tutorial(round: &Round) -> Option<&'static str> {
    let entry = catalogue().title.iter().find(|entry| entry.mode == catalogue().mode_after_tutorial)?;
    (round.setup().mode == catalogue().tutorial_mode).then_some(&entry.label)
}

/// Returns the dialog after a stage (from 1), and the stage's stars if it was won.
fn stage_dialog(round: &Round, stage: usize, again: DialogItem, context: &Context) -> (Dialog<DialogItem>, Option<u8>) {
    let stages: Vec<Stage> = round.stages().map_err(|failure| context.notify(failure.summary())).unwrap_or_default();
    let won = seats_of_people(round.players()).into_iter().any(|seat| round.status(seat) == Status::Won);
    let mut choices = Vec::new();
    let mut stars = None;
    if won && let Some(played) = stages.get(stage - 1) {
        stars = played.stars;
        match stages.get(stage) {
            Some(next) if played.has_next && next.locked => {}
            Some(_) if played.has_next => choices.push(("Next stage", DialogItem::NextStage)),
            None if let Some(label) = after_tutorial(round) => choices.push((label, DialogItem::AfterTutorial)),
            _ => choices.push(("Done", DialogItem::Leave)),
        }
    }
    choices.push(("Retry", again));
    let title = match stars {
        Some(_) => "",
        None if won => "Stage clear",
        None => "Try again?",
    };
    (menu(title, choices, round, context), stars)
}

impl ResultsMenu {
    /// `again` is the default way to play again: with a new seed, or with the same one.
    pub fn new(round: &Round, again: DialogItem, context: &Context) -> ResultsMenu {
        let (dialog, stars) = match round.setup().stage {
            Some(stage) => stage_dialog(round, stage, again, context),
            None => (free_play_dialog(round, again, context), None),
        };
        let costliest = Replay::of(round).map(|replay| CostliestMoves::new(replay, &context.devices.caps));
        ResultsMenu { dialog, costliest, stars, age: 0 }
    }

    pub fn extra(&self) -> PageExtra {
        if self.costliest.is_some() { PageExtra::CostliestMoves } else { PageExtra::None }
    }

    pub fn is_moving(&self) -> bool {
        self.age < ANIMATED_FRAMES || self.costliest.as_ref().is_some_and(CostliestMoves::is_working)
    }

    pub fn tick(&mut self) {
        self.age = self.age.saturating_add(1);
        if let Some(costliest) = &mut self.costliest {
            costliest.work();
        }
    }

    pub fn draw(&self, surface: &mut Surface, page: PageLayout) {
        self.dialog.draw(surface);
        if let Some(stars) = self.stars {
            draw_stars(surface, self.dialog.panel.row(0, 17), stars);
        }
        if let Some(costliest) = &self.costliest {
            costliest.draw(surface, page.extra);
        }
    }
}
