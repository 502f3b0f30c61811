//! One frame of control over a capsule. Play and the search for placements both run exactly this.

use super::space::Space;
use super::{Buttons, Dir, Kicks, Pose, Rules, Spin, Turn};

/// What a capsule moves in.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub space: &'a Space,
    pub rules: &'a Rules,
    pub kicks: &'a Kicks,
}

/// The buttons and timers that outlast a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pilot {
    pub held: Buttons,
    /// Frames since the capsule last went down.
    pub fall: u16,
    /// Frames until a held direction acts again.
    pub repeat: u8,
    /// The newer of the directions held: -1 is left and 1 is right.
    pub heading: i8,
    rest: Rest,
}

/// The wait of a lock delay. It starts over on each row lower than any before, so that no capsule stays for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Rest {
    frames: u16,
    resets: u8,
    row: u8,
}

/// What a frame of control did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves {
    pub shifted: bool,
    /// The clockwise turn that was tried, and the counter-clockwise one.
    pub turns: [Option<Turn>; 2],
    pub hard_dropped: Option<i32>,
    /// Gravity found the capsule blocked.
    blocked: bool,
    /// The capsule is to lock.
    pub landed: bool,
}

impl Pilot {
    pub fn new(rules: &Rules) -> Pilot {
        Pilot { held: Buttons::NONE, fall: 0, repeat: rules.repeat_delay as u8, heading: 1, rest: Rest::default() }
    }

    pub fn begin_capsule(&mut self) {
        (self.fall, self.rest) = (0, Rest::default());
    }

    /// A frame with no capsule to control. A held direction keeps charging.
    #[inline]
    pub fn wait(&mut self, buttons: Buttons, rules: &Rules) {
        if buttons.has(Buttons::SIDEWAYS) && !rules.frozen_repeat {
            let pressed = buttons & !self.held;
            self.aim(buttons, pressed);
            self.repeat =
                if pressed.has(Buttons::SIDEWAYS) { rules.repeat_delay as u8 } else { self.repeat.max(2) - 1 };
        }
        self.held = buttons;
    }

