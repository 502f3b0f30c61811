//! Divides the picture between the game and the viewer's own controls, so that neither covers the other.
//!
//! The controls take a strip at the bottom, or a column at the right on a phone that lies on its side, and the game is
//! laid out in the rest. A mode that draws beyond its bottle needs the whole picture, so there the controls are a line at
//! the very top and a thin timeline above the legend, and a touch screen has its buttons in the navigator's margin.

use crate::app::input::Key;
use crate::render::{LINE_HEIGHT, PictureFormat, PictureShape, Rect, widgets};

const COLUMN_WIDTH: i32 = 140;
const STATUS_WIDTH: i32 = 176;
/// The corner that the mouse's Back button takes.
const BACK_BUTTON_WIDTH: i32 = 68;
const MARGIN: i32 = 4;

pub struct ViewerLayout {
    /// The game's part of the picture, if it does not get all of it.
    pub game: Option<Rect>,
    /// The background of the controls.
    pub panel: Rect,
    pub coach: Rect,
    /// The line for the clock and the speed.
    pub status: Rect,
    pub bar: Rect,
    /// Where a click or a finger seeks.
    pub bar_target: Rect,
    /// The buttons of a touch screen, each with the key that it presses.
    pub buttons: Vec<(Key, &'static str, Rect)>,
}

/// What the controls depend on, besides the format.
#[derive(Clone, Copy)]
pub struct ViewerContents {
    /// The label of the button that pauses or resumes.
    pub pause_label: &'static str,
    pub has_mistakes: bool,
    /// The coach's line starts with a player's name.
    pub has_other_seats: bool,
    /// The game cannot be laid out in a part of the picture.
    pub needs_whole_picture: bool,
    pub uses_touch: bool,
}

impl ViewerLayout {
    pub fn new(format: PictureFormat, contents: ViewerContents) -> ViewerLayout {
        match (format.shape, format.touch_target) {
            _ if contents.needs_whole_picture => ViewerLayout::around_game(format, contents.uses_touch),
            (PictureShape::Low, Some(target)) => ViewerLayout::in_column(format, target, contents),
            _ => ViewerLayout::in_strip(format, contents),
        }
    }

    fn around_game(format: PictureFormat, uses_touch: bool) -> ViewerLayout {
        let panel = format.bounds().row(0, 9);
        let line = panel.column(BACK_BUTTON_WIDTH, panel.width - BACK_BUTTON_WIDTH - MARGIN);
        let (bar, bar_target) = if uses_touch {
            // A phone shows this picture at about half its size, so its whole lowest quarter seeks.
            let quarter = format.bounds().row(format.height * 3 / 4, format.height / 4);
            (format.legend_bar().inset(MARGIN, 2), quarter)
        } else {
            let bar = format.legend_bar().row(-2, 3);
            (bar, bar.row(-8, 12))
        };
        ViewerLayout {
            game: None,
            panel,
            coach: line.column(0, line.width - STATUS_WIDTH - 8).row(-1, LINE_HEIGHT),
            status: line.column(line.width - STATUS_WIDTH, STATUS_WIDTH).row(-1, LINE_HEIGHT),
            bar,
            bar_target,
            buttons: Vec::new(),
        }
    }

    fn in_column(format: PictureFormat, target: i32, contents: ViewerContents) -> ViewerLayout {
        let panel = format.bounds().column(format.width - COLUMN_WIDTH, COLUMN_WIDTH);
        let [earlier, step_back, pause, step, later, back, slower, faster, mistake, more] = buttons(contents);
        let rows =
            [vec![earlier, pause, later], vec![step_back, step], vec![slower, faster], vec![back, mistake, more]];
        let inside = panel.inset(2, 0);
        let bar_target = inside.row(inside.height - 5 * target, target);
        ViewerLayout {
            game: Some(format.bounds().column(0, panel.x)),
            panel,
            coach: inside.inset(MARGIN, 0).row(MARGIN, bar_target.y - MARGIN - LINE_HEIGHT),
            status: bar_target.inset(MARGIN, 0).row(0, LINE_HEIGHT),
            bar: bar_target.inset(MARGIN, 0).row((target + LINE_HEIGHT) / 2 - 3, 6),
            bar_target,
            buttons: place_buttons(&rows, bar_target.moved(0, target)),
        }
    }

    fn in_strip(format: PictureFormat, contents: ViewerContents) -> ViewerLayout {
        let coach_lines = if format.is_tall() { 4 } else { 2 };
        let coach_height = coach_lines * LINE_HEIGHT + 1;
        let bar_height = if format.is_tall() { format.row_height().max(22) } else { LINE_HEIGHT };
        let bottom_height = format.touch_target.map_or(format.legend_bar().height, |target| 2 * target);
        let height = coach_height + bar_height + bottom_height;
        let panel = format.bounds().row(format.height - height, height);
        let line = panel.inset(MARGIN, 0).row(coach_height, bar_height);
        let (status, bar_target, bar_y) = if format.is_tall() {
            (line.row(0, LINE_HEIGHT), line, (bar_height + LINE_HEIGHT) / 2 - 3)
        } else {
            (line.column(0, STATUS_WIDTH), line.column(STATUS_WIDTH + 8, line.width - STATUS_WIDTH - 8), 3)
        };
        let mut placed = Vec::new();
        if let Some(target) = format.touch_target {
            let rows: Vec<_> = buttons(contents).chunks(5).map(Vec::from).collect();
            placed = place_buttons(&rows, panel.row(coach_height + bar_height, target));
        }
        ViewerLayout {
            game: Some(format.bounds().row(0, panel.y)),
            panel,
            coach: panel.inset(MARGIN, 0).row(1, coach_lines * LINE_HEIGHT),
            status,
            bar: bar_target.row(bar_y, 6),
            bar_target,
            buttons: placed,
        }
    }
}

/// The name of a key, and the label of the button that presses it.
type KeyAndLabel = (&'static str, &'static str);

fn buttons(contents: ViewerContents) -> [KeyAndLabel; 10] {
    [
        ("Left", "-5 s"),
        (",", "◀ Step"),
        ("Space", contents.pause_label),
        (".", "Step ▶"),
        ("Right", "+5 s"),
        ("Escape", "◀ Back"),
        ("Down", "Slower"),
        ("Up", "Faster"),
        if contents.has_mistakes { ("N", "Mistake") } else { ("T", "Try it") },
        ("Tab", "More"),
    ]
}

/// The buttons in the order that suits the margin's rows of three.
pub fn margin_buttons(contents: ViewerContents) -> [KeyAndLabel; 10] {
    let [earlier, step_back, pause, step, later, back, slower, faster, mistake, more] = buttons(contents);
    [earlier, pause, later, step_back, step, mistake, slower, faster, more, back]
}

/// The last row gives its long labels more room. The others are divided evenly, so that Pause does not move.
fn place_buttons(rows: &[Vec<KeyAndLabel>], first_row: Rect) -> Vec<(Key, &'static str, Rect)> {
    let mut placed = Vec::new();
    for (index, row) in (0..).zip(rows) {
        let strip = first_row.moved(0, index * first_row.height);
        let areas = if index + 1 == rows.len() as i32 {
            widgets::button_areas(strip, &Vec::from_iter(row.iter().map(|&(_, label)| label)))
        } else {
            widgets::equal_columns(strip, row.len()).collect()
        };
        for (&(key, label), area) in row.iter().zip(areas) {
            placed.push((Key(key), label, area));
        }
    }
    placed
}
