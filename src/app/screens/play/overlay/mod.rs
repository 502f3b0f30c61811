//! The debugger's panel: a timeline, and panes for the variables, the output, the hooks, the console and the error.

mod console;
mod drawing;

use std::collections::BTreeSet;

use crate::app::input::{InputEvent, Key};
use crate::debug::Journal;
use crate::render::{Argb, LINE_HEIGHT, wrap};
use crate::round::VariableRow;
use console::Console;
pub use drawing::{GAME_AREA, TIMELINE, key_at};
use drawing::{LIST, PANEL, ROWS, SEAT_BUTTON, tab_area};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Variables,
    Output,
    Hooks,
    Console,
    Error,
}

/// What the play screen is to do after the overlay has taken an event.
pub enum Command {
    Nothing,
    Seek(u32),
    Freeze,
    /// The console has code to run.
    Evaluate,
}

/// What the overlay shows of a game.
pub struct Facts<'a> {
    pub frame: u32,
    pub last_frame: u32,
    pub seats: usize,
    pub journal: &'a Journal,
    pub error: Option<&'a [String]>,
}

pub struct Overlay {
    pub is_open: bool,
    /// The keyboard works the pane, and not the game.
    pub has_keys: bool,
    pub pane: Pane,
    /// The pane to return to once an error has been fixed.
    pane_before_error: Pane,
    /// The seat whose `game` the variables and the console show.
    pub seat: usize,
    pub console: Console,
    frame: u32,
    last_frame: u32,
    seats: usize,
    has_error: bool,
    is_dragging: bool,
    /// The paths of the tree's rows that are open.
    open_rows: BTreeSet<String>,
    tree: Vec<VariableRow>,
    selected_row: usize,
    /// The rows that are scrolled out of view: above the tree and the error, and below the other panes.
    scroll: usize,
    /// The lines in view, in any pane but the tree.
    lines: Vec<(String, Argb)>,
}

impl Default for Overlay {
    fn default() -> Overlay {
        Overlay {
            is_open: false,
            has_keys: false,
            pane: Pane::Variables,
            pane_before_error: Pane::Variables,
            seat: 0,
            console: Console::default(),
            frame: 0,
            last_frame: 0,
            seats: 1,
            has_error: false,
            is_dragging: false,
            open_rows: BTreeSet::from([VariableRow::STATE.into()]),
            tree: Vec::new(),
            selected_row: 0,
            scroll: 0,
            lines: Vec::new(),
        }
    }
}

fn wrapped((text, color): (String, Argb)) -> Vec<(String, Argb)> {
    wrap(&text.replace('\t', "  "), LIST.width).map(|line| (line.to_owned(), color)).collect()
}

impl Overlay {
    pub fn open(&mut self, on_error: bool) {
        self.is_open = true;
        if on_error {
            self.show(Pane::Error);
        }
    }

    pub fn close(&mut self) {
        self.is_open = false;
        self.has_keys = false;
        self.is_dragging = false;
    }

    fn show(&mut self, pane: Pane) {
        self.pane = pane;
        if pane != Pane::Error {
            self.pane_before_error = pane;
        }
        self.scroll = 0;
        self.selected_row = 0;
    }

