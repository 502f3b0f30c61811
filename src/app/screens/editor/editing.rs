//! The editor of one puzzle: what keys, pads and the mouse do to it.

use super::brush::Brush;
use super::drawing::{self, Easel};
use super::layout::{self, Button, Target};
use super::pasted;
use super::verdict::Verdict;
use super::work::Work;
use crate::app::input::{Event, Intent, Key};
use crate::app::screens::Play;
use crate::app::ui::entry::{self, Entry, Outcome};
use crate::app::ui::legend::{self, BACK, CONFIRM, Legend, Press};
use crate::app::ui::menu::{Menu, cycle};
use crate::app::ui::shortcuts::Commands;
use crate::app::ui::{Clipping, Context, Go, Screen};
use crate::render::Surface;
use crate::script::{Setup, random_seed};
use crate::store::puzzles::{Puzzle, PuzzlePack, code};

pub enum Dialog {
    /// For [`Button::Name`] or [`Button::Hint`].
    Words(Button, Entry),
    /// Whether to delete the puzzle.
    Delete(Menu<bool>),
    /// Whether to leave, though it is not saved.
    Leave(Menu<bool>),
}

pub struct Editor {
    pub(super) work: Work,
    pub(super) verdict: Verdict,
    pub(super) easel: Easel,
    pub(super) brush: Brush,
    pub(super) focus: Target,
    /// The cell that was last in focus.
    cursor: (i32, i32),
    /// What is being painted, while its button is down.
    stroke: Option<Brush>,
    /// The placement of the solution that is on show.
    pub(super) shown: Option<usize>,
    pub(super) dialog: Option<Dialog>,
    commands: Commands,
}

/// The first of "STEM 1", "STEM 2" and so on that no puzzle has.
fn free_name(stem: &str, pack: &PuzzlePack) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| pack.puzzles().iter().all(|puzzle| puzzle.name != *name)).unwrap_or_default()
}

impl Editor {
    pub fn new(pack: PuzzlePack, puzzle: Puzzle, context: &Context) -> Editor {
        let cursor = (Puzzle::WIDTH / 2, Puzzle::HEIGHT);
        Editor {
            verdict: Verdict::on(&puzzle),
            work: Work::new(pack, puzzle, context.notices.clone()),
            easel: Easel::new(context),
            brush: Brush::all()[1],
            focus: Target::Cell(cursor.0, cursor.1),
            cursor,
            stroke: None,
            shown: None,
            dialog: None,
            commands: Commands::default(),
        }
    }

    pub fn blank(pack: PuzzlePack, context: &Context) -> Editor {
        let name = free_name("Puzzle", &pack);
        Editor::new(pack, Puzzle { name, ..Puzzle::blank() }, context)
    }

    /// Ready to play. A code that has been opened before is not added again.
    pub fn shared(pack: PuzzlePack, puzzle: Puzzle, context: &Context) -> Editor {
        let known = pack.puzzles().iter().find(|known| known.plays_like(&puzzle)).cloned();
        let puzzle = known.unwrap_or_else(|| Puzzle { name: free_name("Shared", &pack), ..puzzle });
        Editor { focus: Target::Button(Button::Play), ..Editor::new(pack, puzzle, context) }
    }

    fn capsules(&self) -> usize {
        self.work.puzzle().capsules.len()
    }

    pub(super) fn offers(&self, button: Button) -> bool {
        let Work { pack, history, .. } = &self.work;
        match button {
            Button::Fewer => self.capsules() > 1,
            Button::More => self.capsules() < Puzzle::MOST_CAPSULES,
            Button::Show => !self.verdict.placements().is_empty(),
            Button::Play => history.now.flaw().is_none(),
            Button::Undo => history.can_go(-1),
            Button::Redo => history.can_go(1),
            Button::Earlier => self.work.place().is_some_and(|place| place > 0),
            Button::Later => self.work.place().is_some_and(|place| place + 1 < pack.puzzles().len()),
            Button::Clear => history.now.bottle.cells().next().is_some(),
            Button::Copy | Button::Paste | Button::Name | Button::Hint | Button::Delete => true,
        }
    }

    fn shortcut(&self, event: Event, context: &Context) -> Option<Button> {
        let Event::Press(key) = event else { return None };
        Some(match (self.commands.letter(event), key.name()) {
            (Some("C"), _) => Button::Copy,
            (Some("V"), _) => Button::Paste,
            (Some("Z"), _) if !context.held.contains(&Key("Shift")) => Button::Undo,
            (Some(_), _) | (_, "Y" | "R2") => Button::Redo,
            (_, "U" | "L2") => Button::Undo,
            (_, "P" | "Start") => Button::Play,
            _ => return None,
        })
    }

