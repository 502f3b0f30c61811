//! The editor of one puzzle: what keys, pads and the mouse do to it.

use super::brush::Brush;
use super::drawing::{self, PuzzlePainter};
use super::layout::{self, Button, Target};
use super::open_puzzle::OpenPuzzle;
use super::solver::BackgroundSolver;
use super::{pasted, questions};
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::legend::{BACK, CONFIRM, Press};
use crate::app::ui::menu::cycle;
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update};
use crate::render::Surface;
use crate::script::{Setup, random_seed};
use crate::store::puzzles::{Puzzle, PuzzlePack, code};

pub struct Editor {
    pub(super) open: OpenPuzzle,
    pub(super) solver: BackgroundSolver,
    pub(super) painter: PuzzlePainter,
    pub(super) brush: Brush,
    pub(super) focus: Target,
    /// The cell that was last in focus.
    cursor: (i32, i32),
    /// What is being painted, while its button is down.
    stroke: Option<Brush>,
    /// The index of the solution's placement that is being shown.
    pub(super) solution_step: Option<usize>,
}

/// Returns the first of "STEM 1", "STEM 2" and so on that no puzzle has.
fn free_name(stem: &str, pack: &PuzzlePack) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| pack.puzzles().iter().all(|puzzle| puzzle.name != *name)).unwrap_or_default()
}

impl Editor {
    pub fn new(pack: PuzzlePack, puzzle: Puzzle, context: &Context) -> Editor {
        let cursor = (Puzzle::WIDTH / 2, Puzzle::HEIGHT);
        let mut editor = Editor {
            solver: BackgroundSolver::on(&puzzle),
            open: OpenPuzzle::new(pack, puzzle, context.notices.clone()),
            painter: PuzzlePainter::new(context),
            brush: Brush::all()[1],
            focus: Target::Cell(cursor.0, cursor.1),
            cursor,
            stroke: None,
            solution_step: None,
        };
        editor.follow_changes(context);
        editor
    }

    pub fn blank(pack: PuzzlePack, context: &Context) -> Editor {
        let name = free_name("Puzzle", &pack);
        Editor::new(pack, Puzzle { name, ..Puzzle::blank() }, context)
    }

    /// Opens a puzzle from a code, with Play in focus. A code that has been opened before is not added again.
    pub fn shared(pack: PuzzlePack, puzzle: Puzzle, context: &Context) -> Editor {
        let known = pack.puzzles().iter().find(|known| known.plays_like(&puzzle)).cloned();
        let puzzle = known.unwrap_or_else(|| Puzzle { name: free_name("Shared", &pack), ..puzzle });
        Editor { focus: Target::Button(Button::Play), ..Editor::new(pack, puzzle, context) }
    }

    fn capsules(&self) -> usize {
        self.open.puzzle().capsules.len()
    }

    pub(super) fn offers(&self, button: Button) -> bool {
        let OpenPuzzle { pack, history, .. } = &self.open;
        match button {
            Button::Fewer => self.capsules() > 1,
            Button::More => self.capsules() < Puzzle::MAX_CAPSULES,
            Button::Show => !self.solver.placements().is_empty(),
            Button::Play => history.current.flaw().is_none(),
            Button::Undo => history.can_go(-1),
            Button::Redo => history.can_go(1),
            Button::Earlier => self.open.index().is_some_and(|index| index > 0),
            Button::Later => self.open.index().is_some_and(|index| index + 1 < pack.puzzles().len()),
            Button::Clear => history.current.bottle.cells().next().is_some(),
            Button::Copy | Button::Paste | Button::Name | Button::Hint | Button::Delete => true,
        }
    }

