//! Turns the fingers that steer a capsule into presses of ordinary buttons.
//!
//! A [`Drag`] follows one finger. Each time the finger has travelled one step, it gives one press of the direction in
//! which the finger has mostly moved, so a flick that is not quite straight does not shift the capsule. A finger can
//! cross the bottle in one frame, but the engine takes a press only on every other frame. So the presses wait in a
//! [`GestureQueue`]. A drag and its presses belong to one capsule, and are dropped when that capsule has locked.

use std::collections::VecDeque;
use std::time::Duration;

use super::{InputEvent, Key, Touch};
use crate::engine::{Buttons, Game};

/// How far a finger travels for one cell, in the display's pixels. This is a cell's size on an upright phone.
const STEP: f64 = 26.0;
/// A flick goes down by `FLICK_DISTANCE` within `FLICK_TIME` before the finger lifts.
const FLICK_DISTANCE: f64 = 40.0;
const FLICK_TIME: Duration = Duration::from_millis(100);
const MAX_SAMPLES: usize = 64;
/// More than it takes to cross the largest bottle.
const MAX_PRESSES: usize = 64;

/// Returns the number of the capsule that is in play.
fn capsule_in_play(game: &Game) -> Option<u32> {
    game.capsule().map(|_| game.capsules())
}

pub struct Drag {
    /// Where the last step ended.
    anchor: (f64, f64),
    /// The finger's latest places, oldest first.
    samples: VecDeque<Touch>,
    /// `None` until a capsule has been in play under this finger.
    capsule: Option<u32>,
}

impl Drag {
    pub fn new(start: Touch, game: &Game) -> Drag {
        Drag { anchor: (start.x, start.y), samples: VecDeque::from([start]), capsule: capsule_in_play(game) }
    }

    /// Returns false once the drag's capsule has gone. A drag that began between capsules takes the next one.
    pub fn follow_capsule(&mut self, game: &Game) -> bool {
        let in_play = capsule_in_play(game);
        self.capsule = self.capsule.or(in_play);
        self.capsule == in_play
    }

    pub fn move_to(&mut self, touch: Touch, queue: &mut GestureQueue) {
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(touch);

        let across = ((touch.x - self.anchor.0) / STEP).trunc();
        let down = ((touch.y - self.anchor.1) / STEP).trunc();
        let is_sideways = (touch.x - self.anchor.0).abs() >= (touch.y - self.anchor.1).abs();
        let (button, steps) = if is_sideways {
            (if across < 0.0 { Buttons::LEFT } else { Buttons::RIGHT }, across)
        } else {
            (if down < 0.0 { Buttons::UP } else { Buttons::DOWN }, down)
        };
        if steps == 0.0 {
            return;
        }
        self.anchor =
            if is_sideways { (self.anchor.0 + steps * STEP, touch.y) } else { (touch.x, self.anchor.1 + steps * STEP) };
        for _ in 0..(steps.abs() as usize).min(MAX_PRESSES) {
            queue.push(button, self.capsule);
        }
    }

    /// Drops the capsule if the drag ends in a flick. Call [`Drag::move_to`] with the same touch first.
    pub fn lift(&self, touch: Touch, queue: &mut GestureQueue) {
        let is_flick = self.samples.iter().any(|from| {
            let down = touch.y - from.y;
            touch.time.saturating_sub(from.time) <= FLICK_TIME
                && down >= FLICK_DISTANCE
                && down > (touch.x - from.x).abs()
        });
        if is_flick {
            // The flick's own steps down would only delay the drop.
            while queue.waiting.back().is_some_and(|&(button, _)| button == Buttons::DOWN) {
                queue.waiting.pop_back();
            }
            queue.push(Buttons::HARD_DROP, self.capsule);
        }
    }

    pub fn tap(&self, button: Buttons, queue: &mut GestureQueue) {
        queue.push(button, self.capsule);
    }
}

#[derive(Default)]
pub struct GestureQueue {
    /// Each button, and the capsule that it is meant for.
    waiting: VecDeque<(Buttons, Option<u32>)>,
    /// The key that is down, and the frames until its release.
    held: Option<(Key, u32)>,
}

impl GestureQueue {
    fn push(&mut self, button: Buttons, capsule: Option<u32>) {
        if self.waiting.len() < MAX_PRESSES {
            self.waiting.push_back((button, capsule));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.held.is_none()
    }

    /// Returns the press or release for the next frame. `game` is `None` if no game takes input.
    pub fn tick(&mut self, game: Option<&Game>) -> Option<InputEvent> {
        self.waiting
            .retain(|&(_, capsule)| game.is_some_and(|game| capsule.is_none() || capsule == capsule_in_play(game)));
        match self.held.take() {
            Some((key, 1)) => Some(InputEvent::Release(key)),
            Some((key, frames)) => {
                self.held = Some((key, frames - 1));
                None
            }
            None => {
                let (button, _) = self.waiting.pop_front()?;
                // Under this rule, Down acts only on every other frame.
                let frames = if button == Buttons::DOWN && game?.rules.odd_frame_drop { 2 } else { 1 };
                let key = Key::on_touch_screen(button);
                self.held = Some((key, frames));
                Some(InputEvent::Press(key))
            }
        }
    }
}