    /// A frame that moves a cursor: the step that the directions ask for, on the capsule's repeat timer.
    pub fn point(&mut self, buttons: Buttons, rules: &Rules) -> (i32, i32) {
        let pressed = buttons & !self.held & Buttons::DIRECTIONS;
        self.held = buttons;
        if !buttons.has(Buttons::DIRECTIONS) || !self.repeats(pressed != Buttons::NONE, rules) {
            return (0, 0);
        }
        let acting = if pressed == Buttons::NONE { buttons } else { pressed };
        let axis = |less, more| i32::from(acting.has(more)) - i32::from(acting.has(less));
        (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN))
    }

    #[inline(always)]
    pub fn steer(&mut self, pose: &mut Pose, buttons: Buttons, frame: u32, course: Course) -> Moves {
        let pressed = buttons & !self.held;
        self.held = buttons;
        let mut moves = Moves::default();
        if course.rules.fall_first {
            self.descend(pose, pressed, frame, course, &mut moves);
        }
        if buttons.has(Buttons::SIDEWAYS) {
            self.slide(pose, pressed, course, &mut moves);
        }
        if pressed.has(Buttons::CW | Buttons::CCW) && !moves.landed {
            self.spin(pose, pressed, course, &mut moves);
        }
        if !course.rules.fall_first {
            self.descend(pose, pressed, frame, course, &mut moves);
        }
        if course.rules.lock_delay > 0 && !moves.landed {
            let moved = moves.shifted || moves.turns.iter().flatten().any(|turn| turn.offset.is_some());
            (self.rest, moves.landed) = self.rest.after_frame(*pose, moved, moves.blocked, course);
        }
        moves
    }

    #[inline(always)]
    fn descend(&mut self, pose: &mut Pose, pressed: Buttons, frame: u32, course: Course, moves: &mut Moves) {
        let rules = course.rules;
        if rules.hard_drop && pressed.has(Buttons::HARD_DROP) {
            let landing = course.space.landing(*pose);
            moves.hard_dropped = Some(landing.y - pose.y);
            moves.landed = true;
            (*pose, self.fall) = (landing, 0);
            return;
        }
        self.fall = self.fall.saturating_add(1);
        let waited = i32::from(self.fall);
        let pushed = if rules.odd_frame_drop {
            frame % 2 == 1 && self.held & Buttons::DIRECTIONS == Buttons::DOWN
        } else {
            pressed.has(Buttons::DOWN) || (self.held.has(Buttons::DOWN) && waited >= rules.soft_drop)
        };
        if pushed || (rules.gravity > 0 && waited >= rules.gravity) {
            self.fall = 0;
            if course.space.can_drop(*pose) {
                pose.y += 1;
            } else {
                (moves.blocked, moves.landed) = (true, pushed || rules.lock_delay == 0);
            }
        }
    }

    #[inline]
    fn aim(&mut self, held: Buttons, pressed: Buttons) {
        let deciding = if pressed.has(Buttons::SIDEWAYS) { pressed } else { held } & Buttons::SIDEWAYS;
        if deciding != Buttons::SIDEWAYS {
            self.heading = if deciding == Buttons::LEFT { -1 } else { 1 };
        }
    }

    /// Runs the repeat timer for a frame on which a direction is held, and says whether it acts.
    #[inline]
    fn repeats(&mut self, newly_pressed: bool, rules: &Rules) -> bool {
        let acts = newly_pressed || self.repeat <= 1;
        self.repeat = match (newly_pressed, acts) {
            (true, _) => rules.repeat_delay as u8,
            (false, true) => rules.repeat_rate as u8,
            (false, false) => self.repeat - 1,
        };
        acts
    }

    #[inline(always)]
    fn slide(&mut self, pose: &mut Pose, pressed: Buttons, course: Course, moves: &mut Moves) {
        self.aim(self.held, pressed);
        if !self.repeats(pressed.has(Buttons::SIDEWAYS), course.rules) {
            return;
        }
        if course.rules.both_directions && self.held & Buttons::SIDEWAYS == Buttons::SIDEWAYS {
            self.shift(pose, 1, course, moves);
            self.shift(pose, -1, course, moves);
        } else {
            self.shift(pose, self.heading.into(), course, moves);
        }
    }

    #[inline(always)]
    fn shift(&mut self, pose: &mut Pose, dx: i32, course: Course, moves: &mut Moves) {
        let shifted = pose.moved(dx, 0);
        // A capsule that has just landed no longer moves, and a flat one is in its own way.
        let blocked = !course.space.fits(shifted) || (moves.landed && course.space.width_of(shifted) > 1);
        if !blocked && !moves.landed {
            *pose = shifted;
            moves.shifted = true;
        } else if blocked && course.rules.recharge && course.space.within_sides(shifted) {
            self.repeat = 1;
        }
    }

    #[inline(always)]
    fn spin(&self, pose: &mut Pose, pressed: Buttons, course: Course, moves: &mut Moves) {
        let before = *pose;
        if pressed.has(Buttons::CW) {
            moves.turns[0] = Some(self.turn(pose, Spin::Clockwise, course));
        }
        if pressed.has(Buttons::CCW) {
            let turn = self.turn(pose, Spin::CounterClockwise, course);
            moves.turns[1] = Some(turn);
            // Pressed together, the two turns stand or fall as one.
            if let (None, Some(first)) = (turn.offset, &mut moves.turns[0]) {
                (*pose, first.offset) = (before, None);
            }
        }
    }

    #[inline(always)]
    fn turn(&self, pose: &mut Pose, spin: Spin, course: Course) -> Turn {
        let (turned, mut turn) = course.space.turn(*pose, spin, course.kicks);
        let doubles = course.rules.double_left && turn.question.to == Dir::Horizontal && self.held.has(Buttons::LEFT);
        if doubles && turn.offset == Some((0, 0)) && course.space.rotates() && course.space.fits(turned.moved(-1, 0)) {
            turn.offset = Some((-1, 0));
        }
        if let Some((dx, dy)) = turn.offset {
            *pose = turned.moved(dx, dy);
        }
        turn
    }
}

impl Rest {
    /// Also says whether the wait is over.
    #[cold]
    fn after_frame(mut self, pose: Pose, moved: bool, blocked: bool, course: Course) -> (Rest, bool) {
        if pose.y > self.row.into() {
            self = Rest { row: pose.y as u8, ..Rest::default() };
        }
        if moved && self.frames > 0 && i32::from(self.resets) < course.rules.lock_resets {
            return (Rest { frames: 1, resets: self.resets + 1, ..self }, false);
        }
        let rests = (blocked || self.frames > 0) && !course.space.can_drop(pose);
        self.frames = self.frames.saturating_add(rests.into());
        (self, rests && i32::from(self.frames) > course.rules.lock_delay)
    }
}