    fn shortcut(&self, event: InputEvent, context: &Context) -> Option<Button> {
        Some(match event {
            InputEvent::Shortcut("C") => Button::Copy,
            InputEvent::Shortcut("Z") if !context.devices.is_held(Key("Shift")) => Button::Undo,
            InputEvent::Shortcut(_) => Button::Redo,
            InputEvent::Press(key) => match key.name() {
                "Y" | "R2" => Button::Redo,
                "U" | "L2" => Button::Undo,
                "P" | "Start" => Button::Play,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Call this after anything that may have changed the puzzle.
    fn follow_changes(&mut self, context: &Context) {
        if self.stroke.is_none() {
            self.open.history.close_step();
            self.solver.follow(self.open.puzzle(), context.time_budget());
        }
        if matches!(self.focus, Target::Half(capsule, _) if capsule >= self.capsules()) {
            self.focus = Target::Half(self.capsules() - 1, 1);
        }
    }

    fn respond(&mut self, event: InputEvent, context: &Context) -> Option<Response> {
        if let Some(button) = self.shortcut(event, context) {
            return self.press(button);
        }
        let name = if let InputEvent::Press(key) | InputEvent::Release(key) = event { key.name() } else { "" };
        match (event, event.intent(), name) {
            (_, Some(Intent::Back), _) => return self.leave(),
            (_, Some(Intent::Confirm), _) | (InputEvent::Press(_), _, "Space") => return self.choose(),
            (_, Some(direction), _) => self.move_to(layout::neighbour(self.focus, direction, self.capsules())?),
            (InputEvent::Press(_), _, "Delete" | "Backspace" | "West") => self.begin_stroke(Brush::Eraser),
            (InputEvent::Release(_), _, "Enter" | "NumEnter" | "Space" | "South" | "Delete" | "Backspace" | "West")
            | (InputEvent::MouseUp | InputEvent::Interrupt, ..) => self.stroke = None,
            (InputEvent::Press(_), _, "Q" | "L1") => self.brush = cycle(&Brush::all(), &self.brush, -1),
            (InputEvent::Press(_), _, "E" | "R1") => self.brush = cycle(&Brush::all(), &self.brush, 1),
            (InputEvent::Press(_), _, "1" | "2" | "3") => {
                self.brush = self.brush.in_column(name.parse::<usize>().ok()? - 1)
            }
            (InputEvent::Press(_), _, "Tab" | "North") => self.next_panel(),
            (InputEvent::Scroll(rows), ..) => self.brush = cycle(&Brush::all(), &self.brush, rows.signum()),
            (InputEvent::Point(Some((x, y))), ..) => self.move_to(layout::target_at(x, y, self.capsules())?),
            (InputEvent::Click(x, y) | InputEvent::RightClick(x, y), ..) => {
                self.stroke = None;
                self.move_to(layout::target_at(x, y, self.capsules())?);
                if matches!(event, InputEvent::Click(..)) {
                    return self.choose();
                }
                self.begin_stroke(Brush::Eraser);
            }
            _ => {}
        }
        None
    }

    /// During a stroke, the focus cannot leave the bottle.
    fn move_to(&mut self, target: Target) {
        if let Target::Cell(x, y) = target {
            let from = std::mem::replace(&mut self.cursor, (x, y));
            if let Some(brush) = self.stroke {
                brush.drag(&mut self.open.history.current.bottle, from, (x, y));
            }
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
        // While the solution is shown, a press only hides it: the bottle on the screen is not the puzzle's.
        if self.solution_step.take().is_none() {
            self.open.history.close_step();
            let bottle = &mut self.open.history.current.bottle;
            if brush.is_painted(bottle, x, y) {
                brush.erase(bottle, x, y);
                self.stroke = Some(Brush::Eraser);
            } else {
                brush.paint(bottle, x, y);
                self.stroke = Some(brush);
            }
        }
    }

    fn choose(&mut self) -> Option<Response> {
        match self.focus {
            Target::Cell(..) => self.begin_stroke(self.brush),
            Target::Brush(brush) => self.brush = brush,
            Target::Half(capsule, half) => {
                let color = &mut self.open.history.current.capsules[capsule][half];
                *color = cycle(&Puzzle::COLORS, color, 1);
                self.solution_step = None;
            }
            Target::Button(button) => return self.press(button),
        }
        None
    }

    fn press(&mut self, button: Button) -> Option<Response> {
        self.stroke = None;
        self.open.history.close_step();
        if !self.offers(button) {
            return None;
        }
        let shown = self.solution_step.take();
        let puzzle = &mut self.open.history.current;
        match button {
            Button::Copy => {
                let notice = "The code is copied. A friend can paste it on the title screen.";
                return Some(Response::Copy { text: code::write(puzzle), notice });
            }
            Button::Paste => return Some(Response::Paste),
            Button::Fewer => _ = puzzle.capsules.pop(),
            Button::More => puzzle.capsules.extend(puzzle.capsules.last().copied()),
            Button::Show => {
                let next = shown.map_or(0, |step| step + 1);
                self.solution_step = (next < self.solver.placements().len()).then_some(next);
            }
            Button::Play => return self.play(),
            Button::Undo => self.open.history.go(-1),
            Button::Redo => self.open.history.go(1),
            Button::Name => return Some(questions::ask_name(puzzle)),
            Button::Hint => return Some(questions::ask_hint(puzzle)),
            Button::Earlier => self.open.shift(-1),
            Button::Later => self.open.shift(1),
            Button::Clear => puzzle.bottle.clear(),
            Button::Delete => return Some(questions::confirm_delete(puzzle)),
        }
        None
    }

    /// Plays the saved pack, so that the player tries exactly what will be shared.
    fn play(&mut self) -> Option<Response> {
        if !self.open.save() {
            return None;
        }
        let stage = self.open.pack.stage_of(self.open.puzzle());
        let setup = Setup::new(self.open.pack.folder().to_string_lossy(), random_seed());
        Some(Response::Open(Route::play(Setup { stage, ..setup })))
    }

    fn leave(&mut self) -> Option<Response> {
        self.stroke = None;
        if self.solution_step.take().is_some() {
            return None;
        }
        Some(if self.open.finish() { Response::Back } else { questions::confirm_leaving_unsaved() })
    }

    /// The pasted puzzle takes this one's place on the screen, once this one is saved.
    fn open_pasted(&mut self, text: &str, context: &Context) -> Option<Response> {
        self.stroke = None;
        self.solution_step = None;
        self.follow_changes(context);
        let puzzle = pasted(text, context)?;
        if !self.open.finish() {
            return None;
        }
        Some(Response::Replace(Route::screen(Editor::shared(self.open.pack.clone(), puzzle, context)), Vec::new()))
    }
}

impl Screen for Editor {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let response = self.respond(event, context);
        self.follow_changes(context);
        response
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Poll if self.stroke.is_none() => {
                let has_saved = self.open.save_changes();
                let has_solver_news = self.solver.follow(self.open.puzzle(), context.time_budget());
                Response::redraw_if(has_saved || has_solver_news)
            }
            Update::Pasted(text) => self.open_pasted(text, context),
            Update::SettingsChanged => {
                self.painter.follow_skin(context);
                None
            }
            _ => None,
        }
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        drawing::editor(surface, self);
    }

    fn state(&self) -> ScreenState<'_> {
        let legend = vec![
            (CONFIRM, if matches!(self.focus, Target::Cell(..)) { "Paint" } else { "Press" }),
            (Press("Delete", Some("West")), "Erase"),
            (Press("Q E", Some("L1 R1")), "Brush"),
            (Press("Tab", Some("North")), "Panel"),
            (Press("U", Some("L2")), "Undo"),
            (Press("Y", Some("R2")), "Redo"),
            (Press("P", Some("Start")), "Play"),
            (BACK, "Back"),
        ];
        ScreenState {
            repeats: Repeats::Directions,
            takes_paste: true,
            shortcuts: &["C", "Y", "Z"],
            ..ScreenState::menu(legend)
        }
    }
}
