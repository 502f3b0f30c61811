use std::time::Duration;

use super::{EditorUser, bottle, wide_layout};
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::screens::editor::brush::Brush;
use crate::app::screens::editor::button::{Button, EditorPage};
use crate::app::screens::editor::layout::{EditorLayout, Target};
use crate::app::screens::editor::solver::BackgroundSolver;
use crate::engine::{Capsule, Random};
use crate::render::{DisplaySize, PictureFormat};
use crate::store::puzzles::{Puzzle, code};

#[test]
fn the_mouse_paints_every_kind_of_cell_and_sets_the_capsules() {
    let mut user = EditorUser::at_new_puzzle();
    // The last of these recolours an end of the flat pair.
    for (brush, x) in [(0, 1), (4, 2), (12, 3), (13, 4), (11, 5), (7, 8), (2, 6), (3, 8)] {
        user.click(Target::Brush(Brush::all()[brush])).click(Target::Cell(x, 16));
    }
    let (x, y) = EditorUser::pixel(Target::Cell(6, 16));
    user.send([InputEvent::RightClick(x, y), InputEvent::MouseUp]).press(Button::More).click(Target::Half(1, 0));
    let puzzle = user.saved().remove(0);
    assert_eq!(puzzle.bottle, bottle(".. .. .. .. B^ .. .. ..\nY* Ro ## #o Bv .. R< Y>"));
    assert_eq!(Vec::from_iter(puzzle.dealt().iter().map(Capsule::letters)), ["RR", "BR"]);
}

#[test]
fn a_held_button_paints_a_stroke_which_is_one_step_to_undo() {
    for (paint, left, undo, redo) in [("Space", "Left", "Ctrl+Z", "Super+Shift+Z"), ("#South", "#Left", "#L2", "#R2")] {
        let mut user = EditorUser::at_new_puzzle();
        user.tap(&format!("{paint}+{left} {left} {left} {paint}"));
        assert_eq!(user.bottle(), bottle("R* .. R* R* .. .. .. .."));
        assert_eq!(user.tap(undo).tap(undo).tap(undo).bottle(), bottle(""));
        assert_eq!(user.tap(redo).bottle(), bottle(".. .. R* R* .. .. .. .."));
        // A stroke that begins on its own kind erases, and there is then nothing to redo.
        user.tap(&format!("Right Right Right {paint}+{left} {redo}"));
        assert_eq!(user.bottle(), bottle(""));
    }
}

#[test]
fn a_quick_drag_leaves_no_gap_and_cuts_no_pair() {
    let mut painted = bottle("");
    Brush::all()[7].drag(&mut painted, (1, 16), (8, 16));
    Brush::all()[12].drag(&mut painted, (8, 13), (4, 15));
    assert_eq!(painted, bottle(".. .. .. .. .. ## ## ..\n.. .. .. ## ## .. .. ..\n.. R< R> R< R> R< R> .."));
}

/// Windows and phones, from the smallest in use, with both sizes of text.
fn formats() -> Vec<PictureFormat> {
    let windows = [(1280.0, 720.0, false), (600.0, 1000.0, false)];
    let upright = [(320.0, 568.0, true), (360.0, 640.0, true), (390.0, 720.0, true), (768.0, 1024.0, true)];
    let sideways = [(667.0, 320.0, true), (844.0, 340.0, true), (1024.0, 768.0, true)];
    let mut formats = Vec::new();
    for (width, height, touch) in [&windows[..], &upright, &sideways].concat() {
        formats
            .extend([false, true].map(|large| PictureFormat::for_display(DisplaySize { width, height, touch }, large)));
    }
    formats
}