    fn panes(&self) -> &'static [Pane] {
        let all = &[Pane::Variables, Pane::Output, Pane::Hooks, Pane::Console, Pane::Error];
        &all[..all.len() - usize::from(!self.has_error)]
    }

    /// Returns `None` if the event is not for the overlay.
    pub fn handle(&mut self, event: InputEvent) -> Option<Command> {
        match event {
            InputEvent::Press(key) => return self.press(key),
            InputEvent::Type(character) if self.has_keys && self.pane == Pane::Console && !character.is_control() => {
                self.console.insert(&character.to_string());
            }
            InputEvent::Click(x, y) if PANEL.contains(x, y) => return Some(self.click(x, y)),
            InputEvent::Point(Some((x, _))) if self.is_dragging => return Some(self.seek_to(x)),
            InputEvent::Scroll(rows) => self.scroll_down(rows as isize),
            InputEvent::MouseUp | InputEvent::Interrupt => {
                self.is_dragging = false;
                return None;
            }
            _ => return None,
        }
        Some(Command::Nothing)
    }

    fn press(&mut self, key: Key) -> Option<Command> {
        match (key.0, self.pane) {
            ("Tab", _) => {
                if self.has_keys {
                    self.show(*self.panes().iter().cycle().skip_while(|&&pane| pane != self.pane).nth(1)?);
                }
                self.has_keys = true;
                return Some(Command::Freeze);
            }
            ("F4", _) => self.seat = (self.seat + 1) % self.seats,
            _ if !self.has_keys => return None,
            ("Escape", _) => self.has_keys = false,
            ("Enter" | "NumEnter", Pane::Console) => {
                self.scroll = 0;
                return Some(if self.console.enter() { Command::Evaluate } else { Command::Nothing });
            }
            (_, Pane::Console) => return self.console.edit(key).then_some(Command::Nothing),
            ("Up", Pane::Variables) => self.select(self.selected_row.saturating_sub(1)),
            ("Down", Pane::Variables) => self.select(self.selected_row + 1),
            ("Enter" | "NumEnter" | "Space", Pane::Variables) => self.toggle_row(),
            ("Right", Pane::Variables) => drop(self.open_rows.insert(self.tree.get(self.selected_row)?.path.clone())),
            ("Left", Pane::Variables) => {
                let row = self.tree.get(self.selected_row)?;
                if !self.open_rows.remove(&row.path) {
                    self.select(self.tree[..self.selected_row].iter().rposition(|above| above.depth < row.depth)?);
                }
            }
            ("Up", _) => self.scroll_down(-1),
            ("Down", _) => self.scroll_down(1),
            _ => return None,
        }
        Some(Command::Nothing)
    }

    fn click(&mut self, x: i32, y: i32) -> Command {
        if TIMELINE.contains(x, y) {
            self.is_dragging = true;
            return self.seek_to(x);
        }
        if let Some(&pane) = self.panes().iter().find(|&&pane| tab_area(pane).contains(x, y)) {
            self.show(pane);
        } else if SEAT_BUTTON.contains(x, y) {
            self.seat = (self.seat + 1) % self.seats;
        } else if self.pane == Pane::Variables && LIST.contains(x, y) {
            let row = self.scroll + ((y - LIST.y) / LINE_HEIGHT) as usize;
            if row < self.tree.len() {
                self.selected_row = row;
                self.toggle_row();
            }
        } else if self.pane == Pane::Hooks
            && LIST.contains(x, y)
            && let Some((line, _)) = self.lines.get(((y - LIST.y) / LINE_HEIGHT) as usize)
            && let Some(Ok(frame)) = line.split(' ').next().map(str::parse)
        {
            return Command::Seek(frame);
        }
        self.has_keys |= self.pane == Pane::Console;
        if self.has_keys { Command::Freeze } else { Command::Nothing }
    }

    fn seek_to(&self, x: i32) -> Command {
        let along = x.saturating_sub(TIMELINE.x).clamp(0, TIMELINE.width - 1);
        Command::Seek((u64::from(self.last_frame) * along as u64 / (TIMELINE.width - 1) as u64) as u32)
    }

    fn scroll_down(&mut self, rows: isize) {
        let starts_at_top = matches!(self.pane, Pane::Variables | Pane::Error);
        self.scroll = self.scroll.saturating_add_signed(if starts_at_top { rows } else { -rows });
    }

    fn select(&mut self, row: usize) {
        self.selected_row = row.min(self.tree.len().saturating_sub(1));
        self.scroll = self.scroll.clamp((self.selected_row + 1).saturating_sub(ROWS), self.selected_row);
    }

    fn toggle_row(&mut self) {
        if let Some(row) = self.tree.get(self.selected_row).filter(|row| row.has_children)
            && !self.open_rows.remove(&row.path)
        {
            self.open_rows.insert(row.path.clone());
        }
    }

    /// Reads what the pane shows. `variables` lists a seat's tree, with these rows open.
    pub fn refresh(&mut self, facts: &Facts, variables: impl FnOnce(usize, &BTreeSet<String>) -> Vec<VariableRow>) {
        self.frame = facts.frame;
        self.last_frame = facts.last_frame;
        self.seats = facts.seats;
        self.seat = self.seat.min(facts.seats - 1);
        self.has_error = facts.error.is_some();
        if self.pane == Pane::Error && !self.has_error {
            self.show(self.pane_before_error);
        }
        let color_of = |frame| if frame == facts.frame { Argb::GOLD } else { Argb::CREAM };
        match self.pane {
            Pane::Variables => {
                self.tree = variables(self.seat, &self.open_rows);
                self.selected_row = self.selected_row.min(self.tree.len().saturating_sub(1));
                self.scroll = self.scroll.min(self.tree.len().saturating_sub(ROWS));
            }
            Pane::Output => {
                let printed = facts.journal.printed_up_to(facts.frame);
                self.show_latest(printed.map(|(frame, line)| (format!("{frame}  {line}"), color_of(*frame))), ROWS);
            }
            Pane::Hooks => {
                let calls = facts.journal.hook_calls_up_to(facts.frame).map(|call| {
                    let seat = if facts.seats > 1 { format!("P{} ", call.seat + 1) } else { String::new() };
                    (format!("{}  {seat}{}", call.frame, call.hook), color_of(call.frame))
                });
                self.show_latest(calls, ROWS);
            }
            Pane::Console => self.show_latest(Vec::from_iter(self.console.transcript()).into_iter(), ROWS - 1),
            Pane::Error => {
                let error = facts.error.unwrap_or_default().iter();
                self.lines = error.flat_map(|line| wrapped((line.clone(), Argb::CREAM))).collect();
                self.scroll = self.scroll.min(self.lines.len().saturating_sub(ROWS));
                self.lines.drain(..self.scroll);
                self.lines.truncate(ROWS);
            }
        }
    }

    /// Fills `rows` lines from entries of which the latest comes first.
    fn show_latest(&mut self, entries: impl Iterator<Item = (String, Argb)>, rows: usize) {
        let lines = entries.flat_map(|entry| wrapped(entry).into_iter().rev());
        self.lines = lines.take(self.scroll.saturating_add(rows)).collect();
        self.scroll = self.lines.len().saturating_sub(rows);
        self.lines.drain(..self.scroll);
        self.lines.reverse();
    }
}
