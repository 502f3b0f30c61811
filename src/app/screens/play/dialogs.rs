//! What lies over a game that is paused, over or broken.

use super::recorder::Placing;
use crate::app::input::Help;
use crate::app::screens::menu::Menu;
use crate::render::widgets::{self, KEY_HEIGHT, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, SCREEN, Style, Surface};
use crate::round::Round;

const WIDTH: i32 = 156;
const CENTERED: i32 = (SCREEN.width - WIDTH) / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    /// With the same seed.
    Restart,
    NewGame,
    Watch,
    Scores,
    Settings,
    Help,
    Leave,
    Quit,
}

/// A menu in a panel, with the round's seed below it.
pub struct Dialog {
    pub menu: Menu<Choice>,
    /// Nothing in it moves.
    pub still: bool,
    title: &'static str,
    panel: Rect,
}

impl Dialog {
    /// It goes higher than `y` if it would not fit.
    fn new(title: &'static str, x: i32, y: i32, mut choices: Vec<(&'static str, Choice)>) -> Dialog {
        choices.extend([("Menu", Choice::Leave), ("Quit", Choice::Quit)]);
        let list_height = choices.len() as i32 * ROW_HEIGHT;
        let height = list_height + LINE_HEIGHT + 28;
        let panel = Rect::new(x, y.min(widgets::KEY_BAR.y - height - 6), WIDTH, height);
        Dialog { menu: Menu::of(panel.inset(8, 0).row(20, list_height), choices), still: false, title, panel }
    }

    pub fn pause(help: &Help) -> Dialog {
        let y = if help.people.len() > 1 { 14 } else { 100 };
        Dialog::new(
            "Paused",
            CENTERED,
            y,
            vec![
                ("Resume", Choice::Resume),
                ("Restart", Choice::Restart),
                ("Settings", Choice::Settings),
                ("Help", Choice::Help),
            ],
        )
    }

    /// Placed to leave the scores, the verdict and a solved picture in view.
    pub fn results(round: &Round, ranked: bool) -> Dialog {
        let tiles = round.seats() == 1 && round.game(0).tiles.is_some();
        let (x, y) = if tiles { (SCREEN.width - WIDTH - 8, SCREEN.height) } else { (CENTERED, 176) };
        let mut choices = vec![("Play again", Choice::NewGame), ("Retry this seed", Choice::Restart)];
        choices.extend(round.tape().map(|_| ("Watch replay", Choice::Watch)));
        choices.extend(ranked.then_some(("High scores", Choice::Scores)));
        Dialog::new("Another game?", x, y, choices)
    }

    /// A plaque for a new record, in the dialog's column. `age` is in frames.
    pub fn celebrate(&self, surface: &mut Surface, placing: &Placing, age: u32) {
        let top = if self.panel.x == CENTERED { 44 } else { self.panel.y - 62 };
        let plaque = Rect::new(self.panel.x, top, WIDTH, 56);
        surface.fill_rounded(plaque.inset(-1, -1), 6, Color::INK);
        surface.fill_rounded(plaque, 5, Color::GOLD);
        surface.fill_rounded(plaque.inset(2, 2), 3, Color::INK);
        let headline = placing.headline();
        let style = Style::new(Color::GOLD).scale(2).centered().shrunk_to(&headline, WIDTH - 12);
        surface.label(&headline, plaque.row(6, 20), style);
        let detail = format!("Rank {} · {}", placing.rank, placing.merit);
        surface.label(&detail, plaque.inset(6, 0).row(27, LINE_HEIGHT), Style::new(Color::CREAM).centered());
        let phase = if self.still { 0 } else { age as usize / 20 };
        for star in 0..7 {
            let color = [Color::GOLD, Color::RED, Color::SKY][(star + phase) % 3];
            surface.label("★", plaque.column(22 + 16 * star as i32, 16).row(40, 10), Style::new(color).centered());
        }
    }

    pub fn draw(&self, surface: &mut Surface, seed: u32) {
        let inside = widgets::titled_panel(surface, self.panel, self.title);
        self.menu.draw(surface);
        let footer = inside.row(inside.height - LINE_HEIGHT, LINE_HEIGHT);
        surface.label(&format!("Seed {seed}"), footer, Style::new(Color::MUTED).centered());
    }
}

/// A card of keys for each of several people, for which the game itself has no room.
pub fn draw_keys(surface: &mut Surface, help: &Help) {
    const PITCH: i32 = KEY_HEIGHT + 2;
    let count @ 2.. = help.people.len() as i32 else { return };
    for (place, (seat, lines)) in (0..).zip(&help.people) {
        let rows = lines.len().min(10) as i32;
        let lane = SCREEN.column(place * SCREEN.width / count, SCREEN.width / count);
        let card = lane.centered(144, SCREEN.height).row(156, rows * PITCH + 26);
        let inside = widgets::titled_panel(surface, card, &format!("Player {}", seat + 1));
        for (row, (keys, meaning)) in (0..rows).zip(lines) {
            let line = inside.row(row * PITCH + 1, KEY_HEIGHT);
            let used = widgets::key_cap(surface, keys, line.x, line.y) + 4;
            surface.label(meaning, line.column(used, line.width - used), Style::new(Color::MUTED).right());
        }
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
