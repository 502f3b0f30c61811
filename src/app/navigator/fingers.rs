//! Turns fingers into the events that screens already know: clicks, scrolling and presses of keys.
//!
//! A finger gets its [`FingerRole`] from what it lands on, and keeps that role until it lifts. So a finger that was
//! steering when the game ended chooses nothing in the menu that opens under it.

use std::time::Duration;

use super::Navigator;
use crate::app::game::on_screen::GameOnScreen;
use crate::app::input::{Drag, GestureQueue, InputEvent, Key, Touch, TouchPhase, TouchStyle};
use crate::app::ui::OwnKeys;
use crate::engine::Buttons;
use crate::render::TOUCH_TARGET;

const MAX_FINGERS: usize = 10;
/// A finger that rests on a cell for this long is a right click.
const LONG_PRESS: Duration = Duration::from_millis(400);
/// Two fingers that land within this time tap together.
const TWO_FINGER_TIME: Duration = Duration::from_millis(80);

enum FingerRole {
    /// A tap clicks, and a swipe scrolls. `scrolled_at` is the finger's height at the last whole row.
    Menu { scrolled_at: f64 },
    /// Holds the mouse's left button.
    Mouse,
    /// Holds the key of a button on the screen.
    Button(Key),
    /// Points at a game's cells, and clicks where it lifts.
    Cells,
    /// Drags the outline of Point to place. A tap on the bottle clicks, and a tap beside it turns the outline.
    Outline,
    /// Steers the capsule. A tap presses `turn`.
    Capsule { drag: Drag, turn: Buttons },
}

struct Finger {
    start: Touch,
    has_moved: bool,
    role: FingerRole,
}

#[derive(Default)]
pub struct Fingers {
    /// A finger that has lost its role is not listed, and is ignored until it lifts.
    down: Vec<Finger>,
    queue: GestureQueue,
}

impl Fingers {
    /// Returns true if presses are waiting for frames.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    /// If `touch` is the second finger of a two-finger tap, makes the first turn the other way and returns true.
    fn join_tap(&mut self, touch: Touch) -> bool {
        for finger in &mut self.down {
            if let FingerRole::Capsule { turn, .. } = &mut finger.role
                && !finger.has_moved
                && touch.time.saturating_sub(finger.start.time) <= TWO_FINGER_TIME
            {
                *turn = Buttons::CCW;
                return true;
            }
        }
        false
    }
}

impl Navigator {
    pub fn touch(&mut self, touch: Touch) {
        let index = self.fingers.down.iter().position(|finger| finger.start.id == touch.id);
        let finger = index.map(|index| self.fingers.down.remove(index));
        match (touch.phase, finger) {
            (TouchPhase::Down, earlier) => {
                if let Some(earlier) = earlier {
                    self.cancel(&earlier);
                }
                self.land(touch);
            }
            (TouchPhase::Move, Some(mut finger)) => {
                self.slide(&mut finger, touch);
                self.fingers.down.push(finger);
            }
            (TouchPhase::Up, Some(mut finger)) => {
                self.slide(&mut finger, touch);
                self.lift(&finger, touch);
            }
            (TouchPhase::Cancel, Some(finger)) => self.cancel(&finger),
            (_, None) => {}
        }
    }

    /// The game on the top screen, if it takes input.
    pub(in crate::app) fn steered_game(&self) -> Option<&GameOnScreen> {
        match self.top_state()?.own_keys {
            OwnKeys::Steering(game) => Some(game),
            OwnKeys::None | OwnKeys::All => None,
        }
    }

    fn land(&mut self, touch: Touch) {
        if self.fingers.down.len() == MAX_FINGERS {
            return;
        }
        let (x, y) = touch.pixel;
        let role = match self.steered_game() {
            _ if let Some(key) = self.touch_button_at(x, y) => FingerRole::Button(key),
            Some(game) => match game.touched_game() {
                Some(_) if game.point_to_place.is_on && !game.is_played_on_cells() => FingerRole::Outline,
                Some(own) if game.touch_style() == TouchStyle::Gestures && !game.is_played_on_cells() => {
                    FingerRole::Capsule { drag: Drag::new(touch, own), turn: Buttons::CW }
                }
                _ => FingerRole::Cells,
            },
            // A second finger in a menu is usually the edge of a hand.
            None if !self.fingers.down.is_empty() => return,
            None if self.top().is_some_and(|screen| screen.takes_drag(x, y)) => FingerRole::Mouse,
            None => FingerRole::Menu { scrolled_at: touch.y },
        };
        match role {
            FingerRole::Button(key) => self.handle(InputEvent::Press(key)),
            FingerRole::Mouse => self.handle(InputEvent::Click(x, y)),
            FingerRole::Cells => self.deliver(InputEvent::Point(Some(touch.pixel))),
            FingerRole::Capsule { .. } if self.fingers.join_tap(touch) => return,
            FingerRole::Capsule { .. } | FingerRole::Menu { .. } | FingerRole::Outline => {}
        }
        self.fingers.down.push(Finger { start: touch, has_moved: false, role });
    }