#[test]
fn the_arrows_reach_everything_on_a_page() {
    let mut cases = Vec::from_iter(
        (1..=Puzzle::MAX_CAPSULES).map(|capsules| (PictureFormat::STANDARD, EditorPage::Main, capsules)),
    );
    for format in formats().into_iter().filter(|format| format.touch_target.is_none()) {
        cases.extend(EditorPage::ALL.map(|page| (format, page, 5)));
    }
    for (format, page, capsules) in cases {
        let layout = EditorLayout::new(format, page, capsules);
        let mut reached = vec![Target::Cell(4, 16)];
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            for direction in [Intent::Up, Intent::Down, Intent::Left, Intent::Right] {
                reached.extend(layout.neighbour(from, direction).filter(|it| !reached.contains(it)));
            }
            next += 1;
        }
        assert_eq!(reached.len(), layout.targets.len(), "{format:?} {page:?}");
    }
}

#[test]
fn every_target_is_in_the_picture_and_alone_in_its_place_and_all_but_cells_suit_a_finger() {
    for format in formats() {
        for page in EditorPage::ALL {
            let layout = EditorLayout::new(format, page, Puzzle::MAX_CAPSULES);
            for (index, &(target, area)) in layout.targets.iter().enumerate() {
                let least = if matches!(target, Target::Cell(..)) { 12 } else { format.touch_target.unwrap_or(12) };
                let is_alone = layout.targets[..index].iter().all(|(_, other)| other.intersection(area).is_empty());
                let visible = area.intersection(format.bounds());
                assert!(
                    is_alone && visible == area && area.width.min(area.height) >= least,
                    "{format:?} {target:?} {area:?}"
                );
            }
        }
    }
}

#[test]
fn the_solvers_result_follows_the_puzzle() {
    let mut puzzle = Puzzle::blank();
    let mut solver = BackgroundSolver::on(&puzzle);
    let blocked = format!(".. .. .. .. ## .. .. ..\n{}", "R* .. .. .. .. .. .. ..\n".repeat(15));
    for (picture, capsules, text) in [
        ("", 1, "Paint a virus"),
        ("R* .. .. .. .. .. .. ..", 1, "cannot be solved"),
        ("R* .. .. .. .. .. .. ..", 2, "solved in 2 capsules."),
        ("R* R* .. .. .. .. .. ..", 3, "solved in 1 capsule, with 2 to spare."),
        (&blocked, 1, "under the neck"),
    ] {
        puzzle.bottle = bottle(picture);
        puzzle.capsules = vec![puzzle.capsules[0]; capsules];
        solver.follow(&puzzle, Duration::MAX);
        assert!(solver.text().0.contains(text), "{}", solver.text().0);
    }
    puzzle.bottle = bottle(&"R* .. R* .. R* .. R* ..\n.. .. .. .. .. .. .. ..\n".repeat(5));
    puzzle.capsules = vec![puzzle.capsules[0]; 8];
    solver.follow(&puzzle, Duration::ZERO);
    assert_eq!(solver.text().0, "Thinking…");
}

#[test]
fn random_input_always_saves_a_puzzle_with_a_valid_code() {
    let keys = ["Up", "Down", "Left", "Right", "Enter", "Space", "Delete", "Q", "E", "3", "Tab", "U", "Y", "Escape"];
    let targets = wide_layout().targets;
    let mut cells = 0;
    for seed in 0..10 {
        let mut user = EditorUser::at_new_puzzle();
        let random = &mut Random::new(seed, 0);
        user.game.set_time_budget(Duration::from_millis(1));
        for _ in 0..200 {
            let mut below = |bound: usize| random.below(bound as u64) as usize;
            let key = Key(keys[below(keys.len())]);
            let (x, y) = EditorUser::pixel(targets[[0, 128][below(2)]..][below(targets.len() - 128)].0);
            let events = [
                InputEvent::Release(key),
                InputEvent::Click(x, y),
                InputEvent::Point(Some((x, y))),
                InputEvent::RightClick(x, y),
            ];
            user.send([events[below(4)]].into_iter().chain((below(9) == 0).then_some(InputEvent::Press(key))));
        }
        user.game.close();
        for puzzle in user.saved() {
            cells += puzzle.bottle.cells().count();
            assert!(code::read(&code::write(&puzzle)).unwrap().plays_like(&puzzle));
        }
    }
    assert!(cells > 10);
}