    fn respond(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if let Some(button) = self.shortcut(event, context) {
            return self.press(button, context);
        }
        let name = if let Event::Press(key) | Event::Release(key) = event { key.name() } else { "" };
        match (event, event.intent(), name) {
            (_, Some(Intent::Back), _) => return self.leave(),
            (_, Some(Intent::Confirm), _) | (Event::Press(_), _, "Space") => return self.choose(context),
            (_, Some(direction), _) => self.move_to(layout::neighbour(self.focus, direction, self.capsules())?),
            (Event::Press(_), _, "Delete" | "Backspace" | "West") => self.begin_stroke(Brush::Eraser),
            (Event::Release(_), _, "Enter" | "NumEnter" | "Space" | "South" | "Delete" | "Backspace" | "West")
            | (Event::Unclick | Event::Interrupt, ..) => self.stroke = None,
            (Event::Press(_), _, "Q" | "L1") => self.brush = cycle(&Brush::all(), &self.brush, -1),
            (Event::Press(_), _, "E" | "R1") => self.brush = cycle(&Brush::all(), &self.brush, 1),
            (Event::Press(_), _, "1" | "2" | "3") => self.brush = self.brush.in_column(name.parse::<usize>().ok()? - 1),
            (Event::Press(_), _, "Tab" | "North") => self.next_panel(),
            (Event::Scroll(rows), ..) => self.brush = cycle(&Brush::all(), &self.brush, rows.signum()),
            (Event::Point(Some((x, y))), ..) => self.move_to(layout::target_at(x, y, self.capsules())?),
            (Event::Click(x, y) | Event::RightClick(x, y), ..) => {
                self.stroke = None;
                self.move_to(layout::target_at(x, y, self.capsules())?);
                if matches!(event, Event::Click(..)) {
                    return self.choose(context);
                }
                self.begin_stroke(Brush::Eraser);
            }
            _ => {}
        }
        None
    }

    /// A stroke stays in the bottle.
    fn move_to(&mut self, target: Target) {
        if let Target::Cell(x, y) = target {
            let from = std::mem::replace(&mut self.cursor, (x, y));
            self.stroke.inspect(|brush| brush.drag(&mut self.work.history.now.bottle, from, (x, y)));
        } else if self.stroke.is_some() {
            return;
        }
        self.focus = target;
    }

    fn next_panel(&mut self) {
        self.stroke = None;
        self.focus = match self.focus {
            Target::Cell(..) => Target::Half(0, 0),
            Target::Half(..) => Target::Button(Button::Play),
            Target::Button(_) => Target::Brush(self.brush),
            Target::Brush(_) => Target::Cell(self.cursor.0, self.cursor.1),
        };
    }

    fn begin_stroke(&mut self, brush: Brush) {
        let Target::Cell(x, y) = self.focus else { return };
        // What is on show is not the bottle that would be painted.
        if self.shown.take().is_none() {
            self.work.history.close_step();
            let bottle = &mut self.work.history.now.bottle;
            if brush.is_painted(bottle, x, y) {
                brush.cells(x, y).iter().for_each(|placed| bottle.set(placed.x, placed.y, None));

                self.stroke = Some(Brush::Eraser);
            } else {
                brush.paint(bottle, x, y);
                self.stroke = Some(brush);
            }
        }
    }

    fn choose(&mut self, context: &mut Context) -> Option<Go> {
        match self.focus {
            Target::Cell(..) => self.begin_stroke(self.brush),
            Target::Brush(brush) => self.brush = brush,
            Target::Half(capsule, half) => {
                let color = &mut self.work.history.now.capsules[capsule][half];
                (*color, self.shown) = (cycle(&Puzzle::COLORS, color, 1), None);
            }
            Target::Button(button) => return self.press(button, context),
        }
        None
    }

    fn press(&mut self, button: Button, context: &mut Context) -> Option<Go> {
        self.stroke = None;
        self.work.history.close_step();
        if !self.offers(button) {
            return None;
        }
        let (shown, puzzle) = (self.shown.take(), &mut self.work.history.now);
        let mut ask = |title, text: &String, advice, most| {
            let entry = Entry::new(title, text.clone(), format!("{advice} At most {most} characters."), false);
            self.dialog = Some(Dialog::Words(button, entry.limited_to(most)));
        };
        match button {
            Button::Copy => {
                context.copy(code::write(puzzle), "The code is copied. A friend can paste it on the title screen.");
            }
            Button::Paste => context.clipping = Some(Clipping::Paste),
            Button::Fewer => _ = puzzle.capsules.pop(),
            Button::More => puzzle.capsules.extend(puzzle.capsules.last().copied()),
            Button::Show => {
                self.shown =
                    Some(shown.map_or(0, |shown| shown + 1)).filter(|&it| it < self.verdict.placements().len());
            }
            Button::Play => return self.play(context),
            Button::Undo => self.work.history.go(-1),
            Button::Redo => self.work.history.go(1),
            Button::Name => ask("Name", &puzzle.name, "What the list of puzzles calls it.", Puzzle::LONGEST_NAME),
            Button::Hint => ask("Advice", &puzzle.hint, "Shown while it is played.", Puzzle::LONGEST_HINT),
            Button::Earlier => self.work.shift(-1),
            Button::Later => self.work.shift(1),
            Button::Clear => puzzle.bottle.clear(),
            Button::Delete => self.dialog = Some(Dialog::Delete(drawing::choices("Keep it", "Delete it"))),
        }
        None
    }