    fn slide(&mut self, finger: &mut Finger, touch: Touch) {
        finger.has_moved |= touch.has_left(finger.start);
        match &mut finger.role {
            FingerRole::Menu { scrolled_at } => {
                // A row is one touch target high, so the list follows the finger.
                let rows = ((*scrolled_at - touch.y) / TOUCH_TARGET).trunc();
                if rows != 0.0 {
                    *scrolled_at -= rows * TOUCH_TARGET;
                    self.handle(InputEvent::Scroll(rows as i32));
                }
            }
            FingerRole::Mouse | FingerRole::Cells => self.deliver(InputEvent::Point(Some(touch.pixel))),
            FingerRole::Capsule { drag, .. } => drag.move_to(touch, &mut self.fingers.queue),
            FingerRole::Outline if finger.has_moved => self.deliver(InputEvent::Point(Some(touch.pixel))),
            FingerRole::Button(_) | FingerRole::Outline => {}
        }
    }

    fn lift(&mut self, finger: &Finger, touch: Touch) {
        let (x, y) = finger.start.pixel;
        match &finger.role {
            FingerRole::Menu { .. } if !finger.has_moved => self.click(InputEvent::Click(x, y)),
            FingerRole::Cells if finger.has_moved => self.click(InputEvent::Click(touch.pixel.0, touch.pixel.1)),
            FingerRole::Cells if touch.time.saturating_sub(finger.start.time) >= LONG_PRESS => {
                self.click(InputEvent::RightClick(x, y));
            }
            FingerRole::Cells => self.click(InputEvent::Click(x, y)),
            FingerRole::Outline if finger.has_moved => {}
            FingerRole::Outline if self.is_clickable_in_game(x, y) => self.click(InputEvent::Click(x, y)),
            FingerRole::Outline => self.click(InputEvent::RightClick(x, y)),
            FingerRole::Capsule { drag, .. } if finger.has_moved => drag.lift(touch, &mut self.fingers.queue),
            FingerRole::Capsule { .. } if self.is_clickable_in_game(x, y) => self.click(InputEvent::Click(x, y)),
            FingerRole::Capsule { drag, turn } => drag.tap(*turn, &mut self.fingers.queue),
            FingerRole::Menu { .. } | FingerRole::Mouse | FingerRole::Button(_) => {}
        }
        self.cancel(finger);
    }

    fn is_clickable_in_game(&self, x: i32, y: i32) -> bool {
        let takes_cell = |game: &GameOnScreen| game.takes_taps_as_clicks() && game.cell_at(x, y).is_some();
        self.key_at(x, y).is_some() || self.steered_game().is_some_and(takes_cell)
    }

    fn click(&mut self, click: InputEvent) {
        self.handle(click);
        self.handle(InputEvent::MouseUp);
    }

    /// Lets go of whatever a finger holds.
    fn cancel(&mut self, finger: &Finger) {
        match finger.role {
            FingerRole::Button(key) => self.handle(InputEvent::Release(key)),
            FingerRole::Mouse => self.handle(InputEvent::MouseUp),
            FingerRole::Cells => self.handle(InputEvent::Point(None)),
            FingerRole::Menu { .. } | FingerRole::Capsule { .. } | FingerRole::Outline => {}
        }
    }

    pub(super) fn cancel_fingers(&mut self) {
        for finger in std::mem::take(&mut self.fingers.down) {
            self.cancel(&finger);
        }
    }

    /// Forgets the fingers whose capsule or game has gone. Call this after each frame and each change of screen.
    pub(super) fn end_stale_drags(&mut self) {
        let mut down = std::mem::take(&mut self.fingers.down);
        let game = self.steered_game();
        let own = game.and_then(GameOnScreen::touched_game);
        down.retain_mut(|finger| match &mut finger.role {
            FingerRole::Capsule { drag, .. } => {
                own.is_some_and(|own| own.question().is_none() && drag.follow_capsule(own))
            }
            FingerRole::Cells | FingerRole::Outline => game.is_some(),
            FingerRole::Menu { .. } | FingerRole::Mouse | FingerRole::Button(_) => true,
        });
        self.fingers.down = down;
    }

    /// Plays the next press or release of the gestures. Call this before each frame.
    pub(super) fn play_gestures(&mut self) {
        let mut queue = std::mem::take(&mut self.fingers.queue);
        let event = queue.tick(self.steered_game().and_then(GameOnScreen::touched_game));
        self.fingers.queue = queue;
        if let Some(event) = event {
            self.handle(event);
        }
    }

    fn touch_button_at(&self, x: i32, y: i32) -> Option<Key> {
        match self.button_margin() {
            Some(margin) => margin.buttons().find(|(_, area)| area.contains(x, y)).map(|(button, _)| button.key),
            None => self.steered_game()?.touch_button_at(x, y),
        }
    }
}
