//! The results of a game: a menu, a plaque for a record, and the links to the costliest moves.

use super::costliest::CostliestMoves;
use super::dialogs::{self, DialogItem, EXIT_CHOICES};
use crate::app::game::on_screen::seats_of_people;
use crate::app::game::standings::{self, Placing};
use crate::app::ui::Context;
use crate::app::ui::dialog::Dialog;
use crate::app::ui::stars::draw_stars;
use crate::engine::{Status, Teams};
use crate::render::{Argb, LINE_HEIGHT, Look, Rect, Surface, TextStyle};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::Stage;

/// How many frames the results stay animated.
pub const ANIMATED_FRAMES: u32 = 540;

pub struct ResultsMenu {
    pub dialog: Dialog<DialogItem>,
    /// `None` if the game was not recorded.
    pub costliest: Option<CostliestMoves>,
    /// The stars of a stage that was won. They are drawn in place of the dialog's title.
    stars: Option<u8>,
    plaque: Rect,
    /// Frames since the results appeared.
    age: u32,
}

/// A team game sets no record, so this line takes the space of the "High scores" choice.
fn winning_team(round: &Round) -> Option<String> {
    if round.seats() == 1 {
        return None;
    }
    let winner = (0..round.seats()).find(|&seat| round.status(seat) == Status::Won)?;
    Teams::of(round.games()).shown(winner).map(|team| format!("Team {team} wins!"))
}

/// Returns the choices below those that start another game. There is room for four.
fn further_choices(round: &Round, context: &Context) -> impl Iterator<Item = (&'static str, DialogItem)> {
    let share = round.game(0).display.share.as_ref().map(|_| ("Copy result", DialogItem::Share));
    let watch = round.input_log().map(|_| ("Watch replay", DialogItem::Watch));
    let scores = standings::table_of(round, context).map(|_| ("High scores", DialogItem::Scores));
    [share, watch, scores].into_iter().flatten().chain(EXIT_CHOICES).take(4)
}

fn free_play_dialog(round: &Round, again: DialogItem, context: &Context) -> Dialog<DialogItem> {
    let mut choices = vec![("Play again", DialogItem::NewGame), ("Retry this seed", DialogItem::Restart)];
    choices.extend(further_choices(round, context));
    let mut dialog = dialogs::with_seed("Another game?", dialogs::layout(round).results, choices, round);
    dialog.menu.select_where(|&choice| choice == again);
    let mut dialog = dialog.with_text(winning_team(round).unwrap_or_default());
    dialog.place(dialogs::layout(round).results, context.format);
    dialog
}

/// Returns the dialog after a stage (from 1), and the stage's stars if it was won.
fn stage_dialog(round: &Round, stage: usize, again: DialogItem, context: &Context) -> (Dialog<DialogItem>, Option<u8>) {
    let stages: Vec<Stage> = round.stages().map_err(|failure| context.notify(failure.summary())).unwrap_or_default();
    let won = seats_of_people(round.players()).into_iter().any(|seat| round.status(seat) == Status::Won);
    let mut choices = Vec::new();
    if won && stages.get(stage).is_some_and(|next| !next.locked) {
        choices.push(("Next stage", DialogItem::NextStage));
    }
    choices.push(("Retry", again));
    choices.extend(further_choices(round, context));
    let stars = if won { stages.get(stage - 1).and_then(|played| played.stars) } else { None };
    let title = match stars {
        Some(_) => "",
        None if won => "Stage clear",
        None => "Try again?",
    };
    (dialogs::with_seed(title, dialogs::layout(round).results, choices, round), stars)
}

impl ResultsMenu {
    /// `again` is the default way to play again: with a new seed, or with the same one.
    pub fn new(round: &Round, again: DialogItem, context: &Context) -> ResultsMenu {
        let (dialog, stars) = match round.setup().stage {
            Some(stage) => stage_dialog(round, stage, again, context),
            None => (free_play_dialog(round, again, context), None),
        };
        let costliest = Replay::of(round).map(|replay| CostliestMoves::new(replay, &context.devices.caps));
        ResultsMenu { dialog, costliest, stars, plaque: dialogs::layout(round).plaque, age: 0 }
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

    pub fn draw(&self, surface: &mut Surface, placing: Option<&Placing>, look: Look) {
        self.dialog.draw(surface);
        if let Some(stars) = self.stars {
            draw_stars(surface, self.dialog.panel.row(0, 17), stars);
        }
        if let Some(costliest) = &self.costliest {
            costliest.draw(surface);
        }
        if let Some(placing) = placing {
            self.draw_plaque(surface, placing, look);
        }
    }

    fn draw_plaque(&self, surface: &mut Surface, placing: &Placing, look: Look) {
        let plaque = self.plaque.inset(1, 1);
        surface.fill_rounded(plaque.inset(-1, -1), 6, Argb::INK);
        surface.fill_rounded(plaque, 5, Argb::GOLD);
        surface.fill_rounded(plaque.inset(2, 2), 3, Argb::INK);
        let headline = placing.headline();
        let style = TextStyle::new(Argb::GOLD).scale(2).centered().shrunk_to(&headline, plaque.width - 12);
        surface.label(&headline, plaque.row(6, 20), style);
        let detail = format!("Rank {} · {}", placing.rank, placing.ranked_result);
        surface.label(&detail, plaque.inset(6, 0).row(27, LINE_HEIGHT), TextStyle::new(Argb::CREAM).centered());
        let shift = if look.reduced_motion { 0 } else { self.age as usize / 20 };
        for star in 0..7 {
            let color = [Argb::GOLD, Argb::RED, Argb::SKY][(star + shift) % 3];
            surface.label("★", plaque.column(19 + 16 * star as i32, 16).row(40, 10), TextStyle::new(color).centered());
        }
    }
}