    /// It plays the saved pack, so what is tried is what will be shared.
    fn play(&mut self, context: &Context) -> Option<Go> {
        let stage = self.work.save().then(|| self.work.pack.stage_of(self.work.puzzle()))?;
        let setup = Setup::new(self.work.pack.folder().to_string_lossy(), random_seed());
        Some(Go::to(Play::new(Setup { stage, ..setup }, context)))
    }

    fn leave(&mut self) -> Option<Go> {
        self.stroke = None;
        if self.shown.take().is_some() {
            return None;
        }
        if !self.work.finish() {
            self.dialog = Some(Dialog::Leave(drawing::choices("Stay", "Leave anyway")));
        }
        self.dialog.is_none().then_some(Go::Back)
    }

    fn answer_dialog(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        let agrees = match self.dialog.as_mut()? {
            Dialog::Words(..) if self.commands.letter(event) == Some("V") => {
                context.clipping = Some(Clipping::Paste);
                return None;
            }
            Dialog::Words(button, entry) => {
                if let Outcome::Done(text) = entry.handle(event)? {
                    let Puzzle { name, hint, .. } = &mut self.work.history.now;
                    *if *button == Button::Name { name } else { hint } = text.trim().into();
                }
                false
            }
            _ if event.intent() == Some(Intent::Back) => false,
            Dialog::Delete(menu) | Dialog::Leave(menu) => *menu.handle(event)?,
        };
        match self.dialog.take().filter(|_| agrees)? {
            Dialog::Delete(_) => self.work.delete().inspect_err(|why| context.notify(why)).ok()?,
            _ => self.work.abandon(),
        }
        Some(Go::Back)
    }
}

impl Screen for Editor {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        let go = if self.dialog.is_some() { self.answer_dialog(event, context) } else { self.respond(event, context) };
        if self.stroke.is_none() {
            self.work.history.close_step();
        }
        if matches!(self.focus, Target::Half(capsule, _) if capsule >= self.capsules()) {
            self.focus = Target::Half(self.capsules() - 1, 1);
        }
        go
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Go> {
        if let Some(dialog) = &mut self.dialog {
            if let Dialog::Words(_, entry) = dialog {
                entry.paste(text);
            }
            return None;
        }
        let puzzle = pasted(text, context)?;
        let saved = self.work.finish();
        saved.then(|| Go::Instead(Box::new(Editor::shared(self.work.pack.clone(), puzzle, context)), Vec::new()))
    }

    fn adopt(&mut self, context: &Context) {
        self.easel.adopt(context);
        self.commands = Commands::among(&["C", "V", "Y", "Z"], context);
        if self.stroke.is_none() {
            self.verdict.follow(self.work.puzzle(), context.time_budget);
        }
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        self.stroke.is_none() && self.work.save_changes() | self.verdict.follow(self.work.puzzle(), context.time_budget)
    }

    fn draw(&mut self, surface: &mut Surface) {
        drawing::editor(surface, self);
    }

    fn legend(&self) -> Legend {
        match self.dialog {
            Some(Dialog::Words(..)) => entry::legend(),
            Some(_) => legend::menu(Some("Cancel")),
            None => vec![
                (CONFIRM, if matches!(self.focus, Target::Cell(..)) { "Paint" } else { "Press" }),
                (Press("Delete", Some("West")), "Erase"),
                (Press("Q E", Some("L1 R1")), "Brush"),
                (Press("Tab", Some("North")), "Panel"),
                (Press("U", Some("L2")), "Undo"),
                (Press("Y", Some("R2")), "Redo"),
                (Press("P", Some("Start")), "Play"),
                (BACK, "Back"),
            ],
        }
    }

    fn repeats(&self, press: Event) -> bool {
        self.dialog.is_some() || press.intent().is_some()
    }

    fn claims(&self, key: Key) -> bool {
        self.commands.claims(key) || matches!(self.dialog, Some(Dialog::Words(..)))
    }
}
