//! The editor of one puzzle: what keys, pads, the mouse and fingers do to it.

use super::brush::Brush;
use super::button::{Button, EditorPage};
use super::drawing::EditorDrawing;
use super::layout::{EditorLayout, Target};
use super::open_puzzle::OpenPuzzle;
use super::shared::SharedPuzzle;
use super::solver::BackgroundSolver;
use super::{copy_code, free_name, pasted, play, questions};
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::ui::legend::{BACK, CONFIRM, Legend, Press};
use crate::app::ui::menu::cycle;
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update};
use crate::render::{PictureFormat, PictureShape, Surface};
use crate::store::puzzles::{Puzzle, PuzzlePack};

pub struct Editor {
    pub(super) open: OpenPuzzle,
    pub(super) solver: BackgroundSolver,
    format: PictureFormat,
    page: EditorPage,
    pub(super) brush: Brush,
    pub(super) focus: Target,
    /// The cell that was last in focus, or that the arrow buttons have moved to.
    pub(super) cursor: (i32, i32),
    /// What is being painted, while its button is down.
    stroke: Option<Brush>,
    /// The index of the solution's placement that is being shown.
    pub(super) solution_step: Option<usize>,
}

impl Editor {
    pub fn new(pack: PuzzlePack, puzzle: Puzzle, context: &Context) -> Editor {
        let cursor = (Puzzle::WIDTH / 2, Puzzle::HEIGHT);
        let mut editor = Editor {
            solver: BackgroundSolver::on(&puzzle),
            open: OpenPuzzle::new(pack, puzzle, context.notices.clone()),
            format: context.format,
            page: EditorPage::Main,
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

    pub(super) fn layout(&self) -> EditorLayout {
        EditorLayout::new(self.format, self.page, self.capsules())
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
            Button::Move(..) | Button::Paint | Button::Page(_) | Button::Back => true,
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
        self.show_focus();
    }

    /// Turns to the page that has the target in focus. If this format has no such target, the focus goes to the bottle.
    fn show_focus(&mut self) {
        let has_focus =
            |&page: &EditorPage| EditorLayout::new(self.format, page, self.capsules()).area_of(self.focus).is_some();
        match [self.page].into_iter().chain(EditorPage::ALL).find(has_focus) {
            Some(page) => self.page = page,
            None => self.focus = Target::Cell(self.cursor.0, self.cursor.1),
        }
    }

    fn turn_to(&mut self, page: EditorPage) {
        self.focus = match page {
            EditorPage::Main => Target::Button(Button::Page(self.page)),
            EditorPage::Capsules => Target::Half(0, 0),
            EditorPage::Commands => Target::Button(Button::Copy),
        };
        self.page = page;
    }

    fn respond(&mut self, event: InputEvent, context: &Context) -> Option<Response> {
        if let Some(button) = self.shortcut(event, context) {
            return self.press(button);
        }
        let name = if let InputEvent::Press(key) | InputEvent::Release(key) = event { key.name() } else { "" };
        match (event, event.intent(), name) {
            (_, Some(Intent::Back), _) => return self.leave(),
            (_, Some(Intent::Confirm), _) | (InputEvent::Press(_), _, "Space") => return self.choose(),
            (_, Some(direction), _) => self.move_to(self.layout().neighbour(self.focus, direction)?),
            (InputEvent::Press(_), _, "Delete" | "Backspace" | "West") => self.begin_stroke(Brush::Eraser),
            (InputEvent::Release(_), _, "Enter" | "NumEnter" | "Space" | "South" | "Delete" | "Backspace" | "West")
            | (InputEvent::MouseUp | InputEvent::Interrupt, ..) => self.stroke = None,
            (InputEvent::Press(_), _, "Q" | "L1") => self.brush = cycle(&Brush::all(), &self.brush, -1),
            (InputEvent::Press(_), _, "E" | "R1") => self.brush = cycle(&Brush::all(), &self.brush, 1),
            (InputEvent::Press(_), _, "1" | "2" | "3") => {
                self.brush = self.brush.in_column(name.parse::<usize>().ok()? - 1)
            }
            (InputEvent::Press(_), _, "Tab" | "North") => self.next_panel(),
            (InputEvent::Scroll(rows), ..) if self.format.touch_target.is_none() => {
                self.brush = cycle(&Brush::all(), &self.brush, rows.signum());
            }
            (InputEvent::Point(Some((x, y))), ..) => self.move_to(self.layout().target_at(x, y)?),
            (InputEvent::Click(x, y) | InputEvent::RightClick(x, y), ..) => {
                self.stroke = None;
                self.move_to(self.layout().target_at(x, y)?);
                if self.format.touch_target.is_some() && matches!(self.focus, Target::Cell(..)) {
                    // A finger is wider than a cell, so it only moves the cursor. The first page has the Paint button.
                    self.page = EditorPage::Main;
                    self.solution_step = None;
                } else if matches!(event, InputEvent::Click(..)) {
                    return self.choose();
                } else {
                    self.begin_stroke(Brush::Eraser);
                }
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
            self.stroke = Some(brush.toggle(&mut self.open.history.current.bottle, x, y));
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
            Button::Copy => return Some(copy_code(puzzle)),
            Button::Paste => return Some(Response::Paste),
            Button::Fewer => _ = puzzle.capsules.pop(),
            Button::More => puzzle.capsules.extend(puzzle.capsules.last().copied()),
            Button::Show => {
                let next = shown.map_or(0, |step| step + 1);
                self.solution_step = (next < self.solver.placements().len()).then_some(next);
            }
            Button::Play => {
                if self.open.save() {
                    return Some(play(&self.open.pack, self.open.puzzle()));
                }
            }
            Button::Undo => self.open.history.go(-1),
            Button::Redo => self.open.history.go(1),
            Button::Name => return Some(questions::ask_name(puzzle)),
            Button::Hint => return Some(questions::ask_hint(puzzle)),
            Button::Earlier => self.open.shift(-1),
            Button::Later => self.open.shift(1),
            Button::Clear => puzzle.bottle.clear(),
            Button::Delete => return Some(questions::confirm_delete(puzzle)),
            Button::Move(columns, rows) => {
                let (x, y) = self.cursor;
                self.cursor = ((x + columns).clamp(1, Puzzle::WIDTH), (y + rows).clamp(1, Puzzle::HEIGHT));
            }
            // While the solution is shown, a press only hides it.
            Button::Paint if shown.is_some() => {}
            Button::Paint => _ = self.brush.toggle(&mut puzzle.bottle, self.cursor.0, self.cursor.1),
            Button::Page(page) => self.turn_to(page),
            Button::Back => return self.leave(),
        }
        None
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
        Some(Response::Replace(Route::screen(SharedPuzzle::new(self.open.pack.clone(), puzzle, context)), Vec::new()))
    }

    fn legend(&self) -> Legend {
        if self.format.touch_target.is_some() {
            return Vec::new();
        }
        let mut legend = vec![
            (CONFIRM, if matches!(self.focus, Target::Cell(..)) { "Paint" } else { "Press" }),
            (Press("Delete", Some("West")), "Erase"),
            (Press("Q E", Some("L1 R1")), "Brush"),
            (Press("Tab", Some("North")), "Panel"),
        ];
        if self.format.shape == PictureShape::Wide {
            legend.extend([(Press("U", Some("L2")), "Undo"), (Press("Y", Some("R2")), "Redo")]);
        }
        legend.extend([(Press("P", Some("Start")), "Play"), (BACK, "Back")]);
        legend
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
            Update::Resized => {
                self.format = context.format;
                self.show_focus();
                None
            }
            _ => None,
        }
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        EditorDrawing { editor: self, layout: self.layout(), art: &context.media().art }.draw(surface);
    }

    fn takes_drag(&self, x: i32, y: i32) -> bool {
        self.layout().grid.area.contains(x, y)
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState {
            repeats: Repeats::Directions,
            puzzle: Some(self.open.puzzle()),
            takes_paste: true,
            shortcuts: &["C", "Y", "Z"],
            ..ScreenState::menu(self.legend())
        }
    }
}
