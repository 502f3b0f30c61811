//! Places and draws the buttons of a running game on a touch screen.
//!
//! The buttons go where the thumbs are: in rows along the bottom of a tall picture, and at both sides of a low one.
//! Pause is always in the top right corner, away from the others.

use super::format::PictureFormat;
use super::rect::Rect;
use super::surface::Surface;
use super::widgets;

const GAP: i32 = 2;
const PAUSE_WIDTH: i32 = 40;
const ACTION_WIDTH: i32 = 68;
const ACTIONS_IN_A_ROW: usize = 4;
/// Steering buttons are pressed without looking, so they are this much larger than the others.
const STEERING_EXTRA: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonGroup {
    Pause,
    /// One of the mode's actions.
    Action,
    /// For the left thumb.
    Move,
    /// For the right thumb.
    Turn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TouchButton {
    pub label: String,
    pub group: ButtonGroup,
    pub is_pressed: bool,
}

pub struct ButtonLayout {
    /// The area of each button, in the order in which they were given.
    pub areas: Vec<Rect>,
    /// What is left for the game. In a tall picture, Pause lies in its top right corner.
    pub rest: Rect,
    pub pause: Rect,
}

impl ButtonLayout {
    pub fn new(buttons: &[TouchButton], format: PictureFormat, room: Rect) -> ButtonLayout {
        let mut layout = ButtonLayout { areas: Vec::new(), rest: room, pause: Rect::default() };
        let Some(target) = format.touch_target else { return layout };
        layout.areas = vec![Rect::default(); buttons.len()];
        let group = |wanted| Vec::from_iter((0..buttons.len()).filter(|&index| buttons[index].group == wanted));
        let moves = group(ButtonGroup::Move);
        let turns = group(ButtonGroup::Turn);
        let actions = group(ButtonGroup::Action);
        for index in group(ButtonGroup::Pause) {
            layout.pause = Rect::new(room.right() - PAUSE_WIDTH - GAP, room.y + GAP, PAUSE_WIDTH, target);
            layout.areas[index] = layout.pause;
        }
        if format.is_tall() {
            layout.add_bottom_row(&[moves, turns].concat(), target + STEERING_EXTRA);
            let rows = actions.len().div_ceil(ACTIONS_IN_A_ROW).max(1);
            for row in actions.chunks(actions.len().div_ceil(rows).max(1)).rev() {
                layout.add_bottom_row(row, target);
            }
        } else {
            layout.add_at_the_sides(&moves, &turns, &actions, target);
        }
        layout
    }

    fn add_bottom_row(&mut self, buttons: &[usize], height: i32) {
        if buttons.is_empty() {
            return;
        }
        self.rest.height -= height + GAP;
        let width = self.rest.width.min(buttons.len() as i32 * 120);
        self.share(buttons, self.rest.centered(width, self.rest.height).row(self.rest.height, height).inset(GAP, 0));
    }

    /// Divides a strip equally among buttons.
    fn share(&mut self, buttons: &[usize], strip: Rect) {
        let pitch = (strip.width + GAP) / buttons.len() as i32;
        for (slot, &index) in (0..).zip(buttons) {
            self.areas[index] = strip.column(slot * pitch, pitch - GAP);
        }
    }

    /// Places steering buttons in pairs at the bottom of `column`. A last button without a partner gets a whole row.
    /// Returns the height that they take.
    fn add_pad(&mut self, buttons: &[usize], column: Rect, side: i32) -> i32 {
        let height = buttons.len().div_ceil(2) as i32 * (side + GAP);
        for (row, pair) in (0..).zip(buttons.chunks(2)) {
            self.share(pair, column.row(column.height - height + row * (side + GAP), side));
        }
        height
    }

    fn add_at_the_sides(&mut self, moves: &[usize], turns: &[usize], actions: &[usize], target: i32) {
        let room = self.rest;
        let side = (target + STEERING_EXTRA).max(ACTION_WIDTH / 2);
        let pad_width = 2 * side + GAP;
        // Left and right share a row, so the button between them goes below.
        let moves = if let &[left, down, right] = moves { &[left, right, down] } else { moves };
        self.add_pad(moves, room.column(GAP, pad_width), side);
        let pad_height = self.add_pad(turns, room.column(room.width - GAP - pad_width, pad_width), side);

        let width = if turns.is_empty() { ACTION_WIDTH } else { pad_width };
        let pitch = target + GAP;
        let rows = ((room.height - pad_height - pitch - 2 * GAP) / pitch).max(1) as usize;
        for (column, buttons) in (1..).zip(actions.chunks(rows)) {
            let top = room.bottom() - pad_height - buttons.len() as i32 * pitch;
            for (row, &index) in (0..).zip(buttons) {
                self.areas[index] = Rect::new(room.right() - column * (width + GAP), top + row * pitch, width, target);
            }
        }

        let left = if moves.is_empty() { 0 } else { pad_width + GAP };
        let columns = actions.len().div_ceil(rows).max(usize::from(!turns.is_empty())) as i32;
        let right = (columns * (width + GAP)).max(self.pause.width + GAP);
        self.rest = room.column(left, room.width - left - right);
    }
}

pub fn draw(surface: &mut Surface, buttons: &[TouchButton], areas: &[Rect]) {
    for (button, &area) in buttons.iter().zip(areas) {
        widgets::button(surface, area, &button.label, button.is_pressed);
    }
}
