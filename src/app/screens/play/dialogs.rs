//! What lies over a game that is paused, over or broken.

use crate::app::game::recorder::Placing;
use crate::app::input::Help;
use crate::app::screens::stages;
use crate::app::ui::menu::Menu;
use crate::engine::{Status, Teams};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, DialogLayout, LINE_HEIGHT, Rect, SCREEN, Style, Surface};
use crate::round::Round;
use crate::script::{Player, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogItem {
    Resume,
    /// With the same seed.
    Restart,
    /// Though the game in progress ends.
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

/// A menu in a panel, with the round's seed below it.
pub struct Dialog {
    pub menu: Menu<DialogItem>,
    /// Nothing in it moves.
    pub still: bool,
    title: &'static str,
    /// A line above the menu.
    text: Option<String>,
    /// Those of the stage, in place of the title.
    stars: Option<u8>,
    panel: Rect,
    plaque: Rect,
}

const WAYS_OUT: [(&str, DialogItem); 2] = [("Menu", DialogItem::Leave), ("Quit", DialogItem::Quit)];

fn layout(round: &Round) -> DialogLayout {
    DialogLayout::of(&round.games().iter().map(|game| &**game).collect::<Vec<_>>())
}

/// Seats in teams set no record, so this line has the room of the choice of high scores.
fn winning_team(round: &Round) -> Option<String> {
    let winner = (0..round.seats()).find(|&seat| round.status(seat) == Status::Won).filter(|_| round.seats() > 1)?;
    Teams::of(round.games()).shown(winner).map(|team| format!("Team {team} wins!"))
}

/// What follows the ways to play on. There is room for four.
fn afterthoughts(round: &Round, ranked: bool) -> impl Iterator<Item = (&'static str, DialogItem)> {
    let share = round.game(0).display.share.as_ref().map(|_| ("Copy result", DialogItem::Share));
    let watch = round.tape().map(|_| ("Watch replay", DialogItem::Watch));
    [share, watch, ranked.then_some(("High scores", DialogItem::Scores))].into_iter().flatten().chain(WAYS_OUT).take(4)
}

impl Dialog {
    fn new(title: &'static str, text: Option<String>, room: Rect, choices: Vec<(&'static str, DialogItem)>) -> Dialog {
        let (text_height, list_height) = (text.as_ref().map_or(0, |_| ROW_HEIGHT), choices.len() as i32 * ROW_HEIGHT);
        let panel = room.row(0, text_height + list_height + LINE_HEIGHT + 28);
        let menu = Menu::of(panel.inset(6, 0).row(20 + text_height, list_height), choices);
        Dialog { menu, still: false, title, text, stars: None, panel, plaque: Rect::default() }
    }

    pub fn pause(round: &Round) -> Dialog {
        let mut choices = vec![
            ("Resume", DialogItem::Resume),
            ("Restart", DialogItem::Restart),
            ("Settings", DialogItem::Settings),
            ("Help", DialogItem::Help),
        ];
        choices.extend(WAYS_OUT);
        Dialog::new("Paused", None, layout(round).pause, choices)
    }

    /// Takes the place of the pause's dialog.
    pub fn confirm_restart(round: &Round) -> Dialog {
        let choices = vec![("Keep playing", DialogItem::Resume), ("Restart", DialogItem::RestartAnyway)];
        Dialog::new("Restart?", Some("This game ends here.".into()), layout(round).pause, choices)
    }

    pub fn results(round: &Round, ranked: bool) -> Dialog {
        let mut choices = vec![("Play again", DialogItem::NewGame), ("Retry this seed", DialogItem::Restart)];
        choices.extend(afterthoughts(round, ranked));
        let DialogLayout { results, plaque, .. } = layout(round);
        Dialog { plaque, ..Dialog::new("Another game?", winning_team(round), results, choices) }
    }

    /// `stages` are as they stand after the game.
    pub fn stage_results(round: &Round, stage: usize, stages: &[Stage], again: DialogItem, ranked: bool) -> Dialog {
        let is_person = |seat: &usize| round.players()[*seat] == Player::Human;
        let won = (0..round.seats()).filter(is_person).any(|seat| round.status(seat) == Status::Won);
        let goes_on = won && stages.get(stage).is_some_and(|next| !next.locked);
        let mut choices = Vec::from_iter(goes_on.then_some(("Next stage", DialogItem::NextStage)));
        choices.push(("Retry", again));
        choices.extend(afterthoughts(round, ranked));
        let (DialogLayout { results, plaque, .. }, stars) =
            (layout(round), stages.get(stage - 1).and_then(|it| it.stars));
        let title = if won { "Stage clear" } else { "Try again?" };
        Dialog { plaque, stars: stars.filter(|_| won), ..Dialog::new(title, None, results, choices) }
    }

    /// A plaque for a new record, above the results. `age` is in frames.
    pub fn celebrate(&self, surface: &mut Surface, placing: &Placing, age: u32) {
        let plaque = self.plaque.inset(1, 1);
        surface.fill_rounded(plaque.inset(-1, -1), 6, Color::INK);
        surface.fill_rounded(plaque, 5, Color::GOLD);
        surface.fill_rounded(plaque.inset(2, 2), 3, Color::INK);
        let headline = placing.headline();
        let style = Style::new(Color::GOLD).scale(2).centered().shrunk_to(&headline, plaque.width - 12);
        surface.label(&headline, plaque.row(6, 20), style);
        let detail = format!("Rank {} · {}", placing.rank, placing.merit);
        surface.label(&detail, plaque.inset(6, 0).row(27, LINE_HEIGHT), Style::new(Color::CREAM).centered());
        let phase = if self.still { 0 } else { age as usize / 20 };
        for star in 0..7 {
            let color = [Color::GOLD, Color::RED, Color::SKY][(star + phase) % 3];
            surface.label("★", plaque.column(19 + 16 * star as i32, 16).row(40, 10), Style::new(color).centered());
        }
    }

    pub fn draw(&self, surface: &mut Surface, seed: u32) {
        let inside = widgets::titled_panel(surface, self.panel, if self.stars.is_some() { "" } else { self.title });
        self.stars.into_iter().for_each(|stars| stages::draw_stars(surface, self.panel.row(0, 17), stars));
        if let Some(text) = &self.text {
            surface.label(text, inside.row(0, ROW_HEIGHT), Style::new(Color::CREAM).centered());
        }
        self.menu.draw(surface);
        let footer = inside.row(inside.height - LINE_HEIGHT, LINE_HEIGHT);
        surface.label(&format!("Seed {seed}"), footer, Style::new(Color::MUTED).centered());
    }
}

/// A card of keys for each of several people, for which the game itself has no room.
pub fn draw_keys(surface: &mut Surface, round: &Round, help: &Help) {
    let rooms = layout(round).keys;
    for (seat, lines) in help.people.iter().filter(|_| help.people.len() > 1) {
        widgets::key_card(surface, rooms[*seat], &format!("Player {}", seat + 1), lines);
    }
}

/// `beside` is a panel that has to stay clear of the message.
pub fn draw_fault(surface: &mut Surface, message: &str, beside: Option<Rect>) {
    let (title, message) = ("The script failed. Save it to try again.", message.replace('\t', "    "));
    widgets::dim(surface);
    if let Some(panel) = beside {
        let area = panel.column(panel.width + 4, SCREEN.width - panel.right() - 8);
        let inside = widgets::titled_panel(surface, area, title);
        surface.paragraph(&message, inside, Style::new(Color::CREAM));
    } else {
        widgets::error_panel(surface, title, &message);
    }
}
